//! The rule table, as `patvox rules` prints it and as the manual has it.

use std::io::{self, Write};

use patvox_codec::Rule;

use crate::output::style;
use crate::rules;

const WIDTH: usize = 80;

pub(crate) fn list_rules(out: &mut impl Write) -> io::Result<()> {
    let id_width = rules::all().map(|rule| rule.id.len()).max().unwrap_or_default();
    rules::all().try_for_each(|Rule { id, severity, requirement, .. }| {
        let colour = style::of(*severity);
        writeln!(out, "{id:id_width$}  {colour}{severity:7}{colour:#}  {requirement}")
    })
}

pub(crate) fn explain_rule(out: &mut impl Write, rule: &Rule) -> io::Result<()> {
    let (bold, colour) = (style::BOLD, style::of(rule.severity));
    writeln!(out, "{bold}{}{bold:#} ({colour}{}{colour:#})", rule.id, rule.severity)?;
    for paragraph in [rule.requirement, rule.explanation, &format!("Source: {}", rule.spec)] {
        let mut column = WIDTH;
        for word in paragraph.split(' ') {
            let wraps = column + 1 + word.len() > WIDTH;
            column = word.len() + if wraps { 0 } else { column + 1 };
            write!(out, "{}{word}", if wraps { '\n' } else { ' ' })?;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// The text of `docs/rules.md`.
pub fn rules_page() -> String {
    let mut page = String::from(
        "# Rules\n\n\
         <!-- Generated from the rule table: `SNAPSHOTS=overwrite cargo test` rewrites it. -->\n\n\
         An **error** is forbidden by the specification or refused by the official tool. A **warning** is\n\
         legal, but not canonical or known to cause harm. An **info** is worth a look. `patvox rules RULE`\n\
         prints any entry, and [`corpora/rules`](../corpora/rules) has files that trip each rule and files at\n\
         its limit.\n\n\
         | Rule | Severity | Requirement | Why, and what to do | Source |\n|---|---|---|---|---|\n",
    );
    for Rule { id, severity, requirement, explanation, spec, .. } in rules::all() {
        page += &format!("| `{id}` | {severity} | {requirement} | {explanation} | {spec} |\n");
    }
    page
}
