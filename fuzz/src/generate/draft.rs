//! Whole documents and payloads: valid, or with one named flaw.

use serde_json::{Value, json};

use super::flaws::{self, Edit, Flaw};
use super::{Choices, Optional as _};
use super::{base64, behavior, cells, document, model, named, rig, spelling};
use crate::reference::{self, Blueprint};

/// What an item is, as far as its metadata is concerned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Object,
    Character,
    Wearable,
    /// An object with no metadata to depend on its geometry.
    Plain,
}

/// What metadata must agree with, and what a flaw must know to go just past a limit.
#[derive(Debug)]
pub(super) struct Stage {
    pub role: Role,
    /// Whether the optional parts that flaws edit must all be there.
    pub furnished: bool,
    pub x: usize,
    pub y: usize,
    pub z: usize,
    pub volume: usize,
    pub tiles: usize,
    pub colours: usize,
    pub frames: usize,
    pub bones: usize,
    /// A layer of the last frame, which no flaw replaces.
    pub layer_name: Option<String>,
}

impl Stage {
    fn new(choices: &mut Choices<'_>, model: &Blueprint, flaw: Option<&Flaw>) -> Self {
        let any_role = choices.pick(&[Role::Object, Role::Character, Role::Wearable]);
        let [x, y, z] = model.size;
        let layer = model.frames.last().and_then(|frame| frame.layers.first());
        Self {
            role: flaw.and_then(|flaw| flaw.role).unwrap_or(any_role),
            furnished: flaw.is_some(),
            x,
            y,
            z,
            volume: x * y * z,
            tiles: x.div_ceil(32) * y.div_ceil(32),
            colours: model.palette.len(),
            frames: model.frames.len(),
            bones: choices.few(1..=32),
            layer_name: layer.map(|layer| layer.name.clone()).filter(|name| !name.is_empty()),
        }
    }

    /// Whether to include an optional part that flaws edit.
    pub fn has(&self, choices: &mut Choices<'_>) -> bool {
        self.furnished || choices.flip()
    }
}

/// A document or a payload, and the truth about it.
#[derive(Debug)]
pub struct Draft {
    pub bytes: Vec<u8>,
    /// The geometry that it was written from.
    pub model: Blueprint,
    /// Its flaw, and the pointer at or below which that must be reported.
    pub flaw: Option<(&'static Flaw, &'static str)>,
}

impl Draft {
    /// The first line of `input` may name a flaw.
    pub fn generate(input: &[u8]) -> Self {
        let (flaw, choices) = &mut named(input, flaws::all(), |flaw| flaw.name);
        let (flaw, layered) = (*flaw, choices.flip());
        let model = model::generate(choices, layered, if flaw.is_some() { 3 } else { 1 });
        let stage = Stage::new(choices, &model, flaw);
        // With a full palette, no byte of a dense grid could be past it.
        let flaw = flaw.filter(|flaw| (flaw.name, stage.colours) != ("dense-past-palette", 256));
        let edits = flaw.map_or_else(Vec::new, |flaw| (flaw.edits)(&stage));

        let mut json = container(choices, &model, &edits);
        details(choices, &stage, &mut json);
        let place = edits.into_iter().fold("", |_, edit| flaws::apply(&mut json, edit));
        let text = spelling::spell(choices, &json);
        let bytes = match flaw.and_then(|flaw| flaw.save) {
            Some(save) => save(&text),
            None => text.into_bytes(),
        };
        Self { bytes, model, flaw: flaw.map(|flaw| (flaw, place)) }
    }
}

/// A valid document or payload. A `furnished` one has most optional parts.
pub(super) fn valid(choices: &mut Choices<'_>, furnished: bool) -> Value {
    let layered = choices.flip();
    let model = model::generate(choices, layered, if furnished { 3 } else { 1 });
    let stage = Stage { furnished, ..Stage::new(choices, &model, None) };
    let mut json = container(choices, &model, &[]);
    details(choices, &stage, &mut json);
    json
}

/// The keys of a document or of a payload, whichever has a place for `edits`.
fn container(choices: &mut Choices<'_>, model: &Blueprint, edits: &[Edit]) -> Value {
    let touches = |keys: &[&str]| {
        edits.iter().any(|(pointer, _)| keys.iter().any(|key| pointer.starts_with(key)))
    };
    let needs_document =
        touches(&["/format", "/version", "/size", "/palette", "/rotations", "/frames", "/id"]);
    let mut json;
    if touches(&["/voxel_source_b64", "/force"]) || !needs_document && choices.one_in(3) {
        json = json!({ "voxel_source_b64": base64(&reference::source::encode(model)) });
        json.nullable(choices, "force", Choices::flip);
    } else {
        json = document::document(choices, model);
        json.nullable(choices, "id", |choices| choices.text(1..=40));
        json.nullable(choices, "server", |_| "https://eggox.example");
    }
    json.nullable(choices, "revision", |choices| choices.text(1..=40));
    json
}

fn details(choices: &mut Choices<'_>, stage: &Stage, json: &mut Value) {
    let item_type = choices.pick(match stage.role {
        Role::Object | Role::Plain => &["solid", "seat", "bed", "water"][..],
        Role::Character => &["character"],
        Role::Wearable => &["wearable_head", "wearable_body", "wearable_legs", "wearable_hand"],
    });
    json["item_type"] = json!(item_type);
    json["display_name"] = json!(choices.text(1..=80));
    json.nullable(choices, "collision_height", |choices| choices.few(0..=512));
    if item_type == "solid" && (stage.z > 24 || stage.role == Role::Plain) {
        json["collision_height"] = json!(stage.z);
    }
    if stage.role == Role::Plain {
        return;
    }
    if stage.has(choices) {
        json["behavior"] = behavior::behavior(choices, stage);
    }
    if stage.has(choices) {
        json["zones"] = rig::zones(choices, stage);
    }
    let mut bones = 0;
    if stage.has(choices) {
        json["skeleton"] = rig::skeleton(choices, stage);
        bones = stage.bones;
    }
    json.nullable(choices, "voxel_binding_b64", |choices| {
        base64(&cells::cells(choices, stage.volume, bones + 1))
    });
}
