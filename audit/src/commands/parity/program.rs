//! Runs the program under test, which may die, hang or never stop writing.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::output::write_json;
use crate::parity::{Breakdown, Case, Comparison, Question};

/// The longest line that can answer about a pattern, with room for any stack trace.
const PATTERN_LINE: u64 = 1 << 20;
/// The longest that can answer about a blueprint: its 64 MiB of grids as base64, and more.
const BLUEPRINT_LINE: u64 = 256 << 20;
/// How much of the end of the program's standard error is kept.
const LAST_WORDS: usize = 2000;
const POLL: Duration = Duration::from_millis(2);

/// A running program. Dropping it ends it, and on Unix whatever it started.
pub(super) struct Program {
    child: Child,
    lines: Receiver<Result<Vec<u8>, Breakdown>>,
    errors: Arc<Mutex<VecDeque<u8>>>,
    error_reader: JoinHandle<()>,
}

impl Program {
    /// Starts `program`, and threads that send it every request and take in what it writes.
    ///
    /// The threads are never joined, since a stray descendant could hold their pipes for ever.
    pub fn start(
        program: &OsString,
        arguments: &[OsString],
        cases: Arc<[Case]>,
    ) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = group::spawn(&mut command)?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(input), Some(output), Some(error_output)) = pipes else {
            unreachable!("all three are piped");
        };

        let is_large =
            |case: &Case| matches!(case.question, Question::Compile(_) | Question::Decompile(_));
        let longest = if cases.iter().any(is_large) { BLUEPRINT_LINE } else { PATTERN_LINE };
        // A program that stops reading is found out by its missing answers.
        thread::spawn(move || send(&cases, input).ok());
        let (sender, lines) = mpsc::sync_channel(0);
        thread::spawn(move || {
            lines_of(output, longest).try_for_each(|line| sender.send(line)).ok()
        });
        let errors = Arc::default();
        let tail = Arc::clone(&errors);
        let error_reader = thread::spawn(move || keep_tail(error_output, &tail));
        Ok(Self { child, lines, errors, error_reader })
    }

    /// Hears every answer and sees the program end well, giving it `patience` for each.
    pub fn answer(
        &mut self,
        comparison: &mut Comparison<'_>,
        patience: Duration,
    ) -> Result<(), Breakdown> {
        let mut since = Instant::now();
        loop {
            let left = patience.checked_sub(since.elapsed()).ok_or(Breakdown::Hangs(patience))?;
            match self.lines.recv_timeout(left) {
                Ok(Ok(line)) if line.trim_ascii().is_empty() => {}
                Ok(line) => {
                    comparison.hear(&line?)?;
                    since = Instant::now();
                }
                Err(RecvTimeoutError::Timeout | RecvTimeoutError::Disconnected) => break,
            }
        }
        match self.exit_status(patience.saturating_sub(since.elapsed())) {
            Some(status) if status.success() && comparison.is_complete() => Ok(()),
            Some(status) => Err(Breakdown::Dies(status.to_string())),
            None => Err(Breakdown::Hangs(patience)),
        }
    }

    /// Ends the program, and returns the last that it wrote to standard error.
    pub fn last_words(mut self) -> String {
        group::kill(&mut self.child);
        wait_until(Duration::from_millis(200), || self.error_reader.is_finished().then_some(()));
        let mut errors = self.errors.lock().unwrap_or_else(PoisonError::into_inner);
        String::from_utf8_lossy(errors.make_contiguous()).into_owned()
    }

    fn exit_status(&mut self, patience: Duration) -> Option<ExitStatus> {
        wait_until(patience, || self.child.try_wait().ok()?)
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        group::kill(&mut self.child);
        self.child.wait().ok();
    }
}

fn wait_until<T>(patience: Duration, mut poll: impl FnMut() -> Option<T>) -> Option<T> {
    let since = Instant::now();
    loop {
        match poll() {
            None if since.elapsed() < patience => thread::sleep(POLL),
            result => return result,
        }
    }
}

fn send(cases: &[Case], input: impl Write) -> io::Result<()> {
    let mut input = BufWriter::new(input);
    for (id, case) in (1..).zip(cases) {
        write_json(&mut input, &case.question.request(id))?;
        input.write_all(b"\n")?;
    }
    input.flush()
}

fn lines_of(output: impl Read, longest: u64) -> impl Iterator<Item = Result<Vec<u8>, Breakdown>> {
    let mut output = BufReader::new(output);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        match output.by_ref().take(longest).read_until(b'\n', &mut line).ok()? {
            0 => None,
            len if len as u64 == longest => Some(Err(Breakdown::Floods)),
            _ => Some(Ok(line)),
        }
    })
}

fn keep_tail(mut output: impl Read, tail: &Mutex<VecDeque<u8>>) {
    let mut buffer = [0; 8 << 10];
    while let Ok(len @ 1..) = output.read(&mut buffer) {
        let mut tail = tail.lock().unwrap_or_else(PoisonError::into_inner);
        tail.extend(&buffer[..len]);
        let surplus = tail.len().saturating_sub(LAST_WORDS);
        tail.drain(..surplus);
    }
}

/// The command is often a shell or `npx`, so the real program is one of its descendants.
#[cfg(unix)]
mod group {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{self, Child, Command};

    use rustix::process::{Pid, Signal, kill_process_group};

    const INTERRUPTED: i32 = 130;

    pub fn spawn(command: &mut Command) -> io::Result<Child> {
        let child = command.process_group(0).spawn()?;
        // The terminal's Ctrl-C does not reach a group of its own.
        let group = Pid::from_child(&child);
        let pass_on = move || {
            kill_process_group(group, Signal::KILL).ok();
            process::exit(INTERRUPTED)
        };
        ctrlc::set_handler(pass_on).ok();
        Ok(child)
    }

    pub fn kill(child: &mut Child) {
        kill_process_group(Pid::from_child(child), Signal::KILL).ok();
        child.kill().ok();
    }
}

#[cfg(not(unix))]
mod group {
    use std::io;
    use std::process::{Child, Command};

    pub fn spawn(command: &mut Command) -> io::Result<Child> {
        command.spawn()
    }

    pub fn kill(child: &mut Child) {
        child.kill().ok();
    }
}
