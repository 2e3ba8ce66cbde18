//! Compares behaviour by what it does, and tells the difference in a player's words.
//!
//! Each side is put into statements, such as: the state "open" / lets players through. Two
//! spellings of one behaviour give the same statements.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use patvox_codec::Quoted;
use patvox_codec::blueprint::Details;
use patvox_codec::blueprint::metadata::{
    Action, Behavior, Clip, Footprint, State, Then, Trigger, Use,
};
use patvox_codec::json::Value;

use crate::change::{Change, ChangeKind, Impact};
use crate::diff::leaves::{self, Order};

/// For each subject and each question about it, what the subject does.
type Statements = BTreeMap<String, BTreeMap<String, String>>;

const ITEM: &str = "the item";

/// Each side is the JSON of `behavior`, and the details if they could be read.
pub(super) fn compare(
    [(old, was), (new, is)]: [(Cow<'_, Value<'static>>, Option<&Details>); 2],
) -> Vec<Change> {
    if old == new {
        return Vec::new();
    }
    let mut changes = losses(&old, &new);
    let read = |json: &Value<'_>, details: Option<&Details>| match details {
        Some(details) => {
            Some(statements(details.behavior.as_deref().unwrap_or(&Behavior::default())))
        }
        None => json.is_null().then(|| statements(&Behavior::default())),
    };
    match read(&old, was).zip(read(&new, is)) {
        Some((before, after)) => changes.extend(differences(&before, &after)),
        None => {
            let leaves = leaves::compare_field("behavior", &old, &new, Order::Significant);
            changes.extend(
                leaves.into_iter().map(|leaf| leaf.into_change(ChangeKind::BehaviorChanged)),
            );
        }
    }
    if changes.is_empty() && leaves::ordered(&old) != leaves::ordered(&new) {
        changes
            .push(Change::new(ChangeKind::ReEncoded, "the same behaviour, written in another way"));
    }
    changes
}

/// The strings under `key` in the items of the list `list`.
pub(super) fn names<'v>(map: &'v Value<'_>, list: &str, key: &str) -> BTreeSet<&'v str> {
    map.get(list)
        .map(Value::items)
        .unwrap_or_default()
        .iter()
        .filter_map(|item| item.get(key)?.as_str())
        .collect()
}

/// What players had and have no more. It is read from the JSON, so an old error cannot hide it.
fn losses(old: &Value<'_>, new: &Value<'_>) -> Vec<Change> {
    let lost = |detail, name: &str| {
        Change::new(ChangeKind::BehaviorChanged, detail)
            .values(name, "")
            .with_impact(Impact::Breaking)
    };
    let mut losses = Vec::new();
    for (list, key, what) in
        [("states", "name", "state"), ("clips", "name", "clip"), ("clips", "command", "command")]
    {
        let [before, after] = [old, new].map(|behavior| names(behavior, list, key));
        losses.extend(
            before
                .difference(&after)
                .map(|name| lost(format!("the {what} {} is gone", Quoted(name)), name)),
        );
    }
    let [before, after] = [old, new].map(uses);
    losses.extend(
        before
            .difference(&after)
            .map(|way| lost(format!("it can no longer be used by a {way}"), way)),
    );
    losses
}

/// The ways of using an object, in the current form or the older one.
fn uses<'v>(behavior: &'v Value<'_>) -> BTreeSet<&'v str> {
    let older = names(behavior, "interactions", "trigger").into_iter();
    older
        .map(|trigger| if trigger.starts_with("walk") { "step" } else { "click" })
        .chain(behavior.get("use").and_then(Value::as_str))
        .collect()
}

fn differences(old: &Statements, new: &Statements) -> Vec<Change> {
    let mut changes = Vec::new();
    for (subject, now) in new {
        let Some(before) = old.get(subject) else {
            changes.push(Change::new(ChangeKind::BehaviorChanged, format!("{subject} is new")));
            continue;
        };
        for question in BTreeSet::from_iter(before.keys().chain(now.keys())) {
            let (was, is) = (before.get(question), now.get(question));
            let detail = match (was, is) {
                (Some(was), Some(is)) if was != is => {
                    format!("{subject} now {is}; it no longer {was}")
                }
                (None, Some(is)) => format!("{subject} now {is}"),
                // The loss of these has a row of its own.
                (Some(was), None) if question != "command" && !question.starts_with("use") => {
                    format!("{subject} no longer {was}")
                }
                _ => continue,
            };
            let [was, is] = [was, is].map(|statement| statement.cloned().unwrap_or_default());
            changes.push(Change::new(ChangeKind::BehaviorChanged, detail).values(was, is));
        }
    }
    changes
}

fn statements(behavior: &Behavior) -> Statements {
    let mut all = Statements::new();
    let mut state = |subject: String, answers: Vec<(String, Option<String>)>| {
        all.insert(
            subject,
            answers
                .into_iter()
                .filter_map(|(question, answer)| Some((question, answer?)))
                .collect(),
        );
    };
    state(ITEM.to_owned(), of_item(behavior));
    for clip in &behavior.clips {
        state(format!("the clip {}", Quoted(&clip.name)), of_clip(clip));
    }
    for (position, each) in behavior.states.iter().enumerate() {
        state(format!("the state {}", Quoted(each.name())), of_state(behavior, position));
    }
    all
}

fn answers<const N: usize>(answers: [(&str, Option<String>); N]) -> Vec<(String, Option<String>)> {
    answers.into_iter().map(|(question, answer)| (question.to_owned(), answer)).collect()
}

fn of_item(behavior: &Behavior) -> Vec<(String, Option<String>)> {
    let is_used_by = |way: Use| {
        let older = behavior
            .interactions
            .iter()
            .map(|each| if each.trigger == Trigger::Click { Use::Click } else { Use::Step });
        older
            .chain(behavior.used_by)
            .any(|used| used == way)
            .then(|| format!("is used by a {}", way.as_str()))
    };
    let ground = behavior.frame_ground.iter().enumerate().filter(|&(_, &cut)| cut > 0);
    let ground = Vec::from_iter(ground.map(|(frame, cut)| format!("{cut} in frame {frame}")));
    let mut all = answers([
        (
            "start",
            behavior
                .states
                .first()
                .map(|first| format!("starts in the state {}", Quoted(first.name()))),
        ),
        ("use by click", is_used_by(Use::Click)),
        ("use by step", is_used_by(Use::Step)),
        ("who", behavior.who.as_ref().map(|who| format!("can be used only by its {who}"))),
        ("floor", behavior.footprint.as_ref().map(floor)),
        (
            "seat",
            behavior.sit_facing.map(|facing| format!("seats a player facing direction {facing}")),
        ),
        (
            "ground",
            (!ground.is_empty()).then(|| format!("sinks into the ground by {}", ground.join(", "))),
        ),
    ]);
    let areas = behavior.areas.iter().map(|area| {
        format!("has a click area on the {} {}", area.kind.as_str(), Quoted(&area.name))
    });
    all.extend(areas.map(|area| (area.clone(), Some(area))));
    all
}

fn of_clip(clip: &Clip) -> Vec<(String, Option<String>)> {
    answers([
        ("frames", Some(plays(&clip.sequence()))),
        ("loop", Some(if clip.looping { "loops" } else { "plays once" }.to_owned())),
        ("moving", clip.while_moving.then(|| "goes on while its character moves".to_owned())),
        ("repeat", clip.repeat.map(|times| format!("repeats {times} times"))),
        ("region", clip.region.as_ref().map(|region| format!("moves only {}", Quoted(region)))),
        (
            "command",
            clip.command
                .as_ref()
                .map(|command| format!("answers to the command {}", Quoted(command))),
        ),
    ])
}

fn of_state(behavior: &Behavior, position: usize) -> Vec<(String, Option<String>)> {
    let (states, state) = (&behavior.states, &behavior.states[position]);
    let name =
        |position: usize| Quoted(states.get(position % states.len()).map_or("", State::name));
    let (then, handlers) = match state {
        State::Frames { then, on, .. } => (*then, on.as_slice()),
        State::Clip { on_end: Some(next), .. } => (Then::Goto(*next), &[][..]),
        State::Clip { clip, .. } if behavior.clips.get(*clip).is_some_and(|clip| !clip.looping) => {
            (Then::Hold, &[][..])
        }
        State::Clip { .. } => (Then::Loop, &[][..]),
    };
    let then = match then {
        Then::Loop => "loops".to_owned(),
        Then::Hold => "stays on its last frame".to_owned(),
        Then::Goto(next) => format!("ends in {}", name(next)),
    };
    let mut all = answers([
        ("frames", Some(plays(&behavior.sequence_of(state)))),
        ("then", Some(then)),
        ("floor", behavior.floor_of(state).map(floor)),
    ]);
    // Of two answers to one trigger the last is kept, so the first that the game would try goes last.
    let older = behavior.interactions.iter().rev().map(|each| (each.trigger, each.action));
    for (trigger, action) in older.chain(handlers.iter().copied()) {
        let when = match trigger {
            Trigger::Click => "when it is clicked".to_owned(),
            Trigger::ClickArea(area) => behavior.areas.get(area).map_or_else(String::new, |area| {
                format!("when the {} {} is clicked", area.kind.as_str(), Quoted(&area.name))
            }),
            Trigger::StepOn => "when someone steps on it".to_owned(),
            Trigger::StepOff => "when the last player steps off".to_owned(),
        };
        let next = if let Action::Goto(next) = action { next } else { position + 1 };
        all.push((when.clone(), Some(format!("goes to {} {when}", name(next)))));
    }
    all
}

fn plays(frames: &[usize]) -> String {
    let numbers = Vec::from_iter(frames.iter().map(usize::to_string));
    format!("plays {} {}", if frames.len() == 1 { "frame" } else { "frames" }, numbers.join(", "))
}

fn floor(Footprint(cells): &Footprint) -> String {
    let mut tiles_by_height = BTreeMap::<_, Vec<_>>::new();
    for (tile, height) in cells.iter().enumerate() {
        tiles_by_height.entry(height).or_default().push(tile.to_string());
    }
    let clauses = tiles_by_height.into_iter().map(|(&height, tiles)| {
        let tiles = match tiles.len() {
            1 if cells.len() == 1 => "its tile".to_owned(),
            all if all == cells.len() => "all its tiles".to_owned(),
            1 => format!("tile {}", tiles[0]),
            _ => format!("tiles {}", tiles.join(", ")),
        };
        match height {
            ..0 => format!("blocks {tiles}"),
            0 => format!("lets players through {tiles}"),
            _ => format!("lets players stand {height} high on {tiles}"),
        }
    });
    Vec::from_iter(clauses).join(" and ")
}
