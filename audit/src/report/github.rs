//! Workflow commands, which GitHub Actions shows as annotations.

use std::io::Write;

use patvox_codec::Severity;

use super::text::{Cap, closing_line, sentence};
use super::{Report, Row, Summary};
use crate::Error;
use crate::output::{Printable, Stdout};

pub(crate) struct Github {
    out: Stdout,
    cap: Cap,
}

impl Github {
    pub fn new(max_findings: u64) -> Self {
        Self { out: Stdout::styled(), cap: Cap::new(max_findings) }
    }
}

impl Report for Github {
    fn asset(&mut self, Row { path, asset }: Row<'_>) -> Result<(), Error> {
        for finding in &asset.findings {
            let severity = finding.weight().unwrap_or(Severity::Info);
            if !self.cap.admits(severity) {
                continue;
            }
            let command = if severity == Severity::Info { "notice" } else { severity.as_str() };
            let file =
                escape(path.trim_start_matches("./")).replace(':', "%3A").replace(',', "%2C");
            let place =
                finding.position.as_ref().map(|at| format!(",line={},col={}", at.line, at.column));
            let (place, title) = (place.unwrap_or_default(), finding.rule.id);
            let message = escape(&sentence(&asset.item, finding));
            writeln!(self.out, "::{command} file={file}{place},title={title}::{message}")
                .map_err(Error::Stdout)?;
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>, summary: &mut Summary) -> Result<(), Error> {
        for notice in self.cap.overflow().into_iter().chain(summary.changed_levels.clone()) {
            writeln!(self.out, "::notice title=patvox::{}", escape(&notice))
                .map_err(Error::Stdout)?;
        }
        writeln!(self.out, "{}", closing_line(summary))
            .and_then(|()| self.out.flush())
            .map_err(Error::Stdout)
    }
}

/// Keeps text from ending its command and starting another.
fn escape(text: &str) -> String {
    Printable::keeping_lines(text)
        .to_string()
        .replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A")
}
