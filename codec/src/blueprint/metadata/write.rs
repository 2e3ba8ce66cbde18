//! Spells a [`Behavior`] as JSON, leaving out what is absent or the default.
//!
//! Nothing is checked here. A position that its list lacks is written as a name that nothing has,
//! for the reader to report.

use super::{Action, Behavior, Clip, Footprint, INTERACTION_TRIGGERS, Interaction, State, Then};
use crate::blueprint::Size;
use crate::json::Value;

type Json = Value<'static>;

pub(in crate::blueprint) fn behavior_json(behavior: &Behavior, size: Size) -> Json {
    let [x, y, _] = size.sides();
    let footprint = behavior.footprint.as_ref().map(|cells| {
        object([("sizeX", Some(number(x))), ("sizeY", Some(number(y))), ("cells", floor(cells))])
    });
    let pose = behavior.sit_facing.map(|facing| {
        object([("name", Some(text("sit"))), ("facing", Some(number(facing.into())))])
    });
    let areas = list(&behavior.areas, |area| {
        object([("kind", Some(text(area.kind.as_str()))), ("name", Some(text(&area.name)))])
    });
    object([
        ("clips", list(&behavior.clips, clip)),
        ("states", list(&behavior.states, |each| state(behavior, each))),
        ("interactions", list(&behavior.interactions, |each| interaction(behavior, each))),
        ("use", behavior.used_by.map(|used_by| text(used_by.as_str()))),
        ("who", behavior.who.as_deref().map(text)),
        ("areas", areas),
        ("frameGround", list(&behavior.frame_ground, |&cut| number(cut))),
        ("footprint", footprint),
        ("surfacePose", pose),
    ])
}

fn clip(clip: &Clip) -> Json {
    object([
        ("name", Some(text(&clip.name))),
        ("frames", Some(numbers(&clip.frames))),
        ("order", clip.order.as_deref().map(numbers)),
        ("loop", (!clip.looping).then_some(Value::Bool(false))),
        ("whileMoving", clip.while_moving.then_some(Value::Bool(true))),
        ("repeat", clip.repeat.map(|times| number(times.into()))),
        ("region", clip.region.as_deref().map(text)),
        ("command", clip.command.as_deref().map(text)),
    ])
}

fn state(behavior: &Behavior, state: &State) -> Json {
    let name = ("name", Some(text(state.name())));
    match state {
        State::Clip { clip, on_end, .. } => object([
            name,
            ("clip", Some(reference(&behavior.clips, *clip, |clip| &clip.name))),
            ("onEnd", on_end.map(|next| reference(&behavior.states, next, State::name))),
        ]),
        State::Frames { frames, then, on, walk, .. } => {
            let then = match *then {
                Then::Loop => None,
                Then::Hold => Some(object([("kind", Some(text("hold")))])),
                Then::Goto(next) => Some(goto(behavior, next)),
            };
            let uses = on.iter().map(|&(trigger, each)| {
                (behavior.key_of(trigger).into(), action(behavior, each, "next"))
            });
            object([
                name,
                ("frames", Some(numbers(frames))),
                ("then", then),
                ("on", (!on.is_empty()).then(|| Value::Object(uses.collect()))),
                ("walk", walk.as_ref().and_then(floor)),
            ])
        }
    }
}

fn interaction(behavior: &Behavior, interaction: &Interaction) -> Json {
    let known = INTERACTION_TRIGGERS.iter().find(|(_, trigger)| *trigger == interaction.trigger);
    let trigger =
        known.map_or_else(|| text(&behavior.key_of(interaction.trigger)), |(name, _)| text(name));
    object([
        ("trigger", Some(trigger)),
        ("action", Some(action(behavior, interaction.action, "cycle"))),
    ])
}

/// States and interactions have different words for [`Action::Next`].
fn action(behavior: &Behavior, action: Action, next: &str) -> Json {
    match action {
        Action::Next => object([("kind", Some(text(next)))]),
        Action::Goto(state) => goto(behavior, state),
    }
}

fn goto(behavior: &Behavior, state: usize) -> Json {
    let state = reference(&behavior.states, state, State::name);
    object([("kind", Some(text("goto"))), ("state", Some(state))])
}

fn reference<T>(list: &[T], position: usize, name: impl Fn(&T) -> &str) -> Json {
    match list.get(position) {
        Some(entry) => text(name(entry)),
        // No name is this long.
        None => text(&format!("whatever is at position {position}")),
    }
}

fn floor(Footprint(cells): &Footprint) -> Option<Json> {
    Some(Value::Array(cells.iter().map(|&cell| Value::Number(cell.into())).collect()))
}

fn object<const N: usize>(members: [(&'static str, Option<Json>); N]) -> Json {
    let present = members.into_iter().filter_map(|(key, value)| Some((key.into(), value?)));
    Value::Object(present.collect())
}

fn list<T>(items: &[T], write: impl Fn(&T) -> Json) -> Option<Json> {
    (!items.is_empty()).then(|| Value::Array(items.iter().map(write).collect()))
}

fn numbers(items: &[usize]) -> Json {
    Value::Array(items.iter().copied().map(number).collect())
}

fn number(number: usize) -> Json {
    Value::Number(number as f64)
}

fn text(text: &str) -> Json {
    Value::String(text.to_owned().into())
}
