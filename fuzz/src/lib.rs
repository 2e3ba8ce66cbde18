//! Generators, oracles and a naive reference.
