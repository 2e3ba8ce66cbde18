//! What one commit did to the file or the folder that is followed.

use std::iter;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashSet;

use super::trace::State;
use crate::Error;
use crate::change::{self, Change, ChangeKind};
use crate::config::Config;
use crate::input::git::{Commit, Node, ObjectId};
use crate::input::{Argument, File, Ignoring};
use crate::output::path_text;
use crate::versions::FileChanges;
use crate::versions::folders::{self, Listing};
use crate::versions::reading::{Reading, succession};

/// Compares states. It keeps the last few versions, so that neighbouring commits share a parse.
pub(super) struct Stepper<'a> {
    pub commits: &'a [Commit],
    pub states: &'a [State],
    pub config: &'a Config,
    pub recent: Vec<(ObjectId, Arc<Reading<'a>>)>,
}

const RECENT_VERSIONS: usize = 3;

impl<'a> Stepper<'a> {
    /// How `new` differs from `old`, which is `None` before the first commit.
    pub fn changes(
        &mut self,
        old: Option<&'a State>,
        new: &'a State,
    ) -> Result<Vec<FileChanges>, Error> {
        let is_folder = |state: &State| matches!(state.node, Some(Node::Tree(_)));
        if is_folder(new) || old.is_some_and(is_folder) {
            return self.of_folder(old, new);
        }
        if old.and_then(State::id) == new.id() {
            return Ok(Vec::new());
        }
        let (before, after) =
            (old.map(|old| self.read(old)).transpose()?.flatten(), self.read(new)?);
        let mut files =
            [&before, &after].map(|reading| reading.as_ref().map(|reading| reading.file.clone()));
        let earlier = || old.map_or(Ok(None), |old| self.last_readable(old, Path::new("")));
        let mut changes = match (before, after) {
            (Some(before), Some(after)) => {
                let (changes, compared) = succession(&before, &after, earlier, self.config)?;
                files[0] = Some(compared);
                changes
            }
            (Some(before), None) => vec![before.whole_file(ChangeKind::Removed, |held| {
                format!("the file was deleted; it held {held}")
            })],
            // A file that comes back is compared with what it last was.
            (None, Some(after)) => match earlier()? {
                Some(before) if after.version.is_ok() => {
                    files[0] = Some(before.file.clone());
                    let (mut changes, _) = succession(&before, &after, || Ok(None), self.config)?;
                    changes.push(after.whole_file(ChangeKind::Added, |held| {
                        format!("the file is back, with {held}")
                    }));
                    changes
                }
                _ => after.fetched()?.creation(self.config),
            },
            (None, None) => Vec::new(),
        };
        let policy = self.config.policy(&self.commits[new.commit].snapshot.top().join(&new.path));
        changes.iter_mut().for_each(|change| policy.accept(change));
        change::sort(&mut changes);
        Ok(vec![FileChanges { path: path_text(&new.path).into(), files, changes }])
    }

    /// A merge is credited with how it differs from each parent, beyond what the others brought.
    pub fn of_merge(
        &mut self,
        merge: &'a State,
        base: Option<&'a State>,
    ) -> Result<Vec<FileChanges>, Error> {
        let sides = Vec::from_iter(merge.parents.iter().map(|&parent| &self.states[parent]));
        // Most merges only take the file from the one side that changed it.
        let mut changed =
            sides.iter().filter(|side| side.id() != base.and_then(State::id)).peekable();
        if changed.peek().is_some() && changed.all(|side| side.id() == merge.id()) {
            return Ok(Vec::new());
        }
        let mut known = HashSet::default();
        for &side in &sides {
            for file in self.changes(base, side)? {
                known.extend(file.changes.iter().map(|change| identity(side, &file.path, change)));
            }
        }
        let mut own = Vec::new();
        for &side in &sides {
            for mut file in self.changes(Some(side), merge)? {
                file.changes.retain(|change| known.insert(identity(merge, &file.path, change)));
                own.push(file);
            }
        }
        Ok(own)
    }

    fn of_folder(&self, old: Option<&'a State>, new: &'a State) -> Result<Vec<FileChanges>, Error> {
        let list = |state: Option<&State>| -> Result<_, Error> {
            let side = state.map(|state| self.open(state, Path::new(""))).transpose()?;
            Ok(Listing::of(
                side.and_then(|side| side.present().ok()),
                Ignoring::Nothing,
                self.config,
            ))
        };
        let earlier =
            |name: &str| old.map_or(Ok(None), |old| self.last_readable(old, name.as_ref()));
        let mut files = folders::compare(&list(old)?, &list(Some(new))?, &earlier, self.config)?;
        for file in files.iter_mut().filter(|_| !new.path.as_os_str().is_empty()) {
            file.path = format!("{}/{}", path_text(&new.path), file.path);
        }
        Ok(files)
    }

    /// What a state has at `name` beneath its own path.
    fn open(&self, state: &State, name: &Path) -> Result<Argument, Error> {
        let (commit, path) =
            (&self.commits[state.commit], PathBuf::from_iter(state.path.iter().chain(name)));
        Ok(Argument::in_git(
            &commit.snapshot,
            &path,
            format!("{}:{}", commit.short_id(), path_text(&path)).as_ref(),
        )?)
    }

    fn file(&self, state: &State, name: &Path) -> Result<Option<File>, Error> {
        Ok(if let Argument::File(file) = self.open(state, name)? { Some(file) } else { None })
    }

    fn read(&mut self, state: &State) -> Result<Option<Arc<Reading<'a>>>, Error> {
        let Some((id, file)) = state.id().zip(self.file(state, Path::new(""))?) else {
            return Ok(None);
        };
        if let Some((_, known)) = self
            .recent
            .iter()
            .find(|(known, reading)| *known == id && reading.file.real == file.real)
        {
            return Ok(Some(Arc::clone(known)));
        }
        let reading = Reading::of(&file, self.config)?;
        self.recent.splice(..0, reading.clone().map(|reading| (id, reading)));
        self.recent.truncate(RECENT_VERSIONS);
        Ok(reading)
    }

    /// The last version before `state` in which the file `name` beneath it could be read.
    fn last_readable(&self, state: &State, name: &Path) -> Result<Option<Arc<Reading<'a>>>, Error> {
        let mut last_id = None;
        for earlier in iter::successors(state.previous, |&earlier| self.states[earlier].previous) {
            let Some(file) = self.file(&self.states[earlier], name)? else { continue };
            if std::mem::replace(&mut last_id, file.id()) != file.id()
                && let Some(reading) = Reading::of(&file, self.config)?
                && reading.fetched()?.version.is_ok()
            {
                return Ok(Some(reading));
            }
        }
        Ok(None)
    }
}

/// What makes two changes the same one, seen from two branches, on which paths and lines differ.
fn identity(state: &State, path: &str, change: &Change) -> (ChangeKind, [String; 5]) {
    let Change { kind, item, is_nameless, old, new, detail, .. } = change;
    let beneath = path.strip_prefix(&*path_text(&state.path)).unwrap_or(path);
    (*kind, [beneath, if *is_nameless { "" } else { item }, old, new, detail].map(str::to_owned))
}
