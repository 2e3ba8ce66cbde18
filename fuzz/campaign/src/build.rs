//! Builds the targets with cargo-fuzz.
//!
//! That is all cargo-fuzz does here. Its `run` exits 1 whatever went wrong and its `cmin` exits 0
//! even when it fails, so the campaign runs the binaries itself.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fmt};

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::process::{self, Ending};
use crate::project::Project;

/// Link-time optimisation breaks the linking of instrumented code.
const NO_LTO: (&str, &str) = ("CARGO_PROFILE_RELEASE_LTO", "false");
/// Stable Rust ships the sanitizer's runtime, and only the flag that turns it on is unstable.
const UNSTABLE_FLAGS: (&str, &str) = ("RUSTC_BOOTSTRAP", "1");

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Sanitizer {
    #[default]
    None,
    Address,
}

impl fmt::Display for Sanitizer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// One way to build the targets. Each has its own folder, so that none evicts another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flavour {
    Fuzzing(Sanitizer),
    Coverage,
}

impl Flavour {
    /// Cargo's arguments for a cargo-fuzz subcommand, to be run from the project's root.
    fn arguments(self, subcommand: &str) -> Vec<String> {
        let sanitizer =
            if let Self::Fuzzing(sanitizer) = self { sanitizer } else { Sanitizer::None };
        format!("fuzz {subcommand} -s {sanitizer} --target-dir {}", self.target_dir())
            .split_whitespace()
            .map(String::from)
            .collect()
    }

    fn environment(self) -> Vec<(&'static str, &'static str)> {
        match self {
            Self::Fuzzing(Sanitizer::Address) => vec![NO_LTO, UNSTABLE_FLAGS],
            _ => vec![NO_LTO],
        }
    }

    fn target_dir(self) -> String {
        match self {
            Self::Fuzzing(sanitizer) => format!("target/fuzz/{sanitizer}"),
            Self::Coverage => "target/fuzz/coverage".into(),
        }
    }

    /// A shell command that builds `target` from the current source and runs it on one input.
    pub fn reproduce(self, target: &str, input: &str, flags: &[String]) -> String {
        let set = |(variable, value)| format!("{variable}={value} ");
        let environment = String::from_iter(self.environment().into_iter().map(set));
        let cargo = self.arguments("run").join(" ");
        let input = shlex::try_quote(input).expect("a path holds no NUL");
        format!("{environment}cargo {cargo} {target} {input} -- {}", flags.join(" "))
    }
}

#[derive(Debug)]
pub struct Builder<'a> {
    project: &'a Project,
    flavour: Flavour,
    host: String,
}

impl<'a> Builder<'a> {
    /// Checks that the tools are there.
    pub fn new(project: &'a Project, flavour: Flavour) -> Result<Self> {
        let ask = |program, arguments: [&str; 2]| {
            process::ask(Command::new(program).args(arguments).current_dir(project.root()))
        };
        ask("cargo", ["fuzz", "--version"]).ok_or(Error::NoCargoFuzz)?;
        let host = ask("rustc", ["--print", "host-tuple"]).ok_or(Error::NoRustc)?;
        Ok(Self { project, flavour, host })
    }

    /// Each target's binary. One that does not build holds back no other.
    pub fn build(&self, targets: &[&str]) -> Vec<Result<PathBuf>> {
        let everything = targets.len() == self.project.targets().len();
        let all_built = everything && self.succeeds(&mut self.command()).unwrap_or(false);
        let build = |&target: &&str| {
            // If the build of everything failed, its errors are on the screen already.
            let errors = if everything { Stdio::null() } else { Stdio::inherit() };
            if all_built || self.succeeds(self.command().arg(target).stderr(errors))? {
                let target_dir = self.project.root().join(self.flavour.target_dir());
                Ok(target_dir.join(&self.host).join("release").join(target))
            } else {
                Err(Error::Build(target.into()))
            }
        };
        targets.iter().map(build).collect()
    }

    fn command(&self) -> Command {
        let mut cargo = Command::new("cargo");
        cargo.args(self.flavour.arguments("build")).args(["--target", &self.host]);
        cargo.current_dir(self.project.root()).envs(self.flavour.environment());
        if self.flavour == Flavour::Coverage {
            let inherited = env::var("RUSTFLAGS").unwrap_or_default();
            cargo.env("RUSTFLAGS", format!("{inherited} -Cinstrument-coverage"));
        }
        cargo
    }

    fn succeeds(&self, cargo: &mut Command) -> Result<bool> {
        match process::run(cargo, Duration::MAX)? {
            Ending::Interrupted => Err(Error::Interrupted),
            ending => Ok(ending == Ending::Success),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reproducing_command_repeats_the_build_and_quotes_its_path() {
        let flavour = Flavour::Fuzzing(Sanitizer::Address);
        assert_eq!(
            flavour.reproduce("rle", "last night/crash", &["-timeout=5".into()]),
            "CARGO_PROFILE_RELEASE_LTO=false RUSTC_BOOTSTRAP=1 cargo fuzz run -s address \
             --target-dir target/fuzz/address rle 'last night/crash' -- -timeout=5"
        );
    }
}
