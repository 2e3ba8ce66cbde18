//! Wall-clock time and peak memory.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const PATVOX: &str = env!("CARGO_BIN_EXE_patvox");
const RUNS: usize = 5;

pub struct Run {
    pub ms: f64,
    /// Known only where GNU time is installed.
    pub peak_mib: Option<f64>,
}

impl Run {
    /// Times a whole `patvox` process, which must exit with `code`.
    pub fn time(folder: &Path, arguments: &str, code: i32) -> Self {
        Self::time_after(|| (), folder, arguments, code)
    }

    /// As [`Run::time`], with `prepare` called before each run.
    pub fn time_after(prepare: impl Fn(), folder: &Path, arguments: &str, code: i32) -> Self {
        let ready = |mut command: Command| {
            prepare();
            command.args(arguments.split_whitespace()).current_dir(folder).stdout(Stdio::null());
            command
        };
        let once = |_| {
            let mut command = ready(Command::new(PATVOX));
            let (output, ms) = best_of(1, || command.output().unwrap());
            assert_eq!(
                output.status.code(),
                Some(code),
                "{arguments}: {}",
                String::from_utf8_lossy(&output.stderr)
            );
            ms
        };
        let ms = (0..RUNS).map(once).fold(f64::INFINITY, f64::min);

        let mut time = Command::new("time");
        time.args(["-f", "%M", PATVOX]);
        let report =
            ready(time).output().ok().and_then(|output| String::from_utf8(output.stderr).ok());
        let peak_kib = report.and_then(|report| report.lines().last()?.parse::<f64>().ok());
        Self { ms, peak_mib: peak_kib.map(|kib| kib / 1024.0) }
    }
}

/// The last result of `work`, and its shortest time in milliseconds.
pub fn best_of<T>(runs: usize, mut work: impl FnMut() -> T) -> (T, f64) {
    let timed = (0..runs).map(|_| {
        let start = Instant::now();
        (work(), start.elapsed().as_secs_f64() * 1e3)
    });
    timed.reduce(|(_, best), (result, ms)| (result, best.min(ms))).unwrap()
}
