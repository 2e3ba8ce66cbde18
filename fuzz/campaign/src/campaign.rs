//! The whole night: build, give each target its turn, report.

use std::num::NonZeroUsize;
use std::path::{self, PathBuf};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use patvox_output::Printable;

use crate::build::{Builder, Flavour};
use crate::cli::RunOptions;
use crate::error::{At, Result};
use crate::progress::say;
use crate::project::Project;
use crate::report::{CrashRow, Row, TargetRow};
use crate::schedule;
use crate::turn::{Outcome, Turn};
use crate::verdict::{Status, Verdict};

/// Returns the closing summary and the verdict.
pub fn run(project: &Project, options: &RunOptions) -> Result<(String, Verdict)> {
    let targets = project.select(&options.targets)?;
    let out = match &options.out {
        Some(out) => path::absolute(out).at(out)?,
        None => project.root().join("reports/fuzz"),
    };
    let blank = TargetRow {
        commit: project.commit(),
        sanitizer: options.sanitizer,
        ..TargetRow::default()
    };
    let not_run = |target: &str| TargetRow { target: target.into(), ..blank.clone() };

    // Written before anything can go wrong, so that last night's table is never taken for tonight's.
    let mut report = Report::begin(out.clone(), targets.iter().map(|it| not_run(it)).collect())?;

    let binaries = Builder::new(project, Flavour::Fuzzing(options.sanitizer))?.build(&targets);
    let mut built = Vec::new();
    for (target, binary) in targets.into_iter().zip(binaries) {
        match binary {
            Ok(binary) => built.push((target, binary)),
            Err(error) => say(&format!("{target}: {}: {error}", Status::NotRun)),
        }
    }

    let cores = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    let time = Duration::from_secs(options.seconds.get().into());
    thread::scope(|scope| {
        let (sender, outcomes) = mpsc::channel();
        for lane in schedule::lanes(built, options.jobs.unwrap_or(cores)) {
            let (sender, out, workers) = (sender.clone(), &out, lane.workers);
            scope.spawn(move || {
                lane.take_turns(time, |(target, binary), time| {
                    let turn = Turn { project, options, out, target, workers, time };
                    let outcome = turn.take(&binary, not_run(target));
                    let used = Duration::from_secs_f64(outcome.row.seconds);
                    sender.send(outcome).expect("the receiver outlives every lane");
                    used
                });
            });
        }
        drop(sender);
        for outcome in outcomes {
            report.add(outcome);
            // In case the campaign is killed. An error that lasts is reported by the final write.
            let _ = report.write();
        }
    });
    report.write()?;
    Ok((report.summary(project), Verdict::of(report.rows.iter().map(|row| row.status))))
}

struct Report {
    folder: PathBuf,
    rows: Vec<TargetRow>,
    crashes: Vec<CrashRow>,
    earlier_crashes: Vec<CrashRow>,
}

impl Report {
    fn begin(folder: PathBuf, rows: Vec<TargetRow>) -> Result<Self> {
        // A night that skips a target, or cannot build it, must not forget when its bugs began.
        let archive = folder.join("earlier");
        let mut earlier_crashes = [&archive, &folder]
            .map(|folder| CrashRow::read_all(folder).unwrap_or_default())
            .concat();
        earlier_crashes
            .sort_by_key(|crash| (crash.target.clone(), crash.signature.clone(), crash.first_seen));
        earlier_crashes
            .dedup_by_key(|crash| (crash.target.clone(), crash.signature.clone(), crash.kind));
        if !earlier_crashes.is_empty() {
            CrashRow::write_all(&archive, &earlier_crashes)?;
        }
        let report = Self { folder, rows, crashes: Vec::new(), earlier_crashes };
        report.write()?;
        Ok(report)
    }

    fn add(&mut self, Outcome { row, crashes }: Outcome) {
        self.rows.retain(|other| other.target != row.target);
        self.rows.push(row);
        self.rows.sort_by(|a, b| a.target.cmp(&b.target));
        for mut crash in crashes {
            crash.backdate(&self.earlier_crashes);
            self.crashes.push(crash);
        }
        self.crashes.sort_by_key(|crash| (crash.target.clone(), crash.signature.clone()));
    }

    fn write(&self) -> Result<()> {
        CrashRow::write_all(&self.folder, &self.crashes)?;
        TargetRow::write_all(&self.folder, &self.rows)
    }

    fn summary(&self, project: &Project) -> String {
        let mut lines = Vec::new();
        for CrashRow { target, kind, signature, message, command, .. } in &self.crashes {
            lines.push(format!("{target}: {kind} ({signature}): {message}"));
            lines.push(format!("    {command}"));
        }
        let clean = self.rows.iter().filter(|row| row.status == Status::Clean).count();
        let table = project.relative(&self.folder.join(TargetRow::FILE));
        lines.push(format!("{clean} of {} targets clean; see {table}", self.rows.len()));
        lines.iter().map(|line| format!("{}\n", Printable::new(line))).collect()
    }
}
