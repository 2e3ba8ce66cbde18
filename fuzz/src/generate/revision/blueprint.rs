//! Edits to a blueprint whose meaning to players and authors is known.

use serde_json::{Value, json};

use super::Make::Blueprint;
use super::{Edit, lopsided, symmetric};
use crate::generate::rig::bone;
use crate::generate::{Choices, base64};
use crate::reference::json::items;

const IMAGE: &str = "image-changed visible";
const SHOWN: &str = "metadata-changed visible";
const UNSEEN: &str = "metadata-changed none";
const BEHAVIOR: &str = "behavior-changed visible";
const LOSS: [&str; 2] = ["behavior-changed breaking", BEHAVIOR];
const LOST: &str = "authoring-lost breaking";

/// A door that has one of everything, with a random body. Its lid is the cell at the origin.
pub(super) fn furnished(choices: &mut Choices<'_>) -> Value {
    let ([x, y, z], count) = ([(); 3].map(|()| choices.within(2..=4)), choices.within(2..=5));
    let mut noise = choices.noise();
    let frames = (0..count).map(|_| {
        let body = Vec::from_iter((0..x * y * z).map(|_| noise.below(3) as u8));
        json!({ "layers": [
            { "name": "body", "visible": true, "voxels_b64": base64(&body) },
            { "name": "lid", "visible": true, "voxels": [[0, 0, 0, 3], [1, 1, 1, 3]] },
            { "name": "sketch", "visible": false, "voxels": [] },
        ] })
    });
    let point = json!({ "x": 1, "y": 1, "z": 1 });
    let track = vec![json!({ "pos": point }); count];
    let zone = |id| json!({ "id": id, "name": id, "layer": null, "size": point, "track": track });
    let goto = |state| json!({ "kind": "goto", "state": state });
    json!({
        "format": "eggox-blueprint", "version": 1, "display_name": "Door", "item_type": "solid",
        "size": { "x": x, "y": y, "z": z }, "rotations": 4, "frames": Vec::from_iter(frames),
        "palette": ["#000000", "#111111", "#222222", "#333333", "#444444"],
        "id": "door", "revision": "1", "server": "https://eggox.example",
        "zones": { "zones": [zone("hinge"), zone("handle")] },
        "skeleton": { "bones": [bone("root", None)] },
        "voxel_binding_b64": base64(&vec![0; x * y * z]),
        "behavior": {
            "use": "click", "areas": [{ "kind": "layer", "name": "lid" }],
            "footprint": { "sizeX": x, "sizeY": y, "cells": [-1] },
            "clips": [
                { "name": "all", "frames": Vec::from_iter(0..count), "command": "knock" },
                { "name": "spare", "frames": [0] },
            ],
            "states": [
                { "name": "shut", "frames": [0], "on": { "layer:lid": goto("open") } },
                { "name": "open", "frames": [1], "on": { "all": { "kind": "next" } }, "walk": [0] },
                { "name": "closing", "frames": [1, 0], "then": goto("shut") },
            ],
        },
    })
}

fn any_frame<'v>(choices: &mut Choices<'_>, door: &'v mut Value) -> &'v mut Value {
    let at = choices.index(items(&door["frames"]).len());
    &mut door["frames"][at]
}

fn each_frame(door: &mut Value, edit: impl Fn(&mut Value)) {
    door["frames"].as_array_mut().into_iter().flatten().for_each(edit);
}

fn pop(list: &mut Value) {
    list.as_array_mut().and_then(Vec::pop);
}

/// `set!("/pointer" "key" = JSON)` sets a member of the object at a pointer.
macro_rules! set {
    ($pointer:literal $key:literal = $value:tt) => {
        Blueprint(|_, door| {
            door.pointer_mut($pointer).expect("a door has it")[$key] = json!($value)
        })
    };
}

#[rustfmt::skip]
pub(super) const EDITS: &[Edit] = &[
    symmetric("repaint-voxel", IMAGE, Blueprint(|choices, door| {
        any_frame(choices, door)["layers"][1]["voxels"][choices.index(2)][3] = json!(4);
    })).saying("1 voxel changed in 1 frame"),
    symmetric("one-view", IMAGE, set!("" "rotations" = 1)).saying("rotations: 4 -> 1"),
    symmetric("recolour", "palette-changed visible", Blueprint(|_, door| door["palette"][3] = json!("#ff0000"))).saying("palette[3]: #333333 -> #ff0000"),
    symmetric("recolour-unused", "re-encoded none", Blueprint(|_, door| door["palette"][4] = json!("#ff0000"))),
    symmetric("swap-colours", "re-encoded none", Blueprint(|_, door| {
        door["palette"].as_array_mut().into_iter().for_each(|palette| palette.swap(3, 4));
        each_frame(door, |frame| frame["layers"][1]["voxels"] = json!([[1, 1, 1, 4], [0, 0, 0, 4]]));
    })),
    symmetric("sketch", UNSEEN, Blueprint(|choices, door| {
        any_frame(choices, door)["layers"][2]["voxels"] = json!([[0, 1, 0, 1]]);
    })),
    symmetric("select-layer", UNSEEN, Blueprint(|choices, door| any_frame(choices, door)["activeLayer"] = json!(1))),
    symmetric("rename-layer", SHOWN, Blueprint(|_, door| each_frame(door, |frame| frame["layers"][0]["name"] = json!("hull")))),
    lopsided("lose-layer", [LOST, UNSEEN], Blueprint(|_, door| each_frame(door, |frame| pop(&mut frame["layers"])))).saying("gone: \"sketch\""),
    symmetric("retitle", SHOWN, set!("" "display_name" = "Gate")).saying("display_name: Door -> Gate"),
    symmetric("retype", "metadata-changed breaking", set!("" "item_type" = "seat")),
    symmetric("raise-collision", BEHAVIOR, set!("" "collision_height" = 8)).saying("collision_height: none -> 8"),
    symmetric("push-again", UNSEEN, set!("" "revision" = "2")),
    symmetric("move-server", SHOWN, set!("" "server" = "https://other.example")),
    symmetric("other-id", LOST, set!("" "id" = "gate")),
    lopsided("lose-id", [LOST, SHOWN], set!("" "id" = null)),
    lopsided("lose-rig", [LOST, UNSEEN], set!("" "skeleton" = null)),
    lopsided("lose-binding", [LOST, UNSEEN], set!("" "voxel_binding_b64" = null)),
    lopsided("lose-zones", [LOST, SHOWN], set!("" "zones" = null)),
    lopsided("lose-zone", ["authoring-lost breaking, metadata-changed visible", SHOWN], Blueprint(|_, door| pop(&mut door["zones"]["zones"]))).saying("the zone \"handle\" is gone"),
    symmetric("stretch-bone", UNSEEN, set!("/skeleton/bones/0" "length" = 2)).saying("skeleton.bones.0.length"),
    symmetric("grow-zone", SHOWN, set!("/zones/zones/1/size" "x" = 2)).saying("zones.zones.1.size.x: 1 -> 2"),
    lopsided("lose-clip", LOSS, Blueprint(|_, door| pop(&mut door["behavior"]["clips"]))).saying("the clip \"spare\" is gone"),
    lopsided("lose-command", LOSS, set!("/behavior/clips/0" "command" = null)).saying("the command \"knock\" is gone"),
    lopsided("lose-state", ["behavior-changed breaking, behavior-changed visible", BEHAVIOR], Blueprint(|_, door| pop(&mut door["behavior"]["states"]))),
    symmetric("play-once", BEHAVIOR, set!("/behavior/clips/1" "loop" = false)).saying("now plays once; it no longer loops"),
    symmetric("play-moving", BEHAVIOR, set!("/behavior/clips/1" "whileMoving" = true)),
    symmetric("play-twice", BEHAVIOR, set!("/behavior/clips/1" "repeat" = 2)),
    symmetric("play-part", BEHAVIOR, set!("/behavior/clips/1" "region" = "lid")),
    symmetric("play-other", BEHAVIOR, set!("/behavior/clips/1" "frames" = [1])).saying("now plays frame 1; it no longer plays frame 0"),
    symmetric("show-other", BEHAVIOR, set!("/behavior/states/2" "frames" = [0, 1])).saying("now plays frames 0, 1"),
    symmetric("hold", BEHAVIOR, set!("/behavior/states/0" "then" = { "kind": "hold" })).saying("now stays on its last frame"),
    symmetric("end-elsewhere", BEHAVIOR, set!("/behavior/states/2/then" "state" = "open")).saying("now ends in \"open\""),
    symmetric("step-up", BEHAVIOR, set!("/behavior/states/1" "walk" = [1])).saying("stand 1 high on its tile"),
    symmetric("unblock", BEHAVIOR, set!("/behavior/footprint" "cells" = [0])).saying("no longer blocks its tile"),
    symmetric("owner-only", BEHAVIOR, set!("/behavior" "who" = "owner")),
    symmetric("seat", BEHAVIOR, set!("/behavior" "surfacePose" = { "name": "sit", "facing": 0 })),
    symmetric("sink", BEHAVIOR, set!("/behavior" "frameGround" = [0, 1])).saying("by 1 in frame 1"),
    symmetric("spell-out-loop", "re-encoded none", set!("/behavior/states/0" "then" = { "kind": "loop" })),
    symmetric("spell-out-next", "re-encoded none", set!("/behavior/states/1/on" "all" = { "kind": "goto", "state": "closing" })),
    symmetric("spell-out-ground", "re-encoded none", set!("/behavior" "frameGround" = [0])),
    lopsided("spoil-collision", ["behavior-changed visible, new-finding breaking", "behavior-changed visible, fixed-finding none"],
        set!("" "collision_height" = 513)),
];
