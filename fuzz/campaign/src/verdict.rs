//! From what happened to each target, to the exit code.

use std::fmt;
use std::process::ExitCode;

use serde::{Deserialize, Serialize};

use crate::error::Error;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Clean,
    Failed,
    Interrupted,
    #[default]
    NotRun,
}

impl Status {
    /// A failure stands, whatever else went wrong.
    pub fn of(failures: usize, obstacle: Option<&Error>) -> Self {
        match (failures, obstacle) {
            (1.., _) => Self::Failed,
            (0, Some(Error::Interrupted)) => Self::Interrupted,
            (0, Some(_)) => Self::NotRun,
            (0, None) => Self::Clean,
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Clean,
    Incomplete,
    Failed,
}

impl Verdict {
    /// The worst of them. To have fuzzed nothing is not clean.
    pub fn of(statuses: impl IntoIterator<Item = Status>) -> Self {
        let verdicts = statuses.into_iter().map(|status| match status {
            Status::Clean => Self::Clean,
            Status::Interrupted | Status::NotRun => Self::Incomplete,
            Status::Failed => Self::Failed,
        });
        verdicts.max().unwrap_or(Self::Incomplete)
    }
}

impl From<Verdict> for ExitCode {
    fn from(verdict: Verdict) -> Self {
        Self::from(match verdict {
            Verdict::Clean => 0,
            Verdict::Failed => 1,
            Verdict::Incomplete => 2,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Status::{Clean, Failed, Interrupted, NotRun};
    use super::*;

    #[test]
    fn a_target_is_clean_only_if_nothing_failed_and_nothing_stood_in_its_way() {
        assert_eq!(Status::of(0, None), Clean);
        assert_eq!(Status::of(0, Some(&Error::NoExecutions)), NotRun);
        assert_eq!(Status::of(0, Some(&Error::Interrupted)), Interrupted);
        assert_eq!(Status::of(1, Some(&Error::Interrupted)), Failed);
    }

    #[test]
    fn the_worst_target_decides_the_exit_code() {
        for (statuses, code) in [
            (&[Clean, Clean][..], 0),
            (&[NotRun, Failed, Clean], 1),
            (&[Clean, NotRun], 2),
            (&[Interrupted, Clean], 2),
            (&[], 2),
        ] {
            assert_eq!(ExitCode::from(Verdict::of(statuses.iter().copied())), code.into());
        }
    }
}
