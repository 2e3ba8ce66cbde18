//! One source of files for every command: what the arguments stand for, on disk or in git, and
//! what each file is.

mod argument;
pub(crate) mod checkout;
mod file;
pub mod git;
mod identify;
mod ignored;
mod model;
mod walk;

pub use argument::{Argument, PASTED};
pub(crate) use argument::{commit_of, real_path};
pub use file::{File, MAX_FILE_BYTES, Opened, Origin, Request};
pub use identify::{Parsed, Standing, identify};
pub use ignored::Ignoring;
pub use model::{Blueprint, Model};
pub use walk::{Folder, Walk};
