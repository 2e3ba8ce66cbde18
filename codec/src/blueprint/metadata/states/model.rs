//! What a state plays, and what leads out of it.

use crate::blueprint::metadata::Footprint;

/// One state of an object. States and clips are referred to by their position in their list.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the fields are named as in the format")]
pub enum State {
    /// The current form, which plays its own frames.
    Frames {
        name: String,
        frames: Vec<usize>,
        then: Then,
        on: Vec<(Trigger, Action)>,
        walk: Option<Footprint>,
    },
    /// The older form, which plays a clip.
    Clip { name: String, clip: usize, on_end: Option<usize> },
}

impl State {
    /// The state's name, which is unique.
    pub fn name(&self) -> &str {
        let (Self::Frames { name, .. } | Self::Clip { name, .. }) = self;
        name
    }
}

/// What follows when a state's frames have played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Then {
    /// They play again.
    Loop,
    /// The last one stays.
    Hold,
    /// Another state starts.
    Goto(usize),
}

/// What using an object does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// The next state in the list starts: `next`, or `cycle` in an interaction.
    Next,
    /// The given state starts.
    Goto(usize),
}

/// A way of using an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    /// A click anywhere on it.
    Click,
    /// A click on the area at this position in `areas`.
    ClickArea(usize),
    /// Someone walks onto it.
    StepOn,
    /// Someone walks off it.
    StepOff,
}

pub(in crate::blueprint) const INTERACTION_TRIGGERS: [(&str, Trigger); 3] = [
    ("walk_on", Trigger::StepOn),
    ("walk_off", Trigger::StepOff),
    ("click_in_range", Trigger::Click),
];

/// An entry of the older `interactions` list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interaction {
    /// What sets it off.
    pub trigger: Trigger,
    /// What it does.
    pub action: Action,
}
