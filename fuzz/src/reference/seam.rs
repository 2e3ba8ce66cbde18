//! Says whether the join of a pattern stands out, one cell at a time.

/// What shows a join.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Rhythm { period: usize },
    Contrast { cells: usize, usual: usize },
}

/// `lines` are a pattern's columns or its rows.
pub fn sign(lines: &[Vec<bool>]) -> Option<Sign> {
    let (side, cells) = (lines.len(), lines[0].len());
    let differing = |a: usize, b: usize| {
        (0..cells).filter(|&at| lines[a % side][at] != lines[b % side][at]).count()
    };
    let wrong =
        |period, count| (0..count).map(|line| differing(line, line + period)).sum::<usize>();
    let repeats = |period, count| 50 * wrong(period, count) < count * cells;

    let head = side * 3 / 4;
    let period = (1..=side / 2).find(|&period| period < head && repeats(period, head - period));
    if let Some(period @ 2..) = period {
        let is_cut = side % period != 0 && wrong(period, side - period) == 0;
        if is_cut || !repeats(period, side) {
            return Some(Sign::Rhythm { period });
        }
    }
    let mut inner = Vec::from_iter((1..side).map(|line| differing(line - 1, line)));
    inner.sort();
    let (cells, usual) = (differing(side - 1, 0), inner[inner.len() * 9 / 10]);
    let is_also_inside =
        (1..side).any(|line| lines[line - 1] == lines[side - 1] && lines[line] == lines[0]);
    (10 * cells > 13 * usual && !is_also_inside).then_some(Sign::Contrast { cells, usual })
}
