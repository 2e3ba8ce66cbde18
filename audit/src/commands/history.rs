use std::path::PathBuf;

use jiff::civil::Date;

use super::diff::Output;
use super::{Verdict, one_of};
use crate::change::Impact;
use crate::input::git::Commit;
use crate::report::changes::Changes;
use crate::{Error, versions};

/// Diff every commit that touched a file or a folder
#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// A file or a folder in a git repository; it is followed through moves
    #[arg(value_name = "FILE|FOLDER")]
    path: PathBuf,
    /// Only these commits, as git reads it
    #[arg(long, value_name = "A..B", default_value = "HEAD")]
    range: String,
    /// Only commits from this day or month on
    #[arg(long, value_name = "YYYY-MM[-DD]", value_parser = parse_day)]
    since: Option<Date>,
    /// Only changes with at least this impact
    #[arg(long, default_value = "none", value_parser = one_of::<Impact>(&[]))]
    impact: Impact,
    #[command(flatten)]
    pub output: Output,
}

/// Git would take any text as a date and guess, so only one spelling is allowed.
fn parse_day(text: &str) -> Result<Date, &'static str> {
    let day = if text.len() == "2026-06".len() { format!("{text}-01") } else { text.to_owned() };
    let exact = day.parse::<Date>().ok().filter(|date| date.to_string() == day);
    exact.ok_or("there is no such day; write it as 2026-06 or 2026-06-15")
}

impl Arguments {
    pub fn run(self) -> Result<Verdict, Error> {
        let since = self.since.map(|day| day.to_string());
        let is_recent =
            |commit: &Commit| since.as_deref().is_none_or(|since| commit.day() >= since);
        let config = self.output.config()?;
        let mut revisions = versions::history(&self.path, &self.range, is_recent, &config)?;
        for file in revisions.iter_mut().flat_map(|revision| &mut revision.files) {
            file.changes.retain(|change| change.impact >= self.impact);
        }
        let changes = Changes { revisions: &revisions, is_history: true };
        self.output.write(changes, [&self.path, self.range.as_ref()], &config)?;
        Ok(Verdict::Pass)
    }
}
