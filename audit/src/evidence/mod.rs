//! What lets one run be held against another: fingerprints, and a baseline that is made of them.

mod baseline;
mod fingerprint;

pub(crate) use baseline::Baseline;
pub use baseline::{Fixed, Movement};
pub(crate) use fingerprint::FileKeys;
pub use fingerprint::{FileKey, Fingerprint, Fingerprints};
