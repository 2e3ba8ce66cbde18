use crate::{Invalid, Quoted};

/// Why a [`FrameEdit`](super::FrameEdit) was not made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages document the variants and their fields")]
pub enum EditError {
    #[error("it is not a document with a list of frames; convert a payload or a source first")]
    NotADocument,
    #[error("it is not JSON")]
    Unreadable(#[source] Invalid),
    #[error("the frame is not valid JSON: {0}")]
    FrameSyntax(String),
    #[error("there is no frame {index}; the index must be from 0 to {highest}")]
    NoSuchFrame { index: usize, highest: usize },
    #[error("it has only this frame, and an item needs one")]
    OnlyFrame,
    #[error("the frame is all that the {noun} {} plays; give the {noun} another frame first, or remove it", Quoted(.name))]
    WouldEmpty { noun: &'static str, name: String },
    #[error("the result would not be valid")]
    Invalid(#[source] Invalid),
}
