//! Compares one answer with the right one, and lists the faults that would give it.

use patvox_codec::Text;
use patvox_codec::blueprint::{self, Frame, Geometry};
use patvox_codec::pattern::{self, Pattern};

use super::case::decompile;
use super::{Answer, Canvas, Diagnosis, Expected, Question};

/// Every fault that would give `got`, which is none if it is right.
pub(super) fn faults(question: &Question, expected: &Expected, got: &Answer) -> Vec<Diagnosis> {
    let mut faults = match (question, &expected.answer, got) {
        (_, Answer::Error { .. }, Answer::Error { .. }) => return Vec::new(),
        (_, _, Answer::Error { .. }) if expected.may_refuse => return Vec::new(),
        (_, _, Answer::Error { .. }) => [obstacles(question), vec![Diagnosis::Refused]].concat(),
        (Question::EncodeOutOfRange(_), ..) => vec![Diagnosis::NoLimits],
        (_, Answer::Error { .. }, _) => vec![Diagnosis::Lenient],

        (
            Question::Encode(right),
            Answer::Pattern { pattern: text },
            Answer::Pattern { pattern },
        ) => {
            if pattern == text {
                return Vec::new();
            }
            in_string(right, pattern)
        }
        (_, Answer::Canvas(right), Answer::Canvas(canvas)) if canvas == right => return Vec::new(),
        (_, Answer::Canvas(right), Answer::Canvas(canvas)) => in_canvas(right, canvas),

        (_, Answer::Source { source: right }, Answer::Source { source }) => {
            if source == right {
                return Vec::new();
            }
            match (decompile(right).ok(), decompile(source).ok()) {
                (right, got) if right == got => vec![Diagnosis::NotCanonical],
                (right, got) => in_geometry(right, got),
            }
        }
        (Question::Decompile(source), _, Answer::Document { document }) => {
            // A source has no metadata, so only the geometry is compared.
            let got = blueprint::read_document(&Text::decode(document.get().as_bytes())).geometry;
            match decompile(source).ok() {
                right if right == got => return Vec::new(),
                right => in_geometry(right, got),
            }
        }
        _ => Vec::new(),
    };
    if faults.is_empty() {
        faults.push(Diagnosis::Unknown);
    }
    faults
}

/// The faults that would make a decoder refuse this string, and which taking it rules out.
pub(super) fn obstacles(question: &Question) -> Vec<Diagnosis> {
    let Question::Decode(text) = question else { return Vec::new() };
    those_that_hold([
        (Diagnosis::Padding, !text.len().is_multiple_of(4)),
        (Diagnosis::Alphabet, text.contains(['-', '_'])),
    ])
}

fn in_string(right: &Pattern, text: &str) -> Vec<Diagnosis> {
    let Ok(decoded) = pattern::decode_leniently(text) else {
        // The largest canvas leaves no room for slack, so with any it does not decode.
        let is_too_long = text.len() > pattern::MAX_CHARS;
        let starts_right = text.get(..pattern::MAX_CHARS).is_some_and(|it| it == right.encode());
        return those_that_hold([(Diagnosis::Slack, is_too_long && starts_right)]);
    };
    if decoded.pattern != *right {
        return in_canvas(&Canvas::from(right), &Canvas::from(&decoded.pattern));
    }
    those_that_hold([
        (Diagnosis::Padding, text.ends_with('=')),
        (Diagnosis::Alphabet, text.contains(['+', '/'])),
        (Diagnosis::TrailingBits, decoded.dirty_bitmap || decoded.dirty_base64),
        (Diagnosis::Slack, !decoded.slack.is_empty()),
    ])
}

fn in_canvas(right: &Canvas, got: &Canvas) -> Vec<Diagnosis> {
    if [got.width, got.height, got.scale] != [right.width, right.height, right.scale] {
        return vec![Diagnosis::Header];
    }
    let (cells, got) = (right.bits.as_bytes(), got.bits.as_bytes());
    let cell = |at: usize| cells.get(at).copied().unwrap_or(b'0');
    let gives = |fault: &dyn Fn(usize) -> u8| (0..cells.len()).map(fault).eq(got.iter().copied());
    let [width, height] = [right.width, right.height].map(|side| side as usize);
    // An encoder and a decoder that both go by columns shuffle the cells in opposite ways.
    let is_transposed = |rows, columns| gives(&|at| cell(at % rows * columns + at / rows));
    those_that_hold([
        (Diagnosis::BitOrder, gives(&|at| cell(at ^ 7))),
        (Diagnosis::Inverted, gives(&|at| cell(at) ^ 1)),
        (Diagnosis::Transposed, is_transposed(height, width) || is_transposed(width, height)),
    ])
}

fn in_geometry(right: Option<Geometry>, got: Option<Geometry>) -> Vec<Diagnosis> {
    let Some((right, got)) = right.zip(got) else { return Vec::new() };
    let looks_alike = (right.size(), right.palette(), right.rotations())
        == (got.size(), got.palette(), got.rotations())
        && right.frames().iter().map(Frame::grid).eq(got.frames().iter().map(Frame::grid));
    those_that_hold([(Diagnosis::LayersLost, looks_alike)])
}

fn those_that_hold<const N: usize>(faults: [(Diagnosis, bool); N]) -> Vec<Diagnosis> {
    faults.into_iter().filter_map(|(fault, holds)| holds.then_some(fault)).collect()
}
