//! The typed contents of `behavior`, `zones` and `skeleton`.

mod behavior;
mod clips;
mod machine;
mod rig;
mod states;
mod zones;

use std::ops::Deref;

pub(super) use behavior::read_behavior;
pub use behavior::{Area, AreaKind, Behavior, Footprint, Use};
pub use clips::Clip;
use foldhash::{HashMap, HashSet};
pub use rig::{Animation, Bone, Keyframe, Skeleton, Track};
pub(super) use rig::{read_binding, read_skeleton};
pub use states::{Action, Interaction, State, Then, Trigger};
pub use zones::Zone;
pub(super) use zones::read_zones;

use super::limits::{MAX_FRAMES, MAX_NAME};
use super::{ItemType, Measures, Size};
use crate::json::{Node, Value};
use crate::{Defect, Quoted, rules};

/// A metadata map: its typed contents, which it derefs to, and its JSON.
///
/// The JSON is what gets written, since it alone keeps key order and the editor's own keys.
#[derive(Clone, Debug, PartialEq)]
pub struct Map<T> {
    typed: T,
    json: Value<'static>,
}

impl<T> Map<T> {
    pub(super) fn new(typed: T, json: &Value<'_>) -> Self {
        Self { typed, json: json.to_static() }
    }

    /// The map as it was read.
    pub fn json(&self) -> &Value<'static> {
        &self.json
    }
}

impl<T> Deref for Map<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.typed
    }
}

/// What metadata is checked against. Whatever is broken elsewhere in the blueprint is `None`
/// here, and is not held against the metadata as well.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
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

    fn is_character(&self) -> bool {
        self.item_type == Some(ItemType::Character)
    }

    fn frame_index(&self, node: Node<'_, '_>) -> Option<usize> {
        match self.frames {
            Some(frames) => node.reference("the blueprint", frames, "frame"),
            None => node.index(MAX_FRAMES),
        }
    }

    fn layer_name(&self, node: Node<'_, '_>) -> Option<String> {
        let name = read_name(node)?;
        if self.layer_names.is_some_and(|names| !names.contains(&name)) {
            let defect = |_| Defect::Dangling { what: "layer named", name: name.clone() };
            node.under(&rules::BEHAVIOR_UNKNOWN_LAYER).report(defect);
        }
        Some(name)
    }
}

fn read_name(node: Node<'_, '_>) -> Option<String> {
    node.text(1..=MAX_NAME).map(str::to_owned)
}

fn read_string(node: Node<'_, '_>) -> Option<String> {
    node.string().map(str::to_owned)
}

/// Reports each string that was seen before.
struct Unique<'v> {
    what: &'static str,
    seen: HashSet<&'v str>,
}

impl<'v> Unique<'v> {
    fn new(what: &'static str) -> Self {
        Self { what, seen: HashSet::default() }
    }

    fn claim(&mut self, node: Node<'v, '_>) {
        if let Some(name) = node.value().as_str().filter(|name| !self.seen.insert(name)) {
            node.report(|_| Defect::Repeated { what: self.what, found: Quoted(name).to_string() });
        }
    }
}

/// The names that a list declares, for resolving references even if its entries have faults.
struct Declared<'v> {
    what: &'static str,
    /// A name that is declared twice has no one position.
    positions: HashMap<&'v str, Option<usize>>,
    /// If some entry has no readable name, any reference may mean it.
    is_complete: bool,
}

impl<'v> Declared<'v> {
    fn new(what: &'static str, list: Option<&'v Value<'v>>, key: &str) -> Self {
        let mut is_complete = matches!(list, None | Some(Value::Null | Value::Array(_)));
        let mut positions = HashMap::default();
        for (position, entry) in list.map(Value::items).unwrap_or_default().iter().enumerate() {
            match entry.get(key).and_then(Value::as_str) {
                Some(name) => {
                    positions.entry(name).and_modify(|one| *one = None).or_insert(Some(position));
                }
                None => is_complete = false,
            }
        }
        Self { what, positions, is_complete }
    }

    /// The position of the one entry that `node` names.
    fn resolve(&self, node: Node<'_, '_>) -> Option<usize> {
        let name = node.string()?;
        match self.positions.get(name) {
            None if self.is_complete => {
                node.refuse(|_| Defect::Dangling { what: self.what, name: name.to_owned() })
            }
            position => *position?,
        }
    }
}
