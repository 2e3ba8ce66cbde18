//! Every budget, exactly at its limit and one past it.

use patvox_codec::Defect;
use patvox_codec::blueprint::{Budget, Inspection, read_source};
use serde_json::{Value, json};

use crate::support::{
    base64, broken, document, empty_frames, empty_layer, inspect, only_problem, payload, valid,
    with,
};

const LARGEST: usize = 128 * 128 * 128;

fn on_largest_canvas(frames: Value) -> Value {
    document(json!({"size": {"x": 128, "y": 128, "z": 128}, "frames": frames}))
}

/// The cells of the largest canvas, in exactly `runs` canonical runs.
fn speckled(runs: usize) -> Vec<u8> {
    // Single cells alternate, and what is left is one stretch of full runs and perhaps a part.
    let singles = (0..runs).rfind(|singles| singles + (LARGEST - singles).div_ceil(255) == runs);
    let mut cells = [1, 2].repeat(LARGEST / 2);
    cells[singles.expect("that many runs fit")..].fill(0);
    cells
}

/// A document whose source has exactly `bytes`, which is about six million.
fn document_of(bytes: usize) -> Value {
    // Runs cost two bytes and colours three, so the palette settles whether the total is odd.
    let colours = if bytes.is_multiple_of(2) { 3 } else { 4 };
    let runs = (bytes - 13 - 3 * colours - 2 * 8) / 2;
    let frames =
        [runs / 2, runs - runs / 2].map(|runs| json!({"voxels_b64": base64(&speckled(runs))}));
    with(on_largest_canvas(json!(frames)), json!({"palette": vec!["#000000"; colours]}))
}

#[track_caller]
fn assert_over(inspection: &Inspection, budget: Budget, found: usize) {
    let Defect::OverBudget { budget: named, found: counted, .. } = only_problem(inspection).defect
    else {
        panic!("{:?} is not about a budget", inspection.problems);
    };
    assert_eq!((named, counted), (budget, found as u64));
    assert!(inspection.decodes, "a budget says nothing about the geometry");
}

#[test]
fn a_source_may_have_six_million_bytes() {
    let mut source = valid(&document_of(6_000_000)).geometry.to_source();
    assert_eq!(source.len(), 6_000_000);
    assert!(broken(&read_source(&source)).is_empty());
    assert!(broken(&inspect(&payload(&source))).is_empty());
    assert_over(&inspect(&document_of(6_000_001)), Budget::Source, 6_000_001);

    // One colour more is three bytes more, and joining two runs of one cell is two fewer.
    let (colours, palette, first_length, first_run) = (8, 10, 26, 30);
    let shorter = u32::from_le_bytes(*source[first_length..].first_chunk().unwrap()) - 2;
    source.splice(first_run..first_run + 4, [2, 0]);
    source.splice(first_length..first_run, shorter.to_le_bytes());
    source.splice(palette..palette, [0; 3]);
    source[colours] += 1;
    assert_over(&read_source(&source), Budget::Source, 6_000_001);
    assert_over(&inspect(&payload(&source)), Budget::Source, 6_000_001);
}

#[test]
fn the_grids_may_hold_64_mebibytes() {
    let at_limit = inspect(&on_largest_canvas(empty_frames(32)));
    assert!(broken(&at_limit).is_empty());
    assert_eq!(at_limit.measures.decoded_bytes, Some(64 << 20));
    assert_over(&inspect(&on_largest_canvas(empty_frames(33))), Budget::Decoded, 33 * LARGEST);

    let mut source = at_limit.geometry.unwrap().to_source();
    assert!(broken(&read_source(&source)).is_empty());
    let (frame_count, header) = (17, 19);
    source.extend_from_within(header..header + (source.len() - header) / 32);
    source[frame_count] = 33;
    assert_over(&read_source(&source), Budget::Decoded, 33 * LARGEST);
}

#[test]
fn with_layers_a_flat_frame_costs_two_grids_and_a_hidden_layer_one() {
    let with_layers = |count| {
        let hidden = with(empty_layer("spare"), json!({"visible": false}));
        let mut frames = empty_frames(16);
        frames[15] = json!({"layers": vec![hidden; count]});
        inspect(&on_largest_canvas(frames))
    };
    assert!(broken(&with_layers(1)).is_empty());
    assert_over(&with_layers(2), Budget::Decoded, 33 * LARGEST);
}

#[test]
fn a_small_file_that_describes_650_mebibytes_is_measured_but_not_kept() {
    let frames = vec![json!({"layers": vec![empty_layer(""); 12]}); 25];
    let inspection = inspect(&on_largest_canvas(frames.into()));
    assert_over(&inspection, Budget::Decoded, 325 * LARGEST);
    assert!(inspection.geometry.is_none());
}

#[test]
fn each_map_may_have_200_000_bytes() {
    // Each is measured as JavaScript writes it: `é` is two bytes and `1e20` is twenty-one.
    for (key, map, padded, unpadded) in [
        ("zones", json!({"zones": [], "é": 1e20}), "note", 49),
        ("skeleton", json!({"bones": [], "é": 1.0}), "note", 29),
        ("behavior", json!({}), "who", 10),
    ] {
        let of_size = |bytes: usize| {
            let map = with(map.clone(), json!({padded: "x".repeat(bytes - unpadded)}));
            inspect(&document(json!({key: map})))
        };
        let (at_limit, past) = (of_size(200_000), of_size(200_001));
        assert_eq!(at_limit.measures.metadata_bytes, Some(200_000), "{key}");
        assert!(!at_limit.problems.has_errors(), "{key}");
        assert!(broken(&past).contains(&"budget-metadata"), "{key}");
    }
}

#[test]
fn a_map_of_more_values_than_the_budget_has_bytes_is_only_over_budget() {
    let zones = json!({"zones": [], "note": vec![0; 200_001]});
    assert_eq!(broken(&inspect(&document(json!({"zones": zones})))), ["budget-metadata"]);
}

#[test]
fn a_request_past_ten_million_bytes_only_warns() {
    let binding = json!({"voxel_binding_b64": base64(&vec![0; LARGEST])});
    let large = with(document_of(5_300_000), binding);
    let with_note =
        |len| with(large.clone(), json!({"zones": {"zones": [], "note": "x".repeat(len)}}));
    let mut written = Vec::new();
    valid(&with_note(0)).write_payload(&mut written).unwrap();
    let room = 10_000_000 - 1024 - written.len();

    assert!(broken(&inspect(&with_note(room))).is_empty());
    let past = inspect(&with_note(room + 1));
    assert_over(&past, Budget::Request, 10_000_001);
    assert!(past.into_blueprint().is_ok());
}
