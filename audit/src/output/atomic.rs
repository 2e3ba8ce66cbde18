//! A file that appears whole or not at all.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::Error;

/// How the names of unfinished files start.
pub(crate) const TEMPORARY_PREFIX: &str = ".patvox-";

/// Written beside its destination, and renamed over it by [`AtomicFile::finish`]. Dropping it
/// leaves the destination as it was.
#[derive(Debug)]
pub(crate) struct AtomicFile {
    file: NamedTempFile,
    path: PathBuf,
    /// Where `path` leads, if it is a symbolic link.
    target: PathBuf,
}

impl AtomicFile {
    /// The new file keeps the permissions of the one that it replaces.
    pub fn create(path: &Path) -> Result<Self, Error> {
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
                // Only root may give a file away, and anyone else already owns what they write.
                #[cfg(unix)]
                {
                    use std::os::unix::fs::{MetadataExt, fchown};
                    fchown(file.as_file(), Some(replaced.uid()), Some(replaced.gid())).ok();
                }
                file.as_file().set_permissions(replaced.permissions())?;
            }
            Ok(file)
        };
        Ok(Self { file: create().map_err(Error::writing(path))?, path: path.to_owned(), target })
    }

    /// Creates the file from what `fill` writes. It is synced first, so that not even a power cut
    /// can leave it empty.
    pub fn write_durably(
        path: &Path,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        Self::synced(path, fill)?.finish()
    }

    /// As [`write_durably`](Self::write_durably), but leaves the last step to the caller.
    pub fn synced(
        path: &Path,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Self, Error> {
        let mut file = Self::create(path)?;
        let mut buffered = io::BufWriter::with_capacity(64 << 10, file.file.as_file_mut());
        let written = fill(&mut buffered).and_then(|()| buffered.into_inner()?.sync_all());
        written.map_err(Error::writing(path))?;
        Ok(file)
    }

    pub fn finish(self) -> Result<(), Error> {
        self.file
            .persist(&self.target)
            .map(drop)
            .map_err(|error| Error::writing(&self.path)(error.error))
    }
}

/// Whether `mark` is near the start of a file, which shows that it is of a kind that we write.
pub(crate) fn has_mark(path: &Path, mark: &[u8]) -> bool {
    let mut start = Vec::new();
    path.is_file()
        && fs::File::open(path).and_then(|file| file.take(256).read_to_end(&mut start)).is_ok()
        && memchr::memmem::find(&start, mark).is_some()
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.as_file_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
