//! The command line: one file for each command's arguments and what it does with them.

mod audit;
mod convert;
mod diff;
mod fix;
mod history;
mod parity;
mod rules;
mod schema;
mod show;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::Error;
use crate::output::{Printable, Stdout, style};

/// Audit OpenFront territory patterns and Eggox voxel blueprints
#[derive(Debug, Parser)]
#[command(
    name = "patvox",
    version,
    after_help = "Exit status: 0 if all is well, 1 if something fails, 2 if the job could not be done."
)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    Audit(audit::Arguments),
    Diff(diff::Arguments),
    History(history::Arguments),
    Fix(fix::Arguments),
    Convert(convert::Arguments),
    Show(show::Arguments),
    Parity(parity::Arguments),
    Schema(schema::Arguments),
    Rules(rules::Arguments),
    /// Print a shell's completion script
    Completions {
        shell: clap_complete::Shell,
    },
}

/// How a job that could be done turned out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Verdict {
    Pass = 0,
    Fail = 1,
}

impl Verdict {
    fn failing_if(fails: bool) -> Self {
        if fails { Self::Fail } else { Self::Pass }
    }
}

impl Cli {
    pub fn run(self) -> ExitCode {
        let result = match self.command {
            Command::Audit(arguments) => arguments.run(),
            Command::Diff(arguments) => arguments.run(),
            Command::History(arguments) => arguments.run(),
            Command::Fix(arguments) => arguments.run(),
            Command::Convert(arguments) => arguments.run(),
            Command::Show(arguments) => arguments.run(),
            Command::Parity(arguments) => arguments.run(),
            Command::Schema(arguments) => arguments.run(),
            Command::Rules(arguments) => arguments.run(),
            Command::Completions { shell } => complete(shell),
        };
        result.map_or_else(
            |error| {
                tell(style::BAD, "error", &error.to_string());
                ExitCode::from(2)
            },
            |verdict| ExitCode::from(verdict as u8),
        )
    }
}

/// Says something on standard error. If that is closed, the exit status has to do.
fn tell(style: anstyle::Style, label: &str, message: &str) {
    writeln!(anstream::stderr(), "{style}{label}{style:#}: {}", Printable::new(message)).ok();
}

/// Prints what `write` writes, with its styles if a terminal wants them.
fn print(write: impl FnOnce(&mut Stdout) -> std::io::Result<()>) -> Result<(), Error> {
    let mut out = Stdout::styled();
    write(&mut out).and_then(|()| out.flush()).map_err(Error::Stdout)
}

fn complete(shell: clap_complete::Shell) -> Result<Verdict, Error> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "patvox", &mut script);
    print(|out| out.write_all(&script))?;
    Ok(Verdict::Pass)
}
