//! What reading a blueprint yields.

use super::{Blueprint, Details, Geometry, Measures};
use crate::json::Value;
use crate::{Invalid, Problems};

/// The three ways to store a blueprint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    /// The JSON file that authors edit.
    Document,
    /// The JSON that is uploaded: metadata, and the source in base64.
    Payload,
    /// Binary source v3, which has no metadata.
    Source,
}

/// Everything that was learnt from reading a blueprint, valid or not.
#[derive(Clone, Debug, Default)]
pub struct Inspection {
    /// The container, unless the JSON is too broken to tell.
    pub container: Option<Container>,
    /// What is wrong.
    pub problems: Problems,
    /// Sizes and counts.
    pub measures: Measures,
    /// Whether the geometry breaks no rule, its budgets aside.
    pub decodes: bool,
    /// The geometry, if it is unambiguous and its canonical source is within the budgets.
    pub geometry: Option<Geometry>,
    /// The metadata, if the container has any and all of it could be read.
    pub details: Option<Details>,
    /// The binary that a payload carries, as it was given.
    pub embedded_source: Option<Vec<u8>>,
    /// The top-level members as they were written, if they could not be read into `details`.
    #[doc(hidden)]
    pub unread: Value<'static>,
}

impl Inspection {
    /// The blueprint of a document or payload, or all its problems if any is an error.
    ///
    /// A source has no metadata, and is given [`Details::default`].
    pub fn into_blueprint(self) -> Result<Blueprint, Invalid> {
        match self.geometry {
            Some(geometry) if !self.problems.has_errors() => {
                Ok(Blueprint { details: self.details.unwrap_or_default(), geometry })
            }
            _ => Err(Invalid(self.problems.into_vec())),
        }
    }
}

/// An inspection of the geometry alone, with what the metadata is checked against.
#[derive(Default)]
pub(super) struct Voxels {
    pub inspection: Inspection,
    /// The names of all layers, unless some could not be read.
    pub layer_names: Option<Vec<String>>,
}
