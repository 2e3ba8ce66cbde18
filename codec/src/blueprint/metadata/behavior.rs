//! The `behavior` map, and its members that describe the floor and how an object is used.

use super::names::read_name;
use super::usage::{AREA_KINDS, USES};
use super::{
    Area, AreaKind, Clip, Context, Footprint, Interaction, State, Trigger, Use, clips, states,
};
use crate::blueprint::limits::{MAX_ENTRIES, MAX_FRAMES, MAX_GROUND};
use crate::json::{Node, Object};
use crate::{Defect, Scope, rules};

pub(in crate::blueprint) const BEHAVIOR_KEYS: &[&str] = &[
    "clips",
    "states",
    "interactions",
    "use",
    "who",
    "areas",
    "frameGround",
    "footprint",
    "surfacePose",
];

/// How an item moves, and what people can do with it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Behavior {
    /// Named animations.
    pub clips: Vec<Clip>,
    /// The states of an object. It starts in the first.
    pub states: Vec<State>,
    /// The older way to change state, which applies in every state.
    pub interactions: Vec<Interaction>,
    /// How the object is used.
    pub used_by: Option<Use>,
    /// Who may use the object: `owner`, or anyone if absent.
    pub who: Option<String>,
    /// The parts that can be clicked.
    pub areas: Vec<Area>,
    /// For each frame, how many voxels are below the floor.
    pub frame_ground: Vec<usize>,
    /// Where people can stand.
    pub footprint: Option<Footprint>,
    /// The quarter turn, 0 to 3, that people face when they sit on the object.
    pub sit_facing: Option<u8>,
}

impl Behavior {
    /// The frames that a state shows, one a tick: its own, or those of its clip.
    pub fn sequence_of(&self, state: &State) -> Vec<usize> {
        match state {
            State::Frames { frames, .. } => frames.clone(),
            State::Clip { clip, .. } => {
                self.clips.get(*clip).map(Clip::sequence).unwrap_or_default()
            }
        }
    }

    /// The floor while the object is in a state: the state's `walk`, or else the footprint.
    pub fn floor_of<'a>(&'a self, state: &'a State) -> Option<&'a Footprint> {
        match state {
            State::Frames { walk: Some(walk), .. } => Some(walk),
            _ => self.footprint.as_ref(),
        }
    }

    /// The key of `on` that stands for a trigger, such as `layer:lid`.
    pub fn key_of(&self, trigger: Trigger) -> String {
        match trigger {
            Trigger::Click => "all".to_owned(),
            Trigger::StepOn => "step_on".to_owned(),
            Trigger::StepOff => "step_off".to_owned(),
            Trigger::ClickArea(at) => {
                self.areas.get(at).map_or_else(|| format!("area {at}"), Area::key)
            }
        }
    }
}

pub(in crate::blueprint) fn read_behavior(
    node: Node<'_, '_>,
    context: Context<'_>,
) -> Option<Behavior> {
    node.problems().checking(Scope::Behavior);
    let behavior = node.closed(r#"{"clips": [], "states": []}"#, BEHAVIOR_KEYS)?;
    let clips = behavior.nullable("clips", |node| clips::read(node, context));
    let frame_ground = behavior.under(&rules::BEHAVIOR_GROUND).nullable("frameGround", |node| {
        let highest = context.height().map_or(MAX_GROUND, |height| height.min(MAX_GROUND));
        node.list(0..=context.frames.unwrap_or(MAX_FRAMES), |cut| cut.index(highest + 1))
    });
    let footprint = behavior
        .under(&rules::BEHAVIOR_FOOTPRINT)
        .nullable("footprint", |node| read_footprint(node, context));
    let sit_facing = behavior
        .under(&rules::BEHAVIOR_POSE)
        .nullable("surfacePose", |node| read_pose(node, context));

    let usage = behavior.under(&rules::BEHAVIOR_USE);
    let used_by = usage.nullable("use", |node| node.choice(&USES));
    let who = usage.nullable("who", |node| node.string());
    let areas = behavior
        .under(&rules::BEHAVIOR_AREA)
        .nullable("areas", |node| node.list(0..=MAX_ENTRIES, |area| read_area(area, context)));
    if let Some(used_by) = used_by {
        warn_of_click_options(behavior, used_by);
    }

    let surroundings = states::Surroundings {
        context,
        used_by,
        areas: areas.as_ref().map(|areas| areas.as_deref().unwrap_or_default()),
        footprint: footprint.as_ref().map(Option::as_ref),
    };
    let (states, interactions) = states::read(behavior, surroundings)?;
    Some(Behavior {
        clips: clips?.unwrap_or_default(),
        states,
        interactions,
        used_by: used_by?,
        who: who?.map(str::to_owned),
        areas: areas?.unwrap_or_default(),
        frame_ground: frame_ground?.unwrap_or_default(),
        footprint: footprint?,
        sit_facing: sit_facing?,
    })
}

fn for_objects_only(node: Node<'_, '_>, context: Context<'_>) -> Option<()> {
    if context.is_character() {
        return node.refuse(|field| Defect::NotAllowed { field, reason: "on a character" });
    }
    Some(())
}

fn read_footprint(node: Node<'_, '_>, context: Context<'_>) -> Option<Footprint> {
    for_objects_only(node, context)?;
    let footprint =
        node.closed(r#"{"sizeX": 32, "sizeY": 32, "cells": [-1]}"#, &["sizeX", "sizeY", "cells"])?;
    for (axis, key) in ["sizeX", "sizeY"].into_iter().enumerate() {
        footprint.field(key, |node| {
            match (node.number()?, context.size.map(|size| size.sides()[axis])) {
                (found, Some(side)) if found != side as f64 => {
                    node.unexpected(format_args!("{side}, like the canvas"))
                }
                _ => Some(()),
            }
        });
    }
    footprint.field("cells", |cells| Footprint::read(cells, context))
}

fn read_pose(node: Node<'_, '_>, context: Context<'_>) -> Option<u8> {
    for_objects_only(node, context)?;
    let pose = node.closed(r#"{"name": "sit", "facing": 0}"#, &["name", "facing"])?;
    let name = pose.field("name", |node| node.choice(&[("sit", ())]));
    let facing = pose.field("facing", |node| node.index(4));
    name.and(facing).map(|facing| facing as u8)
}

fn read_area(node: Node<'_, '_>, context: Context<'_>) -> Option<Area> {
    let area = node.closed(r#"{"kind": "layer", "name": "lid"}"#, &["kind", "name"])?;
    let kind = area.field("kind", |node| node.choice(&AREA_KINDS));
    let name = area.field("name", |node| match kind {
        Some(AreaKind::Layer) => context.layer_name(node),
        _ => read_name(node),
    });
    Some(Area { kind: kind?, name: name? })
}

fn warn_of_click_options(behavior: Object<'_, '_>, used_by: Option<Use>) {
    let behavior = behavior.under(&rules::BEHAVIOR_CLICK_OPTION);
    let who = behavior.get("who").filter(|who| who.value().as_str().is_some());
    let areas = behavior.get("areas").filter(|areas| !areas.value().items().is_empty());
    if used_by != Some(Use::Click) {
        for option in who.into_iter().chain(areas) {
            option.report(|field| Defect::Ineffective {
                field,
                reason: "unless \"use\" is \"click\"",
            });
        }
    } else if let Some(who) = who {
        who.choice(&[("owner", ())]);
    }
}
