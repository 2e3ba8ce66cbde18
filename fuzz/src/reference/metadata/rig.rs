//! The skeleton, the binding and the zones.

use serde_json::Value;

use super::Item;
use crate::reference::base64;
use crate::reference::json::{given, is_list, is_within, items};
use crate::reference::verdict::all_differ;

const AXES: [&str; 3] = ["x", "y", "z"];

fn all(list: &Value, is_sound: fn(&Value) -> bool) -> bool {
    is_list(list, 0..=usize::MAX, is_sound)
}

fn is_vector(value: &Value) -> bool {
    is_list(value, 3..=3, Value::is_number)
}

fn is_point(value: &Value) -> bool {
    AXES.iter().all(|axis| value[axis].is_number())
}

fn is_named(value: &Value) -> bool {
    value["id"].is_string() && value["name"].is_string()
}

fn is_bone(bone: &Value) -> bool {
    is_named(bone)
        && bone.get("parent_id").is_some_and(|parent| parent.is_null() || parent.is_string())
        && is_vector(&bone["position"])
        && is_vector(&bone["rest_rotation"])
        && bone["length"].is_number()
        && is_within(&bone["color"], 0..=0xff_ff_ff)
}

fn is_animation(animation: &Value) -> bool {
    let is_track = |track: &Value| {
        track["bone_id"].is_string()
            && all(&track["keyframes"], |key| key["t"].is_number() && is_vector(&key["rotation"]))
    };
    is_named(animation)
        && animation["duration_ms"].is_number()
        && all(&animation["tracks"], is_track)
}

fn is_zone(zone: &Value) -> bool {
    is_named(zone)
        && matches!(zone.get("layer"), Some(Value::String(_) | Value::Number(_) | Value::Null))
        && is_point(&zone["size"])
        && all(&zone["track"], |step| is_point(&step["pos"]))
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_default()
}

fn have_own_ids(list: &[Value]) -> bool {
    all_differ(list.iter().map(|each| &each["id"]))
}

impl Item<'_> {
    pub(super) fn rig(&mut self) {
        if let Some(skeleton) = given(self.root, "skeleton") {
            self.skeleton(skeleton);
        }
        if let Some(binding) = given(self.root, "voxel_binding_b64") {
            self.binding(binding.as_str().unwrap_or("?"));
        }
        if let Some(map) = given(self.root, "zones") {
            let zones = items(&map["zones"]);
            self.require("zone-shape", all(&map["zones"], is_zone) && have_own_ids(zones));
            zones.iter().for_each(|zone| self.zone(zone));
        }
    }

    pub(super) fn is_zone(&self, name: &Value) -> bool {
        let zones = items(&self.root["zones"]["zones"]);
        zones.iter().any(|zone| zone["id"] == *name || zone["name"] == *name)
    }

    fn skeleton(&mut self, skeleton: &Value) {
        self.require("rig-shape", all(&skeleton["bones"], is_bone));
        self.require(
            "rig-shape",
            skeleton.get("animations").is_none_or(|it| all(it, is_animation)),
        );
        let [bones, animations] = ["bones", "animations"].map(|key| items(&skeleton[key]));
        self.require("rig-bone-count", bones.len() <= 32);
        self.require("rig-repeated-id", have_own_ids(bones) && have_own_ids(animations));

        let find = |id: &Value| bones.iter().find(|bone| bone["id"] == *id);
        for bone in bones {
            // A line of ancestors that is longer than the list goes round.
            let mut line = std::iter::successors(Some(bone), |bone| find(&bone["parent_id"]))
                .take(bones.len());
            self.require("rig-parent", line.any(|bone| bone["parent_id"].is_null()));
            self.require("rig-negative", number(&bone["length"]) >= 0.0);
        }
        for animation in animations {
            let duration = number(&animation["duration_ms"]);
            self.require("rig-negative", duration >= 0.0);
            for track in items(&animation["tracks"]) {
                self.require("rig-unknown-bone", find(&track["bone_id"]).is_some());
                let is_reached = |key: &Value| (0.0..=duration).contains(&number(&key["t"]));
                self.require(
                    "rig-keyframe-time",
                    duration < 0.0 || items(&track["keyframes"]).iter().all(is_reached),
                );
            }
        }
    }

    fn binding(&mut self, text: &str) {
        let Some(cells) = base64::decode_padded(text) else {
            self.require("blueprint-base64", false);
            return;
        };
        self.require("blueprint-trailing-bits", base64::encode_standard(&cells) == text);
        let bones = items(&self.root["skeleton"]["bones"]).len();
        self.require("rig-binding", cells.len() == self.model.size.iter().product::<usize>());
        self.require("rig-binding", cells.iter().all(|&cell| usize::from(cell) <= bones));
    }

    fn zone(&mut self, zone: &Value) {
        self.require("zone-track", items(&zone["track"]).len() == self.model.frames.len());
        let is_headshot = zone["id"] == "headshot" || zone["name"] == "headshot";
        for (axis, side) in AXES.into_iter().zip(self.model.size) {
            let (start, size) =
                (number(&zone["track"][0]["pos"][axis]), number(&zone["size"][axis]));
            let is_inside =
                [start, start + size].iter().all(|end| (0.0..=side as f64).contains(end));
            self.require("zone-headshot", !is_headshot || is_inside);
            self.require("rig-negative", size >= 0.0);
        }
    }
}
