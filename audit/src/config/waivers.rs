//! The waivers of a configuration, indexed so that thousands cost no more than one.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use foldhash::HashMap;
use jiff::civil::Date;
use patvox_codec::{Rule, Scope};

use super::globs::{self, Globs};
use crate::asset::{Item, Kind};
use crate::change::ChangeKind;
use crate::position::Position;
use crate::{Asset, Finding, rules};

/// What a waiver excuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Excused {
    Rule(&'static str),
    Change(ChangeKind),
}

#[derive(Debug)]
pub(super) struct Waiver {
    pub subject: Excused,
    pub path: Option<String>,
    pub item: Option<String>,
    pub reason: Arc<str>,
    /// The last day on which it holds.
    pub expires: Option<Date>,
    pub position: Position,
}

#[derive(Debug, Default)]
pub(super) struct Waivers {
    all: Vec<Waiver>,
    used: Vec<AtomicBool>,
    /// Each distinct `path` once, with whether the run has met a file that it matches.
    paths: Globs,
    path_ids: HashMap<String, usize>,
    paths_met: Vec<AtomicBool>,
    /// The waivers in force, by subject and path.
    index: HashMap<(Excused, Option<usize>), ByItem>,
    /// Each `item` of a waiver that has no path, with whether the run has met it.
    items_met: HashMap<String, AtomicBool>,
    today: Date,
}

#[derive(Debug, Default)]
struct ByItem {
    any: Vec<usize>,
    named: HashMap<String, Vec<usize>>,
}

impl Waivers {
    /// Fails with the position of the waiver whose glob is at fault.
    pub fn new(
        all: Vec<Waiver>,
        base: &Path,
        today: Date,
    ) -> Result<Self, (usize, globset::Error)> {
        let (mut waivers, mut globs) = (Self { today, ..Self::default() }, Vec::new());
        for (position, waiver) in all.iter().enumerate() {
            let path = waiver.path.as_ref().map(|path| {
                *waivers.path_ids.entry(path.clone()).or_insert_with(|| {
                    globs.push((position, path.as_str()));
                    globs.len() - 1
                })
            });
            if waiver.has_expired(today) {
                continue;
            }
            let by_item = waivers.index.entry((waiver.subject, path)).or_default();
            let Some(item) = &waiver.item else {
                by_item.any.push(position);
                continue;
            };
            // A name that is copied from a CSV file may bring its guard along.
            for name in [item, item.trim_start_matches('\'')] {
                by_item.named.entry(name.to_owned()).or_default().push(position);
            }
            waivers.items_met.extend(path.is_none().then(|| (item.clone(), false.into())));
        }
        let paths = Globs::new(base, globs.iter().map(|&(_, glob)| glob));
        waivers.paths = paths.map_err(|(index, error)| (globs[index].0, error))?;
        waivers.paths_met.resize_with(globs.len(), AtomicBool::default);
        waivers.used.resize_with(all.len(), AtomicBool::default);
        Ok(Self { all, ..waivers })
    }

    /// The paths of waivers that match a file that the run is looking at.
    pub fn meet_file(&self, real: &Path) -> Vec<usize> {
        let paths = self.paths.matching(real);
        paths.iter().for_each(|&path| self.paths_met[path].store(true, Ordering::Relaxed));
        paths
    }

    pub fn meet_item(&self, item: &Item) {
        if !self.items_met.is_empty()
            && let Some(met) = self.items_met.get(&item.to_string())
        {
            met.store(true, Ordering::Relaxed);
        }
    }

    /// The reason of the first waiver that covers an item. All that do count as used.
    pub fn excuse(
        &self,
        subject: Excused,
        paths: &[usize],
        item: impl ToString,
    ) -> Option<Arc<str>> {
        let paths = paths.iter().copied().map(Some).chain([None]);
        let covering =
            paths.filter_map(|path| self.index.get(&(subject, path))).flat_map(|by_item| {
                by_item.named.get(&item.to_string()).into_iter().flatten().chain(&by_item.any)
            });
        let first =
            covering.inspect(|&&waiver| self.used[waiver].store(true, Ordering::Relaxed)).min()?;
        Some(Arc::clone(&self.all[*first].reason))
    }

    /// A sentence on each waiver that has expired.
    pub fn expired(&self) -> impl Iterator<Item = (u32, String)> {
        self.all
            .iter()
            .filter_map(|waiver| Some((waiver.position.line, waiver.expiry(self.today)?)))
    }

    /// A row for each waiver that has expired or is stale, and the number that were used.
    ///
    /// A waiver is stale only if the run looked where it points: `walked` has the real folders.
    pub fn review(&self, base: &Path, walked: &[PathBuf]) -> (Vec<Asset>, usize) {
        let is_walked = |path: &Path| walked.iter().any(|folder| path.starts_with(folder));
        let was_looked_for = |waiver: &Waiver| match (&waiver.path, &waiver.item) {
            (Some(path), _) => {
                self.paths_met[self.path_ids[path]].load(Ordering::Relaxed)
                    || is_walked(&base.join(globs::anchored(path).unwrap_or_default()))
            }
            (None, item) => {
                let met = item.as_ref().and_then(|item| self.items_met.get(item));
                is_walked(base) || met.is_some_and(|met| met.load(Ordering::Relaxed))
            }
        };
        let row = |(waiver, used): (&Waiver, &AtomicBool)| match (
            waiver.expiry(self.today),
            waiver.subject,
        ) {
            (Some(expiry), _) => Some(waiver.row(&rules::WAIVER_EXPIRED, expiry)),
            (None, Excused::Rule(id))
                if !used.load(Ordering::Relaxed) && was_looked_for(waiver) =>
            {
                let message = format!(
                    "this waiver of {id} matches no finding in the files that were audited; remove it if the fault is gone"
                );
                Some(waiver.row(&rules::WAIVER_UNUSED, message))
            }
            _ => None,
        };
        let used = self.used.iter().filter(|used| used.load(Ordering::Relaxed)).count();
        (self.all.iter().zip(&self.used).filter_map(row).collect(), used)
    }
}

impl Waiver {
    fn has_expired(&self, today: Date) -> bool {
        self.expires.is_some_and(|last| last < today)
    }

    fn expiry(&self, today: Date) -> Option<String> {
        let subject = match self.subject {
            Excused::Rule(id) => id,
            Excused::Change(kind) => kind.as_str(),
        };
        let last = self.expires.filter(|_| self.has_expired(today))?;
        Some(format!("this waiver of {subject} expired on {last}, so it excuses nothing"))
    }

    fn row(&self, rule: &'static Rule, message: String) -> Asset {
        let (mut asset, mut finding) =
            (Asset::new(Item::Line(self.position.line), Kind::Other), Finding::new(rule, message));
        finding.spots[0].position = Some(self.position.clone());
        asset.checking(Scope::Waiver);
        asset.report(finding);
        asset
    }
}
