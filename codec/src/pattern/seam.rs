//! Measures whether the place where a pattern meets its next repeat stands out.

use std::{array, fmt};

use super::{Pattern, WIDTHS};

/// The two places where one repeat of a pattern meets the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Join {
    /// The last column meets the first.
    LeftRight,
    /// The last row meets the first.
    TopBottom,
}

/// A join that can be seen on the map. It displays as what shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seam {
    /// The edges differ in far more cells than neighbouring lines do inside the pattern.
    Contrast {
        /// Where.
        join: Join,
        /// The cells in which the two edges differ.
        cells: usize,
        /// The 90th percentile of that figure for the other neighbours.
        usual: usize,
    },
    /// The pattern repeats within itself, and the join breaks that rhythm.
    Rhythm {
        /// Where.
        join: Join,
        /// The lines in one repeat of the motif.
        period: usize,
        /// The lines in the pattern.
        side: usize,
    },
}

impl Pattern {
    /// The seams: one at most for each [`Join`]. Whether they are faults is a matter of taste.
    ///
    /// ```
    /// use patvox_codec::pattern::{Join, Pattern, Seam};
    ///
    /// let stripes = |period| Pattern::from_fn(32, 8, 0, |x, _| x % period < 3);
    /// assert_eq!(stripes(8)?.seams(), []);
    /// assert_eq!(stripes(7)?.seams(), [Seam::Rhythm { join: Join::LeftRight, period: 7, side: 32 }]);
    /// # Ok::<(), patvox_codec::pattern::EncodeError>(())
    /// ```
    pub fn seams(&self) -> Vec<Seam> {
        let (width, height) = (self.width(), self.height());
        let rows = Vec::from_iter((0..height).map(|y| self.row(y)));
        let columns =
            Lines { join: Join::LeftRight, lines: transposed(&rows, width), cells: height };
        let rows = Lines { join: Join::TopBottom, lines: rows, cells: width };
        [columns, rows]
            .iter()
            .filter_map(|lines| lines.rhythm().or_else(|| lines.contrast()))
            .collect()
    }

    fn row(&self, y: usize) -> Line {
        let (width, mut row) = (self.width(), Line::default());
        for x in (0..width).step_by(32) {
            let bits = self.bits_from(y * width + x) & ((1 << (width - x).min(32)) - 1);
            row[x / 64] |= bits << (x % 64);
        }
        row
    }
}

/// A bit for each cell of a row or a column.
type Line = [u64; WIDTHS.end().div_ceil(64)];

/// The columns of some rows, made a square of 64 by 64 cells at a time.
fn transposed(rows: &[Line], width: usize) -> Vec<Line> {
    let mut columns = vec![Line::default(); width];
    for (across, columns) in columns.chunks_mut(64).enumerate() {
        for (down, rows) in rows.chunks(64).enumerate() {
            let mut square: [u64; 64] =
                array::from_fn(|y| rows.get(y).map_or(0, |row| row[across]));
            // Swap the top right quarter with the bottom left, and then so within each quarter.
            for side in [32, 16, 8, 4, 2, 1] {
                let left = u64::MAX / ((1 << side) + 1);
                for y in (0..64).filter(|y| y & side == 0) {
                    let swapped = (square[y] >> side ^ square[y + side]) & left;
                    square[y] ^= swapped << side;
                    square[y + side] ^= swapped;
                }
            }
            columns.iter_mut().zip(square).for_each(|(column, bits)| column[down] = bits);
        }
    }
    columns
}

/// The columns or the rows of a pattern.
struct Lines {
    join: Join,
    lines: Vec<Line>,
    /// In each line.
    cells: usize,
}

impl Lines {
    /// The cells in which two lines differ. Lines past the last are those of the next repeat.
    fn distance(&self, a: usize, b: usize) -> usize {
        let wrapped = |line: usize| &self.lines[line.checked_sub(self.lines.len()).unwrap_or(line)];
        wrapped(a).iter().zip(wrapped(b)).map(|(a, b)| (a ^ b).count_ones() as usize).sum()
    }

    /// Whether the edges differ in over 1.3 times as many cells as most inner neighbours do.
    fn contrast(&self) -> Option<Seam> {
        let last = self.lines.len() - 1;
        let mut inner = Vec::from_iter((0..last).map(|line| self.distance(line, line + 1)));
        let (_, &mut usual, _) = inner.select_nth_unstable(last * 9 / 10);
        let cells = self.distance(last, 0);
        // Broad stripes have few edges, and the join is just one more of them.
        let is_also_inside =
            || self.lines.array_windows().any(|pair| *pair == [self.lines[last], self.lines[0]]);
        (10 * cells > 13 * usual && !is_also_inside()).then_some(Seam::Contrast {
            join: self.join,
            cells,
            usual,
        })
    }

    /// Whether the first three quarters have a period that the whole side does not keep.
    fn rhythm(&self) -> Option<Seam> {
        let side = self.lines.len();
        let head = side * 3 / 4;
        let period =
            (1..=side / 2).find(|&period| period < head && self.repeats(period, head - period))?;
        // What is nearly plain repeats at any period, and has no rhythm to break.
        if period == 1 {
            return None;
        }
        // On a long side, one broken stripe is less than 2% of the cells.
        let is_cut = !side.is_multiple_of(period)
            && (0..side - period).all(|line| self.distance(line, line + period) == 0);
        (is_cut || !self.repeats(period, side)).then_some(Seam::Rhythm {
            join: self.join,
            period,
            side,
        })
    }

    /// Whether the first `count` lines differ from those `period` on in under 2% of their cells.
    fn repeats(&self, period: usize, count: usize) -> bool {
        let mut differing = 0;
        (0..count).all(|line| {
            differing += self.distance(line, line + period);
            100 * differing < 2 * count * self.cells
        })
    }
}

impl fmt::Display for Seam {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Contrast { join, .. } | Self::Rhythm { join, .. }) = *self;
        let (edges, lines, length) = match join {
            Join::LeftRight => ("left and right", "columns", "width"),
            Join::TopBottom => ("top and bottom", "rows", "height"),
        };
        match *self {
            Self::Contrast { cells, usual, .. } => write!(
                f,
                "the {edges} edges differ in {cells} of their cells, and most neighbouring {lines} in {usual} at most"
            ),
            Self::Rhythm { period, side, .. } if side.is_multiple_of(period) => write!(
                f,
                "the motif repeats every {period} {lines}, but not in the last quarter of the {length}"
            ),
            Self::Rhythm { period, side, .. } => write!(
                f,
                "the motif repeats every {period} {lines}, which the {length} of {side} cuts short; {} would tile",
                side - side % period
            ),
        }
    }
}
