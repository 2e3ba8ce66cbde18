//! Audits many files at once, and hands their assets on in the order of the walk.

mod hosts;
mod ledger;
mod loaded;
mod neighbours;
mod receipts;

use std::iter;
use std::panic::{self, AssertUnwindSafe};

pub use self::hosts::Hosts;
use self::ledger::Ledger;
use self::loaded::Loaded;
use self::neighbours::Neighbours;
pub use self::receipts::Receipts;
use crate::check::{self, Chunk, Extras, Sequence};
use crate::form::Skip;
use crate::input::{File, Model, Request, Standing, Walk};
use crate::output::path_text;
use crate::{Asset, Error, rules, workers};

/// Small files go to a worker together, up to this many and this many bytes.
const BUNDLE: (usize, u64) = (64, 128 << 10);
/// A file with more entries than this is shared between the workers, and its rows are streamed.
const LONG_ENTRIES: usize = 2048;
/// About what the rows of one chunk hold, if each has a finding.
const CHUNK_BYTES: u64 = check::CHUNK_ENTRIES as u64 * 1024;

#[derive(Clone, Copy, Debug)]
pub struct Options<'c> {
    pub request: Request<'c>,
    /// Whether each [`Delivery`] comes with its model, which is otherwise freed as soon as it is checked.
    pub lends_models: bool,
    /// Whether patterns are checked for seams.
    pub seams: bool,
    pub hosts: &'c Hosts,
    /// Where the digests of the files go. Without it, no file is hashed.
    pub receipts: Option<&'c Receipts>,
}

impl<'c> Options<'c> {
    fn extras(self, file: &File) -> Extras<'c> {
        Extras { seams: self.seams, host: self.hosts.of(&file.real, self.request.config) }
    }
}

/// Some or all of what became of one file. A long file arrives in several parts.
#[derive(Debug)]
pub struct Delivery<'a> {
    pub file: &'a File,
    pub outcome: Outcome,
    pub model: Option<&'a Model<'a>>,
    pub is_first: bool,
}

#[derive(Debug)]
pub enum Outcome {
    Audited(Vec<Asset>),
    /// It may or may not be an asset, and has one row that says so.
    Doubtful(Box<Asset>),
    Skipped(Skip),
}

/// What a worker makes of a file.
enum Checked {
    Done(Outcome, Option<Loaded>),
    Opaque(Vec<Asset>),
    Long(Loaded),
}

/// Checks every file of `walk`, and calls `take` on this thread. Only `take` can stop the batch.
pub fn run(
    walk: &Walk,
    options: Options<'_>,
    take: impl FnMut(Delivery<'_>) -> Result<(), Error>,
) -> Result<(), Error> {
    let check_bundle = |bundle: Vec<File>| -> Vec<(File, Checked)> {
        let failed = |asset: Box<Asset>| Checked::Done(Outcome::Audited(vec![*asset]), None);
        let checked = Vec::from_iter(
            bundle.iter().map(|file| catching(|| check_file(file, options)).unwrap_or_else(failed)),
        );
        bundle.into_iter().zip(checked).collect()
    };
    // A kilobyte of JSON can describe megabytes of voxels, so few models are kept at a time.
    let most_files = if options.lends_models { 2 } else { BUNDLE.0 };
    let (mut taker, mut neighbours) =
        (Taker { take, ledger: Ledger::default() }, Neighbours::default());
    workers::in_order(bundles(walk.files(), most_files), check_bundle, |bundle| {
        bundle.into_iter().try_for_each(|(file, checked)| {
            if matches!(checked, Checked::Done(Outcome::Audited(_), _) | Checked::Long(_)) {
                for (file, rows) in neighbours.meet_asset(&file) {
                    taker.whole(&file, Outcome::Audited(rows), None)?;
                }
            }
            match checked {
                Checked::Done(outcome, kept) => {
                    taker.whole(&file, outcome, kept.as_ref().map(Loaded::model))
                }
                Checked::Long(kept) => taker.stream(&file, kept.model(), options.extras(&file)),
                Checked::Opaque(rows) => {
                    neighbours.hold((file, rows)).map_or(Ok(()), |(file, rows)| {
                        taker.whole(&file, Outcome::Audited(rows), None)
                    })
                }
            }
        })
    })?;
    neighbours.into_lone().try_for_each(|(file, rows)| {
        let cause =
            rows.iter().find_map(Asset::worst).map(|finding| finding.first().message.as_str());
        taker.whole(&file, Outcome::Doubtful(doubt(cause.unwrap_or_default()).into()), None)
    })
}

struct Taker<T> {
    take: T,
    ledger: Ledger,
}

impl<T: FnMut(Delivery<'_>) -> Result<(), Error>> Taker<T> {
    fn whole(
        &mut self,
        file: &File,
        mut outcome: Outcome,
        model: Option<&Model<'_>>,
    ) -> Result<(), Error> {
        if let Outcome::Audited(rows) = &mut outcome {
            self.ledger.start_file(&path_text(&file.path), rows.len());
            self.ledger.enter(rows);
        }
        (self.take)(Delivery { file, outcome, model, is_first: true })
    }

    fn stream(&mut self, file: &File, model: &Model<'_>, extras: Extras<'_>) -> Result<(), Error> {
        let mut sequence = Sequence::new(model);
        let own_row =
            catching(|| sequence.own_row(extras)).unwrap_or_else(|failure| Some(*failure));
        self.ledger
            .start_file(&path_text(&file.path), model.entries().map_or(0, |entries| entries.len()));
        (self.take)(Delivery {
            file,
            outcome: Outcome::Audited(Vec::from_iter(own_row)),
            model: Some(model),
            is_first: true,
        })?;
        let check = |range| {
            catching(|| Chunk::check(model, range, extras))
                .unwrap_or_else(|failure| (*failure).into())
        };
        workers::in_order(check::chunks(model).map(|range| (range, CHUNK_BYTES)), check, |chunk| {
            let mut rows = sequence.next(chunk);
            self.ledger.enter(&mut rows);
            (self.take)(Delivery {
                file,
                outcome: Outcome::Audited(rows),
                model: Some(model),
                is_first: false,
            })
        })
    }
}

/// Groups files into jobs, each with the bytes that it will hold.
pub(crate) fn bundles(
    files: impl Iterator<Item = File>,
    most_files: usize,
) -> impl Iterator<Item = (Vec<File>, u64)> {
    let (_, most_bytes) = BUNDLE;
    let mut files = files.fuse();
    iter::from_fn(move || {
        let (mut bundle, mut bytes) = (Vec::new(), 0);
        while bundle.len() < most_files && bytes < most_bytes {
            let Some(file) = files.next() else { break };
            bytes += file.weight();
            bundle.push(file);
        }
        (!bundle.is_empty()).then_some((bundle, bytes))
    })
}

fn check_file(file: &File, options: Options<'_>) -> Checked {
    let done = |outcome| Checked::Done(outcome, None);
    let loaded = match Loaded::of(file, options.request, options.receipts) {
        Ok(loaded) => loaded,
        Err(skip) => return done(Outcome::Skipped(skip)),
    };
    let model = loaded.model();
    match if file.named { Standing::Asset } else { loaded.standing() } {
        Standing::Foreign(skip) => done(Outcome::Skipped(skip)),
        Standing::Suspected => done(Outcome::Doubtful(suspicion(model).into())),
        Standing::Opaque => Checked::Opaque(check::rows(model)),
        Standing::Asset if model.entries().is_some_and(|entries| entries.len() > LONG_ENTRIES) => {
            Checked::Long(loaded)
        }
        Standing::Asset => Checked::Done(
            Outcome::Audited(check::rows_with(model, options.extras(file))),
            options.lends_models.then_some(loaded),
        ),
    }
}

/// The row of a file that has only weak signs of being an asset.
fn suspicion(model: &Model<'_>) -> Asset {
    doubt(match model {
        Model::Blueprint(_) => "it has some of the signs of a blueprint",
        Model::Refused(_, cause) => cause,
        _ => "some of its text looks like patterns",
    })
}

pub(crate) fn doubt(cause: &str) -> Asset {
    let advice = "if it is one, name it or list it under [forms], and if not, exclude it";
    Asset::refused(
        &rules::FILE_SUSPECTED,
        format!("this may be an asset, and was not checked ({cause}); {advice}"),
    )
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
        assert!(asset.findings[0].first().message.ends_with("index 7 is out of range"));
    }
}
