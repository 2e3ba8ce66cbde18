//! The typed causes that a [`Defect`](super::Defect) can hold. Each is public beside its format.

use std::fmt;

use super::wording::{Quoted, plural};

/// The longest string that the game accepts: exactly that of the largest canvas.
pub const MAX_CHARS: usize = 1403;

/// Why the game refuses a pattern string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages document the variants and their fields")]
pub enum DecodeError {
    #[error("the string has {chars} characters; the limit is {MAX_CHARS}")]
    PayloadTooLarge { chars: usize },
    #[error("the string is not unpadded base64url (A-Z, a-z, 0-9, \"-\", \"_\"): {0}")]
    MalformedEncoding(Base64Error),
    #[error("the string holds {bytes} {}; the header alone needs 3", plural(*.bytes, "byte", "bytes"))]
    TruncatedHeader { bytes: usize },
    #[error("the version is {0}; the game knows only version 0")]
    UnsupportedVersion(u8),
    #[error(
        "the bitmap has {found} {}; {width}x{height} needs {}, so the string may have been cut short",
        plural(*.found, "byte", "bytes"),
        (.width * .height).div_ceil(8)
    )]
    TruncatedPayload { width: usize, height: usize, found: usize },
}

/// Why a string is not base64 of the dialect that its format requires.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Base64Error {
    /// A character is not in the alphabet, or is padding in the wrong place.
    #[error("character {} is {}", .index + 1, Quoted(&.found.to_string()))]
    Character {
        /// Its position, from 0.
        index: usize,
        /// The character.
        found: char,
    },
    /// One character is left over after the last group of four.
    #[error(
        "its length is 1 more than a multiple of 4, so a character is stray or some are missing"
    )]
    Length,
    /// There is `=` where there must be none, or the reverse.
    #[error("its \"=\" padding is wrong")]
    Padding,
}

impl Base64Error {
    pub(crate) fn character(text: &str, offset: usize) -> Self {
        let (before, rest) = text.split_at(text.floor_char_boundary(offset));
        let found = rest.chars().next().unwrap_or_default();
        Self::Character { index: before.chars().count(), found }
    }
}

/// Why bytes are not the run-length data of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages document the variants and their fields")]
pub enum RleError {
    #[error("the run-length data has an odd length, {0}; it must be whole pairs of bytes")]
    OddLength(usize),
    #[error("a run has no cells; runs have 1 to 255")]
    EmptyRun { offset: usize },
    #[error("the runs add up to {found} {}; they must add up to the canvas's {volume}", plural(*.found, "cell", "cells"))]
    WrongVolume { found: usize, volume: usize },
}

/// Why a text is not JSON.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SyntaxError {
    /// There is nothing but white space.
    #[error("the file is empty, and JSON needs a value")]
    Empty,
    /// The text stops in the middle of a value.
    #[error("the JSON stops in the middle of a value; the file may have been cut short")]
    Unfinished,
    /// Containers nest 128 deep.
    #[error("arrays and objects nest 128 deep here; the limit is 127")]
    TooDeep,
    /// Anything else, in the parser's words.
    #[error("this is not valid JSON: {0}")]
    Malformed(String),
}

/// A limit on a number of bytes. It displays as the word in the id of its rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Budget {
    /// The binary source.
    Source,
    /// All composite and layer grids, at a byte a cell.
    Decoded,
    /// Each of `behavior`, `zones` and `skeleton`, as compact JSON.
    Metadata,
    /// The upload request. From version 0.4.2 of the official CLI.
    Request,
}

impl Budget {
    /// The most bytes that are allowed.
    pub const fn limit(self) -> u64 {
        match self {
            Self::Source => 6_000_000,
            Self::Decoded => 67_108_864,
            Self::Metadata => 200_000,
            Self::Request => 10_000_000,
        }
    }
}

impl fmt::Display for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Source => "source",
            Self::Decoded => "decoded",
            Self::Metadata => "metadata",
            Self::Request => "request",
        })
    }
}
