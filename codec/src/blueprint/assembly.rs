//! Builds the frames of a document or a source, in parallel and within the budgets.

use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::{Budget, Frame};
use crate::Problems;

/// Below this many bytes of input, sharing out the frames costs more than it saves.
pub(super) const PARALLEL_BYTES: usize = 256 << 10;

pub(super) struct Assembly {
    /// Every frame, if all are valid and they fit the budgets.
    pub frames: Option<Vec<Frame>>,
    /// What the frames add to the canonical source, if all are valid.
    pub source_bytes: Option<u64>,
}

/// Calls `build` for each of `parts`, which hold about `input_bytes` in all.
///
/// Every frame is checked, but frames are dropped as soon as it is plain that the blueprint is
/// over a budget, so memory stays bounded however much the file describes.
pub(super) fn assemble<P: Send>(
    parts: Vec<P>,
    input_bytes: usize,
    within_decoded_budget: bool,
    problems: &Problems,
    build: impl Fn(usize, P, &Problems) -> Option<Frame> + Sync,
) -> Assembly {
    let spent = AtomicU64::new(0);
    let build_one = |(index, part)| {
        let problems = Problems::default();
        let frame = build(index, part, &problems).map(|frame| {
            let bytes = frame.source_len() as u64;
            let total = spent.fetch_add(bytes, Ordering::Relaxed) + bytes;
            (within_decoded_budget && total <= Budget::Source.limit()).then_some(frame)
        });
        (frame, problems)
    };
    let built: Vec<_> = if input_bytes >= PARALLEL_BYTES && parts.len() > 1 {
        parts.into_par_iter().enumerate().map(build_one).collect()
    } else {
        parts.into_iter().enumerate().map(build_one).collect()
    };

    let (frames, frame_problems): (Vec<_>, Vec<_>) = built.into_iter().unzip();
    frame_problems.into_iter().for_each(|found| problems.absorb(found));
    let valid: Option<Vec<_>> = frames.into_iter().collect();
    Assembly {
        source_bytes: valid.is_some().then(|| spent.into_inner()),
        frames: valid.and_then(|kept| kept.into_iter().collect()),
    }
}
