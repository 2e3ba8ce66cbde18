//! Objects by their ids, from `git cat-file --batch`.

use std::fmt;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use super::GitError;

const MAX_OBJECT_BYTES: u64 = 1 << 30;

/// A SHA-1 or a SHA-256. It displays as hex.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ObjectId {
    bytes: [u8; 32],
    len: u8,
}

impl ObjectId {
    pub(super) fn from_bytes(id: &[u8]) -> Option<Self> {
        let mut bytes = [0; 32];
        bytes.get_mut(..id.len())?.copy_from_slice(id);
        Some(Self { bytes, len: id.len() as u8 })
    }

    pub(super) fn from_hex(hex: &str) -> Option<Self> {
        let byte = |digits: &[u8; 2]| u8::from_str_radix(str::from_utf8(digits).ok()?, 16).ok();
        let bytes: Vec<_> = hex.as_bytes().as_chunks().0.iter().map(byte).collect::<Option<_>>()?;
        Self::from_bytes(&bytes).filter(|_| matches!(hex.len(), 40 | 64))
    }

    pub(super) fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.len.into()]
    }
}

impl fmt::Display for ObjectId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_bytes().iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

impl fmt::Debug for ObjectId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// One process, which serves any number of objects.
#[derive(Debug)]
pub(super) struct Server {
    process: Child,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
}

impl Server {
    pub fn start(mut git: Command) -> Result<Self, GitError> {
        git.args(["cat-file", "--batch"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut process = git.spawn()?;
        let (requests, replies) =
            process.stdin.take().zip(process.stdout.take()).expect("both are piped");
        Ok(Self { process, requests, replies: BufReader::new(replies) })
    }

    /// The id and contents of what `name` stands for. After an error, the server is of no more use.
    pub fn read(&mut self, name: &str) -> Result<(ObjectId, Vec<u8>), GitError> {
        let missing = || GitError::MissingObject(name.to_owned());
        if name.contains(['\n', '\r']) {
            return Err(missing());
        }
        self.requests.write_all(format!("{name}\n").as_bytes())?;
        let mut header = String::new();
        self.replies.read_line(&mut header)?;
        let [id, _kind, len] = Vec::from_iter(header.split_whitespace())[..] else {
            return Err(missing());
        };
        let (id, len): (_, u64) =
            ObjectId::from_hex(id).zip(len.parse().ok()).ok_or_else(missing)?;
        (len <= MAX_OBJECT_BYTES).ok_or(GitError::TooLarge)?;
        // A newline follows the contents.
        let mut bytes = Vec::with_capacity(len as usize + 1);
        self.replies.by_ref().take(len + 1).read_to_end(&mut bytes)?;
        bytes.pop().filter(|_| bytes.len() as u64 == len).ok_or_else(missing)?;
        Ok((id, bytes))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}
