//! Collects the problems of one asset.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Defect, Location, Problem, Rule, Scopes};

/// The problems of one asset, at most one for each rule, so that a file with millions of faults
/// costs little more memory than a file with one.
#[derive(Debug, Default)]
pub struct Problems {
    found: Mutex<Vec<Problem>>,
    checked: AtomicU64,
}

impl Problems {
    /// None yet, of an asset for which the rules of `scopes` are being tried.
    #[inline]
    pub(crate) fn under(scopes: impl Into<Scopes>) -> Self {
        Self { checked: scopes.into().as_repr().into(), ..Self::default() }
    }

    /// Records that `rule` is broken. `describe` runs only for the first few places.
    #[doc(hidden)]
    #[cold]
    pub fn report(&self, rule: &'static Rule, describe: impl FnOnce() -> (Defect, Location)) {
        self.report_many(rule, 1, describe);
    }

    /// Records `count` places that break `rule`, of which `describe` gives the first.
    #[cold]
    pub(crate) fn report_many(
        &self,
        rule: &'static Rule,
        count: u64,
        describe: impl FnOnce() -> (Defect, Location),
    ) {
        let mut found = self.found();
        match found.iter_mut().find(|problem| std::ptr::eq(problem.rule, rule)) {
            Some(problem) => {
                // Only the first places are described, however the asset was shared out.
                if problem.count < Problem::MAX_PLACES as u64 {
                    problem.others.push(describe());
                }
                problem.count += count;
            }
            None => {
                let (defect, location) = describe();
                found.reserve_exact(1);
                found.push(Problem { count, ..Problem::new(rule, defect, location) });
                self.checking(rule.scope);
            }
        }
    }

    /// Records that the rules of `scopes` are being tried.
    #[doc(hidden)]
    #[inline]
    pub fn checking(&self, scopes: impl Into<Scopes>) {
        let scopes = scopes.into();
        if !self.checked().is_superset(scopes) {
            self.checked.fetch_or(scopes.as_repr(), Ordering::Relaxed);
        }
    }

    /// The scopes whose rules were tried.
    #[doc(hidden)]
    pub fn checked(&self) -> Scopes {
        Scopes::from_repr_truncated(self.checked.load(Ordering::Relaxed))
    }

    /// Folds in the problems of a later part of the same asset.
    #[doc(hidden)]
    pub fn absorb(&self, other: Self) {
        self.checking(other.checked());
        for problem in other.into_vec() {
            let (rule, mut left) = (problem.rule, problem.count);
            let mut places = problem.into_places().peekable();
            while let Some(place) = places.next() {
                let count = if places.peek().is_some() { 1 } else { left };
                left -= count;
                self.report_many(rule, count, || place);
            }
        }
    }

    /// Runs `read` on one part of an asset, and has each problem that it finds name that part.
    pub(crate) fn within<T>(&self, owner: impl Fn() -> String, read: impl FnOnce(&Self) -> T) -> T {
        let mut own = Self::default();
        let result = read(&own);
        own.name_owner(owner);
        self.absorb(own);
        result
    }

    /// Has every problem name `owner`, before any smaller part that it names already.
    pub(crate) fn name_owner(&mut self, owner: impl Fn() -> String) {
        for (_, location) in self.places_mut() {
            let inner = location.owner.as_deref().map(|inner| format!(", {inner}"));
            location.owner = Some((owner() + &inner.unwrap_or_default()).into());
        }
    }

    /// Places the problems of a binary in the JSON string that carried it.
    pub(crate) fn place_within(&mut self, pointer: &str) {
        for (_, location) in self.places_mut() {
            location.pointer = Some(pointer.to_owned());
        }
    }

    /// Moves the spans of a part's problems to where the part starts in its file.
    #[doc(hidden)]
    #[must_use]
    pub fn moved_by(mut self, start: usize) -> Self {
        for span in self.places_mut().filter_map(|(_, location)| location.span.as_mut()) {
            *span = span.start + start..span.end + start;
        }
        self
    }

    pub(crate) fn places_mut(&mut self) -> impl Iterator<Item = (&mut Defect, &mut Location)> {
        let found = self.found.get_mut().unwrap_or_else(PoisonError::into_inner);
        found.iter_mut().flat_map(Problem::places_mut)
    }

    /// Whether `rule` is broken.
    pub fn contains(&self, rule: &Rule) -> bool {
        self.found().iter().any(|problem| problem.rule == rule)
    }

    /// Whether any problem is an error.
    pub fn has_errors(&self) -> bool {
        self.found().iter().any(Problem::is_error)
    }

    /// Whether any problem is an error under a rule other than `tolerated`.
    pub(crate) fn has_errors_besides(&self, tolerated: &Rule) -> bool {
        self.found().iter().any(|problem| problem.is_error() && problem.rule != tolerated)
    }

    /// The problems, in the order in which they were first met.
    pub fn into_vec(self) -> Vec<Problem> {
        self.found.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    fn found(&self) -> MutexGuard<'_, Vec<Problem>> {
        self.found.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Clone for Problems {
    fn clone(&self) -> Self {
        Self { found: self.found().clone().into(), checked: self.checked().as_repr().into() }
    }
}
