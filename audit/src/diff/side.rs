//! What an argument of `diff` stands for: a file, a folder, standard input or `REV:PATH`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::folder::{self, File, Origin};
use super::git::{Git, Object};
use super::{Change, GitError, Version, change, compare};
use crate::Error;
use crate::batch::{self, STDIN, State, Walk, skip_by_name};
use crate::config::Config;
use crate::output::path_text;

enum Side {
    /// `path` is what waivers are matched against.
    File {
        bytes: Vec<u8>,
        path: PathBuf,
    },
    Folder(Vec<File>),
}

/// The changes from `old` to `new`. A side that cannot be read is an error, never an empty diff.
///
/// Unless `keep_contents`, a diff of folders lets go of each blueprint once it is compared.
pub fn compare_sides(
    old: &Path,
    new: &Path,
    config: &Config,
    keep_contents: bool,
) -> Result<Vec<Change>, Error> {
    if old == STDIN && new == STDIN {
        return Err(Error::Usage("only one side can be standard input"));
    }
    let read = |argument: &Path, bytes: &[u8], path: &Path| {
        Version::read(bytes, path, config).map_err(|cause| Error::UnreadableSide {
            side: path_text(argument).into_owned(),
            cause: cause.to_string(),
        })
    };
    match (Side::open(old, config)?, Side::open(new, config)?) {
        (
            Side::File { bytes: before, path: old_path },
            Side::File { bytes: after, path: new_path },
        ) => {
            let (before, after) =
                rayon::join(|| read(old, &before, &old_path), || read(new, &after, &new_path));
            Ok(change::in_file(&path_text(new), compare(&before?, &after?)))
        }
        (Side::Folder(old), Side::Folder(new)) => {
            folder::compare(&old, &new, config, keep_contents)
        }
        _ => Err(Error::MismatchedSides),
    }
}

impl Side {
    fn open(argument: &Path, config: &Config) -> Result<Self, Error> {
        match argument.to_str().and_then(|name| Some((name, name.split_once(':')?.1))) {
            _ if argument.is_dir() => Self::on_disk(argument, config),
            Some((name, path)) if !argument.exists() => {
                Ok(Self::in_git(name, path.as_ref(), config)?)
            }
            _ => {
                let bytes = batch::read_all(argument).map_err(Error::reading(argument))?;
                Ok(Self::File { bytes, path: argument.to_owned() })
            }
        }
    }

    fn on_disk(folder: &Path, config: &Config) -> Result<Self, Error> {
        let mut walk = Walk::new(&[folder.to_owned()])?;
        walk.exclude(config.exclusions.clone());
        let files =
            walk.files().filter(|found| !matches!(found.state, State::Skipped(_))).map(|found| {
                let name = path_text(found.path.strip_prefix(folder).unwrap_or(&found.path));
                let name = name.replace(std::path::MAIN_SEPARATOR, "/");
                File { name, path: found.path.clone(), origin: Origin::Disk(found) }
            });
        Ok(Self::Folder(files.collect()))
    }

    fn in_git(name: &str, path: &Path, config: &Config) -> Result<Self, GitError> {
        let git = Arc::new(Git::open(Path::new("."))?);
        let tree = match git.object(name)? {
            Object::Blob(bytes) => return Ok(Self::File { bytes, path: path.to_owned() }),
            Object::Tree { id } => id,
        };
        let slash = if name.ends_with([':', '/']) { "" } else { "/" };
        let files = git.files(&tree)?.into_iter().map(|(file, blob)| File {
            // A link is looked up by its path, which git then follows as a walk would.
            origin: Origin::Git(
                Arc::clone(&git),
                blob.unwrap_or_else(|| format!("{name}{slash}{file}")),
            ),
            path: path.join(&file),
            name: file,
        });
        // A walk would leave these out, and they must not look removed.
        let is_left_out = |file: &File| {
            let mut names = file.name.rsplit('/').enumerate();
            names.any(|(depth, name)| skip_by_name(name.as_bytes(), depth > 0).is_some())
                || config.exclusions.matches_within(&file.path, file.name.split('/').count())
        };
        Ok(Self::Folder(files.filter(|file| !is_left_out(file)).collect()))
    }
}
