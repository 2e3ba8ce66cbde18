//! Known edits to a catalogue or a blueprint.

#![cfg_attr(fuzzing, no_main)]

patvox_fuzz::fuzz_target!();
