use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;

use super::{Changes, Notes};
use crate::VERSION;
use crate::output::write_json;
use crate::report::json::JSON_VERSION;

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
    detail: Cow<'a, str>,
    waived: Option<&'a str>,
}

#[derive(Serialize)]
struct CommitColumns<'a> {
    commit: String,
    date: &'a str,
    subject: &'a str,
}

#[derive(Serialize)]
struct Summary {
    breaking: usize,
    visible: usize,
    none: usize,
    waived: usize,
}

pub(super) fn write(
    out: &mut impl Write,
    changes: Changes<'_>,
    notes: &Notes<'_>,
) -> io::Result<()> {
    let rows = changes.groups().flat_map(|revision| {
        revision.changes().map(move |(file, change)| Row {
            commit: revision.commit.as_ref().map(|commit| CommitColumns {
                commit: commit.id.to_string(),
                date: &commit.date,
                subject: &commit.subject,
            }),
            path: &file.path,
            item: &change.item,
            change: change.kind.as_str(),
            impact: change.impact.as_str(),
            old: &change.old,
            new: &change.new,
            detail: change.described(),
            waived: change.waiver.as_deref(),
        })
    });
    let [breaking, visible, none, waived] = changes.counts();
    let summary = Summary { breaking, visible, none, waived };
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
