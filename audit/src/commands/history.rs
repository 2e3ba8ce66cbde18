use std::path::PathBuf;

use super::Verdict;
use super::diff::Output;
use crate::Error;
use crate::diff::report::Changes;
use crate::diff::{self, Commit, Impact};

/// Diff every commit that touched a file
#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// A file in a git repository; it is followed through renames
    file: PathBuf,
    /// Only these commits, as git reads it
    #[arg(long, value_name = "A..B", default_value = "HEAD")]
    range: String,
    /// Only commits from this day or month on
    #[arg(long, value_name = "YYYY-MM[-DD]", value_parser = parse_date)]
    since: Option<String>,
    /// Only changes with at least this impact
    #[arg(long, value_enum, default_value_t)]
    impact: Impact,
    #[command(flatten)]
    output: Output,
}

/// Git would take any text as a date and guess, so only one spelling is allowed.
fn parse_date(text: &str) -> Result<String, &'static str> {
    let parts: Vec<_> = text.split('-').collect();
    let fits = |(part, (digits, highest)): (&&str, (usize, u16))| {
        part.len() == digits
            && part.bytes().all(|byte| byte.is_ascii_digit())
            && part.parse().is_ok_and(|number: u16| (1..=highest).contains(&number))
    };
    let is_date =
        matches!(parts.len(), 2 | 3) && parts.iter().zip([(4, 9999), (2, 12), (2, 31)]).all(fits);
    is_date.then(|| text.to_owned()).ok_or("write it as 2026-06 or 2026-06-15")
}

impl Arguments {
    pub fn run(self) -> Result<Verdict, Error> {
        let is_recent =
            |commit: &Commit| self.since.as_deref().is_none_or(|since| commit.day() >= since);
        let config = self.output.config()?;
        let mut revisions = diff::history(&self.file, &self.range, is_recent, &config)?;
        for revision in &mut revisions {
            revision.changes.retain(|change| change.impact >= self.impact);
        }
        self.output.write(Changes::History(&revisions), &config)?;
        Ok(Verdict::Pass)
    }
}
