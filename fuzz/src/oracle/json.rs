//! The streaming JSON reader and the pointer search, against `serde_json`'s own tree.

use patvox_codec::json::{self, Tree};
use patvox_codec::{Defect, Problem, Problems};
use serde_json::Value;

use crate::allocation::Cap;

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
    let read_back = serde_json::from_str(&written).expect("a tree is written as JSON");
    assert!(same(&read_back, &expected), "{written} is another value than was read");
    Some(expected)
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
