//! A message says what was found and what this very blueprint allows.

use patvox_codec::blueprint;
use serde_json::{Value, json};

use crate::support::{document, empty_frames, empty_layer, inspect, only_problem, problems};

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
        assert_eq!(
            message(json!({"size": size, "frames": [{"voxels": [row]}]})),
            format!("frame 0: {expected}")
        );
    }
}

#[test]
fn a_limit_that_comes_from_elsewhere_names_its_source() {
    let clips = json!([{"name": "spin", "frames": [0, 3]}]);
    assert_eq!(
        message(json!({"frames": empty_frames(3), "behavior": {"clips": clips}})),
        r#"clip "spin": frames[1] is 3, and the blueprint has 3 frames; it must be an integer from 0 to 2"#
    );
    assert_eq!(
        message(json!({"behavior": {"footprint": {"sizeX": 2, "sizeY": 2, "cells": [0, 0]}}})),
        "cells has 2 entries; it must have one for each 32x32 tile, which makes 1"
    );
}

#[test]
fn alternatives_are_listed_beside_those_that_were_found() {
    let must = r#"frame 0: frames[0] must have exactly one of "voxels", "voxels_b64" and "layers""#;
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

#[test]
fn a_message_starts_with_the_part_that_has_the_fault() {
    let owner = |changes| only_problem(&inspect(&document(changes))).location.owner.unwrap();
    let second_layer = |name: &str| {
        let faulty = json!({"name": name, "visible": true, "voxels": [[0, 0, 9, 1]]});
        json!({"frames": [{"voxels": []}, {"layers": [empty_layer("body"), faulty]}]})
    };
    assert_eq!(&*owner(second_layer("arm")), r#"frame 1, layer "arm""#);
    assert_eq!(&*owner(second_layer("")), "frame 1, layer 1");
    let states = json!([{"name": "shut", "frames": [7]}]);
    assert_eq!(&*owner(json!({"behavior": {"states": states}})), r#"state "shut""#);
    let bone = json!({
        "id": "b7", "name": "Arm", "parent_id": null,
        "position": [0, 0, 0], "rest_rotation": [0, 0, 0], "length": "long", "color": 0,
    });
    assert_eq!(&*owner(json!({"skeleton": {"bones": [bone]}})), r#"bone "Arm" (id "b7")"#);
}

#[test]
fn a_slip_gets_the_nearest_word_only_if_one_is_near() {
    assert!(message(json!({"behaviour": {}})).ends_with(r#"did you mean "behavior"?"#));
    let ground = message(json!({"behavior": {"frame_ground": []}}));
    assert!(ground.ends_with(r#"did you mean "frameGround"?"#), "{ground}");
    assert!(message(json!({"author": "me"})).contains(r#"a key here must be "format", "#));

    let going_to = |state: &str| {
        let then = json!({"kind": "goto", "state": state});
        message(json!({"behavior": {"states": [{"name": "open", "frames": [0], "then": then}]}}))
    };
    assert!(going_to("opne").ends_with(r#"no state named "opne"; did you mean "open"?"#));
    assert!(going_to("shut").ends_with(r#"no state named "shut""#));
}

#[test]
fn a_budget_says_what_fills_it() {
    let mut frames = empty_frames(16);
    frames[5] = json!({"layers": [empty_layer("a"), empty_layer("b")]});
    let over = document(json!({"size": {"x": 128, "y": 128, "z": 128}, "frames": frames}));
    assert_eq!(
        only_problem(&inspect(&over)).to_string(),
        "69206016 bytes are over the decoded budget of 67108864; each grid costs the whole \
         128x128x128 canvas, so 32 fit, and there are 33: one for each frame and one for each \
         layer, hidden or not; frame 5 has layers, which doubles the cost of the 15 frames \
         without; the heaviest: frame 5 (3 grids), frame 0 (2 grids), frame 1 (2 grids)"
    );

    assert_eq!(inspect(&over).geometry, None);
    let geometry = blueprint::read_geometry(over.to_string().as_bytes()).unwrap();
    assert_eq!(geometry.frames().len(), 16);
    assert_eq!(blueprint::read_geometry(&geometry.to_source()), Some(geometry));
}

#[test]
fn a_part_of_the_wrong_type_gets_an_example_that_cures_it() {
    let layer = json!({"name": "lid", "visible": true, "voxels": [[0, 0, 0, 1]]});
    let next = json!({"kind": "next"});
    let tracks = json!([{"bone_id": "arm", "keyframes": [{"t": 0, "rotation": [0, 0, 0]}]}]);
    let point = json!({"x": 0, "y": 0, "z": 0});
    let sound = document(json!({
        "size": {"x": 32, "y": 32, "z": 32},
        "frames": [{"layers": [layer]}],
        "behavior": {
            "use": "click", "areas": [{"kind": "group", "name": "door"}],
            "clips": [{"name": "spin", "frames": [0]}],
            "footprint": {"sizeX": 32, "sizeY": 32, "cells": [0]},
            "surfacePose": {"name": "sit", "facing": 1},
            "states": [{"name": "open", "frames": [0], "then": {"kind": "hold"}, "on": {"all": next}}],
            "interactions": [{"trigger": "walk_off", "action": {"kind": "cycle"}}],
        },
        "zones": {"zones": [{"id": "z", "name": "z", "layer": null, "size": point, "track": [{"pos": point}]}]},
        "skeleton": {"bones": [], "animations": [{"id": "a", "name": "a", "duration_ms": 1, "tracks": tracks}]},
    }));
    let errors = |json: &Value| {
        let errors = problems(&inspect(json)).into_iter().filter(|problem| problem.is_error());
        Vec::from_iter(errors.map(|problem| problem.to_string()))
    };
    let pointers =
        "/size /frames/0 /frames/0/layers/0 /behavior /behavior/areas/0 /behavior/clips/0
        /behavior/footprint /behavior/surfacePose /behavior/states/0 /behavior/states/0/then
        /behavior/states/0/on /behavior/states/0/on/all /behavior/interactions/0 /zones
        /zones/zones/0/size /zones/zones/0/track/0 /skeleton /skeleton/animations/0/tracks/0
        /skeleton/animations/0/tracks/0/keyframes/0";
    for pointer in pointers.split_whitespace() {
        let mut edited = sound.clone();
        *edited.pointer_mut(pointer).unwrap() = json!("open");
        let [message] = &errors(&edited)[..] else { panic!("{pointer}: {:?}", errors(&edited)) };
        let (_, example) = message.split_once("such as ").expect(message);
        *edited.pointer_mut(pointer).unwrap() = serde_json::from_str(example).unwrap();
        assert_eq!(errors(&edited), [""; 0], "{pointer}");
    }
}

#[test]
fn a_misunderstanding_is_told_what_the_format_means() {
    let row = |row| json!({"frames": [{"voxels": [row]}]});
    let clips = json!([
        {"name": "idle", "frames": [0]},
        {"name": "walk", "frames": [1, 2], "order": [1, 2]},
    ]);
    let walker =
        json!({"item_type": "character", "frames": empty_frames(3), "behavior": {"clips": clips}});
    for (changes, cure) in [
        (row(json!([0, 0, 0])), "is an array of 3; it must be [x, y, z, palette index]"),
        (row(json!({"x": 0})), "is an object; it must be [x, y, z, palette index]"),
        (row(json!([0, 0, 0, "#ff0000"])), "a voxel is [x, y, z, palette index]"),
        (json!({"states": []}), r#"it belongs inside "behavior""#),
        (json!({"$schema": "a.json"}), "name the schema in your editor's settings"),
        (walker, "from 0 to 1, and not the number of a frame"),
    ] {
        let message = message(changes);
        assert!(message.ends_with(cure), "{message}");
    }
}
