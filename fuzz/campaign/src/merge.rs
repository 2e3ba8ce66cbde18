//! Joins the reports of several machines into one Markdown page.

use std::path::{Path, PathBuf};

use patvox_output::markdown::code;

use crate::error::{Error, Result};
use crate::files;
use crate::report::{CrashRow, Row, TargetRow};
use crate::verdict::{Status, Verdict};

/// Returns the page and the verdict. Every one of `targets` must have a clean row.
pub fn run(targets: &[String], folders: &[PathBuf]) -> (String, Verdict) {
    let mut night = Night::default();
    for folder in folders {
        night.search(folder);
    }
    let reported = |target: &&String| night.rows.iter().any(|row| row.target == **target);
    let missing: Vec<_> = targets.iter().filter(|target| !reported(target)).collect();
    night.rows.sort_by_key(|row| (row.status == Status::Clean, row.target.clone()));

    let verdict = night.verdict(&missing);
    (night.page(&missing, verdict), verdict)
}

#[derive(Default)]
struct Night {
    rows: Vec<TargetRow>,
    crashes: Vec<CrashRow>,
    unreadable: Vec<Error>,
}

impl Night {
    fn search(&mut self, folder: &Path) {
        let files = self.or_note(files::under(folder));
        let tables = files.iter().filter(|file| file.ends_with(TargetRow::FILE));
        for report in tables.filter_map(|table| table.parent()) {
            let rows = self.or_note(TargetRow::read_all(report));
            self.rows.extend(rows);
            let crashes = self.or_note(CrashRow::read_all(report));
            self.crashes.extend(crashes);
        }
    }

    /// One damaged report must not hide the others.
    fn or_note<T>(&mut self, read: Result<Vec<T>>) -> Vec<T> {
        read.map_err(|error| self.unreadable.push(error)).unwrap_or_default()
    }

    fn verdict(&self, missing: &[&String]) -> Verdict {
        let has_gaps = !missing.is_empty() || !self.unreadable.is_empty();
        let gaps = has_gaps.then_some(Status::NotRun);
        let crashes = self.crashes.iter().map(|_| Status::Failed);
        Verdict::of(self.rows.iter().map(|row| row.status).chain(gaps).chain(crashes))
    }

    fn page(&self, missing: &[&String], verdict: Verdict) -> String {
        let headline = match verdict {
            Verdict::Clean => "clean",
            Verdict::Incomplete => "incomplete",
            Verdict::Failed => "failed",
        };
        let mut page = format!("## Fuzzing: {headline}\n\n");
        page += "| Target | Status | Sanitizer | Seconds | Executions | Per second | Edges before \
                 | Edges | Corpus | New | Failures |\n";
        page += "|---|---|---|--:|--:|--:|--:|--:|--:|--:|--:|\n";
        page.extend(missing.iter().map(|target| line(&[code(target), "**missing**".into()])));
        page.extend(self.rows.iter().map(target_line));

        if !self.crashes.is_empty() {
            page += "\n| Target | Kind | Signature | Message | Count | To reproduce |\n";
            page += "|---|---|---|---|--:|---|\n";
            page.extend(self.crashes.iter().map(crash_line));
        }
        for error in &self.unreadable {
            page += &format!("\nUnreadable: {}\n", code(&error.to_string()));
        }
        page
    }
}

fn target_line(row: &TargetRow) -> String {
    let emphasis = if row.status == Status::Clean { "" } else { "**" };
    line(&[
        code(&row.target),
        format!("{emphasis}{}{emphasis}", row.status),
        row.sanitizer.to_string(),
        format!("{:.0}", row.seconds),
        row.executions.to_string(),
        or_blank(row.per_second),
        or_blank(row.edges_before),
        or_blank(row.edges),
        or_blank(row.corpus_files),
        or_blank(row.new_files),
        row.failures.to_string(),
    ])
}

fn crash_line(row: &CrashRow) -> String {
    line(&[
        code(&row.target),
        row.kind.to_string(),
        code(&row.signature),
        code(&row.message),
        row.count.to_string(),
        code(&row.command),
    ])
}

fn line(cells: &[String]) -> String {
    format!("| {} |\n", cells.join(" | "))
}

fn or_blank(number: Option<impl ToString>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;
    use crate::report::tests::crash;

    fn job(night: &TempDir, target: &str, status: Status, crashes: &[CrashRow]) {
        let folder = night.path().join(target);
        let row = TargetRow { target: target.into(), status, ..TargetRow::default() };
        TargetRow::write_all(&folder, &[row]).unwrap();
        CrashRow::write_all(&folder, crashes).unwrap();
    }

    fn merge(night: &TempDir) -> (String, Verdict) {
        run(&["pattern".into(), "rle".into()], &[night.path().into()])
    }

    #[test]
    fn a_night_is_clean_only_once_every_target_has_reported_clean() {
        let night = TempDir::new().unwrap();
        job(&night, "pattern", Status::Clean, &[]);
        let (page, verdict) = merge(&night);
        assert_eq!(verdict, Verdict::Incomplete);
        assert!(page.contains("| `rle` | **missing** |"), "{page}");

        job(&night, "rle", Status::Interrupted, &[]);
        assert_eq!(merge(&night).1, Verdict::Incomplete);
        job(&night, "rle", Status::Clean, &[]);
        assert_eq!(merge(&night).1, Verdict::Clean);
    }

    #[test]
    fn a_failure_comes_first_and_its_message_stays_in_its_cell() {
        let night = TempDir::new().unwrap();
        job(&night, "pattern", Status::Clean, &[]);
        job(&night, "rle", Status::Failed, &[crash("rle", "`a` | b\n")]);
        let (page, verdict) = merge(&night);
        assert_eq!(verdict, Verdict::Failed);
        assert!(page.find("`rle`").unwrap() < page.find("`pattern`").unwrap(), "{page}");
        assert!(page.contains(r"| `` `a` \| b\n `` |"), "{page}");
    }

    #[test]
    fn a_damaged_report_spoils_the_night_but_not_the_table() {
        let night = TempDir::new().unwrap();
        job(&night, "pattern", Status::Clean, &[]);
        job(&night, "rle", Status::Clean, &[]);
        std::fs::remove_file(night.path().join("rle/crashes.csv")).unwrap();
        let (page, verdict) = merge(&night);
        assert_eq!(verdict, Verdict::Incomplete);
        assert!(page.contains("Unreadable") && page.contains("| `pattern` | clean |"), "{page}");
    }
}
