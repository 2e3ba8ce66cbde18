//! `report.html`: the verdict, the compliance table and the assets.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use askama::Template;
use rayon::prelude::*;

use super::card::{Card, Name};
use super::shortlist::Shortlist;
use super::thumbnail::{Sketch, Thumbnail};
use super::{Filter, MOST_BYTES, MOST_CARDS, SCRIPT, STYLE, Tally};
use super::{grouped, legible, write_page};
use crate::asset::{Percent, Status};
use crate::output::{AtomicFile, ReportFolder, path_text};
use crate::report::{FailOn, Report, Row, RuleResult, RuleRow, Summary, files};
use crate::{Error, VERSION};

const FULLEST_ASSETS: usize = 8;

pub(crate) struct Html {
    file: AtomicFile,
    cards: Shortlist<Reverse<Urgency>, (Card, Option<Sketch>)>,
    fullest: Shortlist<Reverse<Percent>, (Name, Percent)>,
    over_budget: u64,
    /// By rule and reason. They are counted apart from the cards, which may not have room for all.
    waivers: BTreeMap<(&'static str, Arc<str>), Waived>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Urgency {
    status: Status,
    /// An asset that passes may still have an info or a waived finding.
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
    tallies: [Tally; 3],
    /// The rules that something breaks, or whose level was changed.
    notable_rules: Vec<RuleRow>,
    other_rules: Vec<RuleRow>,
    fullest: Vec<(Name, Percent)>,
    over_budget: u64,
    waivers: BTreeMap<(&'static str, Arc<str>), Waived>,
    filters: [Filter; 3],
    cards: Vec<(Card, Option<Thumbnail>)>,
    left_out: u64,
}

impl Html {
    /// The rows must come with their models, or they will have no pictures.
    pub fn create(
        folder: &ReportFolder,
        _: &[std::path::PathBuf],
        _: Option<crate::report::Provenance>,
    ) -> Result<Self, Error> {
        Ok(Self {
            file: folder.create(files::AUDIT_PAGE)?,
            cards: Shortlist::new(MOST_CARDS, MOST_BYTES),
            fullest: Shortlist::new(FULLEST_ASSETS, 0),
            over_budget: 0,
            waivers: BTreeMap::new(),
        })
    }
}

impl Report for Html {
    fn asset(&mut self, row @ Row { asset, .. }: Row<'_>) -> Result<(), Error> {
        let urgency = Urgency { status: asset.status(), has_findings: !asset.findings.is_empty() };
        self.cards.offer(Reverse(urgency), || {
            let content = row.content();
            let content = content.as_ref();
            (
                (Card::new(row, content), content.and_then(Sketch::of)),
                content.map_or(0, Sketch::bytes),
            )
        });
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
        let left_out = self.cards.left_out();
        let cards = Vec::from_iter(self.cards.into_items()).into_par_iter();
        let cards: Vec<_> =
            cards.map(|(card, sketch)| (card, sketch.as_ref().map(Sketch::draw))).collect();
        let (notable_rules, other_rules): (Vec<_>, _) = summary
            .rules()
            .into_iter()
            .partition(|row| row.violations + row.waived > 0 || row.is_changed());
        let tallies = [
            (Status::Fail, "failed", summary.failed),
            (Status::Warn, "warned", summary.warned),
            (Status::Pass, "passed", summary.passed),
        ]
        .map(|(status, label, count)| Tally { value: status.as_str(), label, count });
        let mut filters = [
            Filter::new("status", tallies.iter().map(|tally| tally.value)),
            Filter::new("rule", notable_rules.iter().map(|row| row.rule.id)),
            Filter::new("kind", cards.iter().map(|(card, _)| card.kind.as_str())),
        ];
        filters[1..].iter_mut().for_each(|filter| filter.options.sort_unstable());

        let page = Page {
            summary,
            tallies,
            notable_rules,
            other_rules,
            fullest: self.fullest.into_items().collect(),
            over_budget: self.over_budget,
            waivers: self.waivers,
            filters,
            cards,
            left_out,
        };
        let file = write_page(self.file, &page)?;
        summary.notes.push(format!("open {}", path_text(file.path())));
        Ok(vec![file])
    }
}

impl Page<'_> {
    /// The class and the words of the headline. They tell what was found, whatever `--fail-on` is.
    fn verdict(&self) -> (&'static str, &'static str) {
        match self.summary.status() {
            _ if self.summary.assets() == 0 => ("warn", "Nothing was checked"),
            Status::Pass => ("pass", "Passed"),
            Status::Warn if self.summary.fails() => ("fail", "Failed on warnings"),
            Status::Warn => ("warn", "Passed with warnings"),
            Status::Fail => ("fail", "Failed"),
        }
    }

    fn count_other_rules(&self, result: RuleResult) -> usize {
        self.other_rules.iter().filter(|row| row.result == result).count()
    }
}
