//! A message says what was found and what this very blueprint allows.

use patvox_codec::blueprint;
use serde_json::{Value, json};

use crate::support::{document, empty_frames, inspect, only_problem};

#[track_caller]
fn message(changes: Value) -> String {
    only_problem(&inspect(&document(changes))).to_string()
}

#[test]
fn a_wild_number_in_a_row_is_held_to_this_canvas_and_palette() {
    for (row, expected) in [
        ([-1, 0, 0, 1], "x is -1; it must be an integer from 0 to 4"),
        ([0, 300, 0, 1], "y is 300; it must be an integer from 0 to 2"),
        ([0, 0, 128, 1], "z is 128; it must be 0"),
        ([0, 0, 0, 256], "the palette index is 256; it must be an integer from 0 to 1"),
    ] {
        let size = json!({"x": 5, "y": 3, "z": 1});
        assert_eq!(message(json!({"size": size, "frames": [{"voxels": [row]}]})), expected);
    }
}

#[test]
fn a_limit_that_comes_from_elsewhere_names_its_source() {
    let clips = json!([{"name": "spin", "frames": [0, 3]}]);
    assert_eq!(
        message(json!({"frames": empty_frames(3), "behavior": {"clips": clips}})),
        "frames[1] is 3, and the blueprint has 3 frames; it must be an integer from 0 to 2"
    );
    assert_eq!(
        message(json!({"behavior": {"footprint": {"sizeX": 2, "sizeY": 2, "cells": [0, 0]}}})),
        "cells has 2 entries; it must have one for each 32x32 tile, which makes 1"
    );
}

#[test]
fn alternatives_are_listed_beside_those_that_were_found() {
    let must = r#"frames[0] must have exactly one of "voxels", "voxels_b64" and "layers""#;
    assert_eq!(message(json!({"frames": [{}]})), format!("{must}, but has none"));
    assert_eq!(
        message(json!({"frames": [{"voxels": [], "layers": null}]})),
        format!(r#"{must}, but has "voxels" and "layers""#)
    );
}

#[test]
fn text_from_the_file_is_escaped_and_cut_short() {
    let format = format!("\u{1b}[31m\n{}", "x".repeat(1000));
    let shown = format!(r#""\u{{1b}}[31m\n{}...""#, "x".repeat(42));
    assert_eq!(
        message(json!({"format": format})),
        format!(r#"format is {shown}; it must be "eggox-blueprint""#)
    );
}

#[test]
fn the_slips_of_hand_edited_json_are_named() {
    for (text, slip) in [
        (" \n", "the file is empty"),
        (r#"{"a": [1"#, "cut short"),
        ("[1, // one\n]", "comments are not allowed"),
        ("{'a': 1}", "plain double quotes"),
        ("[1,]", "a comma is not allowed before a closing bracket"),
        ("{} {}", "more text follows"),
        ("[1e999]", "too large for a double"),
        ("{\n<<<<<<< ours\n}", "merge conflict"),
        (r#"["it\'s"]"#, "no known escape"),
        (r#"["\ud83d's"]"#, "half of a surrogate pair"),
    ] {
        let message = only_problem(&blueprint::read_json(text.as_bytes())).to_string();
        assert!(message.contains(slip), "{text:?}: {message}");
    }
}
