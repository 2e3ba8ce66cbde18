//! A whole audit: the batch, judged by the configuration and handed to the reports.

use std::path::Path;

use crate::asset::Item;
use crate::batch::{self, Part, Walk};
use crate::check::{FirstSeen, Outcome};
use crate::config::Config;
use crate::output::path_text;
use crate::report::{FailOn, Progress, Report, Row, Summary};
use crate::{Asset, Error};

pub struct Audit {
    config: Config,
    reports: Vec<Box<dyn Report>>,
    summary: Summary,
    /// The path of every file that has had an asset, and where each digest was first seen in them.
    paths: Vec<Box<str>>,
    first_seen: FirstSeen<(u32, Item)>,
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
        Self { config, reports, summary, paths: Vec::new(), first_seen: FirstSeen::default() }
    }

    pub fn run(
        mut self,
        walk: &Walk,
        options: batch::Options,
        show_progress: bool,
    ) -> Result<Summary, Error> {
        let progress = show_progress.then(|| Progress::start(walk)).flatten();
        batch::run(walk, options, |part| {
            if let Some(progress) = &progress {
                progress.advance(part.is_first.into(), self.summary.assets());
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

    fn take(&mut self, Part { path, outcome, is_first }: Part<'_>) -> Result<(), Error> {
        match outcome {
            Outcome::Skipped(reason) => {
                self.summary.skipped += 1;
                self.reports
                    .iter_mut()
                    .try_for_each(|report| report.skipped(&path_text(path), reason))
            }
            Outcome::Audited(mut assets) => {
                self.paths.extend(is_first.then(|| path_text(path).into()));
                assets.iter_mut().try_for_each(|asset| self.take_asset(path, asset))
            }
        }
    }

    fn take_asset(&mut self, path: &Path, asset: &mut Asset) -> Result<(), Error> {
        let silenced = self.config.apply(path, asset);
        self.summary.count(asset, &silenced);
        let file = self.paths.len() - 1;
        let first = asset
            .sha256
            .and_then(|digest| self.first_seen.see(digest, || (file as u32, asset.item.clone())));
        let duplicate_of = first.map(|(file, item)| match (&self.paths[*file as usize], item) {
            (path, Item::WholeFile) => path.to_string(),
            (path, item) => format!("{path}#{item}"),
        });
        let row = Row { path: &self.paths[file], asset, duplicate_of: duplicate_of.as_deref() };
        self.reports.iter_mut().try_for_each(|report| report.asset(row))
    }
}
