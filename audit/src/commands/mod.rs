//! The command line: one file for each command's arguments and what it does with them.

mod audit;
mod convert;
mod diff;
mod fix;
mod frame;
mod history;
mod parity;
mod rules;
mod schema;
mod show;

use std::io::Write;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::str::FromStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{CommandFactory, Parser, Subcommand};

use crate::asset::Item;
use crate::config::Config;
use crate::input::{Argument, File, Model};
use crate::output::{Printable, ReportFile, ReportFolder, Stdout, path_text, style};
use crate::report::{files, write_finding};
use crate::{Error, Finding, workers};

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
    /// The number of threads [default: one for each core]
    #[arg(short, long, value_name = "N", global = true)]
    jobs: Option<NonZero<usize>>,
}

#[derive(Debug, Subcommand)]
enum Command {
    Audit(audit::Arguments),
    Diff(diff::Arguments),
    History(history::Arguments),
    Fix(fix::Arguments),
    Convert(convert::Arguments),
    Frame(frame::Arguments),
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
        let reports = self.command.reports().map(|(folder, set)| (folder.to_owned(), set));
        match workers::start(self.jobs).and_then(|()| self.command.run()) {
            Ok(verdict) => ExitCode::from(verdict as u8),
            Err(error) => {
                tell(style::BAD, "error", &error.to_string());
                let has_older = |(folder, set): &(PathBuf, &[ReportFile])| {
                    set.iter().any(|report| report.is_in(folder))
                };
                if let Some((folder, _)) =
                    reports.filter(|reports| !ReportFolder::any_committed() && has_older(reports))
                {
                    tell(
                        style::NOTE,
                        "note",
                        &format!("the reports in {} are from an earlier run", path_text(&folder)),
                    );
                }
                ExitCode::from(2)
            }
        }
    }
}

impl Command {
    fn run(self) -> Result<Verdict, Error> {
        match self {
            Self::Audit(arguments) => arguments.run(),
            Self::Diff(arguments) => arguments.run(),
            Self::History(arguments) => arguments.run(),
            Self::Fix(arguments) => arguments.run(),
            Self::Convert(arguments) => arguments.run(),
            Self::Frame(arguments) => arguments.run(),
            Self::Show(arguments) => arguments.run(),
            Self::Parity(arguments) => arguments.run(),
            Self::Schema(arguments) => arguments.run(),
            Self::Rules(arguments) => arguments.run(),
            Self::Completions { shell } => complete(shell),
        }
    }

    /// The folder that it is to write reports in, and the files that those can be.
    fn reports(&self) -> Option<(&Path, &'static [ReportFile])> {
        let (folder, set) = match self {
            Self::Audit(arguments) => (&arguments.out, files::OF_AUDIT),
            Self::Diff(arguments) => (&arguments.output.out, files::OF_DIFF),
            Self::History(arguments) => (&arguments.output.out, files::OF_HISTORY),
            Self::Parity(arguments) => (&arguments.out, files::OF_PARITY),
            _ => return None,
        };
        Some((folder.as_deref()?, set))
    }
}

/// Reads the one file, `REV:PATH` or pattern that a command takes.
fn read_one(argument: &Path) -> Result<(File, Model<'static>), Error> {
    let (file, bytes) = read_one_unparsed(argument)?;
    let model = file.parse(bytes.into(), (&Config::load(None)?).into()).model;
    Ok((file, model))
}

fn read_one_unparsed(argument: &Path) -> Result<(File, Vec<u8>), Error> {
    let file = Argument::file(argument)?;
    let bytes = file.read().map_err(Error::reading(argument))?;
    Ok((file, bytes))
}

/// Parses one of an enum's words. `aliases` are other spellings that the enum knows.
fn one_of<T>(aliases: &'static [(&str, &str)]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = strum::ParseError> + strum::VariantNames + Clone + Send + Sync + 'static,
{
    let value = |&word| {
        PossibleValue::new(word)
            .aliases(aliases.iter().filter(move |(of, _)| *of == word).map(|&(_, alias)| alias))
    };
    PossibleValuesParser::new(T::VARIANTS.iter().map(value)).try_map(|word| word.parse::<T>())
}

/// Says something on standard error. If that is closed, the exit status has to do.
fn tell(style: anstyle::Style, label: &str, message: &str) {
    writeln!(anstream::stderr(), "{style}{label}{style:#}: {}", Printable::new(message)).ok();
}

/// Prints findings on standard error, for a command whose output is something else.
fn tell_findings(path: &str, item: &Item, findings: &[Finding]) {
    let mut out = anstream::stderr();
    findings.iter().try_for_each(|finding| write_finding(&mut out, path, item, finding)).ok();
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
