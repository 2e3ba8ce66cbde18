//! Globs, read the way a `.gitignore` reads them.

use std::path::{self, Component, Path, PathBuf};

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};

/// Matches paths against globs. A glob without a slash matches a name at any depth.
#[derive(Clone, Debug, Default)]
pub struct PathFilter {
    globs: GlobSet,
    /// The real folder that globs start from. Without one, they match a path as the user sees it.
    base: Option<PathBuf>,
}

impl PathFilter {
    pub fn new<'a>(
        globs: impl IntoIterator<Item = &'a str>,
        base: Option<&Path>,
    ) -> Result<Self, globset::Error> {
        let mut set = GlobSetBuilder::new();
        for glob in globs {
            let glob = glob.trim_end_matches('/');
            let glob = match glob
                .strip_prefix("./")
                .or_else(|| glob.strip_prefix('/').filter(|_| base.is_some()))
            {
                Some(anchored) => anchored.to_owned(),
                None if glob.contains('/') => glob.to_owned(),
                None => format!("**/{glob}"),
            };
            set.add(GlobBuilder::new(&glob).literal_separator(true).build()?);
        }
        Ok(Self { globs: set.build()?, base: base.map(Path::to_owned) })
    }

    pub fn is_empty(&self) -> bool {
        self.globs.is_empty()
    }

    /// Whether the file at `path`, as reached from the working directory, or a folder above it
    /// matches.
    pub(crate) fn matches(&self, path: &Path) -> bool {
        self.matches_within(path, usize::MAX)
    }

    /// As [`matches`](Self::matches), for only the last `depth` steps of the path.
    pub(crate) fn matches_within(&self, path: &Path, depth: usize) -> bool {
        // Links are resolved as far as folders exist: a path from git may not be on disk.
        let real = || {
            let absolute = path::absolute(path).ok()?;
            let mut folders = absolute.ancestors().skip(1);
            folders.find_map(|folder| {
                Some(folder.canonicalize().ok()?.join(absolute.strip_prefix(folder).ok()?))
            })
        };
        !self.is_empty()
            && real().is_some_and(|real| {
                real.ancestors().take(depth).any(|path| self.matches_real(path))
            })
    }

    /// Whether an entry matches, given where it really is, how it was reached, and its path from
    /// the folder that is being walked.
    pub(crate) fn matches_in_walk(&self, real: &Path, reached: &Path, relative: &Path) -> bool {
        if self.base.is_some() {
            return self.matches_real(real);
        }
        let reached = reached.strip_prefix(Component::CurDir).unwrap_or(reached);
        self.globs.is_match(relative) || self.globs.is_match(reached)
    }

    fn matches_real(&self, real: &Path) -> bool {
        self.base
            .as_ref()
            .and_then(|base| real.strip_prefix(base).ok())
            .is_some_and(|path| self.globs.is_match(path))
    }
}
