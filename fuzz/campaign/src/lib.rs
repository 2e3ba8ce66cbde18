//! Runs every fuzz target and reports the night in one table.
//!
//! This crate depends on neither the codec nor the auditor, so it still runs, and says so, when
//! they do not build.

#![cfg(unix)]

mod build;
mod campaign;
mod cli;
mod corpus;
mod coverage;
mod error;
mod failure;
mod files;
mod fuzzer;
mod log;
mod merge;
mod minimise;
mod process;
mod progress;
mod project;
mod report;
mod schedule;
mod turn;
mod verdict;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use crate::cli::{Cli, Command};
use crate::error::Result;
use crate::project::Project;
use crate::verdict::Verdict;

/// Runs the command line.
pub fn main() -> ExitCode {
    let (output, verdict) = run(Cli::parse()).unwrap_or_else(|error| {
        progress::say(&format!("error: {error}"));
        (String::new(), Verdict::Incomplete)
    });
    // A closed pipe does not change the verdict.
    let _ = io::stdout().write_all(output.as_bytes());
    verdict.into()
}

/// Returns what belongs on standard output, and the verdict.
fn run(cli: Cli) -> Result<(String, Verdict)> {
    process::catch_interrupts()?;
    let project = Project::find()?;
    match cli.command {
        None => campaign::run(&project, &cli.run),
        Some(Command::List { json }) => Ok((project.list(json), Verdict::Clean)),
        Some(Command::Merge { folders }) => Ok(merge::run(project.targets(), &folders)),
        Some(Command::Coverage(options)) => {
            Ok((coverage::run(&project, &options)?, Verdict::Clean))
        }
    }
}
