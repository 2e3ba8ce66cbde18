//! The files that `--out` can hold, and how to tell each from a file of the user's.

use crate::output::{ReportFile, ReportFolder, Table, WriteError, has_header};

/// A CSV report. New columns go at the end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sheet {
    pub file: ReportFile,
    pub columns: &'static [&'static str],
}

impl Sheet {
    pub fn create(&self, folder: &ReportFolder, for_excel: bool) -> Result<Table, WriteError> {
        Ok(Table::new(folder.create(self.file)?, self.columns, for_excel))
    }
}

/// The columns before the bar are those of the first release, whose files are ours too.
macro_rules! sheet {
    ($name:literal: $($first:ident)+ $(| $($later:ident)+)?) => {{
        const COLUMNS: &[&str] = &[$(stringify!($first)),+ $($(, stringify!($later))+)?];
        const RELEASED: usize = [$(stringify!($first)),+].len();
        let file = ReportFile { name: $name, is_ours: |head| has_header(head, COLUMNS, RELEASED) };
        Sheet { file, columns: COLUMNS }
    }};
}

const fn page(name: &'static str) -> ReportFile {
    ReportFile {
        name,
        is_ours: |head| head.contains(r#"<meta name="generator" content="patvox">"#),
    }
}

pub(crate) const ASSETS: Sheet = sheet!("assets.csv":
    path item kind status decodes canonical trailing_bits budget budget_used_pct width height depth
    scale frames layers encoded_bytes decoded_bytes sha256 duplicate_of errors warnings note
);
pub(crate) const FINDINGS: Sheet = sheet!("findings.csv":
    path item rule severity pointer line column offset count message waived | fingerprint baseline
);
pub(crate) const SUMMARY: Sheet = sheet!("summary.csv":
    rule severity requirement spec assets violations waived result default_severity | known
);
pub(crate) const SKIPPED: Sheet = sheet!("skipped.csv": path reason);
pub(crate) const CHANGES: Sheet =
    sheet!("changes.csv": path item change impact old new detail | waived);
pub(crate) const HISTORY: Sheet =
    sheet!("history.csv": commit date subject path item change impact old new detail | waived);
pub(crate) const PARITY: Sheet = sheet!("parity.csv": id op case result diagnosis expected got);

pub(crate) const AUDIT_PAGE: ReportFile = page("report.html");
pub(crate) const CHANGES_PAGE: ReportFile = page("changes.html");
pub(crate) const HISTORY_PAGE: ReportFile = page("history.html");

/// A comment, which `sha256sum` passes over. Without it, any list of digests would look like ours.
pub(crate) const SUMS_MARK: &str = "# The files that patvox audited\n";
pub(crate) const SUMS: ReportFile =
    ReportFile { name: "SHA256SUMS", is_ours: |head| head.starts_with(SUMS_MARK) };
pub(crate) const RUN: ReportFile =
    ReportFile { name: "run.json", is_ours: |head| head.starts_with(r#"{"patvox":""#) };

/// What each command can write. A run removes those of its own set that it does not write.
pub(crate) const OF_AUDIT: &[ReportFile] =
    &[ASSETS.file, FINDINGS.file, SUMMARY.file, SKIPPED.file, AUDIT_PAGE, SUMS, RUN];
pub(crate) const OF_DIFF: &[ReportFile] = &[CHANGES.file, CHANGES_PAGE];
pub(crate) const OF_HISTORY: &[ReportFile] = &[HISTORY.file, HISTORY_PAGE];
pub(crate) const OF_PARITY: &[ReportFile] = &[PARITY.file];
