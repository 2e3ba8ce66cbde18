//! Frames that show nothing, and frames that nothing shows.

use super::report::Reporter;
use crate::blueprint::metadata::{Behavior, Clip};
use crate::blueprint::{Frame, Geometry};
use crate::problem::oddity::Oddity;
use crate::rules;

pub(super) fn check(geometry: &Geometry, behavior: Option<&Behavior>, reporter: Reporter<'_>) {
    let frames = geometry.frames();
    let is_invisible = frames.iter().all(is_empty);
    if is_invisible {
        reporter.voxels(&rules::BLUEPRINT_EMPTY, None, Oddity::NothingDrawn);
    }
    let played = behavior.and_then(|behavior| played(behavior, frames.len()));
    for (index, frame) in frames.iter().enumerate() {
        if played.as_ref().is_some_and(|played| !played[index]) {
            reporter.voxels(&rules::FRAME_UNPLAYED, Some(index), Oddity::UnplayedFrame);
        } else if is_empty(frame) && !is_invisible {
            reporter.voxels(&rules::FRAME_EMPTY, Some(index), Oddity::EmptyFrame);
        }
    }
    if let Some(behavior) = behavior {
        check_ground(geometry, &behavior.frame_ground, reporter);
    }
}

fn is_empty(frame: &Frame) -> bool {
    frame.grid().max_index() == 0
}

/// Whether a clip or a state plays each frame, if there are any. Without, all play in turn.
fn played(behavior: &Behavior, frames: usize) -> Option<Vec<bool>> {
    let by_clips = behavior.clips.iter().flat_map(Clip::sequence);
    let by_states = behavior.states.iter().flat_map(|state| behavior.sequence_of(state));
    let mut played = vec![false; frames];
    by_clips.chain(by_states).for_each(|frame| played[frame] = true);
    played.contains(&true).then_some(played)
}

fn check_ground(geometry: &Geometry, cuts: &[usize], reporter: Reporter<'_>) {
    let with_cuts = geometry.frames().iter().zip(cuts).enumerate();
    for (index, (frame, &cut)) in with_cuts.filter(|(_, (_, cut))| **cut > 0) {
        let top = frame.grid().last_voxel().map(|offset| geometry.size().cell(offset)[2].into());
        if let Some(top) = top.filter(|&top| top < cut) {
            reporter.part(
                &rules::BEHAVIOR_BURIED,
                format_args!("frame {index}"),
                format_args!("/behavior/frameGround/{index}"),
                Oddity::Buried { cut, top },
            );
        }
    }
}
