//! The fuzzing harness of patvox, as a plain library that libFuzzer and `cargo test` both call.
//!
//! A [target](targets) turns its input into a case, with a [generator](generate) if mutated bytes
//! would not get far, and hands it to an [oracle], which panics on a wrong answer. Most oracles
//! know the right answer from a naive [reference](mod@reference).

pub mod allocation;
pub mod generate;
pub mod oracle;
pub mod reference;
pub mod targets;
