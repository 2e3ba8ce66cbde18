//! Turns cells, or runs of any length, into canonical runs.

use std::mem;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::{Grid, Run};

const LANES: usize = 64;
const LONGEST: usize = u8::MAX as usize;
/// The runs of [`LONGEST`] cells that one store writes.
const FULL_RUNS: usize = 16;
/// The most room that is made at a time, so that it is still cached when it is written.
const MOST_ROOM: usize = 2 << 10;

/// Runs are written a whole vector at a time, and `count` then says how many of them were real.
#[derive(Default)]
pub(super) struct Builder {
    /// The finished runs, and room for more.
    runs: Vec<Run>,
    count: usize,
    /// The index of the run that is still growing.
    index: u8,
    /// Its length so far, which may be more than one run can hold.
    len: usize,
    volume: usize,
    max_index: u8,
}

impl Builder {
    #[inline(always)]
    pub fn with_capacity(runs: usize) -> Self {
        Self { runs: Vec::with_capacity(runs + room_after(runs)), ..Self::default() }
    }

    /// Expects `times` as many runs again, which spares noise a dozen reallocations.
    pub fn expect_more_like_it(&mut self, times: usize) {
        self.runs.reserve((self.count + LANES) * times);
    }

    /// Appends `len` cells of one index.
    #[inline(always)]
    pub fn push(&mut self, index: u8, len: usize) {
        if index != self.index && len != 0 {
            self.close_run();
            self.index = index;
            self.max_index = self.max_index.max(index);
        }
        self.len += len;
        self.volume += len;
    }

    /// Appends cells.
    pub fn scan(&mut self, cells: &[u8]) {
        *self = dispatch!(Level::new(), simd => mem::take(self).scanned(simd, cells));
    }

    /// Takes the builder by value, so that it can stay in registers.
    #[inline(always)]
    fn scanned<S: Simd>(mut self, simd: S, cells: &[u8]) -> Self {
        let (blocks, rest) = cells.as_chunks::<LANES>();
        let mut highest = u8x64::splat(simd, self.max_index);
        for blocks in blocks.chunks(u64::BITS as usize) {
            // Blocks in which a run starts come too irregularly to branch on, so list them first.
            let (mut eventful, mut last_index) = (0u64, self.index);
            for (at, block) in blocks.iter().enumerate() {
                let changes = u8x64::load_array_ref(simd, block).simd_ne(last_index).any_true();
                eventful |= u64::from(changes) << at;
                last_index = block[LANES - 1];
            }
            let mut done = 0;
            while let Some(at) = eventful.lowest_one().map(|at| at as usize) {
                self.len += LANES * (at - done);
                let cells = u8x64::load_array_ref(simd, &blocks[at]);
                highest = highest.max(cells);
                self.split_block(cells, blocks[at][LANES - 1]);
                (done, eventful) = (at + 1, eventful & (eventful - 1));
            }
            self.len += LANES * (blocks.len() - done);
        }
        self.volume += LANES * blocks.len();
        self.max_index = highest.reduce_max();
        for &index in rest {
            self.push(index, 1);
        }
        self
    }

    /// Appends a block in which a run starts. Noise costs no branch for each cell.
    #[inline(always)]
    fn split_block<S: Simd>(&mut self, cells: u8x64<S>, last_index: u8) {
        let starts_run = cells.simd_ne(cells.shift_elements_right::<1>(self.index));
        let start_bits = starts_run.to_bitmask();
        self.len += start_bits.trailing_zeros() as usize;
        self.close_run();

        let starts = u8x64::from_fn(cells.simd, |lane| lane as u8).compress(starts_run);
        let lens = starts.shift_elements_left::<1>(0) - starts;
        let (low, high) = lens.interleave(cells.compress(starts_run));
        let (first, second) = self.room(LANES).as_flattened_mut().split_at_mut(LANES);
        low.store_slice(first);
        high.store_slice(second);
        // The last run to start here may go on in the next block.
        self.count += start_bits.count_ones() as usize - 1;
        self.index = last_index;
        self.len = start_bits.leading_zeros() as usize + 1;
    }

    #[inline(always)]
    fn close_run(&mut self) {
        let (index, mut len) = (self.index, mem::take(&mut self.len));
        while len > LONGEST {
            let full = FULL_RUNS.min(len / LONGEST);
            self.room(FULL_RUNS).copy_from_slice(&[[u8::MAX, index]; FULL_RUNS]);
            self.count += full;
            len -= full * LONGEST;
        }
        if len != 0 {
            self.room(1)[0] = [len as u8, index];
            self.count += 1;
        }
    }

    /// The place of the next `runs` runs, which are at most [`LANES`].
    #[inline(always)]
    fn room(&mut self, runs: usize) -> &mut [Run] {
        if self.count + runs > self.runs.len() {
            self.runs = with_more_room(mem::take(&mut self.runs));
        }
        &mut self.runs[self.count..self.count + runs]
    }

    #[inline(always)]
    pub fn finish(mut self) -> Grid {
        self.close_run();
        let Self { mut runs, count, volume, max_index, .. } = self;
        runs.truncate(count);
        // An item keeps thousands of grids, so spare capacity adds up.
        runs.shrink_to_fit();
        Grid { runs, volume, max_index }
    }
}

fn room_after(runs: usize) -> usize {
    runs.clamp(2 * LANES, MOST_ROOM)
}

/// A reference to the builder would force it out of its registers, so the runs come by value.
#[cold]
#[inline(never)]
fn with_more_room(mut runs: Vec<Run>) -> Vec<Run> {
    runs.resize(runs.len() + room_after(runs.len()), [0; 2]);
    runs
}
