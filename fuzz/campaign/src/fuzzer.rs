//! Drives one libFuzzer binary.

use std::env;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use jiff::Timestamp;
use tempfile::{NamedTempFile, TempDir};

use crate::error::{At, Error, Result};
use crate::failure::{Failure, Sighting};
use crate::files;
use crate::log::Log;
use crate::process::{self, Ending};

/// libFuzzer's default of 4096 bytes is less than many blueprints.
const MIN_MAX_LEN: u64 = 64 * 1024;
/// libFuzzer keeps its own time. This margin is for when it is itself stuck.
const STUCK: Duration = Duration::from_secs(600);
/// Few enough paths for any command line.
const FILES_PER_REPLAY: usize = 200;

// To merge or minimise, libFuzzer passes its own arguments through a shell, unquoted. So it runs
// in a scratch folder, where everything has one of these plain names.
const PROGRAM: &str = "./fuzzer";
const START: &str = "start";

#[derive(Debug)]
pub struct Fuzzer {
    scratch: TempDir,
    timeout: Duration,
    max_len: u64,
    dictionary: Option<PathBuf>,
}

/// How much stack a fuzzing process gets.
#[derive(Clone, Copy, Debug)]
pub enum Stack {
    Usual,
    /// As much as the system allows, under a tighter limit on memory.
    Vast,
}

impl Fuzzer {
    pub fn new(binary: &Path, timeout: Duration, dictionary: Option<PathBuf>) -> Result<Self> {
        let beside = binary.parent().unwrap_or(Path::new("."));
        let scratch = TempDir::with_prefix_in("campaign-", beside).at(beside)?;
        // A hard link keeps this build, even if someone rebuilds during the night.
        fs::hard_link(binary, scratch.path().join(PROGRAM)).at(binary)?;
        fs::create_dir(scratch.path().join(START)).at(scratch.path())?;
        Ok(Self { scratch, timeout, max_len: MIN_MAX_LEN, dictionary })
    }

    pub fn timeout(&self) -> Duration {
        self.timeout
    }

    /// The flags that decide whether an input fails.
    pub fn limits(&self) -> Vec<String> {
        vec![format!("-timeout={}", self.timeout.as_secs()), "-rss_limit_mb=2048".into()]
    }

    /// Makes `inputs` the corpus that fuzzing starts from. None of them may fail.
    pub fn start_from(&mut self, inputs: &[PathBuf]) -> Result<()> {
        for (number, input) in inputs.iter().enumerate() {
            let copy = self.scratch.path().join(START).join(number.to_string());
            self.max_len = self.max_len.max(fs::copy(input, copy).at(input)?);
        }
        Ok(())
    }

    /// Fuzzes until `time` is up or an input fails. New inputs go to `finds`.
    pub fn fuzz(
        &self,
        finds: &Path,
        time: Duration,
        stack: Stack,
    ) -> Result<(Log, Option<Sighting>)> {
        let folder = TempDir::new_in(&self.scratch).at(&self.scratch)?;
        let artifact = folder.path().join("artifact");
        // libFuzzer stops once a whole second more than this has passed; 0 would mean never.
        let seconds = (time.as_secs_f64().round() as u64).saturating_sub(1).max(1);

        let mut command = self.command(stack);
        command.arg(format!("-max_total_time={seconds}")).arg(format!("-max_len={}", self.max_len));
        command.arg(format!("-exact_artifact_path={}", artifact.display()));
        command.args(self.dictionary.iter().map(|path| format!("-dict={}", path.display())));
        // Otherwise the few generated cases of millions of cells take most of the time.
        command.arg("-entropic_scale_per_exec_time=1");
        // Otherwise inputs grow by a byte in a hundred executions, and a slow target's stay short.
        command.arg("-len_control=0");
        command.arg("-print_final_stats=1").arg(finds).arg(START);

        let log = self.run(&mut command, time + self.timeout + STUCK)?;
        let sighting = log.failure().map(|failure| sighting(failure, &artifact));
        Ok((log, sighting))
    }

    /// Replays `inputs` in order, as far as the first that fails: its index, and what happened.
    pub fn first_failing(&self, inputs: &[PathBuf]) -> Result<Option<(usize, Log, Sighting)>> {
        for (number, batch) in inputs.chunks(FILES_PER_REPLAY).enumerate() {
            let log = self.run(self.command(Stack::Usual).args(batch), self.timeout + STUCK)?;
            match (log.failure(), log.files_begun().checked_sub(1), log.ending) {
                (None, _, Ending::Success) => {}
                (None, _, Ending::Interrupted) => return Err(Error::Interrupted),
                (Some(failure), Some(last), _) if last < batch.len() => {
                    let sighting = sighting(failure, &batch[last]);
                    return Ok(Some((number * FILES_PER_REPLAY + last, log, sighting)));
                }
                _ => return Err(Error::FuzzerGaveUp(log.last_words())),
            }
        }
        Ok(None)
    }

    /// How `input` fails, if it does. To outlast `patience` counts as a timeout.
    pub fn try_input(&self, input: &[u8], patience: Duration) -> Result<Option<Failure>> {
        let path = self.scratch.path().join("candidate");
        fs::write(&path, input).at(&path)?;
        Ok(self.run(self.command(Stack::Usual).arg(path), patience)?.failure())
    }

    /// The smallest input that libFuzzer reaches within `time`. It may fail in another way.
    pub fn shrink(&self, input: &[u8], time: Duration) -> Result<Vec<u8>> {
        let [large, small] = ["large", "small"].map(|name| self.scratch.path().join(name));
        for path in [&large, &small] {
            fs::write(path, input).at(path)?;
        }
        let flags = ["-minimize_crash=1", "-runs=200000", "-exact_artifact_path=small", "large"];
        self.run(self.command(Stack::Usual).args(flags), time)?;
        fs::read(&small).at(&small)
    }

    /// Copies of the few files in `corpus` that reach all that it reaches.
    pub fn distil(&self, corpus: &Path) -> Result<Vec<PathBuf>> {
        let kept = self.scratch.path().join("kept");
        fs::create_dir(&kept).at(&kept)?;
        symlink(corpus, self.scratch.path().join("corpus")).at(corpus)?;

        let mut command = self.command(Stack::Usual);
        command.args(["-merge=1", "-merge_control_file=merge", "kept", "corpus/"]);
        let log = self.run(command.arg(format!("-max_len={}", self.max_len)), STUCK)?;
        // A merge succeeds even if every input crashed, by leaving them out and trying again.
        match log.ending {
            Ending::Success if log.text.contains("successful in 1 attempt") => files::under(&kept),
            Ending::Interrupted => Err(Error::Interrupted),
            _ => Err(Error::FuzzerGaveUp(log.last_words())),
        }
    }

    /// Replays `inputs` through a coverage build, with the profiles going to `folder`.
    pub fn profile(&self, inputs: &[PathBuf], folder: &Path) -> Result<Ending> {
        for batch in inputs.chunks(FILES_PER_REPLAY) {
            let mut command = self.command(Stack::Usual);
            // A file for each process: `%m` can give two targets one name, and lose the counts of one.
            command.args(batch).env("LLVM_PROFILE_FILE", folder.join("%p.profraw"));
            match self.run(&mut command, STUCK)?.ending {
                Ending::Success => {}
                ending => return Ok(ending),
            }
        }
        Ok(Ending::Success)
    }

    fn command(&self, stack: Stack) -> Command {
        let mut command = match stack {
            Stack::Usual => Command::new(PROGRAM),
            Stack::Vast => {
                let mut shell = Command::new("sh");
                let script = r#"ulimit -s "$(ulimit -Hs)" && exec "$@" -rss_limit_mb=512"#;
                shell.args(["-c", script, "sh", PROGRAM]);
                shell
            }
        };
        command.current_dir(&self.scratch).args(self.limits());
        // Otherwise an input that is merely slow would be saved as if it had failed.
        command.arg(format!("-report_slow_units={}", i32::MAX));
        // Symbolising a backtrace takes longer than most inputs do.
        command.env("RUST_BACKTRACE", "0");
        // As cargo-fuzz sets it, so that the reproducing command behaves the same.
        let inherited = env::var_os("ASAN_OPTIONS").unwrap_or_default();
        command.env(
            "ASAN_OPTIONS",
            [OsStr::new("detect_odr_violation=0"), &inherited].join(OsStr::new(":")),
        );
        command
    }

    fn run(&self, command: &mut Command, limit: Duration) -> Result<Log> {
        let output = NamedTempFile::new_in(&self.scratch).at(&self.scratch)?;
        let handle = || File::try_clone(output.as_file()).at(&output);
        let ending = process::run(command.stdout(handle()?).stderr(handle()?), limit)?;
        let text = String::from_utf8_lossy(&fs::read(&output).at(&output)?).into_owned();
        Ok(Log { text, ending })
    }
}

fn sighting(failure: Failure, input: &Path) -> Sighting {
    Sighting { failure, input: fs::read(input).ok(), time: Timestamp::now() }
}
