//! What a row holds, for the commands that draw it.

use patvox_codec::blueprint::{Details, Geometry, read_geometry};
use patvox_codec::catalogue::Palette;
use patvox_codec::entry::Holds;
use patvox_codec::json::Value;
use patvox_codec::pattern::{self, Decoded};

use crate::input::{Blueprint, Model};

#[derive(Clone, Debug)]
pub enum Content {
    Pattern(PatternContent),
    /// `details` is absent from a source, and from a blueprint whose metadata has errors.
    Blueprint {
        geometry: Geometry,
        details: Option<Box<Details>>,
    },
    Catalogue {
        palettes: Vec<Palette>,
    },
    /// A shop entry that is no pattern: what it is called in a sentence, and its JSON.
    Cosmetic {
        noun: &'static str,
        fields: Value<'static>,
    },
}

#[derive(Clone, Debug)]
pub struct PatternContent {
    /// The string as it is written.
    pub text: String,
    /// Present even if the string is padded or standard base64, which the game refuses.
    pub decoded: Option<Decoded>,
    /// The primary and secondary colours that its link, record or first palette gives.
    pub colours: Option<[String; 2]>,
}

impl Content {
    /// What an entry of a file holds or, without one, what the file itself does.
    pub fn of(model: &Model<'_>, entry: Option<u32>) -> Option<Self> {
        Self::read(model, entry, |blueprint| blueprint.inspection.geometry.clone())
    }

    /// As [`of`](Self::of), but a blueprint that is over its budgets is read again, whole.
    pub fn at_any_size(model: &Model<'_>, entry: Option<u32>) -> Option<Self> {
        Self::read(model, entry, |Blueprint { inspection, text, source }| {
            let bytes = text.as_ref().map(|text| text.content.as_bytes()).or(source.as_deref());
            let read_again = || read_geometry(bytes.filter(|_| inspection.decodes)?);
            inspection.geometry.clone().or_else(read_again)
        })
    }

    fn read(
        model: &Model<'_>,
        entry: Option<u32>,
        geometry_of: fn(&Blueprint<'_>) -> Option<Geometry>,
    ) -> Option<Self> {
        let of_blueprint = |blueprint: &Blueprint<'_>| {
            let geometry = geometry_of(blueprint)?;
            Some(Self::Blueprint {
                geometry,
                details: blueprint.inspection.details.clone().map(Box::new),
            })
        };
        let Some(index) = entry.map(|index| index as usize) else {
            let palettes = model
                .catalogue()
                .map(|catalogue| Self::Catalogue { palettes: catalogue.palettes().collect() });
            return palettes.or_else(|| of_blueprint(model.blueprint()?));
        };
        let entries = model.entries().filter(|entries| index < entries.len())?;
        match entries.entry(index).holds {
            Holds::Pattern(written) => {
                let text = written?.text.into_owned();
                let decoded = pattern::decode_leniently(&text).ok();
                Some(Self::Pattern(PatternContent {
                    text,
                    decoded,
                    colours: entries.colours(index),
                }))
            }
            Holds::Blueprint(value) => of_blueprint(&Blueprint::of_entry(value.raw())),
            Holds::Cosmetic(_) => model.catalogue().map(|catalogue| Self::Cosmetic {
                noun: catalogue.section(index).noun,
                fields: catalogue.value(index).to_value().to_static(),
            }),
            Holds::Damage => None,
        }
    }
}
