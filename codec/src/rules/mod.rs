//! Every rule of the two formats.

mod blueprint;
mod catalogue;
mod intent;
mod json;
mod metadata;
mod pattern;

pub use self::{blueprint::*, catalogue::*, intent::*, json::*, metadata::*, pattern::*};
use crate::Rule;

/// The rules, in the order of the manual.
pub fn all() -> impl Iterator<Item = &'static Rule> {
    [JSON, PATTERN, BLUEPRINT, METADATA, INTENT_AND_HOST, CATALOGUE].into_iter().flatten().copied()
}
