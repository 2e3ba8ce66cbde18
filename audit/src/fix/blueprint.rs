//! Makes a blueprint's source and its base64 strings canonical.

use patvox_codec::blueprint::{self, Geometry};
use patvox_codec::{json, rules};

use super::{Edit, Fix, Mending, Reason, Tolerates, is_open};
use crate::Asset;
use crate::asset::Item;

const SOURCE: &str = "/voxel_source_b64";

pub(super) fn mend_source(
    asset: &Asset,
    tolerates: Tolerates<'_>,
    mending: &mut Mending,
) -> Option<Vec<u8>> {
    let (geometry, fixes) = plan(asset, tolerates, mending)?;
    mending.fixes.extend(fixes.into_iter().map(|fix| (Item::WholeFile, fix)));
    Some(geometry.to_source())
}

pub(super) fn edits(
    text: &str,
    asset: &Asset,
    tolerates: Tolerates<'_>,
    mending: &mut Mending,
) -> Vec<Edit> {
    let Some((geometry, fixes)) = plan(asset, tolerates, mending) else { return Vec::new() };
    let rewrites_source = fixes.iter().any(|&fix| fix != Fix::TrailingBits);
    let pointers = base64_pointers(geometry);
    let spans = json::locate(text, &Vec::from_iter(pointers.iter().map(String::as_str)));
    let edit = |(pointer, span): (&String, Option<json::Span>)| {
        let range = span?.value;
        let mended = if pointer == SOURCE && rewrites_source {
            geometry.to_base64()
        } else {
            blueprint::zero_spare_bits(&serde_json::from_str::<String>(&text[range.clone()]).ok()?)?
        };
        Some((range, format!("\"{mended}\"")))
    };
    mending.fixes.extend(fixes.into_iter().map(|fix| (Item::WholeFile, fix)));
    pointers.iter().zip(spans).filter_map(edit).collect()
}

/// The geometry and what to do to it, if there is anything that can be done.
fn plan<'a>(
    asset: &'a Asset,
    tolerates: Tolerates<'_>,
    mending: &mut Mending,
) -> Option<(&'a Geometry, Vec<Fix>)> {
    let fixes = [
        (&rules::BLUEPRINT_TRAILING_BITS, Fix::TrailingBits),
        (&rules::SOURCE_SPLIT_RUNS, Fix::SplitRuns),
        (&rules::SOURCE_LEGACY_DURATION, Fix::LegacyDuration),
    ];
    let fixes: Vec<_> =
        fixes.into_iter().filter_map(|(rule, fix)| is_open(asset, rule).then_some(fix)).collect();
    // A source is rewritten whole, and a rule that is off leaves no finding to show what that mends.
    let would_overreach = fixes.iter().any(|&fix| fix != Fix::TrailingBits)
        && [&rules::SOURCE_SPLIT_RUNS, &rules::SOURCE_LEGACY_DURATION]
            .into_iter()
            .any(|rule| tolerates(rule, &asset.item));
    let reason = match asset.geometry() {
        _ if asset.breaks(&rules::SOURCE_COMPOSITE) => Reason::Composite,
        _ if fixes.is_empty() => return None,
        _ if would_overreach => Reason::Tolerated,
        Some(geometry) => return Some((geometry, fixes)),
        None => Reason::InvalidGeometry,
    };
    mending.left_alone.push((Item::WholeFile, reason));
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
