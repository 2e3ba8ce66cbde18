//! A scratch folder to run `patvox` in, and small assets to put there.

use std::collections::HashMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use patvox_codec::pattern::Pattern;
use serde_json::{Value, json};
use tempfile::TempDir;

pub const PATVOX: &str = env!("CARGO_BIN_EXE_patvox");
pub const STRIPES: &str = "ABMIVVU";
pub const CUT_SHORT: &str = "ABMIVQ";

pub type Row = HashMap<String, String>;

pub struct Sandbox(TempDir);

pub struct Run {
    pub code: i32,
    pub bytes: Vec<u8>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        let [text, stderr] =
            [&stdout, &stderr].map(|bytes| String::from_utf8_lossy(bytes).into_owned());
        Self { code: status.code().unwrap_or(-1), bytes: stdout, stdout: text, stderr }
    }
}

impl Run {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub fn write_json(&self, name: &str, value: &Value) -> &Self {
        self.write(name, serde_json::to_string_pretty(value).unwrap())
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// A command that is cut off from the user's git settings and from any repository above.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("NO_COLOR", "1").env("GIT_CONFIG_NOSYSTEM", "1");
        command
            .env("GIT_CONFIG_GLOBAL", self.path("none"))
            .env("GIT_CEILING_DIRECTORIES", self.0.path().parent().unwrap());
        command
    }

    /// Runs `patvox` with the words of `arguments`.
    pub fn run(&self, arguments: &str) -> Run {
        self.pipe(arguments, b"")
    }

    pub fn pipe(&self, arguments: &str, input: &[u8]) -> Run {
        let mut command = self.command(PATVOX);
        command
            .args(arguments.split_whitespace())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        // A command that does not read its input may have left already.
        child.stdin.take().unwrap().write_all(input).ok();
        child.wait_with_output().unwrap().into()
    }

    /// Commits everything, at noon on `day`.
    pub fn commit(&self, day: &str, subject: &str) {
        for arguments in [&["init", "-q", "-b", "main"][..], &["add", "-A"]] {
            self.git(arguments, day);
        }
        self.git(&["commit", "-qm", subject], day);
    }

    pub fn git(&self, arguments: &[&str], day: &str) {
        let mut git = self.command("git");
        git.args(["-c", "user.name=patvox", "-c", "user.email=patvox@example.org"]).args(arguments);
        let run =
            Run::from(git.env("GIT_COMMITTER_DATE", format!("{day}T12:00:00Z")).output().unwrap());
        assert_eq!(run.code, 0, "{}", run.stderr);
    }

    /// The rows of a report in `out`, each as the given columns joined by spaces.
    pub fn columns(&self, report: &str, columns: &str) -> Vec<String> {
        let line = |row: Row| {
            Vec::from_iter(columns.split(' ').map(|column| &*row[column]))
                .join(" ")
                .trim()
                .to_owned()
        };
        self.rows(report).into_iter().map(line).collect()
    }

    pub fn rows(&self, report: &str) -> Vec<Row> {
        let mut reader = csv::Reader::from_path(self.path(format!("out/{report}.csv"))).unwrap();
        reader.deserialize().map(Result::unwrap).collect()
    }
}

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

pub fn corpus(path: &str) -> Vec<u8> {
    fs::read(repository("corpora").join(path)).unwrap()
}

/// A pattern string whose picture is its number's alone.
pub fn numbered_pattern(number: u32) -> String {
    Pattern::from_fn(31, 3, 0, |x, y| y == 0 || y == 1 && (number + 1) >> x & 1 == 1)
        .unwrap()
        .encode()
}

/// A catalogue in today's shape. Each entry is a name, a pattern and any further fields.
pub fn catalogue(entries: &[(&str, &str, Value)]) -> Value {
    let entry = |(name, pattern, more): &(&str, &str, Value)| {
        (name.to_string(), merged(json!({"name": name, "pattern": pattern, "product": null}), more))
    };
    json!({"patterns": serde_json::Map::from_iter(entries.iter().map(entry))})
}

/// A valid document of two voxels, with `changes` laid over it.
pub fn document(changes: Value) -> Value {
    let plain = json!({
        "format": "eggox-blueprint", "version": 1, "display_name": "Peg", "item_type": "solid",
        "size": {"x": 2, "y": 2, "z": 2}, "palette": ["#000000", "#aa5500", "#0055aa"], "rotations": 4,
        "frames": [{"voxels": [[0, 0, 0, 1], [0, 0, 1, 2]]}],
    });
    merged(plain, &changes)
}

pub fn merged(mut base: Value, changes: &Value) -> Value {
    base.as_object_mut().unwrap().extend(changes.as_object().cloned().unwrap_or_default());
    base
}
