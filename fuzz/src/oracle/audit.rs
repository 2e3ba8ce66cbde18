//! The auditor on one file: its rows must agree with each other, with the file and with the codec.

use std::path::Path;

use patvox::asset::{Kind, PatternContent, Site, Status};
use patvox::check::{self, Outcome, Request};
use patvox::{Asset, Finding, rules};
use patvox_codec::{Text, blueprint, rules as format};
use serde_json::Value;

use crate::allocation::Cap;
use crate::generate::File;
use crate::reference;

/// The assets of a file, or none if it is skipped.
pub(super) fn assets(bytes: &[u8], request: Request<'_>) -> Vec<Asset> {
    match Cap::REPORT.around(bytes.len(), || check::file(bytes, request)) {
        Outcome::Audited(assets) => {
            assert!(!assets.is_empty(), "an audited file has no row");
            assets
        }
        Outcome::Skipped(reason) => {
            assert!(!request.named, "a named file was skipped as {reason}");
            Vec::new()
        }
    }
}

pub fn file(&File { request, bytes }: &File<'_>) {
    let (plain, full) = (assets(bytes, request), assets(bytes, request.keeping_content()));
    let rows = |assets: &[Asset]| {
        Vec::from_iter(assets.iter().map(|each| (each.checks, each.sha256, each.findings.clone())))
    };
    assert_eq!(rows(&plain), rows(&full), "keeping the content changed the verdict");

    let text = Text::decode(bytes).content;
    if super::json::has_reserved_key(&text) {
        return;
    }
    let root = serde_json::from_str(&text).unwrap_or_default();
    // Each row costs a pass over the text, so thousands of rows would look like a hang.
    for asset in full.iter().step_by(full.len() / 100 + 1) {
        checks_follow_findings(asset);
        for finding in &asset.findings {
            assert!(
                asset.checked.contains(finding.rule.scope),
                "broken, yet not tried: {finding:?}"
            );
            is_fit_to_report(finding, &text);
        }
        if let Some(content) = asset.pattern() {
            is_written_at_its_site(content, &text, &root);
            let loads = reference::pattern::decode(&content.text).is_ok();
            assert_eq!(asset.checks.decodes, Some(loads), "{:?}", content.text);
        }
        if request.form.is_none() {
            blueprint_has_the_codecs_verdict(asset, bytes);
        }
    }
}

fn checks_follow_findings(asset: &Asset) {
    let checks = asset.checks;
    if [checks.decodes, checks.clean_bits, checks.within_budget].contains(&Some(false)) {
        assert_eq!(asset.status(), Status::Fail, "a check failed without an error: {asset:?}");
    }
    match checks.canonical {
        Some(true) => assert!(checks.decodes == Some(true) && asset.sha256.is_some(), "{asset:?}"),
        Some(false) => assert_ne!(asset.status(), Status::Pass, "{asset:?}"),
        None => {}
    }
    assert!(!asset.breaks(&rules::ROUND_TRIP), "{asset:?}");
    for (at, finding) in asset.findings.iter().enumerate() {
        let is_folded = asset.findings[..at].iter().all(|earlier| earlier.rule != finding.rule);
        assert!(is_folded, "{} is reported twice", finding.rule.id);
    }
}

fn is_fit_to_report(finding: &Finding, text: &str) {
    assert!(rules::all().any(|rule| rule == finding.rule), "{} is not listed", finding.rule.id);
    super::is_one_printable_line(&finding.message);
    let Some(position) = &finding.position else {
        let may_be_lost = finding.rule == &format::JSON_REPEATED_KEY;
        return assert!(finding.location.pointer.is_none() || may_be_lost, "no line: {finding:?}");
    };
    let [before, marked, _] = position.excerpt.parts();
    // A lone CR ends a line of a list, but in JSON it is only white space.
    let list = text.replace("\r\n", "\n").replace('\r', "\n");
    let is_there = [text, &list].into_iter().any(|text| {
        text.split('\n').nth(position.line as usize - 1).is_some_and(|line| {
            let start = line.chars().take(position.column as usize - 1).map(char::len_utf8).sum();
            line[..start].ends_with(before.trim_start_matches('.'))
                && line[start..].starts_with(marked)
        })
    });
    assert!(is_there, "the excerpt is not at its line and column: {finding:?}");
}

fn is_written_at_its_site(content: &PatternContent, text: &str, root: &Value) {
    let written = match &content.site {
        Site::Text(range) => Some(text[range.clone()].to_owned()),
        Site::Value(pointer) => root.pointer(pointer).and_then(Value::as_str).map(str::to_owned),
        Site::Key(pointer) => super::json::key_of(root, pointer),
    };
    assert_eq!(written.as_ref(), Some(&content.text), "{:?}", content.site);
}

fn blueprint_has_the_codecs_verdict(asset: &Asset, bytes: &[u8]) {
    let (inspection, name) = match asset.kind {
        Kind::Source => (blueprint::read_source(bytes), "case.bin"),
        Kind::Document | Kind::Payload => (blueprint::read_json(bytes), "case.json"),
        _ => return,
    };
    assert_eq!(
        Vec::from_iter(asset.findings.iter().map(|finding| finding.rule.id)),
        super::rule_ids(&inspection.linted().problems.into_vec()),
    );
    if asset.status() != Status::Fail {
        let walked = assets(bytes, Request::walked(Path::new(name)));
        assert_eq!(walked.first().map(|found| found.kind), Some(asset.kind), "a walk misses it");
    }
}
