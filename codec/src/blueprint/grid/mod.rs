//! A grid is its runs, so that the cost of a blueprint follows its file and not its canvas.

mod builder;
mod composite;
mod dense;
mod rle;
mod sparse;
mod voxels;

use std::iter;
use std::ops::Range;

pub use crate::problem::causes::RleError;
use builder::Builder;
pub(super) use dense::read_base64;
pub(super) use sparse::{Rows, RowsReader};

/// A number of cells from 1 to 255, and their palette index.
type Run = [u8; 2];

/// One palette index for each cell, x fastest, held as canonical run-length data.
///
/// ```
/// use patvox_codec::blueprint::Grid;
///
/// let grid = Grid::from_cells(&[0; 512]);
/// assert_eq!(grid.as_rle(), [255, 0, 255, 0, 2, 0]);
/// assert_eq!(Grid::from_rle(&[200, 0, 200, 0, 112, 0], 512), Ok(grid));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    runs: Vec<Run>,
    volume: usize,
    max_index: u8,
}

impl Grid {
    /// A grid of `volume` empty cells.
    pub fn empty(volume: usize) -> Self {
        let mut builder = Builder::default();
        builder.push(0, volume);
        builder.finish()
    }

    /// Compresses one index for each cell.
    pub fn from_cells(cells: &[u8]) -> Self {
        let mut builder = Builder::default();
        builder.scan(cells);
        builder.finish()
    }

    /// The canonical run-length bytes.
    pub fn as_rle(&self) -> &[u8] {
        self.runs.as_flattened()
    }

    /// The number of cells.
    pub fn volume(&self) -> usize {
        self.volume
    }

    /// The highest palette index of any cell.
    pub fn max_index(&self) -> u8 {
        self.max_index
    }

    /// The number of cells that are not empty.
    pub fn filled(&self) -> usize {
        self.runs().filter(|&(_, index)| index != 0).map(|(len, _)| len).sum()
    }

    /// The offset of the last cell that is not empty.
    pub fn last_voxel(&self) -> Option<usize> {
        let empty = self.runs.iter().rev().take_while(|[_, index]| *index == 0);
        (self.volume - empty.map(|&[len, _]| usize::from(len)).sum::<usize>()).checked_sub(1)
    }

    /// The runs, each as its length and its palette index.
    pub fn runs(&self) -> impl Iterator<Item = (usize, u8)> + Clone {
        self.runs.iter().map(|&[len, index]| (len.into(), index))
    }

    /// The cells that are not empty, each as its offset and its palette index.
    pub fn voxels(&self) -> impl Iterator<Item = (usize, u8)> {
        self.spans()
            .filter(|(_, index)| *index != 0)
            .flat_map(|(span, index)| span.zip(iter::repeat(index)))
    }

    /// Expands to one index for each cell.
    pub fn to_cells(&self) -> Vec<u8> {
        let mut cells = Vec::with_capacity(self.volume);
        for (len, index) in self.runs() {
            cells.resize(cells.len() + len, index);
        }
        cells
    }

    /// The stretches of cells in which two grids differ, in order.
    pub fn differences(&self, other: &Self) -> impl Iterator<Item = Range<usize>> {
        self.overlaps(other).filter(|(_, ours, theirs)| ours != theirs).map(|(cells, ..)| cells)
    }

    /// The stretches of cells over which neither grid changes, with the index that each has there.
    pub fn overlaps(&self, other: &Self) -> impl Iterator<Item = (Range<usize>, u8, u8)> {
        let (mut ours, mut theirs) = (self.spans().peekable(), other.spans().peekable());
        iter::from_fn(move || {
            let ((a, our_index), (b, their_index)) = (ours.peek()?.clone(), theirs.peek()?.clone());
            let shared = a.start.max(b.start)..a.end.min(b.end);
            ours.next_if(|_| a.end == shared.end);
            theirs.next_if(|_| b.end == shared.end);
            Some((shared, our_index, their_index))
        })
    }

    fn spans(&self) -> impl Iterator<Item = (Range<usize>, u8)> {
        self.runs().scan(0, |end, (len, index)| {
            *end += len;
            Some((*end - len..*end, index))
        })
    }
}
