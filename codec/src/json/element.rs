//! A parsed JSON text, and the way around it.

use std::borrow::Cow;
use std::ops::Range;
use std::{fmt, iter};

use super::index::{Index, Role, Token, Type, UNMEASURED, string_at};
use super::path::Path;
use super::stream::{Discard, read, read_text, report_invalid_text};
use super::tree::Tree;
use super::value::Value;
use crate::problem::causes::SyntaxError;
use crate::{Defect, Location, Problems, Quoted, Rule, Scope, Text, rules};

/// A text that is known to be JSON, with the place of each value in it.
#[derive(Clone, Debug)]
pub struct Json<'a> {
    text: Text<'a>,
    index: Index,
}

/// A value in a [`Json`].
#[derive(Clone, Copy)]
pub struct Element<'a> {
    json: &'a Json<'a>,
    at: u32,
}

/// Names an [`Element`] without borrowing it. Ids follow the order of the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(u32);

impl<'a> Json<'a> {
    /// Parses one value. If that fails, the text comes back, and [`explain`] says why.
    pub fn parse(text: Text<'a>) -> Result<Self, Text<'a>> {
        Self::indexed(text, Index::of_value)
    }

    /// Parses JSON Lines, or members that were pasted without their braces.
    pub fn parse_pieces(text: Text<'a>) -> Result<Self, Text<'a>> {
        let is_member = text.content.trim_ascii_start().starts_with('"');
        Self::indexed(text, if is_member { Index::of_members } else { Index::of_lines })
    }

    fn indexed(text: Text<'a>, index: fn(&str) -> Option<Index>) -> Result<Self, Text<'a>> {
        match u32::try_from(text.content.len()).ok().and_then(|_| index(&text.content)) {
            Some(index) => Ok(Self { text, index }),
            None => Err(text),
        }
    }

    /// The text.
    pub fn text(&self) -> &Text<'a> {
        &self.text
    }

    /// The text, without the index.
    pub fn into_text(self) -> Text<'a> {
        self.text
    }

    /// The outermost value.
    pub fn root(&self) -> Element<'_> {
        self.get(Id(0))
    }

    /// The value with this id.
    #[inline]
    pub fn get(&self, Id(at): Id) -> Element<'_> {
        Element { json: self, at }
    }

    /// What is wrong although the text parses: invalid bytes, and repeated keys.
    pub(crate) fn problems(&self) -> Problems {
        let problems = Problems::default();
        problems.checking(Scope::JsonText | Scope::Json);
        report_invalid_text(&self.text, &problems);
        for member in self.index.repeats.iter().map(|&at| self.get(Id(at))) {
            problems.report(&rules::JSON_REPEATED_KEY, || {
                (
                    Defect::RepeatedKey(member.key().unwrap_or_default().into()),
                    member.key_location(),
                )
            });
        }
        problems
    }
}

/// Why a text is not one JSON value.
pub fn explain(text: &Text<'_>) -> Problems {
    let problems = Problems::default();
    if read_text(text, Discard, &problems).is_some() {
        let cause = SyntaxError::Malformed("it is past the limits of the parser".to_owned());
        problems.report(&rules::JSON_SYNTAX, || (Defect::Syntax(cause), Location::in_text(0)));
    }
    problems
}

impl<'a> Element<'a> {
    #[inline]
    fn token(self) -> &'a Token {
        &self.json.index.tokens[self.at as usize]
    }

    #[inline]
    fn text(self) -> &'a str {
        &self.json.text.content
    }

    /// Its name in its [`Json`].
    pub fn id(self) -> Id {
        Id(self.at)
    }

    /// What kind of value it is.
    #[inline]
    pub fn kind(self) -> Type {
        self.token().kind
    }

    /// Whether it is an object.
    #[inline]
    pub fn is_object(self) -> bool {
        self.kind() == Type::Object
    }

    /// The container that holds it.
    #[inline]
    pub fn parent(self) -> Option<Self> {
        (self.at > 0).then(|| Self { at: self.json.index.parents()[self.at as usize], ..self })
    }

    /// Its key, if it is a member of an object.
    #[inline]
    pub fn key(self) -> Option<Cow<'a, str>> {
        (self.token().role != Role::Item).then(|| self.token().key_in(self.text()))
    }

    /// About the length of its key, or 0 if it has none. A long key is not read to be measured.
    pub(crate) fn key_bytes(self) -> usize {
        match self.token() {
            Token { key_len: UNMEASURED, key, start, .. } => {
                let written = self.text()[*key as usize..*start as usize].trim_ascii_end();
                written[..written.len() - 1].trim_ascii_end().len() - 2
            }
            token => token.key_len.into(),
        }
    }

    /// Its position in an array, or its line in JSON Lines.
    pub fn position(self) -> Option<u32> {
        (self.at > 0 && self.token().role == Role::Item).then(|| self.token().key)
    }

    /// The members or the items. Of a long array of nothing but numbers, only the first.
    #[inline]
    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        let (mut at, end) = (self.at + 1, self.token().next);
        iter::from_fn(move || {
            let child = (at < end).then_some(Self { at, ..self })?;
            at = child.token().next;
            Some(child)
        })
        .filter(|child| child.token().role != Role::Overridden)
    }

    /// The members, if it is an object, with their keys.
    #[inline]
    pub fn members(self) -> impl Iterator<Item = (Cow<'a, str>, Self)> + Clone {
        let members = self.children().take_while(move |_| self.is_object());
        members.map(|member| (member.token().key_in(member.text()), member))
    }

    /// The member `key`.
    #[inline(always)]
    pub fn get(self, key: &str) -> Option<Self> {
        if self.is_object() { self.children().find(|member| member.has_key(key)) } else { None }
    }

    /// Whether this member's key is `key`. Most keys are told apart by their length alone.
    #[inline(always)]
    pub(crate) fn has_key(self, key: &str) -> bool {
        match self.token() {
            token if token.key_len == UNMEASURED => token.key_in(self.text()) == key,
            token if usize::from(token.key_len) != key.len() => false,
            token => is_equal(
                &self.text().as_bytes()[token.key as usize + 1..][..key.len()],
                key.as_bytes(),
            ),
        }
    }

    /// The first of `choices` that has this member's key.
    #[inline(always)]
    pub(crate) fn find_key<T: Copy>(
        self,
        mut choices: impl Iterator<Item = T>,
        key_of: impl Fn(T) -> &'static str,
    ) -> Option<T> {
        let own = self.token().key_in(self.text());
        let own = own.as_bytes();
        choices.find(|&choice| {
            key_of(choice).len() == own.len() && is_equal(own, key_of(choice).as_bytes())
        })
    }

    /// The text, if it is a string.
    #[inline(always)]
    pub fn as_str(self) -> Option<Cow<'a, str>> {
        let (token, Range { start, end }) = (self.token(), self.span());
        match token.kind {
            Type::String if token.has_escapes => Some(string_at(self.text(), start)?.0),
            Type::String => Some(self.text()[start + 1..end - 1].into()),
            _ => None,
        }
    }

    /// The member `key`, if it is a string.
    #[inline(always)]
    pub fn string(self, key: &str) -> Option<Cow<'a, str>> {
        self.get(key)?.as_str()
    }

    /// The number, if it is one.
    pub fn as_number(self) -> Option<f64> {
        (self.kind() == Type::Number).then(|| self.raw().parse().ok())?
    }

    /// The bytes that it takes up. A string includes its quotes.
    #[inline]
    pub fn span(self) -> Range<usize> {
        self.token().start as usize..self.token().end as usize
    }

    /// The bytes of its key, with the quotes, or else of the value itself.
    pub fn key_span(self) -> Range<usize> {
        let start = self.token().key as usize;
        let end = self.key().and_then(|_| string_at(self.text(), start));
        end.map_or(self.span(), |(_, end)| start..end)
    }

    /// The value as it is written.
    #[inline]
    pub fn raw(self) -> &'a str {
        &self.text()[self.span()]
    }

    /// The member as it is written, from its key on.
    #[inline]
    pub(crate) fn member_span(self) -> Range<usize> {
        self.token().key as usize..self.token().end as usize
    }

    /// The whole value as a tree.
    pub fn to_value(self) -> Value<'a> {
        read(self.raw(), Tree::WHOLE, &Problems::default()).unwrap_or_default()
    }

    /// Its RFC 6901 pointer. In JSON Lines, each line is a text of its own.
    pub fn pointer(self) -> String {
        self.with_path(&mut |path| path.to_string())
    }

    /// This value, as the place of a problem.
    pub fn location(self) -> Location {
        Location { pointer: Some(self.pointer()), span: Some(self.span()), ..Location::default() }
    }

    /// This member's key, as the place of a problem.
    pub fn key_location(self) -> Location {
        Location { span: Some(self.key_span()), ..self.location() }
    }

    /// Reports that this value breaks `rule`. `describe` is given the value's name.
    #[cold]
    pub(crate) fn report(
        self,
        problems: &Problems,
        rule: &'static Rule,
        describe: impl FnOnce(String) -> Defect,
    ) {
        let field = || self.with_path(&mut |path| path.field());
        problems.report(rule, || (describe(field()), self.location()));
    }

    /// Reports that this value is not what `expected` describes.
    #[cold]
    pub(crate) fn unexpected(
        self,
        problems: &Problems,
        rule: &'static Rule,
        expected: impl ToString,
    ) {
        self.report(problems, rule, |field| {
            let found = match self.kind() {
                Type::Object => "an object".to_owned(),
                Type::Array | Type::Lines => "an array".to_owned(),
                Type::String => Quoted(&self.as_str().unwrap_or_default()).to_string(),
                _ => self.to_value().describe(),
            };
            Defect::Unexpected { field, found, expected: expected.to_string() }
        });
    }

    fn with_path(self, read: &mut dyn FnMut(&Path<'_>) -> String) -> String {
        let Some(parent) = self.parent().filter(|parent| parent.kind() != Type::Lines) else {
            return read(&Path::Root);
        };
        parent.with_path(&mut |parent| match self.key() {
            Some(key) => read(&Path::Key(parent, &key)),
            None => read(&Path::Index(parent, self.token().key as usize)),
        })
    }
}

/// Compares two slices of one length. For keys as short as most are, two words beat a call.
#[inline(always)]
fn is_equal(a: &[u8], b: &[u8]) -> bool {
    fn ends<const N: usize>(bytes: &[u8]) -> Option<(&[u8; N], &[u8; N])> {
        bytes.first_chunk().zip(bytes.last_chunk())
    }
    match a.len() {
        4..8 => ends::<4>(a) == ends::<4>(b),
        8..=16 => ends::<8>(a) == ends::<8>(b),
        _ => a == b,
    }
}

impl fmt::Debug for Element<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} at {:?}", self.kind(), self.pointer())
    }
}
