//! What goes wrong around an audit: in the file system, with resources, and with the process.

use std::ffi::OsStr;
use std::fs::{self, File, Permissions};
use std::io::{Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::process::Stdio;

use patvox::batch::{self, Outcome};
use patvox::config::Config;
use patvox::input::{MAX_FILE_BYTES, Walk};

use crate::support::{CUT_SHORT, PATVOX, Run, STRIPES, Sandbox, numbered_pattern};

/// Runs `patvox` in a shell, after `setup`.
fn limited(sandbox: &Sandbox, setup: &str, arguments: &str) -> Run {
    sandbox
        .command("sh")
        .args(["-c", &format!("{setup}; exec \"$0\" {arguments}"), PATVOX])
        .output()
        .unwrap()
        .into()
}

/// Runs `patvox` as someone whom permissions bind, which root is not.
fn unprivileged(sandbox: &Sandbox, arguments: &str) -> Run {
    if fs::metadata(sandbox.path("")).unwrap().uid() != 0 {
        return sandbox.run(arguments);
    }
    const NOBODY: u32 = 65534;
    // Copied by another process, since a descriptor of ours could keep the copy from running.
    assert!(sandbox.command("cp").args([PATVOX, "patvox"]).status().unwrap().success());
    fs::set_permissions(sandbox.path(""), Permissions::from_mode(0o755)).unwrap();
    let mut command = sandbox.command(sandbox.path("patvox").to_str().unwrap());
    command.uid(NOBODY).gid(NOBODY).args(arguments.split(' ')).output().unwrap().into()
}

fn padded_list() -> String {
    String::from_iter((0..2000).map(|number| numbered_pattern(number) + "AA\n"))
}

#[test]
fn an_unreadable_file_fails_and_the_batch_goes_on() {
    let sandbox = Sandbox::new();
    sandbox
        .write("in/locked/a.txt", STRIPES)
        .write("in/secret.json", "{}")
        .write("in/secret.key", "")
        .write("in/z.txt", STRIPES);
    let set_modes = |mode| {
        for name in ["in/locked", "in/secret.json", "in/secret.key"] {
            fs::set_permissions(sandbox.path(name), Permissions::from_mode(mode)).unwrap();
        }
    };
    set_modes(0);
    let run = unprivileged(&sandbox, "audit in");
    set_modes(0o700);
    assert_eq!(run.code, 1);
    assert!(
        run.stdout.starts_with(
            "in/locked: error[file-unreadable] the folder cannot be read: Permission denied"
        ),
        "{}",
        run.stdout
    );
    assert!(
        run.stdout.ends_with("3 assets: 1 passed, 0 warned, 2 failed, 1 skipped\n"),
        "{}",
        run.stdout
    );
}

#[test]
fn a_file_over_one_gibibyte_is_refused_unread() {
    let sandbox = Sandbox::new();
    for (name, start) in
        [("a.json", "{"), ("b.txt", "ABMIVVU\n"), ("film.mp4", "ftyp"), ("log.txt", "started\n")]
    {
        sandbox.write(name, start);
        File::options()
            .append(true)
            .open(sandbox.path(name))
            .unwrap()
            .set_len(MAX_FILE_BYTES + 1)
            .unwrap();
    }
    assert_eq!(sandbox.run("audit . --out out").code, 1);
    assert_eq!(
        sandbox.columns("findings", "path rule"),
        ["./a.json file-too-large", "./b.txt file-too-large"]
    );
}

#[test]
fn links_pipes_and_loops_are_accounted_for_without_hanging() {
    let sandbox = Sandbox::new();
    sandbox.write("in/real.txt", STRIPES);
    for (link, target) in [
        ("back", ".."),
        ("gone.json", "nowhere"),
        ("link.txt", "real.txt"),
        ("self.json", "self.json"),
        ("zero.bin", "/dev/zero"),
    ] {
        symlink(target, sandbox.path("in").join(link)).unwrap();
    }
    assert!(sandbox.command("mkfifo").arg("in/pipe.json").status().unwrap().success());
    assert_eq!(sandbox.run("audit in --out out").code, 1);
    assert_eq!(
        sandbox.columns("assets", "path status"),
        ["in/gone.json fail", "in/link.txt pass", "in/real.txt pass", "in/self.json fail"]
    );
    let special = "a pipe, socket or device";
    assert_eq!(sandbox.columns("skipped", "reason"), ["a link to a folder", special, special]);
}

#[test]
#[cfg_attr(target_vendor = "apple", ignore = "its file systems refuse such names")]
fn names_that_are_not_utf8_stay_distinct() {
    let sandbox = Sandbox::new();
    sandbox
        .write(OsStr::from_bytes(b"caf\xe8.txt"), STRIPES)
        .write(OsStr::from_bytes(b"caf\xe9.txt"), CUT_SHORT);
    sandbox.run("audit . --out out");
    assert_eq!(
        sandbox.columns("assets", "path status"),
        ["./caf\\xe8.txt pass", "./caf\\xe9.txt fail"]
    );
}

#[test]
fn sixty_four_descriptors_are_enough_for_a_deep_tree_and_many_threads() {
    let sandbox = Sandbox::new();
    for number in 0..600 {
        sandbox.write(
            format!("{}{number}.txt", "d/".repeat(number as usize % 150)),
            numbered_pattern(number),
        );
    }
    let run = limited(&sandbox, "ulimit -n 64", "audit . --out out -j 200");
    assert!(run.stdout.starts_with("600 assets: 600 passed"), "{}", run.stdout);
}

#[test]
fn a_file_that_vanishes_or_changes_during_the_walk_is_judged_as_it_then_is() {
    let sandbox = Sandbox::new();
    for number in 100..300 {
        sandbox.write(format!("{number}.txt"), numbered_pattern(number));
    }
    let (mut files, mut broken) = (0, Vec::new());
    let config = Config::default();
    let (request, hosts) = ((&config).into(), &Default::default());
    let options =
        batch::Options { request, lends_models: true, receipts: None, seams: false, hosts };
    // One thread takes each file before it reads far ahead.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let walk = Walk::new(&[sandbox.path("")], &config).unwrap();
    pool.install(|| {
        batch::run(&walk, options, |part| {
            if files == 0 {
                fs::remove_file(sandbox.path("290.txt")).unwrap();
                sandbox.write("295.txt", CUT_SHORT);
            }
            files += 1;
            let Outcome::Audited(assets) = part.outcome else {
                panic!("{} was skipped", part.file.path.display())
            };
            broken.extend(assets[0].findings.iter().map(|finding| finding.rule.id));
            Ok(())
        })
    })
    .unwrap();
    assert_eq!((files, broken), (200, vec!["file-unreadable", "pattern-truncated-payload"]));
}

#[test]
fn a_closed_standard_output_keeps_the_verdict_and_the_reports() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", padded_list() + CUT_SHORT);
    for format in ["text", "json", "sarif", "github"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = sandbox.command(PATVOX);
        let run = Run::from(
            command
                .args(["audit", "a.txt", "--out", "out", "--format", format])
                .stdout(writer)
                .output()
                .unwrap(),
        );
        assert_eq!(
            (run.code, &*run.stderr, sandbox.rows("assets").len()),
            (1, "", 2001),
            "{format}"
        );
    }
}

#[test]
fn a_kill_during_a_run_leaves_the_old_reports_whole() {
    let sandbox = Sandbox::new();
    sandbox
        .write("good.txt", STRIPES)
        .write("long.txt", padded_list().repeat(4))
        .run("audit good.txt --out out");
    let before = sandbox.read("out/assets.csv");

    let mut command = sandbox.command(PATVOX);
    command
        .args("audit long.txt - --out out --format json -j 1".split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(b"still typing").unwrap();
    // Once it has printed this much it is well into its rows, and it cannot finish.
    child.stdout.as_mut().unwrap().read_exact(&mut vec![0; 2_000_000]).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(sandbox.read("out/assets.csv"), before);
}

#[test]
fn a_kill_while_a_fix_is_written_leaves_the_file_whole() {
    let sandbox = Sandbox::new();
    // Past the limit on file size, the kernel kills the process in the middle of its write.
    let run = limited(
        sandbox.write("a.txt", padded_list()),
        "ulimit -c 0; ulimit -f 8",
        "fix --write a.txt",
    );
    assert_eq!((run.code, sandbox.read("a.txt")), (-1, padded_list().into_bytes()));
}

#[test]
fn a_full_disk_is_an_error_that_leaves_old_files_whole_and_nothing_behind() {
    let sandbox = Sandbox::new();
    sandbox
        .write("good.txt", STRIPES)
        .write("out/a.txt", padded_list())
        .run("audit good.txt --out out");
    let before = sandbox.read("out/assets.csv");
    for arguments in ["audit out/a.txt --out out", "fix --write out/a.txt"] {
        let run = limited(&sandbox, "trap '' XFSZ; ulimit -f 8", arguments);
        assert!(
            run.code == 2 && run.stderr.starts_with("error: cannot write out/a"),
            "{}",
            run.stderr
        );
    }
    assert_eq!(
        (sandbox.read("out/assets.csv"), sandbox.read("out/a.txt")),
        (before, padded_list().into_bytes())
    );
    assert_eq!(fs::read_dir(sandbox.path("out")).unwrap().count(), 5);
}

#[test]
fn a_read_only_folder_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("out/a.txt", "ABMIVVU=");
    fs::set_permissions(sandbox.path("out"), Permissions::from_mode(0o555)).unwrap();
    let runs = ["audit out/a.txt --out out", "fix --write out/a.txt"]
        .map(|arguments| unprivileged(&sandbox, arguments));
    fs::set_permissions(sandbox.path("out"), Permissions::from_mode(0o755)).unwrap();
    assert!(runs.iter().all(|run| run.code == 2 && run.stderr.contains("Permission denied")));
    assert_eq!(sandbox.read("out/a.txt"), b"ABMIVVU=");
}

#[test]
fn a_fix_keeps_permissions_and_symbolic_links_and_will_not_cut_hard_ones() {
    let sandbox = Sandbox::new();
    sandbox.write("real.txt", "ABMIVVU=").write("one.txt", "ABMIVVU=");
    fs::set_permissions(sandbox.path("real.txt"), Permissions::from_mode(0o640)).unwrap();
    symlink("real.txt", sandbox.path("link.txt")).unwrap();
    fs::hard_link(sandbox.path("one.txt"), sandbox.path("two.txt")).unwrap();

    assert_eq!(sandbox.run("fix --write link.txt").code, 0);
    assert!(
        sandbox.path("link.txt").is_symlink() && sandbox.read("real.txt") == STRIPES.as_bytes()
    );
    assert_eq!(fs::metadata(sandbox.path("real.txt")).unwrap().mode() & 0o777, 0o640);

    let run = sandbox.run("fix --write one.txt");
    assert!(
        run.code == 1
            && run.stdout.contains("hard links")
            && sandbox.read("one.txt") == b"ABMIVVU="
    );
}
