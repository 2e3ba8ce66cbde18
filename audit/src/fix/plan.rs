//! What is to be done to a file, and what is not.

use std::fmt;
use std::ops::Range;

use crate::asset::Item;

#[derive(Debug, Default)]
pub struct Plan {
    pub fixes: Vec<(Item, Fix)>,
    pub left_alone: Vec<(Item, Reason)>,
    /// Each replaces some bytes of the file's text.
    pub(super) edits: Vec<(Range<usize>, String)>,
}

impl Plan {
    pub(super) fn apply(&mut self, text: &str) -> String {
        self.edits.sort_by_key(|(range, _)| range.start);
        let (mut mended, mut copied) = (String::with_capacity(text.len()), 0);
        for (range, replacement) in self.edits.drain(..) {
            mended.extend([&text[copied..range.start], &replacement]);
            copied = range.end;
        }
        mended + &text[copied..]
    }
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
    #[error("its length fits {0}x{1}, so it may be a larger picture whose header is wrong")]
    PerhapsLarger(usize, usize),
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
    #[error("nothing proves that it is an asset; list it under [forms] to mend it")]
    PerhapsNoAsset,
    #[error("it is read-only")]
    ReadOnly,
    #[error("it is a link to a file that is excluded")]
    Excluded,
    #[error("the mended file did not audit as the same pictures")]
    NotTheSame,
    #[error("it has other hard links, which replacing it would cut")]
    HardLinks,
    #[error("it changed while it was being mended")]
    ChangedMeanwhile,
}
