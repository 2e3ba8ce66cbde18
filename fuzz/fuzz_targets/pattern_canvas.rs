//! Generated canvases through the pattern encoder, the decoder and `picture`.

#![cfg_attr(fuzzing, no_main)]

patvox_fuzz::fuzz_target!();
