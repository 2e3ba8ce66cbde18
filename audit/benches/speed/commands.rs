//! The commands and formats other than a plain audit.

use std::fs;
use std::iter::repeat_with;
use std::path::Path;
use std::process::Command;

use fastrand::Rng;

use crate::measure::Run;
use crate::shapes::{ball, catalogue, flat, layered, list, noise, pulled};

/// Each command, and the status that it must exit with.
const COMMANDS: &[(&str, i32)] = &[
    ("audit 500-old.json 500-new.json -q", 0),
    ("diff 500-old.json 500-new.json --out out", 1),
    ("diff 5000-old.json 5000-new.json --out out", 1),
    ("diff 50000-old.json 50000-new.json --out out", 1),
    ("diff 500-old.json 500-new.json --out out --html", 1),
    ("diff noise.json noise-2.json", 0),
    ("history 100-commits.json --out out", 0),
    ("fix 200000-padded.patterns --write", 0),
    ("convert 32-frames.json --to payload", 0),
    ("convert noise.bin --to document", 0),
    ("convert layered.bin --to document", 0),
    ("show 500-old.json --item old7", 0),
    ("show noise.json --png out/noise.png", 0),
    ("audit 200000.txt --out out", 0),
    ("audit 200000.txt --out out --html", 0),
    ("audit 200000.txt --format json", 0),
    ("audit 200000-failing.patterns --format sarif", 1),
    ("audit 200000.txt --out out --manifest", 0),
    ("audit 200000.txt --seams", 0),
    ("audit 200000-failing.patterns --out out --baseline baseline", 0),
    ("audit 200000-named.txt --out out", 0),
    ("audit 200000.csv --out out", 0),
    ("audit 200000.json --out out", 0),
    ("audit HEAD:100-commits.json", 0),
    ("diff HEAD~1:100-commits.json HEAD:100-commits.json", 0),
    ("frame 32-frames.json 0 frame.json", 0),
    ("parity 500-old.json --print", 0),
];

pub fn time(folder: &Path) {
    fs::create_dir_all(folder).unwrap();
    let write = |name: &str, contents: &[u8]| fs::write(folder.join(name), contents).unwrap();
    let rng = &mut Rng::with_seed(1);
    // The two sides have the same pictures, and every one is renamed.
    for (entries, side) in
        [500, 5000, 50_000].into_iter().flat_map(|entries| [(entries, "old"), (entries, "new")])
    {
        write(&format!("{entries}-{side}.json"), &catalogue(&mut Rng::with_seed(2), entries, side));
    }
    write("noise.json", &pulled(&flat(128, [noise(rng, 128)])));
    write("noise-2.json", &pulled(&flat(128, [noise(rng, 128)])));
    write("noise.bin", &flat(128, [noise(rng, 128)]).geometry.to_source());
    write("layered.bin", &layered(rng, 32, 40, 6).geometry.to_source());
    write("32-frames.json", &pulled(&flat(128, repeat_with(|| ball(rng, 128, 70)).take(32))));
    write("200000.txt", &list(rng, 200_000, ""));
    write("200000-failing.patterns", &list(rng, 200_000, "!"));
    let padded = list(rng, 200_000, "=");
    let patterns = String::from_utf8(list(rng, 200_000, "")).unwrap();
    for (name, separator) in [("200000-named.txt", ' '), ("200000.csv", ',')] {
        let rows =
            patterns.lines().enumerate().map(|(at, it)| format!("art_{at}{separator}{it}\n"));
        write(name, String::from_iter(rows).as_bytes());
    }
    write("200000.json", &serde_json::to_vec(&Vec::from_iter(patterns.lines())).unwrap());
    write("frame.json", br#"{"voxels": [[0, 0, 0, 1]]}"#);
    Run::time(folder, "audit 200000-failing.patterns --out baseline", 1);

    let git = |arguments: &str| {
        let mut git = Command::new("git");
        git.args([
            "-c",
            "user.name=patvox",
            "-c",
            "user.email=patvox@example.org",
            "-c",
            "commit.gpgsign=false",
        ]);
        assert!(git.args(arguments.split(' ')).current_dir(folder).status().unwrap().success());
    };
    git("init -q");
    for entries in 451..=550 {
        write("100-commits.json", &catalogue(&mut Rng::with_seed(3), entries, "p"));
        git("add 100-commits.json");
        git("commit -qm more");
    }

    println!("\n| Command | ms | Peak MiB |\n|---|--:|--:|");
    for &(command, code) in COMMANDS {
        let prepare = || {
            if command.starts_with("fix") {
                write("200000-padded.patterns", &padded);
            }
        };
        let run = Run::time_after(prepare, folder, command, code);
        println!(
            "| `{command}` | {:.1} | {} |",
            run.ms,
            run.peak_mib.map(|mib| format!("{mib:.0}")).unwrap_or_default()
        );
    }
}
