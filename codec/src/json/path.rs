//! The way from the root to a value, kept on the stack until a problem needs it.

use std::fmt;

use crate::{Location, Quoted};

/// A value's position in a JSON text. It displays as an RFC 6901 pointer.
#[derive(Clone, Copy, Debug)]
pub enum Path<'a> {
    /// The whole text.
    Root,
    /// A member of an object.
    Key(&'a Path<'a>, &'a str),
    /// An item of an array.
    Index(&'a Path<'a>, usize),
}

impl Path<'_> {
    /// This position, as the location of a problem.
    pub fn location(&self) -> Location {
        Location { pointer: Some(self.to_string()), ..Location::default() }
    }

    /// A short name for the value, for use in a sentence: `name`, `palette[3]`.
    pub fn field(&self) -> String {
        let is_plain = |key: &str| {
            (1..=32).contains(&key.len())
                && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        };
        match self {
            Self::Root => "the file".to_owned(),
            Self::Key(parent, axis @ ("x" | "y" | "z")) => format!("{}.{axis}", parent.field()),
            Self::Key(_, key) if is_plain(key) => (*key).to_owned(),
            Self::Key(_, key) => Quoted(key).to_string(),
            Self::Index(parent, index) => format!("{}[{index}]", parent.field()),
        }
    }
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Root => Ok(()),
            Self::Index(parent, index) => write!(f, "{parent}/{index}"),
            Self::Key(parent, key) if !key.contains(['~', '/']) => write!(f, "{parent}/{key}"),
            Self::Key(parent, key) => {
                write!(f, "{parent}/{}", key.replace('~', "~0").replace('/', "~1"))
            }
        }
    }
}
