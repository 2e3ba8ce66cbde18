//! A file that appears whole or not at all.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// How the names of unfinished files start.
pub const TEMPORARY_PREFIX: &str = ".patvox-";

/// A file that could not be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {source}", .path.display())]
pub struct WriteError {
    pub path: PathBuf,
    pub source: io::Error,
}

impl WriteError {
    pub fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self { path: path.to_owned(), source }
    }
}

/// Written beside its destination, and renamed over it by [`AtomicFile::finish`]. Dropping it
/// leaves the destination as it was.
#[derive(Debug)]
pub struct AtomicFile {
    file: NamedTempFile,
    path: PathBuf,
    /// Where `path` leads, if it is a symbolic link.
    target: PathBuf,
}

impl AtomicFile {
    /// The new file keeps the owner, permissions and extended attributes of the one that it replaces.
    pub fn create(path: &Path) -> Result<Self, WriteError> {
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let create = || {
            let replaced = fs::metadata(&target).ok();
            if replaced.as_ref().is_some_and(|replaced| !replaced.is_file()) {
                return Err(io::Error::other("it exists and is not an ordinary file"));
            }
            // Unlike `tempfile`'s own, these files get the usual permissions of the umask.
            let file = tempfile::Builder::new()
                .prefix(TEMPORARY_PREFIX)
                .make_in(target.parent().unwrap_or(Path::new(".")), |path| {
                    fs::File::create_new(path)
                })?;
            if let Some(replaced) = replaced {
                #[cfg(unix)]
                inherit(file.as_file(), &target, &replaced)?;
                file.as_file().set_permissions(replaced.permissions())?;
            }
            Ok(file)
        };
        Ok(Self { file: create().map_err(WriteError::at(path))?, path: path.to_owned(), target })
    }

    /// Creates the file from what `fill` writes. It is synced first, so that not even a power cut
    /// can leave it empty.
    pub fn write_durably(
        path: &Path,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), WriteError> {
        Self::synced(path, fill)?.finish()
    }

    /// As [`write_durably`](Self::write_durably), but leaves the last step to the caller.
    pub fn synced(
        path: &Path,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Self, WriteError> {
        let mut file = Self::create(path)?;
        let mut buffered = io::BufWriter::with_capacity(64 << 10, file.file.as_file_mut());
        let written = fill(&mut buffered).and_then(|()| buffered.into_inner()?.sync_all());
        written.map_err(WriteError::at(path))?;
        Ok(file)
    }

    /// Where the file will appear.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn finish(self) -> Result<(), WriteError> {
        self.file
            .persist(&self.target)
            .map(drop)
            .map_err(|error| WriteError::at(&self.path)(error.error))
    }
}

#[cfg(unix)]
fn inherit(file: &fs::File, replaced: &Path, metadata: &fs::Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    use xattr::FileExt;

    // Only root may give a file away, and anyone else already owns what they write.
    fchown(file, Some(metadata.uid()), Some(metadata.gid())).ok();
    // A file system that has no attributes cannot list them.
    for name in xattr::list(replaced).into_iter().flatten() {
        let value = xattr::get(replaced, &name)?;
        if let Some(value) =
            value.filter(|value| file.get_xattr(&name).ok().flatten().as_ref() != Some(value))
        {
            file.set_xattr(&name, &value)?;
        }
    }
    Ok(())
}

/// The start of a file, as text.
pub(crate) fn head(path: &Path) -> Option<String> {
    let mut start = Vec::new();
    path.is_file().then_some(())?;
    fs::File::open(path).ok()?.take(1024).read_to_end(&mut start).ok()?;
    Some(String::from_utf8_lossy(&start).into_owned())
}

/// Whether `mark` is near the start of a file, which shows that it is of a kind that we write.
pub fn has_mark(path: &Path, mark: &[u8]) -> bool {
    head(path).is_some_and(|head| head.contains(&*String::from_utf8_lossy(mark)))
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.as_file_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
