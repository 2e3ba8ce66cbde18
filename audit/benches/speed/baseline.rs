//! What an audit is compared with. Both run on one thread.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use serde_json::Value;
use walkdir::WalkDir;

use crate::reference::{base64, document, pattern, source};

fn files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(folder).into_iter().map(Result::unwrap);
    entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path)
}

/// Merely reads every file, and returns how many bytes that was.
pub fn read(folder: &Path) -> usize {
    let mut buffer = Vec::new();
    let read = |path| {
        buffer.clear();
        File::open(path).unwrap().read_to_end(&mut buffer).unwrap()
    };
    files(folder).map(read).sum()
}

/// Decodes and round-trips every asset with the fuzzers' reference. That is less than an audit
/// does: no metadata, digests or reports.
pub fn check_naively(folder: &Path) {
    let check_pattern =
        |text: &str| assert_eq!(pattern::encode(&pattern::decode(text).unwrap().pattern), text);
    let check_source =
        |bytes: &[u8]| assert!(source::encode(&source::decode(bytes).unwrap()) == bytes);
    for path in files(folder) {
        let bytes = fs::read(&path).unwrap();
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("txt") => str::from_utf8(&bytes).unwrap().lines().for_each(check_pattern),
            Some("bin") => check_source(&bytes),
            _ => {
                let json: Value = serde_json::from_slice(&bytes).unwrap();
                if let Some(entries) = json["patterns"].as_object() {
                    entries
                        .values()
                        .for_each(|entry| check_pattern(entry["pattern"].as_str().unwrap()));
                } else if let Some(text) = json["voxel_source_b64"].as_str() {
                    check_source(&base64::decode_standard(text).unwrap());
                } else {
                    let model = document::compile(&json).unwrap();
                    assert!(source::decode(&source::encode(&model)) == Some(model));
                }
            }
        }
    }
}
