//! Audits many files at once, and hands their assets on in the order of the walk.

mod ledger;
mod long_list;
mod ordered;
mod read;
mod walk;

use std::iter;
use std::num::NonZero;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};

pub use read::MAX_FILE_BYTES;
pub(crate) use read::{Loaded, load, read_all};
pub(crate) use walk::{Found, State, skip_by_name};
pub use walk::{STDIN, Walk};

use self::ledger::Ledger;
use self::long_list::LongList;
pub(crate) use self::ordered::Workers;
use crate::check::{self, Form, Outcome, Request};
use crate::{Asset, Error, rules};

/// Small files go to a worker together, up to this many and this many bytes.
const BUNDLE: (usize, u64) = (64, 128 << 10);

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
    LongList(LongList),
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
    let mut ledger = Ledger::new();
    workers.in_order(bundles(walk.files()), check_bundle, |bundle| {
        bundle.into_iter().try_for_each(|(path, checked)| match checked {
            Checked::Done(mut outcome) => {
                if let Outcome::Audited(assets) = &mut outcome {
                    ledger.enter_file(&path, assets);
                }
                take(Part { path: &path, outcome, is_first: true })
            }
            Checked::LongList(list) => {
                let mut is_first = true;
                list.check(&path, &workers, &mut ledger, options.keep_content, |assets| {
                    take(Part {
                        path: &path,
                        outcome: Outcome::Audited(assets),
                        is_first: std::mem::take(&mut is_first),
                    })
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
    if LongList::is_on_disk(found, request) {
        return Checked::LongList(LongList::OnDisk);
    }
    let (bytes, guess) = match read::load(found, request) {
        Loaded::Bytes(bytes, guess) => (bytes, guess),
        Loaded::Settled(outcome) => return Checked::Done(outcome),
    };
    match guess.confirm(&bytes) {
        Ok(Form::List) if LongList::has_many_lines(&bytes) => {
            Checked::LongList(LongList::InMemory(bytes))
        }
        Ok(form) => Checked::Done(check::identified(&bytes, form, request)),
        Err(skip) => Checked::Done(Outcome::Skipped(skip)),
    }
}

/// Turns a panic into the failing row of whatever caused it, so that the batch goes on.
pub(crate) fn catching<T>(work: impl FnOnce() -> T) -> Result<T, Box<Asset>> {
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
