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

    /// Fills in [`Asset::duplicate_of`] for an asset of the file that was last started.
    pub fn enter(&mut self, asset: &mut Asset) {
        let (Self { paths, table, blocks }, Some(digest)) = (self, asset.sha256) else { return };
        let (prefix, len) = (u32::from_le_bytes(digest.0.as_chunks().0[0]), table.len());
        let at = |position: u32| &blocks[position as usize / BLOCK][position as usize % BLOCK];
        let is_same = |&(other, position): &(u32, u32)| other == prefix && at(position).0 == digest;
        match table.entry(spread(prefix), is_same, |&(prefix, _)| spread(prefix)) {
            Entry::Occupied(entry) => {
                let (_, file, item) = at(entry.get().1);
                let path = &paths[*file as usize];
                asset.duplicate_of = Some(match item {
                    Item::WholeFile => path.clone(),
                    Item::Name(name) => format!("{path}#{}", shortened(name, NAME_CHARS)).into(),
                    item => format!("{path}#{item}").into(),
                });
            }
            Entry::Vacant(slot) => {
                slot.insert((prefix, len as u32));
                if len / BLOCK == blocks.len() {
                    blocks.push(Vec::with_capacity(if len == 0 { 0 } else { BLOCK }));
                }
                blocks[len / BLOCK].push((digest, paths.len() as u32 - 1, asset.item.clone()));
            }
        }
    }
}

fn spread(prefix: u32) -> u64 {
    u64::from(prefix) << 32 | u64::from(prefix)
}
