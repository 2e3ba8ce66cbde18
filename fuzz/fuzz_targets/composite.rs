//! Generated layers through compositing.

#![cfg_attr(fuzzing, no_main)]

patvox_fuzz::fuzz_target!();
