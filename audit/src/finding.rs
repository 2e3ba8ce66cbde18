//! A broken rule, as reports show it.

use std::ops::Range;
use std::sync::Arc;

use patvox_codec::{Location, Problem, Rule, Severity};

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub rule: &'static Rule,
    /// The rule's severity, unless the configuration changes it.
    pub severity: Severity,
    /// What was found at the first place that breaks the rule.
    pub message: String,
    /// How many places in the asset break it.
    pub count: u64,
    pub location: Location,
    /// Whether the location's pointer means a member's key rather than its value.
    pub on_key: bool,
    /// The location, in a text file.
    pub position: Option<Position>,
    /// The reason of the waiver that covers this finding.
    pub waiver: Option<Arc<str>>,
}

/// A place in a text file, and what is written there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// Counts from 1.
    pub line: u32,
    /// Counts code points, from 1.
    pub column: u32,
    pub excerpt: Excerpt,
}

/// A short stretch of one line, with the part that is at fault marked.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Excerpt {
    text: Box<str>,
    marked: Range<u16>,
}

impl Finding {
    pub fn new(rule: &'static Rule, message: impl Into<String>) -> Self {
        Self {
            rule,
            severity: rule.severity,
            message: message.into(),
            count: 1,
            location: Location::default(),
            on_key: false,
            position: None,
            waiver: None,
        }
    }

    /// The severity, unless the finding is waived.
    pub fn weight(&self) -> Option<Severity> {
        self.waiver.is_none().then_some(self.severity)
    }
}

impl From<Problem> for Finding {
    fn from(Problem { rule, defect, location, count, .. }: Problem) -> Self {
        Self {
            count,
            on_key: defect.concerns_key(),
            location: location.clone(),
            ..Self::new(rule, location.describe(&defect))
        }
    }
}

impl Excerpt {
    /// Cuts around `marked`, a range of `text`, without leaving its line.
    pub(crate) fn new(text: &str, marked: Range<usize>) -> Self {
        const CONTEXT: usize = 24;
        const MARKED: usize = 48;
        const BREAKS: [char; 2] = ['\n', '\r'];

        let from = text.floor_char_boundary(marked.start.saturating_sub(CONTEXT));
        let (before, opening) = match text[from..marked.start].rsplit_once(BREAKS) {
            Some((_, before)) => (before.trim_start(), ""),
            None => (&text[from..marked.start], if from == 0 { "" } else { "..." }),
        };
        let rest = &text[marked.start..];
        let marked_len = rest.floor_char_boundary(marked.len().min(MARKED));
        let until = rest.floor_char_boundary(marked_len + CONTEXT);
        let (rest, closing) = match rest[..until].split_once(BREAKS) {
            Some((rest, _)) => (rest, ""),
            None if until == rest.len() || rest[until..].starts_with(BREAKS) => {
                (&rest[..until], "")
            }
            None => (&rest[..until], "..."),
        };
        let start = opening.len() + before.len();
        let marked = start as u16..(start + marked_len.min(rest.len())) as u16;
        Self { text: [opening, before, rest, closing].concat().into(), marked }
    }

    /// The text before the mark, under it, and after it.
    pub fn parts(&self) -> [&str; 3] {
        let (rest, after) = self.text.split_at(self.marked.end.into());
        let (before, marked) = rest.split_at(self.marked.start.into());
        [before, marked, after]
    }
}
