//! Pattern strings: what is decoded, what is encoded and what is refused.

use std::collections::HashSet;

use patvox_codec::pattern::{self, DecodeError, EncodeError, Pattern};
use patvox_codec::{Base64Error, Defect};

use crate::support::Random;

/// Patterns from OpenFront's `cosmetics.json`, each with its width, height and scale.
const OPENFRONT: [(&str, usize, usize, u8); 14] = [
    ("AAoACQ", 3, 2, 2),
    ("ABMIVVU", 4, 4, 3),
    ("ABMIDw8", 4, 4, 3),
    ("AAEYAwA", 2, 8, 1),
    ("ABMIpaU", 4, 4, 3),
    ("AHEYA8AMMDAMwAPAAzAMDDADwA", 16, 8, 1),
    ("AHEYAYACQAQgCBAQCCAEQAKAAQ", 16, 8, 1),
    ("AHEYAAAYGDw8fn7__35-PDwYGA", 16, 8, 1),
    ("AHEYAAACIAAAAAAAAAAACBAAAA", 16, 8, 1),
    ("AHEYw8PDwwwMDAwwDDAMw8PDww", 16, 8, 1),
    ("AHEYAAAAAAAAAkCCQUQiLnQWaA", 16, 8, 1),
    ("AFIoAAABOEAHgkAc-AN_4AMcgAAA", 12, 12, 2),
    ("AHEgzGfznzu43XPoL2fMn_O4O3fdL-g", 16, 10, 1),
    ("ALIUAAAAnsRIgiRZjuRpAiNJHiNJAAAA", 24, 7, 2),
];

/// Unpadded base64url, one bit at a time.
fn spell(bytes: &[u8]) -> String {
    const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    let bit = |at: usize| bytes.get(at / 8).map_or(0, |byte| usize::from(byte >> (7 - at % 8) & 1));
    let digit = |start| (start..start + 6).fold(0, |digit, at| digit * 2 + bit(at));
    (0..bytes.len() * 8).step_by(6).map(|start| char::from(DIGITS[digit(start)])).collect()
}

/// The layout with no cleverness: each field in turn, least significant bit first.
fn naive_bytes(width: usize, height: usize, scale: u8, cells: &[bool]) -> Vec<u8> {
    let fields = [(0, 8), (scale.into(), 3), (width - 2, 7), (height - 2, 6)];
    let header = fields.map(|(value, bits)| (0..bits).map(move |bit| value >> bit & 1 == 1));
    let bits: Vec<_> = header.into_iter().flatten().chain(cells.iter().copied()).collect();
    let byte = |bits: &[bool]| bits.iter().rev().fold(0, |byte, &bit| byte * 2 + u8::from(bit));
    bits.chunks(8).map(byte).collect()
}

fn cells(pattern: &Pattern) -> Vec<bool> {
    let row = |y| (0..pattern.width()).map(move |x| pattern.is_secondary(x, y));
    (0..pattern.height()).flat_map(row).collect()
}

fn shape(pattern: &Pattern) -> (usize, usize, u8) {
    (pattern.width(), pattern.height(), pattern.scale())
}

fn checks(width: usize, height: usize) -> Pattern {
    Pattern::from_fn(width, height, 0, |x, y| (x + y) % 2 == 0).unwrap()
}

fn defects(bytes: &[u8]) -> Vec<Defect> {
    let problems = pattern::decode(&spell(bytes)).unwrap().problems();
    problems.into_iter().map(|problem| problem.defect).collect()
}

#[track_caller]
fn assert_round_trips(width: usize, height: usize, scale: u8, random: &mut Random) {
    let drawn = random.bits(width * height);
    let text = Pattern::from_cells(width, height, scale, &drawn).unwrap().encode();
    assert_eq!(text, spell(&naive_bytes(width, height, scale, &drawn)));
    let decoded = pattern::decode(&text).unwrap();
    assert_eq!(shape(&decoded.pattern), (width, height, scale));
    assert_eq!(cells(&decoded.pattern), drawn);
    assert!(decoded.slack.is_empty() && !decoded.dirty_bitmap && !decoded.dirty_base64);
}

#[test]
fn real_patterns_are_rebuilt_from_their_cells_byte_for_byte() {
    for (text, width, height, scale) in OPENFRONT {
        let decoded = pattern::decode(text).unwrap();
        assert_eq!(shape(&decoded.pattern), (width, height, scale));
        assert_eq!(decoded.problems(), []);
        let rebuilt = Pattern::from_cells(width, height, scale, &cells(&decoded.pattern));
        assert_eq!(rebuilt.unwrap().encode(), text);
    }
}

#[test]
fn the_known_string_is_alternating_columns() {
    let stripes = pattern::decode("ABMIVVU").unwrap().pattern;
    assert_eq!(stripes.as_bytes(), [0x00, 0x13, 0x08, 0x55, 0x55]);
    assert_eq!(shape(&stripes), (4, 4, 3));
    assert_eq!(cells(&stripes), [true, false].repeat(8));
}

#[test]
fn a_thousand_random_patterns_agree_with_the_naive_encoder() {
    let mut random = Random(1);
    for _ in 0..1000 {
        let (width, height, scale) = (2 + random.below(128), 2 + random.below(64), random.below(8));
        assert_round_trips(width, height, scale as u8, &mut random);
    }
}

#[test]
fn sides_at_the_edges_of_bytes_and_fields_round_trip() {
    let mut random = Random(2);
    for width in [2, 3, 7, 8, 9, 128, 129] {
        for height in [2, 3, 7, 8, 9, 64, 65] {
            assert_round_trips(width, height, 1, &mut random);
        }
    }
}

#[test]
fn every_scale_round_trips() {
    let mut random = Random(3);
    for scale in 0..=7 {
        assert_round_trips(11, 5, scale, &mut random);
    }
}

#[test]
fn all_65_536_headers_are_distinct_shapes_that_need_exactly_their_bitmap() {
    let mut shapes = HashSet::new();
    for [low, high] in (0..=u16::MAX).map(u16::to_le_bytes) {
        let width = usize::from(low / 8 + high % 4 * 32) + 2;
        let (height, scale) = (usize::from(high / 4) + 2, low % 8);
        // Three bytes are four characters, and zeroes are all `A`.
        let with_bitmap =
            |bytes: usize| spell(&[0, low, high]) + &"A".repeat((bytes * 4).div_ceil(3));
        let needed = (width * height).div_ceil(8);

        let text = with_bitmap(needed);
        let pattern = pattern::decode(&text).unwrap().pattern;
        assert_eq!((shape(&pattern), pattern.encode()), ((width, height, scale), text));
        let short = DecodeError::TruncatedPayload { width, height, found: needed - 1 };
        assert_eq!(pattern::decode(&with_bitmap(needed - 1)), Err(short));
        shapes.insert(shape(&pattern));
    }
    assert_eq!(shapes.len(), 65_536);
}

#[test]
fn unused_bitmap_bits_are_reported_and_never_encoded() {
    for width in 3..=9 {
        let clean = checks(width, 3);
        let used = width * 3 % 8;
        for bit in (used..8).filter(|_| used != 0) {
            let mut bytes = clean.as_bytes().to_vec();
            *bytes.last_mut().unwrap() |= 1 << bit;
            assert_eq!(pattern::decode(&spell(&bytes)).unwrap().pattern.encode(), clean.encode());
            assert_eq!(defects(&bytes), [Defect::TrailingBits { bitmap: true, base64: false }]);
        }
    }
}

#[test]
fn spare_base64_bits_are_reported_and_never_encoded() {
    for (dirty, clean) in [("ABMIVVV", "ABMIVVU"), ("ABMIVVX", "ABMIVVU"), ("AAoACf", "AAoACQ")] {
        let decoded = pattern::decode(dirty).unwrap();
        assert!(decoded.dirty_base64 && !decoded.dirty_bitmap, "{dirty}");
        assert_eq!(decoded.pattern.encode(), clean);
    }
}

#[test]
fn the_largest_canvas_is_exactly_the_longest_string() {
    let longest = checks(129, 65).encode();
    assert_eq!(longest.len(), 1403);
    assert!(pattern::decode(&longest).is_ok());
    assert_eq!(
        pattern::decode(&(longest + "A")),
        Err(DecodeError::PayloadTooLarge { chars: 1404 })
    );
}

#[test]
fn each_rejection_is_its_own_error_in_the_order_of_the_game() {
    use DecodeError::*;
    let character = |index, found| MalformedEncoding(Base64Error::Character { index, found });
    // Each string also has the faults of the checks that come after its own.
    for (text, error) in [
        (&*"!".repeat(1404), PayloadTooLarge { chars: 1404 }),
        (&"\u{1f600}".repeat(702), PayloadTooLarge { chars: 1404 }),
        (&"\u{e9}".repeat(1403), character(0, '\u{e9}')),
        ("B+", character(1, '+')),
        ("B/", character(1, '/')),
        ("AQ==", character(2, '=')),
        ("ABMI VVU", character(4, ' ')),
        ("ABMIVVU\n", character(7, '\n')),
        ("ABMIV", MalformedEncoding(Base64Error::Length)),
        ("", TruncatedHeader { bytes: 0 }),
        ("AQA", TruncatedHeader { bytes: 2 }),
        ("AQAA", UnsupportedVersion(1)),
        ("ABMIVQ", TruncatedPayload { width: 4, height: 4, found: 1 }),
    ] {
        assert_eq!(pattern::decode(text), Err(error), "{text:?}");
    }
}

#[test]
fn the_first_foreign_character_is_named_whatever_the_length() {
    for len in 2..80 {
        let text = format!("A+{}=", "A".repeat(len));
        let error = Base64Error::Character { index: 1, found: '+' };
        assert_eq!(pattern::decode(&text), Err(DecodeError::MalformedEncoding(error)), "{text}");
    }
}

#[test]
fn a_canvas_that_no_header_can_describe_is_not_encoded() {
    for (width, height) in [(1, 2), (130, 2), (2, 1), (2, 66), (0, 0), (usize::MAX, usize::MAX)] {
        let error = EncodeError::DimensionOutOfRange { width, height };
        assert_eq!(Pattern::from_cells(width, height, 0, &[]), Err(error));
    }
    assert_eq!(Pattern::from_cells(2, 2, 8, &[true; 4]), Err(EncodeError::ScaleOutOfRange(8)));
    for found in [3, 5] {
        let error = EncodeError::WrongCellCount { found, needed: 4 };
        assert_eq!(Pattern::from_cells(2, 2, 0, &vec![true; found]), Err(error));
    }
}

#[test]
fn lenient_decoding_takes_padding_and_the_standard_alphabet_but_no_spaces() {
    let ridge = pattern::decode("AHEYAAAYGDw8fn7__35-PDwYGA");
    assert_eq!(pattern::decode_leniently("AHEYAAAYGDw8fn7//35+PDwYGA=="), ridge);
    assert_eq!(pattern::decode_leniently("ABMIVVU="), pattern::decode("ABMIVVU"));
    assert!(pattern::decode_leniently("ABMI VVU").is_err());
}

#[test]
fn slack_that_fits_a_canvas_64_rows_taller_says_so() {
    let with_slack = |bytes| defects(&[checks(2, 2).as_bytes(), &vec![0; bytes]].concat());
    assert_eq!(with_slack(15), [Defect::Slack { bytes: 15, fits: None }]);
    assert_eq!(with_slack(16), [Defect::Slack { bytes: 16, fits: Some((2, 66)) }]);
}

#[test]
fn slack_counts_towards_the_limit_of_the_renderer() {
    let full = checks(128, 64);
    assert_eq!(defects(full.as_bytes()), []);
    assert_eq!(
        defects(&[full.as_bytes(), &[0]].concat()),
        [Defect::Slack { bytes: 1, fits: None }, Defect::RendererLimit { bytes: 1025 }]
    );
}

#[test]
fn one_odd_cell_anywhere_keeps_a_pattern_from_being_solid() {
    for colour in [false, true] {
        assert!(Pattern::from_fn(7, 3, 0, |_, _| colour).unwrap().is_solid());
        for odd in 0..21 {
            let pattern = Pattern::from_fn(7, 3, 0, |x, y| colour ^ (y * 7 + x == odd));
            assert!(!pattern.unwrap().is_solid(), "cell {odd}");
        }
    }
}
