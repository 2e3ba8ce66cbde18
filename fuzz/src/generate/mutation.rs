//! Small edits to JSON, of the kinds that put a value just inside or just outside a rule.

use serde_json::{Value, json};

use super::Choices;
use crate::reference::json::{items, members, step};

/// Each limit on the length of a list or a name, and one more.
const LENGTHS: [usize; 16] = [0, 1, 8, 9, 12, 13, 16, 17, 24, 25, 32, 33, 64, 65, 80, 81];
const NUMBERS: [f64; 16] =
    [0., 1., -1., -2., 0.5, 3., 4., 20., 21., 64., 65., 512., 513., 16_777_215., 16_777_216., 1e20];

/// Makes one edit below the top of `root`. Members of the top that are `spared` stay as they are.
/// `words` are keys and strings that mean something in the format.
pub fn mutate(choices: &mut Choices<'_>, root: &mut Value, spared: &[&str], words: &str) {
    let mut places = Vec::new();
    for (key, value) in members(root).filter(|(key, _)| !spared.contains(key)) {
        list_places(step(key), value, &mut places);
    }
    if places.is_empty() {
        return;
    }
    let pointer = choices.pick(&places);
    let (parent, last) = pointer.rsplit_once('/').expect("a pointer starts with a slash");
    // A value from a place of the same name makes repeats, references and rings.
    if choices.flip() {
        places.retain(|other| other.rsplit('/').next() == Some(last));
    }
    let donor = choices.pick(&places);
    let donated = root.pointer(&donor).cloned().unwrap_or_default();
    let word = choices.pick(&Vec::from_iter(words.split_whitespace()));

    if choices.one_in(5) {
        let key = last.replace("~1", "/").replace("~0", "~");
        match root.pointer_mut(parent) {
            Some(Value::Array(list)) => drop(list.remove(key.parse().expect("an index"))),
            Some(Value::Object(object)) => {
                let lost = object.remove(&key);
                object.extend(lost.filter(|_| choices.one_in(4)).map(|it| (word.to_owned(), it)));
            }
            _ => unreachable!("a place is in an array or an object"),
        }
    } else if let Some(value) = root.pointer_mut(&pointer) {
        match choices.index(4) {
            0 => *value = donated,
            1 => *value = stranger(choices, word),
            _ => bend(choices, value, word, donated),
        }
    }
}

/// Of a long list, the ends stand for all.
fn list_places(pointer: String, value: &Value, places: &mut Vec<String>) {
    for (key, member) in members(value) {
        list_places(pointer.clone() + &step(key), member, places);
    }
    let list = items(value);
    for (at, item) in list.iter().enumerate().filter(|&(at, _)| at < 4 || at + 1 == list.len()) {
        list_places(format!("{pointer}/{at}"), item, places);
    }
    places.push(pointer);
}

fn stranger(choices: &mut Choices<'_>, word: &str) -> Value {
    choices.pick(&[
        Value::Null,
        json!(word),
        json!(0),
        json!(true),
        json!([]),
        json!({}),
        json!([0]),
    ])
}

/// Changes a value and keeps its type.
fn bend(choices: &mut Choices<'_>, value: &mut Value, word: &str, donated: Value) {
    match value {
        Value::Null => *value = donated,
        Value::Bool(switch) => *switch ^= true,
        Value::Number(number) => {
            let (now, any) = (number.as_f64().unwrap_or_default(), choices.pick(&NUMBERS));
            *value = json!(choices.pick(&[now + 1.0, now - 1.0, any]));
        }
        Value::String(text) => match choices.index(3) {
            0 => *text = word.to_owned(),
            1 => *text = choices.pick(&["a", "\u{1f95a}", " "]).repeat(choices.pick(&LENGTHS)),
            _ => text.push(choices.pick(&['A', '-', '_', '=', '`', '{', '/', ':', '\u{85}'])),
        },
        Value::Array(list) => {
            let any = choices.pick(&LENGTHS);
            let len = choices.pick(&[list.len() + 1, any]);
            list.resize(len, list.last().cloned().unwrap_or(donated));
        }
        Value::Object(object) => {
            object.insert(
                word.to_owned(),
                if choices.flip() { donated } else { stranger(choices, word) },
            );
        }
    }
}
