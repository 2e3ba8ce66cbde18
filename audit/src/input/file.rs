//! A file, wherever it is kept, and as much of it as it takes to skip it, refuse it or parse it.

use std::borrow::Cow;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::git::{Object, ObjectId};
use super::identify::{Name, Parsed, Standing, identify};
use super::model::Model;
use crate::config::Config;
use crate::form::{Form, Skip};
use crate::output::STDIN;
use crate::rules;

/// The largest asset that is read.
pub const MAX_FILE_BYTES: u64 = 1 << 30;
/// How much it takes to tell that a file with no telling name is not an asset.
const HEAD_BYTES: usize = 4096;
/// Git does not say how large a blob is until it is read.
const LIKELY_BLOB_BYTES: u64 = 64 << 10;

#[derive(Clone, Debug)]
pub struct File {
    /// As it is reached from the argument, which is how reports show it.
    pub path: PathBuf,
    /// Where it really is, or would be in a checkout. The configuration's globs match this.
    pub real: PathBuf,
    /// A file that the user named is never skipped, unlike one that a walk meets.
    pub named: bool,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub enum Origin {
    Disk {
        len: u64,
    },
    /// Standard input, or a pipe that was named.
    Stream,
    /// An argument that is itself a pattern, or a stream that has been read.
    Memory(Arc<[u8]>),
    Git(Object),
    Skipped(Skip),
    Unreadable(String),
    /// With the commit that it stands for, if it is a submodule.
    UnreadableFolder(String, Option<ObjectId>),
}

/// How files are to be read.
#[derive(Clone, Copy, Debug)]
pub struct Request<'c> {
    pub config: &'c Config,
    /// Overrides both the configuration and what a file looks like.
    pub form: Option<Form>,
}

/// What came of opening a file.
#[derive(Debug)]
pub enum Opened {
    Bytes(Vec<u8>),
    Skipped(Skip),
    /// Holds a [`Model::Refused`].
    Refused(Parsed<'static>),
}

impl<'c> From<&'c Config> for Request<'c> {
    fn from(config: &'c Config) -> Self {
        Self { config, form: None }
    }
}

impl File {
    /// About how much memory its contents take.
    pub fn weight(&self) -> u64 {
        match &self.origin {
            Origin::Disk { len } => MAX_FILE_BYTES.min(*len),
            Origin::Stream => MAX_FILE_BYTES,
            Origin::Git(_) => LIKELY_BLOB_BYTES,
            _ => 0,
        }
    }

    /// Two files with the same id have the same contents.
    pub fn id(&self) -> Option<ObjectId> {
        match &self.origin {
            Origin::Git(object) => Some(object.id),
            Origin::UnreadableFolder(_, commit) => *commit,
            _ => None,
        }
    }

    /// Reads and parses the file.
    pub fn load(&self, request: Request<'_>) -> Result<Parsed<'static>, Skip> {
        match self.open(request) {
            Opened::Bytes(bytes) => Ok(self.parse(bytes.into(), request)),
            Opened::Refused(parsed) => Ok(parsed),
            Opened::Skipped(skip) => Err(skip),
        }
    }

    /// Parses the bytes that [`open`](Self::open) gave.
    pub fn parse<'a>(&self, bytes: Cow<'a, [u8]>, request: Request<'_>) -> Parsed<'a> {
        identify(bytes, &self.real, self.form(request))
    }

    fn form(&self, request: Request<'_>) -> Option<Form> {
        request.form.or_else(|| request.config.form(&self.real))
    }

    /// Reads the file, unless its start shows that it is no asset.
    pub fn open(&self, request: Request<'_>) -> Opened {
        let name = if self.named || self.form(request).is_some() {
            Name::Patterns
        } else {
            Name::of(&self.real)
        };
        let refused = |rule, message| {
            Opened::Refused(Parsed {
                model: Model::Refused(rule, message),
                standing: Standing::Asset,
            })
        };
        let bytes = match &self.origin {
            Origin::Skipped(skip) => return Opened::Skipped(*skip),
            Origin::UnreadableFolder(cause, _) => {
                return refused(
                    &rules::FILE_UNREADABLE,
                    format!("the folder cannot be read: {cause}"),
                );
            }
            Origin::Disk { len } => self.read_from_disk(*len, name),
            Origin::Git(object) => {
                object.read().map(|bytes| match self.standing_by_head(&bytes, name) {
                    Some(Standing::Foreign(skip)) => Opened::Skipped(skip),
                    _ => Opened::Bytes(bytes),
                })
            }
            _ => self.read().map(Opened::Bytes),
        };
        match bytes {
            Ok(opened) => opened,
            Err(_) if matches!(name, Name::Other | Name::Markdown) => {
                Opened::Skipped(Skip::Unreadable)
            }
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
                refused(&rules::FILE_TOO_LARGE, error.to_string())
            }
            Err(error) => {
                refused(&rules::FILE_UNREADABLE, format!("the file cannot be read: {error}"))
            }
        }
    }

    /// The whole file, whatever it is, up to the limit.
    pub fn read(&self) -> io::Result<Vec<u8>> {
        match &self.origin {
            Origin::Stream if self.path == Path::new(STDIN) => {
                read_rest(io::stdin().lock(), Vec::new(), 0)
            }
            Origin::Stream => read_rest(fs::File::open(&self.path)?, Vec::new(), 0),
            Origin::Disk { len } => read_whole(&fs::File::open(&self.path)?, Vec::new(), *len),
            Origin::Memory(bytes) => Ok(bytes.to_vec()),
            Origin::Git(object) => object.read(),
            Origin::Skipped(skip) => Err(io::Error::other(*skip)),
            Origin::Unreadable(cause) | Origin::UnreadableFolder(cause, _) => {
                Err(io::Error::other(cause.clone()))
            }
        }
    }

    fn read_from_disk(&self, len: u64, name: Name) -> io::Result<Opened> {
        let (file, mut head) = (fs::File::open(&self.path)?, Vec::new());
        let is_too_large = len > MAX_FILE_BYTES;
        if is_too_large || name.is_judged_by_head() && len > HEAD_BYTES as u64 {
            head.reserve_exact(HEAD_BYTES + 1);
            (&file).take(HEAD_BYTES as u64 + 1).read_to_end(&mut head)?;
        }
        let standing = match name {
            Name::Patterns if is_too_large => Some(Standing::Asset),
            _ if is_too_large => Some(identify(head[..].into(), &self.real, None).standing),
            _ => self.standing_by_head(&head, name),
        };
        Ok(match standing {
            Some(Standing::Foreign(skip)) => Opened::Skipped(skip),
            Some(standing) if is_too_large => Opened::Refused(Parsed {
                model: Model::Refused(&rules::FILE_TOO_LARGE, too_large().to_string()),
                standing,
            }),
            _ => Opened::Bytes(read_whole(&file, head, len)?),
        })
    }

    /// What the start of a long file says, if its name is not one that has it searched to the end.
    fn standing_by_head(&self, bytes: &[u8], name: Name) -> Option<Standing> {
        let is_judged = name.is_judged_by_head() && bytes.len() > HEAD_BYTES;
        is_judged.then(|| identify(bytes[..HEAD_BYTES].into(), &self.real, None).standing)
    }
}

/// Appends the rest of a file that had `len` bytes when it was found. It may have changed since.
fn read_whole(mut file: &fs::File, mut bytes: Vec<u8>, len: u64) -> io::Result<Vec<u8>> {
    const SMALL_BYTES: u64 = 16 << 10;
    match len {
        _ if len > MAX_FILE_BYTES => return Err(too_large()),
        // Asking for one byte too many, and not getting it, saves the call that finds the end.
        ..=SMALL_BYTES if bytes.is_empty() => {
            bytes.resize(len as usize + 1, 0);
            let read = file.read(&mut bytes)?;
            bytes.truncate(read);
            if read as u64 == len {
                return Ok(bytes);
            }
        }
        #[cfg(unix)]
        _ if len > 2 * PIECE_BYTES as u64 => bytes = read_in_parallel(file, len)?,
        _ => {}
    }
    read_rest(file, bytes, len)
}

fn read_rest(reader: impl Read, mut bytes: Vec<u8>, expected: u64) -> io::Result<Vec<u8>> {
    bytes.reserve_exact((expected as usize + 1).saturating_sub(bytes.len()));
    reader.take(MAX_FILE_BYTES + 1 - bytes.len() as u64).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
}

#[cfg(unix)]
const PIECE_BYTES: usize = 4 << 20;

/// Shares the page faults of a very large buffer between the workers.
#[cfg(unix)]
fn read_in_parallel(mut file: &fs::File, len: u64) -> io::Result<Vec<u8>> {
    use std::io::{Seek, SeekFrom};
    use std::os::unix::fs::FileExt;

    use rayon::prelude::*;

    let mut bytes = vec![0; len as usize + 1];
    bytes.pop();
    let pieces = bytes.par_chunks_mut(PIECE_BYTES).enumerate();
    pieces
        .try_for_each(|(index, piece)| file.read_exact_at(piece, (index * PIECE_BYTES) as u64))?;
    file.seek(SeekFrom::Start(len)).map(|_| bytes)
}

fn too_large() -> io::Error {
    io::Error::new(io::ErrorKind::FileTooLarge, "the file has more than 1 GiB, which is the limit")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_whose_size_changed_since_the_walk_is_read_whole_or_not_at_all() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, vec![b'A'; 100_000]).unwrap();
        let read = |len| Some(read_whole(&file.reopen().unwrap(), Vec::new(), len).ok()?.len());
        assert_eq!([0, 100, 99_999, 100_001].map(read), [Some(100_000); 4]);
        assert!(matches!(read(20 << 20), None | Some(100_000)));
    }
}
