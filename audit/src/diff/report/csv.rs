use std::fs;
use std::path::Path;

use super::Changes;
use crate::Error;
use crate::output::Table;

const COLUMNS: &[&str] =
    &["commit", "date", "subject", "path", "item", "change", "impact", "old", "new", "detail"];
const COMMIT_COLUMNS: usize = 3;

/// Writes `changes.csv` or `history.csv` in `folder`.
pub(crate) fn write_csv(folder: &Path, changes: Changes<'_>, for_excel: bool) -> Result<(), Error> {
    let (name, header) = match changes {
        Changes::Diff(_) => ("changes.csv", &COLUMNS[COMMIT_COLUMNS..]),
        Changes::History(_) => ("history.csv", COLUMNS),
    };
    fs::create_dir_all(folder).map_err(Error::writing(folder))?;
    let mut table = Table::create(&folder.join(name), header, for_excel)?;
    for (commit, changes) in changes.groups() {
        for change in changes {
            if let Some(commit) = commit {
                table.word(&commit.id).word(&commit.date).text(&commit.subject);
            }
            table
                .text(&change.path)
                .text(&change.item)
                .word(change.kind.as_str())
                .word(change.impact.as_str());
            for value in [&change.old, &change.new] {
                // A price or a count is meant as a number.
                let is_number =
                    value.parse::<u32>().is_ok_and(|number| number.to_string() == *value);
                if is_number {
                    table.word(value)
                } else {
                    table.text(value)
                };
            }
            table.text(&change.detail).end_row()?;
        }
    }
    table.close()?.finish()
}
