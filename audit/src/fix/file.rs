//! Mends a file on disk.

use std::fs;

use super::{Mending, Reason, mend};
use crate::check::Request;
use crate::config::Config;
use crate::output::AtomicFile;
use crate::{Error, batch};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Only works out what would be done.
    Preview,
    Write,
}

/// The file is replaced whole or not at all. It keeps its permissions, and a symbolic link to it
/// stays a link.
pub fn fix_file(request: Request<'_>, mode: Mode, config: &Config) -> Result<Mending, Error> {
    let path = request.path;
    let read = || batch::read_all(path).map_err(Error::reading(path));
    let original = read()?;
    let mut mending = mend(&original, request, config);
    let Some(mended) = &mending.bytes else { return Ok(mending) };
    if has_hard_links(&fs::metadata(path).map_err(Error::reading(path))?) {
        mending.abandon(Reason::HardLinks);
    } else if mode == Mode::Write {
        let replacement = AtomicFile::synced(path, |out| out.write_all(mended))?;
        if read()? == original {
            replacement.finish()?;
        } else {
            mending.abandon(Reason::ChangedMeanwhile);
        }
    }
    Ok(mending)
}

#[cfg(unix)]
fn has_hard_links(metadata: &fs::Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(metadata) > 1
}

#[cfg(not(unix))]
fn has_hard_links(_: &fs::Metadata) -> bool {
    false
}
