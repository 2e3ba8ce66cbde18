//! Follows a file or a folder back through every commit, along every branch.
//!
//! `git log --follow` tracks one name at a time, by the similarity of lines. Here each commit's
//! tree is compared with each parent's, and a file that appears is matched by what it means.

use std::ffi::OsString;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::fast::FixedState;
use foldhash::{HashMap, HashSet};

use crate::Error;
use crate::config::Config;
use crate::input::git::{Commit, GitError, Mode, Node, Object, ObjectId, Snapshot};
use crate::input::{File, Origin};
use crate::versions::reading::Reading;

/// What is being followed, in one commit.
#[derive(Debug)]
pub(super) struct State {
    /// The position of the commit.
    pub commit: usize,
    /// From the top of the repository.
    pub path: Arc<Path>,
    /// `None` if the commit has nothing there.
    pub node: Option<Node>,
    /// The position of the state in each parent.
    pub parents: Vec<usize>,
    /// The nearest state along first parents that has something else there.
    pub previous: Option<usize>,
}

impl State {
    pub fn id(&self) -> Option<ObjectId> {
        self.node.as_ref().map(|node| node.object().id)
    }
}

/// The states that `path` goes back to. Each of `commits` comes before its parents.
pub(super) fn trace(commits: &[Commit], path: &Path, config: &Config) -> Result<Vec<State>, Error> {
    let positions = HashMap::from_iter(
        commits.iter().enumerate().map(|(position, commit)| (commit.id, position)),
    );
    let mut tracer = Tracer {
        commits,
        config,
        states: Vec::new(),
        in_commit: vec![Vec::new(); commits.len()],
        names: Vec::new(),
    };
    let mut order = Vec::new();
    for (position, commit) in commits.iter().enumerate() {
        if tracer.in_commit[position].is_empty() {
            tracer.state(position, path.into())?;
        }
        for state in tracer.in_commit[position].clone() {
            let parents = commit.parents.iter().filter_map(|parent| positions.get(parent));
            tracer.states[state].parents =
                parents.map(|&parent| tracer.origin(state, parent)).collect::<Result<_, _>>()?;
            order.push(state);
        }
    }
    let mut states = tracer.states;
    for &state in order.iter().rev() {
        let Some(parent) = states[state].parents.first().copied() else { continue };
        let is_other = states[parent].node.is_some() && states[parent].id() != states[state].id();
        states[state].previous = if is_other { Some(parent) } else { states[parent].previous };
    }
    Ok(states)
}

struct Tracer<'a> {
    commits: &'a [Commit],
    config: &'a Config,
    states: Vec<State>,
    /// A commit has more than one state only if its children knew the file by different names.
    in_commit: Vec<Vec<usize>>,
    /// Every path that it is known to have had.
    names: Vec<Arc<Path>>,
}

impl Tracer<'_> {
    fn state(&mut self, commit: usize, path: Arc<Path>) -> Result<usize, GitError> {
        if let Some(&known) =
            self.in_commit[commit].iter().find(|&&state| self.states[state].path == path)
        {
            return Ok(known);
        }
        let node = self.commits[commit].snapshot.find(&path)?;
        if !self.names.contains(&path) {
            self.names.push(Arc::clone(&path));
        }
        self.in_commit[commit].push(self.states.len());
        self.states.push(State { commit, path, node, parents: Vec::new(), previous: None });
        Ok(self.states.len() - 1)
    }

    /// The state in `parent` that `state` comes from.
    fn origin(&mut self, state: usize, parent: usize) -> Result<usize, Error> {
        let State { commit, ref path, ref node, .. } = self.states[state];
        let (before, after) = (&self.commits[parent].snapshot, &self.commits[commit].snapshot);
        let moved_from = match node {
            Some(node) if before.find(path)?.is_none() => {
                self.source_of_move(before, after, path, node)?
            }
            _ => None,
        };
        Ok(self.state(parent, moved_from.map_or_else(|| Arc::clone(path), Arc::from))?)
    }

    /// Of what is gone since `before`, that which has most in common with `node`.
    fn source_of_move(
        &self,
        before: &Snapshot,
        after: &Snapshot,
        path: &Path,
        node: &Node,
    ) -> Result<Option<PathBuf>, Error> {
        let mut gone = Vec::new();
        departed(before.tree(), Some(after.tree()), Path::new(""), &mut gone)?;
        gone.retain(|(_, other)| std::mem::discriminant(other) == std::mem::discriminant(node));
        if gone.is_empty() {
            return Ok(None);
        }
        let own = self.traits(after, path, node);
        let score = |(old_path, old): &(PathBuf, Node)| {
            let is_known = self.names.iter().any(|name| **name == **old_path);
            let shared = self.traits(before, old_path, old).intersection(&own).count();
            (
                is_known,
                old.object().id == node.object().id,
                shared,
                old_path.file_name() == path.file_name(),
            )
        };
        let best = gone
            .iter()
            .map(|candidate| (score(candidate), &candidate.0))
            .max_by_key(|(score, _)| *score);
        Ok(best
            .filter(|(score, _)| *score > (false, false, 0, false))
            .map(|(_, path)| path.clone()))
    }

    /// What cannot be read has none, so a partial clone need not have every other file.
    fn traits(&self, snapshot: &Snapshot, path: &Path, node: &Node) -> HashSet<u64> {
        match node {
            Node::Blob(blob) => {
                let file = File {
                    path: path.to_owned(),
                    real: snapshot.top().join(path),
                    named: false,
                    origin: Origin::Git(blob.clone()),
                };
                let reading = Reading::of(&file, self.config).ok().flatten();
                reading
                    .and_then(|reading| Some(reading.version.as_ref().ok()?.traits()))
                    .unwrap_or_default()
            }
            Node::Tree(tree) => {
                let children = tree.children().unwrap_or_default().into_iter();
                let hasher = FixedState::default();
                children
                    .flat_map(|(name, _, object)| {
                        [hasher.hash_one(name), hasher.hash_one(object.id)]
                    })
                    .collect()
            }
        }
    }
}

/// Adds the files and folders that `old` has and `new` lacks.
fn departed(
    old: &Object,
    new: Option<&Object>,
    path: &Path,
    gone: &mut Vec<(PathBuf, Node)>,
) -> Result<(), GitError> {
    let kept = new.map(Object::children).transpose()?.into_iter().flatten();
    let kept =
        HashMap::<OsString, _>::from_iter(kept.map(|(name, mode, object)| (name, (mode, object))));
    for (name, mode, object) in old.children()? {
        match (mode, kept.get(&name)) {
            (Mode::File, None) => gone.push((path.join(name), Node::Blob(object))),
            (Mode::Folder, Some((Mode::Folder, other))) if other.id != object.id => {
                departed(&object, Some(other), &path.join(name), gone)?;
            }
            (Mode::Folder, None) => {
                departed(&object, None, &path.join(&name), gone)?;
                gone.push((path.join(name), Node::Tree(object)));
            }
            _ => {}
        }
    }
    Ok(())
}
