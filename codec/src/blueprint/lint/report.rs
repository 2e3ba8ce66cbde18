//! Places an oddity in the file, and names the part that has it.

use std::fmt::Display;

use crate::blueprint::Container;
use crate::problem::oddity::Oddity;
use crate::{Defect, Location, Problems, Rule};

#[derive(Clone, Copy)]
pub(super) struct Reporter<'a> {
    pub problems: &'a Problems,
    pub container: Container,
}

impl Reporter<'_> {
    /// Reports an oddity of the whole item, at a JSON pointer.
    pub fn item(self, rule: &'static Rule, pointer: &str, oddity: Oddity) {
        self.report(rule, oddity, || (Some(pointer.to_owned()), None));
    }

    /// Reports an oddity of `owner`, at a JSON pointer.
    pub fn part(
        self,
        rule: &'static Rule,
        owner: impl Display,
        pointer: impl Display,
        oddity: Oddity,
    ) {
        self.report(rule, oddity, || (Some(pointer.to_string()), Some(owner.to_string())));
    }

    /// Reports an oddity of one frame, or of all the frames.
    pub fn voxels(self, rule: &'static Rule, frame: Option<usize>, oddity: Oddity) {
        self.report(rule, oddity, || {
            // No pointer leads to a frame inside a source.
            let pointer = (self.container == Container::Document)
                .then(|| frame.map_or("/frames".to_owned(), |frame| format!("/frames/{frame}")));
            (pointer, frame.map(|frame| format!("frame {frame}")))
        });
    }

    fn report(
        self,
        rule: &'static Rule,
        oddity: Oddity,
        pointer_and_owner: impl FnOnce() -> (Option<String>, Option<String>),
    ) {
        self.problems.report(rule, || {
            let (pointer, owner) = pointer_and_owner();
            let location = Location { pointer, owner: owner.map(Box::from), ..Location::default() };
            (Defect::Oddity(oddity), location)
        });
    }
}
