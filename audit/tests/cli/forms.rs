//! Patterns and blueprints as people keep them, and the files that only look like them.

use patvox::check;
use patvox::input::{Standing, identify};
use serde_json::json;

use crate::support::{STRIPES, Sandbox, document, numbered_pattern};

/// A file's name and text, and the items of its rows. `$1` to `$3` stand for patterns.
const FORMS: [(&str, &str, &str); 13] = [
    ("a.csv", "id,code,note\r\n7,$1,\"two\nlines\"\r\n8,$2,\r\n9,$3,x\r\n", "7|8|9"),
    ("a.csv", "Autumn;\n\nPattern;Name\n$1;\"a \"\"b\"\"\"\n$2;c\n$3;d\n", "a \"b\"|c|d"),
    ("a.tsv", "a\t$1\t#ff0000\nb\t$2\t#00ff00\nc\t$3\tAAAAAA\n", "a|b|c"),
    (
        "a.md",
        "Ours:\n\n|Name|Code|\n|:-|--|\n|a|`$1`|\n|b|`$2`|\n|c|`$3`|\n\n|Size|Use|\n|--|--|\n|4|flags|\n",
        "a|b|c",
    ),
    ("a.txt", "Patterns for May\na: $1 # old\nb=$2\n- c $3\n", "a|b|c"),
    (
        "a.txt",
        "```$1```\nPrimary #102030\nSecondary #405060\n#$2?primary=fff\n$3?p=fff&s=000\n",
        "line 1|line 4|line 5",
    ),
    ("a.json", r#"{"version": 2, "a": "$1", "b": "$2", "c": "$3"}"#, "a|b|c"),
    ("a.json", r#"{"set": ["$1", "$2", "$3"], "by": "us"}"#, "/set/0|/set/1|/set/2"),
    ("a.json", r#"[["a1", "$1"], ["b1", "$2"], ["c1", "$3"]]"#, "a1|b1|c1"),
    (
        "a.json",
        r#"{"a": {"code": "$1", "by": "x"}, "b": {"code": "$2"}, "c": {"code": "$3"}}"#,
        "a|b|c",
    ),
    ("a.json", r#"{"mine": {"$1": "a", "$2": "b", "$3": "c"}}"#, "a|b|c"),
    (
        "a.jsonl",
        "{\"data\": \"$1\"}\n\n{\"data\": \"$2\"}\n{\"data\": \"$3\", \"name\": \"c\"}\n",
        "line 1|line 3|c",
    ),
    (
        "a.txt",
        "\"$1\": {\"name\": \"a\"},\n\"$2\": {\"name\": \"b\"},\n\"$3\": {\"name\": \"c\"},\n",
        "|a|b|c",
    ),
];

fn filled(form: &str, patterns: [&str; 3]) -> String {
    form.replace("$1", patterns[0]).replace("$2", patterns[1]).replace("$3", patterns[2])
}

#[test]
fn each_form_gives_its_patterns_and_fails_only_the_one_that_is_damaged() {
    let sound = [1, 2, 3].map(numbered_pattern);
    for (name, form, items) in FORMS {
        for damaged in [None, Some(0), Some(1), Some(2)] {
            let patterns =
                [0, 1, 2].map(|at| if damaged == Some(at) { &sound[at][..16] } else { &sound[at] });
            let text = filled(form, patterns);
            let parsed = identify(text.as_bytes().into(), name.as_ref(), None);
            let rows = check::rows(&parsed.model);
            assert_eq!(parsed.standing, Standing::Asset, "{text}");
            assert_eq!(
                Vec::from_iter(rows.iter().map(|row| row.item.to_string())).join("|"),
                items,
                "{text}"
            );
            let faulty = rows.iter().filter(|row| !row.findings.is_empty()).map(|row| row.entry);
            assert_eq!(
                Vec::from_iter(faulty),
                Vec::from_iter(damaged.map(|at| Some(at as u32))),
                "{text}"
            );
        }
    }
}

#[test]
fn each_form_is_mended_in_place() {
    let [first, second] = [1, 2].map(numbered_pattern);
    let sandbox = Sandbox::new();
    for (at, (name, form, _)) in FORMS.into_iter().enumerate() {
        sandbox.write(format!("{at}{name}"), filled(form, [&first, &second, "ABMIVVU="]));
    }
    assert_eq!(sandbox.run("fix . --write").code, 0);
    for (at, (name, form, _)) in FORMS.into_iter().enumerate() {
        let mended = String::from_utf8(sandbox.read(&format!("{at}{name}"))).unwrap();
        assert_eq!(mended, filled(form, [&first, &second, STRIPES]));
    }
}

#[test]
fn blueprints_in_a_list_or_in_lines_get_a_row_each_and_a_broken_line_spoils_no_other() {
    let [good, bad] = [json!({}), json!({"display_name": "Pin", "rotations": 2})].map(document);
    let sandbox = Sandbox::new();
    sandbox
        .write("a.json", json!({"items": [good, bad]}).to_string())
        .write("b.jsonl", format!("{good}\n{{\"cut\n{bad}\n"));
    sandbox.run("audit . --out out");
    assert_eq!(
        sandbox.columns("assets", "item status"),
        ["Peg pass", "Pin fail", "Peg pass", "line 2 fail", "Pin fail"]
    );
    assert_eq!(
        sandbox.columns("findings", "pointer line"),
        ["/items/1/rotations 1", "2", "/rotations 3"]
    );
}

#[test]
fn a_file_with_only_weak_signs_warns_until_it_is_settled() {
    let sandbox = Sandbox::new();
    sandbox
        .write("good.txt", STRIPES)
        .write("axe.json", r#"{"item_type": "axe"}"#)
        .write("lone/empty.json", "");
    assert_eq!(sandbox.run("audit . --out out").code, 0);
    assert_eq!(
        sandbox.columns("findings", "path rule"),
        ["./axe.json file-suspected", "./lone/empty.json file-suspected"]
    );
    assert_eq!(sandbox.run("audit lone").code, 2, "nothing was checked");
    sandbox.write("patvox.toml", "exclude = ['lone']\n[forms]\n'axe.json' = 'payload'");
    assert_eq!(sandbox.run("audit . --out out").code, 1);
    assert_eq!(
        sandbox.columns("assets", "path kind"),
        ["./axe.json payload", "./good.txt pattern"]
    );
}

#[test]
fn a_file_that_shows_nothing_fails_beside_an_asset_whichever_comes_first() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.json", "{\"form")
        .write("m.txt", STRIPES)
        .write("z.bin", [0; 40])
        .run("audit . --out out");
    assert_eq!(
        sandbox.columns("assets", "path status"),
        ["./a.json fail", "./m.txt pass", "./z.bin fail"]
    );
}

#[test]
fn every_command_that_reads_takes_a_revision_or_a_pattern_but_not_a_mistyped_path() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", STRIPES).commit("2026-01-01", "start");
    sandbox.write("a.txt", "junk");
    for command in ["audit", "show", "fix", "diff ABMIVVU", "convert --to grid"] {
        let codes = ["HEAD:a.txt", STRIPES, "Art", "ABMIVVU.txt", "HEAD:b.txt"]
            .map(|input| sandbox.run(&format!("{command} {input}")).code);
        assert_eq!(codes, [0, 0, 2, 2, 2], "{command}");
    }
}

#[test]
fn a_walk_leaves_out_what_git_ignores_and_a_hook_what_it_does_not_track() {
    let sandbox = Sandbox::new();
    sandbox.write(".gitignore", "/dist\n").commit("2026-01-01", "start");
    sandbox
        .write("dist/old.txt", STRIPES)
        .write("dist/kept.txt", STRIPES)
        .write("draft.txt", STRIPES);
    assert_eq!(sandbox.run("audit --tracked").code, 0, "there need be no asset yet");
    sandbox.git(&["add", "-f", "dist/kept.txt"], "2026-01-01");
    for (option, audited) in [("--tracked", 1), ("", 2), ("--no-ignore", 3)] {
        assert!(
            sandbox.run(&format!("audit {option}")).stdout.starts_with(&format!("{audited} asset")),
            "{option}"
        );
    }
}

#[test]
fn no_value_in_a_place_of_patterns_is_passed_over() {
    for (name, text, standing, rows) in [
        ("a.txt", "ADEYehiGecQSnhs", Standing::Asset, 1),
        ("a.txt", "ABA", Standing::Suspected, 1),
        ("a.csv", "AFIMgeg_cewmpA;a\nABMIVVU;b\n", Standing::Asset, 2),
        ("a.csv", "HIYrxbaGu4EQaZs7b6_ecwVtw;a\nABMIVVU;b\n", Standing::Asset, 2),
        ("a.csv", "a,ABMIVVU,ok\nb,ABMIpaU,\"5 inch\nc,ABMIVQ,x\n", Standing::Asset, 3),
        ("a.csv", "colour,pattern\n#ff0000,ABMIVQ\nred,ABMIVVU\n# a,ABMIVQ", Standing::Asset, 2),
        ("a.json", r#"{"a": "ABMIVVU", "b": "ABMIpaU", "title": "ABMIVQ"}"#, Standing::Asset, 3),
        (
            "a.csv",
            "name,code,price\n,,coins\na,ABMIVVU,1\nb,,2\nc,ABMIpaU,3\nTotal,,6",
            Standing::Asset,
            3,
        ),
        ("a.json", r#"["ABMIVVU", null, "ABMIpaU", 5]"#, Standing::Asset, 4),
        ("a.json", r#"{"a": "ABMIVVU", "b": "ABE"}"#, Standing::Asset, 2),
        ("a.json", r#"[{"data": "later"}, {"data": "ABMIVVU"}]"#, Standing::Asset, 2),
    ] {
        let parsed = identify(text.as_bytes().into(), name.as_ref(), None);
        assert_eq!((parsed.standing, check::rows(&parsed.model).len()), (standing, rows), "{text}");
    }
}
