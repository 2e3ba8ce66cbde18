use std::fs;
use std::io::{self, IsTerminal};
use std::num::NonZero;
use std::path::PathBuf;

use super::Verdict;
use crate::Error;
use crate::audit::Audit;
use crate::batch::{self, Walk};
use crate::check::Form;
use crate::config::{Config, PathFilter};
use crate::report::{self, FailOn, Report};

/// Check files and folders against every rule
#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// Files, folders, or - for standard input
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Write assets.csv, findings.csv, summary.csv and skipped.csv here
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Also write report.html, a page with a picture of each asset
    #[arg(long, requires = "out")]
    html: bool,
    /// Start the CSV files with a byte order mark, for Excel
    #[arg(long, requires = "out")]
    excel: bool,
    /// What to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// The least severity that makes the exit status 1
    #[arg(long, value_enum, value_name = "LEVEL", default_value_t)]
    fail_on: FailOn,
    /// Read every file as this kind, and skip none
    #[arg(long = "as", value_enum, value_name = "KIND")]
    form: Option<Form>,
    /// Leave out what matches when walking a folder (repeatable)
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    /// Use this file, not the nearest patvox.toml
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The most findings of each severity to print; reports and the verdict always count all
    #[arg(long, value_name = "N", default_value_t = 30)]
    max_findings: u64,
    /// The number of threads [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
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
        let mut walk = Walk::new(&self.paths)?;
        walk.exclude(config.exclusions.clone());
        walk.exclude(PathFilter::new(self.exclude.iter().map(String::as_str), None)?);

        let mut reports: Vec<Box<dyn Report>> = Vec::new();
        if let Some(folder) = &self.out {
            fs::create_dir_all(folder).map_err(Error::writing(folder))?;
            walk.exclude_reports(folder);
            reports.push(Box::new(report::Csv::create(folder, self.excel)?));
            if self.html {
                reports.push(Box::new(report::Html::new(folder, self.jobs)));
            }
        }
        reports.push(match self.format {
            Format::Text => Box::new(report::Text::new((!self.quiet).then_some(self.max_findings))),
            Format::Json => Box::new(report::Json::new()),
            Format::Sarif => Box::new(report::Sarif::default()),
            Format::Github => Box::new(report::Github::new(self.max_findings)),
        });

        let options =
            batch::Options { threads: self.jobs, form: self.form, keep_content: self.html };
        // The other formats print as they go, which would break up a bar on the same terminal.
        let show_progress =
            !self.quiet && (self.format == Format::Text || !io::stdout().is_terminal());
        let summary =
            Audit::new(config, self.fail_on, reports).run(&walk, options, show_progress)?;
        Ok(Verdict::failing_if(summary.fails()))
    }
}
