//! Builds the frames of a document or a source, in parallel and within the budgets.

use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::{Budget, Frame};
use crate::Problems;

/// Below this many bytes of input, sharing out the frames costs more than it saves.
pub(super) const PARALLEL_BYTES: usize = 256 << 10;

pub(super) struct Assembly {
    /// Every frame, if all are valid and there is room for them.
    pub frames: Option<Vec<Frame>>,
    /// What each frame adds to the canonical source, if all are valid.
    pub source_bytes: Option<Vec<u64>>,
}

/// Which geometry a reader hands back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    WithinBudgets,
    AnySize,
}

impl Keep {
    /// How many bytes of source may be held in memory.
    pub fn room(self, within_decoded_budget: bool) -> u64 {
        match self {
            Self::AnySize => u64::MAX,
            Self::WithinBudgets if within_decoded_budget => Budget::Source.limit(),
            Self::WithinBudgets => 0,
        }
    }
}

/// Calls `build` for each of `parts`, which hold about `input_bytes` in all.
///
/// Every frame is checked, but frames are dropped as soon as they need more than the
/// [`room`](Keep::room), so memory stays bounded however much the file describes.
pub(super) fn assemble<P: Send>(
    parts: Vec<P>,
    input_bytes: usize,
    room: u64,
    problems: &Problems,
    build: impl Fn(usize, P, &Problems) -> Option<Frame> + Sync,
) -> Assembly {
    let spent = AtomicU64::new(0);
    let build_one = |(index, part)| {
        let mut problems = Problems::default();
        let frame = build(index, part, &problems).map(|frame| {
            let bytes = frame.source_len() as u64;
            let total = spent.fetch_add(bytes, Ordering::Relaxed) + bytes;
            (bytes, (total <= room).then_some(frame))
        });
        problems.name_owner(|| format!("frame {index}"));
        (frame, problems)
    };
    let built: Vec<_> = if input_bytes >= PARALLEL_BYTES && parts.len() > 1 {
        parts.into_par_iter().enumerate().map(build_one).collect()
    } else {
        parts.into_iter().enumerate().map(build_one).collect()
    };

    let (frames, frame_problems): (Vec<_>, Vec<_>) = built.into_iter().unzip();
    frame_problems.into_iter().for_each(|found| problems.absorb(found));
    let valid: Option<(Vec<_>, Vec<_>)> = frames.into_iter().collect();
    let (source_bytes, kept) = valid.unzip();
    Assembly { source_bytes, frames: kept.and_then(|kept| kept.into_iter().collect()) }
}
