//! What a pattern looks like on the map, whatever its size and scale.

use std::borrow::Cow;

use super::{MAX_SCALE, Pattern, WIDTHS};

/// How a pattern colours the map.
///
/// Two patterns have equal pictures exactly when they colour every tile alike.
///
/// ```
/// use patvox_codec::pattern::Pattern;
///
/// let coarse = Pattern::from_fn(2, 2, 1, |x, _| x == 0)?;
/// let fine = Pattern::from_fn(8, 3, 0, |x, _| x % 4 < 2)?;
/// assert_eq!(coarse.picture(), fine.picture());
/// # Ok::<(), patvox_codec::pattern::EncodeError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Picture(Pattern);

/// Each length that a side can have, divided by each of its prime factors. The rest are zeros.
const SHORTER_PERIODS: [[u8; 3]; *WIDTHS.end() + 1] = {
    let (mut table, mut len) = ([[0; _]; _], 2);
    while len < table.len() {
        let (mut factor, mut rest, mut found) = (2, len, 0);
        while rest > 1 {
            if rest % factor == 0 {
                table[len][found] = (len / factor) as u8;
                found += 1;
            }
            while rest % factor == 0 {
                rest /= factor;
            }
            factor += 1;
        }
        len += 1;
    }
    table
};

/// The lines of one axis that the picture needs: `len` of them, taken `1 << merged` apart.
#[derive(Clone, Copy, PartialEq)]
struct Axis {
    len: usize,
    merged: u8,
}

impl Axis {
    /// Finds the shortest period of `len` lines, then merges aligned pairs while they are alike.
    ///
    /// `alike(a, b, count)` compares `count` lines from `a` with as many from `b`.
    #[inline(always)]
    fn reduce(len: usize, alike: impl Fn(usize, usize, usize) -> bool) -> Self {
        // The shortest period divides every other, so it is reached one prime factor at a time.
        let shorter = |period: usize| {
            let periods = SHORTER_PERIODS[period].into_iter().map(usize::from);
            periods.take_while(|&to| to > 0).find(|&to| alike(0, to, period - to))
        };
        let mut axis = Self { len, merged: 0 };
        while let Some(period) = shorter(axis.len) {
            axis.len = period;
        }
        while axis.len.is_multiple_of(2)
            && (0..axis.len).step_by(2).all(|at| alike(axis.line(at), axis.line(at + 1), 1))
        {
            axis = Self { len: axis.len / 2, merged: axis.merged + 1 };
        }
        axis
    }

    fn line(self, index: usize) -> usize {
        index << self.merged
    }

    /// The side of a pattern whose cells are `1 << coarser` lines each.
    fn side(self, coarser: u8) -> usize {
        (self.line(self.len) >> coarser).max(*WIDTHS.start())
    }
}

impl Pattern {
    /// How the pattern colours the map.
    pub fn picture(&self) -> Picture {
        Picture(self.simplest().into_owned())
    }

    /// The smallest pattern that has the same [`Picture`], which is most often this one.
    ///
    /// ```
    /// let stripes: patvox_codec::pattern::Pattern = "ABMIVVU".parse()?;
    /// let simplest = stripes.simplest();
    /// assert_eq!((simplest.width(), simplest.height(), simplest.scale()), (2, 2, 3));
    /// # Ok::<(), patvox_codec::pattern::DecodeError>(())
    /// ```
    pub fn simplest(&self) -> Cow<'_, Self> {
        let (width, height, scale) = (self.width(), self.height(), self.scale());
        let columns = Axis::reduce(
            width,
            #[inline(always)]
            |a, b, count| {
                (0..height).all(|y| self.has_same_bits(y * width + a, y * width + b, count))
            },
        );
        let rows = Axis::reduce(
            height,
            #[inline(always)]
            |a, b, count| self.has_same_bits(a * width, b * width, count * width),
        );
        // Both axes share one scale, and a single line looks the same at any.
        let varied = [columns, rows].into_iter().filter(|axis| axis.len > 1);
        let merged = varied.map(|axis| axis.merged).min();
        let new_scale = merged.map_or(0, |merged| MAX_SCALE.min(scale + merged));
        let coarser = new_scale.saturating_sub(scale);
        let (new_width, new_height) = (columns.side(coarser), rows.side(coarser));
        if (new_width, new_height, new_scale) == (width, height, scale) {
            return Cow::Borrowed(self);
        }
        let cell = |x, y| self.is_secondary((x << coarser) % width, (y << coarser) % height);
        let simplest = Self::from_fn(new_width, new_height, new_scale, cell);
        Cow::Owned(simplest.expect("no side has grown"))
    }

    /// Compares `count` bits of the bitmap from `a` with as many from `b`.
    #[inline(always)]
    fn has_same_bits(&self, a: usize, b: usize, count: usize) -> bool {
        // Eight bytes hold this many bits, wherever in the first they start.
        const STRIDE: usize = 56;
        let mut done = 0;
        while done < count {
            let differences = self.bits_from(a + done) ^ self.bits_from(b + done);
            if (differences.trailing_zeros() as usize) < STRIDE.min(count - done) {
                return false;
            }
            done += STRIDE;
        }
        true
    }

    /// At least 56 bits of the bitmap, from `bit` on.
    #[inline(always)]
    pub(super) fn bits_from(&self, bit: usize) -> u64 {
        let rest = &self.bitmap()[bit / 8..];
        let word = match rest.first_chunk() {
            Some(&bytes) => u64::from_le_bytes(bytes),
            None => rest.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
        };
        word >> (bit % 8)
    }
}
