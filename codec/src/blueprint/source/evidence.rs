//! Tells a source, even a damaged one, from other binary data.

use super::SCHEMA;
use crate::blueprint::limits::{FRAME_MS, MAX_COLOURS, MAX_FRAMES, MAX_SIDE};
use crate::evidence::Evidence;

/// How sure it is that `bytes` begin a source.
///
/// Small numbers are common in any data, so the start of the header is not enough. What follows the
/// palette has to agree with it, unless the file is cut off before that.
pub fn source_evidence(bytes: &[u8]) -> Evidence {
    let field = |at: usize| Some(usize::from(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?)));
    let is_within = |at, most| field(at).is_some_and(|value| (1..=most).contains(&value));
    let has_schema = field(0).is_some_and(|schema| schema & 0x7fff == usize::from(SCHEMA));
    let has_canvas = [2, 4, 6].into_iter().all(|at| is_within(at, MAX_SIDE));
    let rotations = 10 + 3 * field(8).unwrap_or_default();
    let has_counts =
        matches!(bytes.get(rotations), Some(1 | 4)) && is_within(rotations + 1, MAX_FRAMES);
    let duration = bytes.get(rotations + 3..rotations + 7).filter(|_| is_within(8, MAX_COLOURS));
    let has_duration = duration == Some(&FRAME_MS.to_le_bytes());
    match (has_schema, has_canvas) {
        (true, true) if has_duration || has_counts || duration.is_none() && bytes.len() < 1024 => {
            Evidence::Proof
        }
        (true, false) | (false, true) if has_duration && has_counts => Evidence::Proof,
        (true, _) => Evidence::Weak,
        _ => Evidence::None,
    }
}
