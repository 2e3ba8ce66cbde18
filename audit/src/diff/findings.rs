//! The findings that a change brought or mended, told apart by field and never by position.

use patvox_codec::{Problem, Severity};

use super::matching::Matching;
use crate::change::{Change, ChangeKind, Impact, Place};
use crate::finding::Spot;
use crate::{Asset, Finding};

/// Compares the findings of one asset. The changes have no item yet.
pub(super) fn compare(old: Option<&Asset>, new: &Asset) -> Vec<Change> {
    fn spots(asset: &Asset) -> Vec<(&Finding, &Spot)> {
        asset
            .findings
            .iter()
            .flat_map(|finding| finding.spots.iter().map(move |spot| (finding, spot)))
            .collect()
    }
    let count_in = |asset: Option<&Asset>, finding: &Finding| {
        let same_rule =
            asset.and_then(|asset| asset.findings.iter().find(|other| other.rule == finding.rule));
        same_rule.map_or(0, |other| other.count)
    };
    let mut matching = Matching::new(old.map(spots).unwrap_or_default(), spots(new));
    matching
        .by(|(_, spot)| Some((spot.field, spot.fault)))
        .by(|(_, spot)| Some(spot.fault))
        .by(|(_, spot)| Some(spot.field));

    let mut changes = Vec::new();
    for finding in &new.findings {
        let (before, unmatched) =
            (count_in(old, finding), matching.new.iter().filter(|(of, _)| of.rule == finding.rule));
        let unmatched_spots = Vec::from_iter(unmatched.clone().map(|&(_, spot)| spot));
        let fresh = unmatched_spots.len() - come_into_view(old, finding, &unmatched_spots);
        changes.extend(unmatched.take(fresh).map(|(_, spot)| brought_at(finding, spot)));
        if fresh == 0 && finding.count > before {
            let change = brought(finding);
            changes.push(Change {
                detail: format!(
                    "{} (in {} places, up from {before})",
                    change.detail, finding.count
                ),
                ..change
            });
        }
    }
    // A finding can also vanish because a worse fault now stops its rule from being tried.
    let was_tried = |finding: &Finding| {
        new.checked.contains(finding.rule.scope) || new.checks.decodes != Some(false)
    };
    let is_listed_whole =
        |finding: &Finding| count_in(Some(new), finding) <= Problem::MAX_PLACES as u64;
    let gone =
        matching.old.iter().filter(|(finding, _)| was_tried(finding) && is_listed_whole(finding));
    changes.extend(gone.map(|(finding, spot)| mended_at(finding, spot)));
    changes
}

/// How many of a finding's unmatched places may have been there before. Only 16 places are listed,
/// so if the old side had 20 and two were mended, its 17th and 18th now appear and are not new.
fn come_into_view(old: Option<&Asset>, finding: &Finding, unmatched: &[&Spot]) -> usize {
    let was = old.and_then(|old| old.findings.iter().find(|other| other.rule == finding.rule));
    let were_unseen = was.map_or(0, |was| was.count as usize - was.spots.len());
    let is_unmatched = |spot: &&Spot| unmatched.iter().any(|&other| std::ptr::eq(*spot, other));
    finding.spots.iter().rev().take_while(is_unmatched).count().min(were_unseen)
}

pub(crate) fn brought(finding: &Finding) -> Change {
    brought_at(finding, finding.first())
}

pub(crate) fn mended(finding: &Finding) -> Change {
    mended_at(finding, finding.first())
}

fn brought_at(finding: &Finding, spot: &Spot) -> Change {
    let offset = spot.location.span.as_ref().map(|span| span.start);
    let [line, column] = spot.position.as_ref().map_or([0; 2], |at| [at.line, at.column]);
    let impact =
        if finding.weight() == Some(Severity::Error) { Impact::Breaking } else { Impact::None };
    let change =
        Change::new(ChangeKind::NewFinding, describe(finding, spot)).values("", finding.rule.id);
    Change { place: offset.map(|offset| Place { offset, line, column }), impact, ..change }
}

fn mended_at(finding: &Finding, spot: &Spot) -> Change {
    Change::new(ChangeKind::FixedFinding, describe(finding, spot)).values(finding.rule.id, "")
}

fn describe(finding: &Finding, spot: &Spot) -> String {
    let waived =
        finding.waiver.as_ref().map(|reason| format!(" (waived: {reason})")).unwrap_or_default();
    format!("{}[{}] {}{waived}", finding.severity, finding.rule.id, spot.message)
}
