//! Lays grids over each other.

use std::ops::Range;
use std::{array, mem};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64, u16x8};

use super::{Builder, Grid, Run};

const LANES: usize = 64;

/// The cells that are painted at a time: few enough to stay in the first-level cache.
const WINDOW: usize = 8 << 10;
/// The runs that are painted at a time.
const GROUP: usize = 8;
/// The cells that one store paints. Most runs that are not empty are no longer.
const STROKE: usize = 32;
/// The most cells that painting a group can touch, rounded up to whole vectors.
const REACH: usize = (GROUP * u8::MAX as usize + STROKE).next_multiple_of(LANES);

/// A window, between two margins for the groups that lie partly outside it. No vector of it
/// straddles two cache lines.
#[repr(align(64))]
struct Sheet([u8; REACH + WINDOW + REACH]);

impl Grid {
    /// Lays `layers` of `volume` cells over each other, bottom first. The last cell that is not
    /// empty wins.
    ///
    /// # Panics
    ///
    /// If a layer has another volume.
    ///
    /// ```
    /// use patvox_codec::blueprint::Grid;
    ///
    /// let (bottom, top) = (Grid::from_cells(&[1, 1, 0]), Grid::from_cells(&[0, 2, 0]));
    /// assert_eq!(Grid::composite(3, [&bottom, &top]).to_cells(), [1, 2, 0]);
    /// ```
    pub fn composite<'a>(volume: usize, layers: impl IntoIterator<Item = &'a Self>) -> Self {
        let layers: Vec<_> = layers
            .into_iter()
            .inspect(|layer| assert_eq!(layer.volume, volume, "layers must have one volume"))
            .filter(|layer| layer.max_index != 0)
            .collect();
        match *layers {
            [] => Self::empty(volume),
            [only] => only.clone(),
            _ => paint(volume, &layers),
        }
    }
}

fn paint(volume: usize, layers: &[&Grid]) -> Grid {
    dispatch!(Level::new(), simd => paint_windows(simd, volume, layers))
}

/// Paints each layer on a sheet of its own, where it need not spare the layers below, and then
/// transfers what is not empty to the picture.
#[inline(always)]
fn paint_windows<S: Simd>(simd: S, volume: usize, layers: &[&Grid]) -> Grid {
    let mut brushes: Vec<_> =
        layers.iter().map(|layer| Brush { runs: &layer.runs, at: REACH }).collect();
    let mut builder = Builder::with_capacity(layers.iter().map(|layer| layer.runs.len()).sum());
    let (mut picture, mut sheet) = (Sheet([0; _]), Sheet([0; _]));
    for start in (0..volume).step_by(WINDOW) {
        let window = REACH..REACH + WINDOW.min(volume - start);
        for brush in &mut brushes {
            let painted = brush.paint(simd, &mut sheet, window.end);
            transfer(simd, &mut sheet, &mut picture, painted);
        }
        builder.scan(&picture.0[window.clone()]);
        picture.0[window].fill(0);
    }
    builder.finish()
}

/// Lays some `cells` of `sheet` over `picture`, and leaves them empty.
#[inline(always)]
fn transfer<S: Simd>(simd: S, sheet: &mut Sheet, picture: &mut Sheet, cells: Range<usize>) {
    let blocks = cells.start / LANES..cells.end.div_ceil(LANES);
    let sheet = &mut sheet.0.as_chunks_mut().0[blocks.clone()];
    for (above, below) in sheet.iter_mut().zip(&mut picture.0.as_chunks_mut().0[blocks]) {
        let cells = u8x64::load_array(simd, mem::replace(above, [0; LANES]));
        cells.simd_eq(0).select(u8x64::load_array_ref(simd, below), cells).store_array(below);
    }
}

/// One layer's progress from window to window.
struct Brush<'a> {
    runs: &'a [Run],
    /// Where on the sheet the first of them starts.
    at: usize,
}

impl Brush<'_> {
    /// Paints an empty window, which stops at `end`. Outside the range returned, it stays empty.
    #[inline(always)]
    fn paint<S: Simd>(&mut self, simd: S, Sheet(sheet): &mut Sheet, end: usize) -> Range<usize> {
        let Self { mut runs, mut at } = *self;
        let mut painted: Option<Range<usize>> = None;
        while !runs.is_empty() {
            let group = runs.first_chunk().copied().unwrap_or_else(|| {
                array::from_fn(|number| runs.get(number).copied().unwrap_or_default())
            });
            let (cells, is_painted) = paint_group(simd, group, &mut sheet[at..][..REACH]);
            if is_painted {
                painted = Some(painted.map_or(at, |so_far| so_far.start)..at + cells);
            }
            // A group that crosses the end is painted again, for the next window.
            if at + cells > end {
                break;
            }
            (runs, at) = (runs.get(GROUP..).unwrap_or_default(), at + cells);
        }
        *self = Self { runs, at: at.saturating_sub(WINDOW) };
        painted.map_or(0..0, |painted| painted.start.max(REACH)..painted.end.min(end))
    }
}

/// Paints runs on empty cells. Returns how many cells they cover, and whether any is not empty.
#[inline(always)]
fn paint_group<S: Simd>(simd: S, group: [Run; GROUP], sheet: &mut [u8]) -> (usize, bool) {
    let runs = u16x8::load_array(simd, group.map(u16::from_le_bytes));
    let (lens, is_filled) = (runs & 0xff, runs.simd_gt(0xff));
    if is_filled.all_false() {
        return (lens.reduce_sum().into(), false);
    }
    let mut at = 0;
    if (is_filled & lens.simd_gt(STROKE as u16)).any_true() {
        for [len, index] in group {
            if index != 0 {
                sheet[at..][..len.into()].fill(index);
            }
            at += usize::from(len);
        }
    } else {
        // Each stroke paints over what the last one overshot, which costs less than a branch.
        let mut bits = u128::from_le_bytes(group.as_flattened().try_into().unwrap());
        for _ in 0..GROUP {
            sheet[at..][..STROKE].fill((bits >> 8) as u8);
            at += usize::from(bits as u8);
            bits >>= 16;
        }
        sheet[at..][..STROKE].fill(0);
    }
    (at, true)
}
