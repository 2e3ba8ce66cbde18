//! A folder in which an oracle runs whole commands.

use std::fs;
use std::process::ExitCode;

use clap::Parser as _;
use patvox::commands::Cli;
use patvox_output::Stdout;
use serde_json::Value;
use tempfile::TempDir;

use crate::allocation::Cap;

pub const CONFIG: &str = "patvox.toml";

pub struct Desk(TempDir);

impl Desk {
    pub fn new(config: &str) -> Self {
        let real = std::env::temp_dir().canonicalize();
        let desk = Self(real.and_then(TempDir::new_in).expect("there is room for a folder"));
        desk.write(CONFIG, config);
        desk
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    /// Returns the file's path.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> String {
        let path = self.0.path().join(name);
        let made = fs::create_dir_all(path.parent().unwrap_or(&path));
        made.and_then(|()| fs::write(&path, bytes)).expect("there is room for the file");
        self.path(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).expect("the report was written")
    }

    /// Runs a command in this process. Returns whether it passed, and what it printed.
    pub fn run(&self, arguments: &[&str]) -> (bool, String) {
        let config = self.path(CONFIG);
        let words = [&["patvox"], arguments, &["--config", &config]].concat();
        let cli = Cli::try_parse_from(words).expect("the arguments are sound");
        let (status, printed) = Cap::COMMAND.around(0, || Stdout::capture(|| cli.run()));
        assert_ne!(status, ExitCode::from(2), "the job was not done");
        (status == ExitCode::SUCCESS, String::from_utf8(printed).expect("a report is UTF-8"))
    }

    /// As [`run`](Self::run), with `--format json`.
    pub fn json(&self, arguments: &[&str]) -> (bool, Value) {
        let (passed, printed) = self.run(&[arguments, &["--format", "json"]].concat());
        (passed, printed.parse().expect("the report is JSON"))
    }
}
