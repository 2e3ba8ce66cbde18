//! What is generated into the repository stays current. `SNAPSHOTS=overwrite` rewrites it.

use std::fs;

use snapbox::{Data, IntoData, assert_data_eq};

use crate::support::{PATVOX, Run, Sandbox, repository};

fn assert_current(actual: impl IntoData, path: &str) {
    assert_data_eq!(actual, Data::read_from(&repository(path), None).raw());
}

fn run_in_repository(sandbox: &Sandbox, arguments: &str) -> Run {
    let mut command = sandbox.command(PATVOX);
    command
        .current_dir(repository(""))
        .args(arguments.split(' '))
        .arg("--out")
        .arg(sandbox.path("out"));
    command.output().unwrap().into()
}

#[test]
fn the_rules_page_is_current() {
    assert_current(patvox::report::rules_page(), "docs/rules.md");
}

#[test]
fn the_example_reports_are_current() {
    for (corpus, code) in [("samples", 0), ("rules", 1)] {
        let sandbox = Sandbox::new();
        assert_eq!(run_in_repository(&sandbox, &format!("audit corpora/{corpus}")).code, code);
        for report in ["assets", "findings", "summary", "skipped"] {
            let written = fs::read_to_string(sandbox.path(format!("out/{report}.csv"))).unwrap();
            assert_current(written, &format!("reports/examples/{corpus}/{report}.csv"));
        }
    }
}

#[test]
fn a_rule_is_explained_and_a_slip_in_its_id_is_caught() {
    let sandbox = Sandbox::new();
    assert!(
        sandbox
            .run("rules pattern-slack")
            .stdout
            .starts_with("pattern-slack (warning)\n\nNo bytes follow the bitmap.\n")
    );
    assert_eq!(sandbox.run("rules").stdout.lines().count(), patvox::rules::all().count());
    let slip = sandbox.run("rules patern-slack");
    assert_eq!(
        (slip.code, &*slip.stderr),
        (2, "error: there is no rule \"patern-slack\"; did you mean \"pattern-slack\"?\n")
    );
}

#[test]
fn completions_cover_the_commands() {
    let script = Sandbox::new().run("completions bash").stdout;
    assert!(["audit", "history", "--fail-on"].iter().all(|word| script.contains(word)));
}
