//! Eggox voxel blueprints, in their three containers: the document that authors edit, the
//! payload that is uploaded, and the binary source inside the payload.
//!
//! [`read_json`] and [`read_source`] never fail: they return an [`Inspection`] with every
//! independent problem, and with whatever could be read. The writers produce the same bytes as
//! the official codec.
//!
//! ```
//! use patvox_codec::blueprint::{self, Blueprint, Details, Frame, Geometry, Grid, ItemType, Rgb};
//! use patvox_codec::blueprint::{Rotations, Size};
//!
//! let size = Size::new(2, 1, 2).expect("each side is from 1 to 128");
//! let palette = vec![Rgb([0, 0, 0]), Rgb([0xcc, 0x88, 0x44])];
//! let frames = vec![Frame::flat(Grid::from_cells(&[1, 1, 0, 1]))];
//! let geometry = Geometry::new(size, palette, Rotations::Four, frames)?;
//! let step = Blueprint { details: Details::new("Step", ItemType::Solid), geometry };
//!
//! let mut payload = Vec::new();
//! step.write_payload(&mut payload)?;
//! assert_eq!(blueprint::read_json(&payload).into_blueprint(), Ok(step));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assembly;
mod budget;
mod details;
mod document;
mod edit;
mod envelope;
mod geometry;
mod grid;
mod host;
mod inspection;
mod item_type;
pub mod limits;
mod lint;
mod measures;
pub mod metadata;
mod model;
mod payload;
mod schema;
mod size;
mod source;

pub use details::Details;
pub use edit::{EditError, FrameEdit};
pub use envelope::{
    evidence, is_top_level_key, read_document, read_geometry, read_if_marked, read_json,
    read_payload, read_text,
};
pub use geometry::{Frame, Geometry, GeometryError, Layer, Rgb, Rotations};
pub use grid::{Grid, RleError};
pub use host::Outline;
pub use inspection::{Container, Inspection};
pub use item_type::ItemType;
pub use limits::Budget;
pub use measures::Measures;
pub use model::Blueprint;
pub use schema::json_schema;
pub use size::Size;
pub use source::{SCHEMA, read_source, source_evidence};

use crate::b64::STANDARD;
pub use crate::problem::oddity::{Misfit, Oddity};

/// The canonical spelling of a blueprint's base64 string, if spare bits are its only fault.
///
/// ```
/// use patvox_codec::blueprint::zero_spare_bits;
///
/// assert_eq!(zero_spare_bits("AQJ=").as_deref(), Some("AQI="));
/// assert_eq!(zero_spare_bits("AQI="), None);
/// ```
pub fn zero_spare_bits(base64: &str) -> Option<String> {
    let (bytes, spare_bits) = STANDARD.decode_to_vec(base64).ok()?;
    spare_bits.then(|| STANDARD.encode(&bytes))
}
