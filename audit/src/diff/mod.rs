//! What changed between two versions of a file, by meaning and not by text.
//!
//! ```
//! use patvox::change::ChangeKind;
//! use patvox::config::Config;
//! use patvox::diff::{self, Version};
//!
//! let (config, path) = (Config::default(), "list.txt".as_ref());
//! let read = |text: &'static str| {
//!     Version::new(patvox::input::identify(text.as_bytes().into(), path, None), config.policy(path))
//! };
//! let changes = diff::compare(&read("bars ABMIVVU")?, &read("stripes ABMIVVU")?);
//! assert_eq!((changes[0].kind, &*changes[0].item), (ChangeKind::Renamed, "bars"));
//! # Ok::<(), diff::Unreadable>(())
//! ```

mod blueprint;
mod entries;
mod findings;
mod leaves;
mod listed;
mod matching;
mod pair;
mod sections;
mod shop;
mod version;

pub(crate) use findings::{brought, mended};
pub(crate) use matching::Matching;
pub use version::{Unreadable, Version};

use crate::change::{self, Change};
use crate::position::Locator;

/// The changes when one version of a file gives way to another, the most serious first.
pub fn compare(old: &Version<'_>, new: &Version<'_>) -> Vec<Change> {
    compare_as(old, new, Relation::Successor)
}

/// How two files are related.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// The new one takes the old one's place, so what its container cannot hold is lost.
    Successor,
    /// They are two files that the user set side by side, such as a document and its upload.
    Counterpart,
}

/// As [`compare`], for files that may both be kept.
pub fn compare_as(old: &Version<'_>, new: &Version<'_>, relation: Relation) -> Vec<Change> {
    let mut changes = entries::compare(old, new);
    changes.extend(sections::compare(old.model.catalogue(), new.model.catalogue()));
    changes.extend(blueprint::compare_files(
        old.model.blueprint(),
        new.model.blueprint(),
        relation,
    ));
    changes.extend(findings::compare(Some(&old.row), &new.row));

    let mut locator = Locator::new(new.model.text().map_or("", |text| &text.content));
    let mut places = Vec::from_iter(changes.iter_mut().filter_map(|change| change.place.as_mut()));
    places.sort_unstable_by_key(|place| place.offset);
    for place in places {
        [place.line, place.column] = locator.line_and_column(place.offset);
    }
    changes.iter_mut().for_each(|change| new.policy.accept(change));
    change::sort(&mut changes);
    changes
}
