//! Raw text, as JSON and as a catalogue.

#![cfg_attr(fuzzing, no_main)]

patvox_fuzz::fuzz_target!();
