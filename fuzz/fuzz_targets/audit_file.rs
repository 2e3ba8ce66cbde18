//! The auditor on a file's bytes: identification, catalogues, records and lists.

#![cfg_attr(fuzzing, no_main)]

patvox_fuzz::fuzz_target!();
