//! Pattern canvases, and second canvases that look the same on the map or very nearly so.

use super::Choices;
use crate::reference::pattern::{Pattern, encode};

/// Two related canvases to give to an encoder. They need not be [in range](is_in_range).
pub fn canvases(input: &[u8]) -> [Pattern; 2] {
    let choices = &mut Choices::new(input);
    let first = canvas(choices);
    [relative(choices, &first), first]
}

pub fn is_in_range(canvas: &Pattern) -> bool {
    (2..=129).contains(&canvas.width) && (2..=65).contains(&canvas.height) && canvas.scale <= 7
}

pub fn canvas(choices: &mut Choices<'_>) -> Pattern {
    let mut side = |most: usize| match choices.index(32) {
        31 => most - 2 + choices.index(4),
        30 => choices.within(0..=most),
        small => 2 + small % 8,
    };
    let (width, height) = (side(129), side(65));
    let scale = if choices.one_in(32) { choices.byte() } else { choices.index(8) as u8 };
    let (background, style, mut noise) = (choices.flip(), choices.index(4), choices.noise());
    let drawn = choices.list(1..=8, Choices::byte);
    draw(width, height, scale, |x, y| {
        let is_marked = match style {
            0 => drawn[y % drawn.len()] >> (x % 8) & 1 == 1,
            1 => noise.below(2) == 1,
            2 => noise.below(width * height) == 0,
            _ => x < usize::from(drawn[0]) % width,
        };
        is_marked != background
    })
}

/// The same picture, tiled or drawn with finer cells, and then perhaps changed a little.
fn relative(choices: &mut Choices<'_>, first: &Pattern) -> Pattern {
    let finer = choices.within(0..=usize::from(first.scale.min(2)));
    let [across, down] = [(); 2].map(|()| choices.within(1..=3) << finer);
    let (width, height) = (first.width * across, first.height * down);
    if !is_in_range(first) || width > 129 || height > 65 {
        return first.clone();
    }
    let scale = first.scale - finer as u8;
    let mut relative =
        draw(width, height, scale, |x, y| first.sample((x as u32) << scale, (y as u32) << scale));
    match choices.index(5) {
        0 | 1 => {}
        2 => relative.scale ^= 1,
        3 => relative.cells.rotate_left(choices.pick(&[1, width])),
        _ => relative.cells[choices.index(width * height)] ^= true,
    }
    relative
}

fn draw(
    width: usize,
    height: usize,
    scale: u8,
    mut cell: impl FnMut(usize, usize) -> bool,
) -> Pattern {
    let cells = (0..width * height).map(|at| cell(at % width, at / width)).collect();
    Pattern { width, height, scale, cells }
}

/// Sound pattern strings, no two of which look alike. There are usually a few, and now and then as
/// many as fill a chunk, are compared in parallel or are streamed, or one more.
pub(super) fn assorted(choices: &mut Choices<'_>) -> Vec<String> {
    let count = match choices.one_in(64) {
        true => choices.pick(&[256, 257, 1024, 1025, 2048, 2049]),
        false => choices.within(1..=8),
    };
    (0..count).map(|serial| numbered(choices, serial)).collect()
}

/// A pattern whose first row spells `serial`, which is below 4095. The one mark in its second row
/// keeps it from repeating within itself.
pub(super) fn numbered(choices: &mut Choices<'_>, serial: usize) -> String {
    let [width, height] = choices.pick(&[[13, 5], [15, 5], [21, 7], [33, 9]]);
    let (scale, mut noise) = (choices.index(8) as u8, choices.noise());
    encode(&draw(width, height, scale, |x, y| match y {
        0 => (serial + 1) >> x & 1 == 1,
        1..4 => (x, y) == (0, 1),
        _ => noise.below(2) == 1,
    }))
}

/// The same picture, from a canvas that is twice as wide.
pub(super) fn widened(canvas: &Pattern) -> Pattern {
    let Pattern { width, height, scale, ref cells } = *canvas;
    draw(2 * width, height, scale, |x, y| cells[y * width + x % width])
}
