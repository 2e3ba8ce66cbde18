//! Writes JSON in the many ways that mean the same to JavaScript.

use serde_json::Value;

use super::{Choices, Noise};

/// The text of `value`, with its keys shuffled and its numbers, strings and spaces varied.
pub fn spell(choices: &mut Choices<'_>, value: &Value) -> String {
    let oddity = choices.pick(&[None, Some(16), Some(2)]);
    let mut speller = Speller { text: String::new(), noise: choices.noise(), oddity };
    speller.value(value);
    speller.text
}

/// No generated name starts with this noncharacter.
const VERBATIM: char = '\u{ffff}';

/// A string that [`spell`] replaces with `text`, for what a [`Value`] cannot hold.
pub fn verbatim(text: &str) -> String {
    format!("{VERBATIM}{text}")
}

struct Speller {
    text: String,
    noise: Noise,
    /// One token in this many is written in an unusual way.
    oddity: Option<usize>,
}

impl Speller {
    fn is_odd(&mut self) -> bool {
        self.oddity.is_some_and(|chances| self.noise.below(chances) == 0)
    }

    fn sometimes(&mut self, texts: &[&str]) {
        if self.is_odd() {
            self.text += texts[self.noise.below(texts.len())];
        }
    }

    fn space(&mut self) {
        self.sometimes(&[" ", "\n", "\r\n", "\t"]);
    }

    fn value(&mut self, value: &Value) {
        self.space();
        match value {
            Value::Number(number) if !number.is_f64() => {
                if number.as_u64() == Some(0) {
                    self.sometimes(&["-"]);
                }
                self.text += &number.to_string();
                self.sometimes(&[".0", "E0", ".000e+0"]);
            }
            Value::String(text) => match text.strip_prefix(VERBATIM) {
                Some(verbatim) => self.text += verbatim,
                None => self.string(text),
            },
            Value::Array(items) => self.list(['[', ']'], items, Self::value),
            Value::Object(members) => {
                let mut members = Vec::from_iter(members);
                self.noise.shuffle(&mut members);
                self.list(['{', '}'], &members, |speller, (key, value)| {
                    speller.space();
                    speller.string(key);
                    speller.space();
                    speller.text.push(':');
                    speller.value(value);
                });
            }
            plain => self.text += &plain.to_string(),
        }
        self.space();
    }

    fn list<T>(&mut self, [open, close]: [char; 2], items: &[T], write: impl Fn(&mut Self, &T)) {
        self.text.push(open);
        for (position, item) in items.iter().enumerate() {
            if position > 0 {
                self.text.push(',');
            }
            write(self, item);
        }
        self.text.push(close);
    }

    /// One escape is enough to stop a reader from borrowing the string.
    fn string(&mut self, text: &str) {
        let escaped = if self.is_odd() { text.ceil_char_boundary(1) } else { 0 };
        self.text.push('"');
        for unit in text[..escaped].encode_utf16() {
            self.text += &format!("\\u{unit:04x}");
        }
        self.text += &Value::from(&text[escaped..]).to_string()[1..];
    }
}
