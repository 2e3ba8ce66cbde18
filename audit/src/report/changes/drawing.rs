//! Draws the same stretch of the map under two patterns, in characters that need no colour.

use patvox_codec::pattern::Pattern;

use crate::draw::Window;
use crate::draw::terminal::Glyphs;

/// Two panels of this many characters fit a terminal of 80.
const PANEL_COLUMNS: u32 = 35;
const PANEL_ROWS: u32 = 17;
/// A tiny pattern is repeated, so that it reads as a texture.
const LEAST_DOTS: [u32; 2] = [16, 8];

pub(super) fn side_by_side(old: &Pattern, new: &Pattern) -> Vec<String> {
    // A dot is a cell of the finer pattern.
    let scale = old.scale().min(new.scale());
    let dot = |pattern: &Pattern, x: u32, y: u32| pattern.is_secondary_at(x << scale, y << scale);
    let extent = |side: fn(&Pattern) -> usize, least: u32| {
        [old, new]
            .map(|pattern| (side(pattern) as u32) << (pattern.scale() - scale))
            .into_iter()
            .fold(least, u32::max)
    };
    let (width, height) =
        (extent(Pattern::width, LEAST_DOTS[0]), extent(Pattern::height, LEAST_DOTS[1]));
    let glyphs = if width <= PANEL_COLUMNS && height <= 2 * PANEL_ROWS {
        Glyphs::HalfBlocks
    } else {
        Glyphs::Braille
    };
    let [across, down] = glyphs.dots();
    let (columns, rows) =
        (width.div_ceil(across).min(PANEL_COLUMNS), height.div_ceil(down).min(PANEL_ROWS));

    // If the panels cannot hold everything, they start where they will hold a difference.
    let mut searched = (0..height.min(256)).flat_map(|y| (0..width.min(256)).map(move |x| (x, y)));
    let (x, y) = searched.find(|&(x, y)| dot(old, x, y) != dot(new, x, y)).unwrap_or_default();
    let start =
        |difference: u32, shown: u32| if difference < shown { 0 } else { difference - shown / 2 };
    let (left, top) = (start(x, columns * across), start(y, rows * down));

    let border = |[opening, closing]: [char; 2], labels: [&str; 2]| {
        labels
            .map(|label| format!("{opening}{label:─<width$}{closing}", width = columns as usize))
            .join(" ")
    };
    let window = Window {
        origin: [left << scale, top << scale],
        size: [columns * across, rows * down],
        shift: scale,
    };
    let panels = glyphs.lines(old, window).zip(glyphs.lines(new, window));
    let is_whole = columns * across >= width && rows * down >= height;
    let labels = if is_whole { [" old ", " new "] } else { [" old, in part ", " new, in part "] };
    [border(['┌', '┐'], labels)]
        .into_iter()
        .chain(panels.map(|(old, new)| format!("│{old}│ │{new}│")))
        .chain([border(['└', '┘'], [""; 2])])
        .collect()
}
