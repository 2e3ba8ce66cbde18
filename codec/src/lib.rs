//! Strict, fast codecs for OpenFront territory patterns and Eggox voxel blueprints.
//!
//! Bytes go in, and typed values or typed [`Problem`]s come out. Nothing here opens a file or
//! prints. Each problem knows where it is and which of the [`rules`] it breaks.
//!
//! ```
//! use patvox_codec::{blueprint, pattern, rules};
//!
//! let stripes = pattern::decode("ABMIVVU")?.pattern;
//! assert_eq!((stripes.width(), stripes.height(), stripes.scale()), (4, 4, 3));
//!
//! let document = br##"{
//!     "format": "eggox-blueprint", "version": 1, "display_name": "Peg", "item_type": "solid",
//!     "size": {"x": 2, "y": 2, "z": 2}, "palette": ["#000000", "#cc8844"], "rotations": 4,
//!     "frames": [{"voxels": [[0, 0, 2, 1]]}]
//! }"##;
//! let problems = blueprint::read_json(document).into_blueprint().unwrap_err();
//! assert_eq!(problems[0].rule, &rules::GRID_OUT_OF_BOUNDS);
//! assert_eq!(problems[0].location.pointer.as_deref(), Some("/frames/0/voxels/0/2"));
//! # Ok::<(), pattern::DecodeError>(())
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod b64;
pub mod blueprint;
pub mod catalogue;
pub mod entry;
pub mod evidence;
#[doc(hidden)]
pub mod json;
pub mod list;
pub mod pattern;
mod problem;
pub mod record;
pub mod rules;
mod text;

pub use entry::Entries;
pub use problem::causes::Base64Error;
#[doc(hidden)]
pub use problem::wording::Quoted;
pub use problem::{Defect, Invalid, Location, Problem, Problems, Rule, Severity};
#[doc(hidden)]
pub use problem::{Scope, Scopes};
pub use text::{Encoding, Text};
