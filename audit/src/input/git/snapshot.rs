//! The files of one revision, as a checkout would have them: links lead somewhere, submodules are
//! folders, and what Git LFS has fetched stands for its pointer.

use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::{fs, io, iter};

use super::objects::ObjectId;
use super::repository::{Repository, lock};
use super::{GitError, LFS_POINTER, path_of};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// The top tree of a revision.
#[derive(Clone, Debug)]
pub struct Snapshot(pub(super) Object);

/// An object, and the repository that has it.
#[derive(Clone, Debug)]
pub struct Object {
    pub(super) repository: Arc<Repository>,
    pub id: ObjectId,
}

/// What a path leads to.
#[derive(Clone, Debug)]
pub enum Node {
    Blob(Object),
    Tree(Object),
}

/// What a tree says that one of its entries is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    File,
    Folder,
    Link,
    Submodule,
}

impl Repository {
    /// The files of a revision. As in git, an empty one means those that are staged.
    pub fn snapshot(self: &Arc<Self>, revision: &str) -> Result<Snapshot, GitError> {
        let staged = revision.is_empty().then(|| self.run(["write-tree"])).transpose()?;
        let name = staged.as_deref().map_or(revision.into(), String::from_utf8_lossy);
        match self.read(&format!("{}^{{tree}}", name.trim_end())) {
            Ok((id, _)) => Ok(Snapshot(Object { repository: Arc::clone(self), id })),
            Err(GitError::MissingObject(_)) => Err(self.no_such_revision(revision)),
            Err(error) => Err(error),
        }
    }

    pub(super) fn no_such_revision(&self, revision: &str) -> GitError {
        let error = if self.shallow_commits().is_empty() {
            GitError::NoSuchRevision
        } else {
            GitError::BeyondShallow
        };
        error(revision.to_owned())
    }
}

impl Node {
    pub fn object(&self) -> &Object {
        let (Self::Blob(object) | Self::Tree(object)) = self;
        object
    }
}

impl Object {
    /// The contents of a blob.
    pub fn read(&self) -> io::Result<Vec<u8>> {
        match self.repository.read(&self.id.to_string()) {
            Ok((_, bytes)) => Ok(self.fetched(&bytes).unwrap_or(bytes)),
            Err(error @ GitError::TooLarge) => {
                Err(io::Error::new(io::ErrorKind::FileTooLarge, error))
            }
            Err(error) => Err(io::Error::other(error)),
        }
    }

    /// What a pointer stands for, if Git LFS has it in this clone.
    fn fetched(&self, pointer: &[u8]) -> Option<Vec<u8>> {
        let oid = lfs_oid(pointer)?;
        fs::read(
            self.repository
                .git_folder
                .join("lfs/objects")
                .join(&oid[..2])
                .join(&oid[2..4])
                .join(oid),
        )
        .ok()
    }

    /// The entries of a tree.
    pub fn children(&self) -> Result<Vec<(OsString, Mode, Self)>, GitError> {
        let tree = self.repository.tree(self.id)?;
        Ok(self
            .entries(&tree)
            .map(|(name, mode, id)| (path_of(name).into(), mode, self.beside(id)))
            .collect())
    }

    fn child(&self, wanted: &OsStr) -> Result<Option<(Mode, Self)>, GitError> {
        let tree = self.repository.tree(self.id)?;
        let found = self.entries(&tree).find(|(name, ..)| *name == wanted.as_encoded_bytes());
        Ok(found.map(|(_, mode, id)| (mode, self.beside(id))))
    }

    /// Each entry is an octal mode, a space, a name, a zero byte and an id.
    fn entries<'t>(
        &self,
        mut rest: &'t [u8],
    ) -> impl Iterator<Item = (&'t [u8], Mode, ObjectId)> + use<'t> {
        let id_len = self.id.as_bytes().len();
        iter::from_fn(move || {
            let (space, end) = (memchr::memchr(b' ', rest)?, memchr::memchr(0, rest)?);
            let mode = match &rest[..space] {
                b"40000" | b"040000" => Mode::Folder,
                b"120000" => Mode::Link,
                b"160000" => Mode::Submodule,
                _ => Mode::File,
            };
            let (name, (id, after)) =
                (rest.get(space + 1..end)?, rest[end + 1..].split_at_checked(id_len)?);
            rest = after;
            Some((name, mode, ObjectId::from_bytes(id)?))
        })
    }

    fn beside(&self, id: ObjectId) -> Self {
        Self { repository: Arc::clone(&self.repository), id }
    }

    /// The top tree of the commit that a submodule at the real path stands at.
    fn submodule(&self, real: &Path) -> Result<Self, GitError> {
        let path = real.strip_prefix(&self.repository.top).unwrap_or(real);
        let stored = self.repository.git_folder.join("modules").join(path);
        let open = |folder: &Path| {
            let known = lock(&self.repository.submodules).get(folder).cloned();
            let repository = known.or_else(|| Repository::around(folder).ok())?;
            lock(&self.repository.submodules).insert(folder.to_owned(), Arc::clone(&repository));
            repository.snapshot(&self.id.to_string()).ok()
        };
        let snapshot = open(real).or_else(|| open(&stored));
        snapshot
            .map(|Snapshot(tree)| tree)
            .ok_or_else(|| GitError::Submodule(path.to_owned(), self.id))
    }
}

/// The SHA-256 of the contents that a pointer of Git LFS stands for.
pub fn lfs_oid(pointer: &[u8]) -> Option<&str> {
    let text = str::from_utf8(pointer.strip_prefix(LFS_POINTER)?).ok()?;
    let oid = text.lines().find_map(|line| line.strip_prefix("oid sha256:"))?;
    (oid.len() == 64 && oid.bytes().all(|digit| digit.is_ascii_hexdigit())).then_some(oid)
}

impl Snapshot {
    /// The real path of the checkout.
    pub fn top(&self) -> &Path {
        &self.0.repository.top
    }

    pub fn tree(&self) -> &Object {
        &self.0
    }

    /// What a path from the top leads to. A link that leads nowhere is an error.
    pub fn find(&self, path: &Path) -> Result<Option<Node>, GitError> {
        let dangling = || GitError::Dangling(path.to_owned());
        let steps =
            |path: &Path| Vec::from_iter(path.components().rev().map(|step| PathBuf::from(&step)));
        let (mut ahead, mut trees, mut real) =
            (steps(path), vec![self.0.clone()], self.top().to_owned());
        // How many of the steps that lie ahead are the caller's own, and how many links were met.
        let (mut own, mut links) = (ahead.len(), 0);
        while let Some(step) = ahead.pop() {
            let is_own = ahead.len() < own;
            own = own.min(ahead.len());
            let tree = trees.last().ok_or_else(dangling)?;
            match step.components().next() {
                Some(Component::Normal(name)) => match tree.child(name)? {
                    Some((Mode::File, blob)) if ahead.is_empty() => {
                        return Ok(Some(Node::Blob(blob)));
                    }
                    Some((Mode::File, _)) | None => {
                        return if is_own { Ok(None) } else { Err(dangling()) };
                    }
                    Some((Mode::Link, _)) if links == MAX_LINKS => return Err(dangling()),
                    Some((Mode::Link, link)) => {
                        ahead.extend(steps(&path_of(
                            &link.repository.read(&link.id.to_string())?.1,
                        )));
                        links += 1;
                    }
                    Some((mode, object)) => {
                        real.push(name);
                        trees.push(if mode == Mode::Submodule {
                            object.submodule(&real)?
                        } else {
                            object
                        });
                    }
                },
                Some(Component::ParentDir) => _ = (trees.pop(), real.pop()),
                Some(Component::CurDir) | None => {}
                Some(Component::RootDir | Component::Prefix(_)) => return Err(dangling()),
            }
        }
        trees.pop().map(|tree| Some(Node::Tree(tree))).ok_or_else(dangling)
    }

    /// What an entry of a tree leads to. `real` is where a checkout would have it.
    pub fn follow(&self, mode: Mode, object: Object, real: &Path) -> Result<Node, GitError> {
        let path = real.strip_prefix(self.top()).unwrap_or(real);
        match mode {
            Mode::File => Ok(Node::Blob(object)),
            Mode::Folder => Ok(Node::Tree(object)),
            Mode::Submodule => object.submodule(real).map(Node::Tree),
            Mode::Link => self.find(path)?.ok_or_else(|| GitError::Dangling(path.to_owned())),
        }
    }
}
