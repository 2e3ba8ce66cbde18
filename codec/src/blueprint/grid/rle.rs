//! Reads run-length data without expanding it.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x32};

use super::{Builder, Grid, RleError, Run};

const LANES: usize = 32;

/// What one pass over some runs can tell.
struct Survey {
    volume: usize,
    max_index: u8,
    shortest: u8,
    split: bool,
}

impl Survey {
    fn of(runs: &[Run]) -> Self {
        dispatch!(Level::new(), simd => Self::in_lanes(simd, runs))
    }

    /// Treats a run as one 16-bit lane.
    #[inline(always)]
    fn in_lanes<S: Simd>(simd: S, runs: &[Run]) -> Self {
        const LEN: u16 = 0xff;
        // A full run of empty cells changes nothing but the volume, and any run may follow it.
        const NEUTRAL: Run = [u8::MAX, 0];
        // The runs that are left over go first, so that no padding follows a real run.
        let mut head = [NEUTRAL; LANES];
        let (rest, blocks) = runs.as_rchunks::<LANES>();
        head[LANES - rest.len()..].copy_from_slice(rest);

        let mut previous = u16x32::splat(simd, u16::from_le_bytes(NEUTRAL));
        let (mut highest, mut shortest, mut nearest) = (previous, previous, previous | u16::MAX);
        let mut volume = 0;
        // The lengths of 256 runs still fit a lane.
        for blocks in [&[head][..]].into_iter().chain(blocks.chunks(256)) {
            let mut cells = u16x32::splat(simd, 0);
            for block in blocks {
                let block = u16x32::from_fn(simd, |lane| u16::from_le_bytes(block[lane]));
                cells += block & LEN;
                highest = highest.max(block);
                shortest = shortest.min(block & LEN);
                // With equal indices only the earlier length is left, and it must be the longest.
                let before = previous.slide::<{ LANES - 1 }>(block);
                nearest = nearest.min(before ^ (block & !LEN));
                previous = block;
            }
            volume += cells.pairwise_widening_add().reduce_sum() as usize;
        }
        Self {
            volume: volume - (LANES - rest.len()) * usize::from(LEN),
            max_index: (highest.reduce_max() >> 8) as u8,
            shortest: shortest.reduce_min() as u8,
            split: nearest.reduce_min() < LEN,
        }
    }
}

impl Grid {
    /// Reads `(length, index)` pairs that add up to `volume` cells, and merges split runs.
    pub fn from_rle(rle: &[u8], volume: usize) -> Result<Self, RleError> {
        Self::read_rle(rle, volume).map(|(grid, _)| grid)
    }

    /// As [`Self::from_rle`], and also tells whether any run was split.
    pub(in crate::blueprint) fn read_rle(
        rle: &[u8],
        volume: usize,
    ) -> Result<(Self, bool), RleError> {
        let (runs, []) = rle.as_chunks() else { return Err(RleError::OddLength(rle.len())) };
        let survey = Survey::of(runs);
        if survey.shortest == 0 {
            let before = runs.iter().take_while(|[len, _]| *len != 0).count();
            return Err(RleError::EmptyRun { offset: 2 * before });
        }
        if survey.volume != volume {
            return Err(RleError::WrongVolume { found: survey.volume, volume });
        }
        if !survey.split {
            return Ok((Self { runs: runs.to_vec(), volume, max_index: survey.max_index }, false));
        }
        let mut builder = Builder::default();
        for &[len, index] in runs {
            builder.push(index, len.into());
        }
        Ok((builder.finish(), true))
    }
}
