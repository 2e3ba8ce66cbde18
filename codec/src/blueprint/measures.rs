//! Sizes and counts, which are often known even when a blueprint is not valid.

use super::{Budget, ItemType, Size};

/// The figures of a blueprint, each present if it could be worked out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Measures {
    /// What the item is for, which a source does not say.
    pub item_type: Option<ItemType>,
    /// The canvas.
    pub size: Option<Size>,
    /// The number of frames.
    pub frames: Option<usize>,
    /// The most layers in one frame.
    pub layers: Option<usize>,
    /// The bytes of the source as given, or of the one that a document compiles to.
    pub source_bytes: Option<u64>,
    /// The cells of all grids.
    pub decoded_bytes: Option<u64>,
    /// The bytes of the largest metadata map.
    pub metadata_bytes: Option<u64>,
}

impl Measures {
    /// Each budget that an upload must fit, with what is spent of it.
    pub fn budgets(&self) -> [(Budget, Option<u64>); 3] {
        [
            (Budget::Source, self.source_bytes),
            (Budget::Decoded, self.decoded_bytes),
            (Budget::Metadata, self.metadata_bytes),
        ]
    }
}
