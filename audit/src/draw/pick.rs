//! Finds what the user asked to see, or says what there is instead.

use patvox_codec::Quoted;
use patvox_codec::blueprint::{Frame, Geometry};
use patvox_codec::catalogue::{Catalogue, Palette};

use crate::asset::{Kind, Status};
use crate::input::Model;
use crate::{Asset, rules};

#[derive(Debug, thiserror::Error)]
pub enum PickError {
    #[error("the file has {} patterns; choose one with --item: {}", .0.len(), listing(.0))]
    SeveralItems(Vec<String>),
    #[error("the file has no patterns to draw")]
    NoItems,
    #[error("{} is a shop entry, not a pattern; patvox audit --html shows its fields", Quoted(.0))]
    ShopEntry(String),
    #[error("there is no {what} {}; {}", Quoted(.name), suggestion(.nearest.as_deref()))]
    Unknown { what: &'static str, name: String, nearest: Option<String> },
    #[error("there is no frame {wanted}; the frames are numbered from 0 to {last}")]
    NoSuchFrame { wanted: usize, last: usize },
    #[error("{0}")]
    WrongOptions(&'static str),
}

/// The asset with the name `item`, or the only one that can have a picture.
pub fn pick_asset<'a>(assets: &'a [Asset], item: Option<&str>) -> Result<&'a Asset, PickError> {
    let (drawable, rest): (Vec<_>, Vec<_>) = assets
        .iter()
        .partition(|asset| !matches!(asset.kind, Kind::Catalogue | Kind::Cosmetic | Kind::Other));
    let name = |asset: &&Asset| asset.item.to_string();
    let is_shop_entry =
        |item: &str| rest.iter().any(|asset| asset.kind == Kind::Cosmetic && name(asset) == item);
    match (&drawable[..], item) {
        (_, Some(item)) if is_shop_entry(item) => Err(PickError::ShopEntry(item.to_owned())),
        // The findings of a file that is too broken to have items say more than a missing name.
        ([], _) => {
            rest.into_iter().find(|asset| asset.status() == Status::Fail).ok_or(PickError::NoItems)
        }
        (_, Some(item)) => pick_named("item", item, &drawable, name).copied(),
        ([only], None) => Ok(only),
        (_, None) => Err(PickError::SeveralItems(drawable.iter().map(name).collect())),
    }
}

/// The palette with this name, if the file is a catalogue.
pub fn pick_palette(model: &Model<'_>, name: &str) -> Result<Palette, PickError> {
    let palettes = Vec::from_iter(model.catalogue().into_iter().flat_map(Catalogue::palettes));
    pick_named("palette", name, &palettes, |palette| palette.name.clone()).cloned()
}

pub fn pick_frame(geometry: &Geometry, wanted: usize) -> Result<&Frame, PickError> {
    let frames = geometry.frames();
    frames.get(wanted).ok_or(PickError::NoSuchFrame { wanted, last: frames.len() - 1 })
}

/// The first of `choices` that has this name.
pub fn pick_named<'a, T>(
    what: &'static str,
    name: &str,
    choices: &'a [T],
    name_of: impl Fn(&T) -> String,
) -> Result<&'a T, PickError> {
    choices.iter().find(|choice| name_of(choice) == name).ok_or_else(|| {
        let names = Vec::from_iter(choices.iter().map(name_of).filter(|name| !name.is_empty()));
        let nearest = rules::nearest(name, names.iter().map(String::as_str)).map(str::to_owned);
        PickError::Unknown { what, name: name.to_owned(), nearest }
    })
}

fn suggestion(nearest: Option<&str>) -> String {
    nearest
        .map_or("the input names none".to_owned(), |name| format!("did you mean {}?", Quoted(name)))
}

fn listing(names: &[String]) -> String {
    const LISTED: usize = 40;
    let listed = names.iter().take(LISTED).map(|name| Quoted(name).to_string());
    let rest = (names.len() > LISTED).then(|| format!("and {} more", names.len() - LISTED));
    Vec::from_iter(listed.chain(rest)).join(", ")
}

impl From<PickError> for crate::Error {
    fn from(error: PickError) -> Self {
        Self::other(error)
    }
}
