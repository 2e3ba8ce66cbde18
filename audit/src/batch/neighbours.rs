//! Holds back each file that shows nothing until it is known whether its folder has an asset.
//!
//! An empty `chair.json` among blueprints is a blueprint that was lost. Anywhere else it may be
//! anything.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use foldhash::HashSet;

use crate::Asset;
use crate::input::File;

pub(super) type Held = (File, Vec<Asset>);

#[derive(Debug, Default)]
pub(super) struct Neighbours {
    with_assets: HashSet<PathBuf>,
    /// The last of those, which is nearly always the next one too.
    last: Option<PathBuf>,
    held: BTreeMap<PathBuf, Vec<Held>>,
}

fn folder_of(file: &File) -> &Path {
    file.real.parent().unwrap_or(&file.real)
}

impl Neighbours {
    /// Notes that `file` is an asset, and gives back the files that were waiting for one.
    pub fn meet_asset(&mut self, file: &File) -> Vec<Held> {
        let folder = folder_of(file);
        if self.last.as_ref().is_some_and(|last| last.as_os_str() == folder.as_os_str()) {
            return Vec::new();
        }
        self.last = Some(folder.to_owned());
        self.with_assets.insert(folder.to_owned());
        self.held.remove(folder).unwrap_or_default()
    }

    /// Keeps a file, unless its folder is already known to have an asset.
    pub fn hold(&mut self, held: Held) -> Option<Held> {
        if self.with_assets.contains(folder_of(&held.0)) {
            return Some(held);
        }
        self.held.entry(folder_of(&held.0).to_owned()).or_default().push(held);
        None
    }

    /// The files that had no asset beside them.
    pub fn into_lone(self) -> impl Iterator<Item = Held> {
        self.held.into_values().flatten()
    }
}
