//! Documents and payloads on raw text.

#![cfg_attr(fuzzing, no_main)]

patvox_fuzz::fuzz_target!();
