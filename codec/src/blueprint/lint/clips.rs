//! Clips that are missing, are cut short or move nothing.

use super::report::Reporter;
use crate::blueprint::limits::{LOCOMOTION, WORLD_TICKS};
use crate::blueprint::metadata::Clip;
use crate::blueprint::{Details, Frame, Geometry, ItemType};
use crate::problem::oddity::Oddity;
use crate::{Quoted, rules};

pub(super) fn check(details: &Details, geometry: &Geometry, reporter: Reporter<'_>) {
    let is_character = details.item_type == ItemType::Character;
    let clips = details.behavior.as_deref().map_or(&[][..], |behavior| &behavior.clips);
    if is_character && clips.is_empty() {
        reporter.item(&rules::CLIP_MISSING, "/item_type", Oddity::NoClips);
    }
    for (index, clip) in clips.iter().enumerate() {
        let report = |rule, key: &str, oddity| {
            let pointer = format_args!("/behavior/clips/{index}/{key}");
            reporter.part(rule, format_args!("clip {}", Quoted(&clip.name)), pointer, oddity);
        };
        let (key, steps) = match &clip.order {
            Some(order) => ("order", order.len()),
            None => ("frames", clip.frames.len()),
        };
        if is_character && LOCOMOTION.contains(&&*clip.name) && !WORLD_TICKS.is_multiple_of(steps) {
            report(&rules::CLIP_CYCLE, key, Oddity::CutShort(steps));
        }
        if let Some(region) = missing_region(clip, details, geometry.frames()) {
            report(&rules::CLIP_EMPTY_REGION, "region", Oddity::EmptyRegion(region.to_owned()));
        }
    }
}

/// The clip's region, if it is a layer that only other frames have.
fn missing_region<'a>(clip: &'a Clip, details: &Details, frames: &[Frame]) -> Option<&'a str> {
    let region = clip.region.as_deref()?;
    let has_layer = |frame: &Frame| frame.layers().iter().any(|layer| layer.name == region);
    let mut zones = details.zones.as_deref().into_iter().flatten();
    let is_present = clip.frames.iter().any(|&frame| has_layer(&frames[frame]))
        || zones.any(|zone| zone.name == region || zone.id == region);
    // A layer that no frame has was reported as unknown.
    (!is_present && frames.iter().any(has_layer)).then_some(region)
}
