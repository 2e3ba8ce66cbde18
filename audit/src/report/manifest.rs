//! `SHA256SUMS` and `run.json`, which say what a run's reports cover.

use std::env;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use jiff::Timestamp;

use super::files;
use crate::config::Config;
use crate::digest::Digest;
use crate::input::commit_of;
use crate::output::{AtomicFile, ReportFolder, WriteError, path_text, write_json};
use crate::{Error, VERSION};

/// When a run was made, and of what.
#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Provenance {
    patvox: &'static str,
    arguments: Vec<String>,
    /// The digest of the configuration file.
    config: Option<String>,
    pub commit: Option<String>,
    pub date: String,
}

pub(crate) struct Manifest {
    provenance: Provenance,
    sums: Vec<u8>,
    sums_file: AtomicFile,
    run_file: AtomicFile,
}

impl Provenance {
    pub fn of(paths: &[PathBuf], config: &Config) -> Result<Self, Error> {
        let date = match env::var_os("SOURCE_DATE_EPOCH").filter(|seconds| !seconds.is_empty()) {
            Some(seconds) => seconds
                .to_str()
                .and_then(|seconds| Timestamp::from_second(seconds.parse().ok()?).ok())
                .ok_or(Error::Usage("SOURCE_DATE_EPOCH must be a number of seconds since 1970"))?,
            None => Timestamp::now(),
        };
        let arguments = env::args_os().skip(1).map(|word| path_text(word.as_ref()).into_owned());
        Ok(Self {
            patvox: VERSION,
            arguments: arguments.collect(),
            config: config.path.as_ref().map(|_| Digest::of(&config.bytes).to_string()),
            commit: commit_of(paths).map(|commit| commit.to_string()),
            date: format!("{date:.0}"),
        })
    }
}

impl Manifest {
    pub fn create(folder: &ReportFolder, provenance: Provenance) -> Result<Self, Error> {
        Ok(Self {
            provenance,
            sums: files::SUMS_MARK.into(),
            sums_file: folder.create(files::SUMS)?,
            run_file: folder.create(files::RUN)?,
        })
    }

    /// Adds a line as `sha256sum` writes it: one whose name has escapes starts with a backslash.
    pub fn list(&mut self, path: &Path, digest: Digest) {
        let name = path.as_os_str().as_encoded_bytes();
        let escaped = Vec::from_iter(name.iter().flat_map(|byte| match byte {
            b'\\' if cfg!(windows) => b"/",
            b'\\' => br"\\".as_slice(),
            b'\n' => br"\n",
            b'\r' => br"\r",
            _ => std::slice::from_ref(byte),
        }));
        self.sums.extend((escaped.len() > name.len()).then_some(b'\\'));
        self.sums.extend(digest.hex().iter().chain(b"  ").chain(escaped).chain(b"\n"));
    }

    pub fn finish(self) -> Result<[AtomicFile; 2], WriteError> {
        let Self { provenance, sums, mut sums_file, mut run_file } = self;
        sums_file.write_all(&sums).map_err(WriteError::at(sums_file.path()))?;
        let mut write_run = || -> io::Result<()> {
            let mut json = Vec::new();
            write_json(&mut json, &provenance)?;
            json.push(b'\n');
            run_file.write_all(&json)
        };
        write_run().map_err(WriteError::at(run_file.path()))?;
        Ok([sums_file, run_file])
    }
}
