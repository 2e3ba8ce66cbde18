//! The seams of a pattern, against the reference.

use patvox::check::{self, Extras};
use patvox::input;
use patvox_codec::pattern::{Join, Pattern, Seam};

use crate::generate::Choices;
use crate::reference::pattern::Pattern as Canvas;
use crate::reference::seam::{Sign, sign};

pub fn are_the_references(canvas: &Canvas, pattern: &Pattern) {
    let rows = Vec::from_iter(canvas.cells.chunks(canvas.width).map(<[bool]>::to_vec));
    let columns =
        Vec::from_iter((0..canvas.width).map(|x| rows.iter().map(|row| row[x]).collect()));
    let expected = [(Join::LeftRight, columns), (Join::TopBottom, rows)].map(|(join, lines)| {
        Some(match sign(&lines)? {
            Sign::Rhythm { period } => Seam::Rhythm { join, period, side: lines.len() },
            Sign::Contrast { cells, usual } => Seam::Contrast { join, cells, usual },
        })
    });
    let expected = Vec::from_iter(expected.into_iter().flatten());
    assert_eq!(pattern.seams(), expected);

    let text = pattern.to_string();
    let model = input::identify(text.as_bytes().into(), "a.pattern".as_ref(), None).model;
    let row = check::rows_with(&model, Extras { seams: true, host: None }).remove(0);
    let finding = row.findings.iter().find(|finding| finding.rule.id == "pattern-seam");
    assert_eq!(finding.map_or(0, |finding| finding.count), expected.len() as u64);
    for (seam, spot) in expected.into_iter().zip(finding.into_iter().flat_map(|it| &it.spots)) {
        let advice = match seam {
            Seam::Contrast { cells, .. } => format!("differ in {cells} "),
            Seam::Rhythm { period, side, .. } if side % period == 0 => "last quarter".to_owned(),
            Seam::Rhythm { period, side, .. } => format!(" {} would tile", side / period * period),
        };
        assert!(spot.message.contains(&advice), "{spot:?}");
    }
}

/// Stripes, which tile exactly if their period divides the side, or a slope, with a few blots.
pub fn motif(choices: &mut Choices<'_>) -> Canvas {
    let ([width, height], period) =
        ([(); 2].map(|()| choices.within(4..=65)), choices.within(2..=8));
    let style = choices.index(3);
    let mut cells =
        Vec::from_iter((0..width * height).map(|at| match (style, at % width, at / width) {
            (0, x, _) => x % period < period / 2,
            (1, _, y) => y % period < period / 2,
            (_, x, y) => y * period / 4 < x,
        }));
    for _ in 0..choices.few(0..=40) {
        cells[choices.index(width * height)] ^= true;
    }
    Canvas { width, height, scale: 0, cells }
}
