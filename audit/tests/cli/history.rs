//! `patvox history`.

use std::fs;

use crate::support::{STRIPES, Sandbox, numbered_pattern};

fn list(names: &[&str]) -> String {
    let line = |(number, name)| format!("{name} {}\n\n\n\n", numbered_pattern(number));
    String::from_iter((0..).zip(names).map(line))
}

fn history(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    let run = sandbox.run(&format!("history {arguments} --out out"));
    assert_eq!(run.code, 0, "{}", run.stderr);
    sandbox.columns("history", "subject path change item")
}

#[test]
fn it_follows_a_rename_survives_a_broken_revision_and_ends_with_one_row_for_a_deletion() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.txt", list(&["one", "two"]))
        .write("keep.txt", STRIPES)
        .commit("2026-05-30", "=create");
    fs::remove_file(sandbox.path("a.txt")).unwrap();
    sandbox.write("art/b.txt", list(&["one", "two"])).commit("2026-05-31", "move");
    sandbox.write("art/b.txt", "{\"cut").commit("2026-06-01", "break");
    sandbox.write("art/b.txt", list(&["one", "two", "three"])).commit("2026-06-02", "mend");
    fs::remove_dir_all(sandbox.path("art")).unwrap();
    sandbox.commit("2026-07-01", "delete");

    let all = [
        "'=create a.txt added one",
        "'=create a.txt added two",
        "break art/b.txt new-finding",
        "mend art/b.txt added three",
        "mend art/b.txt fixed-finding",
        "delete art/b.txt removed",
    ];
    assert_eq!(history(&sandbox, "art/b.txt"), all);
    let first = &sandbox.rows("history")[0];
    assert!(first["commit"].len() >= 40 && first["date"].starts_with("2026-05-30T12:00:00"));
    assert_eq!(history(&sandbox, "art/b.txt --range HEAD~2..HEAD~1"), all[3..5]);
    assert_eq!(history(&sandbox, "art/b.txt --range HEAD~4"), all[..2], "before the rename");
    assert_eq!(
        history(&sandbox, "art/b.txt --since 2026-06 --impact visible"),
        [all[2], all[3], all[5]]
    );
}

/// The rows of the merge, given the file at the start, on each branch and once they are merged.
fn merge_rows([start, side, main, merged]: [String; 4]) -> Vec<String> {
    let (sandbox, day) = (Sandbox::new(), "2026-01-01");
    sandbox.write("a.txt", start).commit(day, "start");
    sandbox.git(&["checkout", "-qb", "side"], day);
    sandbox.write("a.txt", side).write("side.md", "").commit(day, "side");
    sandbox.git(&["checkout", "-q", "main"], day);
    sandbox.write("a.txt", main).write("main.md", "").commit(day, "main");
    sandbox.git(&["merge", "--no-commit", "--strategy=ours", "side"], day);
    sandbox.write("a.txt", merged).commit(day, "merge");
    let rows = history(&sandbox, "a.txt").into_iter().skip_while(|row| !row.starts_with("merge"));
    rows.map(|row| row.replace("merge a.txt ", "")).collect()
}

#[test]
fn a_merge_is_credited_with_what_it_changed_or_undid_and_not_with_what_it_brought() {
    for (versions, expected) in [
        (["a b c", "a2 b c", "a b c2", "a2 b c2"], &[][..]),
        (["a b c", "a2 b c", "a b c", "a2 b c"], &[]),
        (["a b c", "a2 b c", "a b c2", "a2 b2 c2"], &["renamed b"]),
        (["a", "a2", "a b", "a2"], &["removed b"]),
        (["a", "a b", "a", "a"], &["removed b"]),
        (["a", "a", "a", "a b"], &["added b"]),
    ] {
        let lists = versions.map(|names| list(&Vec::from_iter(names.split(' '))));
        assert_eq!(merge_rows(lists), expected, "{versions:?}");
    }
}

#[test]
fn lines_that_only_move_are_no_change_of_a_merge() {
    let lines =
        |numbers: &[u32]| numbers.iter().map(|&number| numbered_pattern(number) + "\n").collect();
    assert!(merge_rows([&[1, 2][..], &[0, 1, 2], &[1], &[0, 1]].map(lines)).is_empty());
}

#[test]
fn what_has_no_history_is_an_error() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.write("a.txt", STRIPES).run("history a.txt").code, 2, "no repository");
    sandbox.commit("2026-01-01", "start");
    for arguments in [
        "b.txt",
        "a.txt --range HEAD:a.txt",
        "a.txt --since 2026-02-31",
        "a.txt --range nope..HEAD",
        "a.txt --range=--output=x",
        "a.txt --since June",
    ] {
        assert_eq!(sandbox.run(&format!("history {arguments}")).code, 2, "{arguments}");
    }
    assert!(!sandbox.path("x").exists());
}

#[test]
fn a_copy_starts_a_history_of_its_own() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", list(&["one"])).commit("2026-01-01", "original");
    sandbox.write("b.txt", list(&["one"])).commit("2026-01-02", "copy");
    assert_eq!(history(&sandbox, "b.txt"), ["copy b.txt added one"]);
}

#[test]
fn a_shallow_clone_is_refused_rather_than_taken_for_the_beginning() {
    let (sandbox, day) = (Sandbox::new(), "2026-01-01");
    for names in [&["a"][..], &["a", "b"], &["a", "b", "c"]] {
        sandbox.write("a.txt", list(names)).commit(day, "grow");
    }
    sandbox.git(&["clone", "-q", "--no-local", "--depth=2", ".", "shallow"], day);
    let run = sandbox.run("history shallow/a.txt");
    assert!(run.code == 2 && run.stderr.contains("--unshallow"));
    assert_eq!(history(&sandbox, "shallow/a.txt --range HEAD~1.."), ["grow a.txt added c"]);
}

#[test]
fn a_folder_is_followed_through_a_move_and_a_broken_revision_of_one_file() {
    let (sandbox, day) = (Sandbox::new(), "2026-01-01");
    sandbox.write("old/a.txt", list(&["one", "two"])).commit(day, "start");
    fs::rename(sandbox.path("old"), sandbox.path("art")).unwrap();
    sandbox.commit(day, "move");
    sandbox.write("art/a.txt", "{\"cut").commit(day, "break");
    sandbox.write("art/a.txt", list(&["one"])).commit(day, "mend");
    let expected = [
        "start old/a.txt added",
        "break art/a.txt new-finding",
        "mend art/a.txt removed two",
        "mend art/a.txt fixed-finding",
    ];
    assert_eq!(history(&sandbox, "art"), expected);
}
