//! The voxels of a blueprint: its canvas, palette, frames and layers.

use std::fmt;

use super::limits::{MAX_COLOURS, MAX_FRAMES, MAX_LAYERS, MAX_NAME};
use super::{Grid, Size};

/// A palette entry. It displays as lowercase `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    /// Reads `#RRGGBB`, in either case.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6)?;
        let value =
            digits.chars().try_fold(0, |value, digit| Some(value * 16 + digit.to_digit(16)?))?;
        let [_, red, green, blue] = value.to_be_bytes();
        Some(Self([red, green, blue]))
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// How many views of an item are baked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rotations {
    /// The item looks the same however it is placed.
    One = 1,
    /// One view for each quarter turn.
    Four = 4,
}

impl Rotations {
    pub(super) const EXPECTED: &str = "1 or 4";

    pub(super) fn from_count(count: f64) -> Option<Self> {
        [Self::One, Self::Four].into_iter().find(|&rotations| f64::from(rotations as u8) == count)
    }
}

/// One editable layer of a frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer {
    /// At most 24 characters. Names may be empty and may repeat.
    pub name: String,
    /// Whether the layer is drawn.
    pub visible: bool,
    /// Its voxels.
    pub grid: Grid,
}

impl Layer {
    pub(super) fn composite(volume: usize, layers: &[Self]) -> Grid {
        Grid::composite(
            volume,
            layers.iter().filter(|layer| layer.visible).map(|layer| &layer.grid),
        )
    }
}

/// One pose: a grid, and the layers that it is composed of, if any.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    grid: Grid,
    layers: Vec<Layer>,
    active_layer: usize,
}

/// Why parts do not make a [`Frame`] or a [`Geometry`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages document the variants")]
pub enum GeometryError {
    #[error("a palette has 1 to 256 colours")]
    ColourCount,
    #[error("an item has 1 to 500 frames")]
    FrameCount,
    #[error("a layered frame has 1 to 12 layers")]
    LayerCount,
    #[error("a layer's name has at most 24 characters")]
    LayerName,
    #[error("the active layer must be one of the frame's layers")]
    ActiveLayer,
    #[error("every grid has one index for each cell of the canvas")]
    GridLength,
    #[error("every voxel's index is in the palette")]
    PaletteIndex,
}

fn ensure(holds: bool, error: GeometryError) -> Result<(), GeometryError> {
    if holds { Ok(()) } else { Err(error) }
}

impl Frame {
    /// The name of the one layer that a flat frame gains in a layered blueprint.
    pub const IMPLIED_LAYER: &str = "layer 1";

    /// A frame without layers.
    pub fn flat(grid: Grid) -> Self {
        Self { grid, layers: Vec::new(), active_layer: 0 }
    }

    /// A frame composed of `layers`, bottom first.
    pub fn layered(layers: Vec<Layer>, active_layer: usize) -> Result<Self, GeometryError> {
        ensure((1..=MAX_LAYERS).contains(&layers.len()), GeometryError::LayerCount)?;
        ensure(active_layer < layers.len(), GeometryError::ActiveLayer)?;
        let volume = layers[0].grid.volume();
        for layer in &layers {
            ensure(layer.name.chars().count() <= MAX_NAME, GeometryError::LayerName)?;
            ensure(layer.grid.volume() == volume, GeometryError::GridLength)?;
        }
        Ok(Self { grid: Layer::composite(volume, &layers), layers, active_layer })
    }

    /// A frame whose reader has already checked its parts.
    pub(super) fn from_checked(grid: Grid, layers: Vec<Layer>, active_layer: usize) -> Self {
        Self { grid, layers, active_layer }
    }

    /// What is drawn: the composite of the visible layers, if there are layers.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The layers, bottom first, or none.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The layer that the editor selects.
    pub fn active_layer(&self) -> usize {
        self.active_layer
    }

    pub(super) fn imply_layer(&mut self) {
        if self.layers.is_empty() {
            let name = Self::IMPLIED_LAYER.to_owned();
            self.layers.push(Layer { name, visible: true, grid: self.grid.clone() });
        }
    }

    fn grids(&self) -> impl Iterator<Item = &Grid> {
        [&self.grid].into_iter().chain(self.layers.iter().map(|layer| &layer.grid))
    }
}

/// All that a binary source holds. Either every frame has layers or none has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Geometry {
    pub(super) size: Size,
    pub(super) palette: Vec<Rgb>,
    pub(super) rotations: Rotations,
    pub(super) frames: Vec<Frame>,
}

impl Geometry {
    /// Checks that the parts fit each other. The budgets are not checked until it is read back.
    ///
    /// If any frame has layers, each flat frame becomes one visible layer named `layer 1`.
    pub fn new(
        size: Size,
        palette: Vec<Rgb>,
        rotations: Rotations,
        mut frames: Vec<Frame>,
    ) -> Result<Self, GeometryError> {
        ensure((1..=MAX_COLOURS).contains(&palette.len()), GeometryError::ColourCount)?;
        ensure((1..=MAX_FRAMES).contains(&frames.len()), GeometryError::FrameCount)?;
        for grid in frames.iter().flat_map(Frame::grids) {
            ensure(grid.volume() == size.volume(), GeometryError::GridLength)?;
            ensure(usize::from(grid.max_index()) < palette.len(), GeometryError::PaletteIndex)?;
        }
        if frames.iter().any(|frame| !frame.layers.is_empty()) {
            frames.iter_mut().for_each(Frame::imply_layer);
        }
        Ok(Self { size, palette, rotations, frames })
    }

    /// The canvas.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The colours. Index 0 means an empty cell, whatever its colour.
    pub fn palette(&self) -> &[Rgb] {
        &self.palette
    }

    /// The colour of a voxel with this index, or `None` for an empty cell.
    pub fn colour(&self, index: u8) -> Option<Rgb> {
        self.palette.get(usize::from(index)).copied().filter(|_| index != 0)
    }

    /// How many views are baked.
    pub fn rotations(&self) -> Rotations {
        self.rotations
    }

    /// The frames, of which there is at least one.
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// Whether the frames have layers.
    pub fn is_layered(&self) -> bool {
        !self.frames[0].layers.is_empty()
    }
}
