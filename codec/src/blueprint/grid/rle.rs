//! Reads run-length data without expanding it.

use fearless_simd::{Level, dispatch};

use super::{Builder, Grid, RleError, Run};

/// What one pass over some runs can tell.
pub(super) struct Survey {
    pub volume: usize,
    pub max_index: u8,
    shortest: u8,
    split: bool,
}

impl Survey {
    pub fn of(runs: &[Run]) -> Self {
        dispatch!(Level::new(), _simd => Self::vectorisable(runs))
    }

    /// Treats a run as one 16-bit lane and never exits early, which the compiler vectorises.
    #[inline(always)]
    fn vectorisable(runs: &[Run]) -> Self {
        const LEN: u16 = 0xff;
        let lane = |run: &Run| u16::from_le_bytes(*run);
        let (mut volume, mut highest, mut shortest) = (0, 0, LEN);
        // The lengths of 256 runs still fit a lane.
        for chunk in runs.chunks(256) {
            let mut cells = 0u16;
            for run in chunk.iter().map(lane) {
                cells = cells.wrapping_add(run & LEN);
                highest = highest.max(run);
                shortest = shortest.min(run & LEN);
            }
            volume += usize::from(cells);
        }
        let following = runs.get(1..).unwrap_or_default();
        let split = runs
            .iter()
            .map(lane)
            .zip(following.iter().map(lane))
            .fold(0u16, |split, (run, next)| {
                split | u16::from(run ^ next <= LEN && run & LEN != LEN)
            });
        Self {
            volume,
            max_index: (highest >> 8) as u8,
            shortest: shortest as u8,
            split: split != 0,
        }
    }
}

impl Grid {
    /// Reads `(length, index)` pairs that add up to `volume` cells, and merges split runs.
    pub fn from_rle(rle: &[u8], volume: usize) -> Result<Self, RleError> {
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
            return Ok(Self { runs: runs.to_vec(), volume, max_index: survey.max_index });
        }
        let mut builder = Builder::default();
        for &[len, index] in runs {
            builder.push(index, len.into());
        }
        Ok(builder.finish())
    }
}
