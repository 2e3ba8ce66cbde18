//! Turns a fuzzer's bytes into cases that get past the first checks.
//!
//! The generators take their limits from the formats, not from the codec's constants, and encode
//! with the [reference](crate::reference), so that a mistake in the codec is not made twice.

mod behavior;
mod catalogue;
mod cells;
mod choices;
mod colour;
pub mod config;
mod document;
mod draft;
mod file;
pub mod flaws;
mod grid;
mod hostile;
mod limits;
mod metadata;
mod model;
mod mutation;
mod pattern;
mod revision;
mod rewrite;
mod rig;
mod sheet;
mod slip;
mod source;
mod specimen;
mod spelling;
mod splice;

pub use catalogue::edited_catalogue;
pub use choices::{Choices, Noise};
pub use colour::colour;
pub use document::document;
pub use draft::Draft;
pub use file::File;
pub use grid::{Runs, Stack};
pub use hostile::{Hostile, TAG};
pub use limits::{Borderline, LIMITS};
pub use metadata::edited_blueprint;
pub use model::small_model;
pub use pattern::{canvas, canvases, is_in_range};
pub use revision::{Revision, edits};
pub use rewrite::{Rewrite, TEMPLATES};
use serde_json::Value;
pub use sheet::{LAYOUTS, Sheet, bystanders, spoilt_patterns};
pub use slip::{SLIPS, Slipped};
pub use source::{DAMAGES, Damage, Expected, LayeredSource};
pub use specimen::{SPECIES, Specimen, Truth};
pub use splice::Splice;

use crate::reference::base64::encode_standard as base64;

/// An input's first line and the rest, or nothing and all of it if it has no line break.
fn first_line(input: &[u8]) -> (&[u8], &[u8]) {
    match input.iter().position(|&byte| byte == b'\n') {
        Some(end) => (&input[..end], &input[end + 1..]),
        None => (&[], input),
    }
}

/// Reads an input's first line as the name of one of `entries`, and the rest as choices.
///
/// With names in place of numbers, a corpus keeps its meaning when a table grows. An empty line
/// names nothing, and an unknown one picks by its bytes, so that mutation can reach every entry.
fn named<'t, T>(
    input: &[u8],
    mut entries: impl Iterator<Item = &'t T> + Clone,
    name: fn(&T) -> &str,
) -> (Option<&'t T>, Choices<'_>) {
    let (line, rest) = first_line(input);
    let entry = entries.clone().find(|entry| name(entry).as_bytes() == line).or_else(|| {
        let sum = line.iter().map(|&byte| usize::from(byte)).reduce(|sum, byte| sum + byte)?;
        entries.nth(sum % entries.clone().count())
    });
    (entry, Choices::new(rest))
}

/// Members of a JSON object that need not be there.
trait Optional {
    fn optional<'a, T: Into<Value>>(
        &mut self,
        choices: &mut Choices<'a>,
        key: &str,
        value: impl FnOnce(&mut Choices<'a>) -> T,
    );

    /// As [`optional`](Self::optional), where null also means that there is none.
    fn nullable<'a, T: Into<Value>>(
        &mut self,
        choices: &mut Choices<'a>,
        key: &str,
        value: impl FnOnce(&mut Choices<'a>) -> T,
    ) {
        self.optional(choices, key, |choices| (!choices.one_in(4)).then(|| value(choices)));
    }
}

impl Optional for Value {
    fn optional<'a, T: Into<Value>>(
        &mut self,
        choices: &mut Choices<'a>,
        key: &str,
        value: impl FnOnce(&mut Choices<'a>) -> T,
    ) {
        if choices.flip() {
            self[key] = value(choices).into();
        }
    }
}
