//! Every report reads back as the same rows, and a user's text stays text in each.

mod baseline;
mod inert;

use patvox::asset::{Kind, Status};
use patvox::config::Config;
use patvox::diff::{self, Version};
use patvox::{Asset, check, input};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::desk::{CONFIG, Desk};
use crate::generate::Hostile;
use crate::reference::json::items;

pub fn folder(case @ Hostile { file, versions, waived, reason, compares }: &Hostile) {
    let reason = json!(reason).to_string().replace('\u{7f}', "");
    let desk = Desk::new(&format!(
        "rules.pattern-slack = 'error'\n[[waivers]]\nrule = '{waived}'\npath = '*'\nreason = {reason}"
    ));
    let names = [0, 1].map(|side| format!("{side}/{}", if cfg!(unix) { file } else { "a.json" }));
    let files = [0, 1].map(|side| desk.write(&names[side], &versions[side]));
    let config = Config::load(Some(desk.path(CONFIG).as_ref())).expect("it is sound");
    let policy = || config.policy(files[1].as_ref());
    let parse =
        |side: usize| input::identify(versions[side].as_bytes().into(), "a.json".as_ref(), None);
    if *compares {
        let [old, new] =
            [0, 1].map(|side| Version::new(parse(side), policy()).expect("it can be read"));
        let changes = diff::compare(&old, &new).into_iter().map(|it| {
            json!({ "item": it.item, "change": it.kind.as_str(), "impact": it.impact.as_str(),
                "old": it.old, "new": it.new, "detail": it.described() })
        });
        return compare(&desk, &files, &Vec::from_iter(changes));
    }
    let mut rows = check::rows(&parse(1).model);
    rows.iter_mut().for_each(|row| drop(policy().apply(row)));
    let report = audit(&desk, &files[1], &rows);
    is_summed_up(&report, &rows);

    let digest =
        String::from_iter(Sha256::digest(&versions[1]).iter().map(|byte| format!("{byte:02x}")));
    let sums = desk.read("out/SHA256SUMS");
    let lines = Vec::from_iter(sums.lines().filter(|line| !line.starts_with('#')));
    assert!(
        matches!(lines[..], [only] if only.trim_start_matches('\\').starts_with(&digest)),
        "{sums}"
    );
    baseline::counts_the_rest(&desk, versions.each_ref().map(|text| 15 + text.len() % 5));
    baseline::excuses(&desk, &names[1], case, &report);
}

/// The closing counts and the table of rules follow from the rows.
fn is_summed_up(report: &Value, rows: &[Asset]) {
    let count = |holds: &dyn Fn(&Asset) -> bool| rows.iter().filter(|row| holds(row)).count();
    for (key, status) in
        [("passed", Status::Pass), ("warned", Status::Warn), ("failed", Status::Fail)]
    {
        assert_eq!(report["summary"][key], count(&|row| row.status() == status), "{key}");
    }
    assert_eq!(items(&report["rules"]).len(), patvox::rules::all().count());
    let waived = rows.iter().flat_map(|row| &row.findings).filter(|it| it.waiver.is_some());
    assert_eq!(report["summary"]["waived"], waived.count());
    for rule in items(&report["rules"]) {
        let [assets, violations] =
            ["assets", "violations"].map(|key| rule[key].as_u64().unwrap_or_default());
        let result = match rule["severity"].as_str() {
            Some("error") if violations > 0 => "fail",
            Some("warning") if violations > 0 => "warn",
            _ if assets > 0 => "pass",
            _ => "not-applicable",
        };
        assert!(rule["result"] == result && assets >= violations, "{rule}");
        for (key, is_waived) in [("violations", false), ("waived", true)] {
            let breaks = |row: &Asset| {
                row.findings
                    .iter()
                    .any(|it| rule["rule"] == it.rule.id && it.waiver.is_some() == is_waived)
            };
            assert_eq!(rule[key], count(&breaks), "{rule}");
        }
        if rule["rule"] == "pattern-slack" {
            assert_eq!(
                rule["assets"],
                count(&|row| row.kind == Kind::Pattern && row.checks.decodes == Some(true))
            );
        }
    }
}

/// Each object has the members of the one that is expected in its place.
fn have(found: &[Value], expected: &[Value]) {
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    for (found, expected) in found.iter().zip(expected) {
        for (key, value) in crate::reference::json::members(expected) {
            assert_eq!(&found[key], value, "{key} of {found}");
        }
    }
}

/// Returns the JSON report.
fn audit(desk: &Desk, file: &str, rows: &[Asset]) -> Value {
    let run = |more: &[&str]| desk.run(&[&["audit", file], more].concat());
    let (passed, report) =
        desk.json(&["audit", file, "--out", &desk.path("out"), "--html", "--manifest"]);
    assert_eq!(passed, rows.iter().all(|row| row.status() != Status::Fail));
    let (is_spotless, printed) = run(&["--max-findings", "999", "--fail-on", "warning"]);
    assert_eq!(is_spotless, rows.iter().all(|row| row.status() == Status::Pass));

    let assets = Vec::from_iter(rows.iter().map(|row| {
        json!({ "path": file, "item": row.item.to_string(), "kind": row.kind.as_str(),
            "status": row.status().as_str(), "width": row.facts.width,
            "budget_used_pct": row.facts.budget_used_pct.map(|used| f64::from(used.tenths) / 10.0),
            "sha256": row.sha256.map(|digest| digest.to_string()) })
    }));
    let findings = Vec::from_iter(rows.iter().flat_map(|row| &row.findings).map(|finding| {
        let (spot, at) = (finding.first(), finding.first().position.as_ref());
        json!({ "rule": finding.rule.id, "severity": finding.severity.as_str(), "count": finding.count,
            "pointer": spot.location.pointer, "line": at.map(|at| at.line), "column": at.map(|at| at.column),
            "message": spot.message, "waived": finding.waiver.as_deref() })
    }));
    have(items(&report["assets"]), &assets);
    let listed = baseline::findings(&report);
    have(&listed, &findings);
    inert::table(&desk.read("out/assets.csv"), &assets);
    inert::table(&desk.read("out/findings.csv"), &listed);
    inert::page(&desk.read("out/report.html"), assets.iter().map(|asset| &asset["item"]));

    let sarif = run(&["--format", "sarif"]).1.parse::<Value>().expect("SARIF is JSON");
    let region =
        |result: &Value| result["locations"][0]["physicalLocation"]["region"]["startLine"].clone();
    let results = items(&sarif["runs"][0]["results"]).iter().map(|it| {
        json!([it["ruleId"], it["level"].as_str().map(|it| it.replace("note", "info")), region(it)])
    });
    let open = || findings.iter().filter(|finding| finding["waived"].is_null());
    let results = Vec::from_iter(results);
    assert!(open().all(|it| results.contains(&json!([
        it["rule"],
        it["severity"],
        it["line"].as_u64().unwrap_or(1)
    ]))));
    assert_eq!(results.len(), open().count());

    let count = |severity| open().filter(|finding| finding["severity"] == severity).count();
    inert::annotations(&run(&["--format", "github"]).1, count("error"));
    inert::terminal(&printed);
    let [passes, warnings, failures] =
        ["passed", "warned", "failed"].map(|key| &report["summary"][key]);
    let counts = format!(": {passes} passed, {warnings} warned, {failures} failed");
    let closing = printed.lines().last().unwrap_or_default();
    assert!(
        closing.starts_with(&format!("{} asset", rows.len())) && closing.contains(&counts),
        "{closing}"
    );
    let headings = |finding: &Value| {
        printed.matches(&format!("[{}]", finding["rule"].as_str().unwrap_or_default())).count()
    };
    assert!(
        open().all(|it| headings(it) >= open().filter(|other| other["rule"] == it["rule"]).count()),
        "{printed}"
    );
    report
}

fn compare(desk: &Desk, [old, new]: &[String; 2], changes: &[Value]) {
    let run = |more: &[&str]| desk.run(&[&["diff", old, new], more].concat());
    let (passed, report) = desk.json(&["diff", old, new, "--out", &desk.path("out"), "--html"]);
    let breaking = changes.iter().filter(|change| change["impact"] == "breaking").count();
    assert_eq!(passed, breaking == 0);
    have(items(&report["changes"]), changes);
    inert::table(&desk.read("out/changes.csv"), changes);
    inert::page(&desk.read("out/changes.html"), changes.iter().map(|change| &change["item"]));
    inert::markdown(&run(&["--format", "markdown"]).1, changes);
    inert::annotations(&run(&["--format", "github"]).1, breaking);
    let printed = run(&[]).1;
    inert::terminal(&printed);
    assert!(
        changes.iter().all(|it| printed.contains(it["change"].as_str().unwrap_or("?"))),
        "{printed}"
    );
    assert!(
        breaking == 0
            || printed
                .lines()
                .last()
                .is_some_and(|it| it.contains(&format!("{breaking} breaking"))),
        "{printed}"
    );
}
