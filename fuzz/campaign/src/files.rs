//! Listing and writing files.

use std::fs;
use std::path::{Path, PathBuf};

use patvox_output::AtomicFile;
use walkdir::WalkDir;

use crate::error::{At, Result};

/// The files under `folder`, sorted and without hidden ones. A missing folder has none.
pub fn under(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    if folder.try_exists().at(folder)? {
        for entry in WalkDir::new(folder) {
            let entry = entry.at(folder)?;
            if entry.path().is_file() && !entry.file_name().as_encoded_bytes().starts_with(b".") {
                files.push(entry.into_path());
            }
        }
    }
    files.sort();
    Ok(files)
}

/// Replaces `path` in one step, so that it is never seen half written. Creates its folder.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder).at(folder)?;
    Ok(AtomicFile::write_durably(path, |file| file.write_all(bytes))?)
}
