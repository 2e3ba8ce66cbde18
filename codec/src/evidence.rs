//! How sure one can be that a word is a pattern, and that a file is an asset.

use crate::pattern::{self, DecodeError, Decoded, MAX_CHARS};

/// How much a file shows that it is of some kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// Nothing.
    None,
    /// Signs that other files have too.
    Weak,
    /// A marker that nothing else has.
    Proof,
}

/// How much a word looks like a pattern.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// Not at all.
    #[default]
    None,
    /// It could be a damaged one, or any other base64.
    Weak,
    /// It has a pattern's header, and at least half of the bitmap or very little more than all.
    Near,
    /// It has exactly the length that its header asks for.
    Exact,
}

impl Likeness {
    /// Judges a word.
    pub fn of(word: &str) -> Self {
        if !(6..2 * MAX_CHARS).contains(&word.len()) {
            return Self::None;
        }
        match has_version(word).then(|| pattern::decode_leniently(word)) {
            Some(Ok(decoded)) => Self::of_decoded(word, &decoded),
            _ if is_identifier(word) && has_syllables(word) || is_constant(word) => Self::None,
            Some(Err(DecodeError::TruncatedPayload { width, height, found }))
                if 2 * found >= (width * height).div_ceil(8) =>
            {
                Self::Near
            }
            _ if is_damaged(word) => Self::Weak,
            _ => Self::None,
        }
    }

    /// Whether any word of a text starts as a pattern does and has at least this likeness. It is
    /// much quicker than reading the text as a list, and settles nearly every stranger's file.
    pub fn is_reached_in(self, text: &str) -> bool {
        let is_base64 = |byte: &&u8| byte.is_ascii_alphanumeric() || b"-_+/".contains(byte);
        let (bytes, mut end) = (text.as_bytes(), 0);
        memchr::memchr_iter(b'A', bytes).any(|start| {
            if start < end || bytes[..start].last().is_some_and(u8::is_ascii_alphanumeric) {
                return false;
            }
            end = start + bytes[start..].iter().take_while(is_base64).count();
            has_version(&text[start..end]) && Self::of(&text[start..end]) >= self
        })
    }

    fn of_decoded(word: &str, decoded: &Decoded) -> Self {
        let is_padded = word.ends_with('=');
        // Zeros are common in any data: `AAAAAA` is a grey, and `AAAAAQ==` is the number 1.
        let is_trivial = word.starts_with("AAAA") && (decoded.pattern.is_solid() || is_padded);
        match decoded.slack.len() {
            _ if is_trivial || is_identifier(word) => Self::Weak,
            0 => Self::Exact,
            slack if !is_padded && (slack <= 2 || decoded.larger_canvas().is_some()) => Self::Near,
            _ => Self::Weak,
        }
    }
}

/// Version 0 is a zero byte, which in base64 is `A` and then one of `A` to `P`.
fn has_version(word: &str) -> bool {
    matches!(word.as_bytes(), [b'A', b'A'..=b'P', ..])
}

/// Whether a word is base64 but for a slip or two, and either starts as a long pattern does or
/// has a header, a little out of place, that agrees with its length.
fn is_damaged(word: &str) -> bool {
    let is_base64 = |c: &char| c.is_ascii_alphanumeric() || "-_+/".contains(*c);
    let word = word.trim_end_matches('=');
    if word.chars().filter(|c| !is_base64(c)).nth(1 + word.len() / 64).is_some() {
        return false;
    }
    let sound = String::from_iter(word.chars().filter(is_base64));
    let agrees = |rest: &str| {
        let whole = ["A", rest].concat();
        has_version(&whole)
            && pattern::decode_leniently(&whole).is_ok_and(|decoded| decoded.slack.is_empty())
    };
    has_version(&sound) && sound.len() >= 16 || (0..3).filter_map(|at| sound.get(at..)).any(agrees)
}

/// Whether a word reads like `APIClientFactory`: mostly small letters, with a word's vowels.
fn is_identifier(word: &str) -> bool {
    let count = |test: fn(&u8) -> bool| word.bytes().filter(test).count();
    let (small, vowels) =
        (|| count(u8::is_ascii_lowercase), || count(|byte| b"aeiouy".contains(byte)));
    word.len() < 128
        && 2 * small() > word.len()
        && 4 * vowels() >= small()
        && !has_run(word)
        && (!has_version(word) || has_syllables(word))
}

/// Whether half of the neighbouring letters are both small, as in `APIClientFactory`. Those of a
/// pattern are scattered.
fn has_syllables(word: &str) -> bool {
    let pairs = word.as_bytes().array_windows::<2>();
    2 * pairs.filter(|pair| pair.iter().all(u8::is_ascii_lowercase)).count() >= word.len() - 1
}

/// Whether a word reads like `API_CLIENT_KEY`.
fn is_constant(word: &str) -> bool {
    word.contains('_') && !word.contains(char::is_lowercase) && !has_run(word)
}

fn has_run(word: &str) -> bool {
    word.as_bytes().array_windows().any(|[a, b, c]| a == b && b == c)
}

/// Whether a word that looks like no pattern could still be what is left of a short one.
fn is_remnant(word: &str) -> bool {
    let capitals = word.bytes().take(4).filter(u8::is_ascii_uppercase).count();
    word.starts_with('A')
        && capitals > 1
        && word.bytes().all(|byte| byte.is_ascii_graphic())
        && !word.contains('.')
        && !is_identifier(word)
}

/// Whether text is words, as a title or a header is, and not what is left of a pattern.
pub(crate) fn is_ordinary(text: &str) -> bool {
    let is_word = |word: &str| {
        let has_few_capitals = || word.bytes().filter(u8::is_ascii_uppercase).nth(2).is_none();
        let is_shouted = word.len() <= 16 && !word.contains(char::is_lowercase);
        !has_version(word) && (is_shouted || has_few_capitals()) || is_identifier(word)
    };
    text.starts_with(char::is_alphabetic)
        && text != "A"
        && text.split_ascii_whitespace().all(is_word)
        && Likeness::of(text) == Likeness::None
}

/// Counts how the values in one place of a file look, such as the cells of a column.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// All of them.
    pub values: usize,
    /// Those that look like patterns at all.
    pub alike: usize,
    /// Those that are ordinary words.
    pub ordinary: usize,
    /// Those that only start as a pattern does.
    pub remnants: usize,
    /// The best likeness of any.
    pub best: Likeness,
}

impl Tally {
    /// Counts a value.
    pub fn add(&mut self, value: &str) {
        let likeness = Likeness::of(value);
        self.values += 1;
        self.alike += usize::from(likeness > Likeness::None);
        self.ordinary += usize::from(likeness == Likeness::None && is_ordinary(value));
        self.remnants += usize::from(likeness == Likeness::None && is_remnant(value));
        self.best = self.best.max(likeness);
    }

    /// Whether most values look like patterns. One alone proves nothing among words, since a long
    /// identifier can be an exact pattern by chance.
    pub fn is_mostly_patterns(&self) -> bool {
        2 * self.alike >= self.values && self.alike > self.ordinary
    }

    /// How sure it is that the place holds patterns, if one value must have the likeness `needed`.
    pub fn evidence(&self, needed: Likeness) -> Evidence {
        match self {
            _ if self.best >= needed && self.is_mostly_patterns() => Evidence::Proof,
            _ if self.alike > 0 && 4 * self.alike >= self.values => Evidence::Weak,
            _ => Evidence::None,
        }
    }
}

impl<T: AsRef<str>> FromIterator<T> for Tally {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let mut tally = Self::default();
        values.into_iter().for_each(|value| tally.add(value.as_ref()));
        tally
    }
}
