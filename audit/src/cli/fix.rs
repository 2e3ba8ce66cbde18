use std::io::{self, Write};
use std::path::{Path, PathBuf};

use foldhash::HashSet;
use patvox_codec::Severity;
use rayon::prelude::*;

use super::{Verdict, print, tell};
use crate::asset::Item;
use crate::batch::{self, Part, STDIN, Walk};
use crate::check::Outcome;
use crate::config::Config;
use crate::fix::{self, Mending, Mode};
use crate::output::{Counted, Printable, path_text, style};
use crate::report::{Cap, write_finding};
use crate::{Asset, Error};

/// Files are mended this many at a time, which bounds what is held in memory.
const FILES_AT_ONCE: usize = 16;

/// Show what can be mended without changing a picture, and with --write mend it
#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// Files and folders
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
}

impl Arguments {
    pub fn run(self) -> Result<Verdict, Error> {
        if self
            .paths
            .iter()
            .any(|path| path == STDIN || path.exists() && !path.is_file() && !path.is_dir())
        {
            return Err(Error::Usage(
                "fix works on files and folders, not on standard input or a pipe",
            ));
        }
        let config = Config::load(self.config.as_deref())?;
        let mode = if self.write { Mode::Write } else { Mode::Preview };
        let mut log = Log {
            mode,
            text: Vec::new(),
            cap: Cap::new(self.max_findings),
            counts: Counts::default(),
        };
        let mut failure = None;
        for paths in self.survey(&config, &mut log)?.chunks(FILES_AT_ONCE) {
            let results: Vec<_> =
                paths.par_iter().map(|path| fix::fix_file(path, mode, &config)).collect();
            for (path, result) in paths.iter().zip(results) {
                match result {
                    Ok(mending) => log.mending(path, &mending).map_err(Error::Stdout)?,
                    // One file that cannot be written does not stop the others.
                    Err(error) => failure
                        .replace(error)
                        .into_iter()
                        .for_each(|earlier: Error| tell(style::BAD, "error", &earlier.to_string())),
                }
            }
        }
        print(|out| log.finish(out))?;
        failure.map_or(Ok(Verdict::failing_if(log.counts.errors_on_disk > 0)), Err)
    }

    /// Audits everything, logs the errors of files that cannot be helped, and returns the others.
    fn survey(&self, config: &Config, log: &mut Log) -> Result<Vec<PathBuf>, Error> {
        let mut walk = Walk::new(&self.paths)?;
        walk.exclude(config.exclusions.clone());
        // A long list comes in parts, so a file's errors wait until all of it has been seen.
        let mut files = Vec::<(PathBuf, bool, Vec<Asset>)>::new();
        let mut has_assets = false;
        batch::run(&walk, batch::Options::default(), |Part { path, outcome, is_first }| {
            let Outcome::Audited(mut assets) = outcome else { return Ok(()) };
            has_assets = true;
            assets.retain_mut(|asset| {
                config.apply(path, asset);
                !asset.findings.is_empty()
            });
            let concerns = assets.iter().any(fix::concerns);
            match files.last_mut() {
                _ if assets.is_empty() => {}
                Some((last, any_concerns, earlier)) if !is_first && last == path => {
                    *any_concerns |= concerns;
                    earlier.extend(assets.into_iter().filter(|_| !*any_concerns));
                }
                _ => files.push((
                    path.to_owned(),
                    concerns,
                    if concerns { Vec::new() } else { assets },
                )),
            }
            Ok(())
        })?;
        if !has_assets {
            return Err(Error::NoAssets);
        }
        let (mut to_mend, mut real_paths) = (Vec::new(), HashSet::default());
        for (path, concerns, assets) in files {
            if !concerns {
                log.counts.errors_on_disk += log.errors(&path, &assets).map_err(Error::Stdout)?;
            } else if real_paths.insert(path.canonicalize().unwrap_or_else(|_| path.clone())) {
                to_mend.push(path);
            }
        }
        Ok(to_mend)
    }
}

struct Log {
    mode: Mode,
    text: Vec<u8>,
    cap: Cap,
    counts: Counts,
}

#[derive(Default)]
struct Counts {
    fixes: usize,
    files: usize,
    left_alone: usize,
    /// The errors that no fix removes.
    errors: usize,
    /// The errors in the files as they are now, which in a preview are all of them.
    errors_on_disk: usize,
}

impl Log {
    fn mending(&mut self, path: &Path, mending: &Mending) -> io::Result<()> {
        let verb = if self.mode == Mode::Write { "fixed" } else { "would fix" };
        for (item, fix) in &mending.fixes {
            if self.cap.admits(Severity::Info) {
                self.line(path, style::GOOD, verb, item, fix)?;
            }
        }
        for (item, reason) in &mending.left_alone {
            if self.cap.admits(Severity::Warning) {
                self.line(path, style::DOUBTFUL, "left alone", item, reason)?;
            }
        }
        self.counts.fixes += mending.fixes.len();
        self.counts.files += usize::from(mending.bytes.is_some());
        self.counts.left_alone += mending.left_alone.len();
        let remaining = self.errors(path, mending.after.as_ref().unwrap_or(&mending.before))?;
        self.counts.errors_on_disk += match self.mode {
            Mode::Write => remaining,
            Mode::Preview => mending.before.iter().map(|asset| asset.count(Severity::Error)).sum(),
        };
        Ok(())
    }

    fn line(
        &mut self,
        path: &Path,
        colour: anstyle::Style,
        verb: &str,
        item: &Item,
        what: impl std::fmt::Display,
    ) -> io::Result<()> {
        let (bold, item) = (style::BOLD, item.to_string());
        let space = if item.is_empty() { "" } else { " " };
        let (path, item) = (path_text(path), Printable::new(&item));
        writeln!(
            self.text,
            "{bold}{}{bold:#}: {colour}{verb}{colour:#}{space}{item}: {what}",
            Printable::new(&path)
        )
    }

    /// Logs the errors of `assets`, and returns how many there are.
    fn errors(&mut self, path: &Path, assets: &[Asset]) -> io::Result<usize> {
        let before = self.counts.errors;
        for asset in assets {
            for finding in
                asset.findings.iter().filter(|finding| finding.weight() == Some(Severity::Error))
            {
                self.counts.errors += 1;
                if self.cap.admits(Severity::Error) {
                    write_finding(&mut self.text, &path_text(path), &asset.item, finding)?;
                }
            }
        }
        Ok(self.counts.errors - before)
    }

    fn finish(&self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(&self.text)?;
        if let Some(overflow) = self.cap.overflow() {
            writeln!(out, "{overflow}")?;
        }
        let Counts { fixes, files, left_alone, errors, .. } = self.counts;
        let (changes, files) = (Counted(fixes, "change"), Counted(files, "file"));
        match (fixes, self.mode) {
            (0, _) => write!(out, "nothing to fix")?,
            (_, Mode::Write) => write!(out, "made {changes} in {files}")?,
            (_, Mode::Preview) => write!(out, "--write would make {changes} in {files}")?,
        }
        writeln!(out, "; {left_alone} left alone; {} to mend by hand", Counted(errors, "error"))
    }
}
