//! The colours that a change names, so that a page can show them and not only their codes.

use patvox_codec::blueprint::Rgb;
use patvox_codec::catalogue::parse_colour;

use crate::change::{Change, ChangeKind, Subject};
use crate::draw::{game_colours, pick_palette};
use crate::input::Model;

const MOST_SWATCHES: usize = 32;

/// Each colour of the old and of the new side, with its label.
pub(super) fn of(change: &Change, models: [Option<&Model<'_>>; 2]) -> [Vec<(String, Rgb)>; 2] {
    let values = [change.old.as_str(), change.new.as_str()];
    let is_offer = matches!(change.kind, ChangeKind::PaletteAdded | ChangeKind::PaletteRemoved);
    let palette = |side: usize| {
        let name = match change.subjects[side] {
            Some(Subject::Palette) => change.item.as_str(),
            _ => is_offer.then_some(values[side])?,
        };
        let colours = game_colours(Some(&pick_palette(models[side]?, name).ok()?.colours));
        Some(Vec::from_iter(["primary", "secondary"].map(str::to_owned).into_iter().zip(colours)))
    };
    match [0, 1].map(palette) {
        [None, None] => differing(values.map(colours_in)),
        palettes => palettes.map(Option::unwrap_or_default),
    }
}

/// The colours of a value that is one, or a list of them.
fn colours_in(value: &str) -> Vec<Rgb> {
    let words = value.split('"').flat_map(|text| match text.starts_with('#') {
        true => Vec::from_iter(text.split(' ')),
        false => vec![text],
    });
    // A price can be read as hex, so a colour must be spelled as one.
    let spelled =
        words.filter(|word| ["#", "rgb", "hsl"].iter().any(|mark| word.starts_with(mark)));
    spelled.filter_map(parse_colour).map(Rgb).collect()
}

/// Of two lists, the positions at which they differ.
fn differing(lists: [Vec<Rgb>; 2]) -> [Vec<(String, Rgb)>; 2] {
    let is_list = lists.iter().any(|list| list.len() > 1);
    let label = |at: usize| if is_list { format!("[{at}]") } else { String::new() };
    [0, 1].map(|side| {
        let colours = lists[side].iter().enumerate();
        let changed = colours.filter(|&(at, colour)| lists[1 - side].get(at) != Some(colour));
        changed.take(MOST_SWATCHES).map(|(at, &colour)| (label(at), colour)).collect()
    })
}
