//! Audits many files at once, and hands their assets on in the order of the walk.

mod ordered;
mod read;
mod walk;

use std::iter;
use std::num::NonZero;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};

use patvox_codec::Text;
pub use read::MAX_FILE_BYTES;
pub(crate) use read::{Loaded, load, read_all};
pub(crate) use walk::{Found, State, TOOL_FOLDERS};
pub use walk::{STDIN, Walk};

use self::ordered::Workers;
use crate::check::{self, Form, Outcome, Repeats, Request, list};
use crate::{Asset, Error, rules};

/// Small files go to a worker together, up to this many and this many bytes.
const BUNDLE: (usize, u64) = (64, 128 << 10);
/// A list of more lines than this is checked in pieces, so its rows are never all in memory.
const LONG_LIST: usize = 2048;
const PIECE_LINES: usize = 512;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// All cores, unless given.
    pub threads: Option<NonZero<usize>>,
    pub form: Option<Form>,
    pub keep_content: bool,
}

/// Some or all of what became of one file. A long list arrives in several parts.
#[derive(Debug)]
pub struct Part<'a> {
    pub path: &'a Path,
    pub outcome: Outcome,
    pub is_first: bool,
}

enum Checked {
    Done(Outcome),
    LongList(Vec<u8>),
}

/// Checks every file of `walk`, and calls `take` on this thread. Only `take` can stop the batch.
pub fn run(
    walk: &Walk,
    options: Options,
    mut take: impl FnMut(Part<'_>) -> Result<(), Error>,
) -> Result<(), Error> {
    let workers = Workers::new(options.threads)?;
    let check_bundle = |bundle: Vec<Found>| -> Vec<(PathBuf, Checked)> {
        let check = |found: Found| {
            let checked = catching(|| check_file(&found, options))
                .unwrap_or_else(|asset| Checked::Done((*asset).into()));
            (found.path, checked)
        };
        bundle.into_iter().map(check).collect()
    };
    workers.in_order(bundles(walk.files()), check_bundle, |bundle| {
        bundle.into_iter().try_for_each(|(path, checked)| match checked {
            Checked::Done(outcome) => take(Part { path: &path, outcome, is_first: true }),
            Checked::LongList(bytes) => {
                let mut is_first = true;
                check_long_list(&bytes, &workers, options, |assets| {
                    let is_first = std::mem::take(&mut is_first);
                    take(Part { path: &path, outcome: Outcome::Audited(assets), is_first })
                })
            }
        })
    })
}

/// Groups files into jobs, each with the bytes that it will hold.
fn bundles(files: impl Iterator<Item = Found>) -> impl Iterator<Item = (Vec<Found>, u64)> {
    let (most_files, most_bytes) = BUNDLE;
    let mut files = files.fuse();
    iter::from_fn(move || {
        let (mut bundle, mut bytes) = (Vec::new(), 0);
        while bundle.len() < most_files && bytes < most_bytes {
            let Some(found) = files.next() else { break };
            bytes += found.expected_bytes();
            bundle.push(found);
        }
        (!bundle.is_empty()).then_some((bundle, bytes))
    })
}

fn check_file(found: &Found, options: Options) -> Checked {
    let request = Request {
        path: &found.path,
        named: found.named,
        form: options.form,
        keep_content: options.keep_content,
    };
    let (bytes, guess) = match read::load(found, request) {
        Loaded::Bytes(bytes, guess) => (bytes, guess),
        Loaded::Settled(outcome) => return Checked::Done(outcome),
    };
    let is_long = || memchr::memchr2_iter(b'\n', b'\r', &bytes).nth(LONG_LIST).is_some();
    match guess.confirm(&bytes) {
        Ok(Form::List) if is_long() => Checked::LongList(bytes),
        Ok(form) => Checked::Done(check::identified(&bytes, form, request)),
        Err(skip) => Checked::Done(Outcome::Skipped(skip)),
    }
}

fn check_long_list(
    bytes: &[u8],
    workers: &Workers,
    options: Options,
    mut take: impl FnMut(Vec<Asset>) -> Result<(), Error>,
) -> Result<(), Error> {
    let text = Text::decode(bytes).content;
    let mut lines = list::lines(&text).peekable();
    if lines.peek().is_none() {
        return take(vec![list::empty()]);
    }
    let pieces = iter::from_fn(|| {
        let piece: Vec<_> = lines.by_ref().take(PIECE_LINES).collect();
        // The text is in memory already, so a piece weighs what its rows may come to.
        let weight = piece.len() as u64 * 1024;
        (!piece.is_empty()).then_some((piece, weight))
    });
    let check_piece = |piece: Vec<_>| {
        let check = |line: &list::Line<'_>| {
            catching(|| line.check(options.keep_content)).unwrap_or_else(|asset| *asset)
        };
        (Vec::from_iter(piece.iter().map(check)), piece)
    };
    let mut repeats = Repeats::default();
    workers.in_order(pieces, check_piece, |(mut assets, piece)| {
        list::report_repeats(&mut repeats, &piece, &mut assets);
        take(assets)
    })
}

/// Turns a panic into the failing row of whatever caused it, so that the batch goes on.
fn catching<T>(work: impl FnOnce() -> T) -> Result<T, Box<Asset>> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let cause = payload
            .downcast_ref::<String>()
            .map(String::as_str)
            .or_else(|| payload.downcast_ref().copied());
        let message = format!(
            "patvox failed on this file, which is a bug: {}",
            cause.unwrap_or("it panicked")
        );
        Box::new(Asset::refused(&rules::INTERNAL_ERROR, message))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::asset::Status;

    #[test]
    fn a_panic_becomes_a_failing_row_that_gives_its_cause() {
        let asset = catching(|| panic!("index {} is out of range", 7)).unwrap_err();
        assert_eq!(asset.status(), Status::Fail);
        assert_eq!(asset.findings[0].rule, &rules::INTERNAL_ERROR);
        assert!(asset.findings[0].message.ends_with("index 7 is out of range"));
    }
}
