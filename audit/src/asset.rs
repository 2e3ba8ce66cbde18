//! What an audit says about one pattern, shop entry, blueprint or catalogue.

use std::fmt;

use compact_str::CompactString;
use patvox_codec::{Problems, Rule, Scope, Scopes, Severity};

use crate::Finding;
use crate::digest::Digest;

/// One row of `assets.csv`, with its findings.
#[derive(Clone, Debug)]
pub struct Asset {
    pub item: Item,
    pub kind: Kind,
    pub checks: Checks,
    pub facts: Facts,
    /// Of the canonical bytes.
    pub sha256: Option<Digest>,
    /// The first asset of the batch with the same digest, as `path` or `path#item`.
    pub duplicate_of: Option<Box<str>>,
    pub findings: Vec<Finding>,
    /// The scopes whose rules were tried.
    pub checked: Scopes,
    /// Which entry of its file it is. A file's own row is none.
    pub entry: Option<u32>,
}

/// Which asset of a file this is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    WholeFile,
    Name(CompactString),
    /// A nameless line of a list.
    Line(u32),
    /// A nameless pattern in JSON.
    Pointer(CompactString),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    Pattern,
    /// Anything else in the shop, such as a flag or an effect.
    Cosmetic,
    Catalogue,
    Document,
    Payload,
    Source,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    Pass,
    Warn,
    Fail,
}

/// The headline checks. Each is `None` if it does not apply or could not run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Checks {
    /// A pattern loads in the game; a blueprint's geometry is valid.
    pub decodes: Option<bool>,
    /// The round trip gave the same bytes or, for a document, the same model.
    pub canonical: Option<bool>,
    /// No unused bitmap bit or spare base64 bit is set.
    pub clean_bits: Option<bool>,
    pub within_budget: Option<bool>,
}

/// An asset's figures, each present where it applies and could be worked out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Facts {
    /// How full the fullest budget is.
    pub budget_used_pct: Option<Percent>,
    pub width: Option<u8>,
    pub height: Option<u8>,
    pub depth: Option<u8>,
    pub scale: Option<u8>,
    pub frames: Option<u32>,
    /// The most in one frame.
    pub layers: Option<u8>,
    pub encoded_bytes: Option<u64>,
    pub decoded_bytes: Option<u64>,
}

/// A share of a budget, to a tenth of a percent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Percent {
    pub tenths: u32,
}

impl Asset {
    pub(crate) fn new(item: Item, kind: Kind) -> Self {
        Self {
            item,
            kind,
            checks: Checks::default(),
            facts: Facts::default(),
            sha256: None,
            duplicate_of: None,
            findings: Vec::new(),
            checked: Scope::Asset.into(),
            entry: None,
        }
    }

    /// The row of a file that could not be audited at all.
    pub(crate) fn refused(rule: &'static Rule, message: impl Into<String>) -> Self {
        let mut asset = Self::new(Item::WholeFile, Kind::Other);
        asset.report(Finding::new(rule, message));
        asset
    }

    pub(crate) fn checking(&mut self, scope: Scope) {
        self.checked |= scope;
    }

    /// Adds a finding, or counts it in with an earlier one of the same rule.
    pub(crate) fn report(&mut self, finding: Finding) {
        self.checking(finding.rule.scope);
        match self.findings.iter_mut().find(|earlier| earlier.rule == finding.rule) {
            Some(earlier) => {
                earlier.count += finding.count;
                earlier.spots.extend(finding.spots);
            }
            None => {
                // Most assets that have a finding have just the one.
                self.findings.reserve_exact(1);
                self.findings.push(finding);
            }
        }
    }

    pub(crate) fn absorb(&mut self, problems: Problems) {
        self.checked = self.checked.union(problems.checked());
        for problem in problems.into_vec() {
            self.report(problem.into());
        }
    }

    pub fn breaks(&self, rule: &Rule) -> bool {
        self.findings.iter().any(|finding| finding.rule == rule)
    }

    /// The first of the most severe findings. Waived findings come last.
    pub fn worst(&self) -> Option<&Finding> {
        self.findings.iter().rev().max_by_key(|finding| finding.weight())
    }

    pub fn status(&self) -> Status {
        self.worst().and_then(Finding::weight).map_or(Status::Pass, Status::from)
    }

    /// The number of findings of one severity that are not waived.
    pub fn count(&self, severity: Severity) -> u32 {
        self.findings.iter().filter(|finding| finding.weight() == Some(severity)).count() as u32
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WholeFile => Ok(()),
            Self::Name(text) | Self::Pointer(text) => f.write_str(text),
            Self::Line(number) => write!(f, "line {number}"),
        }
    }
}

impl Kind {
    pub fn as_str(self) -> &'static str {
        self.into()
    }

    pub fn is_blueprint(self) -> bool {
        matches!(self, Self::Document | Self::Payload | Self::Source)
    }
}

impl Status {
    pub fn as_str(self) -> &'static str {
        self.into()
    }
}

impl From<Severity> for Status {
    fn from(severity: Severity) -> Self {
        match severity {
            Severity::Info => Self::Pass,
            Severity::Warning => Self::Warn,
            Severity::Error => Self::Fail,
        }
    }
}

impl Checks {
    /// The four checks in the words of the reports, in the order of their columns.
    pub fn words(self) -> [Option<&'static str>; 4] {
        let word = |check: Option<bool>, holds, fails| {
            check.map(|check| if check { holds } else { fails })
        };
        [
            word(self.decodes, "yes", "no"),
            word(self.canonical, "yes", "no"),
            word(self.clean_bits, "clean", "dirty"),
            word(self.within_budget, "ok", "over"),
        ]
    }
}

impl Percent {
    /// Rounds up, so that what is over a budget never shows as 100.0.
    pub(crate) fn of(used: u64, limit: u64) -> Self {
        Self { tenths: (used * 1000).div_ceil(limit).try_into().unwrap_or(u32::MAX) }
    }
}

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.tenths / 10, self.tenths % 10)
    }
}

impl serde::Serialize for Percent {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(f64::from(self.tenths) / 10.0)
    }
}
