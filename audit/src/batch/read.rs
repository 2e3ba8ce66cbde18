//! Reads as much of a file as it takes to skip it, refuse it or check it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::walk::{Found, STDIN, State};
use crate::check::{Guess, HEAD_BYTES, Outcome, Request, Skip, may_be_asset};
use crate::{Asset, rules};

/// The largest asset that is read.
pub const MAX_FILE_BYTES: u64 = 1 << 30;
/// Up to this size, one read of the whole file costs less than a look at its head first.
const SMALL_BYTES: u64 = 64 << 10;

pub(crate) enum Loaded {
    Bytes(Vec<u8>, Guess),
    Settled(Outcome),
}

pub(crate) fn load(found: &Found, request: Request<'_>) -> Loaded {
    let result = match &found.state {
        State::File { len } => open(&found.path, *len, request),
        State::Stream => read_all(&found.path).map(|bytes| identify(bytes, request)),
        State::Skipped(skip) => return Loaded::Settled(Outcome::Skipped(*skip)),
        State::Unreadable { cause, is_folder: true } => {
            let message = format!("the folder cannot be read: {cause}");
            return Loaded::Settled(Asset::refused(&rules::FILE_UNREADABLE, message).into());
        }
        State::Unreadable { cause, .. } => Err(io::Error::other(cause.clone())),
    };
    result.unwrap_or_else(|error| match error.kind() {
        io::ErrorKind::FileTooLarge => {
            Loaded::Settled(Asset::refused(&rules::FILE_TOO_LARGE, error.to_string()).into())
        }
        _ if may_be_asset(request) => Loaded::Settled(unreadable(&error).into()),
        _ => Loaded::Settled(Outcome::Skipped(Skip::Unreadable)),
    })
}

pub(super) fn unreadable(error: &io::Error) -> Asset {
    Asset::refused(&rules::FILE_UNREADABLE, format!("the file cannot be read: {error}"))
}

fn identify(bytes: Vec<u8>, request: Request<'_>) -> Loaded {
    match Guess::of(&bytes, request) {
        Ok(guess) => Loaded::Bytes(bytes, guess),
        Err(skip) => Loaded::Settled(Outcome::Skipped(skip)),
    }
}

fn open(path: &Path, len: u64, request: Request<'_>) -> io::Result<Loaded> {
    let file = File::open(path)?;
    if len <= SMALL_BYTES {
        return Ok(identify(read_rest(&file, Vec::new(), len)?, request));
    }
    match identify(read_head(&file)?, request) {
        // Too long to search for a pattern, so its start decides.
        Loaded::Bytes(head, guess) if len > MAX_FILE_BYTES => match guess.confirm(&head) {
            Ok(_) => Err(too_large()),
            Err(skip) => Ok(Loaded::Settled(Outcome::Skipped(skip))),
        },
        Loaded::Bytes(head, guess) => Ok(Loaded::Bytes(read_large(&file, head, len)?, guess)),
        settled => Ok(settled),
    }
}

pub(super) fn read_head(file: &File) -> io::Result<Vec<u8>> {
    let mut head = Vec::with_capacity(HEAD_BYTES);
    file.take(HEAD_BYTES as u64).read_to_end(&mut head)?;
    Ok(head)
}

/// Reads a named file, or standard input for `-`, up to the limit.
pub(crate) fn read_all(path: &Path) -> io::Result<Vec<u8>> {
    if path == STDIN {
        return read_rest(io::stdin().lock(), Vec::new(), 0);
    }
    let file = File::open(path)?;
    match file.metadata()?.len() {
        len if len > MAX_FILE_BYTES => Err(too_large()),
        len => read_large(&file, Vec::new(), len),
    }
}

/// Appends all that is left. `expected` is only a hint, as the file may have changed since.
fn read_rest(reader: impl Read, mut bytes: Vec<u8>, expected: u64) -> io::Result<Vec<u8>> {
    bytes.reserve_exact((expected as usize + 1).saturating_sub(bytes.len()));
    reader.take(MAX_FILE_BYTES + 1 - bytes.len() as u64).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
}

/// Shares the page faults of a very large buffer between the workers.
#[cfg(unix)]
fn read_large(mut file: &File, head: Vec<u8>, len: u64) -> io::Result<Vec<u8>> {
    use std::io::{Seek, SeekFrom};
    use std::os::unix::fs::FileExt;

    use rayon::prelude::*;

    const PIECE_BYTES: usize = 4 << 20;
    if len <= 4 * PIECE_BYTES as u64 {
        return read_rest(file, head, len);
    }
    let mut bytes = vec![0; len as usize + 1];
    bytes.pop();
    let pieces = bytes.par_chunks_mut(PIECE_BYTES).enumerate();
    pieces
        .try_for_each(|(index, piece)| file.read_exact_at(piece, (index * PIECE_BYTES) as u64))?;
    file.seek(SeekFrom::Start(len))?;
    read_rest(file, bytes, len)
}

#[cfg(not(unix))]
fn read_large(file: &File, head: Vec<u8>, len: u64) -> io::Result<Vec<u8>> {
    read_rest(file, head, len)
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
        std::fs::write(&file, vec![b'A'; 100_000]).unwrap();
        let read = |len| match open(file.path(), len, Request::named(file.path())) {
            Ok(Loaded::Bytes(bytes, _)) => Some(bytes.len()),
            _ => None,
        };
        assert_eq!([0, 99_999, 100_001].map(read), [Some(100_000); 3]);
        assert!(matches!(read(20 << 20), None | Some(100_000)));
    }
}
