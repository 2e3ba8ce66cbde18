//! Which problems are reported: every independent one, and none that follows from another.

use patvox_codec::blueprint;
use serde_json::{Value, json};

use crate::support::{
    base64, broken, document, empty_layer, inspect, only_problem, payload, problems, valid, with,
};

/// A document in which every part leans on the others.
fn interlocked() -> Value {
    let bone = |id: &str, parent: Value| {
        json!({
            "id": id, "name": id, "parent_id": parent, "position": [0, 0, 0],
            "rest_rotation": [0, 0, 0], "length": 1, "color": 0,
        })
    };
    let corner = json!({"pos": {"x": 1, "y": 1, "z": 1}});
    document(json!({
        "frames": [
            {"voxels": [[1, 1, 1, 1]]},
            {"activeLayer": 1, "layers": [
                empty_layer("box"), {"name": "lid", "visible": true, "voxels_b64": base64(&[1; 8])},
            ]},
        ],
        "behavior": {
            "use": "click", "who": "owner", "areas": [{"kind": "layer", "name": "lid"}],
            "clips": [{"name": "rattle", "frames": [1], "region": "lid"}],
            "states": [
                {"name": "shut", "frames": [0], "walk": [2],
                 "on": {"layer:lid": {"kind": "goto", "state": "ajar"}}},
                {"name": "ajar", "clip": "rattle", "onEnd": "shut"},
            ],
            "footprint": {"sizeX": 2, "sizeY": 2, "cells": [-1]}, "frameGround": [0, 2],
        },
        "zones": {"zones": [{
            "id": "headshot", "name": "Face", "layer": "lid", "size": {"x": 1, "y": 1, "z": 1},
            "track": [corner, corner],
        }]},
        "skeleton": {
            "bones": [bone("box", Value::Null), bone("lid", "box".into())],
            "animations": [{
                "id": "lift", "name": "Lift", "duration_ms": 100,
                "tracks": [{"bone_id": "lid", "keyframes": []}],
            }],
        },
        "voxel_binding_b64": base64(&[2; 8]),
    }))
}

/// The pointer of `value`, and of everything in it.
fn pointers(value: &Value, pointer: &str) -> Vec<String> {
    let below = |step: String, child| pointers(child, &format!("{pointer}/{step}"));
    let inner: Vec<_> = match value {
        Value::Array(items) => {
            (0..).zip(items).flat_map(|(at, item)| below(at.to_string(), item)).collect()
        }
        Value::Object(members) => {
            members.iter().flat_map(|(key, item)| below(key.clone(), item)).collect()
        }
        _ => Vec::new(),
    };
    [vec![pointer.to_owned()], inner].concat()
}

fn replaced(mut document: Value, pointer: &str, value: Value) -> Value {
    *document.pointer_mut(pointer).expect("the pointer leads somewhere") = value;
    document
}

#[test]
fn one_value_of_the_wrong_type_is_one_problem_at_that_value() {
    let sound = interlocked();
    assert_eq!(problems(&inspect(&sound)), []);
    for pointer in pointers(&sound, "") {
        let wrong =
            if sound.pointer(&pointer).unwrap().is_boolean() { json!(0) } else { json!(true) };
        let found = problems(&inspect(&replaced(sound.clone(), &pointer, wrong)));
        let places: Vec<_> =
            found.iter().map(|each| (each.location.pointer.as_ref(), each.count)).collect();
        assert_eq!(places, [(Some(&pointer), 1)], "{found:?}");
    }
}

#[test]
fn a_value_out_of_range_is_not_held_against_the_parts_that_lean_on_it() {
    for (pointer, value, rule) in [
        ("/size/z", json!(0), "blueprint-size"),
        ("/palette", json!([]), "blueprint-palette"),
        ("/palette/1", json!("brown"), "blueprint-palette"),
        ("/frames", json!([]), "frame-count"),
        ("/frames/1/layers", json!([]), "layer-count"),
        ("/item_type", json!("crate"), "blueprint-item-type"),
        ("/behavior/use", json!("tap"), "behavior-use"),
        ("/behavior/areas/0/kind", json!("bone"), "behavior-area"),
        ("/behavior/footprint/cells", json!([]), "behavior-footprint"),
        ("/behavior/clips/0/frames", json!([]), "clip-frames"),
        ("/behavior/states/0/on/layer:lid/state", json!("open"), "state-target"),
    ] {
        assert_eq!(broken(&inspect(&replaced(interlocked(), pointer, value))), [rule], "{pointer}");
    }
}

#[test]
fn independent_faults_are_all_reported_together() {
    let faults = [
        ("/behavior/frameGround/1", json!(3), "behavior-ground"),
        ("/display_name", json!(" "), "blueprint-name"),
        ("/rotations", json!(3), "blueprint-rotations"),
        ("/behavior/clips/0/frames/0", json!(2), "clip-frames"),
        ("/frames/1/layers/1/voxels_b64", json!("AAAA"), "grid-length"),
        ("/frames/0/voxels/0/0", json!(2), "grid-out-of-bounds"),
        ("/frames/0/voxels/0/3", json!(2), "grid-palette-index"),
        ("/frames/1/activeLayer", json!(2), "layer-active"),
        ("/frames/1/layers/0/visible", json!(1), "layer-visible"),
        ("/voxel_binding_b64", json!(base64(&[3; 8])), "rig-binding"),
        ("/skeleton/bones/0/parent_id", json!("lid"), "rig-parent"),
        ("/skeleton/bones/1/color", json!(-1), "rig-shape"),
        ("/behavior/states/1/onEnd", json!("open"), "state-target"),
        ("/behavior/states/0/walk/0", json!(3), "state-walk"),
        ("/zones/zones/0/size/x", json!(2), "zone-headshot"),
    ];
    let mut document = interlocked();
    for (pointer, value, _) in faults.clone() {
        document = replaced(document, pointer, value);
    }
    assert_eq!(broken(&inspect(&document)), faults.map(|(_, _, rule)| rule));
}

#[test]
fn the_faults_of_one_row_do_not_hide_each_other() {
    let with_rows =
        |rows: Value| broken(&inspect(&document(json!({"frames": [{"voxels": rows}]}))));
    for (x, index) in [(2, 2), (2, 300), (300, 2), (-1, -1)] {
        let found = with_rows(json!([[x, 0, 0, index]]));
        assert_eq!(found, ["grid-out-of-bounds", "grid-palette-index"], "{x}, {index}");
    }
    for index in [2, 300] {
        let found = with_rows(json!([[0, 0, 0, index], [0, 0, 0, 1]]));
        assert_eq!(found, ["grid-palette-index", "grid-repeated-cell"], "{index}");
    }
    assert_eq!(with_rows(json!([[9, 0, 0, 1], [9, 0, 0, 1]])), ["grid-out-of-bounds"]);
}

#[test]
fn a_fault_in_the_states_does_not_hide_a_ring() {
    let goto = |state| json!({"kind": "goto", "state": state});
    let ring = document(json!({"behavior": {
        "footprint": {"sizeX": 2, "sizeY": 2, "cells": [0]},
        "states": [
            {"name": "up", "frames": [0], "then": goto("down"), "walk": [2]},
            {"name": "down", "frames": [0], "then": goto("up"), "walk": [1]},
            {"name": "jammed", "frames": [0]},
            {"name": "spare", "frames": [0]},
        ],
    }}));
    for (pointer, value, rule) in [
        ("/behavior/states/2/frames", json!([]), "state-frames"),
        ("/behavior/states/0/frames", json!([9]), "state-frames"),
        ("/behavior/states/3/name", json!("jammed"), "state-name"),
        ("/behavior/states/3/name", json!(1), "state-name"),
        ("/behavior/footprint/cells", json!([]), "behavior-footprint"),
    ] {
        let mut found = broken(&inspect(&replaced(ring.clone(), pointer, value)));
        found.retain(|found| ![rule, "state-unreachable"].contains(found));
        assert_eq!(found, ["state-endless-walk"], "{pointer}");
    }
}

#[test]
fn a_fault_in_a_declaration_does_not_hide_one_that_it_has_no_part_in() {
    let mut cycle = replaced(interlocked(), "/skeleton/bones/0/parent_id", json!("lid"));
    let third = with(cycle["skeleton"]["bones"][1].clone(), json!({"id": "hasp"}));
    cycle["skeleton"]["bones"].as_array_mut().unwrap().extend([third.clone(), third]);
    assert_eq!(broken(&inspect(&cycle)), ["rig-parent", "rig-repeated-id"]);
    assert_eq!(
        broken(&inspect(&replaced(cycle, "/skeleton/bones/3/id", json!(1)))),
        ["rig-parent", "rig-shape"]
    );

    let nameless = replaced(interlocked(), "/behavior/areas/0/name", json!(""));
    let stepped = replaced(nameless, "/behavior/states/0/on", json!({"step_on": {"kind": "next"}}));
    assert_eq!(broken(&inspect(&stepped)), ["behavior-area", "state-trigger"]);

    let frameless = json!({"name": "ajar", "then": {"kind": "goto", "state": "open"}});
    let dangling = replaced(interlocked(), "/behavior/states/1", frameless);
    assert_eq!(broken(&inspect(&dangling)), ["state-form", "state-target"]);
}

#[test]
fn a_key_of_a_document_is_one_unknown_key_in_a_payload() {
    let sound = payload(&valid(&document(json!({}))).geometry.to_source());
    for stray in [json!({"frames": 1}), json!({"size": 1}), json!({"id": ""})] {
        let problem = only_problem(&inspect(&with(sound.clone(), stray)));
        assert_eq!(problem.rule.id, "blueprint-unknown-key");
    }
}

#[test]
fn repeats_of_one_rule_fold_into_its_first_place_and_a_count() {
    // Enough rows that the frames are checked in parallel.
    for rows in [1, 10_000] {
        let mut frames = vec![json!({"voxels": vec![[0, 0, 2, 1]; rows]}); 4];
        frames[0] = json!({"voxels": []});
        let problem = only_problem(&inspect(&document(json!({"frames": frames}))));
        assert_eq!(problem.location.pointer.as_deref(), Some("/frames/1/voxels/0/2"));
        assert_eq!(problem.count, 3 * rows as u64);
    }
}

#[test]
fn the_earlier_value_of_a_repeated_key_is_not_checked() {
    let text = document(json!({})).to_string();
    let text = text.replace(r#""voxels":"#, r#""voxels":[[9,9],"x"],"voxels":"#);
    let text = text.replace(r#""frames":"#, r#""frames":[{"layers":[]},7],"frames":"#);
    assert_eq!(broken(&blueprint::read_json(text.as_bytes())), ["json-repeated-key"]);
}

#[test]
fn bad_metadata_leaves_the_geometry_and_bad_geometry_leaves_the_metadata() {
    let unnamed = inspect(&with(interlocked(), json!({"display_name": ""})));
    assert!(unnamed.decodes && unnamed.geometry.is_some() && unnamed.details.is_none());
    assert!(unnamed.into_blueprint().is_err());
    let unturnable = inspect(&with(interlocked(), json!({"rotations": 0})));
    assert!(!unturnable.decodes && unturnable.geometry.is_none() && unturnable.details.is_some());
}

#[test]
fn layers_that_were_not_all_read_are_not_measured() {
    for layers in [json!(vec![empty_layer(""); 13]), json!([]), json!("none")] {
        let measures = inspect(&document(json!({"frames": [{"layers": layers}]}))).measures;
        assert_eq!((measures.layers, measures.decoded_bytes), (None, None), "{layers}");
    }
}
