//! The counts of a run, its compliance table and its verdict.

use std::cmp::Reverse;

use foldhash::HashMap;
use patvox_codec::{Rule, Scope, Scopes, Severity};

use crate::asset::Status;
use crate::baseline::Movement;
use crate::config::{Config, Level, level_name};
use crate::{Asset, Finding, rules};

/// The least that fails a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum FailOn {
    #[default]
    Error,
    Warning,
    Never,
}

#[derive(Debug, Default)]
pub struct Summary {
    pub passed: u64,
    pub warned: u64,
    pub failed: u64,
    /// Files and folders.
    pub skipped: u64,
    /// Whether any file was certainly an asset.
    pub found_assets: bool,
    pub fail_on: FailOn,
    /// The configuration file that was used.
    pub config: Option<String>,
    /// See [`Config::changed_levels`].
    pub changed_levels: Option<String>,
    /// How the findings compare with the baseline's, once the run is over.
    pub baseline: Option<Movement>,
    /// What the closing line should add, such as where the reports are.
    pub notes: Vec<String>,
    levels: Vec<(&'static Rule, Level)>,
    /// How many assets had each combination of scopes decided. A run has only a few.
    decided: HashMap<Scopes, u64>,
    findings: HashMap<&'static str, Counts>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Counts {
    violations: u64,
    waived: u64,
    known: u64,
    /// The assets that break the rule, and had the rest of its scope left undecided.
    outside_scope: u64,
}

/// One row of the compliance table.
#[derive(Clone, Copy, Debug)]
pub struct RuleRow {
    pub rule: &'static Rule,
    /// The level in force, which the configuration may have changed.
    pub level: Level,
    /// The assets for which the rule was decided.
    pub assets: u64,
    /// The assets that break it with no excuse.
    pub violations: u64,
    pub waived: u64,
    /// Those whose finding is not waived, and is in the baseline.
    pub known: u64,
    pub result: RuleResult,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RuleResult {
    NotApplicable,
    Pass,
    Warn,
    Fail,
}

impl Summary {
    pub(crate) fn new(config: &Config, fail_on: FailOn) -> Self {
        let path = config.path.as_deref().map(|path| crate::output::path_text(path).into_owned());
        let levels = rules::all().map(|rule| (rule, config.level(rule))).collect();
        Self {
            fail_on,
            config: path,
            changed_levels: config.changed_levels(),
            levels,
            ..Self::default()
        }
    }

    /// Counts an asset, and the findings of it that were `silenced` by turning their rule off.
    pub(crate) fn count(&mut self, asset: &Asset, silenced: &[&'static Rule]) {
        *match asset.status() {
            Status::Pass => &mut self.passed,
            Status::Warn => &mut self.warned,
            Status::Fail => &mut self.failed,
        } += 1;
        let reported = asset.findings.iter().map(|finding| (finding.rule, Some(finding)));
        let broken = reported.chain(silenced.iter().map(|&rule| (rule, None)));
        let errors = broken.clone().filter(|(rule, _)| rule.severity == Severity::Error);
        let decided =
            errors.fold(asset.checked, |rest, (rule, _)| rest - rule.scope.hidden_by_error());
        *self.decided.entry(decided).or_default() += 1;
        for (rule, finding) in broken {
            let counts = self.findings.entry(rule.id).or_default();
            counts.outside_scope += u64::from(!decided.contains(rule.scope));
            *match finding {
                Some(Finding { waiver: Some(_), .. }) => &mut counts.waived,
                Some(Finding { is_known: Some(true), .. }) => &mut counts.known,
                _ => &mut counts.violations,
            } += 1;
        }
    }

    /// Counts waivers that matched, which have no row of their own.
    pub(crate) fn count_used_waivers(&mut self, used: usize) {
        *self.decided.entry(Scope::Waiver.into()).or_default() += used as u64;
    }

    pub fn assets(&self) -> u64 {
        self.passed + self.warned + self.failed
    }

    /// The number of findings that were waived.
    pub fn waived(&self) -> u64 {
        self.findings.values().map(|counts| counts.waived).sum()
    }

    /// Whether something reached [`Self::fail_on`].
    pub fn fails(&self) -> bool {
        match self.fail_on {
            FailOn::Error => self.failed > 0,
            FailOn::Warning => self.failed + self.warned > 0,
            FailOn::Never => false,
        }
    }

    /// The status of the worst asset.
    pub fn status(&self) -> Status {
        match (self.failed, self.warned) {
            (0, 0) => Status::Pass,
            (0, _) => Status::Warn,
            _ => Status::Fail,
        }
    }

    /// A row for every rule, with the worst results first.
    pub fn rules(&self) -> Vec<RuleRow> {
        let row = |&(rule, level): &(&'static Rule, Level)| {
            let Counts { violations, waived, known, outside_scope } =
                self.findings.get(rule.id).copied().unwrap_or_default();
            let decided = self.decided.iter().filter(|(scopes, _)| scopes.contains(rule.scope));
            let assets = outside_scope + decided.map(|(_, assets)| assets).sum::<u64>();
            let result = match level {
                Some(Severity::Error) if violations > 0 => RuleResult::Fail,
                Some(Severity::Warning) if violations > 0 => RuleResult::Warn,
                Some(_) if assets > 0 => RuleResult::Pass,
                _ => RuleResult::NotApplicable,
            };
            RuleRow { rule, level, assets, violations, waived, known, result }
        };
        let mut rows: Vec<_> = self.levels.iter().map(row).collect();
        rows.sort_by_key(|row| Reverse(row.result));
        rows
    }
}

impl RuleRow {
    pub fn level_name(&self) -> &'static str {
        level_name(self.level)
    }

    /// The assets that break the rule, with an excuse or without.
    pub fn findings(&self) -> u64 {
        self.violations + self.waived + self.known
    }

    /// Whether the configuration changed the level.
    pub fn is_changed(&self) -> bool {
        self.level != Some(self.rule.severity)
    }
}

impl RuleResult {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::NotApplicable => "not-applicable",
            Self::Pass => "pass",
            Self::Warn => "warn",
            Self::Fail => "fail",
        }
    }
}
