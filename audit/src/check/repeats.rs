//! Finds the pictures that appear twice in one catalogue or list.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use patvox_codec::pattern::{self, Pattern};
use patvox_codec::{Entries, Quoted, rules};

use super::entry::item_of;
use super::spots;
use crate::asset::{Item, Kind};
use crate::{Asset, Finding};

/// A hash of what a pattern looks like on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Look(u64);

impl Look {
    pub fn of(pattern: &Pattern) -> Self {
        Self(FixedState::default().hash_one(pattern.simplest()))
    }
}

/// Remembers which entry first had each picture.
#[derive(Debug, Default)]
pub struct Repeats(HashTable<(u32, u32)>);

impl Repeats {
    pub fn with_capacity(entries: usize) -> Self {
        Self(HashTable::with_capacity(entries))
    }

    /// Takes entries by their indices, and returns the finding of each that repeats an earlier
    /// picture. In a loop of its own, the table's cache misses overlap.
    pub fn among(
        &mut self,
        entries: &dyn Entries,
        looks: impl IntoIterator<Item = (usize, Look)>,
    ) -> Vec<(usize, Look, Finding)> {
        let (spread, mut found) = (|hash: u32| u64::from(hash) << 32 | u64::from(hash), Vec::new());
        for (index, look) in looks {
            let hash = look.0 as u32;
            let is_same = |&(other, first): &(u32, u32)| {
                other == hash && have_one_picture(entries, [first as usize, index])
            };
            match self.0.entry(spread(hash), is_same, |&(hash, _)| spread(hash)) {
                Entry::Vacant(slot) => drop(slot.insert((hash, index as u32))),
                Entry::Occupied(first) => found.extend(
                    finding(entries, index, first.get().1 as usize).map(|it| (index, look, it)),
                ),
            }
        }
        found
    }
}

#[cold]
fn have_one_picture(entries: &dyn Entries, indices: [usize; 2]) -> bool {
    let [first, second] = indices.map(|index| {
        Some(pattern::decode(&entries.entry(index).pattern()?.text).ok()?.pattern.picture())
    });
    first == second
}

#[cold]
fn finding(entries: &dyn Entries, index: usize, first: usize) -> Option<Finding> {
    let (entry, first) = (entries.entry(index), entries.entry(first));
    let what = if entry.pattern()?.text == first.pattern()?.text { "pattern" } else { "picture" };
    let first = first
        .name
        .as_deref()
        .map_or_else(|| item_of(&first).to_string(), |name| Quoted(name).to_string());
    let mut finding = Finding::new(
        &rules::PATTERN_DUPLICATE,
        format!("this is the same {what} as {first}; keep one of them"),
    );
    finding.spots[0].location = entry.pattern()?.site.location();
    let mut asset = Asset::new(Item::WholeFile, Kind::Pattern);
    asset.report(finding);
    spots::tell_apart(&mut asset, &entries.text().content, Some(&entry));
    asset.findings.pop()
}
