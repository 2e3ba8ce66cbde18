//! What can be wrong with an asset, and how to say it.

use std::fmt;
use std::ops::RangeInclusive;

use super::causes::{Base64Error, Budget, DecodeError, RleError, SyntaxError};
use super::oddity::{Misfit, Oddity};
use super::wording::{Listed, Number, Quoted, nearest, plural};
use crate::text::Encoding;

/// What is wrong. Its `Display` says what was found and what is allowed.
///
/// A `field` names the value for people, as in `palette[3]`. Programs should use the problem's
/// [`Location`](crate::Location).
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages document the variants and their fields")]
pub enum Defect {
    #[error(transparent)]
    Syntax(SyntaxError),
    #[error("this byte is not valid {0}; save the file as UTF-8")]
    InvalidText(Encoding),
    #[error("the file is {0}, which the official tools cannot read; save it as plain UTF-8")]
    Encoding(Encoding),
    #[error("the key {} appears more than once; only its last value counts", Quoted(.0))]
    RepeatedKey(String),

    #[error("{field} is {found}; it must be {expected}")]
    Unexpected { field: String, found: String, expected: String },
    #[error("{field} is {}; it must be {}", Number(*.found), Bounds(.allowed))]
    OutOfRange { field: String, found: f64, allowed: RangeInclusive<i64> },
    #[error("{field} is {}, and {owner} has {len} {what}{}; it must be {}", Number(*.found), plural(*.len, "", "s"), Bounds(&(0..=*.len as i64 - 1)))]
    NoSuchIndex { field: String, found: f64, owner: &'static str, len: usize, what: &'static str },
    #[error("{field} has {found} {}; it must have one for each {each}, which makes {needed}", plural(*.found, "entry", "entries"))]
    OneForEach { field: String, found: usize, each: &'static str, needed: usize },
    #[error("{field} has {found} {}; it must have {}", plural(*.found, "entry", "entries"), Amount(.allowed))]
    Count { field: String, found: usize, allowed: RangeInclusive<usize> },
    #[error("{field} has {found} {}; it must have {}", plural(*.found, "character", "characters"), Amount(.allowed))]
    TextLength { field: String, found: usize, allowed: RangeInclusive<usize> },
    #[error("{field} holds far more values than its limit allows")]
    TooManyValues { field: String },
    #[error("{field} has no {key:?}, which is required")]
    MissingKey { field: String, key: &'static str },
    #[error("{field} has the unknown key {}; {}", Quoted(.key), key_advice(.key, .allowed))]
    UnknownKey { field: String, key: String, allowed: Vec<&'static str> },
    #[error("{field} must have exactly one of {}, but has {}", Listed(.keys, "and"), Listed(.found, "and"))]
    Alternatives { field: String, found: Vec<&'static str>, keys: &'static [&'static str] },
    #[error("{field:?} is not allowed {reason}")]
    NotAllowed { field: String, reason: &'static str },
    #[error("{field:?} has no effect {reason}")]
    Ineffective { field: String, reason: &'static str },
    #[error("the {what} {found} is already taken; each must be unique")]
    Repeated { what: &'static str, found: String },
    #[error("there is no {what} {}", Quoted(.name))]
    Dangling { what: &'static str, name: String },
    #[error("there is no {what} {}; did you mean {}?", Quoted(.name), Quoted(.nearest))]
    Misspelt { what: &'static str, name: String, nearest: String },

    #[error(transparent)]
    Pattern(DecodeError),
    #[error("unused bits are set in {}; they must be zero", trailing_place(*.bitmap, *.base64))]
    TrailingBits { bitmap: bool, base64: bool },
    #[error("{bytes} {} the bitmap; {}", plural(*.bytes, "byte follows", "bytes follow"), SlackAdvice(*.fits))]
    Slack { bytes: usize, fits: Option<(usize, usize)> },
    #[error(
        "{bytes} bytes follow the header; the renderer keeps 1024 and spills the rest into another player's pattern"
    )]
    RendererLimit { bytes: usize },
    #[error("every cell has the {} colour", if *.secondary { "secondary" } else { "primary" })]
    Solid { secondary: bool },

    #[error("the key is \"pattern\"; a catalogue of this shape needs \"patterns\"")]
    MisspeltPatterns,
    #[error("the section {} is not known, so it was not checked", Quoted(.0))]
    Unchecked(String),
    #[error("this catalogue suits an older game; today's would also need {}", .0.join(", and "))]
    Outdated(Vec<String>),
    #[error("the role group {field} has no id, so nobody is in it")]
    EmptyRole { field: String },
    #[error("{} is a second pattern on this line, and is not checked; give each pattern its own line", Quoted(.0))]
    SecondPattern(String),
    #[error("this line marks a merge conflict that has not been resolved")]
    Conflict,
    #[error("the keys that lead to this pattern have over 4096 bytes, so it is not checked")]
    Buried,
    #[error("{field} is not standard, padded base64: {error}")]
    Base64 { field: String, error: Base64Error },
    #[error("{found} bytes are over the {budget} budget of {}; {cause}", .budget.limit())]
    OverBudget { budget: Budget, found: u64, cause: String },
    #[error(
        "the canvas is {height} voxels high, so this solid will block its tiles; give it a footprint or a collision_height"
    )]
    TallSolid { height: usize },
    #[error("the cell ({}, {}, {}) is listed again; a grid may list it once", .0[0], .0[1], .0[2])]
    RepeatedCell([u8; 3]),
    #[error("a voxel has index {index}, but the palette ends at index {}", .colours - 1)]
    PaletteIndex { index: u8, colours: usize },
    #[error("{field} holds {found} {}; it must hold the canvas's {volume}", plural(*.found, "cell", "cells"))]
    GridLength { field: String, found: usize, volume: usize },
    #[error("there is no source, so this is a blank 32x32x32 blueprint")]
    Blank,

    #[error("the schema is {}; it must be 3", schema_name(*.0))]
    Schema(u16),
    #[error("the source ends at {what}, after {left} of {needed} {}; it may have been cut short", plural(*.needed, "byte", "bytes"))]
    Truncated { what: &'static str, needed: usize, left: usize },
    #[error(transparent)]
    Rle(RleError),
    #[error(
        "a run stops short and the next has the same colour; runs should be as long as they can be"
    )]
    SplitRun,
    #[error("the static frame has the legacy duration 0; it should be 100")]
    LegacyDuration,
    #[error("the layer's name is not valid UTF-8")]
    LayerNameEncoding,
    #[error("{bytes} {} {after}", plural(*.bytes, "byte follows", "bytes follow"))]
    TrailingData { bytes: usize, after: &'static str },
    #[error("the frame differs from its visible layers, first at ({}, {}, {}); it must be their composite", .cell[0], .cell[1], .cell[2])]
    Composite { frame: usize, cell: [u8; 3] },

    #[error("the character has clips, but none named {0:?}; it needs both \"walk\" and \"idle\"")]
    MissingLocomotion(&'static str),
    #[error(
        "frame {0} is listed again; a character's clips list each frame once, so replay it with \"order\", or copy it for another clip"
    )]
    SharedFrame(usize),
    #[error("the states {} and {} follow each other forever but walk differently; give them the same walk", Quoted(.0), Quoted(.1))]
    EndlessWalk(String, String),
    #[error("nothing leads from the first state to {}; go to it from an \"on\" or a \"then\", or remove it", Quoted(.0))]
    Unreachable(String),
    #[error("the bone {} is its own ancestor; parents must not form a cycle", Quoted(.0))]
    BoneCycle(String),
    #[error("a cell is bound to bone {bone}, but the blueprint has {bones} {}", plural(*.bones, "bone", "bones"))]
    UnknownBone { bone: u8, bones: usize },
    #[error("the headshot spans {axis} = {} to {} on frame 0; the canvas spans 0 to {side}", Number(*.from), Number(*.to))]
    HeadshotOutside { axis: &'static str, from: f64, to: f64, side: usize },
    #[error(transparent)]
    Oddity(Oddity),
    #[error(transparent)]
    Misfit(Misfit),
}

impl Defect {
    /// A reference to a `name` that is none of those that are `known`.
    pub(crate) fn dangling<'a>(
        what: &'static str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        match nearest(name, known) {
            Some(near) => Self::Misspelt { what, name: name.to_owned(), nearest: near.to_owned() },
            None => Self::Dangling { what, name: name.to_owned() },
        }
    }

    /// Whether the fault is in a member's key rather than in its value.
    pub fn concerns_key(&self) -> bool {
        matches!(
            self,
            Self::RepeatedKey(_)
                | Self::UnknownKey { .. }
                | Self::NotAllowed { .. }
                | Self::Ineffective { .. }
        )
    }
}

fn key_advice(key: &str, allowed: &[&str]) -> String {
    match nearest(key, allowed.iter().copied()) {
        Some(near) => format!("did you mean {near:?}?"),
        None => format!("a key here must be {}", Listed(allowed, "or")),
    }
}

fn schema_name(schema: u16) -> String {
    match schema {
        0x8003 => "0x8003, a runtime surface".to_owned(),
        _ => schema.to_string(),
    }
}

fn trailing_place(bitmap: bool, base64: bool) -> &'static str {
    match (bitmap, base64) {
        (true, true) => "the last bitmap byte and the last base64 character",
        (true, false) => "the last bitmap byte",
        (false, _) => "the last base64 character",
    }
}

struct Bounds<'a>(&'a RangeInclusive<i64>);

impl fmt::Display for Bounds<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0.start(), self.0.end()) {
            (min, max) if min == max => write!(f, "{min}"),
            (min, max) => write!(f, "an integer from {min} to {max}"),
        }
    }
}

struct Amount<'a>(&'a RangeInclusive<usize>);

impl fmt::Display for Amount<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (*self.0.start(), *self.0.end()) {
            (min, max) if min == max => write!(f, "exactly {min}"),
            (0, max) => write!(f, "at most {max}"),
            (min, usize::MAX) => write!(f, "at least {min}"),
            (min, max) => write!(f, "{min} to {max}"),
        }
    }
}

struct SlackAdvice(Option<(usize, usize)>);

impl fmt::Display for SlackAdvice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((width, height)) = self.0 else {
            return f.write_str("the game ignores slack, but a canonical pattern has none");
        };
        write!(
            f,
            "the length fits {width}x{height}, so a converter may have wrapped a side that was too long"
        )
    }
}
