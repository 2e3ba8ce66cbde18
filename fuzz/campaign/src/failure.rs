//! What went wrong, and which failures are the same bug.

use std::fmt;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Crash,
    Timeout,
    OutOfMemory,
    StackOverflow,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub kind: Kind,
    /// What stays the same from one input to the next: for a panic, its place in the source.
    pub signature: String,
    pub message: String,
}

impl Failure {
    pub fn is_same_bug(&self, other: &Self) -> bool {
        self.kind == other.kind && self.signature == other.signature
    }

    /// A name for the bug's reproducer that stays the same from night to night.
    pub fn file_name(&self) -> String {
        let [a, b, c, d, ..]: [u8; 32] = Sha256::digest(&self.signature).into();
        format!("{}-{:08x}", self.kind, u32::from_be_bytes([a, b, c, d]))
    }
}

/// One failure, and the input that caused it if that is known.
#[derive(Clone, Debug)]
pub struct Sighting {
    pub failure: Failure,
    pub input: Option<Vec<u8>>,
    pub time: Timestamp,
}

/// All the sightings of one bug.
#[derive(Debug)]
pub struct Bug {
    /// The sighting with the smallest input.
    pub best: Sighting,
    pub count: usize,
    pub first_seen: Timestamp,
}

pub fn group(sightings: Vec<Sighting>) -> Vec<Bug> {
    let size = |sighting: &Sighting| sighting.input.as_ref().map_or(usize::MAX, Vec::len);
    let mut bugs: Vec<Bug> = Vec::new();
    for sighting in sightings {
        match bugs.iter_mut().find(|bug| bug.best.failure.is_same_bug(&sighting.failure)) {
            None => bugs.push(Bug { count: 1, first_seen: sighting.time, best: sighting }),
            Some(bug) => {
                bug.count += 1;
                bug.first_seen = bug.first_seen.min(sighting.time);
                if size(&sighting) < size(&bug.best) {
                    bug.best = sighting;
                }
            }
        }
    }
    bugs
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sighting(place: &str, input: Option<&str>, second: i64) -> Sighting {
        let message = format!("failed on {input:?}");
        Sighting {
            failure: Failure { kind: Kind::Crash, signature: place.into(), message },
            input: input.map(Vec::from),
            time: Timestamp::from_second(second).unwrap(),
        }
    }

    #[test]
    fn panics_in_one_place_are_one_bug_with_the_smallest_input() {
        let bugs = group(vec![
            sighting("rle.rs:1:1", None, 5),
            sighting("rle.rs:2:1", Some(""), 1),
            sighting("rle.rs:1:1", Some("ab"), 7),
            sighting("rle.rs:1:1", Some("abc"), 3),
        ]);
        let [first, second] = &bugs[..] else { panic!("{bugs:?}") };
        assert_eq!((first.count, first.first_seen.as_second()), (3, 3));
        assert_eq!(first.best.input.as_deref(), Some(&b"ab"[..]));
        assert_ne!(first.best.failure.file_name(), second.best.failure.file_name());
    }
}
