//! Globs, read the way a `.gitignore` reads them. They match where files really are.

use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobSet};
use ignore::Match;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::output::path_text;

/// What a walk leaves out. A later line that starts with `!` takes a path back.
#[derive(Clone, Debug, Default)]
pub struct Exclusions(Vec<(PathBuf, Gitignore)>);

/// Says which of many globs match a path, in about the time that one would take.
#[derive(Clone, Debug, Default)]
pub struct Globs {
    set: GlobSet,
    base: PathBuf,
}

impl Exclusions {
    /// Adds lines that start from the real folder `base`, and overrule those that came before.
    pub fn add<'a>(
        &mut self,
        base: &Path,
        lines: impl IntoIterator<Item = &'a str>,
    ) -> Result<(), ignore::Error> {
        let mut builder = GitignoreBuilder::new(".");
        builder.allow_unclosed_class(false);
        for line in lines {
            let (negation, glob) = line.split_at(line.starts_with('!').into());
            let within = below(base, glob.as_ref());
            match within.as_deref().or(glob.strip_prefix("./")) {
                Some(anchored) => builder.add_line(None, &format!("{negation}/{anchored}"))?,
                None => builder.add_line(None, line)?,
            };
        }
        self.0.extend(
            Some((base.to_owned(), builder.build()?)).filter(|(_, globs)| !globs.is_empty()),
        );
        Ok(())
    }

    /// Whether the file or folder at the real path is left out, for its own name.
    pub fn has(&self, real: &Path, is_folder: bool) -> bool {
        let verdict = |(base, globs): &(PathBuf, Gitignore)| match globs
            .matched(real.strip_prefix(base).ok()?, is_folder)
        {
            Match::None => None,
            matched => Some(matched.is_ignore()),
        };
        self.0.iter().rev().find_map(verdict).unwrap_or(false)
    }

    /// Whether the file, or any folder above it, is left out.
    pub fn covers(&self, real: &Path) -> bool {
        real.ancestors().enumerate().any(|(depth, path)| self.has(path, depth > 0))
    }
}

/// What an absolute glob has below the real folder `base`, whichever links lead there.
fn below(base: &Path, glob: &Path) -> Option<String> {
    (glob.is_absolute() && base.parent().is_some()).then_some(())?;
    let is_base = |folder: &&Path| folder.canonicalize().is_ok_and(|real| real == base);
    Some(path_text(glob.strip_prefix(glob.ancestors().find(is_base)?).ok()?).into_owned())
}

impl Globs {
    /// Fails with the position of the glob that is at fault. One without a slash matches a name at
    /// any depth below the real folder `base`.
    pub fn new<'a>(
        base: &Path,
        globs: impl IntoIterator<Item = &'a str>,
    ) -> Result<Self, (usize, globset::Error)> {
        let build = |(index, glob): (usize, &str)| {
            let glob = anchored(glob)
                .map_or_else(|| format!("**/{}", glob.trim_end_matches('/')), str::to_owned);
            GlobBuilder::new(&glob).literal_separator(true).build().map_err(|error| (index, error))
        };
        let globs: Vec<_> = globs.into_iter().enumerate().map(build).collect::<Result<_, _>>()?;
        Ok(Self { set: GlobSet::new(globs).map_err(|error| (0, error))?, base: base.to_owned() })
    }

    /// The positions of the globs that match the real path or a folder above it.
    pub fn matching(&self, real: &Path) -> Vec<usize> {
        let path = (!self.set.is_empty()).then(|| real.strip_prefix(&self.base).ok()).flatten();
        let paths =
            path.into_iter().flat_map(Path::ancestors).filter(|path| !path.as_os_str().is_empty());
        paths.flat_map(|path| self.set.matches(path)).collect()
    }
}

/// The glob from its base folder on, unless it matches at any depth.
pub(super) fn anchored(glob: &str) -> Option<&str> {
    let glob = glob.trim_end_matches('/');
    glob.strip_prefix("./").or(glob.strip_prefix('/')).or(glob.contains('/').then_some(glob))
}
