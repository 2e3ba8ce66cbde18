//! One pass over a JSON text, in which a value of the wrong type never stops the parse.

use std::borrow::Cow;
use std::cell::RefCell;
use std::fmt;

use foldhash::HashMap;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{Kind, Path, Value};
use crate::problem::causes::SyntaxError;
use crate::{Defect, Location, Problems, Scope, Text, rules};

/// Says what to make of one JSON value. Containers that it does not ask for are checked and
/// handed to [`Reader::other`] as [`Value::Elided`].
pub trait Reader<'de>: Sized {
    /// What the value becomes.
    type Output;

    /// Takes a scalar, or a container that was skipped.
    fn other(self, value: Value<'de>) -> Self::Output;

    /// Takes an array, which must be read to its end.
    fn array<A: SeqAccess<'de>>(self, items: Items<'_, 'de, A>) -> Result<Self::Output, A::Error> {
        Ok(self.other(items.skip_rest()?))
    }

    /// Takes an object, which must be read to its end.
    fn object<A: MapAccess<'de>>(
        self,
        members: Members<'_, 'de, A>,
    ) -> Result<Self::Output, A::Error> {
        Ok(self.other(members.skip_rest()?))
    }
}

/// Keeps scalars and elides containers. Unlike `serde`'s `IgnoredAny`, it still meets repeated
/// keys, deep nesting, lone surrogates and overflowing numbers.
#[derive(Clone, Copy, Debug)]
pub struct Discard;

impl<'de> Reader<'de> for Discard {
    type Output = Value<'de>;

    #[inline]
    fn other(self, value: Value<'de>) -> Value<'de> {
        value
    }
}

/// Reads `json` with `reader`, reporting repeated keys to `problems`. If it does not parse, that
/// alone is reported.
pub fn read<'de, R: Reader<'de>>(
    json: &'de str,
    reader: R,
    problems: &Problems,
) -> Option<R::Output> {
    let pass = Pass { repeats: Problems::default(), open_keys: RefCell::default() };
    let mut parser = serde_json::Deserializer::from_str(json);
    let seed = Seed { reader, path: &Path::Root, pass: &pass };
    problems.checking(Scope::JsonText);
    match seed.deserialize(&mut parser).and_then(|output| parser.end().map(|()| output)) {
        Ok(output) => {
            problems.checking(Scope::Json);
            problems.absorb(pass.repeats);
            Some(output)
        }
        Err(error) => {
            report_syntax(json, &error, problems);
            None
        }
    }
}

/// As [`read`], but also reports bytes that were not valid text.
pub fn read_text<'de, R: Reader<'de>>(
    text: &'de Text<'_>,
    reader: R,
    problems: &Problems,
) -> Option<R::Output> {
    report_invalid_text(text, problems);
    read(&text.content, reader, problems)
}

pub(super) fn report_invalid_text(text: &Text<'_>, problems: &Problems) {
    if text.damaged {
        let at = text.content.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        let describe = || (Defect::InvalidText(text.encoding), Location::in_text(at));
        problems.report(&rules::JSON_INVALID_TEXT, describe);
    }
}

/// The first key of the object that `json` starts with, however the text goes on.
pub fn first_key(json: &str) -> Option<&str> {
    let members = json.trim_ascii_start().strip_prefix('{')?;
    serde_json::Deserializer::from_str(members).into_iter().next()?.ok()
}

fn report_syntax(json: &str, error: &serde_json::Error, problems: &Problems) {
    // `serde_json` tells its syntax errors apart only in their text.
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let line_start = match error.line().checked_sub(2) {
        Some(breaks) => {
            memchr::memchr_iter(b'\n', json.as_bytes()).nth(breaks).map_or(0, |at| at + 1)
        }
        None => 0,
    };
    let offset = json.floor_char_boundary((line_start + error.column()).saturating_sub(1));
    let (rule, error) = match cause {
        "recursion limit exceeded" => (&rules::JSON_DEPTH, SyntaxError::TooDeep),
        _ if json.trim_ascii().is_empty() => (&rules::JSON_SYNTAX, SyntaxError::Empty),
        _ if error.is_eof() => (&rules::JSON_SYNTAX, SyntaxError::Unfinished),
        _ => (&rules::JSON_SYNTAX, SyntaxError::Malformed(plain_cause(cause, &json[offset..]))),
    };
    problems.report(rule, || (Defect::Syntax(error), Location::in_text(offset)));
}

/// Names the slips of hand-edited JSON, which the parser only calls unexpected.
fn plain_cause(cause: &str, rest: &str) -> String {
    match rest.chars().next() {
        // Inside a string, the character at fault says nothing about the slip.
        _ if cause.contains("surrogate") || cause.contains("end of hex escape") => {
            "an escape holds half of a surrogate pair"
        }
        _ if cause == "invalid escape" => {
            "a backslash starts no known escape; write it twice or drop it"
        }
        _ if rest.starts_with("//") || rest.starts_with("/*") => "comments are not allowed",
        Some('\'' | '\u{201c}' | '\u{201d}') => "strings need plain double quotes",
        Some('\u{a0}') => "a no-break space is not white space",
        Some('\0') => "it has a NUL byte; if the file is UTF-16, save it as UTF-8",
        _ if rest.starts_with("<<<<<<<") => "it has an unresolved merge conflict",
        _ if rest.starts_with("```") => "it has a Markdown fence; remove the lines of backticks",
        Some('<') => "it has HTML, so a download may have fetched an error page",
        _ if ["NaN", "Infinity"].iter().any(|word| rest.starts_with(word)) => {
            "NaN and Infinity are not JSON numbers"
        }
        _ if ["True", "False", "None"].iter().any(|word| rest.starts_with(word)) => {
            "true, false and null are written in lower case"
        }
        _ => match cause {
            "number out of range" => "a number is too large for a double",
            "trailing characters" => "more text follows the end of the value",
            "trailing comma" => "a comma is not allowed before a closing bracket",
            _ => cause,
        },
    }
    .to_owned()
}

/// What one pass shares between all its values.
#[derive(Debug)]
struct Pass<'de> {
    repeats: Problems,
    /// The keys of every small object that is open, so that no object allocates its own list.
    open_keys: RefCell<Vec<Cow<'de, str>>>,
}

/// The items of an array that is being read.
#[derive(Debug)]
pub struct Items<'p, 'de, A> {
    access: A,
    len: usize,
    path: &'p Path<'p>,
    pass: &'p Pass<'de>,
}

impl<'p, 'de, A: SeqAccess<'de>> Items<'p, 'de, A> {
    /// Where the array is.
    pub fn path(&self) -> &'p Path<'p> {
        self.path
    }

    /// Reads the next item, if there is one.
    #[inline(always)]
    pub fn next<R: Reader<'de>>(&mut self, reader: R) -> Result<Option<R::Output>, A::Error> {
        let path = Path::Index(self.path, self.len);
        let item = self.access.next_element_seed(Seed { reader, path: &path, pass: self.pass })?;
        self.len += usize::from(item.is_some());
        Ok(item)
    }

    /// Skips the remaining items, and returns the whole array as elided.
    pub fn skip_rest(mut self) -> Result<Value<'de>, A::Error> {
        while self.next(Discard)?.is_some() {}
        Ok(Value::Elided(Kind::Array, self.len))
    }
}

/// A member's key.
#[derive(Debug)]
pub struct Key<'de> {
    /// The key, unescaped.
    pub name: Cow<'de, str>,
    position: usize,
}

impl<'de> Key<'de> {
    /// How many different keys came before its first appearance.
    pub fn position(&self) -> usize {
        self.position
    }

    /// Stores what `member` makes of the name in a list that has had every earlier member of the object stored in
    /// it. A repeated key replaces its earlier value in place, as in JavaScript.
    #[inline]
    pub fn store<T>(self, list: &mut Vec<T>, member: impl FnOnce(Cow<'de, str>) -> T) {
        let member = member(self.name);
        match list.get_mut(self.position) {
            Some(earlier) => *earlier = member,
            None => list.push(member),
        }
    }
}

/// The members of an object that is being read.
#[derive(Debug)]
pub struct Members<'p, 'de, A> {
    access: A,
    path: &'p Path<'p>,
    pass: &'p Pass<'de>,
    /// Where this object's keys start in `open_keys`.
    first_key: usize,
    /// The keys that come after the first `SMALL`, with their positions.
    later_keys: Option<HashMap<Cow<'de, str>, usize>>,
    len: usize,
}

impl<'p, 'de, A: MapAccess<'de>> Members<'p, 'de, A> {
    /// Up to this many keys, comparing with each is faster than hashing.
    const SMALL: usize = 12;

    /// Where the object is.
    pub fn path(&self) -> &'p Path<'p> {
        self.path
    }

    /// Reads the next key, if there is one. Its value must be read before the key after it.
    #[inline]
    pub fn next_key(&mut self) -> Result<Option<Key<'de>>, A::Error> {
        let Some(name) = self.access.next_key_seed(KeySeed)? else { return Ok(None) };
        let mut open_keys = self.pass.open_keys.borrow_mut();
        let position = match open_keys[self.first_key..].iter().position(|key| *key == name) {
            Some(position) => position,
            None if self.len < Self::SMALL => {
                open_keys.push(name.clone());
                self.len
            }
            None => {
                *self.later_keys.get_or_insert_default().entry(name.clone()).or_insert(self.len)
            }
        };
        if position == self.len {
            self.len += 1;
        } else {
            self.pass.repeats.report(&rules::JSON_REPEATED_KEY, || {
                (Defect::RepeatedKey(name.to_string()), Path::Key(self.path, &name).location())
            });
        }
        Ok(Some(Key { name, position }))
    }

    /// Reads the value of the key that was just read.
    #[inline]
    pub fn value<R: Reader<'de>>(
        &mut self,
        key: &Key<'de>,
        reader: R,
    ) -> Result<R::Output, A::Error> {
        let path = Path::Key(self.path, &key.name);
        self.access.next_value_seed(Seed { reader, path: &path, pass: self.pass })
    }

    /// Skips the remaining members, and returns the whole object as elided.
    pub fn skip_rest(mut self) -> Result<Value<'de>, A::Error> {
        while let Some(key) = self.next_key()? {
            self.value(&key, Discard)?;
        }
        Ok(Value::Elided(Kind::Object, self.len))
    }
}

/// Adapts a [`Reader`] to `serde`.
struct Seed<'p, 'de, R> {
    reader: R,
    path: &'p Path<'p>,
    pass: &'p Pass<'de>,
}

impl<'de, R: Reader<'de>> DeserializeSeed<'de> for Seed<'_, 'de, R> {
    type Value = R::Output;

    #[inline(always)]
    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<R::Output, D::Error> {
        parser.deserialize_any(self)
    }
}

macro_rules! visit_scalars {
    ($($method:ident($($value:ident: $type:ty)?) => $scalar:expr;)+) => {$(
        #[inline(always)]
        fn $method<E: de::Error>(self $(, $value: $type)?) -> Result<Self::Value, E> {
            Ok(self.reader.other($scalar))
        }
    )+};
}

impl<'de, R: Reader<'de>> Visitor<'de> for Seed<'_, 'de, R> {
    type Value = R::Output;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    visit_scalars! {
        visit_unit() => Value::Null;
        visit_bool(value: bool) => Value::Bool(value);
        visit_u64(value: u64) => Value::Number(value as f64);
        visit_i64(value: i64) => Value::Number(value as f64);
        visit_f64(value: f64) => Value::Number(value);
        visit_borrowed_str(text: &'de str) => Value::String(Cow::Borrowed(text));
        visit_str(text: &str) => Value::String(Cow::Owned(text.to_owned()));
    }

    #[inline]
    fn visit_seq<A: SeqAccess<'de>>(self, access: A) -> Result<R::Output, A::Error> {
        self.reader.array(Items { access, len: 0, path: self.path, pass: self.pass })
    }

    #[inline]
    fn visit_map<A: MapAccess<'de>>(self, access: A) -> Result<R::Output, A::Error> {
        let Self { reader, path, pass } = self;
        let first_key = pass.open_keys.borrow().len();
        let output =
            reader.object(Members { access, path, pass, first_key, later_keys: None, len: 0 });
        pass.open_keys.borrow_mut().truncate(first_key);
        output
    }
}

struct KeySeed;

impl<'de> DeserializeSeed<'de> for KeySeed {
    type Value = Cow<'de, str>;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<Self::Value, D::Error> {
        parser.deserialize_str(self)
    }
}

impl<'de> Visitor<'de> for KeySeed {
    type Value = Cow<'de, str>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a key")
    }

    #[inline]
    fn visit_borrowed_str<E: de::Error>(self, key: &'de str) -> Result<Self::Value, E> {
        Ok(Cow::Borrowed(key))
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<Self::Value, E> {
        Ok(Cow::Owned(key.to_owned()))
    }
}
