//! Several frames of a blueprint, drawn in one rectangle so that nothing jumps between them.

use patvox_codec::blueprint::limits::MAX_COLOURS;
use patvox_codec::blueprint::{Geometry, Rgb};

use super::{Bounds, Image, Rotation, View};

/// Some frames of an item, or of a character and what it wears.
#[derive(Clone, Debug)]
pub struct Film {
    views: Vec<View>,
    bounds: Bounds,
    palette: Vec<Rgb>,
}

impl Film {
    /// # Panics
    ///
    /// If `item` or `worn` lacks one of the `frames`, or they differ in size.
    pub fn new(
        item: &Geometry,
        worn: Option<&Geometry>,
        frames: &[usize],
        rotation: Rotation,
    ) -> Self {
        let view = |geometry: &Geometry, frame: usize| {
            View::new(geometry.size(), &geometry.frames()[frame].grid().to_cells(), rotation)
        };
        let views = Vec::from_iter(frames.iter().map(|&frame| match worn {
            Some(worn) => view(item, frame).wearing(&view(worn, frame)),
            None => view(item, frame),
        }));
        let bounds = views.iter().filter_map(View::bounds).reduce(Bounds::union);
        let mut palette = item.palette().to_vec();
        if let Some(worn) = worn {
            palette.resize(MAX_COLOURS, Rgb([0; 3]));
            palette.extend(worn.palette());
        }
        Self { views, bounds: bounds.unwrap_or(Bounds::ONE_VOXEL), palette }
    }

    /// The same film in white, for a terminal whose shades must go to telling the faces apart.
    #[must_use]
    pub fn unpainted(mut self) -> Self {
        self.palette.fill(Rgb([u8::MAX; 3]));
        self
    }

    /// The smallest rectangle around the voxels of all the frames.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Draws each frame, at `zoom` pixels to a unit.
    pub fn images(&self, zoom: f32) -> impl ExactSizeIterator<Item = Image> {
        self.views.iter().map(move |view| view.draw(&self.palette, self.bounds, zoom))
    }
}
