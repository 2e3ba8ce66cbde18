//! Canvases and their cells, aimed at the sizes where the codec changes gear.

use super::Choices;

/// Volumes at and around one base64 chunk (12,288 cells) and one composite window (16,384), and
/// past two of each.
const CHUNKED: [[usize; 3]; 7] = [
    [32, 32, 12],
    [27, 35, 13],
    [97, 127, 1],
    [128, 128, 1],
    [127, 43, 3],
    [5, 29, 113],
    [33, 32, 32],
];

/// Lengths at and around a scan block (64), the longest run (255), a survey chunk (256 runs) and
/// a composite window.
const STROKES: [usize; 14] = [1, 2, 63, 64, 65, 128, 254, 255, 256, 257, 510, 511, 16_300, 16_384];

/// The sides of a canvas: nearly always tiny, so that cases stay fast.
pub fn sides(choices: &mut Choices<'_>) -> [usize; 3] {
    match choices.byte() {
        ..160 => [(); 3].map(|()| choices.within(1..=4)),
        160..220 => [(); 3].map(|()| choices.within(1..=9)),
        220..253 => {
            let mut sides = [1, choices.within(1..=3), choices.within(1..=2)];
            sides[choices.index(3)] = choices.pick(&[128, 127, 65, 64, 33, 32, 25, 24]);
            sides
        }
        253.. => choices.pick(&CHUNKED),
    }
}

/// `volume` indices below `colours`, as a few strokes of which the last fills the grid.
pub fn cells(choices: &mut Choices<'_>, volume: usize, colours: usize) -> Vec<u8> {
    let mut cells = Vec::with_capacity(volume);
    for strokes_left in (0..choices.within(1..=6)).rev() {
        let room = volume - cells.len();
        let len = match strokes_left {
            0 => room,
            _ if choices.flip() => choices.pick(&STROKES).min(room),
            _ => choices.within(0..=room),
        };
        stroke(choices, &mut cells, len, colours);
    }
    cells
}

fn stroke(choices: &mut Choices<'_>, cells: &mut Vec<u8>, len: usize, colours: usize) {
    let (style, index) = (choices.index(5), choices.index(colours) as u8);
    match style {
        0 => cells.resize(cells.len() + len, 0),
        1 => cells.resize(cells.len() + len, index),
        2 => {
            let width = choices.pick(&STROKES);
            cells.extend((0..len).map(|at| if (at / width).is_multiple_of(2) { index } else { 0 }));
        }
        3 => {
            let mut noise = choices.noise();
            cells.extend((0..len).map(|_| if noise.below(16) == 0 { index } else { 0 }));
        }
        _ => cells.extend(speckle(choices, len, colours)),
    }
}

/// Cells that hardly compress.
pub fn speckle(choices: &mut Choices<'_>, len: usize, colours: usize) -> Vec<u8> {
    let mut noise = choices.noise();
    (0..len).map(|_| noise.below(colours) as u8).collect()
}

/// Cuts one run of `rle` in two and returns its offset, unless each is a single cell.
pub fn split_a_run(choices: &mut Choices<'_>, rle: &mut Vec<u8>) -> Option<usize> {
    let runs = rle.len() / 2;
    let first = choices.index(runs.max(1));
    let at = (first..runs).chain(0..first).map(|run| 2 * run).find(|&at| rle[at] > 1)?;
    let taken = choices.within(1..=usize::from(rle[at]) - 1) as u8;
    rle[at] -= taken;
    rle.splice(at..at, [taken, rle[at + 1]]);
    Some(at)
}
