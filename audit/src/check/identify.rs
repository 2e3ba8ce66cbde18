//! Decides what a file is from its name and its first bytes.
//!
//! A damaged asset must never be skipped, and nothing else in a checkout may fail. JSON is told
//! apart further once it is parsed.

use std::iter;
use std::path::Path;

use patvox_codec::blueprint::limits::MAX_COLOURS;
use patvox_codec::blueprint::{SCHEMA, Size};
use patvox_codec::{Text, pattern};

use super::{Request, list};

/// How much of a file is needed to tell that it is not an asset.
pub const HEAD_BYTES: usize = 4096;
/// The schema, the three sides and the palette's length.
const SOURCE_HEADER_BYTES: usize = 10;
/// The characters of a 2x2 pattern.
pub(super) const SHORTEST_PATTERN: usize = 6;
/// How JSON starts, and how people spoil its start.
const JSON_OPENINGS: [&str; 5] = ["{", "[", "//", "/*", "```json"];

/// What a file is read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Form {
    /// Pattern strings or links, one to a line
    #[value(alias = "pattern")]
    List,
    /// A cosmetics.json, in any shape
    #[value(alias = "catalog")]
    Catalogue,
    /// JSON with patternData at any depth
    Record,
    /// A blueprint document
    Document,
    /// A blueprint's upload payload
    Payload,
    /// A blueprint's binary source
    Source,
    /// Whichever kind of JSON asset its keys say
    Json,
}

/// Why a file or a folder was left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Skip {
    #[error("JSON of another kind")]
    OtherJson,
    #[error("text that is not a list of patterns")]
    OtherText,
    #[error("binary data that is not a blueprint source")]
    OtherBinary,
    #[error("not a pattern or blueprint file")]
    OtherFile,
    #[error("unreadable, and not named like an asset")]
    Unreadable,
    #[error("a macOS companion file")]
    Companion,
    #[error("a pipe, socket or device")]
    Special,
    #[error("a link to a folder")]
    FolderLink,
    #[error("a folder of version control, packages or build output")]
    ToolFolder,
    #[error("the report folder")]
    ReportFolder,
    #[error("excluded")]
    Excluded,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Extension {
    Json,
    Bin,
    Txt,
    List,
}

impl Extension {
    fn of(path: &Path) -> Option<Self> {
        const KNOWN: [(&str, Extension); 6] = [
            ("json", Extension::Json),
            ("txt", Extension::Txt),
            ("bin", Extension::Bin),
            ("pattern", Extension::List),
            ("patterns", Extension::List),
            ("b64", Extension::List),
        ];
        let extension = path.extension()?;
        KNOWN
            .into_iter()
            .find(|(name, _)| extension.eq_ignore_ascii_case(name))
            .map(|(_, known)| known)
    }
}

/// Whether a file's name alone makes it worth a failure when it cannot be read.
pub(crate) fn may_be_asset(request: Request<'_>) -> bool {
    !request.may_skip() || Extension::of(request.path).is_some()
}

/// What the start of a file says that it is.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Guess {
    Certain(Form),
    /// Text in which a pattern may yet turn up.
    PerhapsList,
}

impl Guess {
    /// Looks at no more than [`HEAD_BYTES`] of `bytes`.
    pub fn of(bytes: &[u8], request: Request<'_>) -> Result<Self, Skip> {
        if let Some(form) = request.form {
            return Ok(Self::Certain(form));
        }
        let head = &bytes[..bytes.len().min(HEAD_BYTES)];
        let extension = Extension::of(request.path);
        if request.named {
            return Ok(Self::Certain(named(head, extension)));
        }
        let form = match extension {
            Some(Extension::Json) => Form::Json,
            Some(Extension::List) => Form::List,
            Some(Extension::Txt) if begins_list(&Text::decode(head).content) => Form::List,
            Some(Extension::Txt) => return Ok(Self::PerhapsList),
            Some(Extension::Bin) if may_be_source(head) => Form::Source,
            Some(Extension::Bin) => return Err(Skip::OtherBinary),
            None if has_schema(head) && has_canvas(head) => Form::Source,
            None => match Text::decode(head).content {
                text if begins_blueprint(&text) => Form::Json,
                text if begins_list(&text) => Form::List,
                _ => return Err(Skip::OtherFile),
            },
        };
        Ok(Self::Certain(form))
    }

    /// Settles the guess against the whole file.
    pub fn confirm(self, bytes: &[u8]) -> Result<Form, Skip> {
        match self {
            Self::Certain(form) => Ok(form),
            Self::PerhapsList if is_list(&Text::decode(bytes).content) => Ok(Form::List),
            Self::PerhapsList => Err(Skip::OtherText),
        }
    }
}

fn named(head: &[u8], extension: Option<Extension>) -> Form {
    let text = Text::decode(head).content;
    match extension {
        _ if matches!(head, [3, 0 | 0x80, ..]) => Form::Source,
        // A Markdown link starts with a bracket too.
        Some(Extension::Txt | Extension::List) if begins_list(&text) => Form::List,
        _ if JSON_OPENINGS.iter().any(|opening| text.trim_start().starts_with(opening)) => {
            Form::Json
        }
        // Damage at the very start is better explained by the reader that the name asks for.
        Some(Extension::Json) if !begins_list(&text) => Form::Json,
        Some(Extension::Bin) if !begins_list(&text) => Form::Source,
        _ => Form::List,
    }
}

fn may_be_source(head: &[u8]) -> bool {
    head.len() < SOURCE_HEADER_BYTES || has_schema(head) || has_canvas(head)
}

fn has_schema(head: &[u8]) -> bool {
    head.starts_with(&SCHEMA.to_le_bytes())
}

fn has_canvas(head: &[u8]) -> bool {
    let [_, x, y, z, colours, ..] = head.as_chunks().0 else { return false };
    let [x, y, z, colours] =
        [x, y, z, colours].map(|field| usize::from(u16::from_le_bytes(*field)));
    Size::new(x, y, z).is_some() && (1..=MAX_COLOURS).contains(&colours)
}

fn begins_blueprint(text: &str) -> bool {
    text.trim_start().starts_with('{')
        && ["\"eggox-blueprint\"", "\"voxel_source_b64\""].iter().any(|mark| text.contains(mark))
}

fn begins_list(text: &str) -> bool {
    list::entries(text).next().is_some_and(|entry| is_exact_pattern(entry.string))
}

pub(crate) fn is_list(text: &str) -> bool {
    let (mut lines, mut pattern_like) = (0, 0);
    for entry in list::entries(text) {
        lines += 1;
        // A sentence can end in a word like `API`.
        let is_prose = entry.name.contains(' ') && entry.string.len() < SHORTEST_PATTERN;
        if is_pattern_like(entry.string) && !is_prose || has_one_stray_character(entry.string) {
            if is_exact_pattern(entry.string) {
                return true;
            }
            pattern_like += 1;
        }
    }
    lines > 0 && 2 * pattern_like >= lines
}

/// A long word with the header of version 0 is still a pattern after one slip of the keyboard.
fn has_one_stray_character(word: &str) -> bool {
    let pieces = || word.split(|c: char| !is_base64(c.encode_utf8(&mut [0; 4])));
    word.len() >= 3 * SHORTEST_PATTERN
        && matches!(word.as_bytes(), [b'A', b'A'..=b'P', ..])
        && pieces().count() == 2
        && !word.contains(['.', ':'])
}

/// Whether `word` is an exact pattern but for its version, or for characters of no base64.
pub(super) fn is_nearly_a_pattern(word: &str) -> bool {
    let sound = word.chars().skip(1).filter(|c| is_base64(c.encode_utf8(&mut [0; 4])));
    is_exact_pattern(&String::from_iter(iter::once('A').chain(sound)))
        || has_one_stray_character(word)
}

/// Whether `string` proves that its file is about patterns. `AAAAAA` does not, being a grey too.
pub(super) fn is_exact_pattern(string: &str) -> bool {
    pattern::decode(string)
        .is_ok_and(|decoded| decoded.slack.is_empty() && !decoded.pattern.is_solid())
}

/// Whether `word` is base64 that starts as version 0 does, and is not just `Alice` or `API_KEY`.
pub(crate) fn is_pattern_like(word: &str) -> bool {
    word.strip_prefix('A').is_some_and(|rest| {
        let is_constant = rest.contains('_')
            && rest.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_');
        is_base64(rest)
            && !rest.bytes().all(|byte| byte.is_ascii_lowercase())
            && (!is_constant || pattern::decode(word).is_ok())
    })
}

/// In either alphabet.
pub(super) fn is_base64(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_+/=".contains(&byte))
}
