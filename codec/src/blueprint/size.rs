//! The canvas that all the frames of a blueprint share.

use std::fmt;

use super::limits::{MAX_SIDE, TILE};

/// The sides of a canvas, each from 1 to 128 voxels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
pub struct Size {
    x: u8,
    y: u8,
    z: u8,
}

impl Size {
    /// A canvas, if every side is in range.
    pub fn new(x: usize, y: usize, z: usize) -> Option<Self> {
        let side = |voxels| (1..=MAX_SIDE).contains(&voxels).then_some(voxels as u8);
        Some(Self { x: side(x)?, y: side(y)?, z: side(z)? })
    }

    /// The sides along x, y and z.
    pub fn sides(self) -> [usize; 3] {
        [self.x, self.y, self.z].map(usize::from)
    }

    /// The number of cells.
    pub fn volume(self) -> usize {
        self.sides().iter().product()
    }

    /// The number of floor tiles that the canvas covers.
    pub fn tiles(self) -> usize {
        let [x, y, _] = self.sides();
        x.div_ceil(TILE) * y.div_ceil(TILE)
    }

    /// Where a cell is in a grid, in which x varies fastest.
    #[inline]
    pub fn offset(self, [x, y, z]: [u8; 3]) -> usize {
        let [width, depth, _] = self.sides();
        usize::from(x) + width * (usize::from(y) + depth * usize::from(z))
    }

    /// The cell at an offset into a grid.
    pub fn cell(self, offset: usize) -> [u8; 3] {
        let [width, depth, _] = self.sides();
        [offset % width, offset / width % depth, offset / width / depth].map(|at| at as u8)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}x{}", self.x, self.y, self.z)
    }
}
