//! Hears a program's answers in order, and settles on one diagnosis for each that is wrong.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use patvox_codec::Quoted;

use super::answer::Reply;
use super::{Answer, Case, Diagnosis, judge};

/// The most bytes that are kept of a wrong answer: all of the largest pattern's.
const WRONG_BYTES: usize = 9000;
/// The most that are kept of any other.
const OTHER_BYTES: usize = 80;

/// How an answer compares with patvox's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Agreement {
    Same,
    Differs(Diagnosis),
    Unsupported,
}

/// What became of one case. The answers are JSON, cut short if they are long.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub agreement: Agreement,
    pub expected: String,
    pub got: String,
}

/// Why a program can be asked nothing more.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Breakdown {
    #[error("the program ended with {0}")]
    Dies(String),
    #[error(
        "the program neither answered nor ended for {0:?}, so it was stopped; --timeout gives it longer"
    )]
    Hangs(Duration),
    #[error("the program wrote more than its answers, so it was stopped")]
    Floods,
    #[error("the program wrote {} where a JSON object with the id {id} was due; logs belong on standard error", Quoted(.line))]
    Nonsense { id: usize, line: String },
}

/// The answers so far. The `id` of a case is its position plus one.
#[derive(Debug)]
pub struct Comparison<'a> {
    cases: &'a [Case],
    /// Each with all the faults that would explain it.
    heard: Vec<(Outcome, Vec<Diagnosis>)>,
    ruled_out: BTreeSet<Diagnosis>,
}

impl<'a> Comparison<'a> {
    pub fn new(cases: &'a [Case]) -> Self {
        Self { cases, heard: Vec::new(), ruled_out: BTreeSet::new() }
    }

    /// Whether every case has its answer.
    pub fn is_complete(&self) -> bool {
        self.heard.len() == self.cases.len()
    }

    /// Takes a line as the answer to the next case.
    pub fn hear(&mut self, line: &[u8]) -> Result<(), Breakdown> {
        let question = &self.cases.get(self.heard.len()).ok_or(Breakdown::Floods)?.question;
        let (id, text) = (self.heard.len() + 1, String::from_utf8_lossy(line.trim_ascii()));
        let Some(reply) = Reply::parse(line).filter(|reply| reply.is_for(id)) else {
            return Err(Breakdown::Nonsense { id, line: cut(&text, WRONG_BYTES) });
        };
        let (expected, answer) = (question.expected(), reply.answer(question.op()));
        let (agreement, faults) = match &answer {
            None => (Agreement::Differs(Diagnosis::Nonsense), Vec::new()),
            Some(Answer::Unsupported { .. }) => (Agreement::Unsupported, Vec::new()),
            Some(answer) => {
                let faults = judge::faults(question, &expected, answer);
                (faults.last().map_or(Agreement::Same, |&fault| Agreement::Differs(fault)), faults)
            }
        };
        if agreement == Agreement::Same && matches!(answer, Some(Answer::Canvas(_))) {
            self.ruled_out.extend(judge::obstacles(question));
        }
        let got = answer.as_ref().map_or_else(|| text.into_owned(), json);
        self.heard.push((Outcome::new(agreement, &expected.answer, &got), faults));
        Ok(())
    }

    /// An outcome for every case. The first without an answer is blamed on the `breakdown`.
    ///
    /// Mirroring `01010101` gives what inverting it does, so where several faults explain an
    /// answer, it gets the one that explains the most.
    pub fn finish(mut self, breakdown: Option<&Breakdown>) -> Vec<Outcome> {
        let mut explained = BTreeMap::<Diagnosis, usize>::new();
        for (_, faults) in &mut self.heard {
            if faults.contains(&Diagnosis::Refused) {
                faults.retain(|fault| !self.ruled_out.contains(fault));
            }
            faults.iter().for_each(|&fault| *explained.entry(fault).or_default() += 1);
        }
        let unanswered = &self.cases[self.heard.len()..];
        let mut outcomes = Vec::from_iter(self.heard.into_iter().map(|(outcome, faults)| {
            // A refusal is its own diagnosis only when nothing else accounts for it.
            let telling = faults.into_iter().filter(|&fault| fault != Diagnosis::Refused);
            let likeliest = telling.min_by_key(|fault| (Reverse(explained[fault]), *fault));
            Outcome {
                agreement: likeliest.map_or(outcome.agreement, Agreement::Differs),
                ..outcome
            }
        }));

        let mut blame = breakdown.map(|breakdown| match breakdown {
            Breakdown::Dies(_) => (Diagnosis::Dies, ""),
            Breakdown::Hangs(_) => (Diagnosis::Hangs, ""),
            Breakdown::Floods => (Diagnosis::Floods, ""),
            Breakdown::Nonsense { line, .. } => (Diagnosis::Nonsense, &**line),
        });
        outcomes.extend(unanswered.iter().map(|case| {
            let (diagnosis, got) = blame.take().unwrap_or((Diagnosis::Unanswered, ""));
            Outcome::new(Agreement::Differs(diagnosis), &case.question.expected().answer, got)
        }));
        outcomes
    }
}

impl Outcome {
    fn new(agreement: Agreement, expected: &Answer, got: &str) -> Self {
        let kept = match agreement {
            Agreement::Differs(diagnosis) if diagnosis != Diagnosis::Unanswered => WRONG_BYTES,
            _ => OTHER_BYTES,
        };
        Self { agreement, expected: cut(&json(expected), kept), got: cut(got, kept) }
    }
}

fn json(answer: &Answer) -> String {
    serde_json::to_string(answer).expect("an answer has only strings, numbers and JSON")
}

/// At most `bytes` of `text`, and dots if there is more.
pub(crate) fn cut(text: &str, bytes: usize) -> String {
    let kept = &text[..text.floor_char_boundary(bytes)];
    [kept, if kept.len() < text.len() { "..." } else { "" }].concat()
}
