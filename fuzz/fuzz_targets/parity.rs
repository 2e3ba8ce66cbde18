//! Answers with a known fault.

#![cfg_attr(fuzzing, no_main)]

patvox_fuzz::fuzz_target!();
