//! The typed contents of `behavior`, `zones` and `skeleton`.

mod behavior;
mod clips;
mod context;
mod footprint;
mod map;
mod names;
mod rig;
mod states;
mod usage;
mod write;
mod zones;

pub use behavior::Behavior;
pub(super) use behavior::{BEHAVIOR_KEYS, read_behavior};
pub use clips::Clip;
pub(super) use context::Context;
pub use footprint::Footprint;
pub use map::Map;
pub use rig::{Animation, Bone, Keyframe, Skeleton, Track};
pub(super) use rig::{read_binding, read_skeleton};
pub(super) use states::INTERACTION_TRIGGERS;
pub use states::{Action, Interaction, State, Then, Trigger};
pub(super) use usage::{AREA_KINDS, USES};
pub use usage::{Area, AreaKind, Use};
pub(super) use write::behavior_json;
pub(super) use zones::read_zones;
pub use zones::{Zone, ZoneLayer};
