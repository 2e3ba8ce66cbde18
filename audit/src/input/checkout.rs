//! Paths that are the same on every machine: from the top of a checkout, with forward slashes.

use std::env;
use std::path::{Path, PathBuf};

use crate::output::path_text;

/// The top of the git checkout that a real path is in.
pub(crate) fn checkout_of(real: &Path) -> Option<&Path> {
    real.ancestors().find(|folder| folder.join(".git").exists())
}

/// Where the paths of a real folder's files start: at its checkout, or else at GitHub's workspace
/// or the working directory.
pub(crate) fn top_of(folder: &Path) -> Option<PathBuf> {
    let others = env::var_os("GITHUB_WORKSPACE").map(PathBuf::from).into_iter().chain([".".into()]);
    checkout_of(folder).map(Path::to_owned).or_else(|| {
        others.filter_map(|top| top.canonicalize().ok()).find(|top| folder.starts_with(top))
    })
}

pub(crate) fn path_from(top: Option<&Path>, real: &Path) -> String {
    let path = top.and_then(|top| real.strip_prefix(top).ok()).unwrap_or(real);
    path_text(path).into_owned()
}

/// A real path as GitHub wants it.
pub(crate) fn path_in_repository(real: &Path) -> String {
    path_from(real.parent().and_then(top_of).as_deref(), real)
}
