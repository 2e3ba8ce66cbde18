use std::io::{self, IsTerminal};
use std::path::PathBuf;

use patvox_codec::rules::PATTERN_SEAM;

use super::{Verdict, one_of};
use crate::audit::Audit;
use crate::baseline::{Baseline, FileKeys};
use crate::config::Config;
use crate::form::Form;
use crate::input::{Ignoring, Request, Walk};
use crate::output::ReportFolder;
use crate::report::{self, FailOn, Manifest, Provenance, Report, Summary, files};
use crate::{Error, batch};

/// Check files and folders against every rule
#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// Files, folders, REV:PATH in this git repository, a pattern, or - for standard input
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Write assets.csv, findings.csv, summary.csv and skipped.csv here
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Also write report.html, a page with a picture of each asset
    #[arg(long, requires = "out")]
    html: bool,
    /// Start the CSV files with a byte order mark, for Excel
    #[arg(long, requires = "out")]
    excel: bool,
    /// Also write SHA256SUMS and run.json, which say what was audited and when
    #[arg(long, requires = "out")]
    manifest: bool,
    /// Let only those findings count that the reports in this folder do not have
    #[arg(long, value_name = "DIR")]
    baseline: Option<PathBuf>,
    /// What to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// The least severity that makes the exit status 1
    #[arg(long, value_enum, value_name = "LEVEL", default_value_t)]
    fail_on: FailOn,
    /// Read every file as this kind, and skip none
    #[arg(long = "as", value_name = "KIND", value_parser = one_of::<Form>(&[("list", "pattern"), ("catalogue", "catalog")]))]
    form: Option<Form>,
    /// Leave out what matches when walking a folder (repeatable)
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    /// Also audit what git ignores
    #[arg(long)]
    no_ignore: bool,
    /// Audit only what git tracks, and pass if that has no assets
    #[arg(long, conflicts_with = "no_ignore")]
    tracked: bool,
    /// Hold every wearable to this character, whatever the configuration says
    #[arg(long, value_name = "FILE")]
    host: Option<PathBuf>,
    /// Also report patterns whose edges do not meet well
    #[arg(long)]
    seams: bool,
    /// Use this file, not the nearest patvox.toml
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The most findings of each severity to print; reports and the verdict always count all
    #[arg(long, value_name = "N", default_value_t = 30)]
    max_findings: u64,
    /// Print only the closing line
    #[arg(short, long)]
    quiet: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Sarif,
    Github,
}

impl Arguments {
    pub fn run(self) -> Result<Verdict, Error> {
        let config = Config::load(self.config.as_deref())?;
        let hosts = batch::Hosts::load(self.host.as_deref(), &config)?;
        let mut walk = Walk::new(&self.paths, &config)?;
        walk.exclude(&self.exclude)?;
        walk.ignoring = match (self.no_ignore, self.tracked) {
            (true, _) => Ignoring::Nothing,
            (_, true) => Ignoring::Untracked,
            _ => Ignoring::Ignored,
        };

        let load = |folder| Baseline::load(folder, files::FINDINGS.file.name, &config);
        let baseline = self.baseline.as_deref().map(load).transpose()?;
        let provenance = self.manifest.then(|| Provenance::of(&self.paths, &config)).transpose()?;

        let folder =
            self.out.as_deref().map(|out| ReportFolder::open(out, files::OF_AUDIT)).transpose()?;
        let mut files: Vec<Box<dyn Report>> = Vec::new();
        if let Some(folder) = &folder {
            files.push(Box::new(report::Csv::create(folder, self.excel)?));
            if self.html {
                files.push(Box::new(report::Html::create(
                    folder,
                    &self.paths,
                    provenance.clone(),
                )?));
            }
        }
        let manifest = folder.as_ref().zip(provenance);
        let manifest = manifest.map(|(folder, run)| Manifest::create(folder, run)).transpose()?;
        for reports in self.out.iter().chain(&self.baseline) {
            let own = files::OF_AUDIT.iter().filter(|report| report.is_in(reports));
            walk.pass_over(reports, own.map(|report| report.name));
        }
        let printed: Box<dyn Report> = match self.format {
            Format::Text => Box::new(report::Text::new((!self.quiet).then_some(self.max_findings))),
            Format::Json => Box::new(report::Json::new()),
            Format::Sarif => Box::new(report::Sarif::default()),
            Format::Github => Box::new(report::Github::new(self.max_findings)),
        };

        let receipts = self.manifest.then(batch::Receipts::default);
        let options = batch::Options {
            request: Request { config: &config, form: self.form },
            lends_models: self.html,
            // A rule that was made stricter must not go untried.
            seams: self.seams || config.level(&PATTERN_SEAM) > Some(PATTERN_SEAM.severity),
            hosts: &hosts,
            receipts: receipts.as_ref(),
        };
        // The other formats print as they go, which would break up a bar on the same terminal.
        let show_progress =
            !self.quiet && (self.format == Format::Text || !io::stdout().is_terminal());
        let (summary, keys) = (Summary::new(&config, self.fail_on), FileKeys::default());
        let audit = Audit { summary, files, folder, printed, baseline, manifest, keys };
        let summary = audit.run(&walk, options, show_progress)?;
        (summary.found_assets || self.tracked).ok_or(Error::NoAssets)?;
        Ok(Verdict::failing_if(summary.fails()))
    }
}
