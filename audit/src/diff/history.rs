//! A diff for every commit that touched a file.

use std::ffi::OsString;
use std::path::{self, Path};

use foldhash::HashSet;
use rayon::prelude::*;

use super::git::{Git, LogEntry};
use super::{
    Change, ChangeKind, Commit, GitError, Unreadable, Version, change, compare, findings, folder,
};
use crate::Error;
use crate::config::Config;

/// One commit, and what it changed in the file.
#[derive(Debug)]
pub struct Revision {
    pub commit: Commit,
    pub changes: Vec<Change>,
}

/// The revisions of `file` in `range` that `is_wanted`, oldest first.
pub fn history(
    file: &Path,
    range: &str,
    is_wanted: impl Fn(&Commit) -> bool,
    config: &Config,
) -> Result<Vec<Revision>, Error> {
    let absolute =
        file.canonicalize().or_else(|_| path::absolute(file)).map_err(Error::reading(file))?;
    if absolute.is_dir() {
        return Err(Error::Usage(
            "history follows one file; to compare folders, give diff two REV:PATH sides",
        ));
    }
    // The file, and its folder too, may have been deleted since.
    let folder = absolute.ancestors().find(|folder| folder.is_dir()).unwrap_or(Path::new("."));
    let mut pathspec = OsString::from(":(literal)");
    pathspec.push(absolute.strip_prefix(folder).unwrap_or(file));

    let git = Git::open(folder)?;
    let mut log = git.log(range, &pathspec)?;
    if log.is_empty() && git.log("HEAD", &pathspec)?.is_empty() {
        return Err(GitError::NoHistory(file.to_owned()).into());
    }
    log.retain(|entry| is_wanted(&entry.commit));
    let shallow = git.shallow_commits()?;
    if let Some(entry) = log.iter().find(|entry| shallow.contains(&entry.commit.id)) {
        return Err(GitError::Shallow(entry.commit.id.clone()).into());
    }
    let reader = Reader { git, file, config };
    let revision = |entry: LogEntry| {
        Ok(Revision {
            changes: change::in_file(&entry.path, reader.changes(&entry)?),
            commit: entry.commit,
        })
    };
    log.into_par_iter().rev().map(revision).collect()
}

struct Reader<'a> {
    git: Git,
    file: &'a Path,
    config: &'a Config,
}

impl Reader<'_> {
    fn version(&self, blob: Option<&str>) -> Result<Result<Version, Unreadable>, GitError> {
        let Some(blob) = blob else { return Ok(Ok(Version::default())) };
        Ok(Version::read(&self.git.blob(blob)?, self.file, self.config))
    }

    fn changes(&self, entry: &LogEntry) -> Result<Vec<Change>, GitError> {
        let mut against_each =
            entry.old_blobs.iter().map(|old| self.against(old.as_deref(), entry));
        let mut changes = against_each.next().transpose()?.unwrap_or_default();
        // A merge is credited only with what none of its parents had already done.
        for others in against_each {
            let key = |change: &Change| (change.kind, change.item.clone(), change.new.clone());
            let others: HashSet<_> = others?.iter().map(key).collect();
            changes.retain(|change| others.contains(&key(change)));
        }
        Ok(changes)
    }

    fn against(&self, old_blob: Option<&str>, entry: &LogEntry) -> Result<Vec<Change>, GitError> {
        if old_blob == entry.new_blob.as_deref() {
            return Ok(Vec::new());
        }
        let old = self.version(old_blob)?;
        if entry.new_blob.is_none() {
            let held =
                old.map(|old| format!("; it held {}", folder::describe(&old))).unwrap_or_default();
            return Ok(vec![Change::new(
                ChangeKind::Removed,
                "",
                format!("the file was deleted{held}"),
            )]);
        }
        Ok(match (old, self.version(entry.new_blob.as_deref())?) {
            (Ok(old), Ok(new)) => compare(&old, &new),
            (_, Err(Unreadable(finding))) => vec![findings::brought("", &finding)],
            (Err(Unreadable(finding)), Ok(new)) => {
                let mut changes = compare(&self.last_readable_before(entry)?, &new);
                changes.push(findings::mended("", &finding));
                changes
            }
        })
    }

    /// What a broken revision hid is credited to the commit that mends it.
    fn last_readable_before(&self, entry: &LogEntry) -> Result<Version, GitError> {
        let pathspec = format!(":(top,literal){}", entry.path);
        for earlier in self.git.log(&entry.commit.id, pathspec.as_ref())?.iter().skip(1) {
            if let Ok(version) = self.version(earlier.new_blob.as_deref())? {
                return Ok(version);
            }
        }
        Ok(Version::default())
    }
}
