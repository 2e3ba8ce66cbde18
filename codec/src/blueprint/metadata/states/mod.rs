//! Object states in both forms, and the older flat list of interactions.

mod machine;
mod model;
mod read;

pub(in crate::blueprint) use model::INTERACTION_TRIGGERS;
pub use model::{Action, Interaction, State, Then, Trigger};
pub(super) use read::{Surroundings, read};
