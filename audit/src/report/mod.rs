//! The formats that an audit is written in, one to a file.

mod csv;
mod github;
mod html;
mod json;
mod manual;
mod parity;
mod progress;
mod sarif;
mod summary;
mod text;

pub use manual::rules_page;
pub(crate) use manual::{explain_rule, list_rules, rules_as_json};
pub(crate) use parity::{ParityReport, write_vectors};
pub(crate) use progress::Progress;
pub use summary::{FailOn, RuleResult, RuleRow, Summary};

pub(crate) use self::csv::Csv;
pub(crate) use self::github::Github;
pub(crate) use self::html::{Html, remove_stale_page, write_changes_page};
pub(crate) use self::json::{JSON_VERSION, Json};
pub(crate) use self::sarif::Sarif;
pub(crate) use self::text::{Cap, Text, write_finding};
use crate::check::Skip;
use crate::{Asset, Error};

/// An asset, and the file that it is in.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    pub path: &'a str,
    pub asset: &'a Asset,
}

/// Takes the rows of a run in order, and then its summary.
pub trait Report {
    fn asset(&mut self, row: Row<'_>) -> Result<(), Error>;

    fn skipped(&mut self, _path: &str, _reason: Skip) -> Result<(), Error> {
        Ok(())
    }

    /// Files are finished before what is printed, and may add notes for it to the summary.
    fn finish(self: Box<Self>, summary: &mut Summary) -> Result<(), Error>;
}
