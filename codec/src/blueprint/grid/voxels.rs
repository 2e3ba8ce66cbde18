//! Turns a list of voxels, in any order, into runs.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x16};

use super::{Builder, Grid};
use crate::blueprint::Size;

const LANES: usize = 16;
/// The vectors of voxels whose edges are found at a time: few enough to stay in the cache.
const BATCH: usize = 64;
/// Up to this many cells for each voxel, [`sort_by_rank`] is faster than comparing.
const MOST_CELLS_TO_RANK: usize = 256;

/// A cell's offset, of at most 21 bits, above the 8 bits of its palette index.
type Voxel = u32;
/// What a voxel gains by moving on one cell.
const STEP: Voxel = 1 << u8::BITS;
const OFFSET_BITS: Voxel = !(STEP - 1);
const NO_EDGE: Voxel = Voxel::MAX;

fn offset(voxel: Voxel) -> usize {
    (voxel / STEP) as usize
}

impl Grid {
    /// Places `[x, y, z, index]` rows that are all on the canvas. The error is the number of rows
    /// that repeat a cell.
    pub(super) fn from_rows(rows: &[[u8; 4]], size: Size) -> Result<Self, usize> {
        dispatch!(Level::new(), simd => place(simd, rows, size))
    }
}

#[inline(always)]
fn place<S: Simd>(simd: S, rows: &[[u8; 4]], size: Size) -> Result<Grid, usize> {
    // Neither loop exits early, so the compiler vectorises both.
    let mut voxels = vec![0; rows.len()];
    for (voxel, &row) in voxels.iter_mut().zip(rows) {
        let row = u32::from_le_bytes(row);
        let cell = [row as u8, (row >> 8) as u8, (row >> 16) as u8];
        *voxel = size.offset(cell) as Voxel * STEP + (row >> 24);
    }
    let mut in_order = true;
    for (voxel, next) in voxels.iter().zip(voxels.get(1..).unwrap_or_default()) {
        in_order &= *voxel < next & OFFSET_BITS;
    }

    let volume = size.volume();
    if !in_order {
        if volume <= MOST_CELLS_TO_RANK * voxels.len() {
            voxels = sort_by_rank(&voxels, volume);
        } else {
            voxels.sort_unstable();
            voxels.dedup_by_key(|voxel| offset(*voxel));
        }
    }
    match rows.len() - voxels.len() {
        0 => Ok(join(simd, &voxels, volume)),
        repeats => Err(repeats),
    }
}

/// Sorts in linear time, and keeps one voxel for each cell. With a bit set for each cell that has
/// a voxel, a voxel's place is the number of set bits before its own.
#[inline(always)]
fn sort_by_rank(voxels: &[Voxel], volume: usize) -> Vec<Voxel> {
    let bit_of = |voxel| (offset(voxel) / 64, 1u64 << (offset(voxel) % 64));
    let mut taken = vec![0; volume.div_ceil(64)];
    for &voxel in voxels {
        let (word, bit) = bit_of(voxel);
        taken[word] |= bit;
    }
    let (mut taken_before, mut total) = (vec![0; taken.len()], 0);
    for (before, word) in taken_before.iter_mut().zip(&taken) {
        *before = total;
        total += word.count_ones();
    }
    let mut sorted = vec![0; total as usize];
    for &voxel in voxels {
        let (word, bit) = bit_of(voxel);
        sorted[(taken_before[word] + (taken[word] & (bit - 1)).count_ones()) as usize] = voxel;
    }
    sorted
}

/// Joins sorted voxels into runs.
///
/// Whether a voxel continues a run is too irregular to branch on. So vector code first picks out
/// the edges: the cells, empty or not, at which a run starts.
#[inline(always)]
fn join<S: Simd>(simd: S, voxels: &[Voxel], volume: usize) -> Grid {
    let (blocks, rest) = voxels.as_chunks::<LANES>();
    // The last block is filled up with empty voxels just past the canvas, which end the last run.
    let last = [std::array::from_fn(|lane| {
        rest.get(lane).copied().unwrap_or_else(|| (volume + lane - rest.len()) as Voxel * STEP)
    })];

    let mut builder = Builder::with_capacity(voxels.len() + volume / usize::from(u8::MAX));
    let mut edges = [0; 2 * LANES * BATCH];
    // The scan starts from an empty voxel just before the canvas.
    let (mut previous, mut run_start) = (u32x16::splat(simd, STEP.wrapping_neg()), 0);
    for batch in blocks.chunks(BATCH).chain([&last[..]]) {
        let mut count = 0;
        for block in batch {
            let block = u32x16::load_array_ref(simd, block);
            for found in edges_of(block, previous.slide::<{ LANES - 1 }>(block) + STEP) {
                let is_edge = found.simd_ne(NO_EDGE);
                found.compress(is_edge).store_slice(&mut edges[count..][..LANES]);
                count += is_edge.to_bitmask().count_ones() as usize;
            }
            previous = block;
        }
        for &edge in &edges[..count] {
            builder.push(run_start as u8, offset(edge) - offset(run_start));
            run_start = edge;
        }
    }
    builder.push(0, volume - offset(run_start));
    builder.finish()
}

/// Two places for each of `voxels`: the start of the gap before it, and the start of its own run.
/// `sequels` are the voxels that would have continued the runs before them.
#[inline(always)]
fn edges_of<S: Simd>(voxels: u32x16<S>, sequels: u32x16<S>) -> [u32x16<S>; 2] {
    let (none, gap) = (u32x16::splat(voxels.simd, NO_EDGE), sequels & OFFSET_BITS);
    let gaps = gap.simd_eq(voxels & OFFSET_BITS).select(none, gap);
    let starts = voxels.simd_eq(sequels).select(none, voxels);
    gaps.interleave(starts).into()
}
