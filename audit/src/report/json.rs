//! One JSON object, with the exact values that CSV has to guard.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::json;

use super::{Report, Row, Summary};
use crate::asset::Facts;
use crate::baseline::Fingerprints;
use crate::form::Skip;
use crate::output::{AtomicFile, Stdout, write_json};
use crate::{Error, Finding, VERSION};

/// Raised only when a documented key goes or changes its meaning.
pub(crate) const JSON_VERSION: u32 = 1;

/// Assets are printed as they come, one to a line, so that memory does not grow with the run.
pub(crate) struct Json {
    out: Stdout,
    started: bool,
    skipped: Vec<Skipped>,
}

#[derive(Serialize)]
struct Skipped {
    path: String,
    reason: String,
}

#[derive(Serialize)]
struct AssetObject<'a> {
    path: &'a str,
    item: String,
    kind: &'static str,
    status: &'static str,
    decodes: Option<&'static str>,
    canonical: Option<&'static str>,
    trailing_bits: Option<&'static str>,
    budget: Option<&'static str>,
    #[serde(flatten)]
    facts: Facts,
    sha256: Option<String>,
    duplicate_of: Option<&'a str>,
    findings: Vec<FindingObject<'a>>,
}

#[derive(Serialize)]
struct FindingObject<'a> {
    rule: &'static str,
    severity: &'static str,
    pointer: Option<&'a str>,
    line: Option<u32>,
    column: Option<u32>,
    offset: Option<usize>,
    count: u64,
    message: &'a str,
    waived: Option<&'a str>,
    fingerprint: Fingerprints<'a>,
    baseline: Option<&'static str>,
}

impl<'a> FindingObject<'a> {
    fn new(row: Row<'a>, finding: &'a Finding) -> Self {
        Self {
            rule: finding.rule.id,
            severity: finding.severity.as_str(),
            pointer: finding.first().location.pointer.as_deref(),
            line: finding.first().position.as_ref().map(|at| at.line),
            column: finding.first().position.as_ref().map(|at| at.column),
            offset: finding.first().location.offset,
            count: finding.count,
            message: &finding.first().message,
            waived: finding.waiver.as_deref(),
            fingerprint: row.fingerprints(finding),
            baseline: finding.baseline_word(),
        }
    }
}

impl Json {
    pub fn new() -> Self {
        Self { out: Stdout::raw(), started: false, skipped: Vec::new() }
    }

    fn open(&mut self) -> io::Result<()> {
        self.started = true;
        write!(self.out, r#"{{"version":{JSON_VERSION},"patvox":"{VERSION}","assets":["#)
    }

    fn write_asset(&mut self, row @ Row { path, asset, .. }: Row<'_>) -> io::Result<()> {
        if self.started { self.out.write_all(b",") } else { self.open() }?;
        self.out.write_all(b"\n")?;
        let [decodes, canonical, trailing_bits, budget] = asset.checks.words();
        let object = AssetObject {
            path,
            item: asset.item.to_string(),
            kind: asset.kind.as_str(),
            status: asset.status().as_str(),
            decodes,
            canonical,
            trailing_bits,
            budget,
            facts: asset.facts,
            sha256: asset.sha256.map(|digest| digest.to_string()),
            duplicate_of: asset.duplicate_of.as_deref(),
            findings: asset
                .findings
                .iter()
                .map(|finding| FindingObject::new(row, finding))
                .collect(),
        };
        write_json(&mut self.out, &object)
    }

    fn close(&mut self, summary: &Summary) -> io::Result<()> {
        if !self.started {
            self.open()?;
        }
        let rules = summary.rules().into_iter().map(|row| {
            json!({
                "rule": row.rule.id,
                "severity": row.level_name(),
                "default_severity": row.rule.severity.as_str(),
                "assets": row.assets,
                "violations": row.violations,
                "waived": row.waived,
                "known": row.known,
                "result": row.result.as_str(),
            })
        });
        let baseline = summary.baseline.as_ref().map(
            |moved| json!({"new": moved.new, "known": moved.known, "fixed": moved.fixed.len()}),
        );
        let totals = json!({
            "ok": summary.found_assets && !summary.fails(),
            "fail_on": summary.fail_on,
            "config": summary.config,
            "passed": summary.passed,
            "warned": summary.warned,
            "failed": summary.failed,
            "skipped": summary.skipped,
            "waived": summary.waived(),
            "baseline": baseline,
        });
        self.out.write_all(b"\n],\n\"skipped\":")?;
        write_json(&mut self.out, &self.skipped)?;
        self.out.write_all(b",\n\"rules\":")?;
        write_json(&mut self.out, &Vec::from_iter(rules))?;
        self.out.write_all(b",\n\"summary\":")?;
        write_json(&mut self.out, &totals)?;
        self.out.write_all(b"}\n")?;
        self.out.flush()
    }
}

impl Report for Json {
    fn asset(&mut self, row: Row<'_>) -> Result<(), Error> {
        self.write_asset(row).map_err(Error::Stdout)
    }

    fn skipped(&mut self, path: &str, reason: Skip) -> Result<(), Error> {
        self.skipped.push(Skipped { path: path.to_owned(), reason: reason.to_string() });
        Ok(())
    }

    fn finish(mut self: Box<Self>, summary: &mut Summary) -> Result<Vec<AtomicFile>, Error> {
        self.close(summary).map_err(Error::Stdout)?;
        Ok(Vec::new())
    }
}
