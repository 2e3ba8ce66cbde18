//! Why a job could not be done. What is wrong with an asset is a [`Finding`](crate::Finding).

use std::io;
use std::path::{Path, PathBuf};

use crate::config::ConfigError;

/// Each of these ends the program with status 2.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {}: {source}", .path.display())]
    Read { path: PathBuf, source: io::Error },
    #[error("cannot write {}: {source}", .path.display())]
    Write { path: PathBuf, source: io::Error },
    #[error("cannot write to standard output: {0}")]
    Stdout(#[source] io::Error),
    #[error("cannot start {}: {source}", .program.display())]
    Start { program: PathBuf, source: io::Error },
    #[error("cannot start the worker threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error("cannot compare {side}: {cause}")]
    UnreadableSide { side: String, cause: String },
    #[error("cannot compare a file with a folder")]
    MismatchedSides,
    #[error(transparent)]
    Git(#[from] crate::diff::GitError),
    #[error("{} exists; add --force to replace it", .0.display())]
    Exists(PathBuf),
    #[error("{0}")]
    Usage(&'static str),
    #[error(transparent)]
    Config(#[from] ConfigError),
    #[error("found no patterns or blueprints, so nothing was checked")]
    NoAssets,
    #[error(transparent)]
    UnknownRule(#[from] crate::rules::UnknownRule),
    #[error(transparent)]
    Pick(#[from] crate::draw::PickError),
    #[error(transparent)]
    Glob(#[from] globset::Error),
}

impl Error {
    pub(crate) fn reading(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Read { path: path.to_owned(), source }
    }

    pub(crate) fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Write { path: path.to_owned(), source }
    }
}
