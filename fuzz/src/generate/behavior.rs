//! Valid `behavior` maps, which give no warning either.

use serde_json::{Value, json};

use super::draft::{Role, Stage};
use super::{Choices, Optional as _};

pub fn behavior(choices: &mut Choices<'_>, stage: &Stage) -> Value {
    let mut behavior = match stage.role {
        Role::Character => json!({ "clips": character_clips(choices, stage) }),
        Role::Wearable => json!({ "clips": [] }),
        Role::Object | Role::Plain => object(choices, stage),
    };
    behavior.nullable(choices, "frameGround", |choices| {
        choices.list(0..=stage.frames, |choices| choices.few(0..=stage.z.min(64)))
    });
    behavior
}

/// A name of up to 24 characters that no other position has.
fn name(choices: &mut Choices<'_>, position: usize) -> String {
    format!("{position:x}{}", choices.text(0..=23))
}

fn sequence(choices: &mut Choices<'_>, longest: usize, below: usize) -> Vec<usize> {
    choices.list(1..=longest, |choices| choices.index(below))
}

fn clip(choices: &mut Choices<'_>, stage: &Stage, name: &str, frames: &[usize]) -> Value {
    let mut clip = json!({ "name": name, "frames": frames });
    clip.optional(choices, "loop", Choices::flip);
    clip.optional(choices, "whileMoving", Choices::flip);
    clip.nullable(choices, "repeat", |choices| choices.few(1..=20));
    clip.nullable(choices, "region", |_| stage.layer_name.clone());
    clip
}

fn command(choices: &mut Choices<'_>, position: usize) -> String {
    format!("{position:x}{}", &"az_09-".repeat(4)[..choices.few(0..=23)])
}

/// `walk`, `idle`, and as many more as there are frames for.
fn character_clips(choices: &mut Choices<'_>, stage: &Stage) -> Vec<Value> {
    if stage.frames < 2 {
        return Vec::new();
    }
    let mut unowned = Vec::from_iter(0..stage.frames);
    choices.noise().shuffle(&mut unowned);
    let count = choices.few(3..=12).min(stage.frames);
    let clips = (0..count).map(|position| {
        let (name, most_frames, most_steps) = match ["walk", "idle"].get(position) {
            Some(&name) => (name.to_owned(), 8, 16),
            None => (name(choices, position), 32, 64),
        };
        let spare = unowned.len() - (count - position - 1);
        let frames = Vec::from_iter(unowned.drain(..choices.few(1..=most_frames.min(spare))));
        let mut clip = clip(choices, stage, &name, &frames);
        clip.nullable(choices, "order", |choices| sequence(choices, most_steps, frames.len()));
        if position >= 2 {
            clip.nullable(choices, "command", |choices| command(choices, position));
        }
        clip
    });
    clips.collect()
}

/// When furnished, an object has two clips, of which no state plays the second, a footprint, and
/// two states in the current form.
fn object(choices: &mut Choices<'_>, stage: &Stage) -> Value {
    let least = if stage.furnished { 2 } else { 0 };
    let clips = (0..choices.few(least..=12)).map(|position| {
        let (name, frames) = (name(choices, position), sequence(choices, 64, stage.frames));
        let mut clip = clip(choices, stage, &name, &frames);
        clip.nullable(choices, "command", |choices| command(choices, position));
        clip
    });
    let mut behavior = json!({ "clips": Vec::from_iter(clips) });
    if stage.has(choices) {
        behavior["footprint"] =
            json!({ "sizeX": stage.x, "sizeY": stage.y, "cells": floor(choices, stage) });
    }
    behavior.nullable(
        choices,
        "surfacePose",
        |choices| json!({ "name": "sit", "facing": choices.index(4) }),
    );
    let machine = Machine {
        stage,
        triggers: usage(choices, stage, &mut behavior),
        names: (0..choices.few(least..=12)).map(|position| name(choices, position)).collect(),
        clip: behavior.pointer("/clips/0/name").cloned(),
        has_footprint: behavior.get("footprint").is_some(),
    };
    if !machine.names.is_empty() {
        let states = (0..machine.names.len()).map(|position| machine.state(choices, position));
        behavior["states"] = states.collect();
        behavior.nullable(choices, "interactions", |choices| {
            choices.list(0..=12, |choices| machine.interaction(choices))
        });
    }
    behavior
}

fn floor(choices: &mut Choices<'_>, stage: &Stage) -> Vec<i64> {
    (0..stage.tiles).map(|_| choices.pick(&[0, -1, 1, stage.z as i64])).collect()
}

/// Decides how the object is used, and returns the keys that `on` may then have.
fn usage(choices: &mut Choices<'_>, stage: &Stage, behavior: &mut Value) -> Vec<String> {
    if !stage.has(choices) {
        return Vec::new();
    }
    if choices.flip() {
        behavior["use"] = json!("step");
        return vec!["step_on".to_owned(), "step_off".to_owned()];
    }
    let areas = choices.list(0..=12, |choices| match &stage.layer_name {
        Some(layer) if choices.flip() => ("layer", layer.clone()),
        _ => ("group", choices.text(1..=24)),
    });
    behavior["use"] = json!("click");
    behavior["areas"] =
        areas.iter().map(|(kind, name)| json!({ "kind": kind, "name": name })).collect();
    behavior.nullable(choices, "who", |_| "owner");
    areas.iter().map(|(kind, name)| format!("{kind}:{name}")).chain(["all".to_owned()]).collect()
}

/// Each state leads to the one after it, so that all can be reached.
struct Machine<'a> {
    stage: &'a Stage,
    names: Vec<String>,
    triggers: Vec<String>,
    clip: Option<Value>,
    has_footprint: bool,
}

impl Machine<'_> {
    fn state(&self, choices: &mut Choices<'_>, position: usize) -> Value {
        let following = &self.names[(position + 1) % self.names.len()];
        let mut state = json!({ "name": self.names[position] });
        let may_be_old = !self.stage.furnished || position >= 2;
        if let Some(clip) = self.clip.as_ref().filter(|_| may_be_old && choices.one_in(3)) {
            state["clip"] = clip.clone();
            state["onEnd"] = json!(following);
            return state;
        }
        state["frames"] = json!(sequence(choices, 64, self.stage.frames));
        let onward = json!({ "kind": "goto", "state": following });
        if self.triggers.is_empty() || choices.flip() {
            state["then"] = onward;
            return state;
        }
        // A state that waits to be used is in no endless chain, so it may walk as it likes.
        state.optional(
            choices,
            "then",
            |choices| json!({ "kind": choices.pick(&["loop", "hold"]) }),
        );
        if self.has_footprint {
            state.optional(choices, "walk", |choices| floor(choices, self.stage));
        }
        state["on"][choices.pick(&self.triggers)] = self.goto(choices);
        state["on"][choices.pick(&self.triggers)] =
            choices.pick(&[onward, json!({ "kind": "next" })]);
        state
    }

    fn goto(&self, choices: &mut Choices<'_>) -> Value {
        json!({ "kind": "goto", "state": choices.pick(&self.names) })
    }

    fn interaction(&self, choices: &mut Choices<'_>) -> Value {
        let action = match choices.index(3) {
            0 => json!({ "kind": "cycle" }),
            1 => json!({ "kind": "cycle", "state": "is ignored" }),
            _ => self.goto(choices),
        };
        json!({ "trigger": choices.pick(&["walk_on", "walk_off", "click_in_range"]), "action": action })
    }
}
