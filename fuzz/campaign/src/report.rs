//! `fuzz.csv` and `crashes.csv`.

use std::fs;
use std::path::Path;

use csv::StringRecord;
use jiff::Timestamp;
use patvox_output::{AtomicFile, Table, unguarded};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::build::Sanitizer;
use crate::error::{At, Result};
use crate::failure::Kind;
use crate::verdict::Status;

/// A row of a CSV file in the report folder.
pub trait Row: DeserializeOwned {
    const FILE: &str;
    const HEADER: &str;

    /// Adds its cells, in the order of the header.
    fn write(&self, table: &mut Table);

    fn read_all(folder: &Path) -> Result<Vec<Self>> {
        let path = folder.join(Self::FILE);
        let mut reader = csv::Reader::from_path(&path).at(&path)?;
        let header = reader.headers().at(&path)?.clone();
        let row = |record: csv::Result<StringRecord>| {
            StringRecord::from_iter(record?.iter().map(unguarded)).deserialize(Some(&header))
        };
        reader.records().map(row).collect::<Result<_, _>>().at(path)
    }

    fn write_all(folder: &Path, rows: &[Self]) -> Result<()> {
        fs::create_dir_all(folder).at(folder)?;
        let file = AtomicFile::create(&folder.join(Self::FILE))?;
        let mut table = Table::new(file, &Vec::from_iter(Self::HEADER.split(',')), false);
        for row in rows {
            row.write(&mut table);
            table.end_row()?;
        }
        Ok(table.close()?.finish()?)
    }
}

/// A cell is empty where nothing was measured.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct TargetRow {
    pub target: String,
    pub status: Status,
    pub started: Option<Timestamp>,
    pub commit: String,
    pub sanitizer: Sanitizer,
    pub seconds: f64,
    pub executions: u64,
    pub per_second: Option<u64>,
    pub edges_before: Option<u64>,
    pub edges: Option<u64>,
    pub corpus_files: Option<usize>,
    pub new_files: Option<usize>,
    /// Distinct bugs: the target's rows in `crashes.csv`.
    pub failures: usize,
}

impl Row for TargetRow {
    const FILE: &str = "fuzz.csv";
    const HEADER: &str = "target,status,started,commit,sanitizer,seconds,executions,per_second,\
                          edges_before,edges,corpus_files,new_files,failures";

    fn write(&self, table: &mut Table) {
        table.text(&self.target).word(self.status.to_string());
        table.word(self.started.map(|time| time.to_string()).unwrap_or_default());
        table.text(&self.commit).word(self.sanitizer.to_string());
        table.word(format!("{:.1}", self.seconds)).number(Some(self.executions));
        table.number(self.per_second).number(self.edges_before).number(self.edges);
        for count in [self.corpus_files, self.new_files, Some(self.failures)] {
            table.number(count.map(|count| count as u64));
        }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct CrashRow {
    pub target: String,
    pub kind: Kind,
    pub signature: String,
    pub message: String,
    pub count: usize,
    pub first_seen: Timestamp,
    pub reproducer: String,
    pub command: String,
}

impl Row for CrashRow {
    const FILE: &str = "crashes.csv";
    const HEADER: &str = "target,kind,signature,message,count,first_seen,reproducer,command";

    fn write(&self, table: &mut Table) {
        table.text(&self.target).word(self.kind.to_string());
        table.text(&self.signature).text(&self.message).number(Some(self.count as u64));
        table.word(self.first_seen.to_string()).text(&self.reproducer).text(&self.command);
    }
}

impl CrashRow {
    /// Keeps the date of a bug that an earlier report already had.
    pub fn backdate(&mut self, earlier: &[Self]) {
        for row in earlier {
            if (&row.target, row.kind, &row.signature) == (&self.target, self.kind, &self.signature)
            {
                self.first_seen = self.first_seen.min(row.first_seen);
            }
        }
    }
}

/// Drops the fraction of a second, which no reader of a nightly report wants.
pub fn to_the_second(time: Timestamp) -> Timestamp {
    Timestamp::from_second(time.as_second()).unwrap_or(time)
}

#[cfg(test)]
pub mod tests {
    use tempfile::TempDir;

    use super::*;

    pub fn crash(target: &str, message: &str) -> CrashRow {
        CrashRow {
            target: target.into(),
            kind: Kind::Crash,
            signature: "rle.rs:1:1".into(),
            message: message.into(),
            count: 2,
            first_seen: Timestamp::UNIX_EPOCH,
            reproducer: "crash-1".into(),
            command: "cargo fuzz run".into(),
        }
    }

    /// The rows of the file, which must also read back unchanged.
    fn written<R: Row + PartialEq + std::fmt::Debug>(rows: &[R]) -> String {
        let folder = TempDir::new().unwrap();
        R::write_all(folder.path(), rows).unwrap();
        assert_eq!(R::read_all(folder.path()).unwrap(), rows);
        let text = fs::read_to_string(folder.path().join(R::FILE)).unwrap();
        text.strip_prefix(R::HEADER).unwrap().trim().to_owned()
    }

    #[test]
    fn a_table_without_rows_has_its_header() {
        assert_eq!(written::<CrashRow>(&[]), "");
    }

    #[test]
    fn a_target_that_did_not_run_claims_no_measurements() {
        let row = TargetRow { target: "rle".into(), ..TargetRow::default() };
        assert_eq!(written(&[row]), "rle,not-run,,,none,0.0,0,,,,,,0");
    }

    #[test]
    fn a_formula_is_written_as_text() {
        assert_eq!(
            written(&[crash("rle", "=1+1")]),
            "rle,crash,rle.rs:1:1,'=1+1,2,1970-01-01T00:00:00Z,crash-1,cargo fuzz run"
        );
    }

    #[test]
    fn a_formula_after_a_semicolon_is_guarded_too() {
        assert!(written(&[crash("rle", "a;=1")]).contains(r#","a;'=1","#));
    }

    #[test]
    fn a_report_of_the_first_release_is_read() {
        let folder = TempDir::new().unwrap();
        let row = "rle,crash,rle.rs:1:1,'-1; +2,2,1970-01-01T00:00:00Z,crash-1,cargo fuzz run";
        fs::write(folder.path().join(CrashRow::FILE), [CrashRow::HEADER, row].join("\n")).unwrap();
        assert_eq!(CrashRow::read_all(folder.path()).unwrap(), [crash("rle", "-1; +2")]);
    }

    #[test]
    fn only_the_same_bug_lends_its_date() {
        let tonight = Timestamp::from_second(86_400).unwrap();
        let mut row = CrashRow { first_seen: tonight, ..crash("rle", "tonight") };
        row.backdate(&[crash("pattern", "last night")]);
        assert_eq!(row.first_seen, tonight);
        row.backdate(&[crash("rle", "last night")]);
        assert_eq!(row.first_seen, Timestamp::UNIX_EPOCH);
    }
}
