//! `report.html`: the verdict, the compliance table and the assets.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use askama::Template;

use super::card::{Name, card, line};
use super::contents::{Contents, List};
use super::shortlist::Shortlist;
use super::{Filter, SCRIPTS, STYLE, Tally};
use super::{grouped, legible, write_page};
use crate::asset::{Percent, Status};
use crate::output::{AtomicFile, ReportFolder, path_label, path_text};
use crate::report::{FailOn, Provenance, Report, Row, RuleResult, RuleRow, Summary, files};
use crate::{Error, VERSION};

const FULLEST_ASSETS: usize = 8;
/// How many of a baseline's fixed findings are named.
const MOST_FIXED: usize = 200;

pub(crate) struct Html {
    file: AtomicFile,
    subject: String,
    provenance: Option<Provenance>,
    contents: Contents<Reverse<Urgency>>,
    kinds: BTreeSet<&'static str>,
    fullest: Shortlist<Reverse<Percent>, (Name, Percent)>,
    over_budget: u64,
    /// By rule and reason. They are counted apart from the cards, which may not have room for all.
    waivers: BTreeMap<(&'static str, Arc<str>), Waived>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Urgency {
    status: Status,
    /// An asset that passes may still have an info, or a finding with an excuse.
    has_findings: bool,
}

struct Waived {
    first: Name,
    findings: u64,
}

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    summary: &'a Summary,
    /// What was audited.
    subject: String,
    provenance: Option<Provenance>,
    tallies: [Tally; 3],
    /// The rules that something breaks, or whose level was changed.
    notable_rules: Vec<RuleRow>,
    other_rules: Vec<RuleRow>,
    fullest: Vec<(Name, Percent)>,
    over_budget: u64,
    waivers: BTreeMap<(&'static str, Arc<str>), Waived>,
    filters: [Filter; 3],
    list: List,
}

impl Html {
    /// The rows must come with their models, or they will have no pictures.
    pub fn create(
        folder: &ReportFolder,
        paths: &[PathBuf],
        provenance: Option<Provenance>,
    ) -> Result<Self, Error> {
        Ok(Self {
            file: folder.create(files::AUDIT_PAGE)?,
            subject: subject(paths),
            provenance,
            contents: Contents::new(),
            kinds: BTreeSet::new(),
            fullest: Shortlist::new(FULLEST_ASSETS, 0),
            over_budget: 0,
            waivers: BTreeMap::new(),
        })
    }
}

/// The first few arguments, with the folder's own name for one such as `.`.
fn subject(paths: &[PathBuf]) -> String {
    const MOST_NAMED: usize = 4;
    let name = |path: &PathBuf| {
        let real = path.canonicalize().ok().filter(|_| path.file_name().is_none());
        let named = real.as_ref().and_then(|real| real.file_name()).unwrap_or(path.as_os_str());
        legible(path_label(&path_text(named.as_ref())))
    };
    let more = (paths.len() > MOST_NAMED).then(|| format!("and {} more", paths.len() - MOST_NAMED));
    Vec::from_iter(paths.iter().take(MOST_NAMED).map(name).chain(more)).join(", ")
}

/// A rule's result, or else why it passes although something breaks it.
fn badge(row: &RuleRow) -> &'static str {
    match row.result {
        RuleResult::NotApplicable => "n/a",
        RuleResult::Pass if row.violations > 0 => "info",
        RuleResult::Pass if row.known > 0 => "known",
        RuleResult::Pass if row.waived > 0 => "waived",
        result => result.as_str(),
    }
}

impl Report for Html {
    fn asset(&mut self, row @ Row { asset, .. }: Row<'_>) -> Result<(), Error> {
        let urgency = Urgency { status: asset.status(), has_findings: !asset.findings.is_empty() };
        self.contents.offer_line(Reverse(urgency), || line(row));
        if self.contents.has_room_for(Reverse(urgency)) {
            self.contents.offer_card(Reverse(urgency), card(row));
        }
        self.kinds.insert(asset.kind.as_str());
        if asset.checks.within_budget == Some(false) {
            self.over_budget += 1;
        } else if let Some(used) = asset.facts.budget_used_pct {
            self.fullest.offer(Reverse(used), || ((Name::new(row), used), 0));
        }
        for finding in &asset.findings {
            if let Some(reason) = &finding.waiver {
                let waived = self.waivers.entry((finding.rule.id, Arc::clone(reason)));
                waived.or_insert_with(|| Waived { first: Name::new(row), findings: 0 }).findings +=
                    1;
            }
        }
        Ok(())
    }

    fn finish(self: Box<Self>, summary: &mut Summary) -> Result<Vec<AtomicFile>, Error> {
        let (notable_rules, other_rules): (Vec<_>, _) =
            summary.rules().into_iter().partition(|row| row.findings() > 0 || row.is_changed());
        let tallies = [
            (Status::Fail, "failed", summary.failed),
            (Status::Warn, "warned", summary.warned),
            (Status::Pass, "passed", summary.passed),
        ]
        .map(|(status, label, count)| Tally { value: status.as_str(), label, count });
        let mut filters = [
            Filter::new("status", tallies.iter().map(|tally| tally.value)),
            Filter::new("rule", notable_rules.iter().map(|row| row.rule.id)),
            Filter::new("kind", self.kinds),
        ];
        filters[1].options.sort_unstable();

        let page = Page {
            summary,
            subject: self.subject,
            provenance: self.provenance,
            tallies,
            notable_rules,
            other_rules,
            fullest: self.fullest.into_items().collect(),
            over_budget: self.over_budget,
            waivers: self.waivers,
            filters,
            list: self.contents.into_list(),
        };
        let file = write_page(self.file, &page)?;
        summary.notes.push(format!("open {}", path_text(file.path())));
        Ok(vec![file])
    }
}

impl Page<'_> {
    fn command(&self) -> &'static str {
        "audit"
    }

    /// The class and the words of the headline. They tell what was found, whatever `--fail-on` is.
    fn verdict(&self) -> (&'static str, &'static str) {
        let has_known = self.summary.baseline.as_ref().is_some_and(|moved| moved.known > 0);
        match self.summary.status() {
            _ if self.summary.assets() == 0 => ("warn", "Nothing was checked"),
            Status::Pass if has_known => ("pass", "No new faults"),
            Status::Pass => ("pass", "Passed"),
            Status::Warn if self.summary.fails() => ("fail", "Failed on warnings"),
            Status::Warn => ("warn", "Passed with warnings"),
            Status::Fail => ("fail", "Failed"),
        }
    }

    fn count_broken_rules(&self) -> usize {
        self.notable_rules.iter().filter(|row| row.findings() > 0).count()
    }

    fn count_other_rules(&self, result: RuleResult) -> usize {
        self.other_rules.iter().filter(|row| row.result == result).count()
    }
}
