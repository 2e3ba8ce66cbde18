//! What a reader reports: which rule is broken, how, and where.

pub(crate) mod causes;
mod collector;
mod defect;
pub(crate) mod oddity;
mod rule;
mod scope;
pub(crate) mod wording;

use std::ops::{Deref, Range};
use std::{fmt, iter, slice, vec};

pub use collector::Problems;
pub use defect::Defect;
pub use rule::{Rule, Severity};
pub use scope::{Scope, Scopes};

/// Where a problem is. A problem in a payload's source has both a pointer and an offset.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Location {
    /// The JSON value concerned, as an RFC 6901 pointer.
    pub pointer: Option<String>,
    /// The byte concerned, in a binary source or a decoded pattern.
    pub offset: Option<usize>,
    /// The bytes concerned, in the file's [`Text`](crate::Text). A blueprint gives them only for
    /// text that is too broken to have pointers.
    pub span: Option<Range<usize>>,
    /// The part of a blueprint that holds the place, in words: `frame 2, layer "arm"`.
    pub owner: Option<Box<str>>,
}

impl Location {
    /// Says what is wrong here, after the [owner](Self::owner) if there is one.
    pub fn describe(&self, defect: &Defect) -> String {
        match &self.owner {
            Some(owner) => format!("{owner}: {defect}"),
            None => defect.to_string(),
        }
    }

    pub(crate) fn at_offset(offset: usize) -> Self {
        Self { offset: Some(offset), ..Self::default() }
    }

    pub(crate) fn in_text(offset: usize) -> Self {
        Self { span: Some(offset..offset), ..Self::default() }
    }
}

/// A broken rule: the first places that break it, and how many do.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// The rule that is broken.
    pub rule: &'static Rule,
    /// What is wrong at the first place.
    pub defect: Defect,
    /// The first place.
    pub location: Location,
    /// The next places, up to [`Problem::MAX_PLACES`] in all.
    pub others: Vec<(Defect, Location)>,
    /// How many places break the rule.
    pub count: u64,
}

impl Problem {
    /// The most places that are described. The rest are only counted.
    pub const MAX_PLACES: usize = 16;

    /// A rule that is broken in one place.
    pub fn new(rule: &'static Rule, defect: Defect, location: Location) -> Self {
        Self { rule, defect, location, others: Vec::new(), count: 1 }
    }

    /// Whether the rule is one whose breach makes an asset invalid.
    pub fn is_error(&self) -> bool {
        self.rule.severity == Severity::Error
    }

    /// Every place that is described, with what is wrong there.
    pub fn into_places(self) -> impl Iterator<Item = (Defect, Location)> {
        iter::once((self.defect, self.location)).chain(self.others)
    }

    fn places_mut(&mut self) -> impl Iterator<Item = (&mut Defect, &mut Location)> {
        let others = self.others.iter_mut().map(|(defect, location)| (defect, location));
        iter::once((&mut self.defect, &mut self.location)).chain(others)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.location.describe(&self.defect))
    }
}

impl std::error::Error for Problem {}

/// All the problems of an asset that has an error. It reads as a slice, and works with `?`.
#[derive(Clone, Debug, PartialEq)]
pub struct Invalid(pub Vec<Problem>);

impl Deref for Invalid {
    type Target = [Problem];

    fn deref(&self) -> &[Problem] {
        &self.0
    }
}

impl IntoIterator for Invalid {
    type Item = Problem;
    type IntoIter = vec::IntoIter<Problem>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a Invalid {
    type Item = &'a Problem;
    type IntoIter = slice::Iter<'a, Problem>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

/// A line for each error.
impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut errors = self.iter().filter(|problem| problem.is_error()).enumerate();
        errors.try_for_each(|(index, error)| {
            write!(f, "{}{}: {error}", if index == 0 { "" } else { "\n" }, error.rule.id)
        })
    }
}

impl std::error::Error for Invalid {}
