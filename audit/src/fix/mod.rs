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
mod log;
mod patterns;
mod run;

use std::fmt;
use std::ops::Range;

pub use file::{Mode, fix_file};
pub(crate) use log::Log;
use patvox_codec::pattern::Pattern;
use patvox_codec::{Encoding, Rule, Severity, Text, rules};
pub(crate) use run::fix_all;

use crate::Asset;
use crate::asset::{Digest, Item, Kind, Site};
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fix {
    Base64Url,
    TrailingBits,
    Slack,
    SplitRuns,
    LegacyDuration,
    PlainUtf8,
}

impl fmt::Display for Fix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Base64Url => "rewrite as unpadded base64url",
            Self::TrailingBits => "zero the trailing bits",
            Self::Slack => "drop the slack, which is all zero",
            Self::SplitRuns => "merge the split runs",
            Self::LegacyDuration => "set the legacy duration to 100 ms",
            Self::PlainUtf8 => "save as plain UTF-8",
        })
    }
}

/// Why something was left alone.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Reason {
    #[error("its slack is not zero, and may be the rest of the picture")]
    NonZeroSlack,
    #[error("its length fits a canvas 64 rows taller, so its trailing bits may be drawn cells")]
    PerhapsTaller,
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
    #[error("mending it would also change what the configuration waives or turns off")]
    Tolerated,
    #[error("nothing in it proves that it is a list of patterns; name the file to mend it")]
    PerhapsNoList,
    #[error("the mended file did not audit as the same pictures")]
    NotTheSame,
    #[error("it has other hard links, which replacing it would cut")]
    HardLinks,
    #[error("it changed while it was being mended")]
    ChangedMeanwhile,
}

/// Replaces a range of a file's text.
type Edit = (Range<usize>, String);

/// Whether the configuration accepts that an item breaks a rule.
type Tolerates<'a> = &'a dyn Fn(&Rule, &Item) -> bool;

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
    let tolerates = |rule: &Rule, item: &Item| config.tolerates(rule, request.path, item);
    mending.bytes = match &before[..] {
        [source] if source.kind == Kind::Source => {
            blueprint::mend_source(source, &tolerates, &mut mending)
        }
        assets if assets.iter().any(concerns) => {
            mend_text(&Text::decode(bytes), assets, &tolerates, &mut mending)
        }
        _ => None,
    };
    if mending.bytes.is_some() && !request.named && is_doubtful_list(&before) {
        mending.abandon(Reason::PerhapsNoList);
    }
    mending.after = mending.bytes.as_deref().map(audit);
    if mending.after.as_ref().is_some_and(|after| !is_improvement(&before, after)) {
        mending.abandon(Reason::NotTheSame);
    }
    Mending { before, ..mending }
}

fn mend_text(
    text: &Text<'_>,
    assets: &[Asset],
    tolerates: Tolerates<'_>,
    mending: &mut Mending,
) -> Option<Vec<u8>> {
    let mut edits = match assets[0].kind {
        Kind::Document | Kind::Payload => {
            blueprint::edits(&text.content, &assets[0], tolerates, mending)
        }
        _ => patterns::edits(&text.content, assets, tolerates, mending),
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
    Some(encoding.encode(mended))
}

/// Any run of zero bytes in base64 is a pattern of one colour with slack, so text that a walk took
/// for a list is changed only if it has a pattern of two.
fn is_doubtful_list(assets: &[Asset]) -> bool {
    assets.iter().all(|asset| {
        asset.pattern().is_some_and(|content| {
            matches!(content.site, Site::Text(_))
                && content.decoded.as_ref().is_none_or(|decoded| decoded.pattern.is_solid())
        })
    })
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
