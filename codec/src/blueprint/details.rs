//! Everything in a document or a payload that is not voxels.

use serde::ser::SerializeMap;

use super::limits::{MAX_COLLISION_HEIGHT, MAX_DISPLAY_NAME, MAX_LOW_SOLID};
use super::metadata::{self, Behavior, Context, Map, Skeleton, Zone};
use super::{Budget, Grid, ItemType, Measures, budget};
use crate::b64::STANDARD;
use crate::json::{Node, Object};
use crate::{Defect, Rule, Scope, rules};

/// A blueprint's name, type, metadata and place on a server.
///
/// The writers do not check these against the geometry. To check them, read the result back.
#[derive(Clone, Debug, PartialEq)]
pub struct Details {
    /// The name that players see.
    pub display_name: String,
    /// What the item is for.
    pub item_type: ItemType,
    /// The height up to which the item is in the way, in voxels.
    pub collision_height: Option<u16>,
    /// Clips, states and footprints.
    pub behavior: Option<Map<Behavior>>,
    /// Boxes that move with the frames.
    pub zones: Option<Map<Vec<Zone>>>,
    /// The editor's rig.
    pub skeleton: Option<Map<Skeleton>>,
    /// For each cell, its bone's position in the skeleton plus one, or 0.
    pub binding: Option<Grid>,
    /// The item's id on the server.
    pub id: Option<String>,
    /// The revision that was pulled.
    pub revision: Option<String>,
    /// The server that it was pulled from.
    pub server: Option<String>,
}

impl Default for Details {
    /// A solid named `Untitled`.
    fn default() -> Self {
        Self::new("Untitled", ItemType::default())
    }
}

impl Details {
    /// A name and a type, and nothing else.
    pub fn new(display_name: impl Into<String>, item_type: ItemType) -> Self {
        Self {
            display_name: display_name.into(),
            item_type,
            collision_height: None,
            behavior: None,
            zones: None,
            skeleton: None,
            binding: None,
            id: None,
            revision: None,
            server: None,
        }
    }

    /// Whether `name` may be a `display_name`.
    pub fn is_valid_name(name: &str) -> bool {
        !is_blank(name) && name.chars().count() <= MAX_DISPLAY_NAME
    }

    /// The keys that tie a pulled file to its item on a server, with their values.
    pub fn identity(&self) -> [(&'static str, Option<&str>); 3] {
        [("id", &self.id), ("revision", &self.revision), ("server", &self.server)]
            .map(|(key, value)| (key, value.as_deref()))
    }

    pub(super) fn binding_base64(&self) -> Option<String> {
        self.binding.as_ref().map(|binding| STANDARD.encode(&binding.to_cells()))
    }

    /// Writes the members that documents and payloads share, in the official order.
    pub(super) fn serialize_shared<M: SerializeMap>(
        &self,
        map: &mut M,
        binding: Option<&str>,
    ) -> Result<(), M::Error> {
        map.serialize_entry("display_name", &self.display_name)?;
        map.serialize_entry("item_type", self.item_type.as_str())?;
        map.serialize_entry("collision_height", &self.collision_height)?;
        map.serialize_entry("behavior", &self.behavior.as_ref().map(Map::json))?;
        map.serialize_entry("zones", &self.zones.as_ref().map(Map::json))?;
        map.serialize_entry("skeleton", &self.skeleton.as_ref().map(Map::json))?;
        map.serialize_entry("voxel_binding_b64", &binding)
    }
}

/// `keys` are those that the container has.
pub(super) fn read(
    top: Object<'_, '_>,
    keys: &[&str],
    context: Context<'_>,
    measures: &mut Measures,
) -> Option<Details> {
    top.problems().checking(Scope::Envelope);
    let display_name = top.under(&rules::BLUEPRINT_NAME).field("display_name", read_name);
    let item_type = top
        .under(&rules::BLUEPRINT_ITEM_TYPE)
        .field("item_type", |node| node.choice(&ItemType::ALL));
    let collision_height =
        top.under(&rules::BLUEPRINT_COLLISION_HEIGHT).nullable("collision_height", |node| {
            node.integer(0..=MAX_COLLISION_HEIGHT).map(|height| height as u16)
        });
    let [id, revision, server] = ["id", "revision", "server"].map(|key| {
        if !keys.contains(&key) {
            return Some(None);
        }
        top.under(&rules::BLUEPRINT_IDENTITY)
            .nullable(key, |node| node.text(1..=usize::MAX).map(str::to_owned))
    });

    let context = Context { item_type, ..context };
    let mut maps = Maps { top, context, largest: Some(0) };
    let behavior = maps.read("behavior", &rules::BEHAVIOR_SHAPE, metadata::read_behavior);
    let zones = maps.read("zones", &rules::ZONE_SHAPE, metadata::read_zones);
    let skeleton = maps.read("skeleton", &rules::RIG_SHAPE, metadata::read_skeleton);
    (measures.item_type, measures.metadata_bytes) = (item_type, maps.largest);
    let binding =
        top.nullable("voxel_binding_b64", |node| metadata::read_binding(node, top, context));
    warn_of_tall_solid(top, context);

    Some(Details {
        display_name: display_name?,
        item_type: item_type?,
        collision_height: collision_height?,
        behavior: behavior?,
        zones: zones?,
        skeleton: skeleton?,
        binding: binding?,
        id: id?,
        revision: revision?,
        server: server?,
    })
}

fn is_blank(name: &str) -> bool {
    // JavaScript's `trim` differs from Rust's in exactly these two characters.
    name.chars().all(|c| c == '\u{feff}' || c.is_whitespace() && c != '\u{85}')
}

fn read_name(node: Node<'_, '_>) -> Option<String> {
    if is_blank(node.string()?) {
        return node.unexpected("a name that is not blank");
    }
    node.text(1..=MAX_DISPLAY_NAME).map(str::to_owned)
}

/// Reads the three metadata maps, and keeps the size of the largest.
struct Maps<'v, 'p> {
    top: Object<'v, 'p>,
    context: Context<'p>,
    /// `None` if one was too large to be measured.
    largest: Option<u64>,
}

impl Maps<'_, '_> {
    fn read<T>(
        &mut self,
        key: &str,
        rule: &'static Rule,
        read: fn(Node<'_, '_>, Context<'_>) -> Option<T>,
    ) -> Option<Option<Map<T>>> {
        self.top.under(rule).nullable(key, |node| {
            let Some(bytes) = node.value().compact_len() else {
                // Only a map of more values than the budget has bytes is elided.
                self.largest = None;
                return node
                    .under(Budget::Metadata.rule())
                    .refuse(|field| Defect::TooManyValues { field });
            };
            self.largest = self.largest.map(|largest| largest.max(bytes as u64));
            let explain = || (budget::metadata_cause(key, node.value()), node.path().location());
            Budget::Metadata.admits(bytes as u64, node.problems(), explain);
            Some(Map::new(read(node, self.context)?, node.value()))
        })
    }
}

fn warn_of_tall_solid(top: Object<'_, '_>, context: Context<'_>) {
    let footprint = top.value().get("behavior").and_then(|behavior| behavior.get("footprint"));
    if let Some(height) = context.height().filter(|&height| height > MAX_LOW_SOLID)
        && context.item_type == Some(ItemType::Solid)
        && top.non_null("collision_height").is_none()
        && footprint.is_none_or(|footprint| footprint.is_null())
        && !top.problems().contains(&rules::PAYLOAD_BLANK)
    {
        top.get("size")
            .unwrap_or(*top)
            .under(&rules::BLUEPRINT_TALL_SOLID)
            .report(|_| Defect::TallSolid { height });
    }
}

/// Why a key that authors often put at the top level is not allowed there.
pub(super) fn stray_key(key: &str) -> Option<&'static str> {
    if key == "$schema" {
        return Some("by the official CLI; name the schema in your editor's settings");
    }
    super::metadata::BEHAVIOR_KEYS.contains(&key).then_some(r#"here; it belongs inside "behavior""#)
}
