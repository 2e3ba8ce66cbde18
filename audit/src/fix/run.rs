//! Finds the files worth mending, and mends them.

use std::path::PathBuf;

use foldhash::HashSet;
use rayon::prelude::*;

use super::{Log, Mending, Mode, concerns, fix_file};
use crate::batch::{self, Part, Walk};
use crate::check::{Outcome, Request};
use crate::config::Config;
use crate::{Asset, Error};

/// Files are mended this many at a time, which bounds what is held in memory.
const FILES_AT_ONCE: usize = 16;

/// A file that has findings.
struct Faulty {
    path: PathBuf,
    /// `None` if it may be mended, which audits it again.
    assets: Option<Vec<Asset>>,
}

/// Returns the files that could not be read or written, which do not stop the others.
pub(crate) fn fix_all(
    arguments: &[PathBuf],
    mode: Mode,
    config: &Config,
    log: &mut Log,
) -> Result<Vec<Error>, Error> {
    let (mut to_mend, mut real_paths) = (Vec::new(), HashSet::default());
    for Faulty { path, assets } in survey(arguments, config)? {
        match assets {
            Some(assets) => log.untouched(&path, &assets).map_err(Error::Stdout)?,
            // A link and its target are one file.
            None if real_paths.insert(path.canonicalize().unwrap_or_else(|_| path.clone())) => {
                to_mend.push(path)
            }
            None => {}
        }
    }

    let named: HashSet<_> = arguments.iter().collect();
    let fix = |path: &PathBuf| {
        let request = Request { named: named.contains(path), ..Request::walked(path) };
        batch::catching(|| fix_file(request, mode, config))
            .unwrap_or_else(|panic| Ok(Mending { before: vec![*panic], ..Mending::default() }))
    };
    let mut failures = Vec::new();
    for paths in to_mend.chunks(FILES_AT_ONCE) {
        for (path, result) in paths.iter().zip(paths.par_iter().map(fix).collect::<Vec<_>>()) {
            match result {
                Ok(mending) => log.mending(path, &mending).map_err(Error::Stdout)?,
                Err(error) => failures.push(error),
            }
        }
    }
    Ok(failures)
}

fn survey(arguments: &[PathBuf], config: &Config) -> Result<Vec<Faulty>, Error> {
    let mut walk = Walk::new(arguments)?;
    walk.exclude(config.exclusions.clone());
    let (mut files, mut has_assets) = (Vec::<Faulty>::new(), false);
    batch::run(&walk, batch::Options::default(), |Part { path, outcome, .. }| {
        let Outcome::Audited(mut assets) = outcome else { return Ok(()) };
        has_assets = true;
        assets.retain_mut(|asset| {
            config.apply(path, asset);
            !asset.findings.is_empty()
        });
        // A long list comes in parts.
        if !assets.is_empty() && files.last().is_none_or(|last| last.path != path) {
            files.push(Faulty { path: path.to_owned(), assets: Some(Vec::new()) });
        }
        if let Some(file) = files.last_mut() {
            file.assets.take_if(|_| assets.iter().any(concerns));
            file.assets.iter_mut().for_each(|earlier| earlier.append(&mut assets));
        }
        Ok(())
    })?;
    if has_assets { Ok(files) } else { Err(Error::NoAssets) }
}
