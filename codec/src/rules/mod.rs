//! Every rule of the two formats.

mod blueprint;
mod json;
mod metadata;
mod pattern;

pub use self::{blueprint::*, json::*, metadata::*, pattern::*};
use crate::Rule;

/// The rules, in the order of the manual.
pub fn all() -> impl Iterator<Item = &'static Rule> {
    [JSON, PATTERN, BLUEPRINT, METADATA].into_iter().flatten().copied()
}
