//! Writes things out safely: a user's text stays text, and a user's files stay theirs.

#![forbid(unsafe_code)]

mod atomic;
mod folder;
mod json;
pub mod markdown;
mod table;
mod terminal;

pub use atomic::{AtomicFile, TEMPORARY_PREFIX, WriteError, has_mark};
pub use folder::{ReportFile, ReportFolder};
pub use json::write_json;
pub use table::{Table, has_header, unguarded};
pub use terminal::{Counted, Printable, STDIN, Stdout, path_label, path_text, shortened, style};
