//! What tells a fault from every other, wherever in its file it moves.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::Finding;
use crate::asset::Item;
use crate::digest::Digest;
use crate::finding::Spot;
use crate::input::checkout::{path_from, top_of};
use crate::output::Printable;

/// A digest of the rule, the file, the entry's name, the field and the offending value. Baselines
/// are kept for years, so it must be the same in every release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint(u64);

/// A digest of a file's path, however the path was typed and wherever the checkout is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FileKey(u64);

/// Gives each file its key. It remembers the last folder, which is nearly always the next one too.
#[derive(Debug, Default)]
pub(crate) struct FileKeys {
    folder: Option<PathBuf>,
    top: Option<PathBuf>,
}

/// The fingerprint of each place of a finding. They display with spaces between them.
#[derive(Clone, Copy, Debug)]
pub struct Fingerprints<'a> {
    pub(crate) file: FileKey,
    pub(crate) item: &'a Item,
    pub(crate) finding: &'a Finding,
}

impl FileKeys {
    pub fn of(&mut self, real: &Path) -> FileKey {
        if self.folder.as_deref() != real.parent() {
            self.folder = real.parent().map(Path::to_owned);
            self.top = real.parent().and_then(top_of);
        }
        // As a report spells it, so that a baseline's row leads back to its file.
        let path = Printable::keeping_lines(&path_from(self.top.as_deref(), real)).to_string();
        FileKey(Digest::short(&[&path]))
    }
}

impl FileKey {
    pub(super) fn with(self, parts: &[&str]) -> Fingerprint {
        Fingerprint(self.0 ^ Digest::short(parts))
    }
}

impl Fingerprint {
    pub(super) fn parse(hex: &str) -> Option<Self> {
        u64::from_str_radix(hex, 16).ok().filter(|_| hex.len() == 16).map(Self)
    }
}

impl Fingerprints<'_> {
    pub fn iter(self) -> impl Iterator<Item = Fingerprint> {
        let name = if let Item::Name(name) = self.item { name.as_str() } else { "" };
        self.finding.spots.iter().map(move |Spot { fault, message, .. }| match fault {
            // A finding that is about no value, such as a stale waiver, has only its words.
            0 => self.file.with(&[self.finding.rule.id, name, message]),
            fault => Fingerprint(self.file.0 ^ fault),
        })
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl fmt::Display for Fingerprints<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter()
            .enumerate()
            .try_for_each(|(index, each)| write!(f, "{}{each}", if index == 0 { "" } else { " " }))
    }
}

impl serde::Serialize for Fingerprints<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
