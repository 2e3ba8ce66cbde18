//! The document: the JSON file that authors edit.

mod frames;
mod lift;
mod parse;
mod read;
mod scan;
mod write;

pub(super) use parse::{Part, with_parsed};
pub(super) use read::inspect;

/// The value of a document's `format` key.
pub(super) const FORMAT: &str = "eggox-blueprint";
pub(super) const VERSION: u8 = 1;

/// Every top-level key, in the order of a pulled file.
pub(super) const KEYS: &[&str] = &[
    "format",
    "version",
    "display_name",
    "item_type",
    "collision_height",
    "behavior",
    "zones",
    "skeleton",
    "voxel_binding_b64",
    "size",
    "palette",
    "rotations",
    "frames",
    "id",
    "revision",
    "server",
];
