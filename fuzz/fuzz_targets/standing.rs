//! Damaged assets, and the strangers that look like them.

#![cfg_attr(fuzzing, no_main)]

patvox_fuzz::fuzz_target!();
