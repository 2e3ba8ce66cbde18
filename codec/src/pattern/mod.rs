//! OpenFront territory patterns: two-colour bitmaps written as base64url.
//!
//! ```
//! use patvox_codec::pattern::{self, Pattern};
//!
//! let stripes = Pattern::from_fn(4, 4, 3, |x, _| x % 2 == 0)?;
//! assert_eq!(stripes.encode(), "ABMIVVU");
//!
//! // At scale 3 each cell covers 8 by 8 tiles of the map.
//! assert!(stripes.is_secondary_at(7, 0));
//! assert!(!stripes.is_secondary_at(8, 0));
//!
//! // The game accepts stray bits in the last character, so decoding reports them and goes on.
//! let decoded = pattern::decode("ABMIVVV")?;
//! assert!(decoded.dirty_base64 && decoded.pattern == stripes);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod decode;
mod grid;
mod picture;
mod seam;

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

pub use decode::{Decoded, decode, decode_leniently};
pub use grid::GridError;
pub use picture::Picture;
pub use seam::{Join, Seam};

use crate::b64;
pub use crate::problem::causes::{DecodeError, MAX_CHARS};

/// Seven bits, with a bias of two.
pub const WIDTHS: RangeInclusive<usize> = 2..=129;
/// Six bits, with a bias of two.
pub const HEIGHTS: RangeInclusive<usize> = 2..=65;
/// Three bits.
pub const MAX_SCALE: u8 = 7;
/// The bytes after the header that the game's WebGL renderer keeps for each player.
pub const RENDERER_BYTES: usize = 1024;

const HEADER_BYTES: usize = 3;

/// A pattern, held as its canonical bytes: the header, then the bitmap with no stray bits.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    bytes: Vec<u8>,
}

/// Why a canvas cannot be a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages document the variants and their fields")]
pub enum EncodeError {
    #[error("the canvas is {width}x{height}; it must be from 2x2 to 129x65")]
    DimensionOutOfRange { width: usize, height: usize },
    #[error("the scale is {0}; it must be from 0 to 7")]
    ScaleOutOfRange(u8),
    #[error("there are {found} cells; the canvas has {needed}")]
    WrongCellCount { found: usize, needed: usize },
}

impl EncodeError {
    /// The name that the specification gives the error, if it has one.
    pub fn spec_name(self) -> Option<&'static str> {
        match self {
            Self::DimensionOutOfRange { .. } => Some("DimensionOutOfRange"),
            Self::ScaleOutOfRange(_) => Some("ScaleOutOfRange"),
            Self::WrongCellCount { .. } => None,
        }
    }
}

impl Pattern {
    /// Makes a pattern from its cells, row by row, with `true` for the secondary colour.
    pub fn from_cells(
        width: usize,
        height: usize,
        scale: u8,
        cells: &[bool],
    ) -> Result<Self, EncodeError> {
        let cell = |x, y| cells.get(y * width + x).is_some_and(|&secondary| secondary);
        let pattern = Self::from_fn(width, height, scale, cell)?;
        let (found, needed) = (cells.len(), width * height);
        if found == needed {
            Ok(pattern)
        } else {
            Err(EncodeError::WrongCellCount { found, needed })
        }
    }

    /// Makes a pattern by asking, for each cell `(x, y)`, whether it has the secondary colour.
    pub fn from_fn(
        width: usize,
        height: usize,
        scale: u8,
        is_secondary: impl FnMut(usize, usize) -> bool,
    ) -> Result<Self, EncodeError> {
        if !WIDTHS.contains(&width) || !HEIGHTS.contains(&height) {
            return Err(EncodeError::DimensionOutOfRange { width, height });
        }
        if scale > MAX_SCALE {
            return Err(EncodeError::ScaleOutOfRange(scale));
        }
        let fields = usize::from(scale) + ((width - 2) << 3) + ((height - 2) << 10);
        let [low, high] = (fields as u16).to_le_bytes();
        let bytes = [&[0, low, high][..], &pack_bits(width, height, is_secondary)].concat();
        Ok(Self { bytes })
    }

    /// The canonical string.
    pub fn encode(&self) -> String {
        b64::URL.encode(&self.bytes)
    }

    /// Whether `text` is the canonical string. It encodes the pattern to find out.
    pub fn encodes_as(&self, text: &str) -> bool {
        b64::URL.encode_into(&self.bytes, &mut [0; MAX_CHARS]) == Some(text.as_bytes())
    }

    /// The canonical bytes: three of header, then the bitmap.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The width in cells.
    pub fn width(&self) -> usize {
        (self.header_fields() >> 3 & 0x7f) + 2
    }

    /// The height in cells.
    pub fn height(&self) -> usize {
        (self.header_fields() >> 10) + 2
    }

    /// Each cell covers `1 << scale` tiles of the map each way.
    pub fn scale(&self) -> u8 {
        self.bytes[1] & MAX_SCALE
    }

    /// Whether the cell `(x, y)` has the secondary colour.
    ///
    /// # Panics
    ///
    /// If the cell is outside the canvas.
    #[inline]
    pub fn is_secondary(&self, x: usize, y: usize) -> bool {
        assert!(x < self.width() && y < self.height(), "({x}, {y}) is outside the pattern");
        let bit = y * self.width() + x;
        self.bitmap()[bit / 8] >> (bit % 8) & 1 == 1
    }

    /// Whether the tile `(x, y)` of the map has the secondary colour.
    ///
    /// Patterns repeat from the map's origin, not from the corner of a territory.
    pub fn is_secondary_at(&self, x: u32, y: u32) -> bool {
        let cell = |tile: u32, side| (tile >> self.scale()) as usize % side;
        self.is_secondary(cell(x, self.width()), cell(y, self.height()))
    }

    /// How many cells have the secondary colour.
    pub fn secondary_cells(&self) -> usize {
        self.bitmap().iter().map(|byte| byte.count_ones() as usize).sum()
    }

    /// Whether every cell has the same colour.
    pub fn is_solid(&self) -> bool {
        // Nearly every pattern shows both colours early, which saves counting them all.
        let (bitmap, cells) = (self.bitmap(), self.width() * self.height());
        bitmap[..bitmap.len() - 1].iter().all(|&byte| byte == bitmap[0])
            && [0, cells].contains(&self.secondary_cells())
    }

    fn header_fields(&self) -> usize {
        u16::from_le_bytes([self.bytes[1], self.bytes[2]]).into()
    }

    fn bitmap(&self) -> &[u8] {
        &self.bytes[HEADER_BYTES..]
    }
}

/// Reads a string as the game does. [`decode`] also tells what the game overlooks in it.
///
/// ```
/// let stripes: patvox_codec::pattern::Pattern = "ABMIVVU".parse()?;
/// assert_eq!(stripes.to_string(), "ABMIVVU");
/// # Ok::<(), patvox_codec::pattern::DecodeError>(())
/// ```
impl FromStr for Pattern {
    type Err = DecodeError;

    fn from_str(text: &str) -> Result<Self, DecodeError> {
        decode(text).map(|decoded| decoded.pattern)
    }
}

/// The canonical string.
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.encode())
    }
}

/// Packs cells row by row, least significant bit first.
fn pack_bits(width: usize, height: usize, mut cell: impl FnMut(usize, usize) -> bool) -> Vec<u8> {
    let mut bitmap = vec![0; (width * height).div_ceil(8)];
    for y in 0..height {
        for x in 0..width {
            let bit = y * width + x;
            bitmap[bit / 8] += u8::from(cell(x, y)) << (bit % 8);
        }
    }
    bitmap
}
