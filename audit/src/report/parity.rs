//! What `patvox parity` prints, and `parity.csv`.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;

use super::files;
use crate::Error;
use crate::output::{Counted, Printable, ReportFolder, style, write_json};
use crate::parity::{Agreement, Case, Diagnosis, Expected, Outcome, cut};

/// How much of a request or an answer is printed.
const SHOWN_BYTES: usize = 200;

/// A line for each case: its request, its name and its right answer.
pub(crate) fn write_vectors(out: &mut impl Write, cases: &[Case]) -> io::Result<()> {
    #[derive(Serialize)]
    struct Vector<'a, R> {
        #[serde(flatten)]
        request: R,
        case: &'a str,
        #[serde(flatten)]
        expected: Expected,
    }
    (1..).zip(cases).try_for_each(|(id, Case { name, question })| {
        let vector =
            Vector { request: question.request(id), case: name, expected: question.expected() };
        write_json(&mut *out, &vector)?;
        writeln!(out)
    })
}

/// The cases of a comparison, each with what became of it.
#[derive(Clone, Copy)]
pub(crate) struct ParityReport<'a> {
    pub cases: &'a [Case],
    pub outcomes: &'a [Outcome],
}

impl<'a> ParityReport<'a> {
    /// How many cases came out this way.
    pub fn count(self, is_counted: impl Fn(Agreement) -> bool) -> usize {
        self.outcomes.iter().filter(|outcome| is_counted(outcome.agreement)).count()
    }

    pub fn write_csv(self, mut folder: ReportFolder) -> Result<(), Error> {
        let mut table = files::PARITY.create(&folder, false)?;
        for (id, case, Outcome { agreement, expected, got }) in self.rows() {
            let (result, diagnosis) = match agreement {
                Agreement::Same => ("same", ""),
                Agreement::Differs(diagnosis) => ("differs", diagnosis.as_str()),
                Agreement::Unsupported => ("unsupported", ""),
            };
            table.number(Some(id as u64)).word(case.question.op()).text(&case.name);
            table.word(result).word(diagnosis).text(expected).text(got).end_row()?;
        }
        folder.add(table.close()?);
        Ok(folder.commit()?)
    }

    /// Each fault with its smallest case, and then the counts.
    pub fn write_text(self, out: &mut impl Write) -> io::Result<()> {
        let mut by_fault = BTreeMap::<_, Vec<_>>::new();
        for row @ (_, _, outcome) in self.rows() {
            if let Agreement::Differs(diagnosis) = outcome.agreement {
                by_fault.entry(diagnosis).or_default().push(row);
            }
        }
        let unanswered = by_fault.remove(&Diagnosis::Unanswered).map_or(0, |rows| rows.len());
        let (bad, dim) = (style::BAD, style::DIM);
        for (diagnosis, rows) in &by_fault {
            let smallest = rows.iter().min_by_key(|(_, case, _)| case.question.weight());
            let Some(&(id, case, outcome)) = smallest else { continue };
            let (name, count) = (diagnosis.as_str(), Counted(rows.len(), "case"));
            writeln!(out, "{bad}{name}{bad:#} ({count}): {}", diagnosis.advice())?;
            let request = serde_json::to_string(&case.question.request(id))?;
            let example = [
                ("case", &case.name),
                ("request", &request),
                ("expected", &outcome.expected),
                ("got", &outcome.got),
            ];
            for (label, text) in example.into_iter().filter(|(_, text)| !text.is_empty()) {
                writeln!(
                    out,
                    "  {dim}{label:10}{dim:#}{}",
                    Printable::new(&cut(text, SHOWN_BYTES))
                )?;
            }
        }
        let [same, unsupported] = [Agreement::Same, Agreement::Unsupported]
            .map(|wanted| self.count(|each| each == wanted));
        let (cases, wrong) =
            (Counted(self.cases.len(), "case"), by_fault.values().map(Vec::len).sum::<usize>());
        write!(out, "{cases}: {same} same, {wrong} different, {unsupported} unsupported")?;
        if unanswered > 0 {
            write!(out, ", {unanswered} never answered")?;
        }
        writeln!(out)
    }

    fn rows(self) -> impl Iterator<Item = (usize, &'a Case, &'a Outcome)> {
        (1..).zip(self.cases).zip(self.outcomes).map(|((id, case), outcome)| (id, case, outcome))
    }
}
