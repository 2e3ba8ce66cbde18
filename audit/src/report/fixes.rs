//! What `fix` prints, and the counts behind its verdict.

use std::io::{self, Write};
use std::path::Path;

use patvox_codec::Severity;

use super::text::{Cap, write_finding};
use crate::Asset;
use crate::asset::Item;
use crate::fix::Mending;
use crate::input::PASTED;
use crate::output::{Counted, Printable, Stdout, path_text, style};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// Only works out what would be done.
    Preview,
    Write,
}

pub(crate) struct Log {
    mode: Mode,
    out: Stdout,
    cap: Cap,
    counts: Counts,
}

#[derive(Default)]
struct Counts {
    fixes: usize,
    files: usize,
    left_alone: usize,
    /// The errors that no fix removes.
    errors: usize,
    /// The errors in the files as they are now, which in a preview are all of them.
    errors_on_disk: usize,
}

impl Log {
    pub fn new(mode: Mode, max_findings: u64) -> Self {
        Self { mode, out: Stdout::styled(), cap: Cap::new(max_findings), counts: Counts::default() }
    }

    pub fn has_errors_on_disk(&self) -> bool {
        self.counts.errors_on_disk > 0
    }

    pub fn mending(&mut self, path: &Path, mending: &Mending) -> io::Result<()> {
        let verb = if self.mode == Mode::Write { "fixed" } else { "would fix" };
        for (item, fix) in &mending.plan.fixes {
            if self.cap.admits(Severity::Info) {
                self.line(path, style::GOOD, verb, item, fix)?;
            }
        }
        for (item, reason) in &mending.plan.left_alone {
            if self.cap.admits(Severity::Warning) {
                self.line(path, style::DOUBTFUL, "left alone", item, reason)?;
            }
        }
        if let Some(mended) = mending.bytes.as_ref().filter(|_| path == PASTED) {
            writeln!(self.out, "{}", Printable::new(&String::from_utf8_lossy(mended)))?;
        }
        self.counts.fixes += mending.plan.fixes.len();
        self.counts.files += usize::from(mending.bytes.is_some());
        self.counts.left_alone += mending.plan.left_alone.len();
        let remaining = self.errors(path, mending.after.as_ref().unwrap_or(&mending.before))?;
        self.counts.errors_on_disk += match self.mode {
            Mode::Write => remaining,
            Mode::Preview => {
                mending.before.iter().map(|asset| asset.count(Severity::Error) as usize).sum()
            }
        };
        // What has been rewritten is on record even if the run is killed.
        self.out.flush()
    }

    fn line(
        &mut self,
        path: &Path,
        colour: anstyle::Style,
        verb: &str,
        item: &Item,
        what: impl std::fmt::Display,
    ) -> io::Result<()> {
        let (bold, item) = (style::BOLD, item.to_string());
        let space = if item.is_empty() { "" } else { " " };
        let (path, item) = (path_text(path), Printable::new(&item));
        writeln!(
            self.out,
            "{bold}{}{bold:#}: {colour}{verb}{colour:#}{space}{item}: {what}",
            Printable::new(&path)
        )
    }

    /// Logs the errors of `assets`, and returns how many there are.
    fn errors(&mut self, path: &Path, assets: &[Asset]) -> io::Result<usize> {
        let before = self.counts.errors;
        for asset in assets {
            for finding in
                asset.findings.iter().filter(|finding| finding.weight() == Some(Severity::Error))
            {
                self.counts.errors += 1;
                if self.cap.admits(Severity::Error) {
                    write_finding(&mut self.out, &path_text(path), &asset.item, finding)?;
                }
            }
        }
        Ok(self.counts.errors - before)
    }

    pub fn finish(&mut self) -> io::Result<()> {
        let out = &mut self.out;
        if let Some(overflow) = self.cap.overflow() {
            writeln!(out, "{overflow}")?;
        }
        let Counts { fixes, files, left_alone, errors, .. } = self.counts;
        let (changes, files) = (Counted(fixes, "change"), Counted(files, "file"));
        match (fixes, self.mode) {
            (0, _) => write!(out, "nothing to fix")?,
            (_, Mode::Write) => write!(out, "made {changes} in {files}")?,
            (_, Mode::Preview) => write!(out, "--write would make {changes} in {files}")?,
        }
        writeln!(out, "; {left_alone} left alone; {} to mend by hand", Counted(errors, "error"))?;
        out.flush()
    }
}
