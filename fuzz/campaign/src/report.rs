//! `fuzz.csv` and `crashes.csv`.

use std::path::Path;

use jiff::Timestamp;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::build::Sanitizer;
use crate::error::{At, Result};
use crate::failure::Kind;
use crate::files;
use crate::verdict::Status;

/// A row of a CSV file in the report folder.
pub trait Row: Serialize + DeserializeOwned {
    const FILE: &str;
    /// Spelled out, because a table without rows needs its header too.
    const HEADER: &str;

    fn read_all(folder: &Path) -> Result<Vec<Self>> {
        let path = folder.join(Self::FILE);
        csv::Reader::from_path(&path)
            .and_then(|reader| reader.into_deserialize().collect())
            .at(path)
    }

    fn write_all(folder: &Path, rows: &[Self]) -> Result<()> {
        let path = folder.join(Self::FILE);
        let header = format!("{}\n", Self::HEADER).into_bytes();
        let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(header);
        rows.iter().try_for_each(|row| writer.serialize(row)).at(&path)?;
        files::write_whole(&path, &writer.into_inner().map_err(|it| it.into_error()).at(&path)?)
    }
}

/// A cell is empty where nothing was measured.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TargetRow {
    #[serde(with = "inert")]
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
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CrashRow {
    #[serde(with = "inert")]
    pub target: String,
    pub kind: Kind,
    #[serde(with = "inert")]
    pub signature: String,
    #[serde(with = "inert")]
    pub message: String,
    pub count: usize,
    pub first_seen: Timestamp,
    #[serde(with = "inert")]
    pub reproducer: String,
    #[serde(with = "inert")]
    pub command: String,
}

impl Row for CrashRow {
    const FILE: &str = "crashes.csv";
    const HEADER: &str = "target,kind,signature,message,count,first_seen,reproducer,command";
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

/// Text that a spreadsheet must not run as a formula.
mod inert {
    use serde::{Deserialize, Deserializer, Serializer};

    fn is_formula(text: &str) -> bool {
        text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r'])
    }

    pub fn serialize<S: Serializer>(text: &str, serializer: S) -> Result<S::Ok, S::Error> {
        let guard = if is_formula(text) { "'" } else { "" };
        serializer.collect_str(&format_args!("{guard}{text}"))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
        let cell = String::deserialize(deserializer)?;
        Ok(cell.strip_prefix('\'').filter(|text| is_formula(text)).unwrap_or(&cell).to_owned())
    }
}

#[cfg(test)]
pub mod tests {
    use std::fs;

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
    fn only_the_same_bug_lends_its_date() {
        let tonight = Timestamp::from_second(86_400).unwrap();
        let mut row = CrashRow { first_seen: tonight, ..crash("rle", "tonight") };
        row.backdate(&[crash("pattern", "last night")]);
        assert_eq!(row.first_seen, tonight);
        row.backdate(&[crash("rle", "last night")]);
        assert_eq!(row.first_seen, Timestamp::UNIX_EPOCH);
    }
}
