//! Pictures made of characters.

use anstyle::{Color, RgbColor, Style};
use patvox_codec::blueprint::Rgb;
use patvox_codec::pattern::Pattern;

use super::{Image, Window, period, shift_to_fit};

/// The characters between two pictures of a [`strip`].
pub const STRIP_GAP: u32 = 2;

/// A way of packing dots of two colours into a character. It reads the same without colour.
#[derive(Clone, Copy, Debug)]
pub enum Glyphs {
    HalfBlocks,
    Braille,
}

impl Glyphs {
    /// How many dots a character holds, across and down.
    pub fn dots(self) -> [u32; 2] {
        match self {
            Self::HalfBlocks => [1, 2],
            Self::Braille => [2, 4],
        }
    }

    /// The lines of a window. Ink stands for the secondary colour.
    pub fn lines(self, pattern: &Pattern, window: Window) -> impl Iterator<Item = String> {
        let [across, down] = self.dots();
        let glyph =
            move |left, top| self.pack(|x, y| window.is_secondary(pattern, left + x, top + y));
        lines(window.size, [across, down], glyph)
    }

    /// The lines in `ink`, with a mark where each further repeat starts: below them, and to their
    /// right if `columns` leave room.
    pub fn marked_lines(
        self,
        pattern: &Pattern,
        window: Window,
        ink: Style,
        columns: u32,
    ) -> Vec<String> {
        let dots = self.dots();
        let starts_repeat = |axis: usize, character: u32| {
            (0..dots[axis])
                .any(|dot| window.starts_repeat(pattern, axis, character * dots[axis] + dot))
        };
        let width = window.size[0].div_ceil(dots[0]);
        let rows = (0..).zip(self.lines(pattern, window)).map(|(row, line)| {
            let mark = if width < columns && starts_repeat(1, row) { "<" } else { "" };
            format!("{ink}{line}{ink:#}{mark}")
        });
        let ruler =
            String::from_iter((0..width).map(|at| if starts_repeat(0, at) { '^' } else { ' ' }));
        rows.chain([ruler.trim_end().to_owned()]).collect()
    }

    fn pack(self, dot: impl Fn(u32, u32) -> bool) -> char {
        let bits = |dots: &[(u32, u32)]| {
            dots.iter().rev().fold(0, |bits, &(x, y)| bits * 2 + u32::from(dot(x, y)))
        };
        match self {
            Self::HalfBlocks => [' ', '▀', '▄', '█'][bits(&[(0, 0), (0, 1)]) as usize],
            Self::Braille => {
                let dots = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
                char::from_u32(u32::from('⠀') + bits(&dots)).unwrap_or(' ')
            }
        }
    }
}

/// Fits a whole repeat of a pattern into `columns` if it can, and enough of the next to see the seam.
pub fn fit(pattern: &Pattern, origin: [u32; 2], columns: u32) -> (Window, Glyphs) {
    const LEAST_DOTS: [u32; 2] = [64, 16];
    const TALLEST_REPEAT: u32 = 48;
    let tiles = period(pattern);
    let shift = shift_to_fit(tiles, [columns, TALLEST_REPEAT]).min(pattern.scale());
    let [width, height] = tiles.map(|side| side >> shift);
    let glyphs = if width <= columns { Glyphs::HalfBlocks } else { Glyphs::Braille };
    let [across, down] = glyphs.dots();
    let size = [
        // The last column is left for the marks, unless the repeat itself needs it.
        (2 * width)
            .max(LEAST_DOTS[0])
            .min(((columns - 1) * across).max(width))
            .min(columns * across),
        (height + height.min(LEAST_DOTS[1])).max(LEAST_DOTS[1]).next_multiple_of(down),
    ];
    (Window { origin, size, shift }, glyphs)
}

/// The style that gives [`Glyphs`] a pattern's colours.
pub fn ink([primary, secondary]: [Rgb; 2]) -> Style {
    Style::new().fg_color(Some(colour(secondary))).bg_color(Some(colour(primary)))
}

/// An image in its own colours, with two pixels to a character.
pub fn coloured(image: &Image) -> impl Iterator<Item = String> {
    lines(image.size(), [1, 2], |x, y| {
        let (glyph, style) = match [y, y + 1].map(|y| image.colour(x, y).map(colour)) {
            [None, None] => (' ', Style::new()),
            [None, Some(lower)] => ('▄', lower.on_default()),
            [Some(upper), lower] => ('▀', upper.on_default().bg_color(lower)),
        };
        format!("{style}{glyph}{style:#}")
    })
}

/// An image for a terminal without colour: the brighter a pixel, the more ink it gets.
pub fn shaded(image: &Image) -> impl Iterator<Item = String> {
    lines(image.size(), [1, 2], |x, y| {
        let pixel = image.colour(x, y).or(image.colour(x, y + 1));
        pixel.map_or(' ', |Rgb([red, green, blue])| match red.max(green).max(blue) {
            224.. => '█',
            176.. => '▒',
            _ => '░',
        })
    })
}

/// Images of one size side by side, each above its label, in as many rows as `columns` require.
pub fn strip(
    images: &[Image],
    labels: &[usize],
    columns: u32,
    paint: impl Fn(&Image) -> Vec<String>,
) -> Vec<String> {
    let [width, _] = images.first().map_or([0; 2], Image::size);
    let across = ((columns + STRIP_GAP) / (width + STRIP_GAP)).max(1) as usize;
    let (width, gap) = (width as usize, " ".repeat(STRIP_GAP as usize));
    let mut lines = Vec::new();
    for (images, labels) in images.chunks(across).zip(labels.chunks(across)) {
        let painted = Vec::from_iter(images.iter().map(&paint));
        lines.extend(
            (0..painted[0].len()).map(|line| {
                Vec::from_iter(painted.iter().map(|picture| &*picture[line])).join(&gap)
            }),
        );
        let labels = Vec::from_iter(labels.iter().map(|label| format!("{label:^width$}")));
        lines.push(labels.join(&gap).trim_end().to_owned());
    }
    lines
}

/// Calls `glyph` with the top left dot of each character.
fn lines<G>(
    [width, height]: [u32; 2],
    [across, down]: [u32; 2],
    glyph: impl Fn(u32, u32) -> G,
) -> impl Iterator<Item = String>
where
    String: FromIterator<G>,
{
    let line = move |y| (0..width).step_by(across as usize).map(|x| glyph(x, y)).collect();
    (0..height).step_by(down as usize).map(line)
}

fn colour(Rgb([red, green, blue]): Rgb) -> Color {
    RgbColor(red, green, blue).into()
}
