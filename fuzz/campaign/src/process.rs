//! Child processes that end when their time is up, or at Ctrl-C.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{io, thread};

use rustix::process::{Pid, Signal, kill_process_group};

use crate::error::{At, Result};

/// How long an interrupted fuzzer has to print its statistics.
const GRACE: Duration = Duration::from_secs(1);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Turns SIGINT, SIGTERM and SIGHUP into a request to wind down.
pub fn catch_interrupts() -> Result<()> {
    Ok(ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))?)
}

pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Success,
    Unsuccessful,
    Signalled(i32),
    /// We ended it at its time limit.
    Overran,
    /// We ended it, or never began it, because of Ctrl-C.
    Interrupted,
}

/// Runs `command` for at most `limit`.
pub fn run(command: &mut Command, limit: Duration) -> Result<Ending> {
    if interrupted() {
        return Ok(Ending::Interrupted);
    }
    // Cargo and libFuzzer start children of their own. A group lets one signal reach them all.
    let child = command.stdin(Stdio::null()).process_group(0).spawn();
    child.and_then(|child| supervise(child, limit)).at(command.get_program())
}

/// The trimmed output of a short command, if it exists and succeeds.
pub fn ask(command: &mut Command) -> Option<String> {
    let output = command.output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

fn supervise(mut child: Child, limit: Duration) -> io::Result<Ending> {
    if let Some(status) = wait(&mut child, |elapsed| elapsed >= limit || interrupted())? {
        return Ok(match status.signal() {
            Some(signal) => Ending::Signalled(signal),
            None if status.success() => Ending::Success,
            None => Ending::Unsuccessful,
        });
    }

    // Signalling fails only when the group has ended already, which is the aim.
    let group = Pid::from_child(&child);
    let ending = if interrupted() {
        let _ = kill_process_group(group, Signal::INT);
        wait(&mut child, |elapsed| elapsed >= GRACE)?;
        Ending::Interrupted
    } else {
        Ending::Overran
    };
    let _ = kill_process_group(group, Signal::KILL);
    child.wait()?;
    Ok(ending)
}

fn wait(child: &mut Child, give_up: impl Fn(Duration) -> bool) -> io::Result<Option<ExitStatus>> {
    let start = Instant::now();
    loop {
        let status = child.try_wait()?;
        if status.is_some() || give_up(start.elapsed()) {
            return Ok(status);
        }
        // Minimising runs many children that live for milliseconds; fuzzing runs one for hours.
        let pause = start.elapsed() / 10;
        thread::sleep(pause.clamp(Duration::from_millis(1), Duration::from_millis(100)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shell(script: &str, limit: Duration) -> Ending {
        run(Command::new("sh").args(["-c", script]), limit).unwrap()
    }

    #[test]
    fn exits_and_signals_are_told_apart() {
        assert_eq!(shell("true", Duration::MAX), Ending::Success);
        assert_eq!(shell("exit 77", Duration::MAX), Ending::Unsuccessful);
        assert_eq!(shell("kill -KILL $$", Duration::MAX), Ending::Signalled(9));
    }

    #[test]
    fn a_child_that_overruns_is_ended() {
        assert_eq!(shell("sleep 60", Duration::from_millis(20)), Ending::Overran);
    }
}
