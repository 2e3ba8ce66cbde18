//! Workflow commands, which GitHub Actions shows as annotations.

use std::io::{self, Write};
use std::path::Path;

use patvox_codec::Severity;

use super::text::{Cap, closing_line, sentence};
use super::{Report, Row, Summary};
use crate::Error;
use crate::input::checkout::path_in_repository;
use crate::output::{AtomicFile, Printable, Stdout};

/// A step shows this many annotations of each severity.
pub(super) const MOST_ANNOTATIONS: u64 = 10;

pub(crate) struct Github {
    out: Stdout,
    cap: Cap,
}

impl Github {
    pub fn new(max_findings: u64) -> Self {
        Self { out: Stdout::styled(), cap: Cap::new(max_findings.min(MOST_ANNOTATIONS)) }
    }
}

impl Report for Github {
    fn asset(&mut self, Row { real, asset, .. }: Row<'_>) -> Result<(), Error> {
        for finding in &asset.findings {
            let severity = finding.weight().unwrap_or(Severity::Info);
            if !self.cap.admits(severity) {
                continue;
            }
            let command = if severity == Severity::Info { "notice" } else { severity.as_str() };
            let place = finding.first().position.as_ref().map(|at| [at.line, at.column]);
            annotate(
                &mut self.out,
                command,
                real,
                place,
                finding.rule.id,
                &sentence(&asset.item, finding),
            )
            .map_err(Error::Stdout)?;
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>, summary: &mut Summary) -> Result<Vec<AtomicFile>, Error> {
        for notice in self.cap.overflow().into_iter().chain(summary.changed_levels.clone()) {
            writeln!(self.out, "::notice title=patvox::{}", escape(&notice))
                .map_err(Error::Stdout)?;
        }
        writeln!(self.out, "{}", closing_line(summary))
            .and_then(|()| self.out.flush())
            .map_err(Error::Stdout)?;
        Ok(Vec::new())
    }
}

/// Prints one annotation of the file at a real path, perhaps at a line and a column.
pub(super) fn annotate(
    out: &mut impl Write,
    command: &str,
    real: &Path,
    place: Option<[u32; 2]>,
    title: &str,
    message: &str,
) -> io::Result<()> {
    let file = escape(&path_in_repository(real)).replace(':', "%3A").replace(',', "%2C");
    let place =
        place.map(|[line, column]| format!(",line={line},col={column}")).unwrap_or_default();
    writeln!(out, "::{command} file={file}{place},title={title}::{}", escape(message))
}

/// Keeps text from ending its command and starting another.
pub(super) fn escape(text: &str) -> String {
    Printable::keeping_lines(text)
        .to_string()
        .replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A")
}
