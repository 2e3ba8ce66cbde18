//! Why a job could not be done. What is wrong with an asset is a [`Finding`](crate::Finding).

use std::io;
use std::path::{Path, PathBuf};

use crate::output::WriteError;

/// Each of these ends the program with status 2.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {}: {source}", .path.display())]
    Read { path: PathBuf, source: io::Error },
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error("cannot write to standard output: {0}")]
    Stdout(#[source] io::Error),
    #[error("cannot start {}: {source}", .program.display())]
    Start { program: PathBuf, source: io::Error },
    #[error("cannot start the worker threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error("cannot compare {side}: {cause}")]
    UnreadableSide { side: String, cause: String },
    #[error("{} exists; add --force to replace it", .0.display())]
    Exists(PathBuf),
    #[error("{0}")]
    Usage(&'static str),
    #[error("found no patterns or blueprints, so nothing was checked")]
    NoAssets,
    /// The error of one module, such as git's or the configuration's.
    #[error(transparent)]
    Other(Box<dyn std::error::Error + Send + Sync>),
}

impl Error {
    pub(crate) fn reading(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Read { path: path.to_owned(), source }
    }

    pub(crate) fn other(error: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::Other(error.into())
    }
}
