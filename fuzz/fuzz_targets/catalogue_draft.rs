//! Generated catalogues of every shape and date.

#![cfg_attr(fuzzing, no_main)]

patvox_fuzz::fuzz_target!();
