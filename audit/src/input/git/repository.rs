//! A repository, and the ways of asking git about it.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{env, fs};

use foldhash::HashMap;

use super::objects::{ObjectId, Server};
use super::{GitError, path_of};

/// What a hook inherits. With these set, git would take any folder for the top of the hook's tree.
const INHERITED: [&str; 5] =
    ["GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_PREFIX", "GIT_IMPLICIT_WORK_TREE"];
/// Enough for the folders that a history passes through again and again.
const CACHED_TREES: usize = 4096;

#[derive(Debug)]
pub struct Repository {
    /// The real path of the checkout.
    pub(super) top: PathBuf,
    /// From the top to the folder that the repository was found from.
    prefix: PathBuf,
    pub(super) git_folder: PathBuf,
    /// Servers that are not in use. Each thread takes one, so that objects inflate in parallel.
    servers: Mutex<Vec<Server>>,
    trees: Mutex<HashMap<ObjectId, Arc<[u8]>>>,
    pub(super) submodules: Mutex<HashMap<PathBuf, Arc<Repository>>>,
}

impl Repository {
    /// Opens the repository that `folder` is in.
    pub fn around(folder: &Path) -> Result<Arc<Self>, GitError> {
        let folder = folder.canonicalize()?;
        let answer =
            run(command(&folder).args(["rev-parse", "--show-prefix", "--git-common-dir"]))?;
        let mut lines = answer.split(|&byte| byte == b'\n').map(path_of);
        let (prefix, git_folder) =
            (lines.next().unwrap_or_default(), lines.next().unwrap_or_default());
        Ok(Arc::new(Self {
            top: folder.ancestors().nth(prefix.components().count()).unwrap_or(&folder).to_owned(),
            git_folder: folder.join(git_folder),
            prefix,
            servers: Mutex::default(),
            trees: Mutex::default(),
            submodules: Mutex::default(),
        }))
    }

    pub fn top(&self) -> &Path {
        &self.top
    }

    /// Reads the `PATH` of `REV:PATH`, which starts from the top unless it starts with a dot.
    pub fn path_from_top(&self, path: &Path) -> Option<PathBuf> {
        let is_relative =
            matches!(path.components().next(), Some(Component::CurDir | Component::ParentDir));
        let start = if is_relative { self.prefix.clone() } else { PathBuf::new() };
        path.components().try_fold(start, |mut path, component| match component {
            Component::Normal(name) => Some(path.join(name)),
            Component::ParentDir => path.pop().then_some(path),
            Component::CurDir => Some(path),
            Component::RootDir | Component::Prefix(_) => None,
        })
    }

    /// The files in the index, from the top.
    pub fn tracked(&self) -> Result<BTreeSet<PathBuf>, GitError> {
        Ok(self
            .run(["ls-files", "-z"])?
            .split(|&byte| byte == 0)
            .filter(|path| !path.is_empty())
            .map(path_of)
            .collect())
    }

    /// The commits whose parents a shallow clone lacks.
    pub fn shallow_commits(&self) -> Vec<ObjectId> {
        let listed = fs::read_to_string(self.git_folder.join("shallow")).unwrap_or_default();
        listed.lines().filter_map(ObjectId::from_hex).collect()
    }

    /// What git prints when it is given these arguments.
    pub(super) fn run(
        &self,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Result<Vec<u8>, GitError> {
        run(command(&self.top).args(arguments))
    }

    /// The id and contents of what `name` stands for.
    pub(super) fn read(&self, name: &str) -> Result<(ObjectId, Vec<u8>), GitError> {
        let idle = lock(&self.servers).pop();
        let mut server = idle.map_or_else(|| Server::start(command(&self.top)), Ok)?;
        server.read(name).inspect(|_| lock(&self.servers).push(server))
    }

    /// The raw entries of a tree.
    pub(super) fn tree(&self, id: ObjectId) -> Result<Arc<[u8]>, GitError> {
        if let Some(tree) = lock(&self.trees).get(&id) {
            return Ok(Arc::clone(tree));
        }
        let tree = Arc::<[u8]>::from(self.read(&id.to_string())?.1);
        let mut trees = lock(&self.trees);
        if trees.len() == CACHED_TREES {
            trees.clear();
        }
        trees.insert(id, Arc::clone(&tree));
        Ok(tree)
    }
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn command(folder: &Path) -> Command {
    let mut git = Command::new("git");
    git.current_dir(folder).stdin(Stdio::null());
    INHERITED.into_iter().for_each(|name| _ = git.env_remove(name));
    // A hook runs at the top of its own checkout, and the index that it is given is only for that.
    if !env::current_dir().and_then(fs::canonicalize).is_ok_and(|here| here == folder) {
        git.env_remove("GIT_INDEX_FILE");
    }
    git
}

fn run(command: &mut Command) -> Result<Vec<u8>, GitError> {
    let output = command.output()?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let complaint = String::from_utf8_lossy(&output.stderr);
    Err(GitError::Refused(
        complaint.lines().next().unwrap_or("it failed").trim_start_matches("fatal: ").to_owned(),
    ))
}
