//! SARIF 2.1.0, as GitHub code scanning accepts it.

use std::io::{self, Write};

use foldhash::HashMap;
use patvox_codec::{Rule, Severity};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::text::sentence;
use super::{Report, Row, Summary};
use crate::baseline::{Fingerprint, Fingerprints};
use crate::input::checkout::path_in_repository;
use crate::output::{AtomicFile, Counted, Stdout, write_json};
use crate::{Error, Finding, VERSION, rules};

/// Code scanning keeps no more results than this.
const MAX_RESULTS: usize = 5000;
const NOT_IN_A_PATH: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

#[derive(Default)]
pub(crate) struct Sarif {
    /// By severity, so that the least severe are the ones left out.
    results: [Vec<Box<RawValue>>; 3],
    findings: usize,
    /// How many results have had each fingerprint.
    uses: HashMap<Fingerprint, u32>,
}

impl Report for Sarif {
    fn asset(&mut self, row: Row<'_>) -> Result<(), Error> {
        // Code scanning ignores suppressions, and would open an alert for a waived finding.
        for finding in row.asset.findings.iter().filter(|finding| finding.waiver.is_none()) {
            self.findings += 1;
            let rank = finding.weight().unwrap_or(Severity::Info) as usize;
            if self.results[rank].len() < MAX_RESULTS {
                let result = result(row, finding, self.alert_id(row.fingerprints(finding)));
                self.results[rank].push(compact(&result).map_err(Error::Stdout)?);
            }
        }
        Ok(())
    }

    fn finish(self: Box<Self>, summary: &mut Summary) -> Result<Vec<AtomicFile>, Error> {
        self.print(summary, Stdout::raw()).map_err(Error::Stdout)?;
        Ok(Vec::new())
    }
}

impl Sarif {
    /// What tells an alert from the others of its rule and file: the least of its fingerprints,
    /// which no reordering changes, and a number if an equal fault came before.
    fn alert_id(&mut self, fingerprints: Fingerprints<'_>) -> Option<String> {
        let fingerprint = fingerprints.iter().min()?;
        Some(match self.uses.entry(fingerprint).and_modify(|uses| *uses += 1).or_insert(1) {
            1 => fingerprint.to_string(),
            uses => format!("{fingerprint}:{uses}"),
        })
    }

    fn print(&self, summary: &Summary, mut out: impl Write) -> io::Result<()> {
        #[derive(serde::Serialize)]
        struct Run<'a> {
            #[serde(flatten)]
            head: Value,
            results: Vec<&'a RawValue>,
        }

        let results =
            self.results.iter().rev().flatten().take(MAX_RESULTS).map(|result| &**result).collect();
        let head = json!({
            "tool": {"driver": {"name": "patvox", "semanticVersion": VERSION, "rules": Vec::from_iter(rules::all().map(descriptor))}},
            "invocations": [self.invocation(summary)],
            "columnKind": "unicodeCodePoints",
        });
        out.write_all(br#"{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":["#)?;
        write_json(&mut out, &Run { head, results })?;
        out.write_all(b"]}\n")?;
        out.flush()
    }

    fn invocation(&self, summary: &Summary) -> Value {
        let overrides = summary.rules().into_iter().filter(|row| row.is_changed()).map(|row| {
            let configuration =
                json!({"enabled": row.level.is_some(), "level": row.level.map_or("none", level)});
            json!({"descriptor": {"id": row.rule.id}, "configuration": configuration})
        });
        let left_out = self.findings.saturating_sub(MAX_RESULTS);
        let left_out = (left_out > 0).then(|| {
            format!("{} left out; findings.csv has them all", Counted(left_out, "finding"))
        });
        let notices = left_out.into_iter().chain(summary.changed_levels.clone());
        json!({
            "executionSuccessful": summary.found_assets,
            "ruleConfigurationOverrides": Vec::from_iter(overrides),
            "toolExecutionNotifications": Vec::from_iter(notices.map(|text| json!({"level": "warning", "message": message(&text)}))),
        })
    }
}

/// A result as text takes a fraction of the memory of its tree.
fn compact(result: &Value) -> io::Result<Box<RawValue>> {
    let mut json = Vec::new();
    write_json(&mut json, result)?;
    Ok(serde_json::from_slice(&json)?)
}

fn level(severity: Severity) -> &'static str {
    if severity == Severity::Info { "note" } else { severity.as_str() }
}

/// In a SARIF message, `[text](target)` is a link, which a name must not be able to make.
fn message(text: &str) -> Value {
    json!({"text": text.replace("](", "\\](")})
}

fn descriptor(rule: &Rule) -> Value {
    json!({
        "id": rule.id,
        "shortDescription": {"text": rule.requirement},
        "fullDescription": {"text": rule.explanation},
        "help": {"text": format!("{} {} Source: {}.", rule.requirement, rule.explanation, rule.spec)},
        "defaultConfiguration": {"level": level(rule.severity)},
    })
}

fn result(row: Row<'_>, finding: &Finding, alert_id: Option<String>) -> Value {
    let path = path_in_repository(row.real);
    let scheme = if path.starts_with('/') { "file://" } else { "" };
    let uri = format!("{scheme}{}", utf8_percent_encode(&path, NOT_IN_A_PATH));
    // Code scanning needs a line even in a binary file.
    let (line, column) =
        finding.first().position.as_ref().map_or((1, 1), |at| (at.line, at.column));
    let mut result = json!({
        "ruleId": finding.rule.id,
        "level": level(finding.weight().unwrap_or(Severity::Info)),
        "message": message(&sentence(&row.asset.item, finding)),
        "locations": [{"physicalLocation": {
            "artifactLocation": {"uri": uri},
            "region": {"startLine": line, "startColumn": column},
        }}],
        "partialFingerprints": {"primaryLocationLineHash": alert_id},
        "occurrenceCount": finding.count,
    });
    if let Some(is_known) = finding.is_known {
        result["baselineState"] = json!(if is_known { "unchanged" } else { "new" });
    }
    result
}
