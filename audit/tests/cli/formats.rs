//! What an audit prints, in each format.

use serde_json::json;
use snapbox::{IntoData, assert_data_eq, str};

use crate::support::{CUT_SHORT, STRIPES, Sandbox, catalogue, numbered_pattern};

const AWKWARD_NAMES: [&str; 7] =
    ["=1+1", "-w-", "<script>", "two\n::error::lines", "\u{1b}[31mred", "007", "a,\"b\""];

fn awkward() -> Sandbox {
    let sandbox = Sandbox::new();
    let records = AWKWARD_NAMES.map(|name| json!({"name": name, "patternData": CUT_SHORT}));
    sandbox.write_json("a b,c.json", &json!(records));
    sandbox
}

#[test]
fn a_finding_in_a_file_of_one_line_has_its_column_and_a_short_excerpt() {
    let sandbox = Sandbox::new();
    let entries = [
        ("bars", STRIPES, json!({"artist": "Zoë"})),
        ("cut", CUT_SHORT, json!({})),
        ("slack", "ABMIDw8A", json!({})),
    ];
    let run = sandbox
        .write("cosmetics.json", catalogue(&entries).to_string())
        .run("audit cosmetics.json");
    assert_eq!(run.code, 1);
    assert_data_eq!(run.stdout, str![[r#"
cosmetics.json:1:1: info[catalogue-outdated] this catalogue suits an older game; today's would also need a "flags" section, and "rarity" on each pattern
  | {"patterns":{"bars":{"artist":"Zoë","name":"bars","pattern":"ABMIVVU","...
  | ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
cosmetics.json:1:117: error[pattern-truncated-payload] cut: the bitmap has 1 byte; 4x4 needs 2, so the string may have been cut short (the game discards the whole catalogue for this)
  | ...{"name":"cut","pattern":"ABMIVQ","product":null},"slack"...
  |                            ^^^^^^^^
cosmetics.json:1:176: warning[pattern-slack] slack: 1 byte follows the bitmap; the game ignores slack, but a canonical pattern has none
  | ...name":"slack","pattern":"ABMIDw8A","product":null}}}
  |                            ^^^^^^^^^^
4 assets: 2 passed, 1 warned, 1 failed, 0 skipped

"#]].raw());
}

#[test]
fn the_cap_changes_what_is_printed_and_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.txt",
        String::from_iter((0..5).map(|number| numbered_pattern(number) + "AA\n")) + CUT_SHORT,
    );
    let run = sandbox.run("audit a.txt --max-findings 1 --out out");
    assert_eq!((run.code, sandbox.rows("findings").len()), (1, 6));
    assert_eq!(
        (run.stdout.matches("warning[").count(), run.stdout.matches("error[").count()),
        (1, 1)
    );
    assert!(run.stdout.contains("4 more findings not shown"));
    assert_eq!(
        sandbox.run("audit a.txt -q").stdout,
        "6 assets: 0 passed, 5 warned, 1 failed, 0 skipped\n"
    );
}

#[test]
fn a_long_run_closes_with_a_tally_that_takes_the_place_of_its_infos() {
    let sandbox = Sandbox::new();
    sandbox.write("patvox.toml", "rules = { pattern-duplicate = 'info' }");
    sandbox.write("a.txt", "ABMIVVU\n".repeat(41) + CUT_SHORT);
    let printed = sandbox.run("audit a.txt").stdout;
    let tally = "findings by rule:\n   1 error   pattern-truncated-payload\n  40 info    pattern-duplicate\n40 more";
    assert!(printed.contains(tally) && printed.matches("a.txt:").count() == 1, "{printed}");
    let printed = sandbox.run("audit a.txt --max-findings 41").stdout;
    assert!(!printed.contains("by rule") && printed.matches("a.txt:").count() == 41, "{printed}");
}

#[test]
fn sarif_has_paths_from_the_top_of_the_checkout_and_no_waived_finding() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "patvox.toml",
        "waivers = [{ rule = 'pattern-slack', item = 'a', reason = 'Old.' }]",
    );
    sandbox.write("art/a.txt", "a ABMIVVUA\nb ABMIDw8A").commit("2026-03-01", "Start");
    let mut command = sandbox.command(crate::support::PATVOX);
    command.current_dir(sandbox.path("art")).args(["audit", "--format", "sarif"]);
    let sarif = crate::support::Run::from(command.output().unwrap()).json();
    let [result] = &sarif["runs"][0]["results"].as_array().unwrap()[..] else { panic!("{sarif}") };
    assert_eq!(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "art/a.txt");
}

#[test]
fn fail_on_sets_the_exit_status() {
    let sandbox = Sandbox::new();
    sandbox
        .write("info.txt", "AAAAAA")
        .write("warning.txt", "ABMIVVUA")
        .write("error.txt", CUT_SHORT);
    for (level, codes) in [("never", [0, 0, 0]), ("error", [0, 0, 1]), ("warning", [0, 1, 1])] {
        let code = |file| sandbox.run(&format!("audit {file}.txt --fail-on {level}")).code;
        assert_eq!(["info", "warning", "error"].map(code), codes, "{level}");
    }
}

#[test]
fn names_stay_text_in_a_spreadsheet() {
    let sandbox = awkward();
    sandbox.run("audit . --out out --excel");
    assert!(sandbox.read("out/assets.csv").starts_with("\u{feff}path,item,".as_bytes()));
    let items =
        ["'=1+1", "'-w-", "<script>", "two\n::error::lines", "\\u{1b}[31mred", "'007", "a,\"b\""];
    assert_eq!(sandbox.columns("assets", "item"), items);
}

#[test]
fn names_stay_text_in_a_terminal_that_takes_colour() {
    let sandbox = awkward();
    let output = sandbox
        .command(crate::support::PATVOX)
        .env_remove("NO_COLOR")
        .env("CLICOLOR_FORCE", "1")
        .arg("audit")
        .output();
    let printed = String::from_utf8(output.unwrap().stdout).unwrap();
    assert!(
        printed.contains("\u{1b}[1m")
            && !printed.contains("\u{1b}[31mred")
            && !printed.contains("\n::error")
    );
    assert!(printed.contains("\\u{1b}[31mred: ") && printed.contains("two\\n::error::lines: "));
}

#[test]
fn json_has_the_exact_names_and_one_run_also_writes_the_reports() {
    let sandbox = awkward();
    let report = sandbox.write("notes.md", "").run("audit . --format json --out out").json();
    let items =
        report["assets"].as_array().unwrap().iter().map(|asset| asset["item"].as_str().unwrap());
    assert_eq!(Vec::from_iter(items), AWKWARD_NAMES);
    assert_eq!(report["version"], 1);
    assert_eq!(report["assets"][0]["findings"][0]["pointer"], "/0/patternData");
    assert_eq!(report["skipped"][0]["path"], "./notes.md");
    assert_eq!(
        (&report["summary"]["ok"], &report["summary"]["failed"]),
        (&json!(false), &json!(7))
    );
    assert_eq!(sandbox.rows("assets").len(), 7);
}

#[test]
fn a_name_cannot_start_an_annotation_of_its_own() {
    let printed = awkward().run("audit . --format github").stdout;
    let (errors, rest): (Vec<_>, Vec<_>) =
        printed.lines().partition(|line| line.starts_with("::error "));
    assert_eq!(
        (errors.len(), rest.len()),
        (7, 6 + 1),
        "an error each, a notice for each bad name, and the closing line"
    );
    assert!(errors[3].starts_with("::error file=a b%2Cc.json,line=16,col=20,title=pattern-truncated-payload::two%0A::error::lines: "));
    assert!(!printed.contains('\u{1b}'));
}

#[test]
fn sarif_has_every_rule_and_a_place_for_every_result() {
    let run = &awkward().run("audit . --format sarif").json()["runs"][0];
    assert_eq!(
        run["tool"]["driver"]["rules"].as_array().unwrap().len(),
        patvox::rules::all().count()
    );
    let result = &run["results"][2];
    assert_eq!(
        (&result["ruleId"], &result["level"]),
        (&json!("pattern-truncated-payload"), &json!("error"))
    );
    assert!(result["message"]["text"].as_str().unwrap().starts_with("<script>: "));
    let place = json!({"artifactLocation": {"uri": "a%20b%2Cc.json"}, "region": {"startLine": 12, "startColumn": 20}});
    assert_eq!(result["locations"][0]["physicalLocation"], place);
}

#[test]
fn sarif_keeps_the_errors_when_there_are_more_results_than_code_scanning_takes() {
    let sandbox = Sandbox::new();
    let run = &sandbox
        .write("a.txt", "ABMIVVU\n".repeat(5001) + CUT_SHORT)
        .run("audit a.txt --format sarif")
        .json()["runs"][0];
    assert_eq!(
        (run["results"].as_array().unwrap().len(), &run["results"][0]["level"]),
        (5000, &json!("error"))
    );
    let notice = &run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"];
    assert!(notice.as_str().unwrap().starts_with("1 finding"));
}

#[test]
fn json_escapes_whatever_would_control_a_terminal() {
    let (sandbox, name) = (Sandbox::new(), "é\u{9b}31m\u{202e}\u{7f}");
    sandbox
        .write_json("a.json", &json!({"name": name, "patternData": CUT_SHORT}))
        .write("b.txt", STRIPES);
    for command in [
        "audit a.json --format json",
        "audit a.json --format sarif",
        "diff b.txt a.json --format json",
    ] {
        assert!(sandbox.run(command).stdout.contains("é\\u009b31m\\u202e\\u007f"), "{command}");
    }
    assert_eq!(sandbox.run("audit a.json --format json").json()["assets"][0]["item"], name);
}
