//! One target's turn: replay what it has, fuzz, minimise what failed, prune the rest.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{mem, thread};

use jiff::Timestamp;
use patvox_output::Printable;

use crate::build::Flavour;
use crate::cli::RunOptions;
use crate::corpus::Corpus;
use crate::error::{Error, Result};
use crate::failure::{self, Bug, Kind, Sighting};
use crate::files;
use crate::fuzzer::{Fuzzer, Stack};
use crate::log::{Log, Stats};
use crate::minimise::minimise;
use crate::process::Ending;
use crate::progress::{say, spinner};
use crate::project::Project;
use crate::report::{CrashRow, TargetRow, to_the_second};
use crate::verdict::Status;

/// A shallow bug stops every restart at once. After so many, the time is better spent elsewhere.
const MAX_SIGHTINGS: usize = 25;
/// Each hang costs a whole timeout, and all of a target's hangs share one signature anyway.
const MAX_HANGS: usize = 2;
/// The lines to keep from the end of each process's output.
const TRANSCRIPT_LINES: usize = 200;

#[derive(Debug)]
pub struct Turn<'a> {
    pub project: &'a Project,
    pub options: &'a RunOptions,
    pub out: &'a Path,
    pub target: &'a str,
    pub workers: usize,
    pub time: Duration,
}

/// What a turn has to report, however far it got.
#[derive(Debug)]
pub struct Outcome {
    pub row: TargetRow,
    pub crashes: Vec<CrashRow>,
}

/// What a target's workers have seen between them.
#[derive(Debug, Default)]
struct Tally {
    stats: Stats,
    sightings: Vec<Sighting>,
    transcript: String,
}

impl Tally {
    fn record(&mut self, log: &Log, sighting: Option<Sighting>) {
        self.stats.add(log.stats());
        self.sightings.extend(sighting);
        // libFuzzer ends with a dictionary that it recommends, which would crowd all else out.
        let lines: Vec<_> = log.text.lines().filter(|line| !line.contains("\" # Uses: ")).collect();
        for line in &lines[lines.len().saturating_sub(TRANSCRIPT_LINES)..] {
            self.transcript += &Printable::new(&line.replace('\t', " ")).to_string();
            self.transcript.push('\n');
        }
    }

    fn has_seen_enough(&self) -> bool {
        let hangs = self.sightings.iter().filter(|it| it.failure.kind == Kind::Timeout);
        self.sightings.len() >= MAX_SIGHTINGS || hangs.count() >= MAX_HANGS
    }
}

impl Turn<'_> {
    /// Fills in `row`, and says how it went.
    pub fn take(&self, binary: &Path, row: TargetRow) -> Outcome {
        let mut outcome = Outcome { row, crashes: Vec::new() };
        let obstacle = self.attempt(binary, &mut outcome).err();
        outcome.row.status = Status::of(outcome.row.failures, obstacle.as_ref());

        let TargetRow { status, executions, seconds, .. } = outcome.row;
        say(&match obstacle {
            None | Some(Error::Interrupted) => {
                format!("{}: {status}, {executions} executions in {seconds} s", self.target)
            }
            Some(obstacle) => format!("{}: {status}: {obstacle}", self.target),
        });
        outcome
    }

    fn attempt(&self, binary: &Path, outcome: &mut Outcome) -> Result<()> {
        let Outcome { row, crashes } = outcome;
        let corpus = Corpus::open(self.project.working_corpus(self.target))?;
        let before = corpus.files()?;
        let inputs = [self.project.committed_inputs(self.target)?, before.clone()].concat();
        let timeout = Duration::from_secs(self.options.timeout.get().into());
        let mut fuzzer = Fuzzer::new(binary, timeout, self.project.dictionary(self.target))?;
        row.started = Some(to_the_second(Timestamp::now()));

        // Whatever cuts the fuzzing short, what it has found is reported first.
        let mut tally = Tally::default();
        let fuzzed = self.sift(&fuzzer, &inputs, &mut tally).and_then(|passing| {
            fuzzer.start_from(&passing)?;
            let start = Instant::now();
            let fuzzed = self.fuzz(&fuzzer, &corpus, &mut tally);
            measure(row, tally.stats, start.elapsed());
            fuzzed
        });
        let bugs = failure::group(mem::take(&mut tally.sightings));
        row.failures = bugs.len();
        for bug in bugs {
            crashes.push(self.write_up(bug, &fuzzer, &corpus)?);
        }
        corpus.absorb_finds()?;
        let log = self.out.join(format!("logs/{}.log", self.target));
        files::write_whole(&log, tally.transcript.as_bytes())?;

        // Pruning would drop the inputs that fail.
        if fuzzed.is_ok() && crashes.is_empty() {
            self.prune(&fuzzer, &corpus);
        }
        let after = corpus.files()?;
        row.corpus_files = Some(after.len());
        row.new_files = Some(after.iter().filter(|it| before.binary_search(it).is_err()).count());

        fuzzed?;
        if row.executions == 0 && crashes.is_empty() { Err(Error::NoExecutions) } else { Ok(()) }
    }

    /// Replays `inputs` and returns those that pass. One that fails would stop every restart.
    fn sift(
        &self,
        fuzzer: &Fuzzer,
        mut inputs: &[PathBuf],
        tally: &mut Tally,
    ) -> Result<Vec<PathBuf>> {
        let _spinner = spinner(self.target, format!("replaying {} inputs", inputs.len()));
        let mut passing = Vec::new();
        while !tally.has_seen_enough() {
            let Some((index, log, sighting)) = fuzzer.first_failing(inputs)? else {
                passing.extend_from_slice(inputs);
                break;
            };
            tally.record(&log, Some(sighting));
            passing.extend_from_slice(&inputs[..index]);
            inputs = &inputs[index + 1..];
        }
        Ok(passing)
    }

    fn fuzz(&self, fuzzer: &Fuzzer, corpus: &Corpus, tally: &mut Tally) -> Result<()> {
        let activity = format!("fuzzing for {:.0} s", self.time.as_secs_f64());
        say(&format!("{}: {activity}", self.target));
        let _spinner = spinner(self.target, activity);

        let deadline = Instant::now() + self.time;
        let tally = Mutex::new(tally);
        thread::scope(|scope| {
            let spawn = |_| scope.spawn(|| work(fuzzer, &corpus.finds(), deadline, &tally));
            let workers: Vec<_> = (0..self.workers).map(spawn).collect();
            workers.into_iter().try_for_each(|worker| worker.join().expect("no worker panics"))
        })
    }

    fn write_up(&self, bug: Bug, fuzzer: &Fuzzer, corpus: &Corpus) -> Result<CrashRow> {
        let Bug { mut best, count, first_seen } = bug;
        let _spinner = spinner(self.target, format!("minimising {}", best.failure.signature));
        if let Err(error) = minimise(fuzzer, &corpus.finds(), &mut best) {
            say(&format!("{}: not minimised: {error}", self.target));
        }

        let Sighting { failure, input, .. } = best;
        let (reproducer, command) = match input {
            Some(input) => {
                let name = failure.file_name();
                let path = self.out.join("reproducers").join(self.target).join(&name);
                files::write_whole(&path, &input)?;
                // Now the bug fails every night until it is fixed, not only when it is found again.
                corpus.add(&name, &input)?;
                let path = self.project.relative(&path);
                let flavour = Flavour::Fuzzing(self.options.sanitizer);
                let command = flavour.reproduce(self.target, &path, &fuzzer.limits());
                (path, command)
            }
            // The sanitizer can report, and save the input, when libFuzzer alone cannot.
            None => (
                String::new(),
                format!("cargo campaign --target {} --sanitizer address", self.target),
            ),
        };
        Ok(CrashRow {
            target: self.target.into(),
            kind: failure.kind,
            signature: failure.signature,
            message: failure.message,
            count,
            first_seen: to_the_second(first_seen),
            reproducer,
            command,
        })
    }

    /// A corpus that stays large is no reason to fail the night.
    fn prune(&self, fuzzer: &Fuzzer, corpus: &Corpus) {
        let _spinner = spinner(self.target, "pruning".into());
        if corpus.files().is_ok_and(|files| !files.is_empty())
            && let Err(error) = fuzzer.distil(corpus.folder()).and_then(|it| corpus.prune_to(&it))
        {
            say(&format!("{}: not pruned: {error}", self.target));
        }
    }
}

/// Keeps one core fuzzing until `deadline`, and starts again after each failure.
fn work(fuzzer: &Fuzzer, finds: &Path, deadline: Instant, tally: &Mutex<&mut Tally>) -> Result<()> {
    let tally = || tally.lock().expect("no worker panics");
    while !tally().has_seen_enough() {
        let time = deadline.saturating_duration_since(Instant::now());
        let (log, sighting) = fuzzer.fuzz(finds, time, Stack::Usual)?;
        let failed = sighting.is_some();
        tally().record(&log, sighting);
        match log.ending {
            Ending::Interrupted => return Err(Error::Interrupted),
            _ if failed && Instant::now() < deadline => {}
            Ending::Unsuccessful if !failed => return Err(Error::FuzzerGaveUp(log.last_words())),
            _ => break,
        }
    }
    Ok(())
}

fn measure(row: &mut TargetRow, stats: Stats, elapsed: Duration) {
    let seconds = elapsed.as_secs_f64();
    row.seconds = (seconds * 10.0).round() / 10.0;
    row.executions = stats.executions;
    row.per_second = (stats.executions > 0).then(|| (stats.executions as f64 / seconds) as u64);
    row.edges_before = stats.edges_before;
    row.edges = stats.edges;
}
