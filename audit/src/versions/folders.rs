//! Compares two trees of files.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use rayon::prelude::*;

use super::FileChanges;
use super::reading::{Reading, bytes_of, succession};
use crate::change::{self, Change, ChangeKind};
use crate::config::Config;
use crate::diff::{self, Matching};
use crate::digest::Digest;
use crate::input::git::lfs_oid;
use crate::input::{Argument, File, Ignoring, Origin, Standing, Walk};
use crate::output::path_text;
use crate::{Error, batch};

/// The files of one side, each with its path from the top of that side.
#[derive(Default)]
pub(super) struct Listing {
    files: Vec<Named>,
    folders: OnceLock<HashMap<String, Siblings>>,
}

/// The positions of a folder's files, and whether one is an asset.
type Siblings = (Vec<usize>, OnceLock<bool>);

type Named = (String, File);

/// Finds the last version of a file that could be read, before the old side's.
pub(super) type Earlier<'a, 'c> =
    &'a (dyn Fn(&str) -> Result<Option<Arc<Reading<'c>>>, Error> + Sync);

/// A file that only one side has, reduced to what it takes to find where it went.
struct Stray<'a> {
    named: &'a Named,
    is_blueprint: bool,
    /// Of what its assets show, or else of its bytes.
    content: Digest,
}

impl Listing {
    pub fn of(side: Option<Argument>, ignoring: Ignoring, config: &Config) -> Self {
        let Some(folder) = side else { return Self::default() };
        let top = folder.real().to_owned();
        let name = |file: &File| {
            path_text(file.real.strip_prefix(&top).unwrap_or(&file.real)).into_owned()
        };
        let mut walk = Walk::of(vec![folder], config);
        walk.ignoring = ignoring;
        let files = walk.files().filter(|file| !matches!(file.origin, Origin::Skipped(_)));
        Self { files: files.map(|file| (name(&file), file)).collect(), ..Self::default() }
    }

    fn is_beside_an_asset(&self, name: &str, config: &Config) -> bool {
        let folders = self.folders.get_or_init(|| {
            let mut folders = HashMap::<_, Siblings>::default();
            for (position, (name, _)) in self.files.iter().enumerate() {
                folders.entry(folder_of(name).to_owned()).or_default().0.push(position);
            }
            folders
        });
        folders.get(folder_of(name)).is_some_and(|(files, has_asset)| {
            // Parsing may run another job on this thread, so the cell is not held meanwhile.
            let find = || files.iter().any(|&at| is_asset(&self.files[at].1, config));
            let found = has_asset.get().copied().unwrap_or_else(find);
            *has_asset.get_or_init(|| found)
        })
    }
}

fn folder_of(name: &str) -> &str {
    name.rsplit_once('/').map_or("", |(folder, _)| folder)
}

fn is_asset(file: &File, config: &Config) -> bool {
    file.load(config.into()).is_ok_and(|parsed| parsed.standing == Standing::Asset)
}

pub(super) fn has_assets(listing: &Listing, config: &Config) -> bool {
    listing.files.iter().any(|(_, file)| is_asset(file, config))
}

/// The files that changed, in the order of their names.
pub(super) fn compare<'c>(
    old: &Listing,
    new: &Listing,
    earlier: Earlier<'_, 'c>,
    config: &'c Config,
) -> Result<Vec<FileChanges>, Error> {
    let mut files = Matching::new(old.files.iter().collect(), new.files.iter().collect());
    files.by(|&(name, _)| Some(name));
    let mut strays = Matching::new(strays(files.old, config)?, strays(files.new, config)?);
    // `chair.json` and `chair.bin` are one blueprint in two containers.
    strays
        .by(|stray| stray.is_blueprint.then(|| stem(&stray.named.0)))
        .by(|stray| Some(stray.content));

    let is_edited =
        |((_, old), (_, new)): &(&Named, &Named)| old.id().is_none() || old.id() != new.id();
    let mut jobs = Vec::from_iter(
        files.pairs.into_iter().filter(is_edited).map(|(old, new)| [Some(old), Some(new)]),
    );
    jobs.extend(strays.pairs.iter().map(|(old, new)| [Some(old.named), Some(new.named)]));
    jobs.extend(strays.old.iter().map(|old| [Some(old.named), None]));
    jobs.extend(strays.new.iter().map(|new| [None, Some(new.named)]));
    jobs.sort_by_key(|[old, new]| new.or(*old).map(|(name, _)| name));
    let trees = Trees { new, earlier, config };
    jobs.into_par_iter().filter_map(|job| trees.compare(job).transpose()).collect()
}

/// The name without the extensions that say its container.
fn stem(name: &str) -> &str {
    let strip = |name, suffixes: &[&str]| {
        suffixes.iter().find_map(|suffix| str::strip_suffix(name, suffix)).unwrap_or(name)
    };
    strip(strip(name, &[".json", ".bin"]), &[".document", ".payload", ".source"])
}

fn strays<'f>(files: Vec<&'f Named>, config: &Config) -> Result<Vec<Stray<'f>>, Error> {
    let stray = |named: &'f Named| {
        let Some(bytes) = bytes_of(&named.1, config)? else { return Ok(None) };
        let (raw, reading) = (Digest::of(&bytes), Reading::new(&named.1, bytes, config));
        let version = reading.version.as_ref().ok();
        let traits = version
            .map(|version| BTreeSet::from_iter(version.traits()))
            .filter(|traits| !traits.is_empty());
        let content = traits.map_or(raw, |traits| {
            Digest::of(&Vec::from_iter(traits.into_iter().flat_map(u64::to_le_bytes)))
        });
        let is_blueprint = version.is_some_and(|version| version.model.blueprint().is_some());
        Ok((!matches!(reading.standing, Standing::Foreign(_))).then_some(Stray {
            named,
            is_blueprint,
            content,
        }))
    };
    files.into_par_iter().filter_map(|named| stray(named).transpose()).collect()
}

struct Trees<'a, 'c> {
    new: &'a Listing,
    earlier: Earlier<'a, 'c>,
    config: &'c Config,
}

impl<'c> Trees<'_, 'c> {
    fn compare(&self, job @ [old, new]: [Option<&Named>; 2]) -> Result<Option<FileChanges>, Error> {
        let Some((name, file)) = new.or(old) else { return Ok(None) };
        let [before, after] =
            job.map(|named| named.map_or(Ok(None), |(_, file)| bytes_of(file, self.config)));
        let (before, after) = (before?, after?);
        let is_same = before == after
            || before
                .as_ref()
                .zip(after.as_ref())
                .is_some_and(|(old, new)| stands_for(old, new) || stands_for(new, old));
        let mut files = job.map(|named| named.map(|(_, file)| file.clone()));
        let mut changes = Vec::new();
        if let Some((was, _)) =
            old.filter(|(was, _)| was != name && (is_same || stem(was) != stem(name)))
        {
            changes.push(
                Change::new(ChangeKind::Renamed, format!("the file was {was}")).values(was, name),
            );
        }
        if !is_same {
            let read =
                |named: Option<&Named>, bytes| Some(Reading::new(&named?.1, bytes?, self.config));
            changes.extend(self.changes(
                name,
                [read(old, before), read(new, after)],
                &mut files[0],
            )?);
        }
        let policy = self.config.policy(&file.real);
        changes.iter_mut().for_each(|change| policy.accept(change));
        change::sort(&mut changes);
        Ok((!changes.is_empty()).then(|| FileChanges { path: name.clone(), files, changes }))
    }

    /// `compared` is set to the old file that the new one was really compared with.
    fn changes(
        &self,
        name: &str,
        [old, new]: [Option<Arc<Reading<'c>>>; 2],
        compared: &mut Option<File>,
    ) -> Result<Vec<Change>, Error> {
        let counts = |reading: &Reading<'_>| match reading.standing {
            Standing::Asset => Ok(true),
            Standing::Opaque => {
                reading.fetched().map(|_| self.new.is_beside_an_asset(name, self.config))
            }
            Standing::Suspected => reading.fetched().map(|_| false),
            Standing::Foreign(_) => Ok(false),
        };
        let [was_asset, is_asset] =
            [&old, &new].map(|reading| reading.as_deref().map_or(Ok(false), counts));
        let (was_asset, is_asset): (_, Result<bool, Error>) = (was_asset?, is_asset);
        let holding = |held: &str| format!("a file with {held}");
        Ok(match (&old, &new, is_asset?) {
            // An asset that has lost its marker is still compared, and so is one that has gained it.
            (Some(old), Some(new), is_asset)
                if was_asset
                    || is_asset && (old.version.is_ok() || (self.earlier)(name)?.is_some()) =>
            {
                let (changes, file) = succession(old, new, || (self.earlier)(name), self.config)?;
                *compared = Some(file);
                changes
            }
            (Some(old), None, _) if was_asset => vec![old.whole_file(ChangeKind::Removed, holding)],
            (_, Some(new), true) => {
                let brought = new
                    .creation(self.config)
                    .into_iter()
                    .filter(|change| change.kind == ChangeKind::NewFinding);
                brought
                    .chain(new.version.is_ok().then(|| new.whole_file(ChangeKind::Added, holding)))
                    .collect()
            }
            (_, Some(side), _) | (Some(side), ..)
                if !matches!(side.standing, Standing::Foreign(_)) =>
            {
                let mut doubt = batch::doubt("it has changed");
                self.config.policy(&side.file.real).apply(&mut doubt);
                doubt.findings.iter().map(diff::brought).collect()
            }
            _ => Vec::new(),
        })
    }
}

/// Whether `pointer` is a pointer of Git LFS to exactly `contents`.
fn stands_for(pointer: &[u8], contents: &[u8]) -> bool {
    lfs_oid(pointer).is_some_and(|oid| Digest::of(contents).to_string() == oid)
}
