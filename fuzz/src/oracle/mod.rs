//! What must hold of each answer. An oracle panics when it does not.
//!
//! Not panicking proves little, and a round trip cannot see a decoder that refuses valid input. So
//! wherever there is a [reference](crate::reference), verdict and value are compared with it.

pub mod audit;
pub mod blueprint;
pub mod catalogue;
pub mod changes;
mod company;
pub mod config;
mod desk;
pub mod drawing;
pub mod files;
pub mod frame;
pub mod grid;
mod json;
pub mod limits;
mod listing;
mod messages;
pub mod parity;
pub mod pattern;
pub mod reports;
mod rows;
pub mod slips;
pub mod source;
pub mod standing;
pub mod tools;

use patvox_codec::{Problem, Problems};

fn rule_ids(problems: &[Problem]) -> Vec<&'static str> {
    problems.iter().map(|problem| problem.rule.id).collect()
}

/// The problems, once each is known to be fit for a report.
fn reportable(problems: &Problems) -> Vec<Problem> {
    let found = problems.clone().into_vec();
    for problem in &found {
        let places = 1 + problem.others.len() as u64;
        assert!(places <= problem.count.min(Problem::MAX_PLACES as u64), "{problem:?}");
        is_one_printable_line(&problem.to_string());
        messages::states_its_defect(problem);
    }
    found
}

/// Text from a file must not reach a terminal or a CSV cell unescaped.
fn is_one_printable_line(message: &str) {
    assert!(!message.is_empty() && !message.contains(char::is_control), "{message:?}");
}
