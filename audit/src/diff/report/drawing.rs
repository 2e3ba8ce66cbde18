//! Draws the same stretch of the map under two patterns, in characters that need no colour.

use patvox_codec::pattern::Pattern;

/// Two panels of this many characters fit a terminal of 80.
const PANEL_COLUMNS: u32 = 35;
const PANEL_ROWS: u32 = 17;
/// A tiny pattern is repeated, so that it reads as a texture.
const LEAST_DOTS: [u32; 2] = [16, 8];

/// A way of packing dots into a character.
#[derive(Clone, Copy)]
enum Glyphs {
    HalfBlocks,
    Braille,
}

impl Glyphs {
    fn dots(self) -> [u32; 2] {
        match self {
            Self::HalfBlocks => [1, 2],
            Self::Braille => [2, 4],
        }
    }

    fn draw(self, dot: impl Fn(u32, u32) -> bool) -> char {
        const BRAILLE_DOTS: [(u32, u32); 8] =
            [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
        match self {
            Self::HalfBlocks => {
                [[' ', '▄'], ['▀', '█']][usize::from(dot(0, 0))][usize::from(dot(0, 1))]
            }
            Self::Braille => {
                let bits = BRAILLE_DOTS
                    .iter()
                    .rev()
                    .fold(0, |bits, &(x, y)| bits * 2 + u32::from(dot(x, y)));
                char::from_u32(0x2800 + bits).unwrap_or(' ')
            }
        }
    }
}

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
    let line = |row| {
        let glyph = |pattern, column| {
            glyphs.draw(|x, y| dot(pattern, left + column * across + x, top + row * down + y))
        };
        [old, new]
            .map(|pattern| {
                format!(
                    "│{}│",
                    String::from_iter((0..columns).map(|column| glyph(pattern, column)))
                )
            })
            .join(" ")
    };
    let is_whole = columns * across >= width && rows * down >= height;
    let labels = if is_whole { [" old ", " new "] } else { [" old, in part ", " new, in part "] };
    [border(['┌', '┐'], labels)]
        .into_iter()
        .chain((0..rows).map(line))
        .chain([border(['└', '┘'], [""; 2])])
        .collect()
}
