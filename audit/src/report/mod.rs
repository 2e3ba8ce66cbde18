//! The formats that an audit is written in, one to a file.

pub(crate) mod changes;
mod csv;
pub(crate) mod files;
mod fixes;
mod github;
mod html;
mod json;
mod manifest;
mod manual;
mod parity;
mod progress;
mod sarif;
mod summary;
mod tally;
mod text;

use std::path::Path;

pub use manual::rules_page;
pub(crate) use manual::{explain_rule, list_rules, rules_as_json};
pub(crate) use parity::{ParityReport, write_vectors};
pub(crate) use progress::Progress;
pub use summary::{FailOn, RuleResult, RuleRow, Summary};

pub(crate) use self::csv::Csv;
pub(crate) use self::fixes::{Log, Mode};
pub(crate) use self::github::Github;
pub(crate) use self::html::{Html, write_changes_page};
pub(crate) use self::json::Json;
pub(crate) use self::manifest::{Manifest, Provenance};
pub(crate) use self::sarif::Sarif;
pub(crate) use self::text::{Text, write_finding};
use crate::baseline::{FileKey, Fingerprints};
use crate::check::Content;
use crate::form::Skip;
use crate::input::Model;
use crate::output::AtomicFile;
use crate::{Asset, Error, Finding};

/// An asset, and the file that it is in.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    pub path: &'a str,
    /// Where the file really is.
    pub real: &'a Path,
    /// The file's part of the fingerprints, if the asset has findings.
    pub key: FileKey,
    pub asset: &'a Asset,
    /// The file's model, if the batch lends them.
    pub model: Option<&'a Model<'a>>,
}

impl<'a> Row<'a> {
    /// Those of one of the asset's findings.
    pub fn fingerprints(&self, finding: &'a Finding) -> Fingerprints<'a> {
        Fingerprints { file: self.key, item: &self.asset.item, finding }
    }

    /// What the asset holds, if the model is at hand.
    pub fn content(&self) -> Option<Content> {
        Content::of(self.model?, self.asset.entry)
    }
}

/// Takes the rows of a run in order, and then its summary.
pub trait Report {
    fn asset(&mut self, row: Row<'_>) -> Result<(), Error>;

    fn skipped(&mut self, _path: &str, _reason: Skip) -> Result<(), Error> {
        Ok(())
    }

    /// Files are finished before what is printed, and may add notes for it to the summary.
    /// Returns the files, which are put in place together.
    fn finish(self: Box<Self>, summary: &mut Summary) -> Result<Vec<AtomicFile>, Error>;
}
