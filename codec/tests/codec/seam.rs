//! Which joins stand out.

use patvox_codec::pattern::{Join, Pattern, Seam};

use crate::support::Random;

fn seams(width: usize, height: usize, cell: impl FnMut(usize, usize) -> bool) -> Vec<Seam> {
    Pattern::from_fn(width, height, 0, cell).unwrap().seams()
}

#[test]
fn stripes_are_sound_exactly_when_their_period_divides_the_side() {
    for (side, period) in
        [32, 60, 65].into_iter().flat_map(|side| (3..=side / 2).map(move |period| (side, period)))
    {
        let stripe = |line: usize| line % period < period / 2;
        let expected = |join| {
            Vec::from_iter((side % period != 0).then_some(Seam::Rhythm { join, period, side }))
        };
        assert_eq!(seams(side, 8, |x, _| stripe(x)), expected(Join::LeftRight));
        assert_eq!(seams(8, side, |_, y| stripe(y)), expected(Join::TopBottom));
    }
}

#[test]
fn a_doubled_last_column_breaks_the_rhythm() {
    for side in [32, 33] {
        let found = seams(side, 8, |x, y| (x.min(side - 2) + y) % 4 < 2);
        assert_eq!(found, [Seam::Rhythm { join: Join::LeftRight, period: 4, side }]);
    }
}

#[test]
fn a_slope_meets_its_own_foot() {
    let found = seams(16, 16, |x, y| y < x);
    let contrast = |join| Seam::Contrast { join, cells: 15, usual: 1 };
    assert_eq!(found, [Join::LeftRight, Join::TopBottom].map(contrast));
}

#[test]
fn noise_plain_colour_and_a_lone_emblem_are_sound() {
    let mut random = Random(1);
    assert_eq!(seams(64, 64, |_, _| random.below(2) == 1), []);
    assert_eq!(seams(2, 2, |_, _| true), []);
    assert_eq!(seams(40, 40, |x, y| (33..38).contains(&x) && (20..24).contains(&y)), []);
}

#[test]
fn rows_and_columns_are_measured_alike_at_every_size() {
    for (width, height) in [(30, 65), (31, 33), (63, 64), (64, 65), (65, 65)] {
        let cell = |x: usize, y: usize| x % 7 < 3 && y != 1 || y + 1 == height;
        let upright = Pattern::from_fn(width, height, 0, cell).unwrap().seams();
        let turned = Pattern::from_fn(height, width, 0, |x, y| cell(y, x)).unwrap().seams();
        let figures = |seam: &Seam| match *seam {
            Seam::Contrast { cells, usual, .. } => [cells, usual],
            Seam::Rhythm { period, side, .. } => [period, side],
        };
        assert!(!upright.is_empty());
        assert!(
            upright.iter().map(figures).eq(turned.iter().rev().map(figures)),
            "{width}x{height}"
        );
    }
}
