//! The generators and oracles on pseudo-random choices, which the corpus was not picked from.

use std::panic;

use patvox_fuzz::generate::{DAMAGES, Noise, flaws};
use patvox_fuzz::targets::Target;

/// Checks `count` inputs that start with `prefix`, and returns the first that fails.
fn first_failure(target: &str, prefix: &str, count: usize) -> Option<String> {
    let (check, mut noise) = (Target::named(target).unwrap().check, Noise(prefix.len() as u64));
    (0..count).find_map(|_| {
        let choices = (0..noise.below(400)).map(|_| noise.below(256) as u8);
        let input = Vec::from_iter(prefix.bytes().chain(choices));
        panic::catch_unwind(|| check(&input)).err().map(|_| input.escape_ascii().to_string())
    })
}

#[test]
fn valid_cases_pass() {
    for target in ["pattern_canvas", "rle", "composite", "trailer", "blueprint_draft"] {
        assert_eq!(first_failure(target, "\n", 50), None, "{target}");
    }
}

#[test]
fn cases_that_only_a_reference_can_judge_pass() {
    for target in ["metadata", "catalogue_draft", "reports", "config", "frame", "drawing", "parity"]
    {
        assert_eq!(first_failure(target, "", 10), None, "{target}");
    }
}

#[test]
fn each_flaw_gives_exactly_its_problem() {
    let failures = flaws::all()
        .filter_map(|flaw| first_failure("blueprint_draft", &format!("{}\n", flaw.name), 2));
    assert_eq!(Vec::from_iter(failures), [""; 0]);
}

#[test]
fn each_damage_gives_exactly_its_problem() {
    let failures = DAMAGES
        .iter()
        .filter_map(|damage| first_failure("trailer", &format!("{}\n", damage.name), 5));
    assert_eq!(Vec::from_iter(failures), [""; 0]);
}
