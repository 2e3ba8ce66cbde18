use std::cmp::Reverse;
use std::io::{self, Write};

use super::{Changes, Notes, brief};
use crate::diff::{Change, Impact};
use crate::output::{Counted, Printable};

/// GitHub refuses a comment of more than 65,536 characters.
const MAX_BYTES: usize = 60_000;

pub(super) fn write(
    out: &mut impl Write,
    changes: Changes<'_>,
    notes: &Notes<'_>,
) -> io::Result<()> {
    let mut page = format!("### patvox: {}\n", changes.closing_line());
    if let Some(levels) = &notes.changed_levels {
        page += &format!("\n{}.\n", escape(levels));
    }
    let mut left_out = 0;
    for (commit, group) in changes.groups() {
        let has_many_files = group.iter().any(|change| change.path != group[0].path);
        let mut heading = match commit {
            Some(commit) => format!(
                "\n#### {} {} {}\n",
                commit.short_id(),
                commit.day(),
                escape(&commit.subject)
            ),
            None if has_many_files => String::new(),
            None => format!("\nIn {}\n", escape(&group[0].path)),
        };
        heading += "\n| Impact | Change | Item | Detail |\n|---|---|---|---|\n";
        let mut rows: Vec<_> = group.iter().collect();
        rows.sort_by_key(|change| Reverse(change.impact));
        for change in rows {
            if page.len() < MAX_BYTES {
                page += &std::mem::take(&mut heading);
                page += &row(change, has_many_files);
            } else {
                left_out += 1;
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

fn row(change: &Change, with_path: bool) -> String {
    let emphasis = if change.impact == Impact::Breaking { "**" } else { "" };
    let place = [if with_path { &*change.path } else { "" }, &change.item]
        .into_iter()
        .filter(|part| !part.is_empty());
    let place = escape(&Vec::from_iter(place).join(": "));
    let (impact, kind) = (change.impact.as_str(), change.kind.as_str());
    format!("| {emphasis}{impact}{emphasis} | {kind} | {place} | {} |\n", escape(&brief(change)))
}

/// Keeps text from becoming markup, a link or a mention.
fn escape(text: &str) -> String {
    const JOINER: &str = "&#8288;";
    let mut escaped = String::new();
    for c in Printable::new(text).to_string().chars() {
        match c {
            '<' => escaped += "&lt;",
            '&' => escaped += "&amp;",
            '\\' | '`' | '*' | '_' | '~' | '[' | ']' | '|' | '$' => escaped.extend(['\\', c]),
            // GitHub finds these after it has undone any backslash.
            '@' | '#' => escaped.extend([c].into_iter().chain(JOINER.chars())),
            _ => escaped.push(c),
        }
    }
    escaped.replace("://", &format!(":{JOINER}//")).replace("www.", &format!("www{JOINER}."))
}
