//! A blueprint as a whole.

use super::metadata::{self, Behavior, Context, Map};
use super::{Details, Geometry};
use crate::json::{Node, Path};
use crate::{Invalid, Problems, rules};

/// A whole blueprint.
#[derive(Clone, Debug, PartialEq)]
pub struct Blueprint {
    /// Everything but the voxels.
    pub details: Details,
    /// The voxels: all that a binary source holds.
    pub geometry: Geometry,
}

impl Blueprint {
    /// The same blueprint with these clips, states and footprint, if they break no rule.
    ///
    /// ```
    /// use patvox_codec::blueprint::metadata::{Action, Behavior, State, Then, Trigger, Use};
    /// use patvox_codec::blueprint::{Blueprint, Details, Frame, Geometry, Grid, ItemType};
    /// use patvox_codec::blueprint::{Rgb, Rotations, Size};
    ///
    /// let size = Size::new(1, 1, 1).expect("each side is from 1 to 128");
    /// let palette = vec![Rgb([0, 0, 0]), Rgb([60, 60, 60]), Rgb([255, 240, 160])];
    /// let frames = [1, 2].map(|colour| Frame::flat(Grid::from_cells(&[colour])));
    /// let geometry = Geometry::new(size, palette, Rotations::One, frames.into())?;
    /// let lamp = Blueprint { details: Details::new("Lamp", ItemType::Solid), geometry };
    ///
    /// let state = |name: &str, frame| State::Frames {
    ///     name: name.to_owned(),
    ///     frames: vec![frame],
    ///     then: Then::Loop,
    ///     on: vec![(Trigger::Click, Action::Next)],
    ///     walk: None,
    /// };
    /// let lamp = lamp.with_behavior(&Behavior {
    ///     used_by: Some(Use::Click),
    ///     states: vec![state("off", 0), state("lit", 1)],
    ///     ..Behavior::default()
    /// })?;
    /// lamp.write_document(std::io::sink())?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_behavior(mut self, behavior: &Behavior) -> Result<Self, Invalid> {
        let size = self.geometry.size();
        let context = Context {
            item_type: Some(self.details.item_type),
            size: Some(size),
            frames: Some(self.geometry.frames().len()),
            // An unknown layer is only a warning.
            layer_names: None,
            zones: &[],
        };
        let (json, problems) = (metadata::behavior_json(behavior, size), Problems::default());
        let path = Path::Key(&Path::Root, "behavior");
        let node = Node::new(&json, path, &rules::BEHAVIOR_SHAPE, &problems);
        match metadata::read_behavior(node, context).filter(|_| !problems.has_errors()) {
            Some(checked) => self.details.behavior = Some(Map::new(checked, &json)),
            None => return Err(Invalid(problems.into_vec())),
        }
        Ok(self)
    }
}
