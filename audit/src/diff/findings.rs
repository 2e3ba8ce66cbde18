//! The findings that a change brought or mended, by rule and never by position.

use patvox_codec::Severity;

use super::{Change, ChangeKind, Impact};
use crate::{Asset, Finding};

/// Compares the findings for which `counts` holds. Those of an asset that is gone were not fixed.
pub(super) fn compare(
    old: Option<&Asset>,
    new: Option<&Asset>,
    item: &str,
    counts: impl Fn(&Finding) -> bool,
    changes: &mut Vec<Change>,
) {
    let Some(new) = new else { return };
    let count_in = |asset: Option<&Asset>, finding: &Finding| {
        let same_rule =
            asset.and_then(|asset| asset.findings.iter().find(|other| other.rule == finding.rule));
        same_rule.map_or(0, |other| other.count)
    };
    // Repeats are folded, so a fault that is new can show only as a higher count.
    for finding in new.findings.iter().filter(|finding| counts(finding)) {
        match count_in(old, finding) {
            0 => changes.push(brought(item, finding)),
            before if before < finding.count => {
                let change = brought(item, finding);
                let detail =
                    format!("{} (in {} places, up from {before})", change.detail, finding.count);
                changes.push(Change { detail, ..change });
            }
            _ => {}
        }
    }
    // A finding can also vanish because a worse fault now stops its rule from being tried.
    let fixed = old.into_iter().flat_map(|old| &old.findings).filter(|finding| {
        counts(finding)
            && count_in(Some(new), finding) == 0
            && (new.checked.contains(finding.rule.scope) || new.checks.decodes != Some(false))
    });
    changes.extend(fixed.map(|finding| mended(item, finding)));
}

pub(super) fn brought(item: &str, finding: &Finding) -> Change {
    Change::new(ChangeKind::NewFinding, item, describe(finding))
        .values("", finding.rule.id)
        .with_impact(if finding.weight() == Some(Severity::Error) {
            Impact::Breaking
        } else {
            Impact::None
        })
}

pub(super) fn mended(item: &str, finding: &Finding) -> Change {
    Change::new(ChangeKind::FixedFinding, item, describe(finding)).values(finding.rule.id, "")
}

fn describe(finding: &Finding) -> String {
    let waived =
        finding.waiver.as_ref().map(|reason| format!(" (waived: {reason})")).unwrap_or_default();
    format!("{}[{}] {}{waived}", finding.severity, finding.rule.id, finding.message)
}
