//! Finds the files beneath the arguments, in sorted order, and accounts for what it leaves out.

use std::path::{Path, PathBuf};
use std::{fs, iter};

use foldhash::HashSet;
use walkdir::{DirEntry, WalkDir};

use crate::Error;
use crate::check::Skip;
use crate::config::PathFilter;
use crate::output::TEMPORARY_PREFIX;

/// The argument that means standard input.
pub const STDIN: &str = "-";
const TOOL_FOLDERS: [&str; 3] = [".git", "node_modules", "target"];
/// Few enough to leave descriptors for the workers under a tight limit.
const MAX_OPEN_FOLDERS: usize = 4;

/// The arguments of a run, and what to leave out beneath them.
#[derive(Clone, Debug)]
pub struct Walk {
    roots: Vec<Root>,
    /// Where each argument really is. One that lies inside another is left to its own turn.
    real_roots: HashSet<PathBuf>,
    exclusions: Vec<PathFilter>,
    report_folder: Option<PathBuf>,
}

#[derive(Clone, Debug)]
struct Root {
    path: PathBuf,
    real: PathBuf,
    /// `None` for a folder.
    state: Option<State>,
}

#[derive(Debug)]
pub(crate) struct Found {
    pub path: PathBuf,
    pub named: bool,
    pub state: State,
}

#[derive(Clone, Debug)]
pub(crate) enum State {
    File {
        len: u64,
    },
    /// Standard input, or a pipe that was named.
    Stream,
    Skipped(Skip),
    Unreadable {
        cause: String,
        is_folder: bool,
    },
}

impl Found {
    pub fn expected_bytes(&self) -> u64 {
        match self.state {
            State::File { len } => len.min(super::MAX_FILE_BYTES),
            State::Stream => super::MAX_FILE_BYTES,
            State::Skipped(_) | State::Unreadable { .. } => 0,
        }
    }
}

impl Walk {
    /// Fails if an argument does not exist.
    pub fn new(arguments: &[PathBuf]) -> Result<Self, Error> {
        let mut real_roots = HashSet::default();
        let mut roots =
            arguments.iter().map(|path| Root::new(path)).collect::<Result<Vec<_>, _>>()?;
        roots.retain(|root| real_roots.insert(root.real.clone()));
        Ok(Self { roots, real_roots, exclusions: Vec::new(), report_folder: None })
    }

    pub fn exclude(&mut self, filter: PathFilter) {
        self.exclusions.extend((!filter.is_empty()).then_some(filter));
    }

    /// Leaves out the folder that reports are written to, which must exist.
    pub fn exclude_reports(&mut self, folder: &Path) {
        self.report_folder = folder.canonicalize().ok();
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = Found> {
        self.roots.iter().flat_map(|root| {
            let named = root.state.clone().map(|state| Found {
                path: root.path.clone(),
                named: true,
                state,
            });
            let beneath = root.state.is_none().then(|| self.beneath(root));
            named.into_iter().chain(beneath.into_iter().flatten())
        })
    }

    fn beneath(&self, root: &Root) -> impl Iterator<Item = Found> {
        let mut entries = WalkDir::new(&root.path)
            .min_depth(1)
            .max_open(MAX_OPEN_FOLDERS)
            .sort_by_file_name()
            .into_iter();
        iter::from_fn(move || {
            loop {
                let entry = match entries.next()? {
                    Ok(entry) => entry,
                    Err(error) => {
                        let path = error.path().unwrap_or(&root.path).to_owned();
                        let cause =
                            error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
                        return Some(Found {
                            path,
                            named: false,
                            state: State::Unreadable { cause, is_folder: true },
                        });
                    }
                };
                let step = self.step(root, &entry);
                if entry.file_type().is_dir() && !matches!(step, Step::Enter) {
                    entries.skip_current_dir();
                }
                if let Step::Yield(state) = step {
                    return Some(Found { path: entry.into_path(), named: false, state });
                }
            }
        })
    }

    fn step(&self, root: &Root, entry: &DirEntry) -> Step {
        let name = entry.file_name().as_encoded_bytes();
        let is_folder = entry.file_type().is_dir();
        let is_temporary = name.starts_with(TEMPORARY_PREFIX.as_bytes());
        if is_folder || is_temporary || self.roots.len() > 1 || !self.exclusions.is_empty() {
            let real = root.real.join(entry.relative_path());
            let reports = self.report_folder.as_deref();
            if self.real_roots.contains(&real) || is_temporary && real.parent() == reports {
                return Step::Ignore;
            }
            if Some(&*real) == reports {
                return Step::Yield(State::Skipped(Skip::ReportFolder));
            }
            if self
                .exclusions
                .iter()
                .any(|filter| filter.matches_in_walk(&real, entry.path(), entry.relative_path()))
            {
                return Step::Yield(State::Skipped(Skip::Excluded));
            }
        }
        if let Some(skip) = skip_by_name(name, is_folder) {
            return Step::Yield(State::Skipped(skip));
        }
        if is_folder {
            return Step::Enter;
        }
        Step::Yield(match fs::metadata(entry.path()) {
            Ok(metadata) if metadata.is_file() => State::File { len: metadata.len() },
            Ok(metadata) if metadata.is_dir() => State::Skipped(Skip::FolderLink),
            Ok(_) => State::Skipped(Skip::Special),
            Err(error) => State::Unreadable { cause: error.to_string(), is_folder: false },
        })
    }
}

pub(crate) fn skip_by_name(name: &[u8], is_folder: bool) -> Option<Skip> {
    if is_folder {
        TOOL_FOLDERS.iter().any(|tool| tool.as_bytes() == name).then_some(Skip::ToolFolder)
    } else {
        name.starts_with(b"._").then_some(Skip::Companion)
    }
}

enum Step {
    Enter,
    Yield(State),
    /// It is accounted for elsewhere, or is one of this run's own unfinished reports.
    Ignore,
}

impl Root {
    fn new(path: &Path) -> Result<Self, Error> {
        let root = |real, state| Self { path: path.to_owned(), real, state };
        if path == STDIN {
            return Ok(root(path.to_owned(), Some(State::Stream)));
        }
        let metadata = fs::metadata(path).map_err(Error::reading(path))?;
        let state =
            if metadata.is_file() { State::File { len: metadata.len() } } else { State::Stream };
        // A shell's `<(...)` has no real path.
        let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        Ok(root(real, (!metadata.is_dir()).then_some(state)))
    }
}
