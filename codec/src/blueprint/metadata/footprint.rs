//! The floor that an object stands on.

use super::Context;
use crate::blueprint::Size;
use crate::blueprint::limits::MAX_SIDE;
use crate::json::{ANY_LENGTH, Node};

/// For each tile, x fastest: -1 to block it, 0 to leave it free, or a height to stand at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Footprint(pub Vec<i16>);

impl Footprint {
    /// Whether nobody can stand on any tile.
    pub fn blocks_every_tile(&self) -> bool {
        self.0.iter().all(|&cell| cell < 0)
    }

    pub(super) fn read(cells: Node<'_, '_>, context: Context<'_>) -> Option<Self> {
        cells.count(ANY_LENGTH)?;
        let fits = cells.one_for_each("32x32 tile", context.size.map(Size::tiles));
        let heights = -1..=context.height().unwrap_or(MAX_SIDE) as i64;
        let read = |cell: Node<'_, '_>| cell.integer(heights.clone()).map(|height| height as i16);
        fits.and(cells.list(ANY_LENGTH, read)).map(Self)
    }
}
