use std::io::{self, Write};

use super::{Changes, Notes, brief, drawing};
use crate::asset::Content;
use crate::diff::{Change, ChangeKind, Impact};
use crate::output::{Counted, Printable, path_label, path_text, style};

/// Prints up to `most` changes of each impact in each group.
pub(super) fn write(
    out: &mut impl Write,
    changes: Changes<'_>,
    most: usize,
    notes: &Notes<'_>,
) -> io::Result<()> {
    let (bold, note) = (style::BOLD, style::NOTE);
    for (commit, group) in changes.groups() {
        if let Some(commit) = commit {
            let subject = Printable::new(&commit.subject);
            writeln!(
                out,
                "{note}{}{note:#} {} {bold}{subject}{bold:#}",
                commit.short_id(),
                commit.day()
            )?;
        }
        let (mut seen, mut path) = ([0; 3], None);
        for change in group {
            seen[change.impact as usize] += 1;
            if seen[change.impact as usize] > most {
                continue;
            }
            if commit.is_none() && path.replace(&change.path) != Some(&change.path) {
                writeln!(out, "{bold}{}{bold:#}", Printable::new(path_label(&change.path)))?;
            }
            write_change(out, change)?;
        }
        if let hidden @ 1.. = seen.iter().map(|seen| seen.saturating_sub(most)).sum::<usize>() {
            writeln!(
                out,
                "  {} not shown; raise --max-changes, or use --out",
                Counted(hidden, "more change")
            )?;
        }
        writeln!(out)?;
    }
    if let Some(levels) = &notes.changed_levels {
        writeln!(out, "{}", Printable::new(levels))?;
    }
    let reports = notes
        .reports
        .map(|folder| format!("; reports are in {}", Printable::new(&path_text(folder))));
    writeln!(out, "{}{}", changes.closing_line(), reports.unwrap_or_default())
}

fn write_change(out: &mut impl Write, change: &Change) -> io::Result<()> {
    let colour = match change.impact {
        Impact::Breaking => style::BAD,
        Impact::Visible => style::DOUBTFUL,
        Impact::None => style::DIM,
    };
    write!(out, "  {colour}{:8}{colour:#}  {:16}  ", change.impact.as_str(), change.kind.as_str())?;
    if !change.item.is_empty() {
        write!(out, "{}{}{:#}: ", style::BOLD, Printable::new(&change.item), style::BOLD)?;
    }
    writeln!(out, "{}", Printable::new(&brief(change)))?;

    let patterns = change.contents.each_ref().map(|content| match content.as_deref()? {
        Content::Pattern(content) => Some(&content.decoded.as_ref()?.pattern),
        _ => None,
    });
    match patterns {
        [Some(old), Some(new)] if change.kind == ChangeKind::ImageChanged => {
            drawing::side_by_side(old, new).iter().try_for_each(|line| writeln!(out, "    {line}"))
        }
        _ => Ok(()),
    }
}
