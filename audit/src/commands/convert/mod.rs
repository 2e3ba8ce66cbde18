mod blueprint;
mod pattern;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use patvox_codec::blueprint::Container;
use patvox_codec::pattern::Pattern;

use self::blueprint::BlueprintOptions;
use self::pattern::PatternOptions;
use super::{Verdict, tell};
use crate::output::{AtomicFile, STDIN, Stdout, style};
use crate::{Error, draw};

/// Turn a blueprint into another container, or a pattern into a grid or a PNG and back
#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// A blueprint; a pattern, a grid or a two-colour PNG; or - for standard input
    input: PathBuf,
    /// What to write
    #[arg(long, value_enum, value_name = "FORM")]
    to: Target,
    /// Write this file, not standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the output file if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten, next_help_heading = "Patterns")]
    pattern: PatternOptions,
    #[command(flatten, next_help_heading = "Blueprints")]
    blueprint: BlueprintOptions,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Target {
    Document,
    Payload,
    Source,
    Pattern,
    Grid,
    Png,
}

impl Arguments {
    pub fn run(self) -> Result<Verdict, Error> {
        match self.output() {
            Some(path) if !self.force && path.symlink_metadata().is_ok() => {
                return Err(Error::Exists(path.to_owned()));
            }
            None if matches!(self.to, Target::Source | Target::Png)
                && io::stdout().is_terminal() =>
            {
                return Err(Error::Usage("the output is binary; add -o FILE, or redirect it"));
            }
            _ => {}
        }
        match self.to {
            Target::Document => self.convert_blueprint(Container::Document),
            Target::Payload => self.convert_blueprint(Container::Payload),
            Target::Source => self.convert_blueprint(Container::Source),
            Target::Pattern => self.convert_pattern(|pattern| format!("{pattern}\n").into()),
            Target::Grid => self.convert_pattern(|pattern| pattern.to_grid().into()),
            Target::Png => self.convert_pattern(draw::pattern_to_png),
        }
    }

    fn convert_blueprint(&self, to: Container) -> Result<Verdict, Error> {
        if self.pattern != PatternOptions::default() {
            return Err(Error::Usage("--scale and --item are for --to pattern, grid or png"));
        }
        let Some(blueprint) = self.blueprint.read(&self.input, to)? else {
            return Ok(Verdict::Fail);
        };
        self.write(|out| match to {
            Container::Document => blueprint.write_document(out),
            Container::Payload => blueprint.write_payload(out),
            Container::Source => out.write_all(&blueprint.geometry.to_source()),
        })
    }

    fn convert_pattern(&self, spell: fn(&Pattern) -> Vec<u8>) -> Result<Verdict, Error> {
        if self.blueprint != BlueprintOptions::default() {
            return Err(Error::Usage("--name and --item-type are for a blueprint"));
        }
        let Some(pattern) = self.pattern.read(&self.input)? else { return Ok(Verdict::Fail) };
        let scale = pattern.scale();
        if self.to != Target::Pattern && scale > 0 {
            let note = format!("a picture holds no scale; give --scale {scale} to convert it back");
            tell(style::NOTE, "note", &note);
        }
        self.write(|out| out.write_all(&spell(&pattern)))
    }

    fn output(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != STDIN)
    }

    fn write(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<Verdict, Error> {
        if let Some(path) = self.output() {
            AtomicFile::write_durably(path, fill)?;
        } else {
            let mut out = Stdout::raw();
            fill(&mut out).and_then(|()| out.flush()).map_err(Error::Stdout)?;
        }
        Ok(Verdict::Pass)
    }
}
