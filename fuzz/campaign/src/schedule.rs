//! Shares the time and the cores among the targets.

use std::num::NonZeroUsize;
use std::time::Duration;

/// Targets that take turns on the same cores. Lanes run side by side, each for the whole time.
#[derive(Debug, PartialEq, Eq)]
pub struct Lane<T> {
    pub targets: Vec<T>,
    pub workers: usize,
}

/// Deals out the targets, and then any cores left over, so that no core is idle.
pub fn lanes<T>(targets: Vec<T>, jobs: NonZeroUsize) -> Vec<Lane<T>> {
    let count = targets.len().min(jobs.get());
    let lane = |number: usize| Lane {
        targets: Vec::new(),
        workers: (jobs.get() - number).div_ceil(count),
    };
    let mut lanes: Vec<_> = (0..count).map(lane).collect();
    for (number, target) in targets.into_iter().enumerate() {
        lanes[number % count].targets.push(target);
    }
    lanes
}

impl<T> Lane<T> {
    /// Calls `fuzz` with each target and its share of `time`; it returns how much it used.
    ///
    /// Time that a target leaves goes to those after it, but one that overruns takes none of theirs.
    pub fn take_turns(self, mut time: Duration, mut fuzz: impl FnMut(T, Duration) -> Duration) {
        let waiting = (1..=self.targets.len() as u32).rev();
        for (target, waiting) in self.targets.into_iter().zip(waiting) {
            let share = time / waiting;
            time -= fuzz(target, share).min(share);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plan(targets: &str, jobs: usize) -> Vec<(String, usize)> {
        let lanes = lanes(targets.chars().collect(), jobs.try_into().unwrap());
        lanes.into_iter().map(|lane| (String::from_iter(lane.targets), lane.workers)).collect()
    }

    #[test]
    fn with_few_cores_the_targets_take_turns() {
        assert_eq!(plan("abcde", 2), [("ace".into(), 1), ("bd".into(), 1)]);
    }

    #[test]
    fn spare_cores_become_extra_workers() {
        assert_eq!(plan("ab", 5), [("a".into(), 3), ("b".into(), 2)]);
        assert_eq!(plan("", 5), []);
    }

    #[test]
    fn unused_time_is_passed_on_and_overruns_are_not() {
        let mut shares = Vec::new();
        let lane = Lane { targets: vec![10, 999, 40], workers: 1 };
        lane.take_turns(Duration::from_secs(90), |used, share| {
            shares.push(share.as_secs());
            Duration::from_secs(used)
        });
        assert_eq!(shares, [30, 40, 40]);
    }
}
