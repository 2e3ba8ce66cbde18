//! The codec, tested through its public interface. One binary links faster than many.

mod budgets;
mod edit;
mod grid;
mod json;
mod lift;
mod messages;
mod metadata;
mod pattern;
mod picture;
mod problems;
mod seam;
mod source;
mod support;
mod writers;
