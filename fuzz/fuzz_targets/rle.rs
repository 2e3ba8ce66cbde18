//! Run-length data on its own.

#![cfg_attr(fuzzing, no_main)]

patvox_fuzz::fuzz_target!();
