//! Finds the files beneath the arguments, in sorted order, and accounts for what it leaves out.
//! Folders on disk and trees in git are walked by the same rules.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io, iter, vec};

use foldhash::HashSet;
use walkdir::WalkDir;

use super::argument::Argument;
use super::file::{File, Origin};
use super::git::{Mode, Node, Object, Snapshot};
use super::ignored::{Ignoring, Rules};
use crate::Error;
use crate::config::{Config, Exclusions};
use crate::form::Skip;
use crate::output::TEMPORARY_PREFIX;

const TOOL_FOLDERS: [&str; 2] = [".git", "node_modules"];
/// Cargo and other tools mark a folder that they can make again with this file.
const CACHE_TAG: &str = "CACHEDIR.TAG";

/// The arguments of a run, and what to leave out beneath them.
#[derive(Clone, Debug)]
pub struct Walk {
    roots: Vec<Argument>,
    /// Files on disk that are accounted for elsewhere: arguments that lie inside another, and this
    /// run's own reports.
    passed_over: HashSet<OsString>,
    exclusions: Exclusions,
    pub ignoring: Ignoring,
}

#[derive(Clone, Debug)]
pub struct Folder {
    /// As reports show it.
    pub path: PathBuf,
    /// Where it really is, or would be in a checkout.
    pub real: PathBuf,
    /// Unless it is on disk.
    pub tree: Option<(Snapshot, Object)>,
}

/// One thing in a folder.
enum Child {
    OnDisk { is_folder: bool },
    InGit(Mode, Object),
}

/// A folder that is being walked.
struct Level {
    folder: Folder,
    children: vec::IntoIter<(OsString, Child)>,
    rules: Option<Rules>,
}

enum Step {
    Yield(File),
    Enter(Level),
    PassOver,
}

impl Walk {
    /// Fails if an argument does not exist.
    pub fn new(arguments: &[PathBuf], config: &Config) -> Result<Self, Error> {
        let roots = arguments.iter().map(|argument| Argument::new(argument)?.present());
        Ok(Self::of(roots.collect::<Result<_, _>>()?, config))
    }

    pub fn of(mut roots: Vec<Argument>, config: &Config) -> Self {
        let mut passed_over = HashSet::default();
        roots.retain(|root| match root {
            Argument::File(File { origin: Origin::Git(_) | Origin::Memory(_), .. })
            | Argument::Folder(Folder { tree: Some(_), .. }) => true,
            _ => passed_over.insert(root.real().into()),
        });
        if roots.len() == 1 {
            passed_over.clear();
        }
        Self {
            roots,
            passed_over,
            exclusions: config.exclusions.clone(),
            ignoring: Ignoring::default(),
        }
    }

    /// Leaves out what matches from the working directory, or from any folder that is walked.
    pub fn exclude(&mut self, globs: &[String]) -> Result<(), Error> {
        let here = Path::new(".").canonicalize().ok();
        let bases = Vec::from_iter(
            here.into_iter().chain(self.folders()).take_while(|_| !globs.is_empty()),
        );
        let mut add = |base: &PathBuf| self.exclusions.add(base, globs.iter().map(String::as_str));
        bases.iter().try_for_each(&mut add).map_err(Error::other)
    }

    /// Leaves out, without a word, the reports that this run will write in an existing folder.
    pub fn pass_over(&mut self, folder: &Path, names: impl IntoIterator<Item = &'static str>) {
        let real = folder.canonicalize().unwrap_or_default();
        self.passed_over.extend(names.into_iter().map(|name| real.join(name).into()));
    }

    /// The real path of each argument that is a folder.
    pub fn folders(&self) -> impl Iterator<Item = PathBuf> {
        self.roots
            .iter()
            .filter(|root| matches!(root, Argument::Folder(_)))
            .map(|root| root.real().to_owned())
    }

    pub fn files(&self) -> impl Iterator<Item = File> {
        let (mut roots, mut levels) = (self.roots.iter(), Vec::<Level>::new());
        iter::from_fn(move || {
            loop {
                let step = match levels.last_mut().map(|level| (level.children.next(), &*level)) {
                    Some((Some((name, child)), level)) => self.step(level, name, child),
                    Some((None, _)) => levels.pop().map(|_| Step::PassOver)?,
                    None => match roots.next()? {
                        Argument::File(file) => Step::Yield(file.clone()),
                        Argument::Folder(folder) => {
                            let on_disk = folder.tree.is_none().then_some(&folder.real);
                            self.enter(
                                folder.clone(),
                                on_disk.and_then(|real| Rules::above(real, self.ignoring)),
                                true,
                            )
                        }
                        Argument::Absent { .. } => Step::PassOver,
                    },
                };
                match step {
                    Step::Yield(file) => return Some(file),
                    Step::Enter(level) => levels.push(level),
                    Step::PassOver => {}
                }
            }
        })
    }

    fn enter(&self, folder: Folder, rules: Option<Rules>, is_named: bool) -> Step {
        let children = match folder.list() {
            Ok(children) => children,
            Err(error) => {
                return folder.into_step(Origin::UnreadableFolder(error.to_string(), None));
            }
        };
        let has = |name: &str| {
            children.binary_search_by(|(child, _)| child.as_os_str().cmp(name.as_ref())).is_ok()
        };
        if !is_named && has(CACHE_TAG) {
            return folder.into_step(Origin::Skipped(Skip::ToolFolder));
        }
        let rules =
            Rules::enter(rules, &folder.real, has(".git"), has(".gitignore"), self.ignoring);
        Step::Enter(Level { folder, children: children.into_iter(), rules })
    }

    fn step(&self, Level { folder, rules, .. }: &Level, name: OsString, child: Child) -> Step {
        let mut inner = Folder {
            path: folder.child_path(&name),
            real: joined(&folder.real, &name),
            tree: None,
        };
        let is_folder = match child {
            Child::OnDisk { is_folder } => is_folder,
            Child::InGit(mode, _) => matches!(mode, Mode::Folder | Mode::Submodule),
        };
        let is_passed_over = folder.tree.is_none()
            && !self.passed_over.is_empty()
            && self.passed_over.contains(inner.real.as_os_str());
        if is_passed_over || name.as_encoded_bytes().starts_with(TEMPORARY_PREFIX.as_bytes()) {
            return Step::PassOver;
        }
        let ignoring = rules.as_ref().filter(|rules| rules.names(&inner.real, is_folder));
        let skip = (self.exclusions.has(&inner.real, is_folder).then_some(Skip::Excluded))
            .or_else(|| skip_by_name(name.as_encoded_bytes(), is_folder))
            .or_else(|| ignoring?.skip(&inner.real, self.ignoring));
        let origin = match (skip, child, &folder.tree) {
            (Some(skip), ..) => Origin::Skipped(skip),
            (_, Child::InGit(mode, object), Some((snapshot, _))) => {
                let id = object.id;
                match (snapshot.follow(mode, object, &inner.real), mode) {
                    (Ok(Node::Blob(blob)), _) => Origin::Git(blob),
                    (Ok(Node::Tree(_)), Mode::Link) => Origin::Skipped(Skip::FolderLink),
                    (Ok(Node::Tree(tree)), _) => {
                        inner.tree = Some((snapshot.clone(), tree));
                        return self.enter(inner, None, false);
                    }
                    (Err(error), Mode::Link) => Origin::Unreadable(error.to_string()),
                    (Err(error), _) => Origin::UnreadableFolder(error.to_string(), Some(id)),
                }
            }
            _ if is_folder => {
                let rules = ignoring.cloned().map(Rules::closed).or_else(|| rules.clone());
                return self.enter(inner, rules, false);
            }
            _ => match fs::metadata(&inner.path) {
                Ok(metadata) if metadata.is_file() => Origin::Disk { len: metadata.len() },
                Ok(metadata) if metadata.is_dir() => Origin::Skipped(Skip::FolderLink),
                Ok(_) => Origin::Skipped(Skip::Special),
                Err(error) => Origin::Unreadable(error.to_string()),
            },
        };
        inner.into_step(origin)
    }
}

fn skip_by_name(name: &[u8], is_folder: bool) -> Option<Skip> {
    match name {
        _ if is_folder => {
            TOOL_FOLDERS.iter().any(|tool| tool.as_bytes() == name).then_some(Skip::ToolFolder)
        }
        [b'.', b'_', ..] => Some(Skip::Companion),
        [b'.', b'#', ..] | [b'~', b'$', ..] => Some(Skip::Lock),
        _ => None,
    }
}

/// As `Path::join`, in one allocation.
fn joined(folder: &Path, name: &OsString) -> PathBuf {
    let mut path = PathBuf::with_capacity(folder.as_os_str().len() + 1 + name.len());
    path.extend([folder, Path::new(name)]);
    path
}

impl Folder {
    /// The children, sorted by name.
    fn list(&self) -> io::Result<Vec<(OsString, Child)>> {
        let mut children = match &self.tree {
            Some((_, tree)) => {
                let children = tree.children().map_err(io::Error::other)?.into_iter();
                Vec::from_iter(
                    children.map(|(name, mode, object)| (name, Child::InGit(mode, object))),
                )
            }
            None => {
                let entries = WalkDir::new(&self.path).min_depth(1).max_depth(1).into_iter();
                let child = |entry: Result<walkdir::DirEntry, walkdir::Error>| match entry {
                    Ok(entry) => Ok((
                        entry.file_name().to_owned(),
                        Child::OnDisk { is_folder: entry.file_type().is_dir() },
                    )),
                    Err(error) => Err(io::Error::other(
                        error.io_error().map_or(error.to_string(), ToString::to_string),
                    )),
                };
                entries.map(child).collect::<io::Result<_>>()?
            }
        };
        children.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
        Ok(children)
    }

    /// The top of a revision is `REV:`, and takes no slash.
    fn child_path(&self, name: &OsString) -> PathBuf {
        match self.path.as_os_str() {
            top if self.tree.is_some() && top.as_encoded_bytes().ends_with(b":") => {
                OsString::from_iter([top, name]).into()
            }
            _ => joined(&self.path, name),
        }
    }

    fn into_step(self, origin: Origin) -> Step {
        Step::Yield(File { path: self.path, real: self.real, named: false, origin })
    }
}
