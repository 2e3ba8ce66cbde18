//! Every report reads back as the same rows, and a user's text stays text in each.

mod inert;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::fs;

use clap::Parser as _;
use patvox::asset::Status;
use patvox::commands::Cli;
use patvox::config::Config;
use patvox::diff::{self, Version};
use patvox::{Asset, check, input};
use patvox_output::Stdout;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::allocation::Cap;
use crate::generate::Hostile;
use crate::reference::json::items;

/// A folder with both versions, a configuration and the reports.
struct Desk {
    folder: TempDir,
    files: [String; 2],
}

impl Desk {
    fn new(Hostile { file, versions, reason }: &Hostile) -> Self {
        let folder = TempDir::new().expect("there is room for a folder");
        let write = |path: PathBuf, text: &str| {
            fs::create_dir_all(path.parent().unwrap_or(&path)).and_then(|()| fs::write(&path, text))?;
            std::io::Result::Ok(path.display().to_string())
        };
        let reason = json!(reason).to_string().replace('\u{7f}', "");
        let waiver = format!("[[waivers]]\nrule = 'catalogue-unknown-palette'\npath = '*'\nreason = {reason}");
        write(folder.path().join("patvox.toml"), &waiver).expect("there is room for the file");
        let name = if cfg!(unix) { file } else { "a.json" };
        let files = [0, 1].map(|side| {
            write(folder.path().join(side.to_string()).join(name), &versions[side]).expect("there is room for the file")
        });
        Self { folder, files }
    }

    fn path(&self, name: &str) -> String {
        self.folder.path().join(name).display().to_string()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).expect("the report was written")
    }

    /// Runs a command in this process. Returns whether it passed, and what it printed.
    fn run(&self, arguments: &[&[&str]]) -> (bool, String) {
        let config = self.path("patvox.toml");
        let words = [&["patvox"][..], &arguments.concat(), &["--config", &config]].concat();
        let cli = Cli::try_parse_from(words).expect("the arguments are sound");
        let (status, printed) = Cap::COMMAND.around(0, || Stdout::capture(|| cli.run()));
        assert_ne!(status, ExitCode::from(2), "the job was not done");
        (status == ExitCode::SUCCESS, String::from_utf8(printed).expect("a report is UTF-8"))
    }
}

fn parsed(json: &str) -> Value {
    serde_json::from_str(json).expect("the report is JSON")
}

pub fn folder(case: &Hostile) {
    let desk = Desk::new(case);
    let config = Config::load(Some(desk.path("patvox.toml").as_ref())).expect("it is sound");
    let policy = || config.policy(&Path::new(&desk.files[1]).canonicalize().unwrap_or_default());
    let parse = |side: usize| input::identify(case.versions[side].as_bytes().into(), "a.json".as_ref(), None);
    let mut rows = check::rows(&parse(1).model);
    rows.iter_mut().for_each(|row| drop(policy().apply(row)));
    audit(&desk, &rows);

    let [old, new] = [0, 1].map(|side| Version::new(parse(side), policy()).expect("it can be read"));
    let changes = diff::compare(&old, &new).into_iter().map(|it| {
        json!({ "item": it.item, "change": it.kind.as_str(), "impact": it.impact.as_str(),
            "old": it.old, "new": it.new, "detail": it.described() })
    });
    compare(&desk, &Vec::from_iter(changes));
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

fn audit(desk: &Desk, rows: &[Asset]) {
    let (file, out) = (&*desk.files[1], desk.path("out"));
    let run = |more: &[&str]| desk.run(&[&["audit", file], more]);
    let (passed, printed) = run(&["--format", "json", "--out", &out, "--html"]);
    assert_eq!(passed, rows.iter().all(|row| row.status() != Status::Fail));

    let assets = Vec::from_iter(rows.iter().map(|row| {
        json!({ "path": file, "item": row.item.to_string(), "kind": row.kind.as_str(),
            "status": row.status().as_str(), "width": row.facts.width,
            "sha256": row.sha256.map(|digest| digest.to_string()) })
    }));
    let findings = Vec::from_iter(rows.iter().flat_map(|row| &row.findings).map(|finding| {
        let (spot, at) = (finding.first(), finding.first().position.as_ref());
        json!({ "rule": finding.rule.id, "severity": finding.severity.as_str(), "count": finding.count,
            "pointer": spot.location.pointer, "line": at.map(|at| at.line), "column": at.map(|at| at.column),
            "message": spot.message, "waived": finding.waiver.as_deref() })
    }));
    let report = parsed(&printed);
    have(items(&report["assets"]), &assets);
    let listed = items(&report["assets"]).iter().flat_map(|asset| items(&asset["findings"]));
    have(&Vec::from_iter(listed.cloned()), &findings);
    inert::table(&desk.read("out/assets.csv"), &assets);
    inert::table(&desk.read("out/findings.csv"), &findings);
    inert::page(&desk.read("out/report.html"), assets.iter().map(|asset| &asset["item"]));

    let sarif = parsed(&run(&["--format", "sarif"]).1);
    let region = |result: &Value| result["locations"][0]["physicalLocation"]["region"]["startLine"].clone();
    let results = items(&sarif["runs"][0]["results"]).iter().map(|it| json!([it["ruleId"], region(it)]));
    let open = || findings.iter().filter(|finding| finding["waived"].is_null());
    let results = Vec::from_iter(results);
    assert!(open().all(|it| results.contains(&json!([it["rule"], it["line"]]))) && results.len() <= findings.len());

    let count = |severity| open().filter(|finding| finding["severity"] == severity).count();
    inert::annotations(&run(&["--format", "github"]).1, count("error"));
    inert::terminal(&run(&[]).1);
}

fn compare(desk: &Desk, changes: &[Value]) {
    let ([old, new], out) = (&desk.files, desk.path("out"));
    let run = |more: &[&str]| desk.run(&[&["diff", old, new], more]);
    let (passed, printed) = run(&["--format", "json", "--out", &out, "--html"]);
    let breaking = changes.iter().filter(|change| change["impact"] == "breaking").count();
    assert_eq!(passed, breaking == 0);
    have(items(&parsed(&printed)["changes"]), changes);
    inert::table(&desk.read("out/changes.csv"), changes);
    inert::page(&desk.read("out/changes.html"), changes.iter().map(|change| &change["item"]));
    inert::markdown(&run(&["--format", "markdown"]).1, changes);
    inert::annotations(&run(&["--format", "github"]).1, breaking);
    inert::terminal(&run(&[]).1);
}
