//! What catalogues, lists and records have in common: each is a row of entries.

use std::borrow::Cow;
use std::ops::Range;

use crate::json::Element;
use crate::{Location, Problems, Text};

/// A file that holds many things. Each is read and checked on its own, so in any order and on any
/// thread.
pub trait Entries: Sync {
    /// The text that spans refer to.
    fn text(&self) -> &Text<'_>;

    /// What is wrong with the file outside its entries.
    fn problems(&self) -> Problems;

    /// How many entries there are.
    fn len(&self) -> usize;

    /// Whether there are none.
    fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The entry at `index`, which is below [`len`](Self::len).
    fn entry(&self, index: usize) -> Entry<'_>;

    /// What is wrong with an entry, apart from the pattern string or the blueprint that it holds.
    fn entry_problems(&self, index: usize) -> Problems;

    /// The primary and the secondary colour that the file gives an entry, as they are written.
    fn colours(&self, index: usize) -> Option<[String; 2]>;
}

/// One thing in a file that holds many.
#[derive(Clone, Debug)]
pub struct Entry<'a> {
    /// What it is called, if anything.
    pub name: Option<Cow<'a, str>>,
    /// Where it is, which is all that a nameless entry can be called by.
    pub place: Place<'a>,
    /// Its bytes in the text.
    pub span: Range<usize>,
    /// What it is.
    pub holds: Holds<'a>,
}

/// Where an entry is.
#[derive(Clone, Copy, Debug)]
pub enum Place<'a> {
    /// A line of a list or of JSON Lines, counted from 1.
    Line(u32),
    /// A value in JSON.
    Value(Element<'a>),
    /// Beneath keys that are too long to repeat for each entry.
    Buried,
}

/// What an entry is.
#[derive(Clone, Debug)]
pub enum Holds<'a> {
    /// A pattern. `None` if there is no string where one should be.
    Pattern(Option<Written<'a>>),
    /// Something else that the shop has, in a section such as `flags` or `effects/nukeTrail`.
    Cosmetic(&'static str),
    /// A blueprint, whose JSON is the entry's span.
    Blueprint(Element<'a>),
    /// A line that cannot be read.
    Damage,
}

/// A pattern string, and where it is written.
#[derive(Clone, Debug)]
pub struct Written<'a> {
    /// The string, with any escapes undone.
    pub text: Cow<'a, str>,
    /// Where it is.
    pub site: Site<'a>,
    /// Whether the file may have it twice, as a game record does when two players wear it.
    pub may_repeat: bool,
}

/// How a pattern string is written.
#[derive(Clone, Debug)]
pub enum Site<'a> {
    /// Bare, in these bytes of a list.
    Text(Range<usize>),
    /// As a JSON string.
    Value(Element<'a>),
    /// As the key of a JSON member.
    Key(Element<'a>),
}

impl<'a> Entry<'a> {
    /// The pattern string, if the entry has one.
    pub fn pattern(&self) -> Option<&Written<'a>> {
        match &self.holds {
            Holds::Pattern(written) => written.as_ref(),
            _ => None,
        }
    }
}

impl Site<'_> {
    /// This site, as the place of a problem.
    pub fn location(&self) -> Location {
        match self {
            Self::Text(span) => Location { span: Some(span.clone()), ..Location::default() },
            Self::Value(value) => value.location(),
            Self::Key(member) => member.key_location(),
        }
    }

    /// The bytes of the string itself, without any quotes.
    pub fn span(&self) -> Range<usize> {
        let inside = |quoted: Range<usize>| quoted.start + 1..quoted.end - 1;
        match self {
            Self::Text(span) => span.clone(),
            Self::Value(value) => inside(value.span()),
            Self::Key(member) => inside(member.key_span()),
        }
    }
}
