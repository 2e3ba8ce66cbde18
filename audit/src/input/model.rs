//! A file, parsed.

use std::borrow::Cow;

use patvox_codec::blueprint::{self, Inspection};
use patvox_codec::catalogue::Catalogue;
use patvox_codec::list::List;
use patvox_codec::record::Record;
use patvox_codec::{Entries, Rule, Text};

/// What every command works on.
#[derive(Debug)]
pub enum Model<'a> {
    Blueprint(Box<Blueprint<'a>>),
    Catalogue(Box<Catalogue<'a>>),
    List(List<'a>),
    Record(Record<'a>),
    /// Text that should be JSON and is not.
    Broken(Text<'a>),
    /// A file whose contents cannot be had: the rule that this breaks, and why.
    Refused(&'static Rule, String),
}

/// A blueprint, with what it was read from.
#[derive(Debug)]
pub struct Blueprint<'a> {
    pub inspection: Inspection,
    /// The JSON of a document or a payload.
    pub text: Option<Text<'a>>,
    /// The binary as it was given: the file itself, or what a payload carries.
    pub source: Option<Cow<'a, [u8]>>,
}

impl<'a> Blueprint<'a> {
    pub fn of_source(bytes: Cow<'a, [u8]>) -> Self {
        Self {
            inspection: blueprint::read_source(&bytes).linted(),
            text: None,
            source: Some(bytes),
        }
    }

    /// `inspection` is what was read from `text`.
    pub fn of_json(mut inspection: Inspection, text: Text<'a>) -> Self {
        let source = inspection.embedded_source.take().map(Cow::Owned);
        Self { inspection: inspection.linted(), text: Some(text), source }
    }

    /// Reads a blueprint that is one entry of a file.
    pub fn of_entry(json: &'a str) -> Self {
        Self::of_json(blueprint::read_text(&json.into()), json.into())
    }
}

impl Model<'_> {
    /// The entries, if it is a file that holds many things.
    pub fn entries(&self) -> Option<&dyn Entries> {
        match self {
            Self::Catalogue(catalogue) => Some(&**catalogue),
            Self::List(list) => Some(list),
            Self::Record(record) => Some(record),
            Self::Blueprint(_) | Self::Broken(_) | Self::Refused(..) => None,
        }
    }

    /// The text that spans refer to.
    pub fn text(&self) -> Option<&Text<'_>> {
        match self {
            Self::Blueprint(blueprint) => blueprint.text.as_ref(),
            Self::Broken(text) => Some(text),
            _ => self.entries().map(Entries::text),
        }
    }

    pub fn catalogue(&self) -> Option<&Catalogue<'_>> {
        if let Self::Catalogue(catalogue) = self { Some(catalogue) } else { None }
    }

    pub fn blueprint(&self) -> Option<&Blueprint<'_>> {
        if let Self::Blueprint(blueprint) = self { Some(blueprint) } else { None }
    }
}

impl<'a> From<Blueprint<'a>> for Model<'a> {
    fn from(blueprint: Blueprint<'a>) -> Self {
        Self::Blueprint(Box::new(blueprint))
    }
}
