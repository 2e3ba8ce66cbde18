//! A box within a blueprint's canvas. Work on the box alone stays cheap when the canvas is huge.

use std::fmt;
use std::ops::Range;

use patvox_codec::blueprint::{Grid, Size};

/// The cells from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub(super) struct Region {
    min: [usize; 3],
    max: [usize; 3],
}

/// The runs of a grid that are not empty, each as its offsets and its palette index.
pub(super) fn filled_runs(grid: &Grid) -> impl Iterator<Item = (Range<usize>, u8)> {
    let mut end = 0;
    grid.runs().filter_map(move |(len, index)| {
        end += len;
        (index != 0).then(|| (end - len..end, index))
    })
}

/// The same, cut into rows along x: each as its first cell, its length and its palette index.
fn filled_rows(canvas: Size, grid: &Grid) -> impl Iterator<Item = ([usize; 3], usize, u8)> {
    let [width, depth, _] = canvas.sides();
    filled_runs(grid).flat_map(move |(run, index)| {
        (run.start / width..run.end.div_ceil(width)).map(move |row| {
            let (start, end) = (run.start.max(row * width), run.end.min((row + 1) * width));
            ([start % width, row % depth, row / depth], end - start, index)
        })
    })
}

impl Region {
    pub fn of_cell(cell: [usize; 3]) -> Self {
        Self { min: cell, max: cell }
    }

    /// The smallest box around a grid's voxels, if it has any.
    pub fn around(canvas: Size, grid: &Grid) -> Option<Self> {
        let row = |(min @ [x, y, z], len, _): ([usize; 3], usize, u8)| Self {
            min,
            max: [x + len - 1, y, z],
        };
        filled_rows(canvas, grid).map(row).reduce(Self::union)
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: [0, 1, 2].map(|axis| self.min[axis].min(other.min[axis])),
            max: [0, 1, 2].map(|axis| self.max[axis].max(other.max[axis])),
        }
    }

    /// This box with a margin on every side, as far as `outer` goes.
    pub fn grown(self, margin: usize, outer: Self) -> Self {
        Self {
            min: [0, 1, 2].map(|axis| self.min[axis].saturating_sub(margin).max(outer.min[axis])),
            max: [0, 1, 2].map(|axis| (self.max[axis] + margin).min(outer.max[axis])),
        }
    }

    pub fn size(self) -> Size {
        let [x, y, z] = [0, 1, 2].map(|axis| self.max[axis] - self.min[axis] + 1);
        Size::new(x, y, z).expect("no side is longer than a canvas's")
    }

    /// The canvas's cell at an offset into [`cells`](Self::cells).
    pub fn cell(self, offset: usize) -> [usize; 3] {
        let inside = self.size().cell(offset);
        [0, 1, 2].map(|axis| self.min[axis] + usize::from(inside[axis]))
    }

    /// The palette index of each cell of the box, x fastest. Those off the canvas are empty.
    pub fn cells(self, canvas: Size, grid: &Grid) -> Vec<u8> {
        let (Self { min, max }, [width, depth, _]) = (self, self.size().sides());
        let mut cells = vec![0; self.size().volume()];
        for ([x, y, z], len, index) in filled_rows(canvas, grid) {
            let (start, end) = (x.max(min[0]), (x + len).min(max[0] + 1));
            if start < end && (min[1]..=max[1]).contains(&y) && (min[2]..=max[2]).contains(&z) {
                let row = ((z - min[2]) * depth + y - min[1]) * width;
                cells[row + start - min[0]..row + end - min[0]].fill(index);
            }
        }
        cells
    }
}

/// As `x 0–3, y 2, z 5–7`.
impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (axis, name) in ["x", ", y", ", z"].into_iter().enumerate() {
            write!(f, "{name} {}", self.min[axis])?;
            if self.max[axis] > self.min[axis] {
                write!(f, "–{}", self.max[axis])?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_that_wraps_round_a_row_is_cut_to_the_box() {
        let canvas = Size::new(3, 2, 2).unwrap();
        let grid = Grid::from_cells(&[0, 0, 0, 0, 0, 0, 0, 7, 7, 7, 0, 0]);
        let whole = Region::around(canvas, &grid).unwrap();
        assert_eq!(whole.to_string(), "x 0–2, y 0–1, z 1");
        assert_eq!(whole.cells(canvas, &grid), [0, 7, 7, 7, 0, 0]);
        let corner = Region::of_cell([0, 0, 1]).grown(1, whole);
        assert_eq!(corner.cells(canvas, &grid), [0, 7, 7, 0]);
    }
}
