//! Every number and reserved word of the blueprint format. All limits are inclusive, and all come from the
//! published format unless they say otherwise.

pub use crate::problem::causes::Budget;

/// Voxels along one side of the canvas.
pub const MAX_SIDE: usize = 128;
/// Voxels along one side of a floor tile.
pub const TILE: usize = 32;
/// Entries in the palette.
pub const MAX_COLOURS: usize = 256;
/// Frames in an item.
pub const MAX_FRAMES: usize = 500;
/// How long every frame lasts.
pub const FRAME_MS: u32 = 100;
/// Frames in one cycle of the world, at whose end `walk` and `idle` start again.
pub const WORLD_TICKS: usize = 16;
/// Layers in a frame.
pub const MAX_LAYERS: usize = 12;
/// Filled cells in a grid that the official CLI still writes as rows.
pub const MAX_SPARSE_CELLS: usize = 4096;

/// Code points in `display_name`.
pub const MAX_DISPLAY_NAME: usize = 80;
/// Code points in the name of a layer, clip, command, state or area.
pub const MAX_NAME: usize = 24;
/// The highest `collision_height`.
pub const MAX_COLLISION_HEIGHT: i64 = 512;
/// The height above which a solid blocks its tiles by default. From the official CLI.
pub const MAX_LOW_SOLID: usize = 24;

/// Entries in each of `clips`, `states`, `interactions` and `areas`.
pub const MAX_ENTRIES: usize = 12;
/// Steps in a state, an object's clip, or the `order` of a character's clip.
pub const MAX_SEQUENCE: usize = 64;
/// Frames that a character's clip owns.
pub const MAX_OWNED_FRAMES: usize = 32;
/// Frames that a character's `walk` or `idle` owns.
pub const MAX_LOCOMOTION_FRAMES: usize = 8;
/// Steps in the `order` of `walk` or `idle`.
pub const MAX_LOCOMOTION_SEQUENCE: usize = 16;
/// The clips that a character plays as it moves and stands.
pub const LOCOMOTION: [&str; 2] = ["walk", "idle"];
/// The words that cannot be a clip's `command`.
pub const RESERVED_COMMANDS: [&str; 5] = ["stand", "stop", "reveal", "walk", "idle"];
/// The highest `repeat` of a clip.
pub const MAX_REPEAT: i64 = 20;
/// The highest ground cut.
pub const MAX_GROUND: usize = 64;
/// Bones in a skeleton.
pub const MAX_BONES: usize = 32;

/// What the official CLI adds to a payload's size for the rest of the request.
pub const REQUEST_OVERHEAD: u64 = 1024;
