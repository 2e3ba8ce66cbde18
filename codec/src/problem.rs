//! Problems, and the collector that folds them by rule.

use std::cell::{Cell, RefCell};
use std::fmt;

use crate::{Defect, Rule, Scope, Scopes, Severity};

/// Where a problem is. A problem in a payload's source has both a pointer and an offset.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Location {
    /// The JSON value concerned, as an RFC 6901 pointer. [`crate::json::locate`] finds its text.
    pub pointer: Option<String>,
    /// The byte concerned, in a binary source or a decoded pattern.
    pub offset: Option<usize>,
    /// The byte concerned, in text that is too broken to have pointers.
    pub text_offset: Option<usize>,
}

impl Location {
    pub(crate) fn at_offset(offset: usize) -> Self {
        Self { offset: Some(offset), ..Self::default() }
    }

    pub(crate) fn in_text(offset: usize) -> Self {
        Self { text_offset: Some(offset), ..Self::default() }
    }
}

/// A broken rule: the first place that breaks it, and how many do.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// The rule that is broken.
    pub rule: &'static Rule,
    /// What is wrong at the first place.
    pub defect: Defect,
    /// The first place.
    pub location: Location,
    /// How many places break the rule.
    pub count: u64,
}

impl Problem {
    /// Whether the rule is one whose breach makes an asset invalid.
    pub fn is_error(&self) -> bool {
        self.rule.severity == Severity::Error
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.defect.fmt(f)
    }
}

impl std::error::Error for Problem {}

/// Collects the problems of one asset, at most one for each rule, so that a file with millions
/// of faults costs no more memory than a file with one.
#[derive(Clone, Debug, Default)]
pub struct Problems {
    found: RefCell<Vec<Problem>>,
    checked: Cell<Scopes>,
}

impl Problems {
    /// Records that `rule` is broken. `describe` runs only the first time.
    pub fn report(&self, rule: &'static Rule, describe: impl FnOnce() -> (Defect, Location)) {
        self.report_many(rule, 1, describe);
    }

    #[cold]
    pub(crate) fn report_many(
        &self,
        rule: &'static Rule,
        count: u64,
        describe: impl FnOnce() -> (Defect, Location),
    ) {
        let mut found = self.found.borrow_mut();
        match found.iter_mut().find(|problem| std::ptr::eq(problem.rule, rule)) {
            Some(problem) => problem.count += count,
            None => {
                let (defect, location) = describe();
                // A catalogue keeps one of these for each entry, and few have a second problem.
                found.reserve_exact(1);
                found.push(Problem { rule, defect, location, count });
                self.checking(rule.scope);
            }
        }
    }

    /// Records that the rules of `scope` are being tried.
    pub fn checking(&self, scope: Scope) {
        self.checked.set(self.checked.get().with(scope));
    }

    /// The scopes whose rules were tried.
    pub fn checked(&self) -> Scopes {
        self.checked.get()
    }

    /// Folds in the problems of a later part of the same asset.
    pub fn absorb(&self, other: Self) {
        self.checked.set(self.checked().union(other.checked()));
        for Problem { rule, defect, location, count } in other.into_vec() {
            self.report_many(rule, count, || (defect, location));
        }
    }

    /// Places the problems of a binary in the JSON string that carried it.
    pub(crate) fn place_within(&mut self, pointer: &str) {
        for problem in self.found.get_mut() {
            problem.location.pointer = Some(pointer.to_owned());
        }
    }

    pub(crate) fn defects_mut(&mut self) -> impl Iterator<Item = &mut Defect> {
        self.found.get_mut().iter_mut().map(|problem| &mut problem.defect)
    }

    /// Whether `rule` is broken.
    pub fn contains(&self, rule: &Rule) -> bool {
        self.found.borrow().iter().any(|problem| problem.rule == rule)
    }

    /// Whether any problem is an error.
    pub fn has_errors(&self) -> bool {
        self.found.borrow().iter().any(Problem::is_error)
    }

    /// Whether any problem is an error under a rule other than `tolerated`.
    pub(crate) fn has_errors_besides(&self, tolerated: &Rule) -> bool {
        self.found.borrow().iter().any(|problem| problem.is_error() && problem.rule != tolerated)
    }

    /// The problems, in the order in which they were first met.
    pub fn into_vec(self) -> Vec<Problem> {
        self.found.into_inner()
    }
}
