//! Pattern strings: decoding, encoding, sampling and the comparison of pictures.

use patvox_codec::pattern::{self, Decoded, Pattern};
use patvox_codec::{Defect, Problem};

use crate::allocation::Cap;
use crate::generate::is_in_range;
use crate::reference;
use crate::reference::pattern::{Pattern as Canvas, Rejection, look_alike};

pub fn text(text: &str) {
    let found = Cap::FLAT.around(text.len(), || pattern::decode(text));
    match (&found, reference::pattern::decode(text)) {
        (Ok(found), Ok(expected)) => accepted(text, found, &expected),
        (&Err(found), Err(expected)) => {
            let problem = Problem::from(found);
            assert_eq!(problem.rule.id, rule_id(expected), "{problem}");
            super::messages::states_its_defect(&problem);
            if expected == Rejection::MalformedEncoding {
                names_a_stray_character(text, &problem.to_string());
            }
            if let Defect::Pattern(pattern::DecodeError::TruncatedPayload { .. }) = problem.defect {
                assert_eq!(
                    problem.location.offset,
                    Some(text.len() * 3 / 4),
                    "where the bytes end"
                );
            }
        }
        (found, expected) => panic!("the codec says {found:?}, and the reference {expected:?}"),
    }
    if let Ok(found) = found {
        let mut early = text.replace('-', "+").replace('_', "/");
        early += &"=="[..text.len().next_multiple_of(4) - text.len()];
        assert_eq!(pattern::decode_leniently(&early), Ok(found), "as padded, standard base64");
    }
}

fn names_a_stray_character(text: &str, message: &str) {
    let is_stray = |it: char| !it.is_ascii_alphanumeric() && !"-_".contains(it);
    let position = message.split("character ").nth(1).and_then(|it| it.split(' ').next());
    let named = position.and_then(|at| text.chars().nth(at.parse::<usize>().ok()? - 1));
    assert_eq!(named.is_some_and(is_stray), text.contains(is_stray), "{message}");
}

pub(super) fn rule_id(rejection: Rejection) -> &'static str {
    match rejection {
        Rejection::PayloadTooLarge => "pattern-payload-too-large",
        Rejection::MalformedEncoding => "pattern-malformed-encoding",
        Rejection::TruncatedHeader => "pattern-truncated-header",
        Rejection::UnsupportedVersion => "pattern-unsupported-version",
        Rejection::TruncatedPayload => "pattern-truncated-payload",
    }
}

fn accepted(text: &str, found: &Decoded, expected: &reference::pattern::Decoded) {
    let canvas = &expected.pattern;
    has_cells(&found.pattern, canvas);
    assert_eq!(
        (found.slack.len(), found.dirty_bitmap, found.dirty_base64),
        (expected.slack, expected.dirty_bitmap, expected.dirty_base64),
    );
    let is_dirty = expected.dirty_bitmap || expected.dirty_base64;
    has_problems(found, canvas, expected.slack, is_dirty);

    let canonical = found.pattern.encode();
    assert_eq!(canonical, reference::pattern::encode(canvas));
    assert_eq!(reference::base64::encode_url(found.pattern.as_bytes()), canonical);
    assert_eq!(canonical == text, !is_dirty && expected.slack == 0, "only canonical text survives");
    let again = pattern::decode(&canonical).map(|again| again.pattern.encode());
    assert_eq!(again, Ok(canonical), "canonicalising twice changed something");
}

fn has_cells(pattern: &Pattern, canvas: &Canvas) {
    let Canvas { width, height, scale, ref cells } = *canvas;
    assert_eq!((pattern.width(), pattern.height(), pattern.scale()), (width, height, scale));
    for (at, &secondary) in cells.iter().enumerate() {
        assert_eq!(pattern.is_secondary(at % width, at / width), secondary, "cell {at}");
    }
    assert_eq!(pattern.secondary_cells(), cells.iter().filter(|&&secondary| secondary).count());
    for (x, y) in [(0, 0), (1, 130), (127, 128), (16_511, 8_320), (70_001, 999), (u32::MAX, 3)] {
        assert_eq!(pattern.is_secondary_at(x, y), canvas.sample(x, y), "tile ({x}, {y})");
    }
}

fn has_problems(found: &Decoded, canvas: &Canvas, slack: usize, is_dirty: bool) {
    let bitmap = canvas.cells.len().div_ceil(8);
    let expected = [
        (is_dirty, "pattern-trailing-bits", found.dirty_bitmap.then_some(2 + bitmap)),
        (slack > 0, "pattern-slack", Some(3 + bitmap)),
        (bitmap + slack > 1024, "pattern-renderer-limit", Some(3 + 1024)),
        (!canvas.cells.contains(&!canvas.cells[0]), "pattern-solid", None),
    ];
    let problems = found.problems();
    assert_eq!(
        Vec::from_iter(problems.iter().map(|each| (true, each.rule.id, each.location.offset))),
        Vec::from_iter(expected.into_iter().filter(|&(applies, ..)| applies)),
    );
    for problem in problems {
        super::messages::states_its_defect(&problem);
        if let Defect::Slack { fits, .. } = problem.defect {
            let wrapped = [(0, 64), (128, 0)]
                .map(|(wider, taller)| (canvas.width + wider, canvas.height + taller));
            assert_eq!(
                fits,
                wrapped
                    .into_iter()
                    .find(|(width, height)| (width * height).div_ceil(8) == bitmap + slack)
            );
        }
    }
}

/// The reference's string for a canvas, if it is within the limits.
pub fn expected_text(canvas: &Canvas) -> Option<String> {
    is_in_range(canvas).then(|| reference::pattern::encode(canvas))
}

pub fn canvases([first, second]: &[Canvas; 2]) {
    if let (Some(one), Some(other)) = (encoded(first), encoded(second)) {
        let equal = Cap::FLAT.around(0, || one.picture() == other.picture());
        assert_eq!(equal, look_alike(first, second), "{} and {}", one.encode(), other.encode());
    }
}

fn encoded(canvas: &Canvas) -> Option<Pattern> {
    let encode = |cells| Pattern::from_cells(canvas.width, canvas.height, canvas.scale, cells).ok();
    let (found, expected) = (Cap::FLAT.around(0, || encode(&canvas.cells)), expected_text(canvas));
    assert_eq!(found.as_ref().map(Pattern::encode), expected);
    text(&expected?);
    assert_eq!(encode(&canvas.cells[1..]), None, "a cell is missing");
    found
}
