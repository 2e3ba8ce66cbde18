//! A whole audit: the batch, judged by the configuration and handed to the reports.

use crate::Error;
use crate::batch::{self, Part, Walk};
use crate::check::{Outcome, Skip};
use crate::config::Config;
use crate::output::path_text;
use crate::report::{FailOn, Progress, Report, Row, Summary};

pub struct Audit {
    config: Config,
    reports: Vec<Box<dyn Report>>,
    summary: Summary,
}

impl std::fmt::Debug for Audit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Audit").field("summary", &self.summary).finish_non_exhaustive()
    }
}

impl Audit {
    /// `reports` are finished in order.
    pub fn new(config: Config, fail_on: FailOn, reports: Vec<Box<dyn Report>>) -> Self {
        let summary = Summary::new(&config, fail_on);
        Self { config, reports, summary }
    }

    pub fn run(
        mut self,
        walk: &Walk,
        options: batch::Options,
        show_progress: bool,
    ) -> Result<Summary, Error> {
        let progress = show_progress.then(|| Progress::start(walk)).flatten();
        let mut has_started = false;
        batch::run(walk, options, |part| {
            if let Some(progress) = &progress {
                // A file is done once the next has started.
                progress.advance((part.is_first && has_started).into(), self.summary.assets());
                has_started = true;
            }
            self.take(part)
        })?;
        drop(progress);

        let found_assets = self.summary.assets() > 0;
        if let Some(path) = self.config.path.clone().filter(|_| found_assets) {
            let (stale, used) = self.config.stale_waivers();
            self.summary.count_used_waivers(used);
            self.take(Part { path: &path, outcome: Outcome::Audited(stale), is_first: true })?;
        }
        self.reports.into_iter().try_for_each(|report| report.finish(&mut self.summary))?;
        if found_assets { Ok(self.summary) } else { Err(Error::NoAssets) }
    }

    fn take(&mut self, Part { path, outcome, .. }: Part<'_>) -> Result<(), Error> {
        let path_text = path_text(path);
        match outcome {
            Outcome::Skipped(reason) => {
                self.summary.skipped += 1;
                if reason == Skip::ReportFolder {
                    self.summary.notes.push(format!(
                        "{path_text} is the report folder, so nothing in it was audited"
                    ));
                }
                self.reports.iter_mut().try_for_each(|report| report.skipped(&path_text, reason))
            }
            Outcome::Audited(mut assets) => assets.iter_mut().try_for_each(|asset| {
                let silenced = self.config.apply(path, asset);
                self.summary.count(asset, &silenced);
                self.reports
                    .iter_mut()
                    .try_for_each(|report| report.asset(Row { path: &path_text, asset }))
            }),
        }
    }
}
