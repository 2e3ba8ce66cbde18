//! Remembers which asset first had each digest.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use patvox_codec::Quoted;

use crate::asset::{Digest, Item};
use crate::{Asset, Finding, rules};

/// Entries are stored in blocks of this many, so that millions of them are never moved.
const BLOCK: usize = 4096;

/// A map from digests to what was first seen with them.
#[derive(Debug)]
pub(crate) struct FirstSeen<T> {
    /// The start of each digest, which is as good as any hash of it, and the entry's position.
    table: HashTable<(u32, u32)>,
    blocks: Vec<Vec<(Digest, T)>>,
}

impl<T> FirstSeen<T> {
    pub fn with_capacity(entries: usize) -> Self {
        Self {
            table: HashTable::with_capacity(entries),
            blocks: vec![Vec::with_capacity(entries.min(BLOCK))],
        }
    }

    /// Returns what was first seen with `digest`. If it is new, `first` is remembered instead.
    pub fn see(&mut self, digest: Digest, first: impl FnOnce() -> T) -> Option<&T> {
        let Self { table, blocks } = self;
        let (prefix, len) = (u32::from_le_bytes(digest.0.as_chunks().0[0]), table.len());
        let hash = |prefix: u32| u64::from(prefix) << 32 | u64::from(prefix);
        let place = |position: u32| (position as usize / BLOCK, position as usize % BLOCK);
        let is_same = |&(other, position): &(u32, u32)| {
            let (block, index) = place(position);
            other == prefix && blocks[block][index].0 == digest
        };
        match table.entry(hash(prefix), is_same, |&(prefix, _)| hash(prefix)) {
            Entry::Occupied(entry) => {
                let (block, index) = place(entry.get().1);
                Some(&blocks[block][index].1)
            }
            Entry::Vacant(slot) => {
                slot.insert((prefix, len as u32));
                if len / BLOCK == blocks.len() {
                    blocks.push(Vec::with_capacity(BLOCK));
                }
                blocks[len / BLOCK].push((digest, first()));
                None
            }
        }
    }
}

/// Finds the patterns that appear twice in one catalogue or list.
#[derive(Debug)]
pub(crate) struct Repeats(FirstSeen<Item>);

impl Repeats {
    pub fn with_capacity(patterns: usize) -> Self {
        Self(FirstSeen::with_capacity(patterns))
    }

    /// The finding to report, once it has been given a place.
    pub fn see(&mut self, asset: &Asset) -> Option<Finding> {
        self.0.see(asset.sha256?, || asset.item.clone()).map(repeat_of)
    }
}

pub(crate) fn repeat_of(first: &Item) -> Finding {
    let first = match first {
        Item::Name(name) => Quoted(name).to_string(),
        nameless => nameless.to_string(),
    };
    Finding::new(
        &rules::PATTERN_DUPLICATE,
        format!("this is the same pattern as {first}; keep one of them"),
    )
}
