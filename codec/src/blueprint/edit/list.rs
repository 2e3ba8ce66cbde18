//! Edits the items of a JSON array where they are written.

use std::ops::Range;

use foldhash::HashMap;
use serde_json::value::RawValue;

/// New text for some bytes of a document.
pub(super) struct Splice {
    bytes: Range<usize>,
    text: String,
}

impl Splice {
    /// Makes splices that do not overlap, given in any order.
    pub fn apply(document: &str, splices: impl Iterator<Item = Self>) -> String {
        let mut splices = Vec::from_iter(splices);
        splices.sort_by_key(|splice| splice.bytes.start);
        let (mut edited, mut copied) = (String::with_capacity(document.len()), 0);
        for Self { bytes, text } in splices {
            edited.extend([&document[copied..bytes.start], &text]);
            copied = bytes.end;
        }
        edited + &document[copied..]
    }
}

/// The text of the value that `keys` lead to from `object`. Of a repeated key, the last counts.
pub(super) fn member<'a>(object: &'a str, keys: &[&str]) -> Option<&'a str> {
    keys.iter().try_fold(object, |object, &key| {
        let members: HashMap<String, &RawValue> = serde_json::from_str(object).ok()?;
        members.get(key).map(|value| value.get())
    })
}

/// An array in a document.
pub(super) struct List<'a> {
    document: &'a str,
    /// Between the brackets.
    inside: Range<usize>,
    items: Vec<Range<usize>>,
}

impl<'a> List<'a> {
    /// The array that `keys` lead to from `object`, which is a slice of `document`.
    pub fn within(document: &'a str, object: &'a str, keys: &[&str]) -> Option<Self> {
        let array = member(object, keys)?;
        let items: Vec<&RawValue> = serde_json::from_str(array).ok()?;
        let items = items.iter().map(|item| document.substr_range(item.get()).map(Range::from));
        let bytes = document.substr_range(array)?;
        Some(Self {
            document,
            inside: bytes.start + 1..bytes.end - 1,
            items: items.collect::<Option<_>>()?,
        })
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// The text of each item.
    pub fn items(&self) -> impl Iterator<Item = &'a str> {
        self.items.iter().map(|bytes| &self.document[bytes.clone()])
    }

    /// The item at `index`, or the last.
    pub fn neighbour(&self, index: usize) -> Option<&'a str> {
        self.items().take(index + 1).last()
    }

    pub fn replace(&self, index: usize, text: String) -> Splice {
        Splice { bytes: self.items[index].clone(), text }
    }

    /// Puts an item before the one at `index`, or at the end, spaced as the others are.
    pub fn insert(&self, index: usize, item: &str) -> Splice {
        let separator = match &self.items[..] {
            [] => String::new(),
            [only] => format!(",{}", &self.document[self.inside.start..only.start]),
            [first, second, ..] => self.document[first.end..second.start].to_owned(),
        };
        let (at, text) = match (self.items.get(index), self.items.last()) {
            (Some(next), _) => (next.start, [item, &separator].concat()),
            (None, last) => (last.map_or(self.inside.start, |last| last.end), separator + item),
        };
        Splice { bytes: at..at, text }
    }

    /// Takes out items, each with one comma.
    pub fn remove(&self, is_removed: impl Fn(usize) -> bool) -> Vec<Splice> {
        let Some(last_kept) = (0..self.len()).rfind(|&index| !is_removed(index)) else {
            return vec![Splice { bytes: self.inside.clone(), text: String::new() }];
        };
        let with_comma = |index: usize| {
            if index < last_kept {
                self.items[index].start..self.items[index + 1].start
            } else {
                self.items[index - 1].end..self.items[index].end
            }
        };
        let removed = (0..self.len()).filter(|&index| is_removed(index));
        removed.map(|index| Splice { bytes: with_comma(index), text: String::new() }).collect()
    }
}
