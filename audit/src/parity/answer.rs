//! What a program says to a request.

use foldhash::HashMap;
use patvox_codec::pattern::Pattern;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

/// A pattern as plain values, which may be out of range.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Canvas {
    pub width: i32,
    pub height: i32,
    pub scale: i32,
    /// A `0` or a `1` for each cell, row by row.
    pub bits: String,
}

impl From<&Pattern> for Canvas {
    fn from(pattern: &Pattern) -> Self {
        let (width, height) = (pattern.width(), pattern.height());
        let bit = |at| if pattern.is_secondary(at % width, at / width) { '1' } else { '0' };
        let bits = (0..width * height).map(bit).collect();
        Self { width: width as i32, height: height as i32, scale: pattern.scale().into(), bits }
    }
}

/// An answer without its `id`. It serializes as the protocol spells it.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Answer {
    Pattern { pattern: String },
    Canvas(Canvas),
    Source { source: String },
    Document { document: Box<RawValue> },
    Error { error: String },
    Unsupported { unsupported: bool },
}

/// A line of a program's output that is a JSON object.
pub(super) struct Reply<'a>(HashMap<String, &'a RawValue>);

impl<'a> Reply<'a> {
    pub fn parse(line: &'a [u8]) -> Option<Self> {
        serde_json::from_slice(line).ok().map(Self)
    }

    pub fn is_for(&self, id: usize) -> bool {
        self.get("id") == Some(id as f64)
    }

    /// The answer to a request of the kind `op`, if the reply has the keys of one.
    pub fn answer(&self, op: &str) -> Option<Answer> {
        if let Some(error) = self.0.get("error").filter(|error| error.get() != "null") {
            let error = self.get("error").unwrap_or_else(|| error.to_string());
            return Some(Answer::Error { error });
        }
        if self.get("unsupported") == Some(true) {
            return Some(Answer::Unsupported { unsupported: true });
        }
        Some(match op {
            "encode" => Answer::Pattern { pattern: self.get("pattern")? },
            "decode" => Answer::Canvas(Canvas {
                width: self.integer("width")?,
                height: self.integer("height")?,
                scale: self.integer("scale")?,
                bits: self.get("bits")?,
            }),
            "compile" => Answer::Source { source: self.get("source")? },
            _ => Answer::Document { document: (*self.0.get("document")?).to_owned() },
        })
    }

    fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        serde_json::from_str(self.0.get(key)?.get()).ok()
    }

    /// Some languages write every number as `4.0`.
    fn integer(&self, key: &str) -> Option<i32> {
        let number: f64 = self.get(key)?;
        Some(number as i32).filter(|&integer| f64::from(integer) == number)
    }
}
