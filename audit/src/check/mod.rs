//! From a file's model to its rows. Nothing here touches the file system or catches a panic.
//!
//! [`rows`] checks a whole file. A long one can instead be cut into [`Chunk`]s, which are checked
//! on any thread and then put in order by a [`Sequence`].

mod blueprint;
mod content;
mod entry;
mod extras;
mod pattern;
mod repeats;
mod spots;

use std::ops::Range;

pub use content::{Content, PatternContent};
pub use entry::item_of;
pub use extras::{Extras, Host};
use patvox_codec::catalogue::Shape;
use patvox_codec::{Entries, Scope, Scopes, json};
use rayon::prelude::*;
pub use repeats::{Look, Repeats};

use crate::asset::{Item, Kind};
use crate::digest::Digest;
use crate::input::Model;
use crate::position::Locator;
use crate::{Asset, Finding, rules};

/// So many entries stay in the cache, and are enough to be hashed many at a time.
pub const CHUNK_ENTRIES: usize = 1024;

/// Every row of a file: its own, if it has one, and then one for each entry.
pub fn rows(model: &Model<'_>) -> Vec<Asset> {
    rows_with(model, Extras::default())
}

/// As [`rows`], with the checks that have to be asked for.
pub fn rows_with(model: &Model<'_>, extras: Extras<'_>) -> Vec<Asset> {
    let mut sequence = Sequence::new(model);
    let mut rows = Vec::from_iter(sequence.own_row(extras));
    for range in chunks(model) {
        match sequence.next(Chunk::check(model, range, extras)) {
            first if rows.is_empty() => rows = first,
            mut later => rows.append(&mut later),
        }
    }
    rows
}

/// The file's own row and those of the given entries, if they have findings. It saves the work of
/// digests and repeats.
pub fn faulty_rows(
    model: &Model<'_>,
    indices: impl IntoParallelIterator<Item = usize, Iter: IndexedParallelIterator>,
) -> Vec<Asset> {
    let is_faulty = |row: &Asset| !row.findings.is_empty();
    let mut rows = Vec::from_iter(Some(file(model)).filter(is_faulty));
    if let Some(entries) = model.entries() {
        let checked = indices
            .into_par_iter()
            .with_min_len(CHUNK_ENTRIES)
            .map(|index| entry(model, entries, index));
        rows.par_extend(checked.filter(is_faulty));
    }
    spots::locate(&mut rows, &mut Locator::new(model.text().map_or("", |text| &text.content)));
    rows
}

/// The ranges that a file's entries are checked in.
pub fn chunks(model: &Model<'_>) -> impl Iterator<Item = Range<usize>> + use<> {
    let len = model.entries().map_or(0, |entries| entries.len());
    (0..len).step_by(CHUNK_ENTRIES).map(move |start| start..len.min(start + CHUNK_ENTRIES))
}

/// The row of one entry, without its digest, its repeats or its lines and columns.
pub fn entry(model: &Model<'_>, entries: &dyn Entries, index: usize) -> Asset {
    entry::check(model, entries, index, Extras::default()).0
}

/// What is wrong with a file outside its entries, without lines and columns.
pub fn file(model: &Model<'_>) -> Asset {
    file_with(model, Extras::default())
}

fn file_with(model: &Model<'_>, extras: Extras<'_>) -> Asset {
    let mut asset = match model {
        Model::Blueprint(blueprint) => blueprint::check(blueprint, extras.host),
        Model::Catalogue(_) => Asset::new(Item::WholeFile, Kind::Catalogue),
        Model::Refused(rule, message) => Asset::refused(rule, message),
        _ => Asset::new(Item::WholeFile, Kind::Other),
    };
    let text = model.text().map_or("", |text| &text.content);
    match (model, model.entries()) {
        (Model::Broken(text), _) => asset.absorb(json::explain(text)),
        (Model::List(_) | Model::Record(_), Some(entries)) if entries.is_empty() => {
            asset.report(unrecognised());
        }
        (_, Some(entries)) => asset.absorb(entries.problems()),
        _ => spots::find_spans(&mut asset, text),
    }
    spots::tell_apart(&mut asset, text, None);
    if model.catalogue().is_some_and(|catalogue| catalogue.shape() != Shape::Export) {
        entry::add_consequence(&mut asset, entry::DISCARDS);
    }
    asset
}

pub(crate) fn unrecognised() -> Finding {
    Finding::new(&rules::FILE_UNRECOGNISED, "the file holds no pattern, catalogue or blueprint")
}

/// The rows of some neighbouring entries, each checked on its own.
#[derive(Debug, Default)]
pub struct Chunk {
    rows: Vec<Asset>,
    /// The index and the look of each entry whose pattern may not be repeated.
    looks: Vec<(usize, Look)>,
}

impl Chunk {
    pub fn check(model: &Model<'_>, range: Range<usize>, extras: Extras<'_>) -> Self {
        let Some(entries) = model.entries() else { return Self::default() };
        let (mut rows, patterns): (Vec<_>, Vec<_>) =
            range.clone().map(|index| entry::check(model, entries, index, extras)).unzip();
        let canonical = Vec::from_iter(patterns.iter().flatten().map(|pattern| pattern.as_bytes()));
        let (mut digests, mut looks) = (Digest::of_each(&canonical).into_iter(), Vec::new());
        for ((row, pattern), index) in rows.iter_mut().zip(&patterns).zip(range) {
            let Some(pattern) = pattern else { continue };
            row.sha256 = digests.next();
            if row.checked.contains(Scope::Listed) && entries.len() > 1 {
                looks.push((index, Look::of(pattern)));
            }
        }
        Self { rows, looks }
    }
}

impl From<Asset> for Chunk {
    fn from(row: Asset) -> Self {
        Self { rows: vec![row], looks: Vec::new() }
    }
}

/// Takes a file's chunks in order, and adds what depends on those before: repeats, lines and columns.
#[derive(Debug)]
pub struct Sequence<'m> {
    model: &'m Model<'m>,
    repeats: Repeats,
    locator: Locator<'m>,
    /// What was checked of a file that has no row of its own, which its first entry answers for.
    unclaimed: Scopes,
}

impl<'m> Sequence<'m> {
    pub fn new(model: &'m Model<'m>) -> Self {
        let entries = model.entries().map(|entries| entries.len()).filter(|&entries| entries > 1);
        let locator = Locator::new(model.text().map_or("", |text| &text.content));
        Self {
            model,
            repeats: Repeats::with_capacity(entries.unwrap_or(0)),
            locator,
            unclaimed: Scopes::new(),
        }
    }

    /// A list or a record has a row of its own only if something is wrong with it as a whole.
    pub fn own_row(&mut self, extras: Extras<'_>) -> Option<Asset> {
        let mut row = [file_with(self.model, extras)];
        spots::locate(&mut row, &mut self.locator);
        let [row] = row;
        if row.kind == Kind::Other && row.findings.is_empty() {
            self.unclaimed = row.checked;
            return None;
        }
        Some(row)
    }

    pub fn next(&mut self, Chunk { mut rows, looks }: Chunk) -> Vec<Asset> {
        if let Some(first) = rows.first_mut() {
            first.checked |= std::mem::take(&mut self.unclaimed);
        }
        if let Some((entries, start)) =
            self.model.entries().zip(rows.first().and_then(|row| row.entry))
        {
            for (index, _, repeat) in self.repeats.among(entries, looks) {
                rows[index - start as usize].report(repeat);
            }
        }
        spots::locate(&mut rows, &mut self.locator);
        rows
    }
}
