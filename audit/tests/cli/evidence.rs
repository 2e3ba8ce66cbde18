//! Fingerprints, baselines and manifests.

use patvox::digest::Digest;
use serde_json::json;

use crate::support::{CUT_SHORT, PATVOX, Run, STRIPES, Sandbox, document};

/// A sandbox whose file has been audited into `before`.
fn with_baseline(name: &str, contents: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.write(name, contents).run("audit art --out before").code, 1);
    sandbox
}

/// The exit status, and the counts of new, known and fixed findings.
fn against_baseline(sandbox: &Sandbox, paths: &str) -> (i32, [Option<u64>; 3]) {
    let run = sandbox.run(&format!("audit {paths} --baseline before --format json"));
    (run.code, ["new", "known", "fixed"].map(|key| run.json()["summary"]["baseline"][key].as_u64()))
}

fn assert_movement(sandbox: &Sandbox, paths: &str, code: i32, counts: [u64; 3]) {
    assert_eq!(against_baseline(sandbox, paths), (code, counts.map(Some)), "{paths}");
}

/// A document with a voxel off its canvas at each of these x.
fn strays(xs: impl IntoIterator<Item = u32>) -> String {
    let voxels = Vec::from_iter(xs.into_iter().map(|x| [x, 0, 0, 1]));
    document(json!({"frames": [{"voxels": voxels}]})).to_string()
}

#[test]
fn a_known_finding_is_marked_and_does_not_count_however_its_path_is_spelled() {
    let sandbox = with_baseline("art/a.txt", &format!("cut {CUT_SHORT}\nmended AB"));
    sandbox.write("art/a.txt", format!("mended {STRIPES}\n\ncut   {CUT_SHORT}"));
    for paths in [".", "./art/a.txt", "art/../art", sandbox.path("art").to_str().unwrap()] {
        assert_movement(&sandbox, paths, 0, [0, 1, 1]);
    }
    let run = sandbox.run("audit art --baseline before --out out");
    assert!(run.stdout.contains("against the baseline, 0 new, 1 known, 1 fixed"), "{}", run.stdout);
    assert_eq!(sandbox.columns("findings", "item severity baseline"), ["cut error known"]);
    assert!(
        sandbox
            .columns("summary", "rule violations known")
            .contains(&"pattern-truncated-payload 0 1".into())
    );
}

#[test]
fn another_value_name_file_or_copy_is_a_new_fault() {
    for (name, contents, counts) in [
        ("art/a.txt", "cut ABMIVA\nABMIDw", [1, 1, 1]),
        ("art/a.txt", "other ABMIVQ\nABMIDw", [1, 1, 1]),
        ("art/a.txt", "cut ABMIVQ\nABMIDw\nABMIDw", [1, 2, 0]),
        ("art/b.txt", "cut ABMIVQ", [1, 2, 0]),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("patvox.toml", "forms = { '**/*.txt' = 'list' }");
        sandbox.write("art/a.txt", "cut ABMIVQ\nABMIDw").run("audit art --out before");
        assert_movement(sandbox.write(name, contents), "art", 1, counts);
    }
}

#[test]
fn a_finding_is_known_only_if_every_place_is_and_there_are_no_more() {
    let sandbox = with_baseline("art/b.json", &strays([7, 8]));
    for (xs, code) in [(&[8, 7][..], 0), (&[8], 0), (&[7, 9], 1), (&[7, 8, 8], 1)] {
        sandbox.write("art/b.json", strays(xs.iter().copied()));
        assert_eq!(against_baseline(&sandbox, "art").0, code, "{xs:?}");
    }
    let sandbox = with_baseline("art/b.json", &strays(10..40));
    assert_movement(&sandbox, "art", 0, [0, 1, 0]);
    assert_movement(sandbox.write("art/b.json", strays(10..41)), "art", 1, [1, 0, 0]);
}

#[test]
fn a_finding_is_fixed_if_its_file_is_gone_and_not_if_nothing_looked_for_it() {
    let sandbox = with_baseline("art/b.json", &strays([7]));
    assert_movement(sandbox.write("good.txt", STRIPES), "good.txt", 0, [0, 0, 0]);
    sandbox.write("patvox.toml", "rules = { grid-out-of-bounds = 'off' }");
    assert_movement(&sandbox, "art", 0, [0, 0, 0]);
    std::fs::remove_file(sandbox.path("art/b.json")).unwrap();
    assert_movement(sandbox.write("patvox.toml", ""), ".", 0, [0, 0, 1]);
}

#[test]
fn a_report_of_the_first_release_is_a_baseline() {
    let sandbox = Sandbox::new();
    let header = "path,item,rule,severity,pointer,line,column,offset,count,message,waived";
    let row = "./a.txt,'007,pattern-truncated-payload,error,,1,5,4,1,cut short,";
    sandbox.write("before/findings.csv", format!("\u{feff}{header}\n{row}\n"));
    assert_movement(sandbox.write("a.txt", "007 ABMIVQ"), "a.txt", 0, [0, 1, 0]);
    assert_movement(sandbox.write("a.txt", "008 ABMIVQ"), "a.txt", 1, [1, 0, 1]);
}

#[test]
fn what_is_no_report_is_refused_as_a_baseline() {
    let sandbox = Sandbox::new();
    let damaged = "path,item,rule,pointer,count,fingerprint\na,b,c,,1,12";
    for (contents, cause) in [("", "no column"), ("a,b\n1,2", "no column"), (damaged, "row 2")] {
        sandbox.write("a.txt", STRIPES).write("before/findings.csv", contents);
        let run = sandbox.run("audit a.txt --baseline before");
        assert!(run.code == 2 && run.stderr.contains(cause), "{}", run.stderr);
    }
}

#[test]
fn every_format_has_the_fingerprint_that_baselines_already_hold() {
    const FINGERPRINT: &str = "775335415af9f86f";
    let sandbox = Sandbox::new();
    sandbox.write("a.patterns", [CUT_SHORT; 2].join("\n"));
    let json = sandbox.run("audit . --format json --out out").json();
    assert_eq!(sandbox.columns("findings", "fingerprint"), [FINGERPRINT; 2]);
    assert_eq!(json["assets"][0]["findings"][0]["fingerprint"], FINGERPRINT);
    let results = &sandbox.run("audit a.patterns --format sarif").json()["runs"][0]["results"];
    let ids = [0, 1].map(|at| &results[at]["partialFingerprints"]["primaryLocationLineHash"]);
    assert_eq!(ids, [&json!(FINGERPRINT), &json!(format!("{FINGERPRINT}:2"))]);
}

fn audit_with_manifest(sandbox: &Sandbox, path: &str, epoch: &str) -> Run {
    let mut command = sandbox.command(PATVOX);
    command.args(["audit", path, "--out", "out", "--manifest", "--html"]);
    command.env("SOURCE_DATE_EPOCH", epoch).output().unwrap().into()
}

#[test]
#[cfg(unix)]
fn a_manifest_has_the_raw_bytes_of_what_was_audited_and_nothing_else() {
    let (sandbox, marked) = (Sandbox::new(), format!("\u{feff}{STRIPES}\r\n"));
    sandbox
        .write("a\\b\n.txt", &marked)
        .write("notes.md", "Hello")
        .write("patvox.toml", "# Strict");
    sandbox.commit("2026-03-01", "Start");
    // The second run meets the reports of the first.
    for _ in 0..2 {
        assert_eq!(audit_with_manifest(&sandbox, ".", "1800000000").code, 0);
        let sums = String::from_utf8(sandbox.read("out/SHA256SUMS")).unwrap();
        let line = format!(r"\{}  ./a\\b\n.txt", Digest::of(marked.as_bytes()));
        assert_eq!(Vec::from_iter(sums.lines().skip(1)), [line]);
    }
    let run: serde_json::Value = serde_json::from_slice(&sandbox.read("out/run.json")).unwrap();
    let commit = String::from_utf8(sandbox.read(".git/refs/heads/main")).unwrap();
    let expected = json!({
        "patvox": patvox::VERSION,
        "arguments": ["audit", ".", "--out", "out", "--manifest", "--html"],
        "config": Digest::of(b"# Strict").to_string(),
        "commit": commit.trim(),
        "date": "2027-01-15T08:00:00Z",
    });
    assert_eq!(run, expected);
    let page = String::from_utf8(sandbox.read("out/report.html")).unwrap();
    assert!(page.contains(commit.trim()) && page.contains("2027-01-15 at 08:00:00 UTC"));

    sandbox.commit("2026-04-01", "Keep the reports");
    audit_with_manifest(&sandbox, "HEAD~1:", "0");
    assert!(String::from_utf8(sandbox.read("out/run.json")).unwrap().contains(commit.trim()));
}

#[test]
fn an_old_manifest_goes_with_its_reports_and_a_strangers_stays() {
    let sandbox = Sandbox::new();
    assert_eq!(audit_with_manifest(sandbox.write("a.txt", STRIPES), "a.txt", "soon").code, 2);
    assert_eq!(audit_with_manifest(&sandbox, "a.txt", "0").code, 0);
    sandbox.run("audit a.txt --out out");
    assert!(!sandbox.path("out/SHA256SUMS").exists() && !sandbox.path("out/run.json").exists());

    let theirs = format!("{}  a.txt\n", Digest::of(b""));
    sandbox.write("out/SHA256SUMS", &theirs).run("audit a.txt --out out");
    assert_eq!(audit_with_manifest(&sandbox, "a.txt", "0").code, 2);
    assert_eq!(sandbox.read("out/SHA256SUMS"), theirs.as_bytes());
}

#[test]
fn a_baseline_does_not_outlive_a_waiver_or_call_an_unread_file_fixed() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "patvox.toml",
        "[[waivers]]\nrule = 'pattern-trailing-bits'\npath = 'a.pattern'\nreason = 'Old.'",
    );
    assert_eq!(sandbox.write("a.pattern", "ABMIVVV").run("audit . --out before").code, 0);
    assert_movement(&sandbox, ".", 0, [0, 0, 0]);
    assert_movement(sandbox.write("patvox.toml", ""), ".", 1, [1, 0, 0]);
    assert_movement(sandbox.write("a.pattern", ""), ".", 1, [1, 0, 0]);
}

#[test]
#[cfg(unix)]
fn a_finding_is_fixed_however_the_report_spells_its_path() {
    for name in ["\u{1b}[2J.pattern", "a;=b.pattern", "'a.pattern", "=a.pattern"] {
        let sandbox = Sandbox::new();
        assert_eq!(sandbox.write(name, CUT_SHORT).run("audit . --out before").code, 1);
        assert_movement(&sandbox, ".", 0, [0, 1, 0]);
        assert_movement(sandbox.write(name, STRIPES), ".", 0, [0, 0, 1]);
        assert_movement(sandbox.write(name, ""), ".", 1, [1, 0, 0]);
    }
}
