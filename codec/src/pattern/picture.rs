//! What a pattern looks like on the map, whatever its size and scale.

use super::{Pattern, pack_bits};

/// The smallest description of how a pattern colours the map.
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
pub struct Picture {
    columns: (usize, u8),
    rows: (usize, u8),
    bitmap: Vec<u8>,
}

/// The lines of one axis that the picture needs: `len` of them, taken `1 << merged` apart.
#[derive(Clone, Copy)]
struct Axis {
    len: usize,
    merged: u8,
}

impl Axis {
    /// Finds the shortest period of `len` lines, then merges aligned pairs while they are alike.
    fn reduce(len: usize, alike: impl Fn(usize, usize) -> bool) -> Self {
        let repeats = |&period: &usize| {
            len.is_multiple_of(period) && (period..len).all(|line| alike(line, line - period))
        };
        let mut axis = Self { len: (1..len).find(repeats).unwrap_or(len), merged: 0 };
        while axis.len.is_multiple_of(2)
            && (0..axis.len).step_by(2).all(|at| alike(axis.line(at), axis.line(at + 1)))
        {
            axis = Self { len: axis.len / 2, merged: axis.merged + 1 };
        }
        axis
    }

    fn line(self, index: usize) -> usize {
        index << self.merged
    }

    /// The number of lines and their scale on the map. A single line looks the same at any scale.
    fn on_map(self, scale: u8) -> (usize, u8) {
        (self.len, if self.len == 1 { 0 } else { scale + self.merged })
    }
}

impl Pattern {
    /// How the pattern colours the map.
    pub fn picture(&self) -> Picture {
        let (width, height) = (self.width(), self.height());
        let cell = |x, y| self.is_secondary(x, y);
        let columns = Axis::reduce(width, |a, b| (0..height).all(|y| cell(a, y) == cell(b, y)));
        let rows = Axis::reduce(height, |a, b| (0..width).all(|x| cell(x, a) == cell(x, b)));
        let bitmap = if (columns.len, rows.len) == (width, height) {
            self.bitmap().to_vec()
        } else {
            pack_bits(columns.len, rows.len, |x, y| cell(columns.line(x), rows.line(y)))
        };
        Picture { columns: columns.on_map(self.scale()), rows: rows.on_map(self.scale()), bitmap }
    }
}
