use std::fs;
use std::path::{Path, PathBuf};

/// The entries of `corpora/fuzz/KIND/TARGET` in order, or none if there is no such folder.
pub fn inputs(kind: &str, target: &str) -> Vec<PathBuf> {
    let folder =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../corpora/fuzz").join(kind).join(target);
    let entries = fs::read_dir(folder).into_iter().flatten();
    let mut paths = Vec::from_iter(entries.map(|entry| entry.unwrap().path()));
    paths.sort();
    paths
}
