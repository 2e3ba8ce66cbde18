//! Holds every rule to its cases in `corpora/rules/`, and the samples to every rule.

use std::fs;
use std::path::{Path, PathBuf};

use patvox::check::{Extras, Host};
use patvox::input::{self, Parsed, Standing};
use patvox::{Finding, check, rules};
use patvox_codec::{Rule, Severity};
use walkdir::WalkDir;

/// The rules that no small file can show, each with the test that covers it instead.
const COVERED_ELSEWHERE: [(&str, &str); 10] = [
    ("budget-source", "a_source_may_have_six_million_bytes"),
    ("budget-metadata", "each_map_may_have_200_000_bytes"),
    ("budget-request", "a_request_past_ten_million_bytes_only_warns"),
    ("round-trip", "a_round_trip_that_differs_is_reported"),
    ("file-unreadable", "an_unreadable_file_fails_and_the_batch_goes_on"),
    ("file-too-large", "a_file_over_one_gibibyte_is_refused_unread"),
    ("file-suspected", "a_file_with_only_weak_signs_warns_until_it_is_settled"),
    ("internal-error", "a_panic_becomes_a_failing_row_that_gives_its_cause"),
    ("waiver-unused", "a_waiver_that_matches_nothing_is_reported"),
    ("waiver-expired", "a_waiver_excuses_nothing_after_its_day"),
];

/// The files in a folder of `corpora/`, at any depth.
fn corpus(folder: &str) -> Vec<PathBuf> {
    WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("../corpora").join(folder))
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.expect("the corpus can be listed").into_path())
        .filter(|path| path.is_file() && !path.ends_with(".DS_Store"))
        .collect()
}

fn parse(path: &Path) -> Parsed<'static> {
    input::identify(fs::read(path).expect("the corpus can be read").into(), path, None)
}

fn findings(path: &Path) -> Vec<Finding> {
    let host = corpus("rules/clip-missing/holds-walk-and-idle.json").remove(0);
    let host = Host::new(&host, &parse(&host).model);
    // The rules that have to be asked for are tried on their own cases.
    let is_case_of = |id| path.parent().is_some_and(|folder| folder.ends_with(id));
    let extras = Extras {
        seams: is_case_of("pattern-seam"),
        host: is_case_of("wearable-host").then_some(&host),
    };
    check::rows_with(&parse(path).model, extras)
        .into_iter()
        .flat_map(|asset| asset.findings)
        .collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Label {
    Trips,
    Holds,
}

struct Case {
    path: PathBuf,
    rule: &'static Rule,
    label: Label,
}

impl Case {
    /// Refuses a file that is misnamed or misfiled, which would otherwise never be checked.
    fn new(path: PathBuf) -> Self {
        let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
        let rule = rules::find(&path.parent().map(name).unwrap_or_default())
            .unwrap_or_else(|unknown| panic!("{}: {unknown}", path.display()));
        let label = match name(&path) {
            name if name.starts_with("trips") => Label::Trips,
            name if name.starts_with("holds") => Label::Holds,
            _ => panic!("{} neither trips nor holds", path.display()),
        };
        Self { path, rule, label }
    }
}

fn cases(label: Label) -> impl Iterator<Item = Case> {
    corpus("rules").into_iter().map(Case::new).filter(move |case| case.label == label)
}

/// Audits every case with `label`, and lists all those whose findings are not `as_labelled`.
#[track_caller]
fn assert_each_case(label: Label, as_labelled: impl Fn(&Rule, &[Finding]) -> bool) {
    let wrong: Vec<_> = cases(label)
        .filter_map(|Case { path, rule, .. }| {
            let found = findings(&path);
            let summary: Vec<_> =
                found.iter().map(|each| (each.rule, &each.first().message)).collect();
            (!as_labelled(rule, &found)).then(|| format!("{}: {summary:?}", path.display()))
        })
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// A case or a sample may be in an older shape of catalogue.
fn is_remark(finding: &Finding) -> bool {
    finding.rule.id == "catalogue-outdated"
}

#[test]
fn a_case_that_trips_breaks_its_rule_and_no_other() {
    assert_each_case(Label::Trips, |rule, found| {
        found.iter().any(|finding| finding.rule == rule)
            && found.iter().all(|finding| finding.rule == rule || is_remark(finding))
    });
}

#[test]
fn a_case_that_holds_keeps_its_rule_and_has_no_error() {
    assert_each_case(Label::Holds, |rule, found| {
        found.iter().all(|finding| finding.rule != rule && finding.severity != Severity::Error)
    });
}

#[test]
fn every_rule_has_both_kinds_of_case_or_a_test_of_its_own() {
    for label in [Label::Trips, Label::Holds] {
        let shown: Vec<_> = cases(label).map(|case| case.rule).collect();
        let lacking: Vec<_> =
            rules::all().filter(|rule| !shown.contains(rule)).map(|rule| rule.id).collect();
        assert_eq!(lacking, COVERED_ELSEWHERE.map(|(id, _)| id), "rules with no {label:?} case");
    }
}

#[test]
fn every_sample_is_recognised_in_a_walk_and_has_no_finding() {
    let samples = corpus("samples");
    assert!(!samples.is_empty());
    for path in samples {
        let found = findings(&path);
        assert_eq!(parse(&path).standing, Standing::Asset, "{}", path.display());
        assert!(found.iter().all(is_remark), "{}: {found:#?}", path.display());
    }
}
