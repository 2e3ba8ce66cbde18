//! `patvox.toml`.

use crate::support::{CUT_SHORT, PATVOX, Run, STRIPES, Sandbox};

const WAIVER: &str =
    "[[waivers]]\nrule = \"pattern-truncated-payload\"\nreason = \"mended upstream\"\n";

fn with_config(config: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("patvox.toml", config)
        .write("art/old/a.txt", format!("one {CUT_SHORT}\ntwo {CUT_SHORT}"))
        .write("art/b.txt", "ABMIVVUA");
    sandbox
}

#[test]
fn a_changed_level_decides_the_verdict_and_is_stated_in_every_format() {
    let sandbox = with_config(
        "[rules]\npattern-truncated-payload = \"off\"\npattern-slack = \"info\"\npattern-solid = \"info\"",
    );
    let run = sandbox.run("audit art --out out --fail-on warning");
    assert_eq!(run.code, 0);
    let statement = "patvox.toml changes levels: pattern-slack is info, not warning; pattern-truncated-payload is off, not error";
    for format in ["text", "text -q", "github", "sarif"] {
        assert!(
            sandbox.run(&format!("audit art --format {format}")).stdout.contains(statement),
            "{format}"
        );
    }
    for format in ["text", "json", "markdown"] {
        let printed = sandbox.run(&format!("diff art/b.txt art/b.txt --format {format}")).stdout;
        assert!(printed.contains(statement), "{format}");
    }
    let summary = sandbox.columns("summary", "rule severity default_severity violations result");
    assert!(summary.contains(&"pattern-truncated-payload off error 2 not-applicable".to_owned()));
    let rules = &sandbox.run("audit art --format json").json()["rules"];
    assert_eq!(
        rules
            .as_array()
            .unwrap()
            .iter()
            .filter(|rule| rule["severity"] != rule["default_severity"])
            .count(),
        2
    );
}

#[test]
fn a_waived_finding_stays_in_the_reports_with_its_reason() {
    let sandbox = with_config(&format!("{WAIVER}path = \"art/old\"\nitem = \"one\""));
    assert_eq!(sandbox.run("audit art/old --out out").code, 1);
    assert_eq!(sandbox.columns("findings", "item waived"), ["one mended upstream", "two"]);
    assert_eq!(sandbox.columns("assets", "item status errors"), ["one pass 0", "two fail 1"]);
    assert_eq!(
        sandbox.columns("summary", "rule violations waived")[0],
        "pattern-truncated-payload 1 1"
    );
    let results = &sandbox.run("audit art/old --format sarif").json()["runs"][0]["results"];
    // GitHub would show a suppressed result as an open alert.
    assert_eq!(results.as_array().unwrap().len(), 1);
}

#[test]
fn the_file_is_found_above_and_its_globs_start_from_its_own_folder() {
    let sandbox =
        with_config(&format!("exclude = [\"art/b.*\"]\n{WAIVER}path = \"art/old/*.txt\""));
    let run = Run::from(
        sandbox.command(PATVOX).current_dir(sandbox.path("art")).arg("audit").output().unwrap(),
    );
    assert_eq!(run.code, 0);
    assert!(
        run.stdout
            .ends_with("2 assets: 2 passed, 0 warned, 0 failed, 1 skipped; 2 findings waived\n"),
        "{}",
        run.stdout
    );
}

#[test]
fn a_waiver_that_matches_nothing_is_reported() {
    let sandbox = with_config("");
    sandbox
        .write("other.toml", format!("\u{feff}{WAIVER}item = \"gone\""))
        .write("good.txt", STRIPES);
    assert_eq!(
        sandbox.run("audit good.txt --config other.toml --fail-on warning").code,
        0,
        "the run did not look where the waiver points"
    );
    assert_eq!(
        sandbox.run("audit . --exclude art --config other.toml --out out --fail-on warning").code,
        1
    );
    assert_eq!(
        sandbox.columns("findings", "path rule severity line"),
        ["other.toml waiver-unused warning 2"]
    );
}

#[test]
fn a_slip_in_the_file_stops_the_run_and_says_where() {
    for (config, complaint) in [
        ("exclud = []", "1:1: there is no key \"exclud\"; did you mean \"exclude\"?"),
        (
            "[rules]\npattern_slack = \"off\"",
            "2:1: there is no rule \"pattern_slack\"; did you mean \"pattern-slack\"?",
        ),
        (
            "[rules]\npattern-slack = \"warn\"",
            "2:17: there is no level \"warn\"; did you mean \"warning\"?",
        ),
        (
            "[[waivers]]\nrule = \"pattern-slack\"\nitem = \"a\"\nreason = \" \"",
            "1:1: a waiver needs a reason",
        ),
        (WAIVER, "1:1: a waiver needs a path or an item"),
        ("exclude = \"old\"", "1:11: this must be a list"),
        ("exclude = [\"a[\"]", "1:11: error parsing glob"),
        ("exclude = [", "1:12: "),
    ] {
        let run = with_config(config).run("audit art");
        assert!(
            run.code == 2 && run.stderr.starts_with(&format!("error: patvox.toml:{complaint}")),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn a_waiver_excuses_nothing_after_its_day() {
    for (expires, code) in [("2999-12-31", 0), ("2020-02-29", 1), ("2021-02-29", 2)] {
        let waiver =
            "[[waivers]]\nrule = 'pattern-truncated-payload'\npath = 'art'\nreason = 'Old.'";
        let run = with_config(&format!("{waiver}\nexpires = '{expires}'")).run("audit art");
        assert_eq!((run.code, run.stdout.contains("waiver-expired")), (code, code == 1));
    }
}
