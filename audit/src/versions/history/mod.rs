//! A diff for every commit that touched a file or a folder.

mod steps;
mod trace;

use std::cmp::Reverse;
use std::path::Path;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use self::steps::Stepper;
use self::trace::State;
use super::Revision;
use crate::Error;
use crate::config::Config;
use crate::input::git::{Commit, GitError, Mode, Node, Object, ObjectId, Repository};
use crate::input::real_path;

/// A thread takes at least so many commits in a row, since each shares a version with the last.
const COMMITS_IN_A_ROW: usize = 16;

/// The commits in `range` that touched `path` and are wanted, oldest first.
pub fn history(
    path: &Path,
    range: &str,
    is_wanted: impl Fn(&Commit) -> bool,
    config: &Config,
) -> Result<Vec<Revision>, Error> {
    // A link is followed in each commit, where it may have led elsewhere.
    let real = if path.is_dir() && !path.is_symlink() {
        path.canonicalize().map_err(Error::reading(path))?
    } else {
        real_path(path)
    };
    // It may have been deleted since, and its folder too.
    let folder = real
        .ancestors()
        .find(|folder| folder.is_dir() && !folder.is_symlink())
        .unwrap_or(Path::new("."));
    let repository = Repository::around(folder)?;
    let in_range = HashSet::from_iter(repository.range(range)?);
    let commits = repository.ancestry(range)?;
    let states =
        trace::trace(&commits, real.strip_prefix(repository.top()).unwrap_or(path), config)?;
    if states.iter().all(|state| state.node.is_none()) {
        return Err(GitError::NoHistory(path.to_owned()).into());
    }

    let (mut steps, mut links) = (Vec::new(), HashMap::default());
    for state in states.iter().filter(|state| {
        in_range.contains(&commits[state.commit].id) && is_wanted(&commits[state.commit])
    }) {
        let is_as_before = state.parents.iter().all(|&parent| states[parent].id() == state.id());
        let is_first = state.parents.is_empty() && state.node.is_some();
        let may_lead_elsewhere =
            matches!(&state.node, Some(Node::Tree(tree)) if has_links(tree, &mut links));
        steps.extend((!is_as_before || is_first || may_lead_elsewhere).then_some(state));
    }
    steps.sort_by_key(|state| Reverse(state.commit));
    let shallow = repository.shallow_commits();
    if let Some(cut) =
        steps.iter().map(|state| commits[state.commit].id).find(|id| shallow.contains(id))
    {
        return Err(GitError::Shallow(cut).into());
    }

    let mut first_states = HashMap::<ObjectId, &State>::default();
    for state in &states {
        let first = first_states.entry(commits[state.commit].id).or_insert(state);
        *first = if first.node.is_none() { state } else { first };
    }
    let stepper = || Stepper { commits: &commits, states: &states, config, recent: Vec::new() };
    let revisions =
        steps.into_par_iter().with_min_len(COMMITS_IN_A_ROW).map_init(stepper, |stepper, state| {
            let commit = &commits[state.commit];
            let mut files = match state.parents[..] {
                [] => stepper.changes(None, state)?,
                [parent] => stepper.changes(Some(&states[parent]), state)?,
                _ => stepper.of_merge(
                    state,
                    repository
                        .merge_base(&commit.parents)
                        .and_then(|base| first_states.get(&base).copied()),
                )?,
            };
            files.retain(|file| !file.changes.is_empty());
            let is_listed = !files.is_empty()
                || state.parents.len() == 1 && states[state.parents[0]].id() != state.id();
            Ok(is_listed.then(|| Revision { commit: Some(commit.clone()), files }))
        });
    revisions.filter_map(Result::transpose).collect()
}

/// Whether there is a link beneath a tree, whose file can change while the tree does not.
fn has_links(tree: &Object, known: &mut HashMap<ObjectId, bool>) -> bool {
    if let Some(&has_links) = known.get(&tree.id) {
        return has_links;
    }
    let mut children = tree.children().unwrap_or_default().into_iter();
    let found = children.any(|(_, mode, child)| {
        mode == Mode::Link || mode == Mode::Folder && has_links(&child, known)
    });
    known.insert(tree.id, found);
    found
}
