//! Makes a blueprint's source and its base64 strings canonical.

use patvox_codec::blueprint::{self, Geometry};
use patvox_codec::{json, rules};

use super::{Fix, Plan, Reason, is_open};
use crate::Asset;
use crate::config::Policy;
use crate::input::Blueprint;

const SOURCE: &str = "/voxel_source_b64";

pub(super) fn mend_source(
    blueprint: &Blueprint<'_>,
    row: &Asset,
    policy: &Policy<'_>,
    plan: &mut Plan,
) -> Option<Vec<u8>> {
    choose(blueprint, row, policy, plan).map(|(geometry, _)| geometry.to_source())
}

/// Plans the edits of a document or a payload whose text starts at `start` in its file.
pub(super) fn plan_json(
    blueprint: &Blueprint<'_>,
    start: usize,
    row: &Asset,
    policy: &Policy<'_>,
    plan: &mut Plan,
) {
    let Some(((geometry, rewrites_source), text)) =
        choose(blueprint, row, policy, plan).zip(blueprint.text.as_ref())
    else {
        return;
    };
    let (pointers, text) = (base64_pointers(geometry), &*text.content);
    let spans = json::locate(text, &Vec::from_iter(pointers.iter().map(String::as_str)));
    let edit = |(pointer, span): (&String, Option<json::Span>)| {
        let range = span?.value;
        let mended = if pointer == SOURCE && rewrites_source {
            geometry.to_base64()
        } else {
            blueprint::zero_spare_bits(&serde_json::from_str::<String>(&text[range.clone()]).ok()?)?
        };
        Some((start + range.start..start + range.end, format!("\"{mended}\"")))
    };
    plan.edits.extend(pointers.iter().zip(spans).filter_map(edit));
}

/// Notes what can be done, if anything. Returns the geometry, and whether its source must be
/// written anew.
fn choose<'b>(
    blueprint: &'b Blueprint<'_>,
    asset: &Asset,
    policy: &Policy<'_>,
    plan: &mut Plan,
) -> Option<(&'b Geometry, bool)> {
    let fixes = [
        (&rules::BLUEPRINT_TRAILING_BITS, Fix::TrailingBits),
        (&rules::SOURCE_SPLIT_RUNS, Fix::SplitRuns),
        (&rules::SOURCE_LEGACY_DURATION, Fix::LegacyDuration),
    ];
    let fixes: Vec<_> =
        fixes.into_iter().filter_map(|(rule, fix)| is_open(asset, rule).then_some(fix)).collect();
    // A source is rewritten whole, and a rule that is off leaves no finding to show what that mends.
    let rewrites_source = fixes.iter().any(|&fix| fix != Fix::TrailingBits);
    let would_overreach = rewrites_source
        && [&rules::SOURCE_SPLIT_RUNS, &rules::SOURCE_LEGACY_DURATION]
            .into_iter()
            .any(|rule| policy.tolerates(rule, &asset.item));
    let reason = match &blueprint.inspection.geometry {
        _ if asset.breaks(&rules::SOURCE_COMPOSITE) => Reason::Composite,
        _ if fixes.is_empty() => return None,
        _ if would_overreach => Reason::Tolerated,
        Some(geometry) => {
            plan.fixes.extend(fixes.into_iter().map(|fix| (asset.item.clone(), fix)));
            return Some((geometry, rewrites_source));
        }
        None => Reason::InvalidGeometry,
    };
    plan.left_alone.push((asset.item.clone(), reason));
    None
}

/// Everywhere that a document or a payload of this geometry can have base64.
fn base64_pointers(geometry: &Geometry) -> Vec<String> {
    let grids = geometry.frames().iter().enumerate().flat_map(|(index, frame)| {
        let layers = (0..frame.layers().len())
            .map(move |layer| format!("/frames/{index}/layers/{layer}/voxels_b64"));
        layers.chain([format!("/frames/{index}/voxels_b64")])
    });
    grids.chain([SOURCE, "/voxel_binding_b64"].map(str::to_owned)).collect()
}
