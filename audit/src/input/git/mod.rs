//! Reads a repository through the `git` program.

mod log;
mod objects;
mod repository;
mod snapshot;

use std::io;
use std::path::PathBuf;

pub use log::Commit;
pub use objects::ObjectId;
pub use repository::Repository;
pub use snapshot::{Mode, Node, Object, Snapshot, lfs_oid};

#[derive(Debug, thiserror::Error)]
pub enum GitError {
    #[error("cannot run git: {0}")]
    Io(#[from] io::Error),
    #[error("git: {0}")]
    Refused(String),
    #[error("git has no revision {0:?}; check its spelling, or fetch it")]
    NoSuchRevision(String),
    #[error(
        "git has no revision {0:?}, and this clone is shallow; run git fetch --unshallow, or check out with fetch-depth: 0"
    )]
    BeyondShallow(String),
    #[error("{} names nothing: the revision has no such path", .0.display())]
    NoSuchPath(PathBuf),
    #[error("{} lies outside the repository", .0.display())]
    Outside(PathBuf),
    #[error("{} is a link that leads nowhere in the repository", .0.display())]
    Dangling(PathBuf),
    #[error("the submodule {} does not have its commit {}; run git submodule update --init, and git fetch inside it", .0.display(), .1)]
    Submodule(PathBuf, ObjectId),
    #[error("git does not have the object {0}; the clone may be partial or damaged")]
    MissingObject(String),
    #[error("the file has more than 1 GiB, which is the limit")]
    TooLarge,
    #[error("{0:?} is no range of commits; write it as HEAD, main or v1..v2")]
    NoRange(String),
    #[error(
        "this clone is shallow, so what commit {0} changed is unknown; run git fetch --unshallow, or narrow --range"
    )]
    Shallow(ObjectId),
    #[error("git has no commits of {}", .0.display())]
    NoHistory(PathBuf),
}

impl From<GitError> for crate::Error {
    fn from(error: GitError) -> Self {
        Self::other(error)
    }
}

/// Git's paths are bytes. Only on Unix may they be other than UTF-8.
pub(super) fn path_of(bytes: &[u8]) -> PathBuf {
    cfg_select! {
        unix => <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into(),
        _ => String::from_utf8_lossy(bytes).into_owned().into(),
    }
}

/// The start of a pointer of Git LFS.
pub(super) const LFS_POINTER: &[u8] = b"version https://git-lfs.github.com/spec/";
