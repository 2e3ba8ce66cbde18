//! Which files are audited, in what order, and what the reports say of them.

use std::fmt::Write;

use serde_json::json;

use crate::support::{
    CUT_SHORT, STRIPES, Sandbox, catalogue, corpus, document, merged, numbered_pattern, repository,
};

#[test]
fn a_damaged_asset_fails_and_nothing_else_in_a_checkout_does() {
    let (source, sandbox) = (corpus("samples/blueprints/fountain.bin"), Sandbox::new());
    let files: [(&str, &[u8], &str); _] = [
        ("a/._good.txt", b"\0\x05\x16\x07", "skip"),
        ("a/cut.txt", CUT_SHORT.as_bytes(), "fail"),
        ("a/empty.json", b"", "fail"),
        ("a/empty.pattern", b"# nothing yet\n", "fail"),
        ("a/good.TXT", STRIPES.as_bytes(), "pass"),
        ("a/late.txt", b"Dear all,\nthis is the\none we want:\nABMIVVU\n", "pass"),
        ("a/no-extension", &source, "pass"),
        ("a/schema.bin", &[&[9, 9], &source[2..]].concat(), "fail"),
        ("a/short.bin", &source[..7], "fail"),
        ("a/slash.json", b"{ // mine\n\"patterns\": {\"ABMIVVU\": {\"name\": \"a\"}}}", "fail"),
        ("a/version.txt", b"AQAAAA", "warn"),
        ("a/export.json", br#"{"BBMIVVU": {"name": "b"}, "ABMIVVU": {"name": "a"}}"#, "fail"),
        ("a/entry.json", br#"{"patterns": {"a": {"name": "a", "pattern": "BBMIVVU"}}}"#, "fail"),
        (
            "a/array.json",
            br#"{"role_groups": {}, "patterns": [{"patternData": "ABMIVVU"}]}"#,
            "fail",
        ),
        ("a/slip.txt", b"AHEYAAAYGDw8fn7%_35-PDwYGA", "warn"),
        ("b/calls.txt", b"APIClientFactory.create", "skip"),
        ("b/NOTICE.txt", b"Copyright 2020 ACME", "skip"),
        ("b/greys.txt", b"light DDDDDD\nmid AAAAAA\ndark 333333", "warn"),
        ("b/env.json", br#"{"API_KEY": {"name": "key"}}"#, "skip"),
        ("b/AUTHORS.txt", b"Ada\nAlan\nAnita\n", "skip"),
        ("b/README.md", b"# Notes\nTry ABMIVVU one day.\nIt has\nfour\nthin\nstripes.\n", "skip"),
        ("b/empty.txt", b"", "skip"),
        ("b/grammar.json", br#"{"patterns": [{"match": "a+"}], "id": 1}"#, "skip"),
        (
            "b/lint.json",
            br#"{"patterns": {"mail": {"name": "mail", "pattern": "^.+@.+$"}}}"#,
            "skip",
        ),
        ("b/sprite.json", br#"{"frames": [], "size": 3}"#, "skip"),
        ("b/terrain.bin", &[200; 64], "skip"),
        ("b/tsconfig.json", b"{\n  /* strict */\n  \"files\": [\"a\",],\n}", "skip"),
        ("node_modules/x/cut.txt", CUT_SHORT.as_bytes(), "unlisted"),
    ];
    for (name, contents, _) in files {
        sandbox.write(name, contents);
    }
    assert_eq!(sandbox.run("audit a b . --out out").code, 1);
    let (assets, skipped) = (sandbox.rows("assets"), sandbox.columns("skipped", "path"));
    for (name, _, expected) in files {
        let unaudited = if skipped.iter().any(|path| path == name) { "skip" } else { "unlisted" };
        assert_eq!(
            assets
                .iter()
                .filter(|row| row["path"] == name)
                .map(|row| &*row["status"])
                .min()
                .unwrap_or(unaudited),
            expected,
            "{name}"
        );
    }
    assert_eq!(skipped.last().unwrap(), "./node_modules");
    assert_eq!(sandbox.run("audit b").code, 2, "a run that checks nothing must not pass");
    assert_eq!(sandbox.run("audit b/sprite.json").code, 1, "a named file is never skipped");
    assert_eq!(sandbox.run("audit a gone").code, 2);
}

#[test]
fn overlapping_arguments_audit_each_file_once() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a/one.txt", STRIPES)
        .write("a/b/two.txt", numbered_pattern(2))
        .write("a/notes.txt", "hello");
    sandbox.run("audit a/b a ./a a/b/../one.txt a/notes.txt a/one.txt --out out");
    assert_eq!(
        sandbox.columns("assets", "path status"),
        ["a/b/two.txt pass", "a/b/../one.txt pass", "a/notes.txt fail"]
    );
}

#[test]
fn exclusions_are_listed_and_as_overrides_identification() {
    let sandbox = Sandbox::new();
    sandbox
        .write("in/old/cut.txt", CUT_SHORT)
        .write("in/x.draft.txt", CUT_SHORT)
        .write("in/codes.csv", "?\nABMIVVU");
    assert_eq!(
        sandbox.run("audit in --exclude old --exclude *.draft.txt --as list --out out").code,
        1
    );
    assert_eq!(
        sandbox.columns("skipped", "path reason"),
        ["in/old excluded", "in/x.draft.txt excluded"]
    );
    assert_eq!(sandbox.columns("assets", "item status"), ["line 1 fail", "line 2 pass"]);
}

#[test]
fn a_report_folder_that_is_the_audited_folder_gives_the_same_rows_each_time() {
    let sandbox = Sandbox::new();
    sandbox.write("out/one.txt", STRIPES);
    let skipped = [(); 3].map(|()| {
        assert_eq!(sandbox.run("audit out --out out").code, 0);
        sandbox.read("out/skipped.csv")
    });
    assert_eq!(skipped[1], skipped[2]);
}

#[test]
fn the_reports_are_the_same_bytes_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "long.txt",
        String::from_iter((0..9000).map(|line| numbered_pattern(line % 7000) + "\n")),
    );
    let reports = [1, 8].map(|jobs| {
        let mut command = sandbox.command(crate::support::PATVOX);
        command
            .args(["audit", "long.txt", "--out", "out", "-j", &jobs.to_string()])
            .arg(repository("corpora/rules"));
        let printed = command.output().unwrap().stdout;
        (
            printed,
            ["assets", "findings", "summary", "skipped"]
                .map(|name| sandbox.read(&format!("out/{name}.csv"))),
        )
    });
    assert!(reports[0] == reports[1]);
}

#[test]
fn a_list_read_in_pieces_gives_what_it_gives_when_read_whole() {
    let padding = " ".repeat(300);
    let mut text = String::new();
    for line in 0..5000 {
        let pattern =
            if line % 997 == 0 { CUT_SHORT.to_owned() } else { numbered_pattern(line % 4990) };
        write!(text, "{pattern}{padding}\r\n{}", if line % 50 == 0 { "# a note\r\n" } else { "" })
            .unwrap();
    }
    let whole = patvox::check::rows(
        &patvox::input::identify(text.as_bytes().into(), "a".as_ref(), None).model,
    );
    let findings = whole.iter().flat_map(|asset| &asset.findings);
    let expected: Vec<_> = findings
        .map(|finding| {
            format!(
                "{} {}",
                finding.first().position.as_ref().unwrap().line,
                finding.first().message
            )
        })
        .collect();
    assert_eq!(expected.len(), 6 + 9);

    let sandbox = Sandbox::new();
    sandbox
        .write("a.txt", &text)
        .write("b.txt", patvox_codec::Encoding::Utf16Le.encode(text.replace('\n', "")));
    // Each later copy meets patterns that the batch has seen, but its own file has not.
    sandbox.pipe("audit a.txt b.txt - --out out", text.as_bytes());
    assert_eq!(sandbox.columns("findings", "line message"), [&expected[..]; 3].concat());
    assert_eq!(sandbox.columns("assets", "path duplicate_of")[5001], "b.txt a.txt#line 3");
}

#[test]
fn a_check_that_did_not_run_leaves_its_cell_empty() {
    let sandbox = Sandbox::new();
    sandbox.write("list.txt", "good ABMIVVU\ndirty ABMIVVV\nslack ABMIVVUA\ncut ABMIVQ");
    sandbox
        .write_json("ok.json", &document(json!({})))
        .write_json("size.json", &document(json!({"size": 2})));
    sandbox
        .write("split.bin", corpus("rules/source-split-runs/trips-254-then-2.bin"))
        .write("text.json", "{");
    sandbox.run("audit . --out out");
    let cells = sandbox.rows("assets").into_iter().map(|row| {
        ["kind", "status", "decodes", "canonical", "trailing_bits", "budget"]
            .map(|column| &*row[column])
            .join(",")
    });
    assert_eq!(
        Vec::from_iter(cells),
        [
            "pattern,pass,yes,yes,clean,ok",
            "pattern,fail,yes,no,dirty,ok",
            "pattern,warn,yes,no,clean,ok",
            "pattern,fail,no,,,ok",
            "document,pass,yes,yes,,ok",
            "document,fail,no,,,",
            "source,warn,yes,no,,ok",
            "other,fail,,,,",
        ]
    );
    let summary = sandbox.columns("summary", "rule assets violations result");
    for row in [
        "pattern-slack 3 1 warn",
        "pattern-truncated-header 3 0 pass",
        "pattern-truncated-payload 4 1 fail",
        "rig-parent 0 0 not-applicable",
        "budget-source 2 0 pass",
        "grid-out-of-bounds 1 0 pass",
    ] {
        assert!(summary.iter().any(|line| line == row), "{row}");
    }
}

#[test]
fn a_rule_that_another_error_kept_from_being_decided_does_not_pass() {
    let footprint = json!({"footprint": {"sizeX": 9, "sizeY": 9, "cells": [0]}});
    let changed = |changes| document(changes).to_string().into_bytes();
    let no_frames = b"\x03\0\x01\0\x01\0\x01\0\x01\0\0\0\0\x04\x01\0";
    let entry = |fields| catalogue(&[("bars", STRIPES, fields)]);
    let offer = entry(json!({"colorPalettes": [{"name": "ink", "isArchived": false}]}));
    let broken =
        |catalogue, section: &str| merged(catalogue, &json!({section: 1})).to_string().into_bytes();
    for (name, contents, undecided, decided) in [
        ("a.txt", b"junk!".to_vec(), "pattern-unsupported-version", "list-name"),
        ("a.bin", Vec::new(), "source-schema", "budget-source"),
        ("a.bin", no_frames.to_vec(), "source-rle", "budget-source"),
        ("a.json", b"{]".to_vec(), "json-depth", "file-unreadable"),
        (
            "a.json",
            changed(json!({"size": 2, "behavior": footprint})),
            "behavior-footprint",
            "json-depth",
        ),
        ("a.json", changed(json!({"skeleton": {"bones": [1]}})), "rig-parent", "grid-row"),
        ("a.json", broken(offer, "colorPalettes"), "catalogue-unknown-palette", "catalogue-name"),
        (
            "a.json",
            broken(entry(json!({"role_group": "x"})), "role_groups"),
            "catalogue-unknown-role",
            "catalogue-name",
        ),
    ] {
        let sandbox = Sandbox::new();
        assert_eq!(sandbox.write(name, contents).run(&format!("audit {name} --out out")).code, 1);
        let summary = sandbox.columns("summary", "rule result");
        assert!(summary.contains(&format!("{undecided} not-applicable")), "{undecided}");
        assert!(summary.contains(&format!("{decided} pass")), "{decided}");
    }
}

#[test]
fn a_map_too_large_to_measure_is_over_budget_by_no_stated_share() {
    let zones = json!({"zones": {"zones": [], "note": vec![0; 200_001]}});
    let sandbox = Sandbox::new();
    sandbox.write("a.json", document(zones).to_string()).run("audit a.json --out out");
    assert_eq!(sandbox.columns("assets", "budget budget_used_pct"), ["over"]);
}

#[test]
fn json_has_one_verdict_whether_it_is_named_or_met_in_a_walk() {
    for (json, code) in [
        (json!({"patterns": {}, "players": [{"patternData": "junk!"}]}), 1),
        (json!({"pattern": {"kind": "grid"}, "players": [{"patternData": STRIPES}]}), 0),
        (json!({"patterns": {"bars": {"patternData": STRIPES}}}), 0),
        (json!({"pattern": {"bars": {"pattern": "BBMIVVU"}}}), 1),
        (json!({"patterns": {"BBMIVVU": {"name": "bars"}}}), 1),
        (json!({"patterns": {"bars": {"name": "bars", "pattern": "ABM!IVVU"}}}), 1),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write_json("a.json", &json);
        assert_eq!(
            ["audit a.json", "audit ."].map(|line| sandbox.run(line).code),
            [code; 2],
            "{json}"
        );
    }
}

#[test]
fn one_asset_with_many_faults_gives_one_finding_with_a_count() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.json",
        document(json!({"frames": [{"voxels": vec![[9, 0, 0, 1]; 50_000]}]})).to_string(),
    );
    sandbox.run("audit a.json --out out");
    assert_eq!(
        sandbox.columns("findings", "rule pointer count"),
        ["grid-out-of-bounds /frames/0/voxels/0/0 50000"]
    );
}

#[test]
#[cfg(unix)]
fn an_absolute_exclusion_may_lead_through_a_link() {
    let sandbox = Sandbox::new();
    sandbox.write("real/good.txt", STRIPES).write("real/old/cut.txt", CUT_SHORT);
    std::os::unix::fs::symlink("real", sandbox.path("link")).unwrap();
    let old = sandbox.path("link/old");
    assert_eq!(sandbox.run(&format!("audit link --exclude {}", old.display())).code, 0);
}
