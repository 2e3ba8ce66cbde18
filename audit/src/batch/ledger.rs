//! Remembers the first asset of the batch to have each digest.

use std::path::Path;

use crate::Asset;
use crate::asset::Item;
use crate::check::FirstSeen;
use crate::output::path_text;

pub(super) struct Ledger {
    paths: Vec<Box<str>>,
    /// The position in `paths`, and the item.
    first_seen: FirstSeen<(u32, Item)>,
}

/// Where an asset's digest was first seen.
pub(super) enum Seen<'a> {
    Never,
    InThisFile(&'a Item),
    InAnEarlierFile,
}

impl Ledger {
    pub fn new() -> Self {
        Self { paths: Vec::new(), first_seen: FirstSeen::with_capacity(0) }
    }

    pub fn enter_file(&mut self, path: &Path, assets: &mut [Asset]) {
        self.start_file(path);
        for asset in assets {
            self.enter(asset);
        }
    }

    pub fn start_file(&mut self, path: &Path) {
        self.paths.push(path_text(path).into());
    }

    /// Fills in [`Asset::duplicate_of`] for an asset of the file that was last started.
    pub fn enter(&mut self, asset: &mut Asset) -> Seen<'_> {
        let this_file = self.paths.len() as u32 - 1;
        let first = asset
            .sha256
            .and_then(|digest| self.first_seen.see(digest, || (this_file, asset.item.clone())));
        let Some((file, item)) = first else { return Seen::Never };
        asset.duplicate_of = Some(match (&self.paths[*file as usize], item) {
            (path, Item::WholeFile) => path.clone(),
            (path, item) => format!("{path}#{item}").into(),
        });
        if *file == this_file { Seen::InThisFile(item) } else { Seen::InAnEarlierFile }
    }
}
