//! Named defects, each of which makes a valid blueprint break exactly one rule.

/// Declares flaws, grouped by the rule that they break.
///
/// A row is a name, the role that the item needs if any, and edits. `POINTER = JSON` sets a value
/// and a bare `POINTER` removes one; the last edit is where the problem must be reported. After
/// `=>` comes a function that saves the text wrongly.
macro_rules! flaws {
    (|$stage:ident| $($rule:ident {$(
        $name:literal $(on $role:ident)? : $($pointer:literal $(= $value:tt)?),* $(=> $save:expr)?;
    )+})+) => {
        pub(super) const FLAWS: &[super::Flaw] = &[$($(super::Flaw {
            name: $name,
            rule: &patvox_codec::rules::$rule,
            role: option!($(super::Role::$role)?),
            edits: |#[allow(unused_variables, reason = "few flaws depend on it")] $stage| {
                vec![$(($pointer, option!($(serde_json::json!($value))?))),*]
            },
            save: option!($($save)?),
        },)+)+];
    };
}

macro_rules! option {
    () => {
        None
    };
    ($value:expr) => {
        Some($value)
    };
}

mod behavior;
mod envelope;
mod frames;
mod rig;

use patvox_codec::Rule;
use serde_json::Value;

use super::draft::{Role, Stage};

/// A JSON pointer, and its new value unless it is to be removed.
pub type Edit = (&'static str, Option<Value>);

#[derive(Debug)]
pub struct Flaw {
    pub name: &'static str,
    pub rule: &'static Rule,
    pub(super) role: Option<Role>,
    pub(super) edits: fn(&Stage) -> Vec<Edit>,
    pub(super) save: Option<fn(&str) -> Vec<u8>>,
}

pub fn all() -> impl Iterator<Item = &'static Flaw> + Clone {
    [envelope::FLAWS, frames::FLAWS, behavior::FLAWS, rig::FLAWS].into_iter().flatten()
}

/// Makes an edit, and returns the pointer at or below which it shows.
pub(super) fn apply(blueprint: &mut Value, (pointer, value): Edit) -> &'static str {
    let Some((parent, last)) = pointer.rsplit_once('/') else {
        *blueprint = value.expect("the root cannot be removed");
        return pointer;
    };
    let owner = blueprint.pointer_mut(parent).expect("a furnished draft has what flaws edit");
    match (owner, value) {
        (Value::Array(items), Some(value)) => items[last.parse::<usize>().unwrap()] = value,
        (owner, Some(value)) => owner[last] = value,
        (owner, None) => {
            owner.as_object_mut().expect("only members are removed").remove(last);
            return parent;
        }
    }
    pointer
}

/// Text of `len` characters that each take two UTF-16 units and four bytes.
fn wide(len: usize) -> String {
    "\u{1f95a}".repeat(len)
}

/// A dense grid of `len` cells, all empty but the last.
fn dense(len: usize, last: usize) -> String {
    super::base64(&[vec![0; len - 1], vec![last as u8]].concat())
}

/// `count` entries, each made from a name of its own.
fn numbered(count: usize, entry: fn(&str) -> Value) -> Vec<Value> {
    (0..count).map(|number| entry(&format!("n{number}"))).collect()
}
