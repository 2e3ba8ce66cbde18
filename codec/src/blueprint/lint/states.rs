//! Objects that cannot be used as they are written.

use super::report::Reporter;
use crate::blueprint::metadata::{AreaKind, Behavior, Footprint, State, Then, Trigger, Use};
use crate::blueprint::{Frame, Geometry, Layer};
use crate::problem::oddity::Oddity;
use crate::{Quoted, Rule, rules};

const CELLS: &str = "the footprint's cells";

pub(super) fn check(behavior: &Behavior, geometry: &Geometry, reporter: Reporter<'_>) {
    if behavior.used_by.is_some() && behavior.states.is_empty() {
        reporter.item(&rules::STATE_MISSING, "/behavior/use", Oddity::UseWithoutStates);
    }
    let is_always_blocked = is_always_blocked(behavior);
    if is_always_blocked {
        let pointer = "/behavior/footprint/cells";
        let has_walks = |state| matches!(state, &State::Frames { walk: Some(_), .. });
        let cells = if behavior.states.iter().any(has_walks) { "a state's walk" } else { CELLS };
        reporter.item(&rules::STATE_BLOCKED_STEP, pointer, Oddity::BlockedStep(cells));
    }

    for (index, state) in behavior.states.iter().enumerate() {
        let State::Frames { name, frames, then, on, walk } = state else { continue };
        let report = |rule: &'static Rule, oddity| {
            let pointer = format_args!("/behavior/states/{index}/on");
            reporter.part(rule, format_args!("state {}", Quoted(name)), pointer, oddity);
        };
        // A state that does not loop ignores every use until it has played.
        let waiting_on = match *then {
            Then::Loop => &frames[..],
            Then::Hold => &frames[frames.len() - 1..],
            Then::Goto(_) if on.is_empty() => continue,
            Then::Goto(next) => {
                let next = behavior.states[next].name().to_owned();
                report(&rules::STATE_ALWAYS_BUSY, Oddity::AlwaysBusy(next));
                continue;
            }
        };
        for &(trigger, _) in on {
            match trigger {
                Trigger::ClickArea(area) => {
                    let area = &behavior.areas[area];
                    if area.kind == AreaKind::Layer
                        && is_out_of_sight(&area.name, waiting_on, geometry.frames())
                    {
                        let only = <[usize; 1]>::try_from(waiting_on).ok().map(|[frame]| frame);
                        let oddity = Oddity::EmptyArea { layer: area.name.clone(), only };
                        report(&rules::STATE_EMPTY_AREA, oddity);
                    }
                }
                Trigger::StepOn if !is_always_blocked && blocks(behavior.floor_of(state)) => {
                    let cells = if walk.is_some() { "its walk" } else { CELLS };
                    report(&rules::STATE_BLOCKED_STEP, Oddity::BlockedStep(cells));
                }
                _ => {}
            }
        }
    }
}

fn blocks(floor: Option<&Footprint>) -> bool {
    floor.is_some_and(Footprint::blocks_every_tile)
}

/// Whether the object is used only by stepping on it, which none of its states allows.
fn is_always_blocked(behavior: &Behavior) -> bool {
    let Behavior { used_by, interactions, states, .. } = behavior;
    let is_stepped_on = match used_by {
        Some(used_by) => *used_by == Use::Step,
        None => {
            !interactions.is_empty()
                && interactions.iter().all(|each| each.trigger != Trigger::Click)
        }
    };
    is_stepped_on
        && !states.is_empty()
        && states.iter().all(|state| blocks(behavior.floor_of(state)))
}

/// Whether the layer `name` draws nothing in the frames that are `shown`.
fn is_out_of_sight(name: &str, shown: &[usize], frames: &[Frame]) -> bool {
    let is_drawn =
        |layer: &Layer| layer.name == name && layer.visible && layer.grid.max_index() > 0;
    // A layer that no frame has was reported as unknown.
    !shown.iter().flat_map(|&frame| frames[frame].layers()).any(is_drawn)
        && frames.iter().flat_map(Frame::layers).any(|layer| layer.name == name)
}
