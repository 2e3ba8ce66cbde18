//! A JSON Schema of the document, made from the limits.

use serde_json::{Value, json};

use super::ItemType;
use super::document::{FORMAT, VERSION};
use super::limits::{
    FRAME_MS, MAX_BONES, MAX_COLLISION_HEIGHT, MAX_COLOURS, MAX_DISPLAY_NAME, MAX_ENTRIES,
    MAX_FRAMES, MAX_GROUND, MAX_LAYERS, MAX_NAME, MAX_REPEAT, MAX_SEQUENCE, MAX_SIDE,
    RESERVED_COMMANDS, TILE,
};
use super::metadata::{AREA_KINDS, INTERACTION_TRIGGERS, USES};

/// A JSON Schema (draft 7, which editors know best) that every valid document satisfies.
///
/// It checks each value on its own. What takes two, such as a voxel and the canvas or a `goto`
/// and its state, is left to the readers.
pub fn json_schema() -> Value {
    let identity = nullable(json!({"type": "string", "minLength": 1}));
    let side = integer(1, MAX_SIDE);
    let colour = json!({"type": "string", "pattern": "^#[0-9A-Fa-f]{6}$"});
    let display_name = json!({"type": "string", "maxLength": MAX_DISPLAY_NAME, "pattern": "\\S"});
    let mut schema = closed(
        &[
            "format",
            "version",
            "display_name",
            "item_type",
            "size",
            "palette",
            "rotations",
            "frames",
        ],
        json!({
            "format": {"const": FORMAT},
            "version": {"const": VERSION},
            "display_name": about("The name that players see.", display_name),
            "item_type": names(&ItemType::ALL),
            "size": about(
                "The canvas, in voxels. +x runs down to the right, +y down to the left, and +z up.",
                closed(&["x", "y", "z"], json!({"x": side, "y": side, "z": side})),
            ),
            "palette": about(
                "Index 0 is an empty cell, whatever its colour.",
                list(1, MAX_COLOURS, colour),
            ),
            "rotations": about("How many views are baked.", json!({"enum": [1, 4]})),
            "frames": about("Complete poses, never changes to another.", list(1, MAX_FRAMES, frame())),
            "collision_height": nullable(integer(0, MAX_COLLISION_HEIGHT as usize)),
            "behavior": nullable(behavior()),
            "zones": nullable(zones()),
            "skeleton": nullable(skeleton()),
            "voxel_binding_b64": about(
                "For each cell, its bone's position plus one, or 0.",
                nullable(base64()),
            ),
            "id": identity,
            "revision": identity,
            "server": identity,
        }),
    );
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!("Eggox blueprint");
    schema
}

fn frame() -> Value {
    let coordinate = integer(0, MAX_SIDE - 1);
    let row = json!({
        "type": "array", "minItems": 4, "maxItems": 4,
        "items": [coordinate, coordinate, coordinate, integer(0, MAX_COLOURS - 1)],
    });
    let voxels =
        about("Rows of x, y, z and a palette index.", json!({"type": "array", "items": row}));
    let dense = about("A palette index for each cell, x fastest, as base64.", base64());
    let layer = closed(
        &["name", "visible"],
        json!({"name": text(0), "visible": {"type": "boolean"}, "voxels": voxels, "voxels_b64": dense}),
    );
    let layers = list(1, MAX_LAYERS, with_one_of(&["voxels", "voxels_b64"], layer));
    let frame = json!({
        "duration_ms": {"const": FRAME_MS},
        "voxels": voxels,
        "voxels_b64": dense,
        "layers": about("Bottom first. The last visible voxel wins.", layers),
        "activeLayer": nullable(integer(0, MAX_LAYERS - 1)),
    });
    with_one_of(&["voxels", "voxels_b64", "layers"], closed(&[], frame))
}

fn behavior() -> Value {
    let entries = |entry| nullable(list(0, MAX_ENTRIES, entry));
    let cycle = closed(&["kind"], json!({"kind": {"const": "cycle"}, "state": true}));
    let interaction =
        json!({"trigger": names(&INTERACTION_TRIGGERS), "action": {"anyOf": [cycle, goto()]}});
    let side = integer(1, MAX_SIDE);
    let footprint = json!({"sizeX": side, "sizeY": side, "cells": floor()});
    let pose = json!({"name": {"const": "sit"}, "facing": integer(0, 3)});
    let area = json!({"kind": names(&AREA_KINDS), "name": text(1)});
    let members = json!({
        "clips": entries(clip()),
        "states": about("Each placed copy starts in the first.", entries(state())),
        "interactions": entries(closed(&["trigger", "action"], interaction)),
        "use": nullable(names(&USES)),
        "who": nullable(json!({"type": "string", "examples": ["owner"]})),
        "areas": about("The parts that can be clicked.", entries(closed(&["kind", "name"], area))),
        "frameGround": about(
            "For each frame, how many voxels are under the floor.",
            nullable(list(0, MAX_FRAMES, integer(0, MAX_GROUND))),
        ),
        "footprint": nullable(closed(&["sizeX", "sizeY", "cells"], footprint)),
        "surfacePose": nullable(closed(&["name", "facing"], pose)),
    });
    closed(&[], members)
}

fn clip() -> Value {
    let command = json!({
        "type": "string",
        "pattern": format!("^[a-z0-9_-]{{1,{MAX_NAME}}}$"),
        "not": {"enum": RESERVED_COMMANDS},
    });
    let members = json!({
        "name": text(1),
        "frames": sequence(),
        "order": about("On a character, positions in the clip's own frames.", nullable(sequence())),
        "loop": {"type": "boolean", "default": true},
        "whileMoving": {"type": "boolean", "default": false},
        "repeat": nullable(integer(1, MAX_REPEAT as usize)),
        "region": about("The one layer or zone that the clip animates.", nullable(text(1))),
        "command": nullable(command),
    });
    closed(&["name", "frames"], members)
}

fn state() -> Value {
    let kind = |kinds: &[&str]| closed(&["kind"], json!({"kind": {"enum": kinds}}));
    let action = json!({"anyOf": [kind(&["next"]), goto()]});
    let mut on = closed(&[], json!({"all": action, "step_on": action, "step_off": action}));
    let area = format!("^({}):", AREA_KINDS.map(|(kind, _)| kind).join("|"));
    on["patternProperties"] = json!({area: action});
    let current = json!({
        "name": text(1),
        "frames": sequence(),
        "then": about(
            "What follows when the frames have played.",
            json!({"anyOf": [kind(&["loop", "hold"]), goto()]}),
        ),
        "on": about("What using the object does, once the state loops or holds.", on),
        "walk": floor(),
        "onEnd": {"type": "null"},
    });
    let older = json!({"name": text(1), "clip": text(1), "onEnd": nullable(text(1))});
    json!({"anyOf": [closed(&["name", "frames"], current), closed(&["name", "clip"], older)]})
}

fn goto() -> Value {
    closed(&["kind", "state"], json!({"kind": {"const": "goto"}, "state": text(1)}))
}

fn sequence() -> Value {
    list(1, MAX_SEQUENCE, integer(0, MAX_FRAMES - 1))
}

fn floor() -> Value {
    let cell = json!({"type": "integer", "minimum": -1, "maximum": MAX_SIDE});
    let cells = list(1, MAX_SIDE.div_ceil(TILE).pow(2), cell);
    about("For each tile, x fastest: -1 to block, 0 to pass, or a height to stand at.", cells)
}

fn zones() -> Value {
    let (string, number) = (json!({"type": "string"}), json!({"type": "number"}));
    let point = open(json!({"x": number, "y": number, "z": number}));
    let track = list(1, MAX_FRAMES, open(json!({"pos": point})));
    let zone = open(json!({
        "id": string,
        "name": string,
        "layer": {"anyOf": [string, number, {"type": "null"}]},
        "size": point,
        "track": about("The box's minimum corner on each frame.", track),
    }));
    open(json!({"zones": {"type": "array", "items": zone}}))
}

fn skeleton() -> Value {
    let (string, number) = (json!({"type": "string"}), json!({"type": "number"}));
    let vector = list(3, 3, number.clone());
    let any_number_of = |item| json!({"type": "array", "items": open(item)});
    let bone = open(json!({
        "id": string, "name": string, "parent_id": nullable(string.clone()),
        "position": vector, "rest_rotation": vector, "length": number, "color": integer(0, 0xff_ff_ff),
    }));
    let keyframes = any_number_of(json!({"t": number, "rotation": vector}));
    let tracks = any_number_of(json!({"bone_id": string, "keyframes": keyframes}));
    let mut skeleton = open(json!({"bones": list(0, MAX_BONES, bone)}));
    skeleton["properties"]["animations"] = any_number_of(
        json!({"id": string, "name": string, "duration_ms": number, "tracks": tracks}),
    );
    skeleton
}

/// An object with no keys but these.
fn closed(required: &[&str], properties: Value) -> Value {
    json!({"type": "object", "required": required, "properties": properties, "additionalProperties": false})
}

/// An object with all of these keys, and any others.
fn open(properties: Value) -> Value {
    let required =
        Vec::from_iter(properties.as_object().into_iter().flat_map(|members| members.keys()));
    json!({"type": "object", "required": required, "properties": properties})
}

fn with_one_of(keys: &[&str], mut object: Value) -> Value {
    object["oneOf"] = keys.iter().map(|key| json!({"required": [key]})).collect();
    object
}

fn list(least: usize, most: usize, item: Value) -> Value {
    json!({"type": "array", "minItems": least, "maxItems": most, "items": item})
}

fn integer(least: usize, most: usize) -> Value {
    json!({"type": "integer", "minimum": least, "maximum": most})
}

fn text(least: usize) -> Value {
    json!({"type": "string", "minLength": least, "maxLength": MAX_NAME})
}

/// A pattern with groups of four would overflow a validator's stack on a large grid.
fn base64() -> Value {
    json!({"type": "string", "pattern": "^[A-Za-z0-9+/]*={0,2}$"})
}

fn names<T>(choices: &[(&str, T)]) -> Value {
    json!({"enum": Vec::from_iter(choices.iter().map(|(name, _)| name))})
}

/// Unlike `anyOf`, this keeps a validator's message about the value itself.
fn nullable(mut schema: Value) -> Value {
    match schema.get_mut("enum") {
        Some(Value::Array(choices)) => choices.push(Value::Null),
        _ => schema["type"] = json!([schema["type"], "null"]),
    }
    schema
}

fn about(description: &str, mut schema: Value) -> Value {
    schema["description"] = json!(description);
    schema
}
