//! Rewrites pattern strings in their canonical form.

use foldhash::HashMap;
use patvox_codec::entry::{Site, Written};
use patvox_codec::pattern::{Decoded, decode_leniently};
use patvox_codec::{Entries, Rule, rules};

use super::{Fix, Plan, Reason, is_open};
use crate::Asset;
use crate::config::Policy;
use crate::input::Standing;

/// The rules that rewriting a string can satisfy.
static CONCERNS: [&Rule; 4] = [
    &rules::PATTERN_MALFORMED_ENCODING,
    &rules::PATTERN_PAYLOAD_TOO_LARGE,
    &rules::PATTERN_TRAILING_BITS,
    &rules::PATTERN_SLACK,
];

struct Candidate<'a> {
    row: &'a Asset,
    written: Written<'a>,
    decoded: Decoded,
}

pub(super) fn plan(
    entries: &dyn Entries,
    rows: &[Asset],
    standing: Standing,
    policy: &Policy<'_>,
    plan: &mut Plan,
) {
    let candidates = Vec::from_iter(rows.iter().filter_map(|row| Candidate::new(entries, row)));
    let repeats_a_key = rows.first().is_some_and(|row| row.breaks(&rules::JSON_REPEATED_KEY));
    // How many members have each key, or would once they were mended.
    let mut claims = HashMap::<String, usize>::default();
    if candidates.iter().any(Candidate::is_key) {
        let keys = (0..entries.len())
            .filter_map(|index| Some(entries.entry(index).pattern()?.text.to_string()));
        let mended = candidates.iter().map(|candidate| candidate.decoded.pattern.encode());
        keys.chain(mended).for_each(|key| *claims.entry(key).or_default() += 1);
    }
    for candidate @ Candidate { row, written, decoded } in &candidates {
        let (canonical, has_slack) = (decoded.pattern.encode(), !decoded.slack.is_empty());
        let reason = match decoded.larger_canvas() {
            _ if decoded.slack.iter().any(|&byte| byte != 0) => Reason::NonZeroSlack,
            Some((width, height)) => Reason::PerhapsLarger(width, height),
            // Any base64 that starts with zeros reads as a small pattern with slack.
            _ if standing != Standing::Asset && has_slack && candidate.is_standard_base64() => {
                Reason::PerhapsNoAsset
            }
            _ if candidate.fixes().any(|(_, rule)| policy.tolerates(rule, &row.item)) => {
                Reason::Tolerated
            }
            _ if candidate.is_key() && repeats_a_key => Reason::RepeatedKey,
            _ if candidate.is_key() && claims[&canonical] > 1 => Reason::KeyCollision,
            _ => {
                plan.fixes.extend(candidate.fixes().map(|(fix, _)| (row.item.clone(), fix)));
                plan.edits.push((written.site.span(), canonical));
                continue;
            }
        };
        plan.left_alone.push((row.item.clone(), reason));
    }
}

impl<'a> Candidate<'a> {
    fn new(entries: &'a dyn Entries, row: &'a Asset) -> Option<Self> {
        CONCERNS.iter().any(|rule| is_open(row, rule)).then_some(())?;
        let written = entries.entry(row.entry? as usize).pattern()?.clone();
        Some(Self { row, decoded: decode_leniently(&written.text).ok()?, written })
    }

    fn is_key(&self) -> bool {
        matches!(self.written.site, Site::Key(_))
    }

    fn is_standard_base64(&self) -> bool {
        memchr::memchr3(b'+', b'/', b'=', self.written.text.as_bytes()).is_some()
    }

    fn fixes(&self) -> impl Iterator<Item = (Fix, &'static Rule)> + use<> {
        let Decoded { slack, dirty_bitmap, dirty_base64, .. } = &self.decoded;
        let needed = [
            (Fix::Base64Url, &rules::PATTERN_MALFORMED_ENCODING, self.is_standard_base64()),
            (Fix::TrailingBits, &rules::PATTERN_TRAILING_BITS, *dirty_bitmap || *dirty_base64),
            (Fix::Slack, &rules::PATTERN_SLACK, !slack.is_empty()),
        ];
        needed.into_iter().filter_map(|(fix, rule, needed)| needed.then_some((fix, rule)))
    }
}
