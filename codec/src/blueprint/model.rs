//! A blueprint as a whole.

use super::{Details, Geometry};

/// A whole blueprint.
#[derive(Clone, Debug, PartialEq)]
pub struct Blueprint {
    /// Everything but the voxels.
    pub details: Details,
    /// The voxels: all that a binary source holds.
    pub geometry: Geometry,
}
