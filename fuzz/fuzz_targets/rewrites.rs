//! Known changes to lists, records, older catalogues and the canvas.

#![cfg_attr(fuzzing, no_main)]

patvox_fuzz::fuzz_target!();
