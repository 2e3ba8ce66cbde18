//! Reads blobs, trees and the log through the `git` program.

use std::ffi::{OsStr, OsString};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Mutex, PoisonError};

use crate::batch::MAX_FILE_BYTES;

#[derive(Debug, thiserror::Error)]
pub enum GitError {
    #[error("cannot run git: {0}")]
    Io(#[from] io::Error),
    #[error("git: {0}")]
    Refused(String),
    #[error("{0} is neither a file nor, as REV:PATH, anything that git knows here")]
    Missing(String),
    #[error("{0} is a link that leads nowhere in the repository")]
    LeavesRepository(String),
    #[error("{0} has more than 1 GiB, which is the limit")]
    TooLarge(String),
    #[error(
        "this clone is shallow, so what commit {0} changed is unknown; run git fetch --unshallow, or narrow --range"
    )]
    Shallow(String),
    #[error("git has no commits of the file {}", .0.display())]
    NoHistory(PathBuf),
}

#[derive(Clone, Debug)]
pub struct Commit {
    pub id: String,
    /// The committer's, in strict ISO 8601.
    pub date: String,
    pub subject: String,
}

/// What a commit did to the file that is followed. A blob is `None` where there is no file.
#[derive(Debug)]
pub(super) struct LogEntry {
    pub commit: Commit,
    /// From the top of the repository.
    pub path: String,
    pub old_blob: Option<String>,
    pub new_blob: Option<String>,
    is_copy: bool,
}

pub(super) struct Merge {
    pub commit: Commit,
    pub parents: Vec<String>,
}

pub(super) enum Object {
    Blob(Vec<u8>),
    Tree { id: String },
}

pub(super) struct Git {
    folder: PathBuf,
    /// One process serves every object.
    objects: Mutex<(ChildStdin, BufReader<ChildStdout>)>,
    server: Child,
}

impl Git {
    /// Opens the repository that `folder` is in.
    pub fn open(folder: &Path) -> Result<Self, GitError> {
        output(command(folder).args(["rev-parse", "--git-dir"]))?;
        let mut server = command(folder)
            .args(["cat-file", "--batch", "--follow-symlinks"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let pipes = server.stdin.take().zip(server.stdout.take().map(BufReader::new));
        Ok(Self {
            folder: folder.to_owned(),
            objects: Mutex::new(pipes.expect("both are piped")),
            server,
        })
    }

    /// `name` is an object's id, or `REV:PATH`.
    pub fn object(&self, name: &str) -> Result<Object, GitError> {
        let missing = || GitError::Missing(name.to_owned());
        if name.contains('\n') {
            return Err(missing());
        }
        let (requests, replies) = &mut *self.objects.lock().unwrap_or_else(PoisonError::into_inner);
        requests.write_all(format!("{name}\n").as_bytes())?;
        let mut header = String::new();
        replies.read_line(&mut header)?;
        let (id, kind, len) = match header.split_whitespace().collect::<Vec<_>>()[..] {
            [id, kind, len] => (id, kind, len),
            // A link that git cannot follow, with its target or its name as the contents.
            ["symlink" | "dangling" | "loop" | "notdir", len] => ("", "link", len),
            _ => return Err(missing()),
        };
        let len: u64 = len.parse().map_err(|_| missing())?;
        if len > MAX_FILE_BYTES {
            io::copy(&mut replies.take(len + 1), &mut io::sink())?;
            return Err(GitError::TooLarge(name.to_owned()));
        }
        // A newline follows the contents.
        let mut bytes = vec![0; len as usize + 1];
        replies.read_exact(&mut bytes)?;
        bytes.pop();
        match kind {
            "blob" => Ok(Object::Blob(bytes)),
            "link" => Err(GitError::LeavesRepository(name.to_owned())),
            _ => Ok(Object::Tree { id: id.to_owned() }),
        }
    }

    pub fn blob(&self, id: &str) -> Result<Vec<u8>, GitError> {
        match self.object(id)? {
            Object::Blob(bytes) => Ok(bytes),
            Object::Tree { .. } => Err(GitError::Missing(id.to_owned())),
        }
    }

    /// The path of each file beneath a tree, and its blob unless it is a symbolic link.
    pub fn files(&self, tree: &str) -> Result<Vec<(String, Option<String>)>, GitError> {
        let listing =
            output(command(&self.folder).args(["ls-tree", "-r", "-z", "--full-tree", tree]))?;
        let file = |entry: &str| {
            let (fields, path) = entry.split_once('\t')?;
            let (mode, blob) = fields.split_once(" blob ")?;
            Some((path.to_owned(), (mode != "120000").then(|| blob.to_owned())))
        };
        Ok(listing.split('\0').filter_map(file).collect())
    }

    /// The commits whose parents a shallow clone lacks, one to a line.
    pub fn shallow_commits(&self) -> Result<String, GitError> {
        let file = output(command(&self.folder).args(["rev-parse", "--git-path", "shallow"]))?;
        Ok(std::fs::read_to_string(self.folder.join(file.trim_end())).unwrap_or_default())
    }

    /// The path of this folder from the top of the repository.
    pub fn prefix(&self) -> Result<PathBuf, GitError> {
        let line = output(command(&self.folder).args(["rev-parse", "--show-prefix"]))?;
        Ok(line.trim_end_matches('\n').into())
    }

    /// The ids of the commits in `range`, each before its parents.
    pub fn commits(&self, range: &str) -> Result<Vec<String>, GitError> {
        let arguments = ["rev-list", "--topo-order", "--end-of-options", range, "--"];
        Ok(output(command(&self.folder).args(arguments))?.lines().map(str::to_owned).collect())
    }

    /// The best common ancestor, if there is one.
    pub fn merge_base(&self, commits: &[String]) -> Option<String> {
        let base = output(command(&self.folder).args(["merge-base", "--octopus"]).args(commits));
        Some(base.ok()?.trim_end().to_owned())
    }

    /// The merges in which one of `paths` differs from some parent.
    pub fn merges(&self, range: &str, paths: &[String]) -> Result<Vec<Merge>, GitError> {
        let mut log = self.log_command("--format=%H %cI %s%x00%P");
        log.args(["--merges", "--full-history", "--no-follow", "--end-of-options", range, "--"]);
        let log = output(log.args(paths.iter().map(literal)))?;
        let merge = |line: &str| {
            let (commit, parents) = line.split_once('\0')?;
            let parents = parents.split(' ').map(str::to_owned).collect();
            Some(Merge { commit: parse_commit(commit)?, parents })
        };
        Ok(log.lines().filter_map(merge).collect())
    }

    /// The commits other than merges that changed `path`, newest first, through its renames.
    pub fn log(&self, revisions: &[&str], path: &Path) -> Result<Vec<LogEntry>, GitError> {
        let mut log = self.log_command("--format=/%H %cI %s");
        log.args(["--follow", "--no-merges", "--topo-order", "--root"]);
        log.args(["--raw", "-z", "--no-abbrev", "--no-relative", "--end-of-options"]);
        let log = output(log.args(revisions).arg("--").arg(literal(path)))?;
        // No path from git starts with a slash.
        let mut entries: Vec<_> =
            log.trim_start_matches('/').split("\0/").filter_map(parse_log_entry).collect();
        // Git also follows a copy back to its original, whose history is not this file's.
        if let Some(copy) = entries.iter().position(|entry| entry.is_copy) {
            entries.truncate(copy + 1);
            entries[copy].old_blob = None;
        }
        Ok(entries)
    }

    fn log_command(&self, format: &str) -> Command {
        let mut log = command(&self.folder);
        log.args(["log", "--no-show-signature", "--no-color", "--encoding=UTF-8", format]);
        log
    }
}

impl Drop for Git {
    fn drop(&mut self) {
        self.server.kill().and_then(|()| self.server.wait()).ok();
    }
}

fn command(folder: &Path) -> Command {
    let mut git = Command::new("git");
    git.current_dir(folder).stdin(Stdio::null());
    git
}

fn output(command: &mut Command) -> Result<String, GitError> {
    let output = command.output()?;
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).into_owned());
    }
    let complaint = String::from_utf8_lossy(&output.stderr);
    Err(GitError::Refused(
        complaint.lines().next().unwrap_or("it failed").trim_start_matches("fatal: ").to_owned(),
    ))
}

fn literal(path: impl AsRef<OsStr>) -> OsString {
    [":(top,literal)".as_ref(), path.as_ref()].into_iter().collect()
}

/// Reads `ID DATE SUBJECT`.
fn parse_commit(line: &str) -> Option<Commit> {
    let (id, rest) = line.split_once(' ')?;
    let (date, subject) = rest.split_once(' ')?;
    Some(Commit { id: id.to_owned(), date: date.to_owned(), subject: subject.to_owned() })
}

/// Reads a commit, then `:MODE MODE OLD NEW STATUS`, then the path, or the old and new paths of a
/// rename.
fn parse_log_entry(entry: &str) -> Option<LogEntry> {
    let mut fields = entry.split('\0').filter(|field| !field.is_empty());
    let commit = parse_commit(fields.next()?)?;
    let [_, _, old, new, status] = Vec::from_iter(fields.next()?.split(' '))[..] else {
        return None;
    };
    let blob = |id: &str| id.bytes().any(|digit| digit != b'0').then(|| id.to_owned());
    Some(LogEntry {
        commit,
        path: fields.next_back()?.to_owned(),
        old_blob: blob(old),
        new_blob: blob(new),
        is_copy: status.starts_with('C'),
    })
}
