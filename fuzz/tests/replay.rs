//! Replays the committed corpus through the oracles, and through nothing else.

mod common;

use std::{fs, panic, thread};

use common::inputs;
use patvox_fuzz::targets::{self, Target};

fn failures(target: &Target) -> Vec<String> {
    let paths = [inputs("seeds", target.name), inputs("regressions", target.name)].concat();
    let failing = paths.into_iter().filter(|path| {
        let input = fs::read(path).unwrap();
        panic::catch_unwind(|| (target.check)(&input)).is_err()
    });
    failing.map(|path| path.display().to_string()).collect()
}

#[test]
fn every_seed_and_regression_satisfies_its_oracle() {
    let failing = thread::scope(|scope| {
        let replays = targets::ALL.iter().map(|target| scope.spawn(|| failures(target)));
        Vec::from_iter(
            Vec::from_iter(replays).into_iter().flat_map(|replay| replay.join().unwrap()),
        )
    });
    assert_eq!(failing, [""; 0]);
}
