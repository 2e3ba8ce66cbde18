//! Binary source v3: a header, run-length frames, and an optional `EGLY` trailer of layers.

mod cursor;
mod evidence;
mod layout;
mod read;
mod write;

pub use evidence::source_evidence;
pub(super) use read::inspect;
pub(super) use write::fixed_len;

use super::Inspection;
use super::assembly::Keep;

/// The number that every editable source starts with, as two little-endian bytes.
pub const SCHEMA: u16 = 3;
const TRAILER_MAGIC: &[u8] = b"EGLY";
const TRAILER_VERSION: u8 = 1;

/// Reads and checks a binary source.
///
/// ```
/// use patvox_codec::blueprint;
///
/// let source = [
///     3, 0, 2, 0, 1, 0, 1, 0, // schema 3, 2x1x1
///     2, 0, 0, 0, 0, 255, 0, 0, 4, // two colours, four rotations
///     1, 0, 100, 0, 0, 0, 2, 0, 0, 0, 2, 1, // one frame: 100 ms, two cells of colour 1
/// ];
/// let geometry = blueprint::read_source(&source).geometry.unwrap();
/// assert_eq!(geometry.frames()[0].grid().to_cells(), [1, 1]);
/// assert_eq!(geometry.to_source(), source);
/// ```
pub fn read_source(bytes: &[u8]) -> Inspection {
    inspect(bytes, Keep::WithinBudgets).inspection
}
