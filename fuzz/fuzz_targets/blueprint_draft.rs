//! Generated blueprints with their metadata, valid or with one named flaw.

#![cfg_attr(fuzzing, no_main)]

patvox_fuzz::fuzz_target!();
