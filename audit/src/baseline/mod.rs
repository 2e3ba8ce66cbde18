//! What lets one run be held against another: fingerprints, and a baseline that is made of them.

mod earlier;
mod fingerprint;

pub(crate) use earlier::Baseline;
pub use earlier::{Fixed, Movement};
pub(crate) use fingerprint::FileKeys;
pub use fingerprint::{FileKey, Fingerprint, Fingerprints};
