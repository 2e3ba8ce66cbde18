//! Writes the canonical source.

use super::{SCHEMA, TRAILER_MAGIC, TRAILER_VERSION};
use crate::blueprint::limits::FRAME_MS;
use crate::blueprint::{Frame, Geometry, Grid};

/// The bytes of a source that belong to no frame.
pub(in crate::blueprint) fn fixed_len(colours: usize, layered: bool) -> usize {
    let header = 2 + 3 * 2 + 2 + 3 * colours + 1 + 2;
    header + if layered { TRAILER_MAGIC.len() + 1 } else { 0 }
}

impl Frame {
    /// The bytes that this frame adds to a source, its part of the trailer included.
    pub(in crate::blueprint) fn source_len(&self) -> usize {
        let grid_len = |grid: &Grid| 4 + grid.as_rle().len();
        let layers = self.layers().iter().map(|layer| 2 + layer.name.len() + grid_len(&layer.grid));
        let trailer = if self.layers().is_empty() { 0 } else { 2 + layers.sum::<usize>() };
        4 + grid_len(self.grid()) + trailer
    }
}

impl Geometry {
    /// The length of the canonical source.
    pub fn source_len(&self) -> usize {
        let frames = self.frames.iter().map(Frame::source_len);
        fixed_len(self.palette.len(), self.is_layered()) + frames.sum::<usize>()
    }

    /// The canonical source, byte for byte as the official codec writes it.
    pub fn to_source(&self) -> Vec<u8> {
        let mut out = Vec::with_capacity(self.source_len());
        out.extend(SCHEMA.to_le_bytes());
        for count in self.size.sides().into_iter().chain([self.palette.len()]) {
            out.extend((count as u16).to_le_bytes());
        }
        out.extend(self.palette.iter().flat_map(|colour| colour.0));
        out.push(self.rotations as u8);
        out.extend((self.frames.len() as u16).to_le_bytes());
        for frame in &self.frames {
            out.extend(FRAME_MS.to_le_bytes());
            write_grid(&mut out, frame.grid());
        }
        if self.is_layered() {
            write_trailer(&mut out, &self.frames);
        }
        out
    }
}

fn write_trailer(out: &mut Vec<u8>, frames: &[Frame]) {
    out.extend(TRAILER_MAGIC);
    out.push(TRAILER_VERSION);
    for frame in frames {
        out.extend([frame.layers().len() as u8, frame.active_layer() as u8]);
        for layer in frame.layers() {
            out.extend([u8::from(layer.visible), layer.name.len() as u8]);
            out.extend(layer.name.as_bytes());
            write_grid(out, &layer.grid);
        }
    }
}

fn write_grid(out: &mut Vec<u8>, grid: &Grid) {
    out.extend((grid.as_rle().len() as u32).to_le_bytes());
    out.extend(grid.as_rle());
}
