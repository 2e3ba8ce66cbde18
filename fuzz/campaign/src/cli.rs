//! The command line.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use crate::build::Sanitizer;

/// Fuzzes every target, and writes fuzz.csv and crashes.csv.
#[derive(Debug, Parser)]
#[command(
    bin_name = "cargo campaign",
    args_conflicts_with_subcommands = true,
    after_help = "Exits 0 if every target is clean, 1 if one failed, and 2 if one could not be \
                  fuzzed or was interrupted."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub run: RunOptions,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Print the names of the targets
    List {
        /// As a JSON array
        #[arg(long)]
        json: bool,
    },
    /// Join reports into one Markdown table; fail if a target is missing or not clean
    Merge {
        /// Folders to search for fuzz.csv and crashes.csv
        #[arg(required = true, value_name = "DIR")]
        folders: Vec<PathBuf>,
    },
    /// Measure how many lines of the codec and the auditor the corpus reaches
    Coverage(CoverageOptions),
}

#[derive(Debug, Args)]
pub struct RunOptions {
    /// Wall-clock time to fuzz for, over all targets
    #[arg(long, value_name = "N", default_value = "600")]
    pub seconds: NonZeroU32,
    /// Where the reports go [default: reports/fuzz]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Fuzz only this target; may be repeated
    #[arg(long = "target", value_name = "NAME")]
    pub targets: Vec<String>,
    /// `address` also finds memory errors in dependencies, and is slower
    #[arg(long, value_enum, default_value_t)]
    pub sanitizer: Sanitizer,
    /// Fuzzers to run at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Seconds after which one input counts as a hang; 120 by default with a sanitizer
    #[arg(
        long,
        value_name = "N",
        default_value = "20",
        default_value_if("sanitizer", "address", "120")
    )]
    pub timeout: NonZeroU32,
}

#[derive(Debug, Args)]
pub struct CoverageOptions {
    /// Replay only the seeds and regressions, without the working corpus
    #[arg(long)]
    pub committed: bool,
    /// Replay only this target; may be repeated
    #[arg(long = "target", value_name = "NAME")]
    pub targets: Vec<String>,
    /// The folder that holds llvm-cov and llvm-profdata [default: search]
    #[arg(long, value_name = "DIR")]
    pub llvm_path: Option<PathBuf>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sanitizer_gets_longer_unless_a_timeout_is_given() {
        let timeout = |line: &str| Cli::parse_from(line.split(' ')).run.timeout.get();
        let lines = [
            "campaign",
            "campaign --sanitizer address",
            "campaign --sanitizer address --timeout 5",
        ];
        assert_eq!(lines.map(timeout), [20, 120, 5]);
    }
}
