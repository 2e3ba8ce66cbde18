//! A borrowed JSON tree that is written as `JSON.stringify` writes it.

use std::borrow::Cow;
use std::{fmt, io};

use serde::ser::{Error as _, Serialize, Serializer};
use serde_json::value::RawValue;

use super::Number;
use crate::Quoted;

/// A JSON value. It displays as compact JavaScript JSON.
#[derive(Clone, Debug, Default, PartialEq)]
// With a one-byte tag, each move is several unaligned copies, which slows the building of trees.
#[repr(u64)]
pub enum Value<'a> {
    /// `null`.
    #[default]
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// Any number.
    Number(f64),
    /// A string, borrowed unless it has escapes.
    String(Cow<'a, str>),
    /// An array.
    Array(Vec<Value<'a>>),
    /// An object, with each key once, in the order in which the keys first appeared.
    Object(Vec<(Cow<'a, str>, Value<'a>)>),
    /// A well-formed array or object whose contents were not kept, and how many it held.
    Elided(Kind, usize),
}

/// The two kinds of container.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// `[...]`
    Array,
    /// `{...}`
    Object,
}

impl<'a> Value<'a> {
    /// The member `key`, if this is an object that has it.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.members().iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    /// The members of an object, or none.
    pub fn members(&self) -> &[(Cow<'a, str>, Self)] {
        match self {
            Self::Object(members) => members,
            _ => &[],
        }
    }

    /// The items of an array, or none.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::Array(items) => items,
            _ => &[],
        }
    }

    /// The text, if this is a string.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::String(text) => Some(text),
            _ => None,
        }
    }

    /// Whether this is `null`.
    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    /// The value in a few words, for use in a sentence.
    pub fn describe(&self) -> String {
        match self {
            Self::String(text) => Quoted(text).to_string(),
            Self::Array(_) | Self::Elided(Kind::Array, _) => "an array".to_owned(),
            Self::Object(_) | Self::Elided(Kind::Object, _) => "an object".to_owned(),
            scalar => scalar.to_string(),
        }
    }

    /// The length of the compact JSON in bytes, unless part of the value is elided.
    pub fn compact_len(&self) -> Option<usize> {
        compact_len(self)
    }

    /// The same value, borrowing nothing, with its keys in the order in which they are written.
    /// It therefore equals what is read back from its own text.
    pub fn to_static(&self) -> Value<'static> {
        let own = |text: &str| Cow::Owned(text.to_owned());
        match self {
            Self::Null => Value::Null,
            Self::Bool(value) => Value::Bool(*value),
            Self::Number(value) => Value::Number(*value),
            Self::String(text) => Value::String(own(text)),
            Self::Array(items) => Value::Array(items.iter().map(Self::to_static).collect()),
            Self::Object(members) => Value::Object(
                in_written_order(members)
                    .map(|(key, value)| (own(key), value.to_static()))
                    .collect(),
            ),
            Self::Elided(kind, len) => Value::Elided(*kind, *len),
        }
    }
}

pub(crate) fn compact_len(value: &impl Serialize) -> Option<usize> {
    struct Counter(usize);

    impl io::Write for Counter {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0 += bytes.len();
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let mut counter = Counter(0);
    serde_json::to_writer(&mut counter, value).ok().map(|()| counter.0)
}

impl Serialize for Value<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(value) => serializer.serialize_bool(*value),
            Self::Number(value) if f64::from(*value as i32) == *value => {
                serializer.serialize_i32(*value as i32)
            }
            Self::Number(value) => RawValue::from_string(Number(*value).to_string())
                .map_err(S::Error::custom)?
                .serialize(serializer),
            Self::String(text) => serializer.serialize_str(text),
            Self::Array(items) => serializer.collect_seq(items),
            Self::Object(members) => serializer.collect_map(in_written_order(members)),
            Self::Elided(..) => Err(S::Error::custom("an elided value cannot be written")),
        }
    }
}

/// JavaScript lists keys that are array indices first, in numeric order.
fn in_written_order<'m, 'a>(
    members: &'m [(Cow<'a, str>, Value<'a>)],
) -> impl Iterator<Item = (&'m str, &'m Value<'a>)> {
    let mut members: Vec<_> = members.iter().map(|(key, value)| (&**key, value)).collect();
    members.sort_by_key(|(key, _)| array_index(key).unwrap_or(u32::MAX));
    members.into_iter()
}

fn array_index(key: &str) -> Option<u32> {
    key.parse().ok().filter(|_| key == "0" || !key.starts_with(['0', '+']))
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).unwrap_or_else(|_| self.describe()))
    }
}
