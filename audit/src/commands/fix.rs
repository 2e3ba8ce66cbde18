use std::fs;
use std::path::{Path, PathBuf};

use foldhash::HashSet;

use super::{Verdict, tell};
use crate::config::Config;
use crate::fix::{self, Mending, Reason};
use crate::input::{File, Ignoring, Opened, Origin, Parsed, Standing, Walk};
use crate::output::{AtomicFile, style};
use crate::report::{Log, Mode};
use crate::{Error, batch, workers};

/// Each file that is being replaced holds a descriptor until its turn comes.
const FILES_IN_A_JOB: usize = 4;

/// Show what can be mended without changing a picture, and with --write mend it
#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// Files and folders. Without --write, also REV:PATH or a pattern
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Replace the files
    #[arg(long)]
    write: bool,
    /// Use this file, not the nearest patvox.toml
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The most fixes, and the most remaining errors, to print
    #[arg(long, value_name = "N", default_value_t = 100)]
    max_findings: u64,
    /// Also mend what git ignores
    #[arg(long)]
    no_ignore: bool,
}

/// A file's mending, with its replacement written but not yet in place.
struct Prepared {
    mending: Mending,
    /// With the bytes that it replaces.
    replacement: Option<(AtomicFile, Vec<u8>)>,
    is_asset: bool,
}

impl Arguments {
    pub fn run(self) -> Result<Verdict, Error> {
        let config = Config::load(self.config.as_deref())?;
        let mut walk = Walk::new(&self.paths, &config)?;
        walk.ignoring = if self.no_ignore { Ignoring::Nothing } else { Ignoring::Ignored };
        if self.paths.iter().any(|path| {
            if path.exists() {
                !path.is_file() && !path.is_dir()
            } else {
                self.write || path == "-"
            }
        }) {
            return Err(Error::Usage(
                "fix replaces files on disk, and cannot work on standard input, a pipe or, with --write, anything else",
            ));
        }
        let mode = if self.write { Mode::Write } else { Mode::Preview };
        let (mut log, mut failures) = (Log::new(mode, self.max_findings), Vec::new());
        let (mut seen, mut has_assets) = (HashSet::default(), false);
        let prepare_all = |files: Vec<File>| {
            Vec::from_iter(files.into_iter().map(|file| (prepare(&file, mode, &config), file)))
        };
        workers::in_order(batch::bundles(walk.files(), FILES_IN_A_JOB), prepare_all, |files| {
            for (prepared, file) in files {
                has_assets |= prepared.as_ref().is_ok_and(|prepared| prepared.is_asset);
                // A link and its target are one file.
                let is_idle = prepared
                    .as_ref()
                    .is_ok_and(|prepared| prepared.mending.before.is_empty() && prepared.is_asset);
                if is_idle
                    || !seen.insert(file.path.canonicalize().unwrap_or_else(|_| file.path.clone()))
                {
                    continue;
                }
                match prepared.and_then(|prepared| prepared.finish(&file)) {
                    Ok(mending) => log.mending(&file.path, &mending).map_err(Error::Stdout)?,
                    Err(error) => failures.push(error),
                }
            }
            Ok(())
        })?;
        log.finish().map_err(Error::Stdout)?;
        let last = failures.pop().or((!has_assets).then_some(Error::NoAssets));
        for failure in failures {
            tell(style::BAD, "error", &failure.to_string());
        }
        last.map_or(Ok(Verdict::failing_if(log.has_errors_on_disk())), Err)
    }
}

fn prepare(file: &File, mode: Mode, config: &Config) -> Result<Prepared, Error> {
    let parse: fix::Parse<'_> = &|bytes| file.parse(bytes.into(), config.into());
    let mend = |parsed: &Parsed<'_>| match parsed.standing {
        Standing::Foreign(_) if !file.named => (Mending::default(), false),
        Standing::Opaque | Standing::Suspected if !file.named => {
            let mut mending = Mending::default();
            mending.abandon(Reason::PerhapsNoAsset);
            (mending, false)
        }
        _ => (fix::mend(parsed, parse, &config.policy(&file.real)), true),
    };
    let mut original = Vec::new();
    let mended = batch::catching(|| match file.open(config.into()) {
        Opened::Bytes(bytes) => {
            original = bytes;
            mend(&parse(&original))
        }
        Opened::Refused(parsed) => mend(&parsed),
        Opened::Skipped(_) => (Mending::default(), false),
    });
    let (mut mending, is_asset) = mended
        .unwrap_or_else(|panic| (Mending { before: vec![*panic], ..Mending::default() }, true));
    if mending.bytes.is_some()
        && matches!(file.origin, Origin::Disk { .. })
        && let Some(reason) = protection(file, config).map_err(Error::reading(&file.path))?
    {
        mending.abandon(reason);
    }
    let bytes = mending.bytes.as_ref().filter(|_| mode == Mode::Write);
    let replacement = bytes
        .map(|bytes| AtomicFile::synced(&file.path, |out| out.write_all(bytes)))
        .transpose()?;
    Ok(Prepared {
        mending,
        replacement: replacement.map(|replacement| (replacement, original)),
        is_asset,
    })
}

impl Prepared {
    fn finish(mut self, file: &File) -> Result<Mending, Error> {
        if let Some((replacement, original)) = self.replacement {
            match file.read().map_err(Error::reading(&file.path))? == original {
                true => replacement.finish()?,
                false => self.mending.abandon(Reason::ChangedMeanwhile),
            }
        }
        Ok(self.mending)
    }
}

/// Why a file must not be replaced, although its folder would allow it.
pub(super) fn protection(file: &File, config: &Config) -> std::io::Result<Option<Reason>> {
    let metadata = fs::metadata(&file.path)?;
    let is_excluded =
        |target: &Path| !file.named && target != file.real && config.exclusions.covers(target);
    let has_hard_links = cfg_select! {
        unix => std::os::unix::fs::MetadataExt::nlink(&metadata) > 1,
        _ => false,
    };
    let reasons = [
        (metadata.permissions().readonly(), Reason::ReadOnly),
        (has_hard_links, Reason::HardLinks),
        (is_excluded(&file.path.canonicalize()?), Reason::Excluded),
    ];
    Ok(reasons.into_iter().find_map(|(holds, reason)| holds.then_some(reason)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Argument;

    #[test]
    fn a_file_that_changes_while_it_is_being_mended_keeps_its_change() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.pattern");
        fs::write(&path, "ABMIVVU=").unwrap();
        let file = Argument::file(&path).unwrap();
        let prepared = prepare(&file, Mode::Write, &Config::default()).unwrap();
        fs::write(&path, "ABMIpaU=").unwrap();
        assert_eq!(prepared.finish(&file).unwrap().plan.left_alone[0].1, Reason::ChangedMeanwhile);
        assert_eq!(fs::read(&path).unwrap(), b"ABMIpaU=");
    }
}
