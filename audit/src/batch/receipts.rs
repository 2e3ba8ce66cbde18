//! The digest of each file as it was read, so that a manifest names the bytes that were audited
//! even if the file changes meanwhile.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;

use crate::digest::Digest;

/// Workers put digests in, and whoever takes the batch's parts takes them out.
#[derive(Debug, Default)]
pub struct Receipts(Mutex<HashMap<PathBuf, Vec<Digest>>>);

impl Receipts {
    pub(super) fn record(&self, path: &Path, bytes: &[u8]) {
        let digest = Digest::of(bytes);
        self.by_path().entry(path.to_owned()).or_default().push(digest);
    }

    /// None for a file that could not be read, and several if patterns were given as arguments.
    pub fn take(&self, path: &Path) -> Vec<Digest> {
        let mut digests = self.by_path().remove(path).unwrap_or_default();
        digests.sort_unstable_by_key(|digest| digest.0);
        digests
    }

    fn by_path(&self) -> MutexGuard<'_, HashMap<PathBuf, Vec<Digest>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
