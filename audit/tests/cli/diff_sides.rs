//! What `patvox diff` takes as a side: files, folders and revisions, readable or not.

use serde_json::json;

use crate::diff::{CHECKS, changes_in};
use crate::support::{STRIPES, Sandbox, document, numbered_pattern};

#[test]
fn folders_are_compared_on_disk_or_in_git() {
    let sandbox = Sandbox::new();
    for side in ["old", "art"] {
        sandbox.write_json(&format!("{side}/peg.json"), &document(json!({})));
        for (name, contents) in [
            ("gone.txt", CHECKS),
            ("moved.txt", STRIPES),
            ("notes.md", side),
            ("torn.json", "{"),
            ("tears.txt", "ABMIDw8"),
        ] {
            sandbox.write(format!("{side}/{name}"), contents);
        }
    }
    sandbox.commit("2026-01-01", "Add the art");
    sandbox.run("convert art/peg.json --to source -o art/peg.bin");
    for name in ["gone.txt", "moved.txt", "peg.json"] {
        std::fs::remove_file(sandbox.path("art").join(name)).unwrap();
    }
    sandbox
        .write("art/sub/there.txt", STRIPES)
        .write("art/new.txt", numbered_pattern(1))
        .write("art/torn.json", "[");
    let expected = [
        "gone.txt removed",
        "new.txt added",
        "peg.bin metadata-changed",
        "peg.bin re-encoded",
        "sub/there.txt renamed",
        "torn.json new-finding",
    ];
    assert_eq!(changes_in(&sandbox, "old art", "path change"), expected);
    assert_eq!(changes_in(&sandbox, "HEAD:art art", "path change"), expected);
    assert_eq!(
        sandbox.pipe("diff HEAD:art/moved.txt - --fail-on any", b"ABMIVVU\r\n").stdout,
        "no changes\n"
    );
}

#[test]
fn a_side_that_cannot_be_read_is_never_no_changes() {
    let sandbox = Sandbox::new();
    sandbox
        .write("cut.json", "{\"patterns\": {")
        .write("other.json", "{}")
        .write("page", "<html>\n502 from the API\n</html>");
    sandbox.write("empty.txt", "").write("docs/a.md", "").commit("2026-01-01", "Start");
    for side in [
        "cut.json",
        "other.json",
        "page",
        "empty.txt",
        "docs",
        "gone.json",
        "HEAD:gone.json",
        "nope:cut.json",
    ] {
        let run = sandbox.run(&format!("diff {side} {side} --fail-on never"));
        assert_eq!((run.code, &*run.stdout), (2, ""), "{side}");
    }
}

#[test]
fn unrelated_blueprints_with_like_names_are_not_paired() {
    let sandbox = Sandbox::new();
    sandbox
        .write_json("old/peg.v1.json", &document(json!({})))
        .write_json("new/peg.v2.json", &document(json!({"rotations": 1})));
    assert_eq!(
        changes_in(&sandbox, "old new", "path change"),
        ["peg.v1.json removed", "peg.v2.json added"]
    );
}

#[test]
#[cfg(unix)]
fn a_clean_checkout_with_links_does_not_differ_from_its_commit() {
    let sandbox = Sandbox::new();
    sandbox.write("store/a.txt", STRIPES).write("art/b.txt", CHECKS);
    for (link, target) in [("art/link.txt", "../store/a.txt"), ("art/folder", "../store")] {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
    }
    sandbox.commit("2026-01-01", "Link");
    assert_eq!(changes_in(&sandbox, "HEAD:art art", "change"), [""; 0]);
}

#[test]
fn a_catalogue_whose_entries_cannot_be_listed_is_an_unreadable_side() {
    let sandbox = Sandbox::new();
    for (name, entries) in [("old.json", json!([STRIPES])), ("new.json", json!([]))] {
        sandbox.write_json(name, &json!({"patterns": entries, "colorPalettes": {}}));
    }
    let run = sandbox.run("diff old.json new.json");
    assert!(run.code == 2 && run.stderr.contains("an object"), "{}", run.stderr);
}

#[test]
fn a_folder_that_is_excluded_yet_named_is_read_on_both_sides() {
    let sandbox = Sandbox::new();
    sandbox
        .write("patvox.toml", "exclude = ['vendor', 'draft.txt']")
        .write("vendor/draft.txt", STRIPES);
    sandbox
        .write("vendor/a.txt", format!("bars {STRIPES}\nchecks {CHECKS}"))
        .commit("2026-01-01", "start");
    sandbox.write("vendor/a.txt", format!("bars {STRIPES}"));
    assert_eq!(changes_in(&sandbox, "HEAD:vendor vendor", "change item"), ["removed checks"]);
}
