//! `patvox.toml`: a level for each rule, exclusions, forms, hosts and waivers.

mod file;
mod globs;
mod waivers;

use std::path::{self, Path, PathBuf};
use std::{env, fs};

pub use file::ConfigError;
pub use globs::{Exclusions, Globs};
use patvox_codec::{Rule, Severity, Text};

use self::file::Settings;
use self::waivers::{Excused, Waivers};
use crate::asset::Item;
use crate::change::Change;
use crate::form::Form;
use crate::output::path_text;
use crate::{Asset, Error};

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
    /// The file as it was read.
    pub bytes: Vec<u8>,
    /// The levels that differ from the default.
    pub levels: Vec<(&'static Rule, Level)>,
    pub exclusions: Exclusions,
    /// The real folder of the file, from which its globs start wherever patvox is run.
    folder: PathBuf,
    forms: (Globs, Vec<Form>),
    hosts: (Globs, Vec<PathBuf>),
    waivers: Waivers,
}

/// What the configuration says about one file.
#[derive(Clone, Debug)]
pub struct Policy<'c> {
    config: &'c Config,
    /// The paths of waivers that match it.
    paths: Vec<usize>,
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
        let folder = path::absolute(&path).ok().and_then(|path| path.parent()?.canonicalize().ok());
        let folder = folder.unwrap_or_default();
        let Settings { levels, exclusions, forms, hosts, waivers } =
            file::parse(&Text::decode(&bytes).content, &path, &folder).map_err(Error::other)?;
        Ok(Self { path: Some(path), bytes, levels, exclusions, folder, forms, hosts, waivers })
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

    /// What `[forms]` says that the file at a real path is. The last glob that matches wins.
    pub fn form(&self, real: &Path) -> Option<Form> {
        let (globs, forms) = &self.forms;
        globs.matching(real).into_iter().max().map(|index| forms[index])
    }

    /// The file of each entry of `[hosts]`.
    pub fn hosts(&self) -> &[PathBuf] {
        &self.hosts.1
    }

    /// Which of the [`hosts`](Self::hosts) is for the file at a real path. The last glob wins.
    pub fn host_position(&self, real: &Path) -> Option<usize> {
        self.hosts.0.matching(real).into_iter().max()
    }

    /// The levels and waivers for the file at a real path.
    pub fn policy(&self, real: &Path) -> Policy<'_> {
        Policy { config: self, paths: self.waivers.meet_file(real) }
    }

    /// A row for each waiver that has expired or is stale, and the number that were used.
    /// `walked` has the real path of each folder that the run looked through.
    pub(crate) fn review_waivers(&self, walked: &[PathBuf]) -> (Vec<Asset>, usize) {
        self.waivers.review(&self.folder, walked)
    }

    /// A sentence on each waiver that has expired, for the commands that have no rows to say it in.
    pub fn expired_waivers(&self) -> Vec<String> {
        let path = self.path.as_deref().map(path_text).unwrap_or_default();
        self.waivers.expired().map(|(line, expiry)| format!("{path}:{line}: {expiry}")).collect()
    }
}

impl Policy<'_> {
    /// Whether a breach of `rule` by this item would be waived or not reported.
    pub(crate) fn tolerates(&self, rule: &'static Rule, item: &Item) -> bool {
        self.config.level(rule).is_none()
            || self.config.waivers.excuse(Excused::Rule(rule.id), &self.paths, item).is_some()
    }

    /// Gives each finding its level and its waiver. Returns the rules of those that are turned off.
    #[inline]
    pub fn apply(&self, asset: &mut Asset) -> Vec<&'static Rule> {
        let (waivers, mut silenced) = (&self.config.waivers, Vec::new());
        waivers.meet_item(&asset.item);
        asset.findings.retain_mut(|finding| {
            finding.waiver =
                waivers.excuse(Excused::Rule(finding.rule.id), &self.paths, &asset.item);
            let level = self.config.level(finding.rule);
            finding.severity = level.unwrap_or(finding.severity);
            silenced.extend(level.is_none().then_some(finding.rule));
            level.is_some()
        });
        silenced
    }

    /// Gives a change its waiver, if it has one.
    pub(crate) fn accept(&self, change: &mut Change) {
        let waiver =
            || self.config.waivers.excuse(Excused::Change(change.kind), &self.paths, &change.item);
        change.waiver = change.waiver.clone().or_else(waiver);
    }
}
