//! Bytes to text.

use std::borrow::Cow;
use std::ops::Range;
use std::{fmt, iter};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

/// How text was saved, as told by its byte order mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// UTF-8 with no mark.
    Utf8,
    /// UTF-8 with a mark.
    Utf8Bom,
    /// Little-endian UTF-16.
    Utf16Le,
    /// Big-endian UTF-16.
    Utf16Be,
}

impl Encoding {
    /// Saves `text` in this encoding, with its mark.
    pub fn encode(self, text: impl Into<String>) -> Vec<u8> {
        let text = text.into();
        let units = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
        match self {
            Self::Utf8 => text.into(),
            Self::Utf8Bom => ["\u{feff}", &text].concat().into(),
            Self::Utf16Le => units().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => units().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Utf8 => "UTF-8",
            Self::Utf8Bom => "UTF-8 with a byte order mark",
            Self::Utf16Le | Self::Utf16Be => "UTF-16",
        })
    }
}

/// A file's text. Every offset into text in this crate is an offset into [`Text::content`].
#[derive(Clone, Debug)]
pub struct Text<'a> {
    /// The characters, without a byte order mark.
    pub content: Cow<'a, str>,
    /// How they were saved.
    pub encoding: Encoding,
    /// Whether invalid bytes were replaced with U+FFFD.
    pub damaged: bool,
}

impl<'a> Text<'a> {
    /// Decodes `bytes`, without a copy when they are valid UTF-8.
    pub fn decode(bytes: &'a [u8]) -> Self {
        let (content, _, damaged) = UTF_8.decode(bytes);
        let encoding = match encoding_rs::Encoding::for_bom(bytes) {
            None => Encoding::Utf8,
            Some((marked, _)) if marked == UTF_16LE => Encoding::Utf16Le,
            Some((marked, _)) if marked == UTF_16BE => Encoding::Utf16Be,
            Some(_) => Encoding::Utf8Bom,
        };
        Self { content, encoding, damaged }
    }
}

impl Text<'static> {
    /// As [`decode`](Self::decode), and takes the bytes over when they are plain UTF-8.
    pub fn decode_owned(bytes: Vec<u8>) -> Self {
        let plain = match encoding_rs::Encoding::for_bom(&bytes) {
            None => String::from_utf8(bytes).map_err(|error| error.into_bytes()),
            Some(_) => Err(bytes),
        };
        plain.map(Self::from).unwrap_or_else(|bytes| {
            let Text { content, encoding, damaged } = Text::decode(&bytes);
            Self { content: content.into_owned().into(), encoding, damaged }
        })
    }
}

impl<'a> From<&'a str> for Text<'a> {
    fn from(content: &'a str) -> Self {
        Self { content: content.into(), encoding: Encoding::Utf8, damaged: false }
    }
}

impl From<String> for Text<'_> {
    fn from(content: String) -> Self {
        Self { content: content.into(), encoding: Encoding::Utf8, damaged: false }
    }
}

/// The lines of `text`, without their ends, which may be LF, CRLF or CR.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Range<usize>> + Clone {
    let mut next = 0;
    iter::from_fn(move || {
        let start = Some(next).filter(|&start| start < text.len())?;
        let (end, after) = line_end(text.as_bytes(), start);
        next = after;
        Some(start..end)
    })
}

/// Where the line that goes on at `from` ends, and where the next one starts.
#[inline]
pub(crate) fn line_end(text: &[u8], from: usize) -> (usize, usize) {
    let end = memchr::memchr2(b'\n', b'\r', &text[from..]).map_or(text.len(), |len| from + len);
    (end, end + if text[end..].starts_with(b"\r\n") { 2 } else { 1 })
}
