//! Patterns as grids and PNG files, and pictures of both formats.

#![cfg_attr(fuzzing, no_main)]

patvox_fuzz::fuzz_target!();
