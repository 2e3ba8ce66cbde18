//! Small blueprints to vary, ways to look at what was read, and a seeded generator.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use patvox_codec::Problem;
use patvox_codec::blueprint::{self, Blueprint, Inspection};
use serde_json::{Value, json};

/// A valid 2x2x2 document of one empty frame, with `changes` laid over its top level.
pub fn document(changes: Value) -> Value {
    let base = json!({
        "format": "eggox-blueprint", "version": 1, "display_name": "Peg", "item_type": "seat",
        "size": {"x": 2, "y": 2, "z": 2}, "palette": ["#000000", "#b9834f"], "rotations": 4,
        "frames": [{"voxels": []}],
    });
    with(base, changes)
}

/// A payload that carries `source`.
pub fn payload(source: &[u8]) -> Value {
    json!({"display_name": "Peg", "item_type": "seat", "voxel_source_b64": base64(source)})
}

/// `object`, with the members of `changes` added or replaced.
pub fn with(mut object: Value, changes: Value) -> Value {
    let Value::Object(changes) = changes else { panic!("{changes} is not an object") };
    object.as_object_mut().expect("only an object has members").extend(changes);
    object
}

pub fn empty_frames(count: usize) -> Value {
    vec![json!({"voxels": []}); count].into()
}

pub fn empty_layer(name: &str) -> Value {
    json!({"name": name, "visible": true, "voxels": []})
}

pub fn base64(bytes: &[u8]) -> String {
    BASE64_STANDARD.encode(bytes)
}

pub fn inspect(json: &Value) -> Inspection {
    blueprint::read_json(json.to_string().as_bytes())
}

#[track_caller]
pub fn valid(json: &Value) -> Blueprint {
    inspect(json).into_blueprint().expect("the blueprint is valid")
}

pub fn problems(inspection: &Inspection) -> Vec<Problem> {
    inspection.problems.clone().into_vec()
}

/// The ids of the broken rules, sorted.
pub fn broken(inspection: &Inspection) -> Vec<&'static str> {
    let mut ids: Vec<_> = problems(inspection).iter().map(|problem| problem.rule.id).collect();
    ids.sort_unstable();
    ids
}

#[track_caller]
pub fn only_problem(inspection: &Inspection) -> Problem {
    let [problem] = problems(inspection).try_into().expect("exactly one rule is broken");
    problem
}

/// SplitMix64, so that every run tries the same inputs.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn bits(&mut self, count: usize) -> Vec<bool> {
        (0..count).map(|_| self.below(2) == 1).collect()
    }
}
