//! Grids held as runs, against plain arrays of cells.

use patvox_codec::blueprint::Grid;

use crate::allocation::Cap;
use crate::generate::{Runs, Stack};
use crate::reference;

pub fn runs(Runs { rle, volume }: &Runs) {
    let found = Cap::FLAT.around(rle.len(), || Grid::from_rle(rle, *volume));
    match (found, reference::rle::decode(rle, *volume, 256)) {
        (Ok(grid), Some(cells)) => {
            holds(&grid, &cells);
            assert_eq!(Grid::from_rle(grid.as_rle(), *volume).as_ref(), Ok(&grid), "read twice");
            assert_eq!(compress(&cells), grid, "scanned from cells");
        }
        (Err(error), None) => super::is_one_printable_line(&error.to_string()),
        (found, expected) => panic!("the codec says {found:?}, and the reference {expected:?}"),
    }
}

pub fn stack(stack: &Stack) {
    let (volume, layers) = (stack.volume(), &stack.layers);
    let grids = Vec::from_iter(layers.iter().map(|layer| compress(&layer.cells)));
    let input_bytes = grids.iter().map(|grid| grid.as_rle().len()).sum();
    let composite = Cap::FLAT.around(input_bytes, || Grid::composite(volume, &grids));
    let cells = reference::composite(layers, volume);
    holds(&composite, &cells);

    if let Some(bottom) = layers.first() {
        holds(&grids[0], &bottom.cells);
        let covered = (0..volume).filter(|&at| cells[at] != bottom.cells[at]);
        assert!(composite.differences(&grids[0]).flatten().eq(covered), "differing cells");
    }
}

fn compress(cells: &[u8]) -> Grid {
    Cap::FLAT.around(cells.len(), || Grid::from_cells(cells))
}

/// Every view of `grid` shows `cells`.
fn holds(grid: &Grid, cells: &[u8]) {
    assert_eq!(grid.as_rle(), reference::rle::encode(cells), "the canonical runs");
    assert_eq!(grid.to_cells(), cells);
    assert_eq!(grid.volume(), cells.len());
    assert_eq!(grid.max_index(), cells.iter().copied().max().unwrap_or(0));
    let voxels = || cells.iter().copied().enumerate().filter(|&(_, index)| index != 0);
    assert_eq!(grid.filled(), voxels().count());
    assert!(grid.voxels().eq(voxels()), "the filled cells");
}
