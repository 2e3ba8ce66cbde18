//! Boxes that follow a character from frame to frame.

use super::Context;
use super::names::{Unique, read_string};
use crate::json::{ANY_LENGTH, Node, Object, Value};
use crate::{Defect, Scope, rules};

const AXES: [&str; 3] = ["x", "y", "z"];
const HEADSHOT: &str = "headshot";

/// A named box, such as the `headshot` that the chat portrait is cropped from.
#[derive(Clone, Debug, PartialEq)]
pub struct Zone {
    /// Unique among the zones.
    pub id: String,
    /// The name shown in the editor.
    pub name: String,
    /// The layer that the box belongs to, if any.
    pub layer: Option<ZoneLayer>,
    /// The box's sides, in voxels.
    pub size: [f64; 3],
    /// The box's minimum corner on each frame.
    pub track: Vec<[f64; 3]>,
}

/// How a zone refers to its layer. The format gives this no type.
#[derive(Clone, Debug, PartialEq)]
pub enum ZoneLayer {
    /// By a string.
    Name(String),
    /// By a number.
    Number(f64),
}

pub(in crate::blueprint) fn read_zones(
    node: Node<'_, '_>,
    context: Context<'_>,
) -> Option<Vec<Zone>> {
    node.problems().checking(Scope::Zones);
    let mut ids = Unique::new("zone id");
    node.object_like(r#"{"zones": []}"#)?.field("zones", |list| {
        list.list(ANY_LENGTH, |zone| {
            zone.naming("zone", |zone| read_zone(zone.object()?, &mut ids, context))
        })
    })
}

fn read_zone<'v>(zone: Object<'v, '_>, ids: &mut Unique<'v>, context: Context<'_>) -> Option<Zone> {
    let [id, name] = ["id", "name"].map(|key| zone.field(key, read_string));
    let layer = zone.field("layer", read_layer);
    if let Some(id) = zone.get("id") {
        ids.claim(id);
    }
    let size = zone.field("size", read_point);
    let is_headshot = [&id, &name].iter().any(|label| label.as_deref() == Some(HEADSHOT));
    let track = zone.field("track", |list| {
        list.count(ANY_LENGTH)?;
        list.under(&rules::ZONE_TRACK).one_for_each("frame", context.frames);
        let mut on_frame_zero = size.filter(|_| is_headshot);
        list.list(ANY_LENGTH, |step| {
            let headshot = on_frame_zero.take();
            step.object_like(r#"{"pos": {"x": 0, "y": 0, "z": 0}}"#)?.field("pos", |node| {
                let corner = read_point(node)?;
                if let Some(size) = headshot {
                    check_headshot(node, corner, size, context);
                }
                Some(corner)
            })
        })
    });
    Some(Zone { id: id?, name: name?, layer: layer?, size: size?, track: track? })
}

fn read_layer(node: Node<'_, '_>) -> Option<Option<ZoneLayer>> {
    match node.value() {
        Value::Null => Some(None),
        Value::String(name) => Some(Some(ZoneLayer::Name(name.to_string()))),
        Value::Number(number) => Some(Some(ZoneLayer::Number(*number))),
        _ => node.unexpected("a string, a number or null"),
    }
}

fn read_point(node: Node<'_, '_>) -> Option<[f64; 3]> {
    let point = node.object_like(r#"{"x": 1, "y": 1, "z": 1}"#)?;
    let [x, y, z] = AXES.map(|axis| point.field(axis, |node| node.number()));
    Some([x?, y?, z?])
}

fn check_headshot(node: Node<'_, '_>, corner: [f64; 3], size: [f64; 3], context: Context<'_>) {
    let Some(canvas) = context.size else { return };
    for (at, side) in canvas.sides().into_iter().enumerate() {
        let (from, to) = (corner[at], corner[at] + size[at]);
        if [from, to].iter().any(|edge| !(0.0..=side as f64).contains(edge)) {
            let defect = Defect::HeadshotOutside { axis: AXES[at], from, to, side };
            return node.under(&rules::ZONE_HEADSHOT).report(|_| defect);
        }
    }
}
