//! No command costs the user a byte.

use std::fs;

use patvox_codec::pattern::Pattern;

use crate::support::{STRIPES, Sandbox};

#[test]
fn a_file_of_the_users_with_a_reports_name_stops_the_run_and_nothing_changes() {
    for (name, command) in [
        ("findings.csv", "audit a.txt"),
        ("report.html", "audit a.txt --html"),
        ("changes.html", "diff a.txt a.txt --html"),
        ("history.csv", "history a.txt"),
    ] {
        let sandbox = Sandbox::new();
        sandbox
            .write("a.txt", STRIPES)
            .write(format!("out/{name}"), "path,item\nmine,1\n")
            .commit("2026-01-01", "start");
        let run = sandbox.run(&format!("{command} --out out"));
        assert!(run.code == 2 && run.stderr.contains(name), "{}", run.stderr);
        assert_eq!(sandbox.read(&format!("out/{name}")), b"path,item\nmine,1\n");
        assert_eq!(fs::read_dir(sandbox.path("out")).unwrap().count(), 1);
    }
}

#[test]
fn a_report_of_the_first_release_is_ours_to_replace() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.txt", STRIPES)
        .write("out/changes.csv", "\u{feff}path,item,change,impact,old,new,detail\n");
    assert_eq!(sandbox.run("diff /dev/null a.txt --out out").code, 0);
    assert_eq!(sandbox.columns("changes", "change"), ["added"]);
}

#[test]
fn a_run_that_cannot_be_done_says_that_the_reports_are_older() {
    let sandbox = Sandbox::new();
    let is_said = |command| {
        sandbox.run(command).stderr.contains("the reports in out are from an earlier run")
    };
    sandbox.write("a.txt", STRIPES);
    assert_eq!(
        ["audit b.txt --out out", "audit a.txt --out out", "audit b.txt --out out"].map(is_said),
        [false, false, true]
    );
}

#[test]
fn fix_cuts_nothing_from_a_wrapped_picture_or_from_base64_that_is_no_pattern() {
    // The header of 2x2, and the blank cells of 130x2.
    let wrapped = Pattern::from_fn(2, 2, 0, |x, _| x == 0).unwrap().encode() + &"A".repeat(42);
    let files = [("wide.pattern", &*wrapped), ("floats.txt", "AABAPwAAAAAAAAAAAAAAAA==")];
    let sandbox = Sandbox::new();
    files.iter().for_each(|(name, text)| _ = sandbox.write(name, text));
    assert!(sandbox.run("fix . --write").stdout.contains("fits 130x2"));
    sandbox.run("fix wide.pattern floats.txt --write");
    assert!(files.iter().all(|(name, text)| sandbox.read(name) == text.as_bytes()));
}

#[test]
#[cfg(unix)]
fn fix_respects_a_files_protection_and_keeps_its_attributes() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let sandbox = Sandbox::new();
    ["locked.txt", "vendor/theirs.txt", "tagged.txt"]
        .iter()
        .for_each(|name| _ = sandbox.write(name, "ABMIVVU="));
    fs::set_permissions(sandbox.path("locked.txt"), fs::Permissions::from_mode(0o444)).unwrap();
    symlink(
        "vendor/theirs.txt",
        sandbox.write("patvox.toml", "exclude = ['vendor']").path("link.txt"),
    )
    .unwrap();
    // Not every file system has attributes, and then there are none to lose.
    xattr::set(sandbox.path("tagged.txt"), "user.tag", b"red").ok();
    let tag = || xattr::get(sandbox.path("tagged.txt"), "user.tag").ok().flatten();
    let before = tag();
    assert_eq!(sandbox.run("fix . --write").code, 1);
    let lengths =
        ["locked.txt", "vendor/theirs.txt", "tagged.txt"].map(|name| sandbox.read(name).len());
    assert_eq!((lengths, tag()), ([8, 8, 7], before));
}

#[test]
fn no_line_that_is_printed_is_a_command_to_a_ci_runner() {
    let sandbox = Sandbox::new();
    let run = sandbox
        .write("a.pattern", "::error::x\n##[error]y\n ##[group]z ##[end]\nx##[y")
        .run("audit a.pattern");
    assert_eq!(run.code, 1);
    assert!(
        run.stdout
            .lines()
            .all(|line| !line.trim_start().starts_with("::") && !line.contains("##[")),
        "{}",
        run.stdout
    );
}
