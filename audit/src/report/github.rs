//! Workflow commands, which GitHub Actions shows as annotations.

use std::env;
use std::io::{self, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use patvox_codec::Severity;

use super::text::{Cap, closing_line, sentence};
use super::{Report, Row, Summary};
use crate::Error;
use crate::output::{AtomicFile, Printable, Stdout, path_text};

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

/// A real path as GitHub wants it: from the top of its checkout, with forward slashes.
pub(super) fn path_in_repository(real: &Path) -> String {
    let checkout =
        real.ancestors().skip(1).find(|folder| folder.join(".git").exists()).map(Path::to_owned);
    let others = env::var_os("GITHUB_WORKSPACE").map(PathBuf::from).into_iter().chain([".".into()]);
    let mut tops = checkout.into_iter().chain(others.filter_map(|top| top.canonicalize().ok()));
    path_text(tops.find_map(|top| real.strip_prefix(top).ok()).unwrap_or(real))
        .replace(MAIN_SEPARATOR, "/")
}

/// Keeps text from ending its command and starting another.
pub(super) fn escape(text: &str) -> String {
    Printable::keeping_lines(text)
        .to_string()
        .replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A")
}
