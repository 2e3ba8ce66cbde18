//! Blueprints whose metadata has been edited at random.

#![cfg_attr(fuzzing, no_main)]

patvox_fuzz::fuzz_target!();
