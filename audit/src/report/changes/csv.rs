//! `changes.csv` and `history.csv`.

use super::Changes;
use crate::Error;
use crate::output::ReportFolder;
use crate::report::files;

pub(crate) fn write_csv(
    folder: &mut ReportFolder,
    changes: Changes<'_>,
    for_excel: bool,
) -> Result<(), Error> {
    let sheet = if changes.is_history { files::HISTORY } else { files::CHANGES };
    let mut table = sheet.create(folder, for_excel)?;
    for revision in changes.groups() {
        for (file, change) in revision.changes() {
            if let Some(commit) = &revision.commit {
                table.word(commit.id.to_string()).word(&commit.date).text(&commit.subject);
            }
            table
                .repeated_text(&file.path)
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
            table
                .text(&change.described())
                .text(change.waiver.as_deref().unwrap_or_default())
                .end_row()?;
        }
    }
    folder.add(table.close()?);
    Ok(())
}
