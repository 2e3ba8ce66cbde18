//! A diff for every commit that touched a file.

use std::cmp::Reverse;
use std::path::{self, Path};

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::git::{Git, LogEntry, Merge};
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
    let git = Git::open(folder)?;
    let path = git.prefix()?.join(absolute.strip_prefix(folder).unwrap_or(file));

    // The file is named as it is today, which may be after the range.
    let mut log = git.log(&["HEAD", range], &path)?;
    let mut paths = vec![path.to_string_lossy().into_owned()];
    paths.extend(log.iter().map(|entry| entry.path.clone()));
    paths.dedup();
    let mut merges = git.merges(range, &paths)?;
    if log.is_empty() && merges.is_empty() && git.log(&["HEAD"], &path)?.is_empty() {
        return Err(GitError::NoHistory(file.to_owned()).into());
    }
    let ages: HashMap<_, _> = git.commits(range)?.into_iter().zip(0..).collect();
    log.retain(|entry| ages.contains_key(&entry.commit.id) && is_wanted(&entry.commit));
    merges.retain(|merge| is_wanted(&merge.commit));
    let shallow = git.shallow_commits()?;
    if let Some(entry) = log.iter().find(|entry| shallow.contains(&entry.commit.id)) {
        return Err(GitError::Shallow(entry.commit.id.clone()).into());
    }

    let reader = Reader { git, file, paths, config };
    let ordinary = log.into_par_iter().map(|entry| reader.commit(entry));
    let merged = merges.into_par_iter().filter_map(|merge| reader.merge(merge).transpose());
    let mut revisions: Vec<_> = ordinary.chain(merged).collect::<Result<_, GitError>>()?;
    revisions.sort_by_key(|revision| Reverse(ages.get(&revision.commit.id)));
    Ok(revisions)
}

struct Reader<'a> {
    git: Git,
    file: &'a Path,
    /// The file's paths from the top of the repository, newest first.
    paths: Vec<String>,
    config: &'a Config,
}

/// The file in one commit.
struct Snapshot<'a> {
    commit: &'a str,
    path: &'a str,
    /// `None` if there is no file.
    bytes: Option<Vec<u8>>,
}

impl Reader<'_> {
    fn commit(&self, entry: LogEntry) -> Result<Revision, GitError> {
        let (old, bytes) = (self.blob(entry.old_blob)?, self.blob(entry.new_blob)?);
        let new = Snapshot { commit: &entry.commit.id, path: &entry.path, bytes };
        let changes = change::in_file(new.path, self.changes(old.as_deref(), &new)?);
        Ok(Revision { commit: entry.commit, changes })
    }

    /// A merge is credited with how it differs from each parent, beyond what the others brought.
    fn merge(&self, Merge { commit, parents }: Merge) -> Result<Option<Revision>, GitError> {
        let merged = self.snapshot(&commit.id)?;
        let sides: Vec<_> = parents.iter().map(|id| self.snapshot(id)).collect::<Result<_, _>>()?;
        let base = match self.git.merge_base(&parents) {
            Some(id) => self.snapshot(&id)?.bytes,
            None => None,
        };
        // Most merges only take the file from the one side that changed it.
        let mut changed = sides.iter().filter(|side| side.bytes != base).peekable();
        if changed.peek().is_some() && changed.all(|side| side.bytes == merged.bytes) {
            return Ok(None);
        }

        let brought = sides.iter().map(|side| self.changes(base.as_deref(), side));
        let brought: Vec<_> = brought.collect::<Result<_, _>>()?;
        let mut known: HashSet<_> = brought.iter().flatten().map(identity).collect();
        let mut own = Vec::new();
        for side in &sides {
            let changes = self.changes(side.bytes.as_deref(), &merged)?;
            own.extend(changes.into_iter().filter(|change| known.insert(identity(change))));
        }
        change::sort(&mut own);
        let changes = change::in_file(merged.path, own);
        Ok((!changes.is_empty()).then_some(Revision { commit, changes }))
    }

    fn snapshot<'s>(&'s self, commit: &'s str) -> Result<Snapshot<'s>, GitError> {
        for path in &self.paths {
            match self.git.blob(&format!("{commit}:{path}")) {
                Err(GitError::Missing(_)) => {}
                bytes => return Ok(Snapshot { commit, path, bytes: Some(bytes?) }),
            }
        }
        Ok(Snapshot { commit, path: &self.paths[0], bytes: None })
    }

    fn blob(&self, id: Option<String>) -> Result<Option<Vec<u8>>, GitError> {
        id.map(|id| self.git.blob(&id)).transpose()
    }

    fn version(&self, bytes: Option<&[u8]>) -> Result<Version, Unreadable> {
        bytes.map_or(Ok(Version::default()), |bytes| Version::read(bytes, self.file, self.config))
    }

    fn changes(&self, old: Option<&[u8]>, new: &Snapshot<'_>) -> Result<Vec<Change>, GitError> {
        if old == new.bytes.as_deref() {
            return Ok(Vec::new());
        }
        let old = self.version(old);
        if new.bytes.is_none() {
            let held =
                old.map(|old| format!("; it held {}", folder::describe(&old))).unwrap_or_default();
            return Ok(vec![Change::new(
                ChangeKind::Removed,
                "",
                format!("the file was deleted{held}"),
            )]);
        }
        Ok(match (old, self.version(new.bytes.as_deref())) {
            (Ok(old), Ok(new)) => compare(&old, &new),
            (_, Err(Unreadable(finding))) => vec![findings::brought("", &finding)],
            (Err(Unreadable(finding)), Ok(mended)) => {
                let mut changes = compare(&self.last_readable_before(new)?, &mended);
                changes.push(findings::mended("", &finding));
                changes
            }
        })
    }

    /// What a broken revision hid is credited to the commit that mends it.
    fn last_readable_before(&self, mended: &Snapshot<'_>) -> Result<Version, GitError> {
        let log = self.git.log(&[mended.commit], mended.path.as_ref())?;
        for earlier in log.into_iter().filter(|entry| entry.commit.id != mended.commit) {
            if let Ok(version) = self.version(self.blob(earlier.new_blob)?.as_deref()) {
                return Ok(version);
            }
        }
        Ok(Version::default())
    }
}

/// What makes two changes the same one, seen from two branches, on which positions differ.
fn identity(Change { kind, item, old, new, detail, .. }: &Change) -> (ChangeKind, [String; 4]) {
    let is_position = item.starts_with("line ") || item.starts_with('/');
    (*kind, [if is_position { "" } else { item }, old, new, detail].map(str::to_owned))
}
