//! A whole audit: the batch, judged by the configuration and handed to the reports.

use std::path::Path;

use crate::baseline::{Baseline, FileKey, FileKeys};
use crate::batch::{self, Delivery, Outcome};
use crate::config::Policy;
use crate::input::{Model, Walk, real_path};
use crate::output::{ReportFolder, path_text};
use crate::report::{Manifest, Progress, Report, Row, Summary};
use crate::{Asset, Error};

pub(crate) struct Audit {
    pub summary: Summary,
    /// The reports that are files, and where they go.
    pub files: Vec<Box<dyn Report>>,
    pub folder: Option<ReportFolder>,
    pub printed: Box<dyn Report>,
    pub baseline: Option<Baseline>,
    pub manifest: Option<Manifest>,
    pub keys: FileKeys,
}

impl Audit {
    pub fn run(
        mut self,
        walk: &Walk,
        options: batch::Options<'_>,
        show_progress: bool,
    ) -> Result<Summary, Error> {
        let (config, progress) =
            (options.request.config, show_progress.then(|| Progress::start(walk)).flatten());
        let mut has_started = false;
        batch::run(walk, options, |Delivery { file, outcome, model, is_first }| {
            if let Some(progress) = &progress {
                // A file is done once the next has started.
                progress.advance((is_first && has_started).into(), self.summary.assets());
                has_started = true;
            }
            self.summary.found_assets |= matches!(outcome, Outcome::Audited(_));
            let digests = options.receipts.map(|receipts| receipts.take(&file.path));
            let rows = match outcome {
                Outcome::Audited(rows) => rows,
                Outcome::Doubtful(row) => vec![*row],
                Outcome::Skipped(reason) => {
                    self.summary.skipped += 1;
                    return self
                        .reports()
                        .try_for_each(|report| report.skipped(&path_text(&file.path), reason));
                }
            };
            if let Some((manifest, digests)) = self.manifest.as_mut().zip(digests) {
                digests.into_iter().for_each(|digest| manifest.list(&file.path, digest));
            }
            self.take([&file.path, &file.real], rows, model, &config.policy(&file.real))
        })?;
        drop(progress);

        let walked = Vec::from_iter(walk.folders());
        if let Some(path) = config.path.as_deref().filter(|_| self.summary.found_assets) {
            let (rows, used) = config.review_waivers(&walked);
            let real = real_path(path);
            self.summary.count_used_waivers(used);
            self.take([path, &real], rows, None, &config.policy(&real))?;
        }
        self.summary.baseline = self.baseline.map(|baseline| baseline.into_movement(&walked));
        if let Some(mut folder) = self.folder {
            if let Some(manifest) = self.manifest {
                manifest.finish()?.into_iter().for_each(|file| folder.add(file));
            }
            for report in self.files {
                report.finish(&mut self.summary)?.into_iter().for_each(|file| folder.add(file));
            }
            folder.commit()?;
        }
        self.printed.finish(&mut self.summary)?;
        Ok(self.summary)
    }

    fn reports(&mut self) -> impl Iterator<Item = &mut Box<dyn Report>> {
        self.files.iter_mut().chain([&mut self.printed])
    }

    fn take(
        &mut self,
        [path, real]: [&Path; 2],
        mut rows: Vec<Asset>,
        model: Option<&Model<'_>>,
        policy: &Policy<'_>,
    ) -> Result<(), Error> {
        let path = path_text(path);
        let needs_key = self.baseline.is_some() || rows.iter().any(|row| !row.findings.is_empty());
        let key = if needs_key { self.keys.of(real) } else { FileKey::default() };
        rows.iter_mut().try_for_each(|asset| {
            let silenced = policy.apply(asset);
            if let Some(baseline) = &mut self.baseline {
                baseline.mark(key, asset);
            }
            self.summary.count(asset, &silenced);
            self.reports()
                .try_for_each(|report| report.asset(Row { path: &path, real, key, asset, model }))
        })
    }
}
