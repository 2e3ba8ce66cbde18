//! Generators, oracles and a naive reference.

pub mod reference;
