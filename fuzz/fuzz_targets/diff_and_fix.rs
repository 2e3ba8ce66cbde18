//! A file compared with itself, and mended twice.

#![cfg_attr(fuzzing, no_main)]

patvox_fuzz::fuzz_target!();
