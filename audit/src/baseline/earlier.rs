//! The findings of an earlier run. A finding that it has is known, and does not fail this run.

use std::fs;
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use patvox_codec::Scopes;
use patvox_codec::rules::{PATTERN_SEAM, WEARABLE_HOST};

use super::{FileKey, FileKeys, Fingerprint, Fingerprints};
use crate::asset::{Item, Kind};
use crate::config::Config;
use crate::input::real_path;
use crate::output::{Printable, path_text, unguarded};
use crate::{Asset, Error, Finding, rules};

#[derive(Debug, thiserror::Error)]
#[error(
    "cannot use {} as a baseline: {cause}; --baseline takes the --out folder of an earlier audit",
    .path.display()
)]
struct BaselineError {
    path: PathBuf,
    cause: String,
}

#[derive(Debug, Default)]
pub(crate) struct Baseline {
    /// Each row of the earlier report, with the fingerprints of its places.
    earlier: Vec<(Fixed, Vec<Fingerprint>)>,
    places: HashMap<Fingerprint, Allowance>,
    /// Release 0.1.0 wrote no fingerprints, so its rows are matched by path, item, rule and pointer.
    is_by_pointer: bool,
    audited: HashMap<FileKey, Coverage>,
    movement: Movement,
}

#[derive(Debug, Default)]
struct Allowance {
    /// How many more places may have this fingerprint.
    left: u64,
    /// The highest count of an earlier finding that had it.
    count: u64,
    /// What only a waiver excused must not outlive that waiver.
    was_waived: bool,
}

/// How much of a file this run looked at.
#[derive(Debug, Default)]
struct Coverage {
    tried: Scopes,
    is_unread: bool,
}

impl Coverage {
    /// Whether the file would still be found to break the rule, if it did.
    fn covers(&self, rule: &str) -> bool {
        let Ok(rule) = rules::find(rule) else { return false };
        let is_optional = [&PATTERN_SEAM, &WEARABLE_HOST].contains(&rule);
        self.tried.contains(rule.scope) || !is_optional && !self.is_unread
    }
}

/// How a run's findings compare with those of its baseline.
#[derive(Debug, Default)]
pub struct Movement {
    /// The baseline's folder, as it was named.
    pub folder: String,
    pub new: u64,
    pub known: u64,
    pub fixed: Vec<Fixed>,
}

/// An earlier finding, as its row gave it.
#[derive(Debug)]
pub struct Fixed {
    pub path: String,
    pub item: String,
    pub rule: String,
}

#[derive(serde::Deserialize)]
struct EarlierRow {
    path: String,
    item: String,
    rule: String,
    pointer: String,
    count: u64,
    #[serde(default)]
    waived: String,
    #[serde(default)]
    fingerprint: String,
}

impl Baseline {
    /// Reads the table of findings called `name` in `folder`.
    pub fn load(folder: &Path, name: &str, config: &Config) -> Result<Self, Error> {
        let (path, mut baseline) = (folder.join(name), Self::default());
        baseline.movement.folder = path_text(folder).into_owned();
        match baseline.read(&path, config) {
            Ok(()) => Ok(baseline),
            Err(cause) => Err(Error::other(BaselineError { path, cause: cause.to_string() })),
        }
    }

    fn read(&mut self, path: &Path, config: &Config) -> Result<(), Box<dyn std::error::Error>> {
        let mut table = csv::Reader::from_reader(fs::File::open(path)?);
        let header = table.headers()?;
        let has = |column: &str| header.iter().any(|found| found == column);
        ["path", "item", "rule", "pointer", "count"]
            .into_iter()
            .try_for_each(|column| has(column).ok_or(format!("it has no column {column:?}")))?;
        self.is_by_pointer = !has("fingerprint");

        let mut keys = FileKeys::default();
        for (record, row) in table.deserialize().zip(2..) {
            let EarlierRow { path, item, rule, pointer, count, waived, fingerprint } = record?;
            // A rule that is off is neither broken nor mended.
            if config.levels.iter().any(|(off, level)| off.id == rule && level.is_none()) {
                continue;
            }
            let [path, item] = [path, item].map(|cell| unguarded(&cell));
            let places = if self.is_by_pointer {
                vec![by_pointer(keys.of(&real_path(path.as_ref())), &item, &rule, &pointer)]
            } else {
                let places = fingerprint.split(' ').map(Fingerprint::parse).collect::<Option<_>>();
                places.ok_or_else(|| format!("the fingerprint in row {row} is damaged"))?
            };
            for &place in &places {
                let allowance = self.places.entry(place).or_default();
                allowance.left += 1;
                allowance.count = allowance.count.max(count);
                allowance.was_waived |= !waived.is_empty();
            }
            self.earlier.push((Fixed { path, item, rule }, places));
        }
        Ok(())
    }

    /// Marks each finding of an asset as known or as new.
    pub fn mark(&mut self, file: FileKey, asset: &mut Asset) {
        let Asset { item, kind, checks, checked, findings, .. } = asset;
        let coverage = self.audited.entry(file).or_default();
        coverage.tried |= *checked;
        coverage.is_unread |=
            *item == Item::WholeFile && (*kind == Kind::Other || checks.decodes == Some(false));
        for finding in findings {
            let is_known = self.claim(file, item, finding);
            finding.is_known = Some(is_known);
            if finding.waiver.is_none() {
                *if is_known { &mut self.movement.known } else { &mut self.movement.new } += 1;
            }
        }
    }

    /// Uses up the finding's places, and says whether the baseline had them all.
    fn claim(&mut self, file: FileKey, item: &Item, finding: &Finding) -> bool {
        let places = if self.is_by_pointer {
            let pointer = finding.first().location.pointer.as_deref().unwrap_or_default();
            vec![by_pointer(file, &item.to_string(), finding.rule.id, pointer)]
        } else {
            Vec::from_iter(Fingerprints { file, item, finding }.iter())
        };
        // Only the first places have fingerprints. The count answers for the rest.
        let has_more = finding.count > places.len() as u64;
        let mut claim = |place| match self.places.get_mut(place) {
            Some(Allowance { left: left @ 1.., count, was_waived }) => {
                *left -= 1;
                (!has_more || finding.count <= *count) && (!*was_waived || finding.waiver.is_some())
            }
            _ => false,
        };
        places.iter().filter(|&place| claim(place)).count() == places.len()
    }

    /// An earlier finding is fixed if none of its places was met, and it was looked for or its file
    /// is gone from one of the real folders that were `walked`.
    pub fn into_movement(mut self, walked: &[PathBuf]) -> Movement {
        let mut keys = FileKeys::default();
        for (fixed, places) in self.earlier {
            if places.iter().any(|place| self.places[place].left == 0) {
                continue;
            }
            let real = real_path(fixed.path.as_ref());
            let is_gone = || walked.iter().any(|folder| real.starts_with(folder)) && !real.exists();
            let coverage = self.audited.get(&keys.of(&real));
            if coverage.map_or_else(is_gone, |coverage| coverage.covers(&fixed.rule)) {
                for place in places {
                    self.places
                        .entry(place)
                        .and_modify(|had| had.left = had.left.saturating_sub(1));
                }
                self.movement.fixed.push(fixed);
            }
        }
        self.movement
    }
}

/// What stands in for the fingerprint of a row that has none.
fn by_pointer(file: FileKey, item: &str, rule: &str, pointer: &str) -> Fingerprint {
    // A cell does not show whether its first quote is a guard or the user's own.
    let spelled = |text: &str| Printable::keeping_lines(text.trim_start_matches('\'')).to_string();
    let [item, pointer] = [item, pointer].map(spelled);
    file.with(&[&item, rule, &pointer])
}
