use std::path::{Path, PathBuf};
use std::slice;

use super::Verdict;
use crate::change::Impact;
use crate::config::Config;
use crate::output::ReportFolder;
use crate::report::changes::{Changes, Format, Notes, write_csv};
use crate::report::{files, write_changes_page};
use crate::{Error, versions};

/// Say what changed for players between two versions, and what broke
#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// A file, a folder, REV:PATH in this git repository, a pattern, - or /dev/null
    #[arg(required_unless_present = "staged")]
    old: Option<PathBuf>,
    /// The same, for the newer version
    #[arg(required_unless_present = "staged")]
    new: Option<PathBuf>,
    /// Compare the last commit with what is staged, beneath the one path that is given or everywhere
    #[arg(long, conflicts_with = "new")]
    staged: bool,
    #[command(flatten)]
    pub output: Output,
    /// Which changes make the exit status 1
    #[arg(long, value_enum, value_name = "CHANGES", default_value_t)]
    fail_on: FailOn,
}

/// The options that `diff` and `history` share.
#[derive(Debug, clap::Args)]
pub(super) struct Output {
    /// Write the changes as CSV here
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Also write a page with the pictures side by side
    #[arg(long, requires = "out")]
    html: bool,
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

    /// `sides` are what a page says was compared.
    pub fn write(
        &self,
        changes: Changes<'_>,
        sides: [&Path; 2],
        config: &Config,
    ) -> Result<(), Error> {
        if let Some(folder) = &self.out {
            let mut folder = ReportFolder::open(
                folder,
                if changes.is_history { files::OF_HISTORY } else { files::OF_DIFF },
            )?;
            write_csv(&mut folder, changes, self.excel)?;
            if self.html {
                write_changes_page(&mut folder, sides, changes, config)?;
            }
            folder.commit()?;
        }
        let notes = Notes {
            changed_levels: config.changed_levels(),
            expired_waivers: config.expired_waivers(),
            reports: self.out.as_deref(),
        };
        changes.print(self.format, self.max_changes, &notes)
    }
}

impl Arguments {
    pub fn run(self) -> Result<Verdict, Error> {
        let config = self.output.config()?;
        let old = self.old.as_deref().unwrap_or(".".as_ref());
        let (revision, sides) = match &self.new {
            Some(new) => (versions::compare_sides(old, new, &config)?, [old, new]),
            None => {
                (versions::compare_staged(old, &config)?, ["HEAD", "what is staged"].map(Path::new))
            }
        };
        self.output.write(
            Changes { revisions: slice::from_ref(&revision), is_history: false },
            sides,
            &config,
        )?;
        let worst = revision.changes().filter_map(|(_, change)| change.weight()).max();
        Ok(Verdict::failing_if(match self.fail_on {
            FailOn::Breaking => worst == Some(Impact::Breaking),
            FailOn::Any => worst.is_some(),
            FailOn::Never => false,
        }))
    }
}
