//! Object states, in the current form and the older one.

use std::collections::BTreeSet;

use serde_json::Value;

use super::Item;
use crate::reference::json::{given, integer, is_list, is_one_of, is_text, items, members};
use crate::reference::verdict::all_differ;

impl<'a> Item<'a> {
    pub(super) fn states(&mut self) {
        let states = self.list("states");
        self.require("state-name", all_differ(states.iter().map(|state| &state["name"])));
        states.iter().for_each(|state| self.state(state));
        for interaction in self.list("interactions") {
            self.only_keys(interaction, "trigger action");
            let triggers = ["walk_on", "walk_off", "click_in_range"];
            self.require("state-trigger", is_one_of(&interaction["trigger"], &triggers));
            self.action(&interaction["action"], &["cycle", "goto"]);
        }
        // The rest takes time that grows quickly, and a longer list is an error anyway.
        if states.len() <= 12 {
            (0..states.len()).for_each(|start| self.ring(start));
            self.require("state-unreachable", self.reachable().len() == states.len());
        }
    }

    fn state(&mut self, state: &Value) {
        self.only_keys(state, "name frames then on walk clip onEnd");
        self.require("state-name", is_text(&state["name"], 1..=24));
        let has = |key| state.get(key).is_some();
        let is_old = has("clip") || given(state, "onEnd").is_some();
        let is_new = ["frames", "then", "on", "walk"].into_iter().any(has);
        self.require("state-form", is_old != is_new && (has("clip") || has("frames")));

        if let Some(frames) = state.get("frames") {
            self.require("state-frames", is_list(frames, 1..=64, |at| self.is_frame(at)));
        }
        self.require("state-frames", !has("clip") || self.clip_of(state).is_some());
        if let Some(next) = given(state, "onEnd") {
            self.require("state-target", self.position(next).is_some());
        }
        if let Some(then) = state.get("then") {
            self.action(then, &["loop", "hold", "goto"]);
        }
        if let Some(on) = state.get("on") {
            self.require("state-trigger", on.is_object() && given(self.behavior, "use").is_some());
            for (trigger, action) in members(on) {
                self.require("state-trigger", self.is_trigger(trigger));
                self.action(action, &["next", "goto"]);
            }
        }
        if let Some(cells) = state.get("walk") {
            let has_footprint = given(self.behavior, "footprint").is_some();
            self.require("state-walk", has_footprint && self.is_floor(cells));
        }
    }

    fn is_trigger(&self, key: &str) -> bool {
        let is_area = |(kind, name): (&str, &str)| {
            self.list("areas").iter().any(|area| area["kind"] == kind && area["name"] == name)
        };
        match self.behavior["use"].as_str() {
            Some("click") => key == "all" || key.split_once(':').is_some_and(is_area),
            Some("step") => key == "step_on" || key == "step_off",
            _ => false,
        }
    }

    fn action(&mut self, action: &Value, kinds: &[&str]) {
        self.require("state-action", is_one_of(&action["kind"], kinds));
        let may_name_state = is_one_of(&action["kind"], &["goto", "cycle"]);
        self.only_keys(action, if may_name_state { "kind state" } else { "kind" });
        if action["kind"] == "goto" {
            self.require("state-action", action["state"].is_string());
            self.require("state-target", self.position(&action["state"]).is_some());
        }
    }

    fn position(&self, name: &Value) -> Option<usize> {
        self.list("states").iter().position(|state| name.is_string() && state["name"] == *name)
    }

    pub(super) fn clip_of(&self, state: &Value) -> Option<&'a Value> {
        let name = state["clip"].as_str()?;
        self.list("clips").iter().find(|clip| clip["name"] == name)
    }

    /// The heights of the tiles while the object is in `state`.
    pub(super) fn floor_of(&self, state: &Value) -> Vec<Option<i64>> {
        let cells = state.get("walk").unwrap_or(&self.behavior["footprint"]["cells"]);
        items(cells).iter().map(integer).collect()
    }

    /// If `then` leads from a state back to itself, all states on the way walk as it does.
    fn ring(&mut self, start: usize) {
        let states = self.list("states");
        let (mut at, mut walks_alike) = (start, true);
        for _ in states {
            let then = &states[at]["then"];
            let Some(next) = self.position(&then["state"]).filter(|_| then["kind"] == "goto")
            else {
                return;
            };
            at = next;
            walks_alike &= self.floor_of(&states[at]) == self.floor_of(&states[start]);
            self.require("state-endless-walk", at != start || walks_alike);
        }
    }

    fn reachable(&self) -> BTreeSet<usize> {
        let states = self.list("states");
        let mut reached = BTreeSet::from_iter(0..states.len().min(1));
        for _ in states {
            for at in reached.clone() {
                let state = &states[at];
                let actions = (self.list("interactions").iter().map(|each| &each["action"]))
                    .chain(members(&state["on"]).map(|(_, action)| action))
                    .chain([&state["then"]]);
                reached.extend(actions.filter_map(|action| match action["kind"].as_str()? {
                    "next" | "cycle" => Some((at + 1) % states.len()),
                    _ => self.position(&action["state"]),
                }));
                reached.extend(self.position(&state["onEnd"]));
            }
        }
        reached
    }
}
