//! Audits one pattern string, wherever it was found.

use patvox_codec::entry::Written;
use patvox_codec::pattern::{self, DecodeError, Decoded, MAX_CHARS, Pattern};
use patvox_codec::{Location, Problem, Scope};

use super::extras::check_seams;
use crate::asset::{Facts, Percent};
use crate::{Asset, Finding, rules};

/// Fills in a row that has no findings yet, all but its digest. Returns the pattern if it decodes.
pub(super) fn check(
    asset: &mut Asset,
    Written { text, site, may_repeat }: &Written<'_>,
    seams: bool,
) -> Option<Pattern> {
    asset.checking(Scope::PatternText);
    let decoded = pattern::decode(text);
    let chars = match decoded {
        Ok(_) => text.len(),
        Err(DecodeError::PayloadTooLarge { chars }) => chars,
        Err(_) => text.encode_utf16().count(),
    };
    asset.checks.decodes = Some(decoded.is_ok());
    asset.checks.within_budget = Some(chars <= MAX_CHARS);
    asset.facts.budget_used_pct = Some(Percent::of(chars as u64, MAX_CHARS as u64));
    match &decoded {
        Ok(decoded) => describe(asset, text, decoded),
        Err(error) => asset.report(Problem::from(*error).into()),
    }
    if seams && let Ok(decoded) = &decoded {
        check_seams(asset, &decoded.pattern);
    }
    if decoded.is_ok() && !may_repeat {
        asset.checking(Scope::Listed);
    }
    for spot in asset.findings.iter_mut().flat_map(|finding| &mut finding.spots) {
        spot.location = Location { offset: spot.location.offset, ..site.location() };
    }
    decoded.ok().map(|decoded| decoded.pattern)
}

fn describe(asset: &mut Asset, text: &str, decoded: &Decoded) {
    let Decoded { pattern, slack, dirty_bitmap, dirty_base64 } = decoded;
    let clean = !dirty_bitmap && !dirty_base64;
    let canonical = pattern.encodes_as(text);
    asset.checked |= Scope::Pattern | Scope::RoundTrip;
    asset.checks.clean_bits = Some(clean);
    asset.checks.canonical = Some(canonical);
    asset.facts = Facts {
        width: Some(pattern.width() as u8),
        height: Some(pattern.height() as u8),
        scale: Some(pattern.scale()),
        encoded_bytes: Some((pattern.as_bytes().len() + slack.len()) as u64),
        decoded_bytes: Some((pattern.width() * pattern.height()) as u64),
        ..asset.facts
    };
    for problem in decoded.problems() {
        asset.report(problem.into());
    }
    if canonical != (clean && slack.is_empty()) {
        asset.report(Finding::new(
            &rules::ROUND_TRIP,
            "the pattern changed when it was encoded again",
        ));
    }
}
