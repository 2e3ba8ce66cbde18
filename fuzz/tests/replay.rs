//! Replays the committed corpus through the oracles, and through nothing else.

mod common;

use std::{fs, panic};

use common::inputs;
use patvox_fuzz::targets;

#[test]
fn every_seed_and_regression_satisfies_its_oracle() {
    for target in targets::ALL {
        for path in [inputs("seeds", target.name), inputs("regressions", target.name)].concat() {
            let input = fs::read(&path).unwrap();
            let outcome = panic::catch_unwind(|| (target.check)(&input));
            assert!(outcome.is_ok(), "{} fails on {}", target.name, path.display());
        }
    }
}
