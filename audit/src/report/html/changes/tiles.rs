//! Compares two patterns on the map, where their sizes and scales may differ.
//!
//! A dot never covers more than a cell: a picture that skips cells shows noise.

use patvox_codec::blueprint::Rgb;
use patvox_codec::pattern::Pattern;

use super::comparison::{Key, MARK_COLOURS, Mark, Scene};
use crate::draw::{Image, Window, period};
use crate::report::html::thumbnail::Thumbnail;

/// One repeat of the largest pattern. The narrowest figure has a pixel for each of these dots.
const MOST_DOTS: [u32; 2] = [130, 65];
/// A tiny pattern is repeated, so that it reads as a texture.
const LEAST_ROWS: u32 = 16;

pub(super) fn compare(patterns: [&Pattern; 2], colours: [[Rgb; 2]; 2]) -> Scene {
    let shared = window_for(&patterns);
    let side = |side: usize| {
        let pattern = patterns[side];
        let window = if holds(shared, pattern) { shared } else { window_for(&[pattern]) };
        (Thumbnail::new("whole", &window.draw(pattern, colours[side])), extent(window))
    };
    let [old, new] = patterns;
    // On the map, nearly every tile of a pattern that is only enlarged differs, which tells nothing.
    let is_rescaled =
        (old.width(), old.height()) == (new.width(), new.height()) && old.scale() != new.scale();
    let (windows, heading, shown) = if is_rescaled {
        let [was, is] = patterns.map(|pattern| 1 << pattern.scale());
        let heading = format!(
            "A cell covered {was}×{was} tiles and now covers {is}×{is}. The difference is cell by cell."
        );
        (patterns.map(|pattern| window_for(&[pattern])), heading, String::new())
    } else {
        let moved = first_difference(patterns, shared).map(|tile| moved_to(shared, tile));
        let window = moved.unwrap_or(shared);
        ([window; 2], String::new(), extent(window))
    };
    let marks = Image::from_fn(windows[0].size, MARK_COLOURS.map(Some), |x, y| {
        let [old, new] =
            [0, 1].map(|side| windows[side].is_secondary(patterns[side], x, y).then_some(()));
        Mark::of(old, new) as u16
    });
    let difference = Some((Thumbnail::new("whole", &marks), Key::Tiles(shown)));
    Scene { heading, sides: [0, 1].map(side).map(Some), difference }
}

/// A dot for each of the finest cells, and a repeat of each pattern as far as there is room.
fn window_for(patterns: &[&Pattern]) -> Window {
    let shift = patterns.iter().map(|pattern| pattern.scale()).min().unwrap_or_default();
    let rows_for = |pattern: &&Pattern| {
        let [across, down] = period(pattern).map(|tiles| tiles >> shift);
        down.max(across.div_ceil(2))
    };
    let rows = patterns.iter().map(rows_for).fold(LEAST_ROWS, u32::max).min(MOST_DOTS[1]);
    Window { origin: [0, 0], size: [2 * rows, rows], shift }
}

fn holds(window: Window, pattern: &Pattern) -> bool {
    period(pattern).into_iter().zip(window.tiles()).all(|(repeat, shown)| repeat <= shown)
}

/// A tile at which the patterns differ, within `window` if there is one.
fn first_difference([old, new]: [&Pattern; 2], window: Window) -> Option<[u32; 2]> {
    // Two repeating rows that agree for the sum of their periods agree for ever.
    let size = MOST_DOTS.map(|dots| 2 * dots);
    let wider = [old, new].map(|pattern| Window { size, shift: pattern.scale(), ..window });
    let mut tiles = [window].into_iter().chain(wider).flat_map(|Window { size, shift, .. }| {
        (0..size[1]).flat_map(move |y| (0..size[0]).map(move |x| [x << shift, y << shift]))
    });
    tiles.find(|&[x, y]| old.is_secondary_at(x, y) != new.is_secondary_at(x, y))
}

/// Centres a window on a tile, along each axis on which it does not reach it.
fn moved_to(window: Window, tile: [u32; 2]) -> Window {
    let origin = [0, 1].map(|axis| match tile[axis] < window.tiles()[axis] {
        true => 0,
        false => tile[axis] - ((window.size[axis] / 2) << window.shift),
    });
    Window { origin, ..window }
}

fn extent(window: Window) -> String {
    let [across, down] = window.tiles();
    match window.origin {
        [0, 0] => format!("{across}×{down} tiles"),
        [x, y] => format!("{across}×{down} tiles from {x},{y}"),
    }
}
