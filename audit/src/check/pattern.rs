//! Audits one pattern string, wherever it was found.

use patvox_codec::json::Node;
use patvox_codec::pattern::{self, DecodeError, Decoded, MAX_CHARS};
use patvox_codec::{Problem, Scope};

use crate::asset::{Content, Digest, Facts, Item, Kind, PatternContent, Percent, Site};
use crate::{Asset, Finding, rules};

const MAX_NAME: usize = 32;

/// What a pattern's content needs beside its string.
pub(super) struct Setting {
    pub site: Site,
    pub colours: Option<[String; 2]>,
}

/// The findings have no place in the file yet. The content is kept if it is given a `setting`.
pub(super) fn check(item: Item, text: &str, setting: Option<Setting>) -> Asset {
    let mut asset = Asset::new(item, Kind::Pattern);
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
        Ok(decoded) => describe(&mut asset, text, decoded),
        Err(error) => asset.report(Problem::from(*error).into()),
    }
    asset.content = setting.map(|Setting { site, colours }| {
        let decoded = decoded.or_else(|_| pattern::decode_leniently(text)).ok();
        Box::new(Content::Pattern(PatternContent { text: text.to_owned(), decoded, site, colours }))
    });
    asset
}

/// As [`check`], for a pattern that must also be the only one of its kind in its file.
pub(super) fn check_listed(item: Item, text: &str, setting: Option<Setting>) -> Asset {
    let mut asset = check(item, text, setting);
    if asset.sha256.is_some() {
        asset.checking(Scope::Listed);
    }
    asset
}

fn describe(asset: &mut Asset, text: &str, decoded: &Decoded) {
    let Decoded { pattern, slack, dirty_bitmap, dirty_base64 } = decoded;
    let clean = !dirty_bitmap && !dirty_base64;
    let canonical = pattern.encode() == text;
    asset.checking(Scope::Pattern);
    asset.checking(Scope::RoundTrip);
    asset.checks.clean_bits = Some(clean);
    asset.checks.canonical = Some(canonical);
    asset.sha256 = Some(Digest::of(pattern.as_bytes()));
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

/// Holds a name to the game's rule, under the node's own rule.
pub(super) fn check_name(node: Node<'_, '_>) {
    if let Some(name) = node.text(1..=MAX_NAME)
        && !name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'))
    {
        node.unexpected::<()>("made of a-z, 0-9 and \"_\"");
    }
}
