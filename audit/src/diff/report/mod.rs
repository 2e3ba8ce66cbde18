//! The formats that changes are written in. A diff is one group of them, and a history has a group
//! for each commit.

mod csv;
mod drawing;
mod json;
mod markdown;
mod text;

use std::io::Write;
use std::path::Path;

pub(crate) use self::csv::write_csv;
use super::{Change, Commit, Impact};
use crate::Error;
use crate::output::{Counted, Stdout};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    #[default]
    Text,
    Json,
    /// Ready to paste into a pull request
    Markdown,
}

#[derive(Clone, Copy)]
pub(crate) enum Changes<'a> {
    Diff(&'a [Change]),
    History(&'a [super::Revision]),
}

/// What is said beside the changes.
pub(crate) struct Notes<'a> {
    pub changed_levels: Option<String>,
    /// The folder that reports were written to.
    pub reports: Option<&'a Path>,
}

impl<'a> Changes<'a> {
    pub fn print(self, format: Format, max_changes: usize, notes: &Notes<'_>) -> Result<(), Error> {
        let mut out = if format == Format::Text { Stdout::styled() } else { Stdout::raw() };
        match format {
            Format::Text => text::write(&mut out, self, max_changes, notes),
            Format::Json => json::write(&mut out, self, notes),
            Format::Markdown => markdown::write(&mut out, self, notes),
        }
        .and_then(|()| out.flush())
        .map_err(Error::Stdout)
    }

    /// The groups that have any changes.
    fn groups(self) -> Vec<(Option<&'a Commit>, &'a [Change])> {
        let mut groups = match self {
            Self::Diff(changes) => vec![(None, changes)],
            Self::History(revisions) => {
                revisions.iter().map(|each| (Some(&each.commit), &each.changes[..])).collect()
            }
        };
        groups.retain(|(_, changes)| !changes.is_empty());
        groups
    }

    fn count(self, impact: Impact) -> usize {
        self.groups()
            .into_iter()
            .flat_map(|(_, changes)| changes)
            .filter(|change| change.impact == impact)
            .count()
    }

    fn closing_line(self) -> String {
        let [breaking, visible, none] =
            [Impact::Breaking, Impact::Visible, Impact::None].map(|impact| self.count(impact));
        let commits = match self {
            Self::Diff(_) => String::new(),
            Self::History(revisions) => format!(" in {}", Counted(revisions.len(), "commit")),
        };
        match breaking + visible + none {
            0 => format!("no changes{commits}"),
            all => format!(
                "{}{commits}: {breaking} breaking, {visible} visible, {none} with no impact",
                Counted(all, "change")
            ),
        }
    }
}

impl Commit {
    fn short_id(&self) -> &str {
        self.id.get(..8).unwrap_or(&self.id)
    }

    /// The date without the time, in the committer's own zone.
    pub fn day(&self) -> &str {
        self.date.split_once('T').map_or(&self.date, |(day, _)| day)
    }
}

/// A change's detail, cut short if it lists many entries. The CSV and JSON have it whole.
fn brief(change: &Change) -> String {
    const CHARS: usize = 200;
    const LISTING_CHARS: usize = 80;
    let most = if change.kind == super::ChangeKind::SectionChanged { LISTING_CHARS } else { CHARS };
    match change.detail.char_indices().nth(most) {
        Some((cut, _)) => {
            let kept = &change.detail[..cut];
            format!("{} ...", kept.rsplit_once(' ').map_or(kept, |(words, _)| words))
        }
        None => change.detail.clone(),
    }
}
