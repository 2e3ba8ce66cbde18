//! Known patterns in every form of file.

#![cfg_attr(fuzzing, no_main)]

patvox_fuzz::fuzz_target!();
