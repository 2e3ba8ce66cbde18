//! What git ignores, and what it tracks all the same.

use std::collections::BTreeSet;
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::checkout::checkout_of;
use super::git::Repository;
use crate::form::Skip;

/// Which of the files in a git checkout a walk leaves out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ignoring {
    Nothing,
    /// Those that git ignores and does not track.
    #[default]
    Ignored,
    /// All that git does not track.
    Untracked,
}

/// The rules in force in one folder of a checkout.
#[derive(Clone, Debug)]
pub(super) struct Rules {
    checkout: Arc<Checkout>,
    /// Those of deeper folders come later, and win.
    files: Vec<Arc<Gitignore>>,
    /// Whether all that is here is left out unless it is tracked.
    is_closed: bool,
}

#[derive(Debug)]
struct Checkout {
    top: PathBuf,
    /// Git is asked only once something is about to be left out. `None` if it cannot say.
    tracked: OnceLock<Option<BTreeSet<PathBuf>>>,
}

impl Rules {
    /// The rules that a real folder inherits from those above it.
    pub fn above(folder: &Path, ignoring: Ignoring) -> Option<Self> {
        let depth = folder.strip_prefix(checkout_of(folder)?).ok()?.components().count();
        let above = Vec::from_iter(folder.ancestors().take(depth + 1).skip(1));
        above.iter().rev().fold(None, |rules, folder| {
            let is_top = rules.is_none();
            Self::enter(rules, folder, is_top, folder.join(".gitignore").exists(), ignoring)
        })
    }

    /// The rules inside a folder, which may be the top of a checkout and may have a `.gitignore`.
    pub fn enter(
        outer: Option<Self>,
        folder: &Path,
        is_top: bool,
        has_file: bool,
        ignoring: Ignoring,
    ) -> Option<Self> {
        let read = |file: PathBuf| {
            // A line that is no glob is passed over, as git does.
            let mut builder = GitignoreBuilder::new(folder);
            builder.add(file);
            builder.build().ok().map(Arc::new)
        };
        let mut rules = match outer {
            _ if ignoring == Ignoring::Nothing => return None,
            _ if is_top => Self {
                checkout: Arc::new(Checkout { top: folder.to_owned(), tracked: OnceLock::new() }),
                files: [
                    Some(Arc::new(GitignoreBuilder::new(folder).build_global().0)),
                    read(folder.join(".git/info/exclude")),
                ]
                .into_iter()
                .flatten()
                .collect(),
                is_closed: ignoring == Ignoring::Untracked,
            },
            outer => outer?,
        };
        rules.files.extend(has_file.then(|| read(folder.join(".gitignore"))).flatten());
        rules.files.retain(|file| !file.is_empty());
        Some(rules)
    }

    /// Whether the rules would leave out what is at a real path, were it not tracked.
    pub fn names(&self, real: &Path, is_folder: bool) -> bool {
        let mut verdicts = self.files.iter().rev().map(|file| file.matched(real, is_folder));
        self.is_closed
            || verdicts
                .find(|verdict| !verdict.is_none())
                .is_some_and(|verdict| verdict.is_ignore())
    }

    /// Why a path that the rules [name](Self::names) is left out, unless git tracks it or something
    /// beneath it.
    pub fn skip(&self, real: &Path, ignoring: Ignoring) -> Option<Skip> {
        let Checkout { top, tracked } = &*self.checkout;
        let tracked =
            tracked.get_or_init(|| Repository::around(top).ok()?.tracked().ok()).as_ref()?;
        let path = real.strip_prefix(top).ok()?;
        let next = tracked.range::<Path, _>((Bound::Included(path), Bound::Unbounded)).next();
        let skip = if ignoring == Ignoring::Untracked { Skip::Untracked } else { Skip::Ignored };
        next.is_none_or(|next| !next.starts_with(path)).then_some(skip)
    }

    /// The rules for a folder that is ignored, but has tracked files.
    pub fn closed(self) -> Self {
        Self { is_closed: true, ..self }
    }
}
