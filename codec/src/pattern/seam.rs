//! Measures whether the place where a pattern meets its next repeat stands out.

use std::fmt;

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
        let mut columns =
            Lines { join: Join::LeftRight, lines: vec![[0; _]; width], cells: height };
        let mut rows = Lines { join: Join::TopBottom, lines: vec![[0; _]; height], cells: width };
        for (y, row) in rows.lines.iter_mut().enumerate() {
            for (x, column) in columns.lines.iter_mut().enumerate() {
                let bit = u64::from(self.is_secondary(x, y));
                row[x / 64] |= bit << (x % 64);
                column[y / 64] |= bit << (y % 64);
            }
        }
        [columns, rows]
            .iter()
            .filter_map(|lines| lines.rhythm().or_else(|| lines.contrast()))
            .collect()
    }
}

/// The columns or the rows of a pattern, with a bit for each cell.
struct Lines {
    join: Join,
    lines: Vec<[u64; WIDTHS.end().div_ceil(64)]>,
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
            self.lines.array_windows().any(|pair| *pair == [self.lines[last], self.lines[0]]);
        (10 * cells > 13 * usual && !is_also_inside).then_some(Seam::Contrast {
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
