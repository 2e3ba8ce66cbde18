//! The `EGLY` trailer behind valid frames, with one named damage or a few changed bytes.

#![cfg_attr(fuzzing, no_main)]

patvox_fuzz::fuzz_target!();
