//! What the rest of a blueprint demands of its metadata.

use super::names::read_name;
use crate::blueprint::limits::MAX_FRAMES;
use crate::blueprint::{ItemType, Measures, Size};
use crate::json::{Node, Value};
use crate::{Defect, rules};

/// What metadata is checked against. Whatever is broken elsewhere in the blueprint is `None`
/// here, and is not held against the metadata as well.
#[derive(Clone, Copy)]
pub(in crate::blueprint) struct Context<'a> {
    pub item_type: Option<ItemType>,
    pub size: Option<Size>,
    pub frames: Option<usize>,
    pub layer_names: Option<&'a [String]>,
    /// The entries of `zones`, unchecked.
    pub zones: &'a [Value<'a>],
}

impl<'a> Context<'a> {
    pub fn new(measures: &Measures, layer_names: Option<&'a [String]>, top: &'a Value<'a>) -> Self {
        let frames = measures.frames.filter(|&frames| frames > 0);
        let zones = top.get("zones").and_then(|map| map.get("zones"));
        let zones = zones.map(Value::items).unwrap_or_default();
        Self { item_type: None, size: measures.size, frames, layer_names, zones }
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
        if let Some(layers) = self.layer_names.filter(|layers| !layers.contains(&name)) {
            let defect =
                |_| Defect::dangling("layer named", &name, layers.iter().map(String::as_str));
            node.under(&rules::BEHAVIOR_UNKNOWN_LAYER).report(defect);
        }
        Some(name)
    }

    /// The name of a layer, or the name or the id of a zone.
    pub fn region(&self, node: Node<'_, '_>) -> Option<String> {
        let mut labels = self.zones.iter().flat_map(|zone| [zone.get("name"), zone.get("id")]);
        if labels.any(|label| label == Some(node.value())) {
            read_name(node)
        } else {
            self.layer_name(node)
        }
    }
}
