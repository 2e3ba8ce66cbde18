//! Reads one side of a comparison, and compares two that may not both be whole.

use std::sync::Arc;

use crate::change::{Change, ChangeKind, Subject};
use crate::config::Config;
use crate::diff::{self, Unreadable, Version};
use crate::input::{File, Model, Opened, Parsed, Standing};
use crate::output::path_text;
use crate::{Error, rules};

/// A file that exists, as far as it could be understood.
pub(super) struct Reading<'c> {
    pub file: File,
    pub standing: Standing,
    pub version: Result<Version<'c>, Unreadable>,
}

/// `None` if its start shows that it is not an asset. What cannot be read is an error.
pub(super) fn bytes_of(file: &File, config: &Config) -> Result<Option<Vec<u8>>, Error> {
    match file.open(config.into()) {
        Opened::Bytes(bytes) => Ok(Some(bytes)),
        Opened::Refused(Parsed { model: Model::Refused(_, cause), .. }) => {
            Err(unreadable(file, cause))
        }
        Opened::Skipped(_) | Opened::Refused(_) => Ok(None),
    }
}

pub(super) fn unreadable(file: &File, cause: impl ToString) -> Error {
    Error::UnreadableSide { side: path_text(&file.path).into_owned(), cause: cause.to_string() }
}

impl<'c> Reading<'c> {
    pub fn new(file: &File, bytes: Vec<u8>, config: &'c Config) -> Arc<Self> {
        let parsed @ Parsed { standing, .. } = file.parse(bytes.into(), config.into());
        Arc::new(Self {
            file: file.clone(),
            standing,
            version: Version::new(parsed, config.policy(&file.real)),
        })
    }

    pub fn of(file: &File, config: &'c Config) -> Result<Option<Arc<Self>>, Error> {
        Ok(bytes_of(file, config)?.map(|bytes| Self::new(file, bytes, config)))
    }

    /// Refuses a pointer of Git LFS, behind which anything may have changed.
    pub fn fetched(&self) -> Result<&Self, Error> {
        match &self.version {
            Err(cause) if cause.0.rule == &rules::FILE_LFS_POINTER => {
                Err(unreadable(&self.file, cause))
            }
            _ => Ok(self),
        }
    }

    /// The one row of a file that came or went whole.
    pub fn whole_file(&self, kind: ChangeKind, detail: impl FnOnce(&str) -> String) -> Change {
        let version = self.version.as_ref().ok();
        let subject = version.and_then(|version| {
            match version.model.entries().map(|entries| entries.len()) {
                None => Some(Subject::WholeFile),
                Some(entries) => (entries == 1).then_some(Subject::Entry(0)),
            }
        });
        let held =
            version.map_or_else(|| "contents that cannot be read".to_owned(), Version::describe);
        Change::new(kind, detail(&held)).showing(if kind == ChangeKind::Added {
            [None, subject]
        } else {
            [subject, None]
        })
    }

    /// Every entry of the file, as added.
    pub fn creation(&self, config: &Config) -> Vec<Change> {
        match &self.version {
            Ok(version) => diff::compare(&Version::absent(config.policy(&self.file.real)), version),
            Err(Unreadable(finding)) => vec![diff::brought(finding)],
        }
    }
}

/// The changes from one version to the next, and the file that `new` was compared with.
///
/// What a broken version hid is credited to the one that mends it, if `earlier` has the last that
/// could be read.
pub(super) fn succession<'c>(
    old: &Reading<'c>,
    new: &Reading<'c>,
    earlier: impl FnOnce() -> Result<Option<Arc<Reading<'c>>>, Error>,
    config: &Config,
) -> Result<(Vec<Change>, File), Error> {
    let (cause, mended) = match (&old.fetched()?.version, &new.fetched()?.version) {
        (Ok(before), Ok(after)) => return Ok((diff::compare(before, after), old.file.clone())),
        (_, Err(Unreadable(finding))) => {
            return Ok((vec![diff::brought(finding)], old.file.clone()));
        }
        (Err(Unreadable(cause)), Ok(mended)) => (cause, mended),
    };
    let earlier = earlier()?;
    let mut changes = match earlier.as_ref().map(|earlier| &earlier.version) {
        Some(Ok(before)) => diff::compare(before, mended),
        _ => {
            let detail = format!(
                "it now holds {}; what it held cannot be read, so anything may have changed",
                mended.describe()
            );
            let brought = new
                .creation(config)
                .into_iter()
                .filter(|change| change.kind == ChangeKind::NewFinding);
            brought.chain([Change::new(ChangeKind::ImageChanged, detail)]).collect()
        }
    };
    changes.push(diff::mended(cause));
    Ok((changes, earlier.map_or_else(|| old.file.clone(), |earlier| earlier.file.clone())))
}
