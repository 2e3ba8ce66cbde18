//! Files at each budget, and one past it.

#![cfg_attr(fuzzing, no_main)]

patvox_fuzz::fuzz_target!();
