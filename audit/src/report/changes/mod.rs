//! The formats that changes are written in. A diff is one revision, and a history has one for
//! each commit.

mod csv;
mod drawing;
mod github;
mod json;
mod markdown;
mod text;

use std::borrow::Cow;
use std::io::Write;
use std::path::Path;

pub(crate) use self::csv::write_csv;
use crate::Error;
use crate::change::{Change, ChangeKind, Impact};
use crate::output::{Counted, Stdout, shortened};
use crate::versions::Revision;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    #[default]
    Text,
    Json,
    /// Ready to paste into a pull request
    Markdown,
    /// Annotations for GitHub Actions
    Github,
}

#[derive(Clone, Copy)]
pub(crate) struct Changes<'a> {
    pub revisions: &'a [Revision],
    pub is_history: bool,
}

/// What is said beside the changes.
pub(crate) struct Notes<'a> {
    pub changed_levels: Option<String>,
    pub expired_waivers: Vec<String>,
    /// The folder that reports were written to.
    pub reports: Option<&'a Path>,
}

impl Notes<'_> {
    fn sentences(&self) -> impl Iterator<Item = &String> {
        self.changed_levels.iter().chain(&self.expired_waivers)
    }
}

impl<'a> Changes<'a> {
    pub fn print(self, format: Format, max_changes: usize, notes: &Notes<'_>) -> Result<(), Error> {
        let mut out = if format == Format::Text { Stdout::styled() } else { Stdout::raw() };
        match format {
            Format::Text => text::write(&mut out, self, max_changes, notes),
            Format::Json => json::write(&mut out, self, notes),
            Format::Markdown => markdown::write(&mut out, self, notes),
            Format::Github => github::write(&mut out, self, notes),
        }
        .and_then(|()| out.flush())
        .map_err(Error::Stdout)
    }

    /// The revisions that have any changes.
    fn groups(self) -> impl Iterator<Item = &'a Revision> {
        self.revisions.iter().filter(|revision| revision.changes().next().is_some())
    }

    /// How many changes have this [weight](Change::weight).
    pub fn count(self, weight: Option<Impact>) -> usize {
        self.revisions
            .iter()
            .flat_map(Revision::changes)
            .filter(|(_, change)| change.weight() == weight)
            .count()
    }

    /// How many are breaking, visible, of no impact, and waived.
    fn counts(self) -> [usize; 4] {
        [Some(Impact::Breaking), Some(Impact::Visible), Some(Impact::None), None]
            .map(|weight| self.count(weight))
    }

    fn closing_line(self) -> String {
        let counts @ [breaking, visible, none, waived] = self.counts();
        let commits = if self.is_history {
            format!(" in {}", Counted(self.revisions.len(), "commit"))
        } else {
            String::new()
        };
        let waived = if waived > 0 { format!(", {waived} waived") } else { String::new() };
        match counts.iter().sum::<usize>() {
            0 => format!("no changes{commits}"),
            all => format!(
                "{}{commits}: {breaking} breaking, {visible} visible, {none} with no impact{waived}",
                Counted(all, "change")
            ),
        }
    }
}

/// The impact in a word, or `waived`.
pub(super) fn weight_word(change: &Change) -> &'static str {
    change.weight().map_or("waived", Impact::as_str)
}

/// A change's detail with its waiver, and with any long list of entries cut short. The CSV and
/// JSON have the list whole.
fn brief(change: &Change) -> String {
    const LISTING_CHARS: usize = 60;
    const MOST_CHARS: usize = 1000;
    let detail = change.described();
    let listing = detail
        .rsplit_once(": ")
        .filter(|_| change.kind == ChangeKind::SectionChanged && detail.contains(" entries"));
    let detail: Cow<'_, str> = match listing {
        Some((what, names)) => format!("{what}: {}", shortened(names, LISTING_CHARS)).into(),
        None => shortened(&detail, MOST_CHARS),
    };
    change
        .waiver
        .as_ref()
        .map_or_else(|| detail.to_string(), |reason| format!("{detail} (waived: {reason})"))
}

/// A name that is too long for any line is cut.
fn brief_item(change: &Change) -> Cow<'_, str> {
    shortened(&change.item, 200)
}
