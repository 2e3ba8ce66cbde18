//! The upload payload: metadata, and the binary source in base64.

use std::io::{self, Write};

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::assembly::Keep;
use super::details::stray_key;
use super::grid::read_base64;
use super::inspection::Voxels;
use super::limits::{REQUEST_OVERHEAD, TILE};
use super::{
    Blueprint, Budget, Details, Frame, Geometry, Grid, Measures, Rgb, Rotations, Size, source,
};
use crate::b64::STANDARD;
use crate::json::{self, Object, Path};
use crate::{Defect, Problems, Scope, rules};

pub(super) const SOURCE_KEY: &str = "voxel_source_b64";

pub(super) const KEYS: &[&str] = &[
    "display_name",
    "item_type",
    "collision_height",
    "behavior",
    "zones",
    "skeleton",
    "voxel_binding_b64",
    SOURCE_KEY,
    "revision",
    "force",
];

pub(super) fn inspect(top: Object<'_, '_>, keep: Keep) -> Voxels {
    top.problems().checking(Scope::Payload);
    top.close_explaining(KEYS, stray_key);
    top.under(&rules::BLUEPRINT_IDENTITY).nullable("force", |node| node.boolean());

    let Some(node) = top.non_null(SOURCE_KEY).filter(|node| node.value().as_str() != Some(""))
    else {
        top.get(SOURCE_KEY).unwrap_or(*top).under(&rules::PAYLOAD_BLANK).report(|_| Defect::Blank);
        return blank();
    };
    let Some(bytes) = read_base64(node, |text| STANDARD.decode_to_vec(text)) else {
        return Voxels::default();
    };
    let mut voxels = source::inspect(&bytes, keep);
    let inspection = &mut voxels.inspection;
    inspection.problems.place_within(&node.path().to_string());
    inspection.decodes &= !top.problems().contains(&rules::BLUEPRINT_TRAILING_BITS);
    inspection.embedded_source = Some(bytes);
    voxels
}

/// What the official codec makes of a payload that has no source: one empty tile.
fn blank() -> Voxels {
    let size = Size::new(TILE, TILE, TILE).expect("a tile fits the canvas");
    let frames = vec![Frame::flat(Grid::empty(size.volume()))];
    let geometry =
        Geometry { size, palette: vec![Rgb([0; 3])], rotations: Rotations::Four, frames };
    let mut voxels = source::inspect(&geometry.to_source(), Keep::WithinBudgets);
    // No source was given, so none was checked or measured.
    voxels.inspection.problems = Default::default();
    voxels.inspection.measures = Measures { source_bytes: Some(0), ..voxels.inspection.measures };
    voxels
}

/// Holds the request that uploads a source of `source_bytes` with these details to its budget.
pub(super) fn check_request(details: &Details, source_bytes: u64, problems: &Problems) {
    // Base64 needs no escapes, so its length is all that matters.
    let base64_len = |bytes: u64| bytes.div_ceil(3) * 4;
    let binding = details.binding.as_ref().map(|binding| base64_len(binding.volume() as u64));
    let bare = Payload { details, binding: binding.map(|_| ""), source: "" };
    let Some(rest) = json::compact_len(&bare) else { return };
    let (source, binding) = (base64_len(source_bytes), binding.unwrap_or(0));
    Budget::Request.admits(source + binding + rest as u64 + REQUEST_OVERHEAD, problems, || {
        let cause = format!(
            "the source takes {source} as base64, the binding {binding} and the metadata {rest}"
        );
        (cause, Path::Root.location())
    });
}

impl Blueprint {
    /// Writes the payload as compact JSON, with no final newline. It has no place for `id`,
    /// `revision` and `server`.
    pub fn write_payload(&self, out: impl Write) -> io::Result<()> {
        let (binding, source) = (self.details.binding_base64(), self.geometry.to_base64());
        let payload =
            Payload { details: &self.details, binding: binding.as_deref(), source: &source };
        Ok(serde_json::to_writer(out, &payload)?)
    }
}

impl Geometry {
    /// The canonical source as a payload carries it.
    pub fn to_base64(&self) -> String {
        STANDARD.encode(&self.to_source())
    }
}

struct Payload<'a> {
    details: &'a Details,
    binding: Option<&'a str>,
    source: &'a str,
}

impl Serialize for Payload<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.details.serialize_shared(&mut map, self.binding)?;
        map.serialize_entry(SOURCE_KEY, self.source)?;
        map.end()
    }
}
