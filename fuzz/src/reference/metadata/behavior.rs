//! Clips, the floor and the way of use.

use serde_json::Value;

use super::Item;
use crate::reference::json::{given, integer, is_list, is_one_of, is_text, is_within, items};
use crate::reference::verdict::all_differ;

const KEYS: &str = "clips states interactions use who areas frameGround footprint surfacePose";
const RESERVED: [&str; 5] = ["stand", "stop", "reveal", "walk", "idle"];

impl Item<'_> {
    pub(super) fn behavior(&mut self) {
        let behavior = self.behavior;
        self.require("behavior-shape", behavior.is_null() || behavior.is_object());
        self.only_keys(behavior, KEYS);
        for list in
            ["clips", "states", "interactions"].iter().filter_map(|key| given(behavior, key))
        {
            self.require("behavior-shape", is_list(list, 0..=12, Value::is_object));
        }
        self.clips();
        self.floor();
        self.usage();
    }

    pub(super) fn is_locomotion(&self, clip: &Value) -> bool {
        self.is_character() && is_one_of(&clip["name"], &["walk", "idle"])
    }

    fn clips(&mut self) {
        let clips = self.list("clips");
        clips.iter().for_each(|clip| self.clip(clip));
        self.require("clip-wearable", clips.is_empty() || !self.is_wearable());
        self.require("clip-name", all_differ(clips.iter().map(|clip| &clip["name"])));
        let commands = clips.iter().filter_map(|clip| given(clip, "command"));
        self.require("clip-command", all_differ(commands));
        if self.is_character() {
            let owned = clips.iter().flat_map(|clip| items(&clip["frames"])).filter_map(integer);
            self.require("clip-shared-frame", all_differ(owned));
            let has = |name| clips.iter().any(|clip| clip["name"] == name);
            self.require("clip-locomotion", clips.is_empty() || has("walk") && has("idle"));
        }
    }

    fn clip(&mut self, clip: &Value) {
        self.only_keys(clip, "name frames order loop whileMoving repeat region command");
        self.require("clip-name", is_text(&clip["name"], 1..=24));
        let (most_frames, most_steps) = match (self.is_character(), self.is_locomotion(clip)) {
            (true, true) => (8, 16),
            (true, false) => (32, 64),
            (false, _) => (64, 0),
        };
        let frames = &clip["frames"];
        self.require("clip-frames", is_list(frames, 1..=most_frames, |at| self.is_frame(at)));
        if let Some(order) = given(clip, "order") {
            let is_owned = |at: &Value| is_within(at, 0..=items(frames).len() as i64 - 1);
            self.require("clip-order", is_list(order, 1..=most_steps, is_owned));
        }
        for switch in ["loop", "whileMoving"].iter().filter_map(|key| clip.get(key)) {
            self.require("clip-option", switch.is_boolean());
        }
        self.require("clip-option", given(clip, "repeat").is_none_or(|it| is_within(it, 1..=20)));
        if let Some(region) = given(clip, "region") {
            self.require("clip-option", is_text(region, 1..=24));
            self.require("behavior-unknown-layer", self.is_layer(region) || self.is_zone(region));
        }
        if let Some(command) = given(clip, "command") {
            let is_plain = |c| matches!(c, 'a'..='z' | '0'..='9' | '_' | '-');
            let is_word = command.as_str().is_some_and(|word| word.chars().all(is_plain));
            let is_free =
                !is_one_of(command, &RESERVED) && !is_one_of(&clip["name"], &["walk", "idle"]);
            self.require("clip-command", is_word && is_free && is_text(command, 1..=24));
        }
    }

    pub(super) fn is_layer(&self, name: &Value) -> bool {
        self.model.frames.iter().flat_map(|frame| &frame.layers).any(|layer| *name == *layer.name)
    }

    /// Whether `cells` has a height for each tile of the canvas.
    pub(super) fn is_floor(&self, cells: &Value) -> bool {
        let [x, y, z] = self.model.size;
        let tiles = x.div_ceil(32) * y.div_ceil(32);
        is_list(cells, tiles..=tiles, |cell| is_within(cell, -1..=z as i64))
    }

    fn floor(&mut self) {
        let [x, y, z] = self.model.size.map(|side| side as i64);
        if let Some(cuts) = given(self.behavior, "frameGround") {
            let is_cut = |cut: &Value| is_within(cut, 0..=z.min(64));
            self.require("behavior-ground", is_list(cuts, 0..=self.model.frames.len(), is_cut));
        }
        if let Some(footprint) = given(self.behavior, "footprint") {
            self.only_keys(footprint, "sizeX sizeY cells");
            let fits = is_within(&footprint["sizeX"], x..=x)
                && is_within(&footprint["sizeY"], y..=y)
                && self.is_floor(&footprint["cells"]);
            self.require("behavior-footprint", fits && !self.is_character());
        }
        if let Some(pose) = given(self.behavior, "surfacePose") {
            self.only_keys(pose, "name facing");
            let sits = pose["name"] == "sit" && is_within(&pose["facing"], 0..=3);
            self.require("behavior-pose", sits && !self.is_character());
        }
    }

    fn usage(&mut self) {
        let [way, who, areas] = ["use", "who", "areas"].map(|key| given(self.behavior, key));
        self.require("behavior-use", way.is_none_or(|way| is_one_of(way, &["click", "step"])));
        self.require("behavior-use", who.is_none_or(Value::is_string));
        let is_area = |area: &Value| {
            is_one_of(&area["kind"], &["layer", "group"]) && is_text(&area["name"], 1..=24)
        };
        self.require("behavior-area", areas.is_none_or(|areas| is_list(areas, 0..=12, is_area)));
        for area in self.list("areas") {
            self.only_keys(area, "kind name");
            let is_known = area["kind"] != "layer" || self.is_layer(&area["name"]);
            self.require("behavior-unknown-layer", is_known);
        }
        let has_options = who.is_some() || !self.list("areas").is_empty();
        self.require("behavior-click-option", !has_options || self.behavior["use"] == "click");
        self.require("behavior-click-option", who.is_none_or(|who| who == "owner"));
    }
}
