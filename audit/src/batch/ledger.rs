//! Remembers the first asset of the batch to have each digest.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use crate::Asset;
use crate::asset::Item;
use crate::digest::Digest;
use crate::output::shortened;

/// Entries are stored in blocks of this many, so that millions of them are never moved.
const BLOCK: usize = 4096;
/// Each duplicate repeats the name of the first, so an endless one is cut.
const NAME_CHARS: usize = 256;

#[derive(Debug, Default)]
pub(super) struct Ledger {
    paths: Vec<Box<str>>,
    /// The start of each digest, which is as good as any hash of it, and its entry's position.
    table: HashTable<(u32, u32)>,
    /// Each digest, with the position of its file in `paths`, and its item.
    blocks: Vec<Vec<(Digest, u32, Item)>>,
}

impl Ledger {
    pub fn start_file(&mut self, path: &str, entries: usize) {
        self.paths.push(path.into());
        self.table.reserve(entries, |&(prefix, _)| spread(prefix));
    }

    /// Fills in [`Asset::duplicate_of`] for some assets of the file that was last started.
    pub fn enter(&mut self, assets: &mut [Asset]) {
        let (first, Self { paths, table, blocks }) = (self.len(), self);
        for (asset, digest) in assets.iter().filter_map(|asset| Some((asset, asset.sha256?))) {
            if blocks.last().is_none_or(|block| block.len() == BLOCK) {
                blocks.push(Vec::with_capacity(if blocks.is_empty() { 0 } else { BLOCK }));
            }
            let last = blocks.len() - 1;
            blocks[last].push((digest, paths.len() as u32 - 1, asset.item.clone()));
        }
        // In a loop of its own, the table's cache misses overlap.
        let at = |position: u32| &blocks[position as usize / BLOCK][position as usize % BLOCK];
        let hashed = assets.iter_mut().filter(|asset| asset.sha256.is_some());
        for (asset, position) in hashed.zip(first as u32..) {
            let (digest, ..) = at(position);
            let prefix = u32::from_le_bytes(digest.0.as_chunks().0[0]);
            let is_same = |&(other, first): &(u32, u32)| other == prefix && at(first).0 == *digest;
            match table.entry(spread(prefix), is_same, |&(prefix, _)| spread(prefix)) {
                Entry::Vacant(slot) => drop(slot.insert((prefix, position))),
                Entry::Occupied(entry) => {
                    let (_, file, item) = at(entry.get().1);
                    asset.duplicate_of = Some(full_name(&paths[*file as usize], item).into());
                }
            }
        }
    }

    fn len(&self) -> usize {
        self.blocks.last().map_or(0, |last| (self.blocks.len() - 1) * BLOCK + last.len())
    }
}

#[cold]
fn full_name(path: &str, item: &Item) -> String {
    match item {
        Item::WholeFile => path.to_owned(),
        Item::Name(name) => format!("{path}#{}", shortened(name, NAME_CHARS)),
        item => format!("{path}#{item}"),
    }
}

fn spread(prefix: u32) -> u64 {
    u64::from(prefix) << 32 | u64::from(prefix)
}
