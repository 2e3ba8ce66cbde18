use crate::{Invalid, Quoted};

/// Why a [`FrameEdit`](super::FrameEdit) was not made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages document the variants and their fields")]
pub enum EditError {
    #[error("the file is not a document with a list of frames")]
    NotADocument,
    #[error("the document cannot be read")]
    Unreadable(#[source] Invalid),
    #[error("the frame is not valid JSON: {0}")]
    FrameSyntax(String),
    #[error("there is no frame {index}; the index must be from 0 to {highest}")]
    NoSuchFrame { index: usize, highest: usize },
    #[error("it is the only frame, and an item needs one")]
    OnlyFrame,
    #[error("it is all that the {noun} {} plays; give the {noun} another frame first, or remove it", Quoted(.name))]
    WouldEmpty { noun: &'static str, name: String },
    #[error("the result would not be valid")]
    Invalid(#[source] Invalid),
}
