//! What an argument stands for: a file, a folder, standard input, `REV:PATH`, or a pattern itself.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{self, Path, PathBuf};
use std::{fs, io};

use patvox_codec::evidence::Likeness;
use patvox_codec::list::List;

use super::checkout::checkout_of;
use super::file::{File, Origin};
use super::git::{self, GitError, Node, ObjectId, Repository, Snapshot};
use super::walk::Folder;
use crate::Error;
use crate::output::STDIN;

/// The path that reports give a pattern that was an argument.
pub const PASTED: &str = "<argument>";

#[derive(Clone, Debug)]
pub enum Argument {
    File(File),
    Folder(Folder),
    /// A `REV:PATH` whose revision has no such path.
    Absent {
        path: PathBuf,
        real: PathBuf,
    },
}

impl Argument {
    /// Whatever exists on disk is that. A mistyped path is an error, never a pattern that fails.
    pub fn new(argument: &Path) -> Result<Self, Error> {
        let file = |real, origin| {
            Self::File(File { path: argument.to_owned(), real, named: true, origin })
        };
        if argument == STDIN {
            return Ok(file(argument.to_owned(), Origin::Stream));
        }
        let missing = match fs::metadata(argument) {
            Ok(found) if found.is_dir() => {
                let real = argument.canonicalize().map_err(Error::reading(argument))?;
                return Ok(Self::Folder(Folder { path: argument.to_owned(), real, tree: None }));
            }
            Ok(found) if found.is_file() => {
                return Ok(file(real_path(argument), Origin::Disk { len: found.len() }));
            }
            Ok(_) => return Ok(file(argument.to_owned(), Origin::Stream)),
            Err(error) => error,
        };
        match (argument.to_str(), split_revision(argument.as_os_str())) {
            (Some(text), _) if is_pasted(text) => Ok(Self::File(File {
                path: PASTED.into(),
                real: "pasted.pattern".into(),
                named: true,
                origin: Origin::Memory(text.as_bytes().into()),
            })),
            (_, Some((revision, path))) => {
                let repository = Repository::around(Path::new(".")).map_err(|cause| {
                    Error::reading(argument)(io::Error::other(format!(
                        "it is no file, and no REV:PATH: {cause}"
                    )))
                })?;
                let path = repository.path_from_top(&path).ok_or(GitError::Outside(path))?;
                Ok(Self::in_git(&repository.snapshot(revision)?, &path, argument)?)
            }
            _ => Err(Error::reading(argument)(missing)),
        }
    }

    /// What a snapshot has at `path` from its top. Reports will call it `shown`.
    pub fn in_git(snapshot: &Snapshot, path: &Path, shown: &Path) -> Result<Self, GitError> {
        let (real, shown) = (snapshot.top().join(path), shown.to_owned());
        Ok(match snapshot.find(path)? {
            Some(Node::Blob(blob)) => {
                Self::File(File { path: shown, real, named: true, origin: Origin::Git(blob) })
            }
            Some(Node::Tree(tree)) => {
                Self::Folder(Folder { path: shown, real, tree: Some((snapshot.clone(), tree)) })
            }
            None => Self::Absent { path: shown, real },
        })
    }

    /// For a command that takes one file and no folder.
    pub fn file(argument: &Path) -> Result<File, Error> {
        match Self::new(argument)?.present()? {
            Self::File(file) => Ok(file),
            _ => Err(Error::reading(argument)(io::ErrorKind::IsADirectory.into())),
        }
    }

    /// Refuses a path that its revision lacks.
    pub fn present(self) -> Result<Self, Error> {
        match self {
            Self::Absent { path, .. } => Err(GitError::NoSuchPath(path).into()),
            present => Ok(present),
        }
    }

    pub fn real(&self) -> &Path {
        match self {
            Self::File(File { real, .. })
            | Self::Folder(Folder { real, .. })
            | Self::Absent { real, .. } => real,
        }
    }
}

/// Follows links in the folders above a file, as far as they exist, but keeps its own name.
pub(crate) fn real_path(path: &Path) -> PathBuf {
    let absolute = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolved = absolute.ancestors().skip(1).find_map(|folder| {
        Some(folder.canonicalize().ok()?.join(absolute.strip_prefix(folder).ok()?))
    });
    resolved.unwrap_or(absolute)
}

/// The commit that all these arguments are from: that of `REV:PATH`, or what a path's checkout is at.
pub(crate) fn commit_of(arguments: &[PathBuf]) -> Option<ObjectId> {
    let source = |argument: &PathBuf| match argument.canonicalize() {
        Ok(real) => Some((checkout_of(&real)?.to_owned(), "HEAD".to_owned())),
        Err(_) => Some((".".into(), split_revision(argument.as_os_str())?.0.to_owned())),
    };
    let sources: BTreeSet<_> = arguments.iter().map(source).collect::<Option<_>>()?;
    let mut commits =
        sources.iter().map(|(top, revision)| Repository::around(top).ok()?.commit(revision));
    commits.next()?.filter(|&first| commits.all(|other| other == Some(first)))
}

/// Splits at the first colon outside braces, as git does. `C:\art` is a path on Windows.
fn split_revision(argument: &OsStr) -> Option<(&str, PathBuf)> {
    let (bytes, mut braces) = (argument.as_encoded_bytes(), 0);
    let colon = bytes.iter().position(|&byte| {
        braces += i32::from(byte == b'{') - i32::from(byte == b'}');
        byte == b':' && braces == 0
    })?;
    let is_drive = matches!(bytes, [_, b':', b'\\' | b'/', ..]);
    (!is_drive)
        .then_some((str::from_utf8(&bytes[..colon]).ok()?, git::path_of(&bytes[colon + 1..])))
}

/// Tells a pattern or a link to one, even if it is damaged, from the name of a missing file.
fn is_pasted(text: &str) -> bool {
    let is_link = text.contains("#A") || text.contains("pattern=") || text.contains("://");
    let is_file_name = text.contains(['.', ':']) && !text.contains([' ', '?']);
    let needed = if text.contains('/') { Likeness::Near } else { Likeness::Weak };
    is_link || !is_file_name && List::read(text.into()).tally().best >= needed
}
