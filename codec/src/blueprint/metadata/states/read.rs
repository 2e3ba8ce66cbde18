//! Reads `states` and `interactions`.

use super::machine::{self, Link};
use super::model::INTERACTION_TRIGGERS;
use super::{Action, Interaction, State, Then, Trigger};
use crate::blueprint::limits::{MAX_ENTRIES, MAX_SEQUENCE};
use crate::blueprint::metadata::names::{Declared, Unique, read_name};
use crate::blueprint::metadata::usage::AREA_KINDS;
use crate::blueprint::metadata::{Area, Context, Footprint, Use};
use crate::json::{Node, Object};
use crate::{Defect, Quoted, Scope, rules};

/// The rest of `behavior`. The outer `None` of each is a member that could not be read.
pub(in crate::blueprint::metadata) struct Surroundings<'a> {
    pub context: Context<'a>,
    pub used_by: Option<Option<Use>>,
    pub areas: Option<&'a [Area]>,
    pub footprint: Option<Option<&'a Footprint>>,
}

pub(in crate::blueprint::metadata) fn read(
    behavior: Object<'_, '_>,
    around: Surroundings<'_>,
) -> Option<(Vec<State>, Vec<Interaction>)> {
    let declared = |what, key| Declared::new(what, behavior.value().get(key), "name");
    let reader = StateReader {
        states: declared("state named", "states"),
        clips: declared("clip named", "clips"),
        around,
    };
    let (mut names, mut links) = (Unique::new("state name"), Vec::new());
    let states = behavior.nullable("states", |list| {
        list.list(0..=MAX_ENTRIES, |node| {
            let link = links.push_mut(Link::default());
            node.naming("state", |node| reader.state(node, &mut names, link))
        })
    });
    let interactions = behavior.nullable("interactions", |list| {
        list.list(0..=MAX_ENTRIES, |node| {
            node.naming("interaction", |node| reader.interaction(node))
        })
    });

    let list = behavior.get("states").filter(|_| links.len() <= MAX_ENTRIES);
    if let Some(list) = list {
        machine::check_endless_chains(list, &links);
    }
    let (states, interactions) = (states?.unwrap_or_default(), interactions?.unwrap_or_default());
    // A state whose name is repeated is out of reach for that reason alone.
    if let Some(list) = list.filter(|_| names.seen.len() == states.len()) {
        machine::check_reachable(list, &states, &interactions);
    }
    Some((states, interactions))
}

struct StateReader<'a> {
    states: Declared<'a>,
    clips: Declared<'a>,
    around: Surroundings<'a>,
}

impl StateReader<'_> {
    fn state<'v>(
        &self,
        node: Node<'v, '_>,
        names: &mut Unique<'v>,
        link: &mut Link,
    ) -> Option<State> {
        node.problems().checking(Scope::States);
        let state = node.closed(
            r#"{"name": "open", "frames": [0]}"#,
            &["name", "frames", "then", "on", "walk", "clip", "onEnd"],
        )?;
        let name = state.under(&rules::STATE_NAME).field("name", |node| {
            names.claim(node);
            read_name(node)
        });
        let form = state.under(&rules::STATE_FORM);
        let misplaced =
            |node: Node<'_, '_>, reason| node.report(|field| Defect::NotAllowed { field, reason });
        match (state.get("frames"), state.get("clip")) {
            (Some(_), None) => {
                if let Some(on_end) = form.non_null("onEnd") {
                    misplaced(on_end, "beside \"frames\"; use \"then\"");
                }
                self.frames_state(state, name, link)
            }
            (None, Some(clip)) => {
                for node in ["then", "on", "walk"].into_iter().filter_map(|key| form.get(key)) {
                    misplaced(node, "beside \"clip\"; give the state its own frames");
                }
                let clip = self.clips.resolve(clip.under(&rules::STATE_FRAMES));
                let on_end = state.nullable("onEnd", |node| self.target(node));
                Some(State::Clip { name: name?, clip: clip?, on_end: on_end? })
            }
            (frames, _) => {
                let keys = &["frames", "clip"];
                let found = if frames.is_some() { keys.to_vec() } else { Vec::new() };
                form.report(|field| Defect::Alternatives { field, found, keys });
                self.frames_state(state, None, link)
            }
        }
    }

    fn frames_state(
        &self,
        state: Object<'_, '_>,
        name: Option<String>,
        link: &mut Link,
    ) -> Option<State> {
        let Surroundings { context, footprint, .. } = self.around;
        let frames = state.under(&rules::STATE_FRAMES).optional("frames", |list| {
            list.list(1..=MAX_SEQUENCE, |node| context.frame_index(node))
        });
        let then = state.optional("then", |node| {
            self.step(
                node,
                &[("loop", Some(Then::Loop)), ("hold", Some(Then::Hold)), ("goto", None)],
                Then::Goto,
            )
        });
        let on = state.under(&rules::STATE_TRIGGER).optional("on", |node| self.on(node));
        let walk = state.under(&rules::STATE_WALK).optional("walk", |node| match footprint {
            Some(None) => node.refuse(|field| Defect::NotAllowed {
                field,
                reason: "unless behavior has a \"footprint\"",
            }),
            _ => Footprint::read(node, context),
        });
        link.then = then.flatten();
        link.walk = walk.clone().and_then(|own| own.or_else(|| footprint?.cloned()));
        Some(State::Frames {
            name: name?,
            frames: frames??,
            then: then?.unwrap_or(Then::Loop),
            on: on?.unwrap_or_default(),
            walk: walk?,
        })
    }

    fn on(&self, node: Node<'_, '_>) -> Option<Vec<(Trigger, Action)>> {
        let on = node.object_like(r#"{"all": {"kind": "next"}}"#)?;
        if self.around.used_by == Some(None) {
            on.report(|field| Defect::NotAllowed { field, reason: "unless behavior has \"use\"" });
        }
        let entries: Vec<_> = on
            .members()
            .map(|(key, node)| {
                let action =
                    self.step(node, &[("next", Some(Action::Next)), ("goto", None)], Action::Goto);
                Some((self.trigger(key, node)?, action?))
            })
            .collect();
        entries.into_iter().collect()
    }

    fn trigger(&self, key: &str, node: Node<'_, '_>) -> Option<Trigger> {
        let expected = match (self.around.used_by??, key) {
            (Use::Click, "all") => return Some(Trigger::Click),
            (Use::Step, "step_on") => return Some(Trigger::StepOn),
            (Use::Step, "step_off") => return Some(Trigger::StepOff),
            (Use::Step, _) => r#""step_on" or "step_off", as "use" is "step""#,
            (Use::Click, _) => {
                if let Some((prefix, _)) = key.split_once(':')
                    && AREA_KINDS.iter().any(|(known, _)| *known == prefix)
                {
                    let keys = Vec::from_iter(self.around.areas?.iter().map(Area::key));
                    let position = keys.iter().position(|known| known == key);
                    let unknown = |_| {
                        Defect::dangling(
                            r#"entry in "areas" for"#,
                            key,
                            keys.iter().map(String::as_str),
                        )
                    };
                    return position.map(Trigger::ClickArea).or_else(|| node.refuse(unknown));
                }
                r#""all", or "layer:NAME" or "group:NAME" for one of "areas", as "use" is "click""#
            }
        };
        node.refuse(|_| Defect::Unexpected {
            field: r#"a key of "on""#.to_owned(),
            found: Quoted(key).to_string(),
            expected: expected.to_owned(),
        })
    }

    fn interaction(&self, node: Node<'_, '_>) -> Option<Interaction> {
        node.problems().checking(Scope::States);
        let interaction = node.closed(
            r#"{"trigger": "walk_on", "action": {"kind": "cycle"}}"#,
            &["trigger", "action"],
        )?;
        let trigger = interaction
            .under(&rules::STATE_TRIGGER)
            .field("trigger", |node| node.choice(&INTERACTION_TRIGGERS));
        let action = interaction.under(&rules::STATE_ACTION).field("action", |node| {
            self.step(node, &[("cycle", Some(Action::Next)), ("goto", None)], Action::Goto)
        });
        Some(Interaction { trigger: trigger?, action: action? })
    }

    /// Reads `{"kind": ...}`. The kind that stands for `None` is the `goto`, which has a `state`.
    fn step<T: Copy>(
        &self,
        node: Node<'_, '_>,
        kinds: &[(&str, Option<T>)],
        goto: fn(usize) -> T,
    ) -> Option<T> {
        let step =
            node.under(&rules::STATE_ACTION).object_like(r#"{"kind": "goto", "state": "open"}"#)?;
        let kind = step.field("kind", |node| node.choice(kinds));
        // The official codec lets a `cycle` carry a `state`, and ignores it.
        let is_cycle = step.value().get("kind").and_then(|kind| kind.as_str()) == Some("cycle");
        let has_no_state = matches!(kind, Some(Some(_))) && !is_cycle;
        step.close(if has_no_state { &["kind"] } else { &["kind", "state"] });
        kind?.or_else(|| step.field("state", |node| self.target(node)).map(goto))
    }

    fn target(&self, node: Node<'_, '_>) -> Option<usize> {
        self.states.resolve(node.under(&rules::STATE_TARGET))
    }
}
