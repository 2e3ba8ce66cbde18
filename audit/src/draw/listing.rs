//! A blueprint's clips, states, bones and floor, as a field each.

use std::fmt::Display;

use patvox_codec::Quoted;
use patvox_codec::blueprint::limits::TILE;
use patvox_codec::blueprint::metadata::{Action, Behavior, Clip, Footprint, Skeleton, State, Then};
use patvox_codec::blueprint::{Details, Size};

use super::Field;
use crate::output::Counted;

/// What the metadata holds, with each reference spelled as the name that it refers to.
pub fn listing(details: &Details, size: Size) -> Vec<Field> {
    let mut fields = Vec::new();
    if let Some(behavior) = details.behavior.as_deref() {
        fields.extend(behavior.clips.iter().map(|each| ("clip", clip(each))));
        fields.extend(behavior.used_by.map(|used_by| ("use", used_by.as_str().to_owned())));
        fields.extend(behavior.states.iter().map(|each| ("state", state(each, behavior, size))));
        fields.extend(behavior.interactions.iter().map(|each| {
            (
                "in any state",
                format!("on {} {}", behavior.key_of(each.trigger), action(each.action, behavior)),
            )
        }));
        fields.extend(behavior.footprint.as_ref().map(|cells| ("walk cells", floor(cells, size))));
    }
    fields
        .extend(details.skeleton.as_deref().into_iter().flat_map(bones).map(|bone| ("bone", bone)));
    fields
}

fn clip(clip: &Clip) -> String {
    let ending = match (clip.repeat, clip.looping) {
        (Some(times), _) => format!("plays {}", Counted(times, "time")),
        (None, true) => "loops".to_owned(),
        (None, false) => "plays once".to_owned(),
    };
    let options = [
        Some(ending),
        clip.while_moving.then(|| "while moving".to_owned()),
        clip.region.as_deref().map(|region| format!("region {}", Quoted(region))),
        clip.command.as_deref().map(|command| format!("command {command}")),
    ];
    let options = joined(options.into_iter().flatten(), "; ");
    format!("{}: {}; {options}", clip.name, frames(&clip.sequence()))
}

fn state(state: &State, behavior: &Behavior, size: Size) -> String {
    let then = |next| format!("then {}", action(Action::Goto(next), behavior));
    let mut parts = vec![frames(&behavior.sequence_of(state))];
    match state {
        State::Clip { clip, on_end, .. } => {
            parts.extend(
                behavior.clips.get(*clip).map(|clip| format!("clip {}", Quoted(&clip.name))),
            );
            parts.extend(on_end.map(then));
        }
        State::Frames { then: ending, on, walk, .. } => {
            parts.push(match *ending {
                Then::Loop => "loops".to_owned(),
                Then::Hold => "holds".to_owned(),
                Then::Goto(next) => then(next),
            });
            parts.extend(on.iter().map(|&(trigger, each)| {
                format!("on {} {}", behavior.key_of(trigger), action(each, behavior))
            }));
            parts.extend(walk.as_ref().map(|cells| format!("walk cells {}", floor(cells, size))));
        }
    }
    format!("{}: {}", state.name(), parts.join("; "))
}

fn action(action: Action, behavior: &Behavior) -> String {
    match action {
        Action::Next => "to the next".to_owned(),
        Action::Goto(next) => {
            format!("to {}", Quoted(behavior.states.get(next).map_or("", State::name)))
        }
    }
}

/// `frame 3`, or `frames 0 1 0`.
pub fn frames(sequence: &[usize]) -> String {
    format!("frame{} {}", if sequence.len() == 1 { "" } else { "s" }, joined(sequence, " "))
}

/// A slash parts one row of tiles from the next.
fn floor(Footprint(cells): &Footprint, size: Size) -> String {
    joined(cells.chunks(size.sides()[0].div_ceil(TILE)).map(|row| joined(row, " ")), " / ")
}

fn bones(skeleton: &Skeleton) -> impl Iterator<Item = String> {
    skeleton.bones.iter().map(|bone| {
        let name =
            if bone.name == bone.id { String::new() } else { format!(" {}", Quoted(&bone.name)) };
        let parent = bone.parent.and_then(|parent| skeleton.bones.get(parent));
        let place =
            parent.map_or("a root".to_owned(), |parent| format!("on {}", Quoted(&parent.id)));
        format!("{}{name}: {place}; length {}", bone.id, bone.length)
    })
}

fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(separator)
}
