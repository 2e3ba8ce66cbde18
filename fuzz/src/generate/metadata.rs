//! Blueprints whose metadata has been edited at random, so that only the reference can judge it.

use serde_json::{Value, json};

use super::mutation::mutate;
use super::{Choices, draft, spelling};
use crate::reference::json::items;

const GEOMETRY: [&str; 5] = ["size", "palette", "rotations", "frames", "voxel_source_b64"];
const WORDS: &str = "clips states interactions use who areas frameGround footprint surfacePose \
    name frames order loop whileMoving repeat region command then on walk clip onEnd kind state \
    idle stand stop reveal hold goto next cycle click step owner all step_on step_off layer group \
    walk_on sit headshot animations character solid wearable_hand";

pub fn edited_blueprint(input: &[u8]) -> String {
    let (edits, rest) = input.split_at(input.len().min(32));
    let (edits, choices) = (&mut Choices::new(edits), &mut Choices::new(rest));
    let mut json = draft::valid(choices, edits.flip());
    if edits.one_in(4) {
        rewire(choices, &mut json);
    }
    for _ in 0..edits.few(1..=4) {
        // Most rules are about behaviour, and most values are in the rig.
        match json.get_mut("behavior").filter(|_| edits.flip()) {
            Some(behavior) => mutate(edits, behavior, &[], WORDS),
            None => mutate(edits, &mut json, &GEOMETRY, WORDS),
        }
    }
    spelling::spell(choices, &json)
}

/// Gives an object with a footprint a chain of states that leads back into itself, so that the ring
/// and the way into it can have any length. One state may walk differently.
fn rewire(choices: &mut Choices<'_>, json: &mut Value) {
    let Some(cells) = json.pointer("/behavior/footprint/cells").cloned() else { return };
    let count = choices.within(1..=12);
    let (back, odd) = (choices.index(count), choices.index(count + 1));
    let states = (0..count).map(|at| {
        let next = if at + 1 == count { back } else { at + 1 };
        let then = json!({ "kind": "goto", "state": next.to_string() });
        let mut state = json!({ "name": at.to_string(), "frames": [0], "then": then });
        if at == odd || choices.one_in(4) {
            state["walk"] = cells.clone();
        }
        if at == odd {
            let tile = &mut state["walk"][choices.index(items(&cells).len())];
            *tile = json!(if *tile == 0 { -1 } else { 0 });
        }
        state
    });
    json["behavior"]["states"] = states.collect();
    json["behavior"]["interactions"] = Value::Null;
}
