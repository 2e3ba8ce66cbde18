//! Finds what is legal in a blueprint, but cannot be what its author meant.

mod clips;
mod frames;
mod report;
mod rig;
mod states;

use report::Reporter;

use super::{Container, Inspection};
use crate::{Scope, rules};

impl Inspection {
    /// Adds what is legal but cannot have been meant to the problems, such as a gate that can
    /// never open. None of it is an error, and a blueprint that has an error gets none of it.
    ///
    /// ```
    /// use patvox_codec::{blueprint, rules};
    ///
    /// let document = br##"{
    ///     "format": "eggox-blueprint", "version": 1, "display_name": "Air", "item_type": "solid",
    ///     "size": {"x": 2, "y": 2, "z": 2}, "palette": ["#cc8844"], "rotations": 4,
    ///     "frames": [{"voxels": [[0, 0, 0, 0]]}]
    /// }"##;
    /// assert!(blueprint::read_json(document).linted().problems.contains(&rules::BLUEPRINT_EMPTY));
    /// ```
    #[must_use]
    pub fn linted(self) -> Self {
        let Self { problems, container, geometry, details, .. } = &self;
        let is_sound = !problems.has_errors() && !problems.contains(&rules::PAYLOAD_BLANK);
        let Some(geometry) = geometry.as_ref().filter(|_| is_sound) else { return self };
        let reporter = Reporter { problems, container: container.unwrap_or(Container::Source) };
        let behavior = details.as_ref().and_then(|details| details.behavior.as_deref());

        problems.checking(Scope::Valid);
        frames::check(geometry, behavior, reporter);
        if let Some(details) = details {
            clips::check(details, geometry, reporter);
            rig::check(details, reporter);
        }
        if let Some(behavior) = behavior {
            problems.checking(Scope::ValidBehavior);
            states::check(behavior, geometry, reporter);
        }
        self
    }
}
