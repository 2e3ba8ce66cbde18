//! The rule table, as `patvox rules` prints it and as the manual has it.

use std::io::{self, Write};

use patvox_codec::Rule;

use crate::output::style;
use crate::rules;

const WIDTH: usize = 80;

pub(crate) fn list_rules(out: &mut impl Write) -> io::Result<()> {
    let id_width = rules::all().map(|rule| rule.id.len()).max().unwrap_or_default();
    rules::all().try_for_each(|Rule { id, severity, requirement, .. }| {
        let colour = super::text::severity_style(*severity);
        writeln!(out, "{id:id_width$}  {colour}{severity:7}{colour:#}  {requirement}")
    })
}

pub(crate) fn explain_rule(out: &mut impl Write, rule: &Rule) -> io::Result<()> {
    let (bold, colour) = (style::BOLD, super::text::severity_style(rule.severity));
    writeln!(out, "{bold}{}{bold:#} ({colour}{}{colour:#})", rule.id, rule.severity)?;
    // A rule's id or an option is of no use in two pieces.
    let wrapping =
        textwrap::Options::new(WIDTH).word_splitter(textwrap::WordSplitter::NoHyphenation);
    for paragraph in [rule.requirement, rule.explanation, &format!("Source: {}", rule.spec)] {
        writeln!(out, "\n{}", textwrap::fill(paragraph, &wrapping))?;
    }
    Ok(())
}

/// An array with an object for each rule.
pub(crate) fn rules_as_json(
    out: &mut impl Write,
    rules: impl IntoIterator<Item = &'static Rule>,
) -> io::Result<()> {
    #[derive(serde::Serialize)]
    struct Entry {
        id: &'static str,
        severity: &'static str,
        requirement: &'static str,
        explanation: &'static str,
        source: &'static str,
    }
    let entries =
        rules.into_iter().map(|&Rule { id, severity, requirement, explanation, spec, .. }| Entry {
            id,
            severity: severity.as_str(),
            requirement,
            explanation,
            source: spec,
        });
    serde_json::to_writer_pretty(&mut *out, &Vec::from_iter(entries))?;
    writeln!(out)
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
