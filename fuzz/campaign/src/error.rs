//! Why the campaign, or one target, could not do its job.

use std::io;
use std::path::{Path, PathBuf};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("there is no fuzz/Cargo.toml in this folder or above it")]
    NoProject,
    #[error("fuzz/Cargo.toml: {}", .0.message())]
    Manifest(#[from] toml::de::Error),
    #[error("fuzz/Cargo.toml has no [[bin]] targets")]
    NoTargets,
    #[error("{0} would never be fuzzed: give it a [[bin]] in fuzz/Cargo.toml")]
    UnlistedTarget(PathBuf),
    #[error("there is no target `{0}`; `cargo campaign list` names them")]
    UnknownTarget(String),
    #[error("cargo-fuzz is missing; install it with `cargo install cargo-fuzz --locked`")]
    NoCargoFuzz,
    #[error("`rustc --print host-tuple` failed")]
    NoRustc,
    #[error(
        "found no llvm-cov and llvm-profdata that read this compiler's profiles; run \
         `rustup component add llvm-tools`, or install the LLVM that `rustc -vV` names and pass --llvm-path"
    )]
    NoLlvm,
    #[error("llvm-cov's summary cannot be read: {0}")]
    CoverageSummary(#[from] serde_json::Error),
    #[error("no target uses any line under {0}")]
    NothingCovered(PathBuf),
    #[error("`{0}` fails on its corpus, which loses the profile; `cargo campaign` shows how")]
    CorpusFails(String),
    #[error("`{0}` does not build")]
    Build(String),
    #[error("there are no seeds in {0}")]
    NoSeeds(PathBuf),
    #[error("another campaign is using {0}")]
    CorpusInUse(PathBuf),
    #[error("the fuzzer gave up: {0}")]
    FuzzerGaveUp(String),
    #[error("the fuzzer executed nothing")]
    NoExecutions,
    #[error("interrupted")]
    Interrupted,
    #[error("cannot catch Ctrl-C: {0}")]
    Signals(#[from] ctrlc::Error),
    #[error(transparent)]
    Write(#[from] patvox_output::WriteError),
    #[error("{path}: {source}")]
    Io { path: PathBuf, source: io::Error },
}

/// Names the path that an I/O error is about.
pub trait At<T> {
    fn at(self, path: impl AsRef<Path>) -> Result<T>;
}

impl<T, E: Into<io::Error>> At<T> for Result<T, E> {
    fn at(self, path: impl AsRef<Path>) -> Result<T> {
        self.map_err(|source| Error::Io { path: path.as_ref().to_owned(), source: source.into() })
    }
}
