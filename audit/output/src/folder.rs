//! A folder of reports, in which only our own files are ever replaced.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fs, io};

use crate::atomic::{AtomicFile, WriteError, head};

static ANY_COMMITTED: AtomicBool = AtomicBool::new(false);

/// One of the files that a command can write.
#[derive(Clone, Copy, Debug)]
pub struct ReportFile {
    pub name: &'static str,
    /// Whether a file that starts with this text was written by us.
    pub is_ours: fn(&str) -> bool,
}

/// The reports of one run. None appears until all are [committed](Self::commit).
#[derive(Debug)]
pub struct ReportFolder {
    path: PathBuf,
    set: &'static [ReportFile],
    finished: Vec<AtomicFile>,
}

impl ReportFile {
    /// Whether `folder` holds this report from an earlier run.
    pub fn is_in(&self, folder: &Path) -> bool {
        head(&folder.join(self.name)).is_some_and(|head| (self.is_ours)(&head))
    }
}

impl ReportFolder {
    /// `set` is every file that the command can write, whether or not this run will.
    pub fn open(path: &Path, set: &'static [ReportFile]) -> Result<Self, WriteError> {
        fs::create_dir_all(path).map_err(WriteError::at(path))?;
        Ok(Self { path: path.to_owned(), set, finished: Vec::new() })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Starts a report, unless a file of the user's has its name.
    pub fn create(&self, report: ReportFile) -> Result<AtomicFile, WriteError> {
        self.refuse_a_stranger(&report)?;
        AtomicFile::create(&self.path.join(report.name))
    }

    /// Takes a report that is written to its end.
    pub fn add(&mut self, file: AtomicFile) {
        self.finished.push(file);
    }

    /// Puts the reports in place, and removes those of an earlier run that this one did not write,
    /// which would give an old verdict beside the new.
    pub fn commit(self) -> Result<(), WriteError> {
        // Two runs take turns, so that neither leaves a mixed set. Not every system can lock a folder.
        let _turn = fs::File::open(&self.path).and_then(|folder| folder.lock().map(|()| folder));
        let is_written = |report: &&ReportFile| {
            self.finished.iter().any(|file| file.path().ends_with(report.name))
        };
        let (written, others): (Vec<_>, Vec<_>) = self.set.iter().partition(is_written);
        written.into_iter().try_for_each(|report| self.refuse_a_stranger(report))?;
        // Windows cannot replace a file that Excel has open, which must not show halfway through.
        if cfg!(windows) {
            for path in self.finished.iter().map(AtomicFile::path).filter(|path| path.exists()) {
                fs::File::options().append(true).open(path).map_err(WriteError::at(path))?;
            }
        }
        for stale in others.into_iter().filter(|report| report.is_in(&self.path)) {
            let path = self.path.join(stale.name);
            fs::remove_file(&path).map_err(WriteError::at(&path))?;
        }
        self.finished.into_iter().try_for_each(AtomicFile::finish)?;
        ANY_COMMITTED.store(true, Ordering::Relaxed);
        Ok(())
    }

    /// Whether this process has put any reports in place. If not, those in a folder are older.
    pub fn any_committed() -> bool {
        ANY_COMMITTED.load(Ordering::Relaxed)
    }

    fn refuse_a_stranger(&self, report: &ReportFile) -> Result<(), WriteError> {
        let path = self.path.join(report.name);
        if path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
            && !report.is_in(&self.path)
        {
            let cause =
                "patvox did not write the file that is there; move it, or choose another folder";
            return Err(WriteError {
                path,
                source: io::Error::new(io::ErrorKind::AlreadyExists, cause),
            });
        }
        Ok(())
    }
}
