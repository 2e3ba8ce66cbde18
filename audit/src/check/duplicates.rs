//! Remembers which asset first had each digest.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use patvox_codec::{Quoted, Scope};

use crate::asset::{Digest, Item};
use crate::{Asset, Finding, rules};

/// A map from digests to what was first seen with them.
///
/// The table holds only positions, so that growing it never copies the millions of entries.
#[derive(Debug)]
pub(crate) struct FirstSeen<T> {
    positions: HashTable<u32>,
    entries: Vec<(Digest, T)>,
}

impl<T> Default for FirstSeen<T> {
    fn default() -> Self {
        Self { positions: HashTable::new(), entries: Vec::new() }
    }
}

impl<T> FirstSeen<T> {
    /// Returns what was first seen with `digest`. If it is new, `first` is remembered instead.
    pub fn see(&mut self, digest: Digest, first: impl FnOnce() -> T) -> Option<&T> {
        // A digest is already as good as any hash of it.
        let hash = |digest: &Digest| u64::from_le_bytes(digest.0.as_chunks().0[0]);
        let Self { positions, entries } = self;
        let digest_at = |position: &u32| &entries[*position as usize].0;
        match positions.entry(
            hash(&digest),
            |at| *digest_at(at) == digest,
            |at| hash(digest_at(at)),
        ) {
            Entry::Occupied(position) => Some(&entries[*position.get() as usize].1),
            Entry::Vacant(slot) => {
                slot.insert(entries.len() as u32);
                entries.push((digest, first()));
                None
            }
        }
    }
}

/// Finds the patterns that appear twice in one catalogue or list.
#[derive(Debug, Default)]
pub(crate) struct Repeats(FirstSeen<Item>);

impl Repeats {
    /// The finding to report, once it has been given a place.
    pub fn see(&mut self, asset: &mut Asset) -> Option<Finding> {
        let digest = asset.sha256?;
        asset.checking(Scope::Listed);
        let first = match self.0.see(digest, || asset.item.clone())? {
            Item::Name(name) => Quoted(name).to_string(),
            nameless => nameless.to_string(),
        };
        Some(Finding::new(
            &rules::PATTERN_DUPLICATE,
            format!("this is the same pattern as {first}; keep one of them"),
        ))
    }
}
