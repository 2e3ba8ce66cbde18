use std::path::PathBuf;

use super::{Verdict, tell};
use crate::Error;
use crate::batch::STDIN;
use crate::config::Config;
use crate::fix::{Log, Mode, fix_all};
use crate::output::style;

/// Show what can be mended without changing a picture, and with --write mend it
#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// Files and folders
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Replace the files
    #[arg(long)]
    write: bool,
    /// Use this file, not the nearest patvox.toml
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The most fixes, and the most remaining errors, to print
    #[arg(long, value_name = "N", default_value_t = 100)]
    max_findings: u64,
}

impl Arguments {
    pub fn run(self) -> Result<Verdict, Error> {
        if self
            .paths
            .iter()
            .any(|path| path == STDIN || path.exists() && !path.is_file() && !path.is_dir())
        {
            return Err(Error::Usage(
                "fix works on files and folders, not on standard input or a pipe",
            ));
        }
        let config = Config::load(self.config.as_deref())?;
        let mode = if self.write { Mode::Write } else { Mode::Preview };
        let mut log = Log::new(mode, self.max_findings);
        let mut failures = fix_all(&self.paths, mode, &config, &mut log)?;
        log.finish().map_err(Error::Stdout)?;
        let last = failures.pop();
        for failure in failures {
            tell(style::BAD, "error", &failure.to_string());
        }
        last.map_or(Ok(Verdict::failing_if(log.has_errors_on_disk())), Err)
    }
}
