//! Finds the pictures that appear twice in one catalogue or list.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use patvox_codec::pattern::{self, Pattern, Picture};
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

    /// The finding for the entry at `index`, if an earlier one had its picture.
    pub fn see(
        &mut self,
        entries: &dyn Entries,
        index: usize,
        Look(hash): Look,
    ) -> Option<Finding> {
        let (hash, spread) = (hash as u32, |hash: u32| u64::from(hash) << 32 | u64::from(hash));
        let is_same = |&(other, first): &(u32, u32)| {
            other == hash && picture(entries, first as usize) == picture(entries, index)
        };
        match self.0.entry(spread(hash), is_same, |&(hash, _)| spread(hash)) {
            Entry::Occupied(first) => finding(entries, index, first.get().1 as usize),
            Entry::Vacant(slot) => {
                slot.insert((hash, index as u32));
                None
            }
        }
    }
}

fn picture(entries: &dyn Entries, index: usize) -> Option<Picture> {
    Some(pattern::decode(&entries.entry(index).pattern()?.text).ok()?.pattern.picture())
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
