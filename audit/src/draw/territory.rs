//! A pattern as the game draws it: repeated from the origin of the map, so that its seams show.

use patvox_codec::blueprint::Rgb;
use patvox_codec::pattern::Pattern;

use super::Image;
use patvox_codec::catalogue::parse_colour;

/// The primary and the secondary colour of a pattern that comes with none.
pub const DEFAULT_COLOURS: [Rgb; 2] = [Rgb([0xdd, 0xe5, 0xee]), Rgb([0x2b, 0x3a, 0x55])];

/// What the game makes of a pair of colours: black, for one that it cannot read.
pub fn game_colours(written: Option<&[String; 2]>) -> [Rgb; 2] {
    let read = |colour: &String| Rgb(parse_colour(colour).unwrap_or_default());
    written.map_or(DEFAULT_COLOURS, |pair| pair.each_ref().map(read))
}

/// A stretch of the map, seen as a grid of dots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    /// The tile under the top left dot.
    pub origin: [u32; 2],
    /// In dots.
    pub size: [u32; 2],
    /// A dot is `1 << shift` tiles each way. Up to a pattern's scale, this misses none of its cells.
    pub shift: u8,
}

impl Window {
    /// Two repeats or more each way, at one dot to a tile unless that would be huge.
    pub fn for_file(pattern: &Pattern, origin: [u32; 2]) -> Self {
        const LEAST_DOTS: u32 = 256;
        const MOST_DOTS: u32 = 2048;
        let tiles = period(pattern).map(|side| 2 * side);
        let shift = shift_to_fit(tiles, [MOST_DOTS; 2]);
        Self { origin, size: tiles.map(|side| (side >> shift).max(LEAST_DOTS)), shift }
    }

    /// Whether the dot `(x, y)` has the secondary colour.
    pub fn is_secondary(&self, pattern: &Pattern, x: u32, y: u32) -> bool {
        let [left, top] = self.origin;
        pattern.is_secondary_at(left + (x << self.shift), top + (y << self.shift))
    }

    /// One pixel for each dot, in the primary or the secondary colour.
    pub fn draw(&self, pattern: &Pattern, colours: [Rgb; 2]) -> Image {
        Image::from_fn(self.size, colours.map(Some), |x, y| self.is_secondary(pattern, x, y).into())
    }

    /// As [`draw`](Self::draw), with a line where each further repeat starts. Small cells are
    /// magnified, or the line would cover the very cells that make a seam.
    pub fn draw_with_borders(&self, pattern: &Pattern, [primary, secondary]: [Rgb; 2]) -> Image {
        const MAGENTA: Rgb = Rgb([255, 0, 255]);
        const LEAST_PIXELS_TO_A_CELL: u32 = 4;
        let zoom = (LEAST_PIXELS_TO_A_CELL >> pattern.scale().saturating_sub(self.shift)).max(1);
        let is_border = |axis, pixel: u32| {
            pixel.is_multiple_of(zoom) && self.starts_repeat(pattern, axis, pixel / zoom)
        };
        let size = self.size.map(|dots| dots * zoom);
        Image::from_fn(size, [primary, secondary, MAGENTA].map(Some), |x, y| {
            if is_border(0, x) || is_border(1, y) {
                return 2;
            }
            self.is_secondary(pattern, x / zoom, y / zoom).into()
        })
    }

    /// Whether a column of dots (on axis 0) or a row (on axis 1) shows another repeat of the
    /// pattern than the one before it.
    pub fn starts_repeat(&self, pattern: &Pattern, axis: usize, dot: u32) -> bool {
        let repeat = |dot: u32| (self.origin[axis] + (dot << self.shift)) / period(pattern)[axis];
        dot > 0 && repeat(dot) != repeat(dot - 1)
    }

    /// The width and the height in tiles.
    pub fn tiles(&self) -> [u32; 2] {
        self.size.map(|dots| dots << self.shift)
    }
}

/// How many tiles one repeat of a pattern covers, across and down.
pub(crate) fn period(pattern: &Pattern) -> [u32; 2] {
    [pattern.width(), pattern.height()].map(|cells| (cells as u32) << pattern.scale())
}

/// The least [`Window::shift`] at which `tiles` take no more than `dots`.
pub(crate) fn shift_to_fit(tiles: [u32; 2], dots: [u32; 2]) -> u8 {
    let shift = |axis: usize| tiles[axis].div_ceil(dots[axis]).next_power_of_two().ilog2();
    shift(0).max(shift(1)) as u8
}
