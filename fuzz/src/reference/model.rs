//! A blueprint's geometry with every grid spelled out, and the limits on it.

use std::ops::RangeInclusive;

pub(super) const SIDE: RangeInclusive<usize> = 1..=128;
pub(super) const COLOURS: RangeInclusive<usize> = 1..=256;
pub(super) const FRAMES: RangeInclusive<usize> = 1..=500;
pub(super) const LAYERS: RangeInclusive<usize> = 1..=12;
pub(super) const ROTATIONS: [u8; 2] = [1, 4];
pub(super) const DURATION_MS: usize = 100;
pub(super) const MAX_NAME_CHARS: usize = 24;
pub(super) const MAX_SOURCE_BYTES: usize = 6_000_000;
pub(super) const MAX_DECODED_BYTES: usize = 64 * 1024 * 1024;

/// What a binary source holds. Either every frame has layers, or none has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blueprint {
    pub size: [usize; 3],
    pub palette: Vec<[u8; 3]>,
    pub rotations: u8,
    pub frames: Vec<Frame>,
}

/// One pose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The palette index that each cell shows, with x varying fastest.
    pub cells: Vec<u8>,
    /// Bottom to top; empty when the source has no trailer.
    pub layers: Vec<Layer>,
    pub active_layer: usize,
}

/// One editable grid of a frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer {
    pub name: String,
    pub visible: bool,
    pub cells: Vec<u8>,
}

/// What `layers` show together: in each cell, the topmost visible one that is not empty.
pub fn composite(layers: &[Layer], volume: usize) -> Vec<u8> {
    let mut shown = vec![0; volume];
    for layer in layers.iter().filter(|layer| layer.visible) {
        for (below, &cell) in shown.iter_mut().zip(&layer.cells) {
            if cell != 0 {
                *below = cell;
            }
        }
    }
    shown
}

/// Whether so many grids fit the decoded budget.
pub(super) fn fits_decoded_budget(grids: usize, volume: usize) -> bool {
    grids.saturating_mul(volume) <= MAX_DECODED_BYTES
}

/// Turns a rule into something that `?` can check.
pub(super) fn require(rule: bool) -> Option<()> {
    rule.then_some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_topmost_visible_filled_cell_wins() {
        let layer =
            |visible, cells: [u8; 3]| Layer { name: "".into(), visible, cells: cells.into() };
        let layers = [layer(true, [1, 1, 0]), layer(true, [0, 2, 0]), layer(false, [3, 3, 3])];
        assert_eq!(composite(&layers, 3), [1, 2, 0]);
    }
}
