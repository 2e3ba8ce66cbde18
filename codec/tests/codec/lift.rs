//! The scanner that lifts plain grids out of a document, against the general reader.

use patvox_codec::blueprint;
use serde_json::json;

use crate::support::{Random, base64, document, problems, with};

/// Reads a document whose one frame has `value` under `key`, with and without the scanner, which
/// does not know a key that has an escape. Returns whether it is valid.
#[track_caller]
fn reads_alike(key: &str, value: &str, indent: usize) -> bool {
    let canvas = json!({"size": {"x": 128, "y": 128, "z": 24}, "palette": vec!["#123456"; 256]});
    let template = document(with(canvas, json!({"frames": ["FRAME"]}))).to_string();
    let read = |key: &str| {
        let frame = format!("{}{{{key}:{value}}}", " ".repeat(indent));
        blueprint::read_json(template.replace("\"FRAME\"", &frame).as_bytes())
    };
    // Both spellings have one length, so that problems are at the same offsets.
    let scanned = read(&format!("     \"{key}\""));
    let parsed = read(&format!("\"{}\"", key.replacen('v', "\\u0076", 1)));
    assert_eq!(problems(&scanned), problems(&parsed), "{value:.500}");
    assert_eq!(scanned.geometry, parsed.geometry, "{value:.500}");
    scanned.geometry.is_some()
}

fn random_rows(random: &mut Random) -> String {
    let spaces = random.pick(&[
        &[""][..],
        &["", "", " "],
        &["", "\t", "\r\n", "\n            "],
        &["\n                "],
    ]);
    let rows = (0..1 + random.below(24)).map(|z| {
        [random.below(128), random.below(128), z, random.below(256)].map(|n| n >> (z % 3 * 3))
    });
    let mut text = String::new();
    for character in json!(Vec::from_iter(rows)).to_string().chars() {
        if character.is_ascii_digit() {
            text.push(character);
        } else {
            text.extend([random.pick(spaces), &character.to_string(), random.pick(spaces)]);
        }
    }
    text
}

#[test]
fn rows_are_read_alike_however_they_are_spaced_or_damaged() {
    let (mut random, mut valid) = (Random(1), 0);
    for _ in 0..3000 {
        let mut rows = random_rows(&mut random);
        let at = random.below(rows.len());
        let damage = ["", "", "0", "2", "9", " ", ",", "[", "]", "-", ".", ":", "/", "\0", "\x0c"];
        rows.replace_range(at..at + random.below(2), random.pick(&damage));
        valid += usize::from(reads_alike("voxels", &rows, random.below(64)));
    }
    assert!((100..2500).contains(&valid), "{valid} were valid");
}

#[test]
fn only_numbers_up_to_255_with_no_leading_zero_are_indices() {
    for number in 0..1300 {
        let rows = |index: String| format!("[{}[0,0,0,{index}]]", " ".repeat(48 + number % 13));
        assert_eq!(reads_alike("voxels", &rows(number.to_string()), 0), number <= 255);
        assert!(!reads_alike("voxels", &rows(format!("0{number}")), 0));
    }
}

#[test]
fn a_document_that_is_cut_off_in_its_rows_is_refused() {
    for space in ["", "\n"] {
        let text = format!(r#"{{"frames":[{{"voxels":[{space}{}"#, "[1,22,103,4],".repeat(12));
        for len in 0..=text.len() {
            assert!(blueprint::read_json(&text.as_bytes()[..len]).problems.has_errors());
        }
    }
}

#[test]
fn base64_is_read_alike_across_the_pieces_that_threads_share() {
    const PIECE: usize = 256 << 10;
    let plain = format!("\"{}\"", base64(&[1; 128 * 128 * 24]));
    // The key and both quotes each pass over the end of a piece.
    let before_frame = document(json!({})).to_string().find("[{").unwrap();
    for indent in PIECE - before_frame - 24..PIECE - before_frame + 4 {
        assert!(reads_alike("voxels_b64", &plain, indent));
    }
    for (character, is_valid) in [("\\u0041", true), ("\n", false), ("\"", false)] {
        for at in [1, 1 + PIECE, plain.len() - 5] {
            let mut text = plain.clone();
            text.replace_range(at..=at, character);
            assert_eq!(reads_alike("voxels_b64", &text, 0), is_valid);
        }
    }
}
