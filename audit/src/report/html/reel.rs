//! A blueprint's voxels, clips and states, as `viewer.js` plays them.

use base64::prelude::{BASE64_STANDARD, Engine};
use patvox_codec::blueprint::limits::FRAME_MS;
use patvox_codec::blueprint::metadata::{Behavior, State, Then};
use patvox_codec::blueprint::{Frame, Grid, Rgb};
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

use super::legible;
use super::region::{Region, filled_runs};
use crate::check::Content;
use crate::digest::Digest;

pub(super) struct Reel {
    /// A digest of the JSON, so that equal blueprints share a reel.
    pub id: String,
    pub json: Box<RawValue>,
}

impl Reel {
    pub fn of(content: &Content) -> Option<Self> {
        let Content::Blueprint { geometry, details } = content else { return None };
        let (size, frames) = (geometry.size(), geometry.frames());
        let regions = frames.iter().filter_map(|frame| Region::around(size, frame.grid()));
        let behavior = details.as_ref().and_then(|details| details.behavior.as_deref());
        let json = to_raw_value(&json!({
            "size": size.sides(),
            "region": regions.reduce(Region::union).unwrap_or(Region::of_cell([0; 3])),
            "palette": Vec::from_iter(geometry.palette().iter().map(|Rgb(channels)| channels)),
            "frameMs": FRAME_MS,
            "frames": Vec::from_iter(frames.iter().map(frame)),
            "sequences": behavior.map(sequences).unwrap_or_default(),
        }))
        .expect("a JSON value serialises");
        Some(Self { id: format!("{:016x}", Digest::short(&[json.get()])), json })
    }
}

fn frame(frame: &Frame) -> Value {
    let layers = frame.layers().iter().map(|layer| {
        json!({"name": legible(&layer.name), "visible": layer.visible, "voxels": layer.grid.filled()})
    });
    json!({"runs": runs(frame.grid()), "layers": Vec::from_iter(layers)})
}

/// Base64 of three LEB128 numbers for each run: the gap before it, its length, its palette index.
fn runs(grid: &Grid) -> String {
    let (mut bytes, mut end) = (Vec::new(), 0);
    for (run, index) in filled_runs(grid) {
        for mut number in [run.start - end, run.len(), index.into()] {
            while number >= 0x80 {
                bytes.push(number as u8 | 0x80);
                number >>= 7;
            }
            bytes.push(number as u8);
        }
        end = run.end;
    }
    BASE64_STANDARD.encode(bytes)
}

fn sequences(behavior: &Behavior) -> Vec<Value> {
    let sequence = |what: &str, name: &str, frames: Vec<usize>, loops: bool| json!({"label": format!("{what} {}", legible(name)), "frames": frames, "loops": loops});
    let clips = behavior
        .clips
        .iter()
        .map(|clip| sequence("Clip", &clip.name, clip.sequence(), clip.looping));
    let states = behavior.states.iter().map(|state| {
        let loops = match state {
            State::Frames { then, .. } => *then == Then::Loop,
            State::Clip { clip, .. } => behavior.clips.get(*clip).is_some_and(|clip| clip.looping),
        };
        sequence("State", state.name(), behavior.sequence_of(state), loops)
    });
    clips.chain(states).collect()
}
