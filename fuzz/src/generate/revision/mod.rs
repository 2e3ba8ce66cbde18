//! Two versions of a file, and what was done to make the second.

mod blueprint;
mod catalogue;

use serde_json::Value;

use super::{Choices, named};
use crate::reference::diff::Changes;

/// A named edit. It is made to a whole blueprint, or to a few entries of a catalogue.
#[derive(Debug)]
pub struct Edit {
    pub name: &'static str,
    /// What a diff must say, as in `removed breaking`, with commas between several.
    forwards: &'static str,
    /// What it must say when the sides are swapped.
    backwards: &'static str,
    /// What the detail of a change must say.
    words: &'static str,
    make: Make,
}

impl Edit {
    const fn saying(self, words: &'static str) -> Self {
        Self { words, ..self }
    }
}

#[derive(Debug)]
enum Make {
    /// Edits the entry with this key in its section, unless it is of the wrong kind.
    Entry(fn(&mut Choices<'_>, &mut Value, &str) -> Option<()>),
    /// Edits what is no entry, and returns the item that this concerns.
    Section(fn(&mut Value) -> Option<&'static str>),
    Blueprint(fn(&mut Choices<'_>, &mut Value)),
}

pub fn edits() -> impl Iterator<Item = &'static Edit> + Clone {
    catalogue::EDITS.iter().chain(blueprint::EDITS)
}

#[derive(Debug)]
pub struct Revision {
    pub versions: [Value; 2],
    /// The versions as text, each spelled in its own way, and then the first in yet another.
    pub texts: [String; 3],
    pub forwards: Changes,
    /// Without items, since a rename goes by its old name.
    pub backwards: Changes,
    /// Each is in the detail of some change.
    pub words: Vec<&'static str>,
}

impl Revision {
    /// The first line of `input` may name the first of the [`edits`].
    pub fn generate(input: &[u8]) -> Self {
        let (edit, choices) = &mut named(input, edits(), |edit| edit.name);
        let edit = edit.unwrap_or(&catalogue::EDITS[0]);
        let (versions, made) = match edit.make {
            Make::Blueprint(make) => {
                let old = blueprint::furnished(choices);
                let mut new = old.clone();
                make(choices, &mut new);
                ([old, new], vec![(String::new(), edit)])
            }
            _ => catalogue::revise(choices, edit),
        };
        let texts = [0, 1, 0].map(|side| super::spelling::spell(choices, &versions[side]));
        let forwards = made.iter().flat_map(|(item, edit)| changes(item, edit.forwards)).collect();
        let backwards = made.iter().flat_map(|(_, edit)| changes("", edit.backwards)).collect();
        let words = made.iter().map(|(_, edit)| edit.words).filter(|it| !it.is_empty()).collect();
        Self { versions, texts, forwards, backwards, words }
    }
}

fn changes(item: &str, listed: &'static str) -> Changes {
    let each = listed.split(", ").filter_map(|change| change.split_once(' '));
    each.map(|(kind, impact)| (item.to_owned(), kind, impact)).collect()
}

/// An edit whose reverse is a change of the same kind.
const fn symmetric(name: &'static str, changes: &'static str, make: Make) -> Edit {
    Edit { name, forwards: changes, backwards: changes, words: "", make }
}

const fn lopsided(
    name: &'static str,
    [forwards, backwards]: [&'static str; 2],
    make: Make,
) -> Edit {
    Edit { name, forwards, backwards, words: "", make }
}
