use std::io::{self, Write};

use serde::Serialize;

use super::{Changes, Notes};
use crate::VERSION;
use crate::diff::Impact;
use crate::output::write_json;
use crate::report::JSON_VERSION;

#[derive(Serialize)]
struct Report<'a> {
    version: u32,
    patvox: &'static str,
    changes: Vec<Row<'a>>,
    summary: Summary,
    changed_levels: Option<&'a str>,
}

#[derive(Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    commit: Option<CommitColumns<'a>>,
    path: &'a str,
    item: &'a str,
    change: &'static str,
    impact: &'static str,
    old: &'a str,
    new: &'a str,
    detail: &'a str,
}

#[derive(Serialize)]
struct CommitColumns<'a> {
    commit: &'a str,
    date: &'a str,
    subject: &'a str,
}

#[derive(Serialize)]
struct Summary {
    breaking: usize,
    visible: usize,
    none: usize,
}

pub(super) fn write(
    out: &mut impl Write,
    changes: Changes<'_>,
    notes: &Notes<'_>,
) -> io::Result<()> {
    let rows = changes.groups().into_iter().flat_map(|(commit, changes)| {
        changes.iter().map(move |change| Row {
            commit: commit.map(|commit| CommitColumns {
                commit: &commit.id,
                date: &commit.date,
                subject: &commit.subject,
            }),
            path: &change.path,
            item: &change.item,
            change: change.kind.as_str(),
            impact: change.impact.as_str(),
            old: &change.old,
            new: &change.new,
            detail: &change.detail,
        })
    });
    let [breaking, visible, none] =
        [Impact::Breaking, Impact::Visible, Impact::None].map(|impact| changes.count(impact));
    let summary = Summary { breaking, visible, none };
    write_json(
        &mut *out,
        &Report {
            version: JSON_VERSION,
            patvox: VERSION,
            changes: rows.collect(),
            summary,
            changed_levels: notes.changed_levels.as_deref(),
        },
    )?;
    writeln!(out)
}
