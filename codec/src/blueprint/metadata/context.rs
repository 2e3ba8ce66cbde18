//! What the rest of a blueprint demands of its metadata.

use super::names::read_name;
use crate::blueprint::limits::MAX_FRAMES;
use crate::blueprint::{ItemType, Measures, Size};
use crate::json::Node;
use crate::{Defect, rules};

/// What metadata is checked against. Whatever is broken elsewhere in the blueprint is `None`
/// here, and is not held against the metadata as well.
#[derive(Clone, Copy)]
pub(in crate::blueprint) struct Context<'a> {
    pub item_type: Option<ItemType>,
    pub size: Option<Size>,
    pub frames: Option<usize>,
    pub layer_names: Option<&'a [String]>,
}

impl<'a> Context<'a> {
    pub fn new(measures: &Measures, layer_names: Option<&'a [String]>) -> Self {
        let frames = measures.frames.filter(|&frames| frames > 0);
        Self { item_type: None, size: measures.size, frames, layer_names }
    }

    pub fn height(&self) -> Option<usize> {
        self.size.map(|size| size.sides()[2])
    }

    pub fn is_character(&self) -> bool {
        self.item_type == Some(ItemType::Character)
    }

    pub fn frame_index(&self, node: Node<'_, '_>) -> Option<usize> {
        match self.frames {
            Some(frames) => node.reference("the blueprint", frames, "frame"),
            None => node.index(MAX_FRAMES),
        }
    }

    pub fn layer_name(&self, node: Node<'_, '_>) -> Option<String> {
        let name = read_name(node)?;
        if self.layer_names.is_some_and(|names| !names.contains(&name)) {
            let defect = |_| Defect::Dangling { what: "layer named", name: name.clone() };
            node.under(&rules::BEHAVIOR_UNKNOWN_LAYER).report(defect);
        }
        Some(name)
    }
}
