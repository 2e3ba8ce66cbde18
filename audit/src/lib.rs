//! The library behind the `patvox` command.
//!
//! An audit flows one way: [`batch`] walks and reads, [`check`] turns a file's bytes into
//! [`Asset`]s, and [`report`] writes them out. To depend on the formats alone, use
//! [`patvox_codec`].
//!
//! ```
//! use patvox::check::{self, Outcome, Request};
//!
//! let Outcome::Audited(assets) = check::file(b"ABMIVQ\n", Request::named("cut.txt".as_ref())) else {
//!     unreachable!("a named file is never skipped");
//! };
//! assert_eq!(assets[0].findings[0].rule.id, "pattern-truncated-payload");
//! ```

#![forbid(unsafe_code)]

pub mod asset;
pub mod audit;
pub mod batch;
pub mod check;
pub mod commands;
pub mod config;
pub mod diff;
pub mod digest;
pub mod draw;
mod error;
pub mod finding;
pub mod fix;
mod output;
pub mod parity;
pub mod report;
pub mod rules;

pub use asset::Asset;
pub use error::Error;
pub use finding::Finding;

/// The version that reports state.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
