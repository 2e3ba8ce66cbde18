//! Compares what two arguments stand for.

use std::path::Path;

use super::folders::{self, Listing};
use super::reading::{Reading, bytes_of, unreadable};
use super::{FileChanges, Revision};
use crate::Error;
use crate::config::Config;
use crate::diff::{self, Relation, Version};
use crate::input::git::{GitError, Repository};
use crate::input::{Argument, File, Ignoring, Origin, real_path};
use crate::output::{STDIN, path_text};

/// The side that stands for nothing, as git passes it to an external diff on any system.
const NOTHING: &str = "/dev/null";

/// The changes from `old` to `new`. A side that cannot be read is an error, never an empty diff.
pub fn compare_sides(old: &Path, new: &Path, config: &Config) -> Result<Revision, Error> {
    if old == STDIN && new == STDIN {
        return Err(Error::Usage("only one side can be standard input"));
    }
    let open = |side: &Path| (side != NOTHING).then(|| Argument::new(side)).transpose();
    let sides = [open(old)?, open(new)?];
    // If both sides name one path and a revision lacks it, it was added or removed. If they name
    // different paths, a missing one is a typo.
    let is_same_path = matches!(&sides, [Some(old), Some(new)] if old.real() == new.real());
    let is_absent = |side: &Option<Argument>| matches!(side, None | Some(Argument::Absent { .. }));
    let may_be_absent = is_same_path && !sides.iter().all(is_absent);
    let [old, new] = sides.map(|side| match side {
        Some(Argument::Absent { .. }) if may_be_absent => Ok(None),
        side => side.map(Argument::present).transpose(),
    });
    compare([old?, new?], config)?.ok_or(Error::NoAssets)
}

/// The changes that a commit would now make beneath `path`. There need be no asset, and no commit
/// before it.
pub fn compare_staged(path: &Path, config: &Config) -> Result<Revision, Error> {
    let repository = Repository::around(Path::new("."))?;
    let real = path.canonicalize().unwrap_or_else(|_| real_path(path));
    let inside =
        real.strip_prefix(repository.top()).map_err(|_| GitError::Outside(path.to_owned()))?;
    let open = |revision: &str| -> Result<_, Error> {
        let side = Argument::in_git(
            &repository.snapshot(revision)?,
            inside,
            format!("{revision}:{}", inside.display()).as_ref(),
        )?;
        Ok(side.present().ok())
    };
    let sides = [repository.head().map(|_| open("HEAD")).transpose()?.flatten(), open("")?];
    if sides.iter().all(Option::is_none) {
        path.metadata().map_err(Error::reading(path))?;
    }
    Ok(compare(sides, config)?.unwrap_or(Revision { commit: None, files: Vec::new() }))
}

/// `None` if neither side has an asset.
fn compare(sides: [Option<Argument>; 2], config: &Config) -> Result<Option<Revision>, Error> {
    let is_folder =
        sides.each_ref().map(|side| side.as_ref().map(|side| matches!(side, Argument::Folder(_))));
    let files = match is_folder {
        [None, None] => None,
        [Some(old), Some(new)] if old != new => {
            return Err(Error::Usage("cannot compare a file with a folder"));
        }
        [Some(true), _] | [_, Some(true)] => {
            // An ignored file is missing from a revision, but two folders on disk are compared whole.
            let is_in_git =
                |side: &Argument| matches!(side, Argument::Folder(it) if it.tree.is_some());
            let is_on_disk =
                sides.iter().all(|side| side.as_ref().is_some_and(|it| !is_in_git(it)));
            let ignoring = if is_on_disk { Ignoring::Nothing } else { Ignoring::Ignored };
            let [old, new] = sides.map(|side| Listing::of(side, ignoring, config));
            let files = folders::compare(&old, &new, &|_| Ok(None), config)?;
            (!files.is_empty() || folders::has_assets(&new, config)).then_some(files)
        }
        _ => {
            let [old, new] = sides
                .map(|side| if let Some(Argument::File(file)) = side { Some(file) } else { None });
            Some(vec![compare_files(old, new, config)?])
        }
    };
    Ok(files.map(|files| Revision { commit: None, files }))
}

fn compare_files(
    old: Option<File>,
    new: Option<File>,
    config: &Config,
) -> Result<FileChanges, Error> {
    let read = |file: &Option<File>| -> Result<_, Error> {
        let Some(mut file) = file.clone() else { return Ok(None) };
        let bytes = bytes_of(&file, config)?.unwrap_or_default();
        // A page reads its files again, and a stream can be read only once.
        if matches!(file.origin, Origin::Stream) {
            file.origin = Origin::Memory(bytes[..].into());
        }
        Ok(Some(Reading::new(&file, bytes, config)))
    };
    let (before, after) = rayon::join(|| read(&old), || read(&new));
    let readings = [before?, after?];
    let named = new.as_ref().or(old.as_ref()).expect("one side is a file");
    let absent = Version::absent(config.policy(&named.real));
    let [before, after] = readings.each_ref().map(|reading| match reading {
        Some(reading) => reading.version.as_ref().map_err(|cause| unreadable(&reading.file, cause)),
        None => Ok(&absent),
    });
    let is_successor = old.as_ref().zip(new.as_ref()).is_none_or(|(old, new)| old.real == new.real);
    let changes = diff::compare_as(
        before?,
        after?,
        if is_successor { Relation::Successor } else { Relation::Counterpart },
    );
    let files =
        readings.each_ref().map(|reading| reading.as_ref().map(|reading| reading.file.clone()));
    Ok(FileChanges { path: path_text(&named.path).into_owned(), files, changes })
}
