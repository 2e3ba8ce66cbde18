use std::path::PathBuf;

use super::Verdict;
use crate::Error;
use crate::config::Config;
use crate::diff::report::{Changes, Format, Notes, write_csv};
use crate::diff::{self, Impact};
use crate::report::{remove_stale_page, write_changes_page};

/// Say what changed for players between two versions, and what broke
#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// A file, a folder, - for standard input, or REV:PATH in this git repository
    old: PathBuf,
    /// The same, for the newer version
    new: PathBuf,
    #[command(flatten)]
    output: Output,
    /// Also write changes.html, a page with the pictures side by side
    #[arg(long, requires = "out")]
    html: bool,
    /// Which changes make the exit status 1
    #[arg(long, value_enum, value_name = "CHANGES", default_value_t)]
    fail_on: FailOn,
}

/// The options that `diff` and `history` share.
#[derive(Debug, clap::Args)]
pub(super) struct Output {
    /// Write the changes as CSV here
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Start the CSV file with a byte order mark, for Excel
    #[arg(long, requires = "out")]
    excel: bool,
    /// What to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// The most changes of each impact to print as text; the CSV and the verdict count all
    #[arg(long, value_name = "N", default_value_t = 50)]
    max_changes: usize,
    /// Use this file, not the nearest patvox.toml
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum FailOn {
    #[default]
    Breaking,
    Any,
    Never,
}

impl Output {
    pub fn config(&self) -> Result<Config, Error> {
        Config::load(self.config.as_deref())
    }

    pub fn write(&self, changes: Changes<'_>, config: &Config) -> Result<(), Error> {
        if let Some(folder) = &self.out {
            write_csv(folder, changes, self.excel)?;
        }
        let notes = Notes { changed_levels: config.changed_levels(), reports: self.out.as_deref() };
        changes.print(self.format, self.max_changes, &notes)
    }
}

impl Arguments {
    pub fn run(self) -> Result<Verdict, Error> {
        let config = self.output.config()?;
        let changes = diff::compare_sides(&self.old, &self.new, &config, self.html)?;
        match &self.output.out {
            Some(folder) if self.html => {
                write_changes_page(folder, [&self.old, &self.new], &changes, &config)?
            }
            Some(folder) => remove_stale_page(&folder.join("changes.html"))?,
            None => {}
        }
        self.output.write(Changes::Diff(&changes), &config)?;
        Ok(Verdict::failing_if(match self.fail_on {
            FailOn::Breaking => changes.iter().any(|change| change.impact == Impact::Breaking),
            FailOn::Any => !changes.is_empty(),
            FailOn::Never => false,
        }))
    }
}
