//! Turns cells, or runs of any length, into canonical runs.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::rle::Survey;
use super::{Grid, Run};

const LANES: usize = 64;
const LONGEST: usize = u8::MAX as usize;

#[derive(Default)]
pub(super) struct Builder {
    runs: Vec<Run>,
    /// The index of the run that is still growing.
    index: u8,
    /// Its length so far, which may be more than one run can hold.
    len: usize,
}

impl Builder {
    pub fn with_capacity(runs: usize) -> Self {
        Self { runs: Vec::with_capacity(runs), ..Self::default() }
    }

    /// Makes room for `times` as many runs again, which spares noise a dozen reallocations.
    pub fn expect_more_like_it(&mut self, times: usize) {
        self.runs.reserve((self.runs.len() + LANES) * times);
    }

    /// Appends `len` cells of one index.
    #[inline(always)]
    pub fn push(&mut self, index: u8, len: usize) {
        if index != self.index && len != 0 {
            self.close_run();
            self.index = index;
        }
        self.len += len;
    }

    /// Appends cells.
    pub fn scan(&mut self, cells: &[u8]) {
        let (blocks, rest) = cells.as_chunks();
        dispatch!(Level::new(), simd => self.scan_blocks(simd, blocks));
        for &index in rest {
            self.push(index, 1);
        }
    }

    /// Emits all the runs of a block at once, so that noise costs no branch for each cell.
    #[inline(always)]
    fn scan_blocks<S: Simd>(&mut self, simd: S, blocks: &[[u8; LANES]]) {
        let lanes = u8x64::from_fn(simd, |lane| lane as u8);
        for block in blocks {
            let cells = u8x64::load_array_ref(simd, block);
            if cells.simd_eq(self.index).all_true() {
                self.len += LANES;
                continue;
            }
            let starts_run = cells.simd_ne(cells.shift_elements_right::<1>(self.index));
            let start_bits = starts_run.to_bitmask();
            self.len += start_bits.trailing_zeros() as usize;
            self.close_run();

            let starts = lanes.compress(starts_run);
            let lens = starts.shift_elements_left::<1>(0) - starts;
            let (low, high) = lens.interleave(cells.compress(starts_run));
            // The last run to start here may go on in the next block.
            let complete = self.runs.len() + start_bits.count_ones() as usize - 1;
            self.runs
                .extend_from_slice([low.to_array(), high.to_array()].as_flattened().as_chunks().0);
            self.runs.truncate(complete);
            self.index = block[LANES - 1];
            self.len = start_bits.leading_zeros() as usize + 1;
        }
    }

    #[inline(always)]
    fn close_run(&mut self) {
        if self.len > LONGEST {
            self.runs.resize(self.runs.len() + self.len / LONGEST, [u8::MAX, self.index]);
            self.len %= LONGEST;
        }
        if self.len != 0 {
            self.runs.push([self.len as u8, self.index]);
            self.len = 0;
        }
    }

    pub fn finish(mut self) -> Grid {
        self.close_run();
        // An item keeps thousands of grids, so spare capacity adds up.
        self.runs.shrink_to_fit();
        let Survey { volume, max_index, .. } = Survey::of(&self.runs);
        Grid { runs: self.runs, volume, max_index }
    }
}
