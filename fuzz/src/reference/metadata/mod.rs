//! Judges all of a document or a payload but its geometry.
//!
//! Each rule is tried on its own, so one fault may break several: a state without a name is also
//! one that no `goto` finds. The rules that are no errors mean something only if there is no error.

mod behavior;
mod intent;
mod rig;
mod states;

use serde_json::Value;

use super::json::{compact_len, given, is_blank, is_one_of, is_text, is_within, items, members};
use super::{Blueprint, Broken};

pub const MAX_METADATA_BYTES: usize = 200_000;

const SHARED_KEYS: &str =
    "display_name item_type collision_height behavior zones skeleton voxel_binding_b64 revision";
const DOCUMENT_KEYS: &str = "format version size palette rotations frames id server";
const PAYLOAD_KEYS: &str = "voxel_source_b64 force";
const OBJECTS: [&str; 4] = ["solid", "seat", "bed", "water"];
const WEARABLES: [&str; 4] = ["wearable_head", "wearable_body", "wearable_legs", "wearable_hand"];

/// Whether `root` is an upload's payload. Anything else is held to be a document.
pub fn is_payload(root: &Value) -> bool {
    let has = |key| root.get(key).is_some();
    let is_document = root["format"] == "eggox-blueprint" || has("palette") && has("frames");
    let has_document_key = DOCUMENT_KEYS.split(' ').take(6).any(has);
    !is_document && (has("voxel_source_b64") || root.is_object() && !has_document_key)
}

/// The rules that `root` breaks, given that its geometry is `model`.
pub fn judge(root: &Value, model: &Blueprint) -> Broken {
    let mut item = Item { root, behavior: &root["behavior"], model, broken: Broken::default() };
    item.envelope();
    item.behavior();
    item.states();
    item.rig();
    item.intent();
    item.broken
}

struct Item<'a> {
    root: &'a Value,
    behavior: &'a Value,
    model: &'a Blueprint,
    broken: Broken,
}

impl<'a> Item<'a> {
    fn require(&mut self, rule: &'static str, holds: bool) -> bool {
        self.broken.unless(holds, rule)
    }

    /// `keys` are all that `object` may have, with spaces between them.
    fn only_keys(&mut self, object: &Value, keys: &str) {
        let is_known = |(key, _)| keys.split(' ').any(|known| known == key);
        self.require("blueprint-unknown-key", members(object).all(is_known));
    }

    fn is_character(&self) -> bool {
        self.root["item_type"] == "character"
    }

    fn is_wearable(&self) -> bool {
        is_one_of(&self.root["item_type"], &WEARABLES)
    }

    fn list(&self, key: &str) -> &'a [Value] {
        items(&self.behavior[key])
    }

    fn is_frame(&self, index: &Value) -> bool {
        is_within(index, 0..=self.model.frames.len() as i64 - 1)
    }

    fn envelope(&mut self) {
        let root = self.root;
        let (own_keys, identity) = if is_payload(root) {
            self.require("blueprint-identity", given(root, "force").is_none_or(Value::is_boolean));
            (PAYLOAD_KEYS, &["revision"][..])
        } else {
            let is_current =
                root["format"] == "eggox-blueprint" && is_within(&root["version"], 1..=1);
            self.require("blueprint-format", is_current);
            (DOCUMENT_KEYS, &["id", "revision", "server"][..])
        };
        self.only_keys(root, &format!("{SHARED_KEYS} {own_keys}"));
        for value in identity.iter().filter_map(|key| given(root, key)) {
            self.require("blueprint-identity", is_text(value, 1..=usize::MAX));
        }

        let (name, item_type) = (&root["display_name"], &root["item_type"]);
        let is_seen = name.as_str().is_some_and(|name| !name.chars().all(is_blank));
        self.require("blueprint-name", is_seen && is_text(name, 1..=80));
        let is_known = is_one_of(item_type, &OBJECTS) || self.is_wearable() || self.is_character();
        self.require("blueprint-item-type", is_known);

        let height = given(root, "collision_height");
        self.require("blueprint-collision-height", height.is_none_or(|it| is_within(it, 0..=512)));
        let has_floor = height.or(given(self.behavior, "footprint")).is_some();
        let is_tall_solid = item_type == "solid" && self.model.size[2] > 24;
        self.require("blueprint-tall-solid", !is_tall_solid || has_floor);

        for key in ["behavior", "zones", "skeleton"] {
            self.require("budget-metadata", compact_len(&root[key]) <= MAX_METADATA_BYTES);
        }
    }
}
