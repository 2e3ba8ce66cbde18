//! Checks a [`Value`] against what a format expects of it.

use std::borrow::Cow;
use std::ops::{Deref, RangeInclusive};

use super::{Kind, Path, Value};
use crate::problem::wording::{Entry, Listed};
use crate::{Defect, Problems, Rule, rules};

/// Allows an array of any length.
pub const ANY_LENGTH: RangeInclusive<usize> = 0..=usize::MAX;

/// A value, where it is, and the rule that it answers to.
///
/// Each accessor returns the typed value, or reports why it cannot and returns `None`. A caller
/// reads every field before it applies `?` to any, so that one fault does not hide the next.
#[derive(Clone, Copy, Debug)]
pub struct Node<'v, 'p> {
    value: &'v Value<'v>,
    path: Path<'p>,
    rule: &'static Rule,
    problems: &'p Problems,
}

impl<'v, 'p> Node<'v, 'p> {
    /// A node whose faults go to `problems` as breaches of `rule`.
    pub fn new(
        value: &'v Value<'v>,
        path: Path<'p>,
        rule: &'static Rule,
        problems: &'p Problems,
    ) -> Self {
        Self { value, path, rule, problems }
    }

    /// The same node, answering to another rule.
    #[must_use]
    pub fn under(self, rule: &'static Rule) -> Self {
        Self { rule, ..self }
    }

    /// The value, unchecked.
    pub fn value(&self) -> &'v Value<'v> {
        self.value
    }

    /// Where the value is.
    pub fn path(&self) -> &Path<'p> {
        &self.path
    }

    /// The rule that the value answers to.
    pub fn rule(&self) -> &'static Rule {
        self.rule
    }

    /// Where faults go.
    pub fn problems(&self) -> &'p Problems {
        self.problems
    }

    /// Reports a defect here. `describe` is given the value's [name](Path::field).
    pub fn report(&self, describe: impl FnOnce(String) -> Defect) {
        self.problems.report(self.rule, || (describe(self.path.field()), self.path.location()));
    }

    /// Reports a defect that leaves nothing to return.
    pub fn refuse<T>(&self, describe: impl FnOnce(String) -> Defect) -> Option<T> {
        self.report(describe);
        None
    }

    /// Reports that the value is not what `expected` describes.
    pub fn unexpected<T>(&self, expected: impl ToString) -> Option<T> {
        self.refuse(|field| Defect::Unexpected {
            field,
            found: self.value.describe(),
            expected: expected.to_string(),
        })
    }

    /// Expects `true` or `false`.
    pub fn boolean(&self) -> Option<bool> {
        match self.value {
            Value::Bool(value) => Some(*value),
            _ => self.unexpected("true or false"),
        }
    }

    /// Expects any number.
    pub fn number(&self) -> Option<f64> {
        match self.value {
            Value::Number(value) => Some(*value),
            _ => self.unexpected("a number"),
        }
    }

    /// Expects a whole number in `allowed`.
    pub fn integer(&self, allowed: RangeInclusive<i64>) -> Option<i64> {
        let found = self.number()?;
        let integer = found as i64;
        if integer as f64 == found && allowed.contains(&integer) {
            return Some(integer);
        }
        self.refuse(|field| Defect::OutOfRange { field, found, allowed })
    }

    /// Expects one number and no other.
    pub(crate) fn exactly(&self, expected: u32) -> Option<()> {
        if *self.value == Value::Number(expected.into()) {
            Some(())
        } else {
            self.unexpected(expected)
        }
    }

    /// Expects a position in a list of `len` items.
    pub fn index(&self, len: usize) -> Option<usize> {
        self.integer(0..=len as i64 - 1).map(|index| index as usize)
    }

    /// As [`index`](Self::index), for a list that is elsewhere: the `len` items that `owner` has,
    /// each of which is a `what`.
    pub fn reference(&self, owner: &'static str, len: usize, what: &'static str) -> Option<usize> {
        let found = self.number()?;
        let index = found as usize;
        if index as f64 == found && index < len {
            return Some(index);
        }
        self.refuse(|field| Defect::NoSuchIndex { field, found, owner, len, what })
    }

    /// Expects any string.
    pub fn string(&self) -> Option<&'v str> {
        self.value.as_str().or_else(|| self.unexpected("a string"))
    }

    /// Expects a string whose number of code points is in `allowed`.
    pub fn text(&self, allowed: RangeInclusive<usize>) -> Option<&'v str> {
        let text = self.string()?;
        let found = text.chars().count();
        if allowed.contains(&found) {
            return Some(text);
        }
        self.refuse(|field| Defect::TextLength { field, found, allowed })
    }

    /// Expects one of the strings in `choices`, and returns what it stands for.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Option<T> {
        let chosen = choices.iter().find(|(name, _)| self.value.as_str() == Some(name));
        chosen.map(|(_, meaning)| *meaning).or_else(|| {
            let names: Vec<_> = choices.iter().map(|(name, _)| *name).collect();
            self.unexpected(Listed(&names, "or"))
        })
    }

    /// Expects an array, kept or elided, and returns its length even if that is not `allowed`.
    pub fn count(&self, allowed: RangeInclusive<usize>) -> Option<usize> {
        let found = match self.value {
            Value::Array(items) => items.len(),
            Value::Elided(Kind::Array, len) => *len,
            _ => return self.unexpected("an array"),
        };
        if !allowed.contains(&found) {
            self.report(|field| Defect::Count { field, found, allowed });
        }
        Some(found)
    }

    /// Expects an array with one entry for `each` of `needed` things, if that number is known.
    pub(crate) fn one_for_each(&self, each: &'static str, needed: Option<usize>) -> Option<()> {
        match (self.count(ANY_LENGTH)?, needed) {
            (found, Some(needed)) if found != needed => {
                self.refuse(|field| Defect::OneForEach { field, found, each, needed })
            }
            _ => Some(()),
        }
    }

    /// Expects an array whose length is in `allowed`, and reads every item whatever the length.
    pub fn list<T>(
        &self,
        allowed: RangeInclusive<usize>,
        mut read: impl FnMut(Node<'v, '_>) -> Option<T>,
    ) -> Option<Vec<T>> {
        let len = self.count(allowed.clone())?;
        if matches!(self.value, Value::Elided(..)) && allowed.contains(&len) {
            return self.refuse(|field| Defect::TooManyValues { field });
        }
        let mut items = Vec::with_capacity(self.value.items().len());
        items.extend((0..self.value.items().len()).filter_map(|index| read(self.item(index)?)));
        (items.len() == len && allowed.contains(&len)).then_some(items)
    }

    /// Reads an entry of a list, and has each of its problems name it, as in `clip "wave"`.
    pub(crate) fn naming<T>(self, noun: &'static str, read: impl FnOnce(Node<'v, '_>) -> T) -> T {
        let Path::Index(_, position) = self.path else { return read(self) };
        let label = |key| self.value.get(key).and_then(Value::as_str);
        let owner = || Entry { noun, position, name: label("name"), id: label("id") }.to_string();
        self.problems.within(owner, |problems| read(Node { problems, ..self }))
    }

    /// The item at `index`, if this is an array that has it.
    pub fn item(&self, index: usize) -> Option<Node<'v, '_>> {
        let value = self.value.items().get(index)?;
        Some(Node { value, path: Path::Index(&self.path, index), ..*self })
    }

    /// Expects an object, with any keys.
    pub fn object(self) -> Option<Object<'v, 'p>> {
        match self.value {
            Value::Object(members) => Some(Object { node: self, members }),
            Value::Elided(Kind::Object, _) => self.refuse(|field| Defect::TooManyValues { field }),
            _ => self.unexpected("an object"),
        }
    }

    /// Expects an object, and shows an `example` to whoever wrote something else.
    pub(crate) fn object_like(self, example: &str) -> Option<Object<'v, 'p>> {
        match self.value {
            Value::Object(_) | Value::Elided(Kind::Object, _) => self.object(),
            _ => self.unexpected(format_args!("an object, such as {example}")),
        }
    }

    /// As [`object_like`](Self::object_like), and reports the keys that are not `allowed`.
    pub(crate) fn closed(self, example: &str, allowed: &[&'static str]) -> Option<Object<'v, 'p>> {
        self.object_like(example).inspect(|object| object.close(allowed))
    }
}

/// A [`Node`] that is known to be an object.
#[derive(Clone, Copy, Debug)]
pub struct Object<'v, 'p> {
    node: Node<'v, 'p>,
    members: &'v [(Cow<'v, str>, Value<'v>)],
}

impl<'v> Object<'v, '_> {
    /// The same object, answering to another rule.
    #[must_use]
    pub fn under(self, rule: &'static Rule) -> Self {
        Self { node: self.node.under(rule), ..self }
    }

    /// Every key, with its value.
    pub fn members(&self) -> impl Iterator<Item = (&'v str, Node<'v, '_>)> {
        self.members.iter().map(|(key, value)| (&**key, self.child(key, value)))
    }

    /// The member `key`, even if it is null.
    pub fn get(&self, key: &str) -> Option<Node<'v, '_>> {
        let (key, value) = self.members.iter().find(|(name, _)| name == key)?;
        Some(self.child(key, value))
    }

    /// The member `key`, where null means that there is none.
    pub fn non_null(&self, key: &str) -> Option<Node<'v, '_>> {
        self.get(key).filter(|node| !node.value.is_null())
    }

    /// Expects the member `key`.
    pub fn required(&self, key: &'static str) -> Option<Node<'v, '_>> {
        self.get(key).or_else(|| self.refuse(|field| Defect::MissingKey { field, key }))
    }

    /// Reads the member `key` if it is there. The outer `None` is a fault, the inner an absence.
    pub fn optional<T>(
        &self,
        key: &str,
        read: impl FnOnce(Node<'v, '_>) -> Option<T>,
    ) -> Option<Option<T>> {
        self.get(key).map_or(Some(None), |node| read(node).map(Some))
    }

    /// As [`optional`](Self::optional), where null means that there is none.
    pub fn nullable<T>(
        &self,
        key: &str,
        read: impl FnOnce(Node<'v, '_>) -> Option<T>,
    ) -> Option<Option<T>> {
        self.non_null(key).map_or(Some(None), |node| read(node).map(Some))
    }

    /// Expects the member `key`, and reads it.
    pub fn field<T>(
        &self,
        key: &'static str,
        read: impl FnOnce(Node<'v, '_>) -> Option<T>,
    ) -> Option<T> {
        self.required(key).and_then(read)
    }

    /// Reports the keys that are not `allowed`.
    pub(crate) fn close(&self, allowed: &[&'static str]) {
        self.close_explaining(allowed, |_| None);
    }

    /// As [`close`](Self::close), where `reason` may know why one key is not allowed.
    pub(crate) fn close_explaining(
        &self,
        allowed: &[&'static str],
        reason: fn(&str) -> Option<&'static str>,
    ) {
        for (key, member) in self.members().filter(|(key, _)| !allowed.contains(key)) {
            member.under(&rules::BLUEPRINT_UNKNOWN_KEY).report(|_| match reason(key) {
                Some(reason) => Defect::NotAllowed { field: key.to_owned(), reason },
                None => Defect::UnknownKey {
                    field: self.node.path.field(),
                    key: key.to_owned(),
                    allowed: allowed.to_vec(),
                },
            });
        }
    }

    fn child(&self, key: &'v str, value: &'v Value<'v>) -> Node<'v, '_> {
        Node { value, path: Path::Key(&self.node.path, key), ..self.node }
    }
}

impl<'v, 'p> Deref for Object<'v, 'p> {
    type Target = Node<'v, 'p>;

    fn deref(&self) -> &Self::Target {
        &self.node
    }
}
