//! Valid skeletons and zones, with the editor's own keys among those of the format.

use serde_json::{Value, json};

use super::draft::Stage;
use super::{Choices, Optional as _};

/// Among them are the numbers that JavaScript and Rust print differently.
fn number(choices: &mut Choices<'_>) -> f64 {
    choices.pick(&[0.0, 1.0, -0.0, -2.5, 0.1, 1e-7, 3e9, 1e20, 1e21, f64::MAX])
}

fn vector(choices: &mut Choices<'_>) -> [f64; 3] {
    [(); 3].map(|()| number(choices))
}

/// Adds keys that the format does not define, at times more than a small object holds.
fn with_extras(choices: &mut Choices<'_>, mut object: Value) -> Value {
    for key in 0..choices.pick(&[0, 0, 0, 1, 2, 14]) {
        object[(key * 7).to_string()] = json!([{ "a/b~": number(choices) }, null, true]);
    }
    object
}

pub fn bone(id: &str, parent: Option<&str>) -> Value {
    json!({
        "id": id, "name": "", "parent_id": parent,
        "position": [0, 0, 0], "rest_rotation": [0, 0, 0], "length": 1, "color": 0,
    })
}

/// The first bone is a root. When furnished, there are two animations with a keyframe each.
pub fn skeleton(choices: &mut Choices<'_>, stage: &Stage) -> Value {
    let id = |bone: usize| format!("bone {bone}");
    let mut list = Vec::from_iter((0..stage.bones).map(|position| {
        let parent = (position > 0 && choices.flip()).then(|| id(choices.index(position)));
        let mut bone = bone(&id(position), parent.as_deref());
        bone["position"] = json!(vector(choices));
        bone["color"] = json!(choices.pick(&[0, 0x80_40_20, 0xff_ff_ff]));
        with_extras(choices, bone)
    }));
    // A child may be listed before its parent.
    choices.noise().shuffle(&mut list[1..]);

    let least = usize::from(stage.furnished);
    let mut skeleton = json!({ "bones": list });
    if stage.has(choices) {
        let animations = (0..choices.within(2 * least..=2)).map(|position| {
            let tracks = choices.list(least..=3, |choices| {
                let keyframes = choices.list(
                    least..=3,
                    |choices| json!({ "t": number(choices), "rotation": vector(choices) }),
                );
                json!({ "bone_id": id(choices.index(stage.bones)), "keyframes": keyframes })
            });
            json!({
                "id": format!("move {position}"), "name": choices.text(0..=40),
                "duration_ms": number(choices), "tracks": tracks,
            })
        });
        skeleton["animations"] = animations.collect();
    }
    with_extras(choices, skeleton)
}

/// The first zone is the headshot, and the second may be anywhere.
pub fn zones(choices: &mut Choices<'_>, stage: &Stage) -> Value {
    let point = |[x, y, z]: [f64; 3]| json!({ "x": x, "y": y, "z": z });
    let zone = |choices: &mut Choices<'_>, id: &str, size, first| {
        let mut track = vec![json!({ "pos": point(vector(choices)) }); stage.frames];
        track[0]["pos"] = point(first);
        let mut zone = json!({
            "id": id, "name": choices.text(0..=40), "layer": "", "size": point(size), "track": track,
        });
        zone.optional(choices, "locked", Choices::flip);
        zone
    };
    let canvas = [stage.x, stage.y, stage.z];
    let size = canvas.map(|side| choices.within(1..=side));
    let corner = [0, 1, 2].map(|axis| choices.within(0..=canvas[axis] - size[axis]) as f64);
    let mut zones = vec![zone(choices, "headshot", size.map(|side| side as f64), corner)];
    if stage.has(choices) {
        let (size, corner) = (vector(choices), vector(choices));
        zones.push(zone(choices, "hand", size, corner));
    }
    with_extras(choices, json!({ "zones": zones }))
}
