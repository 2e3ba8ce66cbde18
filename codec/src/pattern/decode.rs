//! Reads a pattern string, with the game's checks in the game's order.

use super::{DecodeError, HEADER_BYTES, MAX_CHARS, Pattern, RENDERER_BYTES};
use crate::{Base64Error, Defect, Location, Problem, Rule, b64, rules};

impl DecodeError {
    /// The rule that the string breaks.
    pub fn rule(&self) -> &'static Rule {
        match self {
            Self::PayloadTooLarge { .. } => &rules::PATTERN_PAYLOAD_TOO_LARGE,
            Self::MalformedEncoding(_) => &rules::PATTERN_MALFORMED_ENCODING,
            Self::TruncatedHeader { .. } => &rules::PATTERN_TRUNCATED_HEADER,
            Self::UnsupportedVersion(_) => &rules::PATTERN_UNSUPPORTED_VERSION,
            Self::TruncatedPayload { .. } => &rules::PATTERN_TRUNCATED_PAYLOAD,
        }
    }
}

impl From<DecodeError> for Problem {
    fn from(error: DecodeError) -> Self {
        let offset = match error {
            DecodeError::UnsupportedVersion(_) => Some(0),
            DecodeError::TruncatedHeader { bytes } => Some(bytes),
            DecodeError::TruncatedPayload { found, .. } => Some(HEADER_BYTES + found),
            DecodeError::PayloadTooLarge { .. } | DecodeError::MalformedEncoding(_) => None,
        };
        let location = Location { offset, ..Location::default() };
        Self::new(error.rule(), Defect::Pattern(error), location)
    }
}

/// A string that the game accepts, and what the game overlooks in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decoded {
    /// The pattern, in canonical form.
    pub pattern: Pattern,
    /// The bytes after the bitmap.
    pub slack: Vec<u8>,
    /// Whether unused bits of the last bitmap byte were set.
    pub dirty_bitmap: bool,
    /// Whether spare bits of the last base64 character were set.
    pub dirty_base64: bool,
}

/// Decodes exactly the strings that the game does.
pub fn decode(text: &str) -> Result<Decoded, DecodeError> {
    if text.len() > MAX_CHARS {
        // The game counts as JavaScript does.
        let chars = text.encode_utf16().count();
        if chars > MAX_CHARS {
            return Err(DecodeError::PayloadTooLarge { chars });
        }
    }
    let (bytes, dirty_base64) = b64::URL.decode_to_vec(text).map_err(|error| {
        DecodeError::MalformedEncoding(match (error, text.find('=')) {
            (Base64Error::Padding, Some(at)) => Base64Error::character(text, at),
            _ => error,
        })
    })?;
    match *bytes {
        [0, _, _, ..] => {}
        [version, _, _, ..] => return Err(DecodeError::UnsupportedVersion(version)),
        _ => return Err(DecodeError::TruncatedHeader { bytes: bytes.len() }),
    }

    let mut pattern = Pattern { bytes };
    let (width, height, found) = (pattern.width(), pattern.height(), pattern.bitmap().len());
    let needed = (width * height).div_ceil(8);
    if found < needed {
        return Err(DecodeError::TruncatedPayload { width, height, found });
    }
    let slack = pattern.bytes.split_off(HEADER_BYTES + needed);
    let used_bits = u8::MAX >> (needed * 8 - width * height);
    let last = &mut pattern.bytes[HEADER_BYTES + needed - 1];
    let dirty_bitmap = *last > used_bits;
    *last &= used_bits;
    Ok(Decoded { pattern, slack, dirty_bitmap, dirty_base64 })
}

/// As [`decode`], but also takes the padded, standard base64 of early catalogues.
///
/// ```
/// let early = patvox_codec::pattern::decode_leniently("AAAA/w==")?;
/// assert_eq!(early.pattern.encode(), "AAAADw");
/// # Ok::<(), patvox_codec::pattern::DecodeError>(())
/// ```
pub fn decode_leniently(text: &str) -> Result<Decoded, DecodeError> {
    decode(text).or_else(|error| {
        memchr::memchr3(b'+', b'/', b'=', text.as_bytes()).ok_or(error)?;
        let unpadded = text.strip_suffix("==").or_else(|| text.strip_suffix('=')).unwrap_or(text);
        decode(&unpadded.replace('+', "-").replace('/', "_"))
    })
}

impl Decoded {
    /// The width and height that the slack would exactly fill, had an encoder wrapped a height
    /// past 65 or a width past 129.
    pub fn larger_canvas(&self) -> Option<(usize, usize)> {
        let (width, height) = (self.pattern.width(), self.pattern.height());
        let bytes = self.pattern.bitmap().len() + self.slack.len();
        [(width, height + 64), (width + 128, height)]
            .into_iter()
            .find(|(width, height)| (width * height).div_ceil(8) == bytes)
    }

    /// The rules that the string breaks although the game accepts it.
    pub fn problems(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        let mut report = |rule, defect, offset| {
            let location = Location { offset, ..Location::default() };
            problems.push(Problem::new(rule, defect, location));
        };
        let Self { pattern, slack, dirty_bitmap: bitmap, dirty_base64: base64 } = self;
        let end = pattern.bytes.len();
        let bytes = pattern.bitmap().len() + slack.len();

        if *bitmap || *base64 {
            let defect = Defect::TrailingBits { bitmap: *bitmap, base64: *base64 };
            report(&rules::PATTERN_TRAILING_BITS, defect, bitmap.then_some(end - 1));
        }
        if !slack.is_empty() {
            let defect = Defect::Slack { bytes: slack.len(), fits: self.larger_canvas() };
            report(&rules::PATTERN_SLACK, defect, Some(end));
        }
        if bytes > RENDERER_BYTES {
            let first_lost = Some(HEADER_BYTES + RENDERER_BYTES);
            report(&rules::PATTERN_RENDERER_LIMIT, Defect::RendererLimit { bytes }, first_lost);
        }
        if pattern.is_solid() {
            let secondary = pattern.is_secondary(0, 0);
            report(&rules::PATTERN_SOLID, Defect::Solid { secondary }, None);
        }
        problems
    }
}
