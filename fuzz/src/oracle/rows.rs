//! What a report's row must say of a pattern, wherever the pattern was found.

use std::collections::BTreeSet;

use patvox::Asset;
use patvox::asset::{Checks, Facts, Kind, Percent, Status};
use patvox_codec::{Scope, Scopes, Severity};
use sha2::{Digest, Sha256};

use crate::reference::pattern::{Decoded, decode, encode};
use crate::reference::{self, base64, parts};

pub fn broken(row: &Asset) -> BTreeSet<&'static str> {
    row.findings.iter().map(|finding| finding.rule.id).collect()
}

pub fn share(used: usize, limit: usize) -> Percent {
    Percent { tenths: (used * 1000).div_ceil(limit) as u32 }
}

pub fn has_digest(row: &Asset, canonical: &[u8]) {
    let hex = String::from_iter(Sha256::digest(canonical).iter().map(|byte| format!("{byte:02x}")));
    assert_eq!(row.sha256.map(|digest| digest.to_string()), Some(hex));
}

/// The rules of each of `scopes` were tried on the row if it has the part that they are about.
pub fn was_tried(row: &Asset, scopes: impl Into<Scopes>, has_part: bool) {
    for scope in scopes.into() {
        assert_eq!(row.checked.contains(scope), has_part, "{scope:?} of {row:?}");
    }
}

/// The status, the counts and the note follow from the findings.
pub fn is_summed_up(row: &Asset) {
    let open = || row.findings.iter().filter(|finding| finding.waiver.is_none());
    let count = |severity| open().filter(|finding| finding.severity == severity).count() as u32;
    let [errors, warnings] = [Severity::Error, Severity::Warning].map(count);
    assert_eq!([Severity::Error, Severity::Warning].map(|it| row.count(it)), [errors, warnings]);
    let status = match (errors, warnings) {
        (0, 0) => Status::Pass,
        (0, _) => Status::Warn,
        _ => Status::Fail,
    };
    assert_eq!(row.status(), status);
    let words = [row.kind.as_str(), status.as_str()];
    assert_eq!(
        words,
        [format!("{:?}", row.kind), format!("{status:?}")].map(|name| name.to_lowercase())
    );
    for broken in
        open().filter(|finding| finding.severity == Severity::Error).map(|it| it.rule.scope)
    {
        let hidden = Scopes::all()
            .iter()
            .filter(|other| parts::hides(&format!("{broken:?}"), &format!("{other:?}")));
        assert_eq!(broken.hidden_by_error(), Scopes::from_iter(hidden));
    }
    let worst = open().map(|finding| finding.severity).max();
    let first = open().find(|finding| Some(finding.severity) == worst);
    assert_eq!(row.worst(), first.or(row.findings.first()));
}

/// Checks the checks, figures and digest of a pattern's row, and returns the rules that its string
/// breaks.
pub fn of_pattern(row: &Asset, text: &str) -> BTreeSet<&'static str> {
    let chars = text.encode_utf16().count();
    let within_budget = Some(chars <= reference::pattern::MAX_LENGTH);
    let budget_used_pct = Some(share(chars, reference::pattern::MAX_LENGTH));
    assert_eq!(row.kind, Kind::Pattern);
    was_tried(row, Scope::PatternText, true);
    was_tried(row, Scope::Pattern | Scope::RoundTrip, decode(text).is_ok());
    let Decoded { pattern, slack, dirty_bitmap, dirty_base64 } = match decode(text) {
        Ok(decoded) => decoded,
        Err(rejection) => {
            assert_eq!(
                row.checks,
                Checks { decodes: Some(false), within_budget, ..Checks::default() }
            );
            assert_eq!(
                (row.facts, row.sha256),
                (Facts { budget_used_pct, ..Facts::default() }, None)
            );
            return [super::pattern::rule_id(rejection)].into();
        }
    };
    let (canonical, is_dirty) = (encode(&pattern), dirty_bitmap || dirty_base64);
    let [decodes, clean_bits] = [Some(true), Some(!is_dirty)];
    assert_eq!(
        row.checks,
        Checks { decodes, canonical: Some(canonical == text), clean_bits, within_budget }
    );
    let bytes = base64::decode_url(&canonical).expect("what is encoded decodes");
    let facts = Facts {
        budget_used_pct,
        width: Some(pattern.width as u8),
        height: Some(pattern.height as u8),
        scale: Some(pattern.scale),
        encoded_bytes: Some((bytes.len() + slack) as u64),
        decoded_bytes: Some(pattern.cells.len() as u64),
        ..Facts::default()
    };
    assert_eq!(row.facts, facts);
    has_digest(row, &bytes);
    let rules = [
        (is_dirty, "pattern-trailing-bits"),
        (slack > 0, "pattern-slack"),
        (bytes.len() + slack > 3 + 1024, "pattern-renderer-limit"),
        (!pattern.cells.contains(&!pattern.cells[0]), "pattern-solid"),
    ];
    rules.into_iter().filter_map(|(is_broken, rule)| is_broken.then_some(rule)).collect()
}

/// The first 64 bits of the digest of some texts. Baselines hold these, so they must never change.
pub fn short_digest(texts: &[&str]) -> u64 {
    Sha256::digest(texts.join("\0"))
        .iter()
        .take(8)
        .fold(0, |bits, &byte| bits << 8 | u64::from(byte))
}
