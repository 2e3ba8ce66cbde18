//! What a row holds, for the commands that draw it.

use patvox_codec::blueprint::{Details, Geometry};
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
        let Some(index) = entry.map(|index| index as usize) else {
            let palettes = model
                .catalogue()
                .map(|catalogue| Self::Catalogue { palettes: catalogue.palettes().collect() });
            return palettes.or_else(|| Self::of_blueprint(model.blueprint()?));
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
            Holds::Blueprint(value) => Self::of_blueprint(&Blueprint::of_entry(value.raw())),
            Holds::Cosmetic(_) => model.catalogue().map(|catalogue| Self::Cosmetic {
                noun: catalogue.section(index).noun,
                fields: catalogue.value(index).to_value().to_static(),
            }),
            Holds::Damage => None,
        }
    }

    fn of_blueprint(Blueprint { inspection, .. }: &Blueprint<'_>) -> Option<Self> {
        Some(Self::Blueprint {
            geometry: inspection.geometry.clone()?,
            details: inspection.details.clone().map(Box::new),
        })
    }
}
