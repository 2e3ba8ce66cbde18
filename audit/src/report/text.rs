//! Findings for people, in the terminal.

use std::io::{self, Write};

use anstyle::Style;
use patvox_codec::Severity;
use unicode_width::UnicodeWidthStr;

use super::tally::write_tally;
use super::{Report, Row, Summary};
use crate::asset::Item;
use crate::baseline::Movement;
use crate::output::{AtomicFile, Counted, Printable, Stdout, path_label, shortened, style};
use crate::{Error, Finding};

/// Counts findings against a cap for each severity, so that warnings cannot crowd errors out.
#[derive(Debug)]
pub(crate) struct Cap {
    each: u64,
    seen: [u64; 3],
    /// Whether no info is shown, even of those that were admitted.
    folds_infos: bool,
}

impl Cap {
    pub fn new(each: u64) -> Self {
        Self { each, seen: [0; 3], folds_infos: false }
    }

    pub fn admits(&mut self, severity: Severity) -> bool {
        self.seen[severity as usize] += 1;
        self.seen[severity as usize] <= self.each
    }

    /// A sentence on what was left out, if anything was.
    pub fn overflow(&self) -> Option<String> {
        let hidden: u64 = self.seen.iter().map(|seen| seen.saturating_sub(self.each)).sum();
        let folded = if self.folds_infos { self.seen[Severity::Info as usize] } else { 0 };
        let hidden = hidden + folded.min(self.each);
        let hidden = (hidden > 0).then_some(Counted(hidden, "more finding"))?;
        Some(format!(
            "{hidden} not shown; raise --max-findings, or audit with --out for findings.csv"
        ))
    }
}

pub(crate) struct Text {
    /// Each finding's lines, held back so that they never interleave with the progress bar.
    findings: Vec<(Severity, Vec<u8>)>,
    /// `None` prints only the closing line.
    cap: Option<Cap>,
}

impl Text {
    pub fn new(max_findings: Option<u64>) -> Self {
        Self { findings: Vec::new(), cap: max_findings.map(Cap::new) }
    }

    fn print(mut self, summary: &Summary, mut out: impl Write) -> io::Result<()> {
        // A long run ends with a tally, which is all that it says of its infos.
        let long_run = self.cap.as_mut().filter(|cap| cap.seen.iter().sum::<u64>() > cap.each);
        for (severity, lines) in &self.findings {
            if long_run.is_none() || *severity > Severity::Info {
                out.write_all(lines)?;
            }
        }
        if let Some(cap) = long_run {
            cap.folds_infos = true;
            write_tally(&mut out, summary)?;
            cap.overflow().iter().try_for_each(|overflow| writeln!(out, "{overflow}"))?;
        }
        if let Some(levels) = &summary.changed_levels {
            writeln!(out, "{}", Printable::new(levels))?;
        }
        writeln!(out, "{}", closing_line(summary))?;
        out.flush()
    }
}

impl Report for Text {
    fn asset(&mut self, Row { path, asset, .. }: Row<'_>) -> Result<(), Error> {
        let Some(cap) = &mut self.cap else { return Ok(()) };
        for finding in &asset.findings {
            // A waived or known finding is listed as if it were an info.
            let severity = finding.weight().unwrap_or(Severity::Info);
            if cap.admits(severity) {
                let mut lines = Vec::new();
                write_finding(&mut lines, path, &asset.item, finding).map_err(Error::Stdout)?;
                self.findings.push((severity, lines));
            }
        }
        Ok(())
    }

    fn finish(self: Box<Self>, summary: &mut Summary) -> Result<Vec<AtomicFile>, Error> {
        self.print(summary, Stdout::styled()).map_err(Error::Stdout)?;
        Ok(Vec::new())
    }
}

pub(super) fn severity_style(severity: Severity) -> Style {
    match severity {
        Severity::Error => style::BAD,
        Severity::Warning => style::DOUBTFUL,
        Severity::Info => style::NOTE,
    }
}

/// The counts of a run, with styles.
pub(super) fn closing_line(summary: &Summary) -> String {
    let counts = [
        (summary.passed, "passed", style::GOOD),
        (summary.warned, "warned", style::DOUBTFUL),
        (summary.failed, "failed", style::BAD),
        (summary.skipped, "skipped", Style::new()),
    ]
    .map(|(count, word, style)| {
        let style = if count > 0 { style } else { Style::new() };
        format!("{style}{count} {word}{style:#}")
    });
    let waived =
        (summary.waived() > 0).then(|| format!("{} waived", Counted(summary.waived(), "finding")));
    let baseline = summary.baseline.as_ref().map(|Movement { new, known, fixed, .. }| {
        format!("against the baseline, {new} new, {known} known, {} fixed", fixed.len())
    });
    let notes = waived
        .iter()
        .chain(&baseline)
        .chain(&summary.notes)
        .map(|note| format!("; {}", Printable::new(note)));
    format!(
        "{}: {}{}",
        Counted(summary.assets(), "asset"),
        counts.join(", "),
        notes.collect::<String>()
    )
}

/// What a finding says, with its item, count and waiver.
pub(super) fn sentence(item: &Item, finding: &Finding) -> String {
    let mut sentence = match item {
        Item::Name(name) => format!("{}: {}", shortened(name, 200), finding.first().message),
        _ => finding.first().message.clone(),
    };
    if finding.count > 1 {
        sentence += &format!(" (and {} more like it)", finding.count - 1);
    }
    if let Some(reason) = &finding.waiver {
        sentence += &format!(" (waived: {reason})");
    } else if finding.is_known == Some(true) {
        sentence += " (known from the baseline)";
    }
    sentence
}

pub(crate) fn write_finding(
    out: &mut impl Write,
    path: &str,
    item: &Item,
    finding: &Finding,
) -> io::Result<()> {
    let (bold, dim) = (style::BOLD, style::DIM);
    let colour = finding.weight().map_or(dim, severity_style);
    let guard = if path.trim_start().starts_with("::") { "./" } else { "" };
    write!(out, "{bold}{guard}{}", Printable::new(path_label(path)))?;
    if let Some(position) = &finding.first().position {
        write!(out, ":{}:{}", position.line, position.column)?;
    }
    write!(out, "{bold:#}: {colour}{}[{}]{colour:#} ", finding.severity, finding.rule.id)?;
    write!(out, "{}", Printable::new(&sentence(item, finding)))?;
    // An offset into a short pattern says nothing that its message does not.
    match finding.first().location.offset.filter(|_| *item == Item::WholeFile) {
        Some(offset) => return writeln!(out, " {dim}(at byte {offset} of the source){dim:#}"),
        None => writeln!(out)?,
    }

    let Some(position) = &finding.first().position else { return Ok(()) };
    let [before, marked, after] =
        position.excerpt.parts().map(|part| Printable::new(part).to_string());
    if format!("{before}{marked}{after}").trim().len() > 1 {
        // The bar keeps a CI runner from taking a line that starts with `::` for a command.
        writeln!(out, "  {dim}| {before}{dim:#}{marked}{dim}{after}{dim:#}")?;
        let carets = "^".repeat(marked.width().max(1));
        writeln!(
            out,
            "  {dim}|{dim:#} {:indent$}{colour}{carets}{colour:#}",
            "",
            indent = before.width()
        )?;
    }
    Ok(())
}
