use std::io::{self, Write};

use patvox_codec::pattern::decode_leniently;

use super::{Changes, Notes, brief, brief_item, drawing, weight_word};
use crate::change::{Change, ChangeKind, Impact};
use crate::output::{Counted, Printable, path_label, path_text, style};

/// Prints up to `most` changes of each impact in each group.
pub(super) fn write(
    out: &mut impl Write,
    changes: Changes<'_>,
    most: usize,
    notes: &Notes<'_>,
) -> io::Result<()> {
    let (bold, note) = (style::BOLD, style::NOTE);
    for revision in changes.groups() {
        if let Some(commit) = &revision.commit {
            let subject = Printable::new(&commit.subject);
            writeln!(
                out,
                "{note}{}{note:#} {} {bold}{subject}{bold:#}",
                commit.short_id(),
                commit.day()
            )?;
        }
        let (mut seen, mut path) = ([0; 3], None);
        for (file, change) in revision.changes() {
            seen[change.impact as usize] += 1;
            if seen[change.impact as usize] > most {
                continue;
            }
            let is_in_folder = file.files.iter().flatten().any(|file| !file.named);
            if (is_in_folder || !changes.is_history) && path.replace(&file.path) != Some(&file.path)
            {
                // A CI runner would take a line that starts with `::` for a command.
                let guard = if file.path.trim_start().starts_with("::") { "./" } else { "" };
                writeln!(out, "{bold}{guard}{}{bold:#}", Printable::new(path_label(&file.path)))?;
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
    for sentence in notes.sentences() {
        writeln!(out, "{}", Printable::new(sentence))?;
    }
    let reports = notes
        .reports
        .map(|folder| format!("; reports are in {}", Printable::new(&path_text(folder))));
    writeln!(out, "{}{}", changes.closing_line(), reports.unwrap_or_default())
}

fn write_change(out: &mut impl Write, change: &Change) -> io::Result<()> {
    let colour = match change.weight() {
        Some(Impact::Breaking) => style::BAD,
        Some(Impact::Visible) => style::DOUBTFUL,
        Some(Impact::None) | None => style::DIM,
    };
    write!(out, "  {colour}{:8}{colour:#}  {:16}  ", weight_word(change), change.kind.as_str())?;
    if !change.item.is_empty() {
        write!(out, "{}{}{:#}: ", style::BOLD, Printable::new(&brief_item(change)), style::BOLD)?;
    }
    writeln!(out, "{}", Printable::new(&brief(change)))?;

    let is_redrawn = change.kind == ChangeKind::ImageChanged && change.subjects[0].is_some();
    match [&change.old, &change.new]
        .map(|text| decode_leniently(text).map(|decoded| decoded.pattern))
    {
        [Ok(old), Ok(new)] if is_redrawn => drawing::side_by_side(&old, &new)
            .iter()
            .try_for_each(|line| writeln!(out, "    {line}")),
        _ => Ok(()),
    }
}
