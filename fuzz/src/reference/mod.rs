//! A naive second implementation of both formats, for the oracles to compare the codec with.
//!
//! It is written from the specifications and shares nothing with the codec, not even base64, so
//! that one mistake cannot hide in both. Every grid is a dense array and every loop takes one cell
//! at a time: being plainly right is its whole job.

pub mod base64;
pub mod catalogue;
pub mod diff;
pub mod document;
pub mod drawing;
pub mod frame;
pub mod json;
pub mod metadata;
pub mod model;
pub mod parts;
pub mod pattern;
pub mod rle;
pub mod schema;
pub mod seam;
pub mod source;
mod verdict;

pub use model::{Blueprint, Frame, Layer, composite};
pub use verdict::Broken;
