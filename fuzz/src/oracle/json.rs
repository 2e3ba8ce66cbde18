//! The streaming JSON reader, the index and the pointer search, against `serde_json`'s own tree.

use std::collections::BTreeSet;
use std::fmt;

use patvox_codec::json::{self, Element, Json, Tree, Type};
use patvox_codec::record::Record;
use patvox_codec::{Defect, Entries, Problem, Problems, rules};
use serde::de::{Deserialize, Deserializer, Error as _, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::allocation::Cap;
use crate::reference::json::{compact_len, items, members, step};

/// Whether `text` has the key that `serde_json`'s tree reads as a directive. That tree is then no
/// witness to what the text says.
pub fn has_reserved_key(text: &str) -> bool {
    text.contains("::RawValue")
}

/// Parses `text` both ways and compares the verdicts and the trees.
pub fn parse(text: &str) -> Option<Value> {
    let expected = serde_json::from_str(text).ok();
    let found =
        Cap::JSON.around(text.len(), || json::read(text, Tree::WHOLE, &Problems::default()));
    assert_eq!(found.is_some(), expected.is_some(), "the parsers disagree on whether this is JSON");
    let (found, expected) = found.zip(expected)?;

    let written = found.to_string();
    assert_eq!(found.compact_len(), Some(written.len()));
    assert_eq!(written.len(), compact_len(&expected), "{written}");
    let read_back = serde_json::from_str(&written).expect("a tree is written as JSON");
    assert!(same(&read_back, &expected), "{written} is another value than was read");
    keys_are_in_javascripts_order(&found);
    Some(expected)
}

/// JavaScript writes the keys that are array indices first, from the lowest, and then the others.
fn keys_are_in_javascripts_order(value: &json::Value<'_>) {
    let index = |key: &str| key.parse::<u32>().ok().filter(|index| index.to_string() == key);
    let mut keys = Vec::from_iter(value.members().iter().map(|(key, _)| key.to_string()));
    if keys.iter().any(|key| key.parse::<u32>().is_ok()) {
        keys.sort_by_key(|key| index(key).unwrap_or(u32::MAX));
        let written = Json::parse(value.to_string().into()).expect("a tree is written as JSON");
        assert_eq!(Vec::from_iter(written.root().members().map(|(key, _)| key)), keys);
    }
    value.members().iter().for_each(|(_, member)| keys_are_in_javascripts_order(member));
}

/// Indexes `text`, and compares the verdict, the values and the repeated keys with `serde_json`'s.
pub fn index(text: &str) -> Option<Value> {
    let expected = parse(text);
    let found = Cap::JSON.around(text.len(), || Json::parse(text.into()).ok());
    assert_eq!(found.is_some(), expected.is_some(), "the index disagrees on whether this is JSON");
    let (found, expected) = found.zip(expected)?;
    is_indexed(found.root(), &expected, "", text);

    let repeats = |problems: Problems| {
        let all = problems.into_vec().into_iter();
        all.filter(|it| it.rule == &rules::JSON_REPEATED_KEY).map(|it| it.count).sum::<u64>()
    };
    let Repeats(count) = serde_json::from_str(text).expect("it was parsed before");
    assert_eq!(repeats(Record::new(found).problems()), count, "the repeated keys");
    Some(expected)
}

fn is_indexed(found: Element<'_>, expected: &Value, pointer: &str, text: &str) {
    /// Of a long array without strings, the index need list only so many items.
    const LISTED: usize = 64;
    let kind = match expected {
        Value::Null => Type::Null,
        Value::Bool(_) => Type::Boolean,
        Value::Number(_) => Type::Number,
        Value::String(_) => Type::String,
        Value::Array(_) => Type::Array,
        Value::Object(_) => Type::Object,
    };
    assert_eq!((found.kind(), &*found.pointer()), (kind, pointer));
    assert_eq!(
        (found.as_str().as_deref(), found.as_number()),
        (expected.as_str(), expected.as_f64())
    );
    assert_eq!(serde_json::from_str::<Value>(found.raw()).ok().as_ref(), Some(expected));
    let (list, mut positions) = (items(expected), Vec::new());
    for child in found.children() {
        if let Some(key) = child.key() {
            assert_eq!(
                serde_json::from_str::<String>(&text[child.key_span()]).ok().as_deref(),
                Some(&*key)
            );
            is_indexed(child, &expected[&*key], &(pointer.to_owned() + &step(&key)), text);
        } else {
            let at = child.position().expect("an item has a position") as usize;
            is_indexed(child, &list[at], &format!("{pointer}/{at}"), text);
            positions.push(at);
        }
    }
    assert_eq!(found.members().count(), members(expected).count());
    for (at, item) in list.iter().enumerate().filter(|(at, _)| positions.binary_search(at).is_err())
    {
        assert!(at >= LISTED && !item.to_string().contains('"'), "{pointer}/{at} is not listed");
    }
}

/// How many members of a text have a key that an earlier member of their object has.
struct Repeats(u64);

impl<'de> Deserialize<'de> for Repeats {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let raw = <&RawValue>::deserialize(deserializer)?.get();
        let mut inner = serde_json::Deserializer::from_str(raw);
        match raw.starts_with(['{', '[']) {
            true => inner.deserialize_any(Self(0)).map_err(D::Error::custom),
            false => Ok(Self(0)),
        }
    }
}

impl<'de> Visitor<'de> for Repeats {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array or an object")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(Self(inner)) = items.next_element()? {
            self.0 += inner;
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut members: A) -> Result<Self, A::Error> {
        let mut keys = BTreeSet::<String>::new();
        while let Some((key, Self(inner))) = members.next_entry()? {
            self.0 += inner + u64::from(!keys.insert(key));
        }
        Ok(self)
    }
}

/// Equality to JavaScript, whose numbers are all doubles.
pub fn same(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Number(left), Value::Number(right)) => left.as_f64() == right.as_f64(),
        (Value::Array(left), Value::Array(right)) => {
            left.len() == right.len() && left.iter().zip(right).all(|(l, r)| same(l, r))
        }
        (Value::Object(left), Value::Object(right)) => {
            left.keys().eq(right.keys())
                && left.values().zip(right.values()).all(|(l, r)| same(l, r))
        }
        _ => left == right,
    }
}

/// Every problem points at a value that exists, and `locate` finds that value's text and key.
pub fn pointers_are_located(text: &str, root: &Value, problems: &[Problem]) {
    let (pointers, defects): (Vec<_>, Vec<_>) = problems
        .iter()
        .filter_map(|problem| Some((problem.location.pointer.as_deref()?, &problem.defect)))
        .unzip();
    let spans = Cap::JSON.around(text.len(), || json::locate(text, &pointers));
    for ((pointer, defect), span) in pointers.into_iter().zip(defects).zip(spans) {
        let Some(expected) = root.pointer(pointer) else {
            // Keys can repeat inside a value that is itself replaced by a later one.
            assert!(
                matches!(defect, Defect::RepeatedKey(_)),
                "{pointer:?} leads nowhere: {defect}"
            );
            continue;
        };
        let span = span.unwrap_or_else(|| panic!("{pointer:?} was not located"));
        let found: Value = serde_json::from_str(&text[span.value]).expect("a span is one value");
        assert_eq!(&found, expected, "{pointer:?} was located at another value");

        let key = span.key.map(|key| serde_json::from_str(&text[key]).expect("a key is a string"));
        assert_eq!(key, key_of(root, pointer), "{pointer:?} was located at another key");
    }
}

/// The key of the member at `pointer`, if there is a member there.
pub fn key_of(root: &Value, pointer: &str) -> Option<String> {
    let (parent, step) = pointer.rsplit_once('/')?;
    let key = step.replace("~1", "/").replace("~0", "~");
    root.pointer(parent)?.as_object()?.contains_key(&key).then_some(key)
}
