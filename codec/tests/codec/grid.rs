//! Grids of runs, against plain arrays of cells.

use patvox_codec::blueprint::{Grid, RleError, Size};
use patvox_codec::{Base64Error, Defect};
use serde_json::json;

use crate::support::{Random, base64, document, inspect, only_problem, valid};

/// Volumes on either side of a vector, a run, a base64 chunk and a compositing window.
const VOLUMES: [usize; 14] =
    [0, 1, 63, 64, 65, 128, 255, 256, 511, 1000, 12_289, 16_384, 16_385, 33_000];

/// Mixes noise with runs that end near the same edges.
fn random_cells(random: &mut Random, volume: usize) -> Vec<u8> {
    let lengths =
        random.pick(&[&[1][..], &[1, 1, 2, 3, 63, 64, 65], &[1, 254, 255, 256, 510, 700]]);
    let indices = random.pick(&[&[0, 1][..], &[0, 0, 0, 2, 7], &[0, 1, 127, 128, 255]]);
    let mut cells = Vec::new();
    while cells.len() < volume {
        cells.resize(cells.len() + random.pick(lengths), random.pick(indices));
    }
    cells.truncate(volume);
    cells
}

fn for_each_volume(seed: u64, mut check: impl FnMut(&mut Random, usize)) {
    let mut random = Random(seed);
    for volume in VOLUMES.repeat(12) {
        check(&mut random, volume);
    }
}

/// Run-length data whose runs have at most `longest` cells.
fn naive_rle(cells: &[u8], longest: usize) -> Vec<u8> {
    let runs = cells.chunk_by(PartialEq::eq).flat_map(|run| run.chunks(longest));
    runs.flat_map(|run| [run.len() as u8, run[0]]).collect()
}

#[test]
fn cells_become_greedy_runs_and_come_back() {
    for_each_volume(1, |random, volume| {
        let cells = random_cells(random, volume);
        let grid = Grid::from_cells(&cells);
        assert_eq!(grid.as_rle(), naive_rle(&cells, 255));
        assert_eq!(grid.to_cells(), cells);
    });
}

#[test]
fn a_grid_knows_its_voxels_without_being_expanded() {
    for_each_volume(2, |random, volume| {
        let cells = random_cells(random, volume);
        let grid = Grid::from_cells(&cells);
        let voxels: Vec<_> = (0..).zip(cells.clone()).filter(|&(_, index)| index != 0).collect();
        assert_eq!((grid.volume(), grid.filled()), (volume, voxels.len()));
        assert_eq!(grid.max_index(), cells.into_iter().max().unwrap_or(0));
        assert_eq!(grid.voxels().collect::<Vec<_>>(), voxels);
    });
}

#[test]
fn split_runs_are_merged() {
    for_each_volume(3, |random, volume| {
        let cells = random_cells(random, volume);
        let rle = naive_rle(&cells, random.pick(&[1, 100, 254, 255]));
        assert_eq!(Grid::from_rle(&rle, volume), Ok(Grid::from_cells(&cells)));
    });
}

#[test]
fn malformed_runs_are_each_refused_by_name() {
    let wrong_volume = |found| Err(RleError::WrongVolume { found, volume: 4 });
    assert_eq!(Grid::from_rle(&[4, 1, 9], 4), Err(RleError::OddLength(3)));
    assert_eq!(Grid::from_rle(&[4, 1, 0, 2], 4), Err(RleError::EmptyRun { offset: 2 }));
    assert_eq!(Grid::from_rle(&[], 4), wrong_volume(0));
    assert_eq!(Grid::from_rle(&[3, 1], 4), wrong_volume(3));
    assert_eq!(Grid::from_rle(&[255; 2000], 4), wrong_volume(255_000));
}

#[test]
fn the_last_cell_that_is_not_empty_wins_a_composite() {
    for_each_volume(4, |random, volume| {
        let layers: Vec<_> = (0..random.below(5)).map(|_| random_cells(random, volume)).collect();
        let top = |at| layers.iter().map(|cells: &Vec<u8>| cells[at]).rfind(|&index| index != 0);
        let expected: Vec<_> = (0..volume).map(|at: usize| top(at).unwrap_or(0)).collect();
        let grids: Vec<_> = layers.iter().map(|cells| Grid::from_cells(cells)).collect();
        assert_eq!(Grid::composite(volume, &grids).as_rle(), naive_rle(&expected, 255));
    });
}

#[test]
fn short_runs_between_long_gaps_are_composited() {
    for_each_volume(7, |random, volume| {
        let mut expected = vec![0; volume];
        let mut layer = || {
            let (mut cells, mut at) = (vec![0; volume], 0);
            while at < volume {
                let run = at..volume.min(at + random.pick(&[1, 2, 3, 31, 32]));
                at = run.end + random.pick(&[0, 0, 1, 40, 255, 3000]);
                let index = random.pick(&[1, 2, 255]);
                cells[run.clone()].fill(index);
                expected[run].fill(index);
            }
            Grid::from_cells(&cells)
        };
        let grids = [layer(), layer(), layer()];
        assert_eq!(Grid::composite(volume, &grids), Grid::from_cells(&expected));
    });
}

#[test]
fn differences_are_exactly_the_cells_that_differ() {
    for_each_volume(5, |random, volume| {
        let (ours, theirs) = (random_cells(random, volume), random_cells(random, volume));
        let expected: Vec<_> = (0..volume).filter(|&at| ours[at] != theirs[at]).collect();
        let (ours, theirs) = (Grid::from_cells(&ours), Grid::from_cells(&theirs));
        assert_eq!(ours.differences(&theirs).flatten().collect::<Vec<_>>(), expected);
    });
}

#[test]
fn x_varies_fastest_and_z_slowest() {
    let size = Size::new(3, 5, 7).unwrap();
    for (cell, offset) in [([1, 0, 0], 1), ([0, 1, 0], 3), ([0, 0, 1], 15), ([2, 4, 6], 104)] {
        assert_eq!((size.offset(cell), size.cell(offset)), (offset, cell));
    }
}

#[test]
fn shuffled_rows_and_base64_describe_the_same_grid() {
    let mut random = Random(6);
    for [x, y, z] in [[1, 1, 1], [3, 5, 7], [128, 2, 3], [2, 3, 128], [32, 32, 12], [29, 31, 15]] {
        let cells = random_cells(&mut random, x * y * z);
        let mut rows = Vec::new();
        // Empty cells may be listed, or left out.
        for (at, &index) in
            cells.iter().enumerate().filter(|&(at, &index)| index != 0 || at % 7 == 0)
        {
            let row = [at % x, at / x % y, at / x / y, index.into()];
            rows.insert(random.below(rows.len() + 1), row);
        }
        let mut sorted = rows.clone();
        sorted.sort_by_key(|&[x, y, z, _]| [z, y, x]);
        let blueprint = valid(&document(json!({
            "size": {"x": x, "y": y, "z": z},
            "palette": vec!["#123456"; 256],
            "frames": [{"voxels": rows}, {"voxels": sorted}, {"voxels_b64": base64(&cells)}],
        })));
        for frame in blueprint.geometry.frames() {
            assert_eq!(frame.grid().as_rle(), naive_rle(&cells, 255));
        }
    }
}

#[test]
fn a_fault_in_long_base64_is_found_at_its_own_character() {
    const CHUNK: usize = 16_384;
    for (index, found) in
        [(CHUNK - 1, '='), (CHUNK - 1, '-'), (CHUNK, ' '), (CHUNK - 1, '\u{e9}'), (CHUNK + 9, '=')]
    {
        let mut text = base64(&[0; 32 * 32 * 24]);
        text.replace_range(index..=index, &found.to_string());
        let size = json!({"x": 32, "y": 32, "z": 24});
        let dense = document(json!({"size": size, "frames": [{"voxels_b64": text}]}));
        let error = Base64Error::Character { index, found };
        let expected = Defect::Base64 { field: "voxels_b64".into(), error };
        assert_eq!(only_problem(&inspect(&dense)).defect, expected);
    }
}

#[test]
fn long_stretches_of_one_group_of_base64_keep_their_cells() {
    let size = json!({"x": 32, "y": 32, "z": 24});
    for group in [[1, 1, 1], [0, 0, 1], [1, 0, 0]] {
        let mut cells = group.repeat(32 * 32 * 8);
        cells[2 * 3072 - 1] ^= 1;
        let dense = document(json!({"size": size, "frames": [{"voxels_b64": base64(&cells)}]}));
        assert_eq!(inspect(&dense).geometry.unwrap().frames()[0].grid().to_cells(), cells);
    }
}
