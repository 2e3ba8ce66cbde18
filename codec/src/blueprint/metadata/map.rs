//! Typed contents beside the JSON that they were read from.

use std::ops::Deref;

use crate::json::Value;

/// A metadata map: its typed contents, which it derefs to, and its JSON.
///
/// The JSON is what gets written, since it alone keeps key order and the editor's own keys.
#[derive(Clone, Debug, PartialEq)]
pub struct Map<T> {
    typed: T,
    json: Value<'static>,
}

impl<T> Map<T> {
    pub(in crate::blueprint) fn new(typed: T, json: &Value<'_>) -> Self {
        Self { typed, json: json.to_static() }
    }

    /// The map as it was read.
    pub fn json(&self) -> &Value<'static> {
        &self.json
    }
}

impl<T> Deref for Map<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.typed
    }
}
