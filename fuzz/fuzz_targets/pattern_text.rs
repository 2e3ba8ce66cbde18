//! The pattern decoder on raw text.

#![cfg_attr(fuzzing, no_main)]

patvox_fuzz::fuzz_target!();
