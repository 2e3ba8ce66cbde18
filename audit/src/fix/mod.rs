//! Mends what can be mended without guessing, and changes no other byte.
//!
//! ```
//! use patvox::check::Request;
//! use patvox::config::Config;
//!
//! let request = Request::named("list.txt".as_ref());
//! let mending = patvox::fix::mend(b"bars\tABMIVVU=\r\n", request, &Config::default());
//! assert_eq!(mending.bytes.as_deref(), Some(&b"bars\tABMIVVU\r\n"[..]));
//! ```

mod blueprint;
mod file;
mod patterns;

use std::ops::Range;

pub use file::{Mode, fix_file};
use patvox_codec::pattern::Pattern;
use patvox_codec::{Encoding, Rule, Severity, Text, rules};

use crate::Asset;
use crate::asset::{Digest, Item, Kind};
use crate::check::{self, Outcome, Request};
use crate::config::Config;

/// The rules that a mending can satisfy, or has a reason not to.
static CONCERNS: [&Rule; 9] = [
    &rules::PATTERN_MALFORMED_ENCODING,
    &rules::PATTERN_PAYLOAD_TOO_LARGE,
    &rules::PATTERN_TRAILING_BITS,
    &rules::PATTERN_SLACK,
    &rules::BLUEPRINT_TRAILING_BITS,
    &rules::SOURCE_SPLIT_RUNS,
    &rules::SOURCE_LEGACY_DURATION,
    &rules::SOURCE_COMPOSITE,
    &rules::JSON_ENCODING,
];

#[derive(Debug, Default)]
pub struct Mending {
    /// The new contents of the file, if anything can be mended.
    pub bytes: Option<Vec<u8>>,
    pub fixes: Vec<(Item, Fix)>,
    pub left_alone: Vec<(Item, Reason)>,
    /// The audit of the file as it was.
    pub before: Vec<Asset>,
    /// The audit of `bytes`.
    pub after: Option<Vec<Asset>>,
}

/// Displays as what `fix` would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fix {
    #[error("rewrite as unpadded base64url")]
    Base64Url,
    #[error("zero the trailing bits")]
    TrailingBits,
    #[error("drop the slack, which is all zero")]
    Slack,
    #[error("merge the split runs")]
    SplitRuns,
    #[error("set the legacy duration to 100 ms")]
    LegacyDuration,
    #[error("save as plain UTF-8")]
    PlainUtf8,
}

/// Why something was left alone.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Reason {
    #[error("its slack is not zero, and may be the rest of the picture")]
    NonZeroSlack,
    #[error("its mended key would be the key of another entry")]
    KeyCollision,
    #[error("the file repeats a key, and mending one could bring an overridden entry back")]
    RepeatedKey,
    #[error("a frame disagrees with its layers, and only the author can tell which is right")]
    Composite,
    #[error("its voxels have other errors, so there is no telling that they would stay the same")]
    InvalidGeometry,
    #[error("it has bytes that are not valid text, which saving it would lose")]
    InvalidText,
    #[error("the mended file did not audit as the same pictures")]
    NotTheSame,
    #[error("it has other hard links, which replacing it would cut")]
    HardLinks,
    #[error("it changed while it was being mended")]
    ChangedMeanwhile,
}

/// Replaces a range of a file's text.
type Edit = (Range<usize>, String);

/// Whether the asset has a finding, not waived, that [`mend`] has something to say about.
pub fn concerns(asset: &Asset) -> bool {
    CONCERNS.iter().any(|rule| is_open(asset, rule))
}

fn is_open(asset: &Asset, rule: &Rule) -> bool {
    asset.findings.iter().any(|finding| finding.rule == rule && finding.waiver.is_none())
}

/// Works out the mended file, and confirms by auditing it that every picture is the same.
/// What the configuration waives or turns off stays as it is.
pub fn mend(bytes: &[u8], request: Request<'_>, config: &Config) -> Mending {
    let audit = |bytes: &[u8]| {
        let Outcome::Audited(mut assets) = check::file(bytes, request.keeping_content()) else {
            return Vec::new();
        };
        for asset in &mut assets {
            config.apply(request.path, asset);
        }
        assets
    };
    let before = audit(bytes);
    let mut mending = Mending::default();
    mending.bytes = match &before[..] {
        [source] if source.kind == Kind::Source => blueprint::mend_source(source, &mut mending),
        assets if assets.iter().any(concerns) => {
            mend_text(&Text::decode(bytes), assets, &mut mending)
        }
        _ => None,
    };
    mending.after = mending.bytes.as_deref().map(audit);
    if mending.after.as_ref().is_some_and(|after| !is_improvement(&before, after)) {
        mending.abandon(Reason::NotTheSame);
    }
    Mending { before, ..mending }
}

fn mend_text(text: &Text<'_>, assets: &[Asset], mending: &mut Mending) -> Option<Vec<u8>> {
    let mut edits = match assets[0].kind {
        Kind::Document | Kind::Payload => blueprint::edits(&text.content, &assets[0], mending),
        _ => patterns::edits(&text.content, assets, mending),
    };
    let mut encoding = text.encoding;
    if is_open(&assets[0], &rules::JSON_ENCODING) {
        encoding = Encoding::Utf8;
        mending.fixes.push((Item::WholeFile, Fix::PlainUtf8));
    }
    mending.fixes.first()?;
    if text.damaged {
        mending.abandon(Reason::InvalidText);
        return None;
    }

    edits.sort_by_key(|(range, _)| range.start);
    edits.dedup();
    let (mut mended, mut copied) = (String::with_capacity(text.content.len()), 0);
    for (range, replacement) in edits {
        mended.extend([&text.content[copied..range.start], &replacement]);
        copied = range.end;
    }
    mended.push_str(&text.content[copied..]);
    Some(encoding.encode(&mended))
}

/// Whether every asset shows what it did, and none has an error that it did not have.
fn is_improvement(before: &[Asset], after: &[Asset]) -> bool {
    fn picture(asset: &Asset) -> (Kind, Option<&Pattern>, Option<Digest>) {
        let pattern = asset.pattern().and_then(|content| Some(&content.decoded.as_ref()?.pattern));
        (asset.kind, pattern, asset.sha256.filter(|_| pattern.is_none()))
    }
    before.len() == after.len()
        && before.iter().zip(after).all(|(before, after)| {
            let mut errors =
                after.findings.iter().filter(|finding| finding.rule.severity == Severity::Error);
            picture(before) == picture(after) && errors.all(|finding| before.breaks(finding.rule))
        })
}

impl Mending {
    fn abandon(&mut self, reason: Reason) {
        (self.bytes, self.after) = (None, None);
        self.fixes.clear();
        self.left_alone.push((Item::WholeFile, reason));
    }
}
