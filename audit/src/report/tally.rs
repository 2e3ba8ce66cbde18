//! The count of findings by rule that closes a long run in the terminal.

use std::cmp::Reverse;
use std::io::{self, Write};

use super::text::severity_style;
use super::{RuleRow, Summary};
use crate::output::style;

/// A line for each rule that has findings: the most severe first, and then the most broken.
pub(super) fn write_tally(out: &mut impl Write, summary: &Summary) -> io::Result<()> {
    let mut rows = summary.rules();
    rows.retain(|row| row.findings() > 0);
    rows.sort_by_key(|row| Reverse((row.level, row.findings())));
    let digits = rows.iter().map(|row| row.findings().ilog10() as usize + 1).max().unwrap_or(0);
    writeln!(out, "findings by rule:")?;
    for row @ RuleRow { rule, level, waived, known, .. } in rows {
        let Some(severity) = level else { continue };
        let colour = if row.violations > 0 { severity_style(severity) } else { style::DIM };
        let (count, severity) = (row.findings(), severity.as_str());
        write!(out, "  {count:digits$} {colour}{severity:7}{colour:#} {}", rule.id)?;
        for (count, excuse) in [(waived, "waived"), (known, "known")] {
            if count > 0 {
                write!(out, ", {count} {excuse}")?;
            }
        }
        writeln!(out)?;
    }
    Ok(())
}
