//! Binary source v3 on raw bytes.

#![cfg_attr(fuzzing, no_main)]

patvox_fuzz::fuzz_target!();
