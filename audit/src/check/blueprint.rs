//! Audits a blueprint: the codec's findings, then the round trip and the budgets.

use patvox_codec::blueprint::{self, Container, Geometry, Inspection, Measures};
use patvox_codec::{Scope, rules as format};

use super::Host;
use crate::asset::{Facts, Item, Kind, Percent};
use crate::digest::Digest;
use crate::input::Blueprint;
use crate::{Asset, Finding, rules};

/// The findings have pointers, and no spans yet.
pub(super) fn check(
    Blueprint { inspection, source, .. }: &Blueprint<'_>,
    host: Option<&Host>,
) -> Asset {
    let &Inspection { container, ref problems, measures, decodes, ref geometry, .. } = inspection;
    let kind = match container {
        Some(Container::Document) => Kind::Document,
        Some(Container::Payload) => Kind::Payload,
        Some(Container::Source) => Kind::Source,
        None => Kind::Other,
    };
    let mut asset = Asset::new(Item::WholeFile, kind);
    asset.absorb(problems.clone());
    if kind == Kind::Other {
        return asset;
    }

    asset.facts = facts(&measures);
    asset.checks.decodes = Some(decodes);
    asset.checks.within_budget = within_budget(&measures, kind);
    if asset.breaks(&format::BUDGET_METADATA) && measures.metadata_bytes.is_none() {
        // A map was too large to be measured, so which budget is fullest is unknown.
        (asset.checks.within_budget, asset.facts.budget_used_pct) = (Some(false), None);
    }
    asset.checks.clean_bits = if asset.breaks(&format::BLUEPRINT_TRAILING_BITS) {
        Some(false)
    } else {
        // A string in a part that was not reached has not been looked at.
        let all_read = decodes && !asset.breaks(&format::BLUEPRINT_BASE64);
        (all_read && asset.checked.contains(Scope::Base64)).then_some(true)
    };
    if let Some(geometry) = geometry.as_ref().filter(|_| !asset.breaks(&format::PAYLOAD_BLANK)) {
        round_trip(&mut asset, geometry, source.as_deref());
    }
    if let Some(host) = host {
        host.check(&mut asset, inspection);
    }
    asset
}

/// A source is encoded again and compared. A document is compiled, decoded and compared.
fn round_trip(asset: &mut Asset, geometry: &Geometry, given_source: Option<&[u8]>) {
    let canonical = geometry.to_source();
    asset.sha256 = Some(Digest::of(&canonical));
    let same = match given_source {
        Some(given) => given == canonical,
        None => blueprint::read_source(&canonical).geometry.as_ref() == Some(geometry),
    };
    asset.checking(Scope::RoundTrip);
    asset.checks.canonical = Some(same && asset.checks.decodes == Some(true));
    if !same
        && !asset.breaks(&format::SOURCE_SPLIT_RUNS)
        && !asset.breaks(&format::SOURCE_LEGACY_DURATION)
    {
        asset.report(Finding::new(
            &rules::ROUND_TRIP,
            "the blueprint changed when it was encoded again",
        ));
    }
}

/// One budget that is exceeded settles it, but it takes all of them to pass.
fn within_budget(measures: &Measures, kind: Kind) -> Option<bool> {
    let mut all_measured = true;
    for (budget, used) in measures.budgets() {
        match used {
            Some(used) if used > budget.limit() => return Some(false),
            None if kind != Kind::Source || budget != blueprint::Budget::Metadata => {
                all_measured = false;
            }
            _ => {}
        }
    }
    all_measured.then_some(true)
}

fn facts(measures: &Measures) -> Facts {
    let shares =
        measures.budgets().map(|(budget, used)| used.map(|used| Percent::of(used, budget.limit())));
    let [width, height, depth] =
        measures.size.map_or([None; 3], |size| size.sides().map(|side| Some(side as u8)));
    Facts {
        budget_used_pct: measures
            .source_bytes
            .or(measures.decoded_bytes)
            .and(shares.into_iter().flatten().max()),
        width,
        height,
        depth,
        scale: None,
        frames: measures.frames.map(|frames| frames as u32),
        layers: measures.layers.map(|layers| layers as u8),
        encoded_bytes: measures.source_bytes,
        decoded_bytes: measures.decoded_bytes,
    }
}

#[cfg(test)]
mod tests {
    use patvox_codec::blueprint::{Frame, Grid, Rgb, Rotations, Size};

    use super::*;

    #[test]
    fn a_round_trip_that_differs_is_reported() {
        let (size, frames) = (Size::new(1, 1, 1).unwrap(), vec![Frame::flat(Grid::empty(1))]);
        let geometry = Geometry::new(size, vec![Rgb([0; 3])], Rotations::One, frames).unwrap();
        for (given, differs) in [(geometry.to_source(), false), (b"other bytes".to_vec(), true)] {
            let mut asset = Asset::new(Item::WholeFile, Kind::Source);
            asset.checks.decodes = Some(true);
            round_trip(&mut asset, &geometry, Some(&given));
            assert_eq!(
                (asset.breaks(&rules::ROUND_TRIP), asset.checks.canonical),
                (differs, Some(!differs))
            );
        }
    }
}
