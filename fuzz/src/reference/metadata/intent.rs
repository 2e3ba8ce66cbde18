//! What is legal, but cannot be what the author meant.

use serde_json::Value;

use super::Item;
use crate::reference::Frame;
use crate::reference::json::{given, integer, items, members};

fn is_drawn(cells: &[u8]) -> bool {
    cells.iter().any(|&cell| cell != 0)
}

impl<'a> Item<'a> {
    pub(super) fn intent(&mut self) {
        self.frames_are_seen();
        let (clips, states) = (self.list("clips"), self.list("states"));
        self.require("clip-missing", !self.is_character() || !clips.is_empty());
        clips.iter().for_each(|clip| self.clip_moves(clip));
        self.require("state-missing", given(self.behavior, "use").is_none() || !states.is_empty());
        states.iter().for_each(|state| self.state_can_be_used(state));

        let older = self.list("interactions");
        let is_stepped_on = match given(self.behavior, "use") {
            Some(way) => way == "step",
            None => !older.is_empty() && older.iter().all(|it| it["trigger"] != "click_in_range"),
        };
        let is_shut = !states.is_empty() && states.iter().all(|state| self.blocks(state));
        self.require("state-blocked-step", !is_stepped_on || !is_shut);
    }

    fn blocks(&self, state: &Value) -> bool {
        let floor = self.floor_of(state);
        !floor.is_empty() && floor.iter().all(|&cell| cell == Some(-1))
    }

    /// The positions of the frames that a clip or a state lists.
    fn listed(&self, player: &Value) -> Vec<usize> {
        let frames = items(&player["frames"]).iter().filter(|index| self.is_frame(index));
        frames.filter_map(integer).map(|index| index as usize).collect()
    }

    /// Those of them that its `order`, if it has one, does not leave out.
    fn played(&self, player: &Value) -> Vec<usize> {
        let (listed, steps) = (self.listed(player), items(&player["order"]).iter());
        let ordered = steps.filter_map(|step| listed.get(integer(step)? as usize).copied());
        given(player, "order").map_or_else(|| listed.clone(), |_| ordered.collect())
    }

    fn frames_of(&self, player: &Value) -> Vec<&'a Frame> {
        self.listed(player).into_iter().map(|index| &self.model.frames[index]).collect()
    }

    fn frames_are_seen(&mut self) {
        let (frames, [x, y, _]) = (&self.model.frames, self.model.size);
        let players = Vec::from_iter(self.list("clips").iter().chain(self.list("states")));
        let played = Vec::from_iter(players.iter().flat_map(|player| self.played(player)));
        let any_drawn = frames.iter().any(|frame| is_drawn(&frame.cells));
        self.require("blueprint-empty", any_drawn);
        for (index, Frame { cells, .. }) in frames.iter().enumerate() {
            let is_played =
                self.require("frame-unplayed", players.is_empty() || played.contains(&index));
            self.require("frame-empty", !any_drawn || !is_played || is_drawn(cells));
            let cut = integer(&self.behavior["frameGround"][index]).unwrap_or(0).clamp(0, 128);
            let above = cells.get(cut as usize * x * y..).unwrap_or_default();
            self.require("behavior-buried", !is_drawn(cells) || is_drawn(above));
        }
    }

    fn clip_moves(&mut self, clip: &Value) {
        let steps = items(given(clip, "order").unwrap_or(&clip["frames"])).len();
        self.require("clip-cycle", !self.is_locomotion(clip) || 16_usize.is_multiple_of(steps));
        let region = &clip["region"];
        if self.is_layer(region) && !self.is_zone(region) {
            let mut layers = self.frames_of(clip).into_iter().flat_map(|frame| &frame.layers);
            self.require("clip-empty-region", layers.any(|layer| *region == *layer.name));
        }
    }

    fn state_can_be_used(&mut self, state: &Value) {
        let (then, mut frames) = (&state["then"]["kind"], self.frames_of(state));
        if then == "hold" {
            frames = Vec::from_iter(frames.pop());
        }
        for (trigger, _) in members(&state["on"]) {
            self.require("state-always-busy", then != "goto");
            if let Some(name) = trigger.strip_prefix("layer:") {
                let mut layers = frames.iter().flat_map(|frame| &frame.layers);
                let shows = layers.any(|it| it.name == name && it.visible && is_drawn(&it.cells));
                self.require("state-empty-area", shows || !self.is_layer(&name.into()));
            }
            self.require("state-blocked-step", trigger != "step_on" || !self.blocks(state));
        }
    }
}
