//! The four CSV files, which are the record of a run.

use std::path::PathBuf;

use patvox_codec::Severity;

use super::{Report, Row, Summary, files};
use crate::Error;
use crate::asset::{Checks, Item, Kind, Status};
use crate::form::Skip;
use crate::output::{AtomicFile, ReportFolder, Table, path_text};

type Headline = (Kind, Status, Checks);

pub(crate) struct Csv {
    folder: PathBuf,
    assets: Table,
    findings: Table,
    summary: Table,
    skipped: Table,
    /// The last row's kind, status and checks, and their cells, which the next row nearly always shares.
    headline: Option<(Headline, String)>,
}

impl Csv {
    pub fn create(folder: &ReportFolder, for_excel: bool) -> Result<Self, Error> {
        Ok(Self {
            folder: folder.path().to_owned(),
            assets: files::ASSETS.create(folder, for_excel)?,
            findings: files::FINDINGS.create(folder, for_excel)?,
            summary: files::SUMMARY.create(folder, for_excel)?,
            skipped: files::SKIPPED.create(folder, for_excel)?,
            headline: None,
        })
    }
}

fn start_row<'t>(table: &'t mut Table, path: &str, item: &Item) -> &'t mut Table {
    table.repeated_text(path);
    match item {
        Item::WholeFile => table.word(""),
        Item::Name(text) | Item::Pointer(text) => table.text(text),
        Item::Line(number) => table.numbered("line ", *number),
    }
}

fn cells((kind, status, checks): Headline) -> String {
    let checks = checks.words().map(Option::unwrap_or_default).join(",");
    [kind.as_str(), status.as_str(), &checks].join(",")
}

impl Report for Csv {
    fn asset(&mut self, row @ Row { path, asset, .. }: Row<'_>) -> Result<(), Error> {
        let Self { assets, findings, headline: last, .. } = self;
        let (facts, headline) = (asset.facts, (asset.kind, asset.status(), asset.checks));
        last.take_if(|(last, _)| *last != headline);

        start_row(assets, path, &asset.item)
            .word(&last.get_or_insert_with(|| (headline, cells(headline))).1)
            .tenths(facts.budget_used_pct.map(|used| used.tenths))
            .number(facts.width)
            .number(facts.height)
            .number(facts.depth)
            .number(facts.scale);
        assets
            .number(facts.frames)
            .number(facts.layers)
            .number(facts.encoded_bytes)
            .number(facts.decoded_bytes);
        assets.word(asset.sha256.map(|digest| digest.hex()).as_ref().map_or(&[][..], |hex| hex));
        assets.text(asset.duplicate_of.as_deref().unwrap_or_default());
        assets
            .number(Some(asset.count(Severity::Error)))
            .number(Some(asset.count(Severity::Warning)));
        assets.text(asset.worst().map_or("", |finding| &finding.first().message)).end_row()?;

        Ok(asset.findings.iter().try_for_each(|finding| {
            let position = finding.first().position.as_ref();
            start_row(findings, path, &asset.item)
                .word(finding.rule.id)
                .word(finding.severity.as_str());
            findings.text(finding.first().location.pointer.as_deref().unwrap_or_default());
            findings.number(position.map(|at| at.line)).number(position.map(|at| at.column));
            findings
                .number(finding.first().location.offset.map(|offset| offset as u64))
                .number(Some(finding.count));
            findings
                .text(&finding.first().message)
                .text(finding.waiver.as_deref().unwrap_or_default())
                .shown(row.fingerprints(finding))
                .word(finding.baseline_word().unwrap_or_default())
                .end_row()
        })?)
    }

    fn skipped(&mut self, path: &str, reason: Skip) -> Result<(), Error> {
        Ok(self.skipped.text(path).text(&reason.to_string()).end_row()?)
    }

    fn finish(mut self: Box<Self>, summary: &mut Summary) -> Result<Vec<AtomicFile>, Error> {
        for row in summary.rules() {
            let table = self.summary.word(row.rule.id).word(row.level_name());
            table.text(row.rule.requirement).text(row.rule.spec);
            table.number(Some(row.assets)).number(Some(row.violations)).number(Some(row.waived));
            table.word(row.result.as_str()).word(row.rule.severity.as_str());
            table.number(Some(row.known)).end_row()?;
        }
        let tables = [self.assets, self.findings, self.summary, self.skipped];
        summary.notes.push(format!("reports are in {}", path_text(&self.folder)));
        if tables.iter().any(Table::overflows_spreadsheets) {
            summary.notes.push("spreadsheets will cut them at 1,048,575 rows".to_owned());
        }
        Ok(tables.into_iter().map(Table::close).collect::<Result<_, _>>()?)
    }
}
