//! JSON values as JavaScript sees them.

use std::ops::RangeInclusive;

use serde_json::Value;

/// The items of a list. Anything else has none.
pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The members of an object. Anything else has none.
pub fn members(value: &Value) -> impl Iterator<Item = (&str, &Value)> + Clone {
    value.as_object().map(Vec::from_iter).into_iter().flatten().map(|(key, value)| (&**key, value))
}

/// A member that is there and is not null.
pub fn given<'v>(object: &'v Value, key: &str) -> Option<&'v Value> {
    object.get(key).filter(|value| !value.is_null())
}

/// JavaScript has only doubles, so `1.0`, `1E0` and `-0` are integers too.
pub fn integer(value: &Value) -> Option<i64> {
    value.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i64)
}

pub fn is_within(value: &Value, range: RangeInclusive<i64>) -> bool {
    integer(value).is_some_and(|integer| range.contains(&integer))
}

/// Whether `value` is a string of so many code points.
pub fn is_text(value: &Value, lengths: RangeInclusive<usize>) -> bool {
    value.as_str().is_some_and(|text| lengths.contains(&text.chars().count()))
}

pub fn is_one_of(value: &Value, words: &[&str]) -> bool {
    value.as_str().is_some_and(|text| words.contains(&text))
}

/// Whether `value` is a list of so many items, each of which `is_sound`.
pub fn is_list(
    value: &Value,
    lengths: RangeInclusive<usize>,
    is_sound: impl Fn(&Value) -> bool,
) -> bool {
    value.as_array().is_some_and(|list| lengths.contains(&list.len()) && list.iter().all(is_sound))
}

/// What JavaScript's `trim` removes.
pub fn is_blank(character: char) -> bool {
    character == '\u{feff}' || character.is_whitespace() && character != '\u{85}'
}

/// One step of a JSON pointer, with its slash.
pub fn step(key: &str) -> String {
    format!("/{}", key.replace('~', "~0").replace('/', "~1"))
}

/// The bytes that `JSON.stringify` writes.
pub fn compact_len(value: &Value) -> usize {
    let listed = |lengths: Vec<usize>| 1 + lengths.iter().sum::<usize>() + lengths.len().max(1);
    match value {
        Value::Number(number) => number.as_f64().map_or(0, number_len),
        Value::Array(items) => listed(items.iter().map(compact_len).collect()),
        Value::Object(_) => listed(
            members(value)
                .map(|(key, of)| compact_len(&key.into()) + 1 + compact_len(of))
                .collect(),
        ),
        plain => plain.to_string().len(),
    }
}

/// JavaScript has an exponent outside 1e-6 to 1e21, and gives a positive one a sign.
fn number_len(number: f64) -> usize {
    match number.abs() {
        0.0 => 1,
        1e-6..1e21 => number.to_string().len(),
        size => format!("{number:e}").len() + usize::from(size > 1.0),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn lengths_are_those_of_javascript() {
        let value = json!({ "é": [1.0, -0.0, 1e20, 1e21, 1e-7, {}], "b": [] });
        let written = r#"{"é":[1,0,100000000000000000000,1e+21,1e-7,{}],"b":[]}"#;
        assert_eq!(compact_len(&value), written.len());
    }
}
