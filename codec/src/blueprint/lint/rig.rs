//! Lengths and times that make no sense.

use super::report::Reporter;
use crate::blueprint::Details;
use crate::blueprint::metadata::Animation;
use crate::problem::oddity::Oddity;
use crate::problem::wording::Entry;
use crate::rules;

pub(super) fn check(details: &Details, reporter: Reporter<'_>) {
    let check_sign = |list: &str, owner: Entry<'_>, field: &'static str, found: f64| {
        if found < 0.0 {
            let pointer = format!("{list}/{}/{}", owner.position, field.replace('.', "/"));
            reporter.part(&rules::RIG_NEGATIVE, owner, pointer, Oddity::Negative { field, found });
        }
    };
    for (position, zone) in details.zones.as_deref().into_iter().flatten().enumerate() {
        for (field, side) in ["size.x", "size.y", "size.z"].into_iter().zip(zone.size) {
            check_sign("/zones/zones", entry("zone", position, &zone.name, &zone.id), field, side);
        }
    }
    let Some(skeleton) = details.skeleton.as_deref() else { return };
    for (position, bone) in skeleton.bones.iter().enumerate() {
        let owner = entry("bone", position, &bone.name, &bone.id);
        check_sign("/skeleton/bones", owner, "length", bone.length);
    }
    for (position, animation) in skeleton.animations.iter().enumerate() {
        let owner = entry("animation", position, &animation.name, &animation.id);
        check_sign("/skeleton/animations", owner, "duration_ms", animation.duration_ms);
        if animation.duration_ms >= 0.0 {
            check_keyframes(animation, owner, reporter);
        }
    }
}

fn check_keyframes(animation: &Animation, owner: Entry<'_>, reporter: Reporter<'_>) {
    let (position, duration) = (owner.position, animation.duration_ms);
    for (number, track) in animation.tracks.iter().enumerate() {
        let times = track.keyframes.iter().map(|keyframe| keyframe.t).enumerate();
        for (keyframe, t) in times.filter(|(_, t)| !(0.0..=duration).contains(t)) {
            reporter.part(
                &rules::RIG_KEYFRAME_TIME,
                owner,
                format_args!(
                    "/skeleton/animations/{position}/tracks/{number}/keyframes/{keyframe}/t"
                ),
                Oddity::KeyframeOutside { bone: track.bone_id.clone(), t, duration },
            );
        }
    }
}

fn entry<'a>(noun: &'static str, position: usize, name: &'a str, id: &'a str) -> Entry<'a> {
    Entry { noun, position, name: Some(name), id: Some(id) }
}
