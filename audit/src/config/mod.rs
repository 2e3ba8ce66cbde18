//! `patvox.toml`: a level for each rule, exclusions and waivers.

mod file;
mod filter;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, fs};

pub use file::ConfigError;
pub use filter::PathFilter;
use patvox_codec::{Rule, Scope, Severity, Text};

use crate::asset::{Item, Kind};
use crate::finding::Position;
use crate::output::path_text;
use crate::{Asset, Error, Finding, rules};

const FILE_NAME: &str = "patvox.toml";

/// What a rule's findings count as. `None` turns the rule off.
pub type Level = Option<Severity>;

pub fn level_name(level: Level) -> &'static str {
    level.map_or("off", Severity::as_str)
}

#[derive(Debug, Default)]
pub struct Config {
    /// The file, as it was named or as it is reached from the working directory.
    pub path: Option<PathBuf>,
    /// The levels that differ from the default.
    pub levels: Vec<(&'static Rule, Level)>,
    pub exclusions: PathFilter,
    waivers: Vec<Waiver>,
}

#[derive(Debug)]
struct Waiver {
    rule: &'static Rule,
    path: Option<PathFilter>,
    item: Option<String>,
    reason: Arc<str>,
    position: Position,
    used: AtomicBool,
}

impl Config {
    /// Reads the `named` file, or else the nearest `patvox.toml` in the working directory or above.
    pub fn load(named: Option<&Path>) -> Result<Self, Error> {
        let nearest = || {
            let depth = env::current_dir()
                .ok()?
                .ancestors()
                .position(|folder| folder.join(FILE_NAME).exists())?;
            Some(PathBuf::from_iter(std::iter::repeat_n("..", depth).chain([FILE_NAME])))
        };
        let Some(path) = named.map(Path::to_owned).or_else(nearest) else {
            return Ok(Self::default());
        };
        let bytes = fs::read(&path).map_err(Error::reading(&path))?;
        Ok(file::parse(&Text::decode(&bytes).content, path)?)
    }

    pub fn level(&self, rule: &Rule) -> Level {
        self.levels
            .iter()
            .find(|(changed, _)| *changed == rule)
            .map_or(Some(rule.severity), |(_, level)| *level)
    }

    /// A sentence on the levels that differ from the default, so that a lenient run cannot pass
    /// for a strict one.
    pub fn changed_levels(&self) -> Option<String> {
        let path = self.path.as_deref().filter(|_| !self.levels.is_empty())?;
        let describe = |&(rule, level): &(&Rule, Level)| {
            format!("{} is {}, not {}", rule.id, level_name(level), rule.severity)
        };
        Some(format!(
            "{} changes levels: {}",
            path_text(path),
            Vec::from_iter(self.levels.iter().map(describe)).join("; ")
        ))
    }

    /// Whether a breach of `rule` by this item would be waived or not reported.
    pub(crate) fn tolerates(&self, rule: &Rule, path: &Path, item: &Item) -> bool {
        self.level(rule).is_none()
            || self.waivers.iter().any(|waiver| waiver.covers(rule, path, item))
    }

    /// Gives each finding its level and its waiver. Returns the rules of those that are turned off.
    pub(crate) fn apply(&self, path: &Path, asset: &mut Asset) -> Vec<&'static Rule> {
        let mut silenced = Vec::new();
        asset.findings.retain_mut(|finding| {
            let covering =
                self.waivers.iter().filter(|waiver| waiver.covers(finding.rule, path, &asset.item));
            for waiver in covering {
                waiver.used.store(true, Ordering::Relaxed);
                finding.waiver.get_or_insert_with(|| Arc::clone(&waiver.reason));
            }
            match self.level(finding.rule) {
                Some(severity) => finding.severity = severity,
                None => silenced.push(finding.rule),
            }
            silenced.last() != Some(&finding.rule)
        });
        silenced
    }

    /// A row for each waiver that has matched nothing, and the number that have matched.
    pub(crate) fn stale_waivers(&self) -> (Vec<Asset>, usize) {
        let stale: Vec<_> = self
            .waivers
            .iter()
            .filter(|waiver| !waiver.used.load(Ordering::Relaxed))
            .map(Waiver::stale)
            .collect();
        let used = self.waivers.len() - stale.len();
        (stale, used)
    }
}

impl Waiver {
    fn covers(&self, rule: &Rule, path: &Path, item: &Item) -> bool {
        self.rule == rule
            && self.item.as_ref().is_none_or(|name| {
                // A name that is copied from a CSV file may bring its guard along.
                [name, name.trim_start_matches('\'')].contains(&&*item.to_string())
            })
            && self.path.as_ref().is_none_or(|filter| filter.matches(path))
    }

    fn stale(&self) -> Asset {
        let mut asset = Asset::new(Item::Line(self.position.line), Kind::Other);
        asset.checking(Scope::Waiver);
        let message = format!(
            "this waiver of {} matches no finding in the files that were audited; remove it if the fault is gone",
            self.rule.id
        );
        asset.report(Finding {
            position: Some(self.position.clone()),
            ..Finding::new(&rules::WAIVER_UNUSED, message)
        });
        asset
    }
}
