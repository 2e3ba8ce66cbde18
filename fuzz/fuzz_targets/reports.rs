//! Hostile names, through every report.

#![cfg_attr(fuzzing, no_main)]

patvox_fuzz::fuzz_target!();
