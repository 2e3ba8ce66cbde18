//! A comment for a pull request.

use std::cmp::Reverse;
use std::io::{self, Write};

use super::{Changes, Notes, brief, brief_item, weight_word};
use crate::change::{Change, Impact};
use crate::output::markdown::escape;
use crate::output::{Counted, shortened};

/// GitHub refuses a comment of more than 65,536 characters. This leaves room for a note.
const MAX_BYTES: usize = 65_000;
const MOST_CHARS: usize = 500;

pub(super) fn write(
    out: &mut impl Write,
    changes: Changes<'_>,
    notes: &Notes<'_>,
) -> io::Result<()> {
    let short = |text: &str| escape(&shortened(text, MOST_CHARS));
    let mut page = format!("### patvox: {}\n", changes.closing_line());
    page.extend(notes.sentences().take(4).map(|note| format!("\n{}.\n", short(note))));
    let mut left_out = 0;
    for revision in changes.groups() {
        let only_path = revision
            .files
            .first()
            .map(|file| &file.path)
            .filter(|path| revision.files.iter().all(|file| file.path == **path));
        let mut heading = match (&revision.commit, only_path) {
            (Some(commit), _) => format!(
                "\n#### {} {} {}\n",
                commit.short_id(),
                commit.day(),
                short(&commit.subject)
            ),
            (None, Some(path)) => format!("\nIn {}\n", short(path)),
            (None, None) => String::new(),
        };
        heading += "\n| Impact | Change | Item | Detail |\n|---|---|---|---|\n";
        let mut rows = Vec::from_iter(revision.changes());
        rows.sort_by_key(|(_, change)| Reverse(change.impact));
        for (file, change) in rows {
            let row = (left_out == 0)
                .then(|| row(if only_path.is_some() { "" } else { &file.path }, change));
            match row.filter(|row| page.len() + heading.len() + row.len() <= MAX_BYTES) {
                Some(row) => page.extend([std::mem::take(&mut heading), row]),
                None => left_out += 1,
            }
        }
    }
    if left_out > 0 {
        page += &format!(
            "\n{} would not fit here; `--out` writes them all.\n",
            Counted(left_out, "more change")
        );
    }
    out.write_all(page.as_bytes())
}

fn row(path: &str, change: &Change) -> String {
    let emphasis = if change.weight() == Some(Impact::Breaking) { "**" } else { "" };
    let place = [shortened(path, MOST_CHARS), brief_item(change)]
        .into_iter()
        .filter(|part| !part.is_empty());
    let (place, weight, kind) =
        (escape(&Vec::from_iter(place).join(": ")), weight_word(change), change.kind.as_str());
    format!("| {emphasis}{weight}{emphasis} | {kind} | {place} | {} |\n", escape(&brief(change)))
}
