//! Writing things out safely: to a terminal, to a spreadsheet, and over an existing file.

mod atomic;
mod json;
mod table;
mod terminal;

pub(crate) use atomic::{AtomicFile, TEMPORARY_PREFIX, has_mark};
pub(crate) use json::write_json;
pub(crate) use table::Table;
pub(crate) use terminal::{Counted, Printable, Stdout, path_label, path_text, style};
