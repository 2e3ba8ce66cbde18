//! Files with one known slip.

#![cfg_attr(fuzzing, no_main)]

patvox_fuzz::fuzz_target!();
