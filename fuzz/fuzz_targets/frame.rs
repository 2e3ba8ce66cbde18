//! Frames put into a document and taken out.

#![cfg_attr(fuzzing, no_main)]

patvox_fuzz::fuzz_target!();
