//! Annotations for GitHub Actions: an error for a breaking change, and a notice for a visible one.

use std::io::{self, Write};

use super::{Changes, Notes, brief, brief_item};
use crate::change::Impact;
use crate::output::Counted;
use crate::report::github::{MOST_ANNOTATIONS, annotate, escape};
use crate::versions::Revision;

pub(super) fn write(
    out: &mut impl Write,
    changes: Changes<'_>,
    notes: &Notes<'_>,
) -> io::Result<()> {
    let mut left_out = 0;
    for (weight, command) in
        [(Some(Impact::Breaking), "error"), (None, "warning"), (Some(Impact::Visible), "notice")]
    {
        let mut all = changes
            .revisions
            .iter()
            .flat_map(Revision::changes)
            .filter(|(_, change)| change.weight() == weight);
        for (file, change) in all.by_ref().take(MOST_ANNOTATIONS as usize) {
            let real = file
                .files
                .iter()
                .flatten()
                .last()
                .map_or(file.path.as_ref(), |file| file.real.as_path());
            let place = change
                .place
                .filter(|_| !changes.is_history)
                .map(|place| [place.line, place.column]);
            let separator = if change.item.is_empty() { "" } else { ": " };
            let message = format!("{}{separator}{}", brief_item(change), brief(change));
            annotate(out, command, real, place, change.kind.as_str(), &message)?;
        }
        left_out += all.count();
    }
    let left_out = (left_out > 0).then(|| {
        format!("{} not annotated; --out writes them all", Counted(left_out, "more change"))
    });
    notes
        .sentences()
        .chain(&left_out)
        .try_for_each(|note| writeln!(out, "patvox: {}", escape(note)))?;
    writeln!(out, "{}", changes.closing_line())
}
