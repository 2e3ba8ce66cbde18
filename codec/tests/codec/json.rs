//! JSON as JavaScript reads and writes it, and the three places where this crate is stricter.

use patvox_codec::json::{self, Discard, Kind, Path, Reader, Tree, Value};
use patvox_codec::{Encoding, Problem, Problems, Text, blueprint};
use serde_json::json;

use crate::support::{broken, document};

fn read<'a>(text: &'a str, reader: impl Reader<'a>) -> Vec<Problem> {
    let problems = Problems::default();
    json::read(text, reader, &problems);
    problems.into_vec()
}

/// The rules that `text` breaks, which must not depend on whether its values are kept.
#[track_caller]
fn broken_by(text: &str) -> Vec<&'static str> {
    let problems = read(text, Tree::WHOLE);
    assert_eq!(read(text, Discard), problems);
    assert_eq!(read(text, Tree::of_at_most(1)), problems);
    problems.iter().map(|problem| problem.rule.id).collect()
}

fn tree(text: &str) -> Value<'_> {
    json::read(text, Tree::WHOLE, &Problems::default()).expect("the text is JSON")
}

fn nested(depth: usize, open: &str, close: &str) -> String {
    format!("{}0{}", open.repeat(depth), close.repeat(depth))
}

/// The text of the key and the value at `pointer`.
fn located<'a>(text: &'a str, pointer: &str) -> Option<(Option<&'a str>, &'a str)> {
    let span = json::locate(text, &[pointer]).pop()??;
    Some((span.key.map(|key| &text[key]), &text[span.value]))
}

#[test]
fn containers_may_nest_127_deep_but_not_128() {
    for (open, close) in [("[", "]"), (r#"{"a":"#, "}")] {
        assert!(broken_by(&nested(127, open, close)).is_empty());
        assert_eq!(broken_by(&nested(128, open, close)), ["json-depth"]);
        assert_eq!(broken_by(&open.repeat(100_000)), ["json-depth"]);
    }
}

#[test]
fn values_that_a_blueprint_skips_are_still_checked() {
    let with_extra = |value: &str| {
        let text = document(json!({"extra": "@"})).to_string().replace(r#""@""#, value);
        broken(&blueprint::read_json(text.as_bytes()))
    };
    assert_eq!(with_extra(&nested(126, "[", "]")), ["blueprint-unknown-key"]);
    assert_eq!(with_extra(&nested(127, "[", "]")), ["json-depth"]);
    assert_eq!(with_extra(r#"["\udc00"]"#), ["json-syntax"]);
    assert_eq!(with_extra("[1e999]"), ["json-syntax"]);
}

#[test]
fn half_a_surrogate_pair_is_refused_in_values_and_keys() {
    for half in [r"\ud83d", r"\ude00", r"\ud83dx", r"\ud83d\u0041", r"\ude00\ud83d"] {
        assert_eq!(broken_by(&format!(r#"[0, 0, "{half}"]"#)), ["json-syntax"], "{half}");
        assert_eq!(broken_by(&format!(r#"{{"{half}": 0}}"#)), ["json-syntax"], "{half}");
    }
    assert_eq!(tree(r#""\ud83d\ude00""#).as_str(), Some("\u{1f600}"));
}

#[test]
fn a_number_may_underflow_but_not_overflow() {
    for number in ["1e999", "-1e999", "1.8e308", &"9".repeat(309)] {
        assert_eq!(broken_by(&format!("[0, 0, {number}]")), ["json-syntax"], "{number}");
    }
    assert_eq!(tree("1e-999"), Value::Number(0.0));
    assert_eq!(tree("1.7976931348623157e308"), Value::Number(f64::MAX));
}

#[test]
fn scalars_are_written_as_javascript_writes_them() {
    for (read, written) in [
        ("1.0", "1"),
        ("1E0", "1"),
        ("-0", "0"),
        ("0.10", "0.1"),
        ("2147483648", "2147483648"),
        ("9007199254740993", "9007199254740992"),
        ("1e20", "100000000000000000000"),
        ("1e21", "1e+21"),
        ("1e-6", "0.000001"),
        ("0.0000001", "1e-7"),
        (r#""\u00e9\/\u0008\u001F\u007f""#, "\"\u{e9}/\\b\\u001f\u{7f}\""),
    ] {
        assert_eq!(tree(read).to_string(), written);
        assert_eq!(tree(read).compact_len(), Some(written.len()));
    }
}

#[test]
fn keys_that_are_array_indices_are_written_first_in_numeric_order() {
    let read = r#"{"b":0,"10":0,"01":0,"4294967295":0,"+1":0,"4294967294":0,"2":0,"a":0,"0":0}"#;
    let written = r#"{"0":0,"2":0,"10":0,"4294967294":0,"b":0,"01":0,"4294967295":0,"+1":0,"a":0}"#;
    assert_eq!(tree(read).to_string(), written);
}

#[test]
fn a_repeated_key_keeps_its_first_place_and_its_last_value() {
    assert_eq!(tree(r#"{"a": 1, "b": 2, "\u0061": 3}"#).to_string(), r#"{"a":3,"b":2}"#);
}

#[test]
fn any_key_of_a_large_object_is_noticed_when_it_repeats() {
    let members: String = (0..30).map(|key| format!(r#""k{key}": {{"k{key}": 0}}, "#)).collect();
    assert!(broken_by(&format!(r#"{{{members} "last": 0}}"#)).is_empty());
    for key in 0..30 {
        let text = format!(r#"{{{members} "k{key}": null}}"#);
        assert_eq!(broken_by(&text), ["json-repeated-key"]);
        assert_eq!(read(&text, Discard)[0].location.pointer, Some(format!("/k{key}")));
        assert!(tree(&text).members()[key].1.is_null());
    }
}

#[test]
fn broken_text_is_one_problem_at_the_byte_where_it_breaks() {
    let text = "{\"\u{e9}\": 1, \"\u{e9}\": 2,\r\n \"\u{20ac}\": ?}";
    assert_eq!(broken_by(text), ["json-syntax"]);
    assert_eq!(read(text, Discard)[0].location.span, text.find('?').map(|at| at..at));
}

#[test]
fn a_tree_elides_what_would_take_it_past_its_nodes() {
    let within = |nodes| json::read("[[1, 2], 3]", Tree::of_at_most(nodes), &Problems::default());
    assert_eq!(within(4), Some(tree("[[1, 2], 3]")));
    assert_eq!(within(3), Some(Value::Elided(Kind::Array, 2)));
    assert_eq!(within(3).unwrap().compact_len(), None);
}

#[test]
fn a_pointer_leads_to_the_text_of_its_key_and_value() {
    let text = r#" {"a/b": [10, {"~1": "x\"y"}], "": null, "\u00e9": [ ]} "#;
    assert_eq!(located(text, ""), Some((None, text.trim())));
    assert_eq!(located(text, "/a~1b/0"), Some((None, "10")));
    assert_eq!(located(text, "/a~1b/1/~01"), Some((Some(r#""~1""#), r#""x\"y""#)));
    assert_eq!(located(text, "/"), Some((Some(r#""""#), "null")));
    assert_eq!(located(text, "/\u{e9}"), Some((Some(r#""\u00e9""#), "[ ]")));
    for absent in ["/a", "/a~1b/2", "/a~1b/0/0", "a~1b"] {
        assert_eq!(located(text, absent), None, "{absent}");
    }
}

#[test]
fn a_pointer_through_a_repeated_key_leads_to_the_last() {
    assert_eq!(located(r#"{"a": 0, "a": [1], "a": [2]}"#, "/a/0"), Some((None, "2")));
}

#[test]
fn pointers_that_overlap_are_all_found_in_one_call() {
    let spans = json::locate("[[7, 8], 9]", &["/1", "/0/1", "/0", "/1"]);
    let values: Vec<_> = spans.into_iter().map(|span| span.unwrap().value).collect();
    assert_eq!(values, [9..10, 5..6, 1..7, 9..10]);
}

#[test]
fn a_path_escapes_its_keys() {
    assert_eq!(Path::Index(&Path::Key(&Path::Root, "a/~b"), 3).to_string(), "/a~1~0b/3");
}

#[test]
fn text_survives_every_encoding() {
    for encoding in [Encoding::Utf8, Encoding::Utf8Bom, Encoding::Utf16Le, Encoding::Utf16Be] {
        let bytes = encoding.encode("\u{e9}\u{1f600}");
        let text = Text::decode(&bytes);
        assert_eq!(
            (&*text.content, text.encoding, text.damaged),
            ("\u{e9}\u{1f600}", encoding, false)
        );
        assert!(Text::decode(&bytes[..bytes.len() - 1]).damaged, "{encoding}");
    }
}

#[test]
fn locating_passes_over_brackets_in_strings_and_survives_any_cut() {
    let text = r#"{"a": {"}": "\"}\\", "é": [{}]}, "b": [["]"], {"]": [1]}], "c\/": [ 7 , null]}"#;
    let pointers = ["/a", "/b", "/c~1/1"];
    let found = json::locate(text, &pointers).into_iter().map(|span| &text[span.unwrap().value]);
    assert_eq!(
        Vec::from_iter(found),
        [r#"{"}": "\"}\\", "é": [{}]}"#, r#"[["]"], {"]": [1]}]"#, "null"]
    );
    for cut in (0..text.find("null").unwrap()).filter(|&cut| text.is_char_boundary(cut)) {
        assert_eq!(json::locate(&text[..cut], &pointers)[2], None);
    }
}
