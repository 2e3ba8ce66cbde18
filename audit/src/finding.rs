//! A broken rule, as reports show it.

use std::sync::Arc;

use patvox_codec::{Defect, Location, Problem, Rule, Severity};

use crate::position::Position;

/// One rule that an asset breaks, in one place or many.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub rule: &'static Rule,
    /// The rule's severity, unless the configuration changes it.
    pub severity: Severity,
    /// The first places that break it. There is at least one.
    pub spots: Vec<Spot>,
    /// How many places do.
    pub count: u64,
    /// The reason of the waiver that covers this finding.
    pub waiver: Option<Arc<str>>,
    /// Whether the run's baseline has this finding, if there is a baseline.
    pub is_known: Option<bool>,
}

/// One place that breaks a rule.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spot {
    /// What was found there.
    pub message: String,
    pub location: Location,
    /// Which part of the value at the location is at fault.
    pub aspect: Aspect,
    /// The location, in a text file.
    pub position: Option<Position>,
    /// A digest of the rule and of the field within the asset. It stays the same while that field
    /// stays wrong, however the asset is renamed.
    pub field: u64,
    /// A digest of the rule, the asset's name, the kind of field and the offending value. It stays
    /// the same when the fault moves or the file is reformatted, and in every release.
    pub fault: u64,
}

/// Which part of a JSON value is at fault.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Aspect {
    #[default]
    Value,
    Key,
    /// It lacks this key.
    Missing(&'static str),
}

impl Finding {
    pub fn new(rule: &'static Rule, message: impl Into<String>) -> Self {
        let spots = vec![Spot { message: message.into(), ..Spot::default() }];
        Self { rule, severity: rule.severity, spots, count: 1, waiver: None, is_known: None }
    }

    /// The place that stands for all in a report's row.
    pub fn first(&self) -> &Spot {
        &self.spots[0]
    }

    /// The severity, unless the finding is waived or known.
    pub fn weight(&self) -> Option<Severity> {
        (self.waiver.is_none() && self.is_known != Some(true)).then_some(self.severity)
    }

    /// `known` or `new`, in a run that has a baseline.
    pub fn baseline_word(&self) -> Option<&'static str> {
        self.is_known.map(|is_known| if is_known { "known" } else { "new" })
    }
}

impl From<Problem> for Finding {
    fn from(problem: Problem) -> Self {
        let (rule, count) = (problem.rule, problem.count);
        let spot = |(defect, location): (Defect, Location)| {
            let aspect = match defect {
                Defect::MissingKey { key, .. } => Aspect::Missing(key),
                _ if defect.concerns_key() => Aspect::Key,
                _ => Aspect::Value,
            };
            Spot { message: location.describe(&defect), location, aspect, ..Spot::default() }
        };
        let spots = problem.into_places().map(spot).collect();
        Self { rule, severity: rule.severity, spots, count, waiver: None, is_known: None }
    }
}
