//! The library behind the `patvox` command.
//!
//! Each file is parsed once into a [`Model`](input::Model), and every command is a function of
//! that. To depend on the formats alone, use [`patvox_codec`].
//!
//! ```
//! let parsed = patvox::input::identify(b"ABMIVQ\n".into(), "cut.txt".as_ref(), None);
//! let assets = patvox::check::rows(&parsed.model);
//! assert_eq!(assets[0].findings[0].rule.id, "pattern-truncated-payload");
//! ```

#![forbid(unsafe_code)]

pub mod asset;
mod audit;
pub mod baseline;
pub mod batch;
pub mod change;
pub mod check;
pub mod commands;
pub mod config;
pub mod diff;
pub mod digest;
pub mod draw;
mod error;
pub mod finding;
pub mod fix;
pub mod form;
pub mod input;
pub mod parity;
pub mod position;
pub mod report;
pub mod rules;
pub mod versions;
mod workers;

pub use asset::Asset;
pub use error::Error;
pub use finding::Finding;
use patvox_output as output;

/// The version that reports state.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
