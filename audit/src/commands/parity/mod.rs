mod program;

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use program::Program;

use super::{Verdict, print, tell};
use crate::Error;
use crate::config::Config;
use crate::input::{Parsed, Standing, Walk};
use crate::output::{Counted, ReportFolder, Stdout, path_text, style};
use crate::parity::{Agreement, AssetCases, Case, Comparison, builtin_cases};
use crate::report::{ParityReport, files, write_vectors};

/// How much of a broken program's standard error is shown.
const LAST_LINES: usize = 20;

/// Test another implementation of either format against patvox
#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("mode").args(["print", "command"]).required(true))]
pub(super) struct Arguments {
    /// Files and folders whose patterns and blueprints add cases, valid or not
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Chooses the 1,000 random patterns
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Write parity.csv to this folder
    #[arg(long, value_name = "DIR", conflicts_with = "print")]
    pub out: Option<PathBuf>,
    /// How long the program may take over one answer
    #[arg(long, value_name = "SECONDS", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
    /// Print the cases with their right answers, as JSON Lines
    #[arg(long)]
    print: bool,
    /// The program, which reads a JSON request from each line and writes an answer to each
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

impl Arguments {
    pub fn run(self) -> Result<Verdict, Error> {
        let cases: Arc<[Case]> = self.cases()?.into();
        let Some((name, arguments)) = self.command.split_first() else {
            let mut out = Stdout::raw();
            write_vectors(&mut out, &cases).and_then(|()| out.flush()).map_err(Error::Stdout)?;
            return Ok(Verdict::Pass);
        };
        let folder =
            self.out.as_deref().map(|out| ReportFolder::open(out, files::OF_PARITY)).transpose()?;

        let mut program = Program::start(name, arguments, Arc::clone(&cases))
            .map_err(|source| Error::Start { program: name.into(), source })?;
        let mut comparison = Comparison::new(&cases);
        let breakdown =
            program.answer(&mut comparison, Duration::from_secs(self.timeout.into())).err();
        let last_words = program.last_words();

        let report =
            ParityReport { cases: &cases, outcomes: &comparison.finish(breakdown.as_ref()) };
        if let Some(folder) = folder {
            report.write_csv(folder)?;
        }
        print(|out| report.write_text(out))?;
        if let Some(breakdown) = &breakdown {
            tell(style::BAD, "error", &breakdown.to_string());
            let lines = Vec::from_iter(last_words.lines());
            lines
                .rchunks(LAST_LINES)
                .take(1)
                .flatten()
                .for_each(|line| tell(style::DIM, "stderr", line));
        }
        if report.count(|agreement| agreement != Agreement::Unsupported) == 0 {
            return Err(Error::Usage("the program supports no case, so nothing was compared"));
        }
        let differing = report.count(|agreement| matches!(agreement, Agreement::Differs(_)));
        Ok(Verdict::failing_if(differing > 0 || breakdown.is_some()))
    }

    fn cases(&self) -> Result<Vec<Case>, Error> {
        let mut cases = builtin_cases(self.seed);
        if !self.paths.is_empty() {
            cases.extend(asset_cases(&self.paths)?);
        }
        Ok(cases)
    }
}

fn asset_cases(paths: &[PathBuf]) -> Result<Vec<Case>, Error> {
    let (config, mut found) = (Config::load(None)?, AssetCases::default());
    for file in Walk::new(paths, &config)?.files() {
        let Ok(Parsed { model, standing }) = file.load((&config).into()) else { continue };
        match if file.named { Standing::Asset } else { standing } {
            Standing::Asset => found.add(&path_text(&file.path), &model),
            Standing::Opaque | Standing::Suspected => {
                found.left_out.push(path_text(&file.path).into_owned())
            }
            Standing::Foreign(_) => {}
        }
    }
    if let Some(first) = found.left_out.first() {
        let count = Counted(found.left_out.len(), "asset");
        tell(
            style::NOTE,
            "note",
            &format!("{count} gave no case, such as {first}; an audit says why"),
        );
    }
    if found.cases.is_empty() { Err(Error::NoAssets) } else { Ok(found.cases) }
}
