//! The typed values that metadata is read into.

use patvox_codec::blueprint::metadata::{
    Action, Animation, Area, AreaKind, Bone, Clip, Footprint, Interaction, Keyframe, Skeleton,
    State, Then, Track, Trigger, Use, Zone, ZoneLayer,
};
use patvox_codec::blueprint::{Details, ItemType};
use serde_json::{Value, json};

use crate::support::{base64, document, empty_frames, empty_layer, inspect, problems, valid, with};

/// The details of a document with three frames, the last of which has a layer named `lid`.
#[track_caller]
fn details(changes: Value) -> Details {
    let mut frames = empty_frames(3);
    frames[2] = json!({"layers": [empty_layer("lid")]});
    let document = with(document(json!({"frames": frames})), changes);
    assert_eq!(problems(&inspect(&document)), []);
    valid(&document).details
}

fn goto(state: &str) -> Value {
    json!({"kind": "goto", "state": state})
}

#[test]
fn every_item_type_is_read_from_its_own_name() {
    for (name, item_type) in ItemType::ALL {
        assert_eq!(details(json!({"item_type": name})).item_type, item_type);
        assert_eq!(item_type.as_str(), name);
        assert_eq!(item_type.is_wearable(), name.starts_with("wearable_"));
    }
}

#[test]
fn null_means_absent_at_the_top_level() {
    let nulls = json!({
        "id": null, "revision": null, "server": null, "collision_height": null,
        "behavior": null, "zones": null, "skeleton": null, "voxel_binding_b64": null,
    });
    assert_eq!(details(nulls), Details::new("Peg", ItemType::Seat));
}

#[test]
fn a_clip_has_its_options_or_their_defaults() {
    let clips = json!([
        {"name": "idle", "frames": [0]},
        {"name": "walk", "frames": [1], "order": null, "repeat": null, "command": null},
        {"name": "doff", "frames": [2], "order": [0, 0], "loop": false, "whileMoving": true,
         "repeat": 3, "region": "lid", "command": "hello"},
    ]);
    let plain = |name: &str, frame| Clip {
        name: name.into(),
        frames: vec![frame],
        order: None,
        looping: true,
        while_moving: false,
        repeat: None,
        region: None,
        command: None,
    };
    let doff = Clip {
        order: Some(vec![0, 0]),
        looping: false,
        while_moving: true,
        repeat: Some(3),
        region: Some("lid".into()),
        command: Some("hello".into()),
        ..plain("doff", 2)
    };
    let read = details(json!({"item_type": "character", "behavior": {"clips": clips}}));
    assert_eq!(read.behavior.unwrap().clips, [plain("idle", 0), plain("walk", 1), doff]);
}

#[test]
fn states_refer_to_states_and_areas_by_position() {
    let read = details(json!({"behavior": {
        "use": "click", "who": "owner",
        "areas": [{"kind": "group", "name": "lid"}, {"kind": "layer", "name": "lid"}],
        "footprint": {"sizeX": 2, "sizeY": 2, "cells": [-1]},
        "states": [
            {"name": "shut", "frames": [0], "on": {"all": {"kind": "next"}, "layer:lid": goto("up")}},
            {"name": "rising", "frames": [1, 1], "then": goto("up")},
            {"name": "up", "frames": [2], "then": {"kind": "hold"}, "walk": [2]},
        ],
    }}));
    let behavior = read.behavior.unwrap();
    let state = |name: &str, frames: &[usize], then, on: &[_], walk| State::Frames {
        name: name.into(),
        frames: frames.to_vec(),
        then,
        on: on.to_vec(),
        walk,
    };
    let clicks = [(Trigger::Click, Action::Next), (Trigger::ClickArea(1), Action::Goto(2))];
    let expected = [
        state("shut", &[0], Then::Loop, &clicks, None),
        state("rising", &[1, 1], Then::Goto(2), &[], None),
        state("up", &[2], Then::Hold, &[], Some(Footprint(vec![2]))),
    ];
    assert_eq!(behavior.states, expected);
    assert_eq!((behavior.used_by, behavior.who.as_deref()), (Some(Use::Click), Some("owner")));
    let lid = |kind| Area { kind, name: "lid".into() };
    assert_eq!(behavior.areas, [lid(AreaKind::Group), lid(AreaKind::Layer)]);
}

#[test]
fn older_states_refer_to_clips_by_position() {
    let read = details(json!({"behavior": {
        "clips": [{"name": "glow", "frames": [1, 2, 1]}, {"name": "dark", "frames": [0]}],
        "states": [{"name": "off", "clip": "dark"}, {"name": "on", "clip": "glow", "onEnd": "off"}],
        "interactions": [
            {"trigger": "walk_on", "action": goto("on")},
            {"trigger": "walk_off", "action": goto("off")},
            {"trigger": "click_in_range", "action": {"kind": "cycle", "state": "ignored"}},
        ],
    }}));
    let behavior = read.behavior.unwrap();
    let state = |name: &str, clip, on_end| State::Clip { name: name.into(), clip, on_end };
    assert_eq!(behavior.states, [state("off", 1, None), state("on", 0, Some(0))]);
    let expected = [
        Interaction { trigger: Trigger::StepOn, action: Action::Goto(1) },
        Interaction { trigger: Trigger::StepOff, action: Action::Goto(0) },
        Interaction { trigger: Trigger::Click, action: Action::Next },
    ];
    assert_eq!(behavior.interactions, expected);
}

#[test]
fn the_floor_is_a_footprint_ground_cuts_and_a_pose() {
    let read = details(json!({
        "size": {"x": 33, "y": 64, "z": 9},
        "behavior": {
            "footprint": {"sizeX": 33, "sizeY": 64, "cells": [-1, 0, 9, 4]},
            "frameGround": [9, 0], "surfacePose": {"name": "sit", "facing": 2},
        },
    }));
    let behavior = read.behavior.unwrap();
    assert_eq!(behavior.footprint, Some(Footprint(vec![-1, 0, 9, 4])));
    assert_eq!((&behavior.frame_ground[..], behavior.sit_facing), (&[9, 0][..], Some(2)));
}

#[test]
fn a_rig_has_typed_bones_and_keeps_the_keys_of_the_editor() {
    let bone = |id: &str, parent: Value| {
        json!({
            "id": id, "name": "Part", "parent_id": parent, "position": [1, 2, 3],
            "rest_rotation": [0.5, 0, -0.5], "length": 4.5, "color": 0x12_34_56,
        })
    };
    let read = details(json!({
        "skeleton": {
            "mirror": "x",
            "bones": [bone("lid", "box".into()), bone("box", Value::Null)],
            "animations": [{"id": "a", "name": "Lift", "duration_ms": 250, "tracks": [
                {"bone_id": "lid", "keyframes": [{"t": 125, "rotation": [1.5, 0, 0]}]},
            ]}],
        },
        "voxel_binding_b64": base64(&[0, 1, 2, 0, 0, 0, 0, 2]),
    }));
    let bone = |id: &str, parent| Bone {
        id: id.into(),
        name: "Part".into(),
        parent,
        position: [1.0, 2.0, 3.0],
        rest_rotation: [0.5, 0.0, -0.5],
        length: 4.5,
        color: 0x12_34_56,
    };
    let keyframes = vec![Keyframe { t: 125.0, rotation: [1.5, 0.0, 0.0] }];
    let tracks = vec![Track { bone_id: "lid".into(), keyframes }];
    let lift = Animation { id: "a".into(), name: "Lift".into(), duration_ms: 250.0, tracks };
    let skeleton = read.skeleton.unwrap();
    let bones = vec![bone("lid", Some(1)), bone("box", None)];
    assert_eq!(*skeleton, Skeleton { bones, animations: vec![lift] });
    assert_eq!(skeleton.json().get("mirror").and_then(|axis| axis.as_str()), Some("x"));
    assert_eq!(read.binding.unwrap().to_cells(), [0, 1, 2, 0, 0, 0, 0, 2]);
}

#[test]
fn a_zone_has_a_corner_for_each_frame() {
    let track = [0.0, 0.5, -7.0].map(|z| json!({"pos": {"x": 1, "y": 2, "z": z}}));
    let zone = json!({
        "id": "z1", "name": "Hat", "layer": "lid", "size": {"x": 3, "y": 4, "z": 5}, "track": track,
    });
    let expected = Zone {
        id: "z1".into(),
        name: "Hat".into(),
        layer: Some(ZoneLayer::Name("lid".into())),
        size: [3.0, 4.0, 5.0],
        track: vec![[1.0, 2.0, 0.0], [1.0, 2.0, 0.5], [1.0, 2.0, -7.0]],
    };
    assert_eq!(*details(json!({"zones": {"zones": [zone]}})).zones.unwrap(), [expected]);
}
