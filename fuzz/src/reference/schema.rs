//! Validates JSON against a JSON Schema of draft 7, leaving out its regular expressions.

use serde_json::Value;

use super::json::{integer, items, members};

/// # Panics
///
/// If `schema` is no schema, or has a keyword that is not known here.
pub fn admits(schema: &Value, value: &Value) -> bool {
    if let Value::Bool(verdict) = schema {
        return *verdict;
    }
    assert!(schema.is_object(), "{schema} is no schema");
    members(schema).all(|(keyword, argument)| {
        let limit = || argument.as_f64().expect("a limit is a number");
        let chars = value.as_str().map(|text| text.chars().count() as f64);
        let len = value.as_array().map(|list| list.len() as f64);
        let passed = || items(argument).iter().filter(|each| admits(each, value)).count();
        match keyword {
            "$schema" | "title" | "description" | "default" | "examples" => true,
            "pattern" | "patternProperties" => true,
            "type" => items(argument).iter().chain([argument]).any(|name| has_type(value, name)),
            "const" => is_equal(argument, value),
            "enum" => items(argument).iter().any(|choice| is_equal(choice, value)),
            "minimum" => value.as_f64().is_none_or(|number| number >= limit()),
            "maximum" => value.as_f64().is_none_or(|number| number <= limit()),
            "minLength" => chars.is_none_or(|chars| chars >= limit()),
            "maxLength" => chars.is_none_or(|chars| chars <= limit()),
            "minItems" => len.is_none_or(|len| len >= limit()),
            "maxItems" => len.is_none_or(|len| len <= limit()),
            "items" if argument.is_array() => {
                items(argument).iter().zip(items(value)).all(|(of, item)| admits(of, item))
            }
            "items" => items(value).iter().all(|item| admits(argument, item)),
            "required" => {
                let mut keys = items(argument).iter().filter_map(Value::as_str);
                !value.is_object() || keys.all(|key| value.get(key).is_some())
            }
            "properties" => {
                members(argument).all(|(key, of)| value.get(key).is_none_or(|it| admits(of, it)))
            }
            "additionalProperties" => {
                schema.get("patternProperties").is_some()
                    || members(value).all(|(key, it)| {
                        schema["properties"].get(key).is_some() || admits(argument, it)
                    })
            }
            "anyOf" => passed() > 0,
            "oneOf" => passed() == 1,
            "not" => !admits(argument, value),
            _ => panic!("the keyword {keyword} is not known"),
        }
    })
}

fn is_equal(left: &Value, right: &Value) -> bool {
    left == right || left.is_number() && left.as_f64() == right.as_f64()
}

fn has_type(value: &Value, name: &Value) -> bool {
    match name.as_str().unwrap_or_default() {
        "null" => value.is_null(),
        "boolean" => value.is_boolean(),
        "integer" => integer(value).is_some(),
        "number" => value.is_number(),
        "string" => value.is_string(),
        "array" => value.is_array(),
        "object" => value.is_object(),
        _ => false,
    }
}
