//! Rewrites pattern strings in their canonical form.

use foldhash::HashMap;
use patvox_codec::json::{self, Span};
use patvox_codec::pattern::Decoded;
use patvox_codec::{Rule, rules};

use super::{Edit, Fix, Mending, Reason, Tolerates, concerns};
use crate::Asset;
use crate::asset::{PatternContent, Site};

struct Candidate<'a> {
    asset: &'a Asset,
    content: &'a PatternContent,
    decoded: &'a Decoded,
    canonical: String,
}

pub(super) fn edits(
    text: &str,
    assets: &[Asset],
    tolerates: Tolerates<'_>,
    mending: &mut Mending,
) -> Vec<Edit> {
    let mut candidates: Vec<_> =
        assets.iter().filter(|asset| concerns(asset)).filter_map(Candidate::new).collect();
    let mut leave_alone = |candidates: &mut Vec<Candidate<'_>>,
                           reason: Reason,
                           applies: &dyn Fn(&Candidate<'_>) -> bool| {
        let left = candidates.extract_if(.., |candidate| applies(candidate));
        mending
            .left_alone
            .extend(left.map(|candidate| (candidate.asset.item.clone(), reason.clone())));
    };
    leave_alone(&mut candidates, Reason::NonZeroSlack, &|candidate| {
        candidate.decoded.slack.iter().any(|&byte| byte != 0)
    });
    leave_alone(&mut candidates, Reason::PerhapsTaller, &|candidate| {
        candidate.decoded.dirty_bitmap && candidate.decoded.taller_canvas().is_some()
    });
    leave_alone(&mut candidates, Reason::Tolerated, &|candidate| {
        candidate.fixes().any(|(_, rule)| tolerates(rule, &candidate.asset.item))
    });
    if assets[0].breaks(&rules::JSON_REPEATED_KEY) {
        leave_alone(&mut candidates, Reason::RepeatedKey, &|candidate| candidate.is_key());
    }
    let mut claims = HashMap::<String, usize>::default();
    let keys = assets
        .iter()
        .filter_map(Asset::pattern)
        .filter(|content| matches!(content.site, Site::Key(_)));
    let mended_keys = candidates
        .iter()
        .filter(|candidate| candidate.is_key())
        .map(|candidate| &candidate.canonical);
    for key in keys.map(|content| &content.text).chain(mended_keys) {
        *claims.entry(key.clone()).or_default() += 1;
    }
    leave_alone(&mut candidates, Reason::KeyCollision, &|candidate| {
        candidate.is_key() && claims[&candidate.canonical] > 1
    });

    let pointers = candidates.iter().filter_map(|candidate| match &candidate.content.site {
        Site::Key(pointer) | Site::Value(pointer) => Some(pointer.as_str()),
        Site::Text(_) => None,
    });
    let mut spans = json::locate(text, &Vec::from_iter(pointers)).into_iter();
    let edit = |candidate: Candidate<'_>| {
        let fixes = candidate.fixes();
        let edit = match &candidate.content.site {
            Site::Text(range) => (range.clone(), candidate.canonical),
            _ => {
                let Span { key, value } = spans.next()??;
                let range = key.filter(|_| candidate.is_key()).unwrap_or(value);
                // In a record that repeats a key, the pointer can lead to another string.
                serde_json::from_str::<String>(&text[range.clone()])
                    .ok()
                    .filter(|written| *written == candidate.content.text)?;
                (range, format!("\"{}\"", candidate.canonical))
            }
        };
        mending.fixes.extend(fixes.map(|(fix, _)| (candidate.asset.item.clone(), fix)));
        Some(edit)
    };
    candidates.into_iter().filter_map(edit).collect()
}

impl<'a> Candidate<'a> {
    fn new(asset: &'a Asset) -> Option<Self> {
        let content = asset.pattern()?;
        let decoded = content.decoded.as_ref()?;
        Some(Self { asset, content, decoded, canonical: decoded.pattern.encode() })
    }

    fn is_key(&self) -> bool {
        matches!(self.content.site, Site::Key(_))
    }

    fn fixes(&self) -> impl Iterator<Item = (Fix, &'static Rule)> + use<> {
        let Decoded { slack, dirty_bitmap, dirty_base64, .. } = self.decoded;
        let needed = [
            (
                Fix::Base64Url,
                &rules::PATTERN_MALFORMED_ENCODING,
                self.content.text.contains(['+', '/', '=']),
            ),
            (Fix::TrailingBits, &rules::PATTERN_TRAILING_BITS, *dirty_bitmap || *dirty_base64),
            (Fix::Slack, &rules::PATTERN_SLACK, !slack.is_empty()),
        ];
        needed.into_iter().filter_map(|(fix, rule, needed)| needed.then_some((fix, rule)))
    }
}
