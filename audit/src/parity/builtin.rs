//! The tests that the pattern specification asks of every implementation.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine as _};
use fastrand::Rng;
use patvox_codec::pattern::{HEIGHTS, MAX_SCALE, Pattern, WIDTHS};

use super::{Canvas, Case, Question};

const RANDOM_PATTERNS: usize = 1000;
const SWEPT_WIDTHS: [usize; 7] = [2, 3, 7, 8, 9, 128, 129];
const SWEPT_HEIGHTS: [usize; 7] = [2, 3, 7, 8, 9, 64, 65];

/// The patterns of the game that the specification prints in full.
const FIXTURES: [(&str, &str); 14] = [
    ("stripes_v", "ABMIVVU"),
    ("vertical_bars", "AAoACQ"),
    ("stripes_h", "ABMIDw8"),
    ("horizontal_stripes", "AAEYAwA"),
    ("checkerboard", "ABMIpaU"),
    ("mini_cross", "AHEYA8AMMDAMwAPAAzAMDDADwA"),
    ("diagonal_stripe", "AHEYAYACQAQgCBAQCCAEQAKAAQ"),
    ("mountain_ridge", "AHEYAAAYGDw8fn7__35-PDwYGA"),
    ("scattered_dots", "AHEYAAACIAAAAAAAAAAACBAAAA"),
    ("circuit_board", "AHEYw8PDwwwMDAwwDDAMw8PDww"),
    ("-w-", "AHEYAAAAAAAAAkCCQUQiLnQWaA"),
    ("choco", "AFIoAAABOEAHgkAc-AN_4AMcgAAA"),
    ("shells", "AHEgzGfznzu43XPoL2fMn_O4O3fdL-g"),
    ("evan", "ALIUAAAAnsRIgiRZjuRpAiNJHiNJAAAA"),
];

/// Strings that are not canonical: the game accepts the first three and refuses the others.
const ODD_STRINGS: [(&str, &str); 13] = [
    ("unused bits set in the bitmap", "AAoAyQ"),
    ("spare bits set in the last character", "ABMIVVV"),
    ("slack after the bitmap", "ABMIVVUA"),
    ("version 1", "ARMIVVU"),
    ("an empty string", ""),
    ("a header of two bytes", "ABM"),
    ("no bitmap", "ABMI"),
    ("a bitmap one byte short", "ABMIVQ"),
    ("padding", "ABMIVVU="),
    ("the standard alphabet", "AHEYAAAYGDw8fn7//35+PDwYGA"),
    ("a space", "ABMI VVU"),
    ("a character outside base64", "ABMIV!VU"),
    ("a stray last character", "ABMIVVUAA"),
];

/// Width, height and scale, each just past a limit, and then far enough to wrap around.
const OUT_OF_RANGE: [[i32; 3]; 8] = [
    [1, 2, 0],
    [2, 1, 0],
    [130, 2, 0],
    [2, 66, 0],
    [2, 2, -1],
    [2, 2, 8],
    [160, 40, 0],
    [40, 80, 0],
];

/// Known strings, the sweeps of sides and scales, each guard, and random patterns, in that order.
pub fn builtin_cases(seed: u64) -> Vec<Case> {
    let mut random = Rng::with_seed(seed);
    let mut cases = Vec::new();
    for (name, text) in FIXTURES {
        cases.extend(Case::of_pattern(&format!("fixture {name}"), text));
    }
    for (width, height) in SWEPT_WIDTHS.into_iter().flat_map(|x| SWEPT_HEIGHTS.map(|y| (x, y))) {
        cases.extend(both_ways(
            &format!("size {width}x{height}"),
            &noise(&mut random, width, height, 0),
        ));
    }
    for scale in 0..=MAX_SCALE {
        cases.extend(both_ways(&format!("scale {scale}"), &noise(&mut random, 5, 3, scale)));
    }
    let largest = noise(&mut random, *WIDTHS.end(), *HEIGHTS.end(), MAX_SCALE);
    cases.extend(both_ways("the longest string", &largest));
    cases.extend(guards(&largest));
    for number in 1..=RANDOM_PATTERNS {
        // Bytes are drawn alike on every platform, which `usize` is not.
        let [width, height] =
            [WIDTHS, HEIGHTS].map(|sides| random.u8(*sides.start() as u8..=*sides.end() as u8));
        let scale = random.u8(0..=MAX_SCALE);
        let pattern = noise(&mut random, width.into(), height.into(), scale);
        cases.extend(both_ways(&format!("random {number}, {width}x{height}"), &pattern));
    }
    cases
}

fn guards(largest: &Pattern) -> impl Iterator<Item = Case> {
    let too_long = BASE64_URL_SAFE_NO_PAD.encode([largest.as_bytes(), &[0]].concat());
    let strings = ODD_STRINGS.map(|(name, text)| (name, text.to_owned()));
    let strings = strings.into_iter().chain([("1404 characters", too_long)]);
    let decodes = strings
        .map(|(name, text)| Case { name: name.to_owned(), question: Question::Decode(text) });
    decodes.chain(OUT_OF_RANGE.map(|[width, height, scale]| {
        let bits = "10".chars().cycle().take((width * height) as usize).collect();
        Case {
            name: format!("{width}x{height} at scale {scale}"),
            question: Question::EncodeOutOfRange(Canvas { width, height, scale, bits }),
        }
    }))
}

fn both_ways(name: &str, pattern: &Pattern) -> Vec<Case> {
    Case::of_pattern(name, &pattern.encode())
}

fn noise(random: &mut Rng, width: usize, height: usize, scale: u8) -> Pattern {
    Pattern::from_fn(width, height, scale, |_, _| random.bool()).expect("the canvas is in range")
}
