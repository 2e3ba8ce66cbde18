//! Finds the versions to compare, on disk and in git, and hands each pair to [`crate::diff`].

mod folders;
mod history;
mod reading;
mod sides;

pub use history::history;
pub use sides::{compare_sides, compare_staged};

use crate::change::Change;
use crate::input::File;
use crate::input::git::Commit;

/// What changed in one file.
#[derive(Debug)]
pub struct FileChanges {
    /// What reports call the file.
    pub path: String,
    /// The old and the new version, from which a page can draw the changes' subjects.
    pub files: [Option<File>; 2],
    pub changes: Vec<Change>,
}

/// What a diff found, or what one commit of a history did.
#[derive(Debug)]
pub struct Revision {
    pub commit: Option<Commit>,
    pub files: Vec<FileChanges>,
}

impl Revision {
    /// Every change, with its file.
    pub fn changes(&self) -> impl Iterator<Item = (&FileChanges, &Change)> + Clone {
        self.files.iter().flat_map(|file| file.changes.iter().map(move |change| (file, change)))
    }
}
