//! Compares two trees of files.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use super::git::{Git, GitError, Object};
use super::matching::Matching;
use super::{Change, ChangeKind, Unreadable, Version, blueprint, change, findings};
use crate::Error;
use crate::asset::{Content, Digest};
use crate::batch::{self, Found, Loaded};
use crate::check::{Outcome, Request};
use crate::config::Config;
use crate::output::Counted;

pub(super) struct File {
    /// The path from the top of its side.
    pub name: String,
    /// What waivers are matched against.
    pub path: PathBuf,
    pub origin: Origin,
}

pub(super) enum Origin {
    Disk(Found),
    /// With the name that git knows it by.
    Git(Arc<Git>, String),
}

/// `None` is a file that is not an asset.
type Read = Option<Result<Version, Unreadable>>;

/// An asset file that only one side has, reduced to what it takes to find where it went.
struct Stray<'a> {
    file: &'a File,
    is_blueprint: bool,
    /// Of the digests of its assets.
    content: Option<Digest>,
}

pub(super) fn compare(
    old: &[File],
    new: &[File],
    config: &Config,
    keep_contents: bool,
) -> Result<Vec<Change>, Error> {
    let trees = Trees { config, has_assets: AtomicBool::new(false) };
    let mut files = Matching::new(old.iter().collect(), new.iter().collect());
    files.by(|file| Some(&file.name));

    let mut strays = Matching::new(trees.strays(files.old)?, trees.strays(files.new)?);
    // `chair.json` and `chair.bin` are one blueprint in two containers.
    strays.by(|stray| stray.is_blueprint.then(|| stem(&stray.file.name))).by(|stray| stray.content);

    let mut jobs: Vec<_> =
        files.pairs.into_iter().map(|(old, new)| (Some(old), Some(new))).collect();
    jobs.extend(strays.pairs.iter().map(|(old, new)| (Some(old.file), Some(new.file))));
    jobs.extend(strays.old.iter().map(|old| (Some(old.file), None)));
    jobs.extend(strays.new.iter().map(|new| (None, Some(new.file))));
    let name = |&(old, new): &(Option<&'_ File>, Option<&'_ File>)| {
        new.or(old).map(|file| file.name.clone()).unwrap_or_default()
    };
    jobs.sort_by_cached_key(name);

    let changes = jobs.par_iter().map(|job| {
        let mut changes = trees.compare(job.0, job.1)?;
        for content in changes.iter_mut().flat_map(|change| &mut change.contents) {
            content.take_if(|content| {
                !keep_contents && matches!(**content, Content::Blueprint { .. })
            });
        }
        Ok(change::in_file(&name(job), changes))
    });
    let changes: Vec<_> = changes.collect::<Result<_, Error>>()?;
    if trees.has_assets.into_inner() {
        Ok(changes.into_iter().flatten().collect())
    } else {
        Err(Error::NoAssets)
    }
}

/// The name without the extensions that say its container.
fn stem(name: &str) -> &str {
    let strip = |name, suffixes: &[&str]| {
        suffixes.iter().find_map(|suffix| str::strip_suffix(name, suffix)).unwrap_or(name)
    };
    strip(strip(name, &[".json", ".bin"]), &[".document", ".payload", ".source"])
}

/// What a file holds, in a few words.
pub(super) fn describe(version: &Version) -> String {
    version.blueprint().map_or_else(
        || Counted(version.patterns().count(), "pattern").to_string(),
        blueprint::describe,
    )
}

struct Trees<'a> {
    config: &'a Config,
    has_assets: AtomicBool,
}

impl Trees<'_> {
    fn strays<'f>(&self, files: Vec<&'f File>) -> Result<Vec<Stray<'f>>, Error> {
        let stray = |file: &'f File| {
            Ok(self.read(Some(file), file.bytes()?.as_deref()).map(|version| {
                let version = version.unwrap_or_default();
                let digests: Vec<_> = version
                    .assets
                    .iter()
                    .filter_map(|asset| asset.sha256)
                    .map(|digest| digest.0)
                    .collect();
                let content = (!digests.is_empty()).then(|| Digest::of(digests.as_flattened()));
                Stray { file, is_blueprint: version.blueprint().is_some(), content }
            }))
        };
        files.into_par_iter().filter_map(|file| stray(file).transpose()).collect()
    }

    fn read(&self, file: Option<&File>, bytes: Option<&[u8]>) -> Read {
        let read = Version::check(bytes?, Request::walked(&file?.path), self.config).transpose()?;
        self.has_assets.store(true, Ordering::Relaxed);
        Some(read)
    }

    fn compare(&self, old: Option<&File>, new: Option<&File>) -> Result<Vec<Change>, Error> {
        let bytes = |file: Option<&File>| file.map_or(Ok(None), File::bytes);
        let (before, after) = (bytes(old)?, bytes(new)?);
        let mut changes = Vec::new();
        if let Some((old, new)) = old.zip(new).filter(|(old, new)| old.name != new.name)
            && (before == after || stem(&old.name) != stem(&new.name))
        {
            let detail = format!("the file was {}", old.name);
            changes.push(Change::new(ChangeKind::Renamed, "", detail).values(&old.name, &new.name));
        }
        if before == after && self.has_assets.load(Ordering::Relaxed) {
            return Ok(changes);
        }
        match (self.read(old, before.as_deref()), self.read(new, after.as_deref())) {
            _ if before == after => {}
            (None, None) => {}
            (Some(Ok(old)), Some(Ok(new))) => changes.extend(super::compare(&old, &new)),
            (Some(old), None) => {
                changes.push(whole_file(ChangeKind::Removed, &old.unwrap_or_default()))
            }
            (_, Some(Err(Unreadable(finding)))) => changes.push(findings::brought("", &finding)),
            (old, Some(Ok(new))) => {
                let brought = super::compare(&Version::default(), &new).into_iter();
                changes.extend(brought.filter(|change| change.kind == ChangeKind::NewFinding));
                match old.and_then(Result::err) {
                    None => changes.push(whole_file(ChangeKind::Added, &new)),
                    Some(Unreadable(finding)) => {
                        let detail = format!(
                            "it now holds {}; what it held cannot be read, so anything may have changed",
                            describe(&new)
                        );
                        changes.extend([
                            Change::new(ChangeKind::ImageChanged, "", detail),
                            findings::mended("", &finding),
                        ]);
                    }
                }
            }
        }
        Ok(changes)
    }
}

fn whole_file(kind: ChangeKind, version: &Version) -> Change {
    let only = version.assets.first().filter(|_| version.assets.len() == 1);
    let change = Change::new(kind, "", format!("a file with {}", describe(version)));
    if kind == ChangeKind::Added { change.showing(None, only) } else { change.showing(only, None) }
}

impl File {
    /// `None` if its start shows that it is not an asset.
    fn bytes(&self) -> Result<Option<Vec<u8>>, Error> {
        match &self.origin {
            Origin::Git(git, name) => match git.object(name) {
                Ok(Object::Blob(bytes)) => Ok(Some(bytes)),
                Ok(Object::Tree { .. }) | Err(GitError::LeavesRepository(_)) => Ok(None),
                Err(error) => Err(error.into()),
            },
            Origin::Disk(found) => match batch::load(found, Request::walked(&self.path)) {
                Loaded::Bytes(bytes, _) => Ok(Some(bytes)),
                Loaded::Settled(Outcome::Skipped(_)) => Ok(None),
                Loaded::Settled(Outcome::Audited(refused)) => Err(Error::UnreadableSide {
                    side: self.path.display().to_string(),
                    cause: refused
                        .into_iter()
                        .flat_map(|asset| asset.findings)
                        .map(|finding| finding.message)
                        .collect(),
                }),
            },
        }
    }
}
