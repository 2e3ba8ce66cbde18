//! Reads little-endian fields, and knows where it is.

use std::ops::RangeInclusive;

use crate::{Defect, Location, Problems, Rule, rules};

/// Something that was read, and the offset of its first byte.
#[derive(Clone, Copy)]
pub(super) struct At<T> {
    pub offset: usize,
    pub value: T,
}

pub(super) struct Cursor<'s, 'p> {
    rest: &'s [u8],
    offset: usize,
    problems: &'p Problems,
    /// The frame that is being read, for messages.
    pub frame: Option<usize>,
}

impl<'s, 'p> Cursor<'s, 'p> {
    pub fn new(bytes: &'s [u8], problems: &'p Problems) -> Self {
        Self { rest: bytes, offset: 0, problems, frame: None }
    }

    pub fn rest(&self) -> At<&'s [u8]> {
        At { offset: self.offset, value: self.rest }
    }

    pub fn problems(&self) -> &'p Problems {
        self.problems
    }

    pub fn report(&self, rule: &'static Rule, offset: usize, describe: impl FnOnce() -> Defect) {
        self.problems.report(rule, || {
            let owner = self.frame.map(|frame| format!("frame {frame}").into());
            (describe(), Location { owner, ..Location::at_offset(offset) })
        });
    }

    pub fn bytes(&mut self, needed: usize, what: &'static str) -> Option<At<&'s [u8]>> {
        let (offset, left) = (self.offset, self.rest.len());
        let Some(value) = self.rest.split_off(..needed) else {
            self.report(&rules::SOURCE_TRUNCATED, offset, || Defect::Truncated {
                what,
                needed,
                left,
            });
            return None;
        };
        self.offset += needed;
        Some(At { offset, value })
    }

    /// Reads an unsigned integer of `width` bytes.
    pub fn integer(&mut self, width: usize, what: &'static str) -> Option<At<usize>> {
        let At { offset, value } = self.bytes(width, what)?;
        let value = value.iter().rev().fold(0, |value, &byte| value * 256 + usize::from(byte));
        Some(At { offset, value })
    }

    /// Reads a `length` of `width` bytes, and then that many bytes.
    pub fn prefixed(
        &mut self,
        width: usize,
        length: &'static str,
        what: &'static str,
    ) -> Option<At<&'s [u8]>> {
        let len = self.integer(width, length)?;
        self.bytes(len.value, what)
    }

    /// Reads an integer and checks it. The outer `None` is the end of the source, and the inner
    /// one a value that is not `allowed`.
    pub fn bounded(
        &mut self,
        width: usize,
        what: &'static str,
        allowed: RangeInclusive<usize>,
        rule: &'static Rule,
    ) -> Option<Option<usize>> {
        let At { offset, value } = self.integer(width, what)?;
        let fits = allowed.contains(&value);
        if !fits {
            let allowed = *allowed.start() as i64..=*allowed.end() as i64;
            self.report(rule, offset, || Defect::OutOfRange {
                field: what.to_owned(),
                found: value as f64,
                allowed,
            });
        }
        Some(fits.then_some(value))
    }
}
