//! Writes a document as the official CLI pulls it.

use std::io::{self, Write};

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{FORMAT, VERSION};
use crate::b64::STANDARD;
use crate::blueprint::limits::{FRAME_MS, MAX_SPARSE_CELLS};
use crate::blueprint::{Blueprint, Frame, Grid, Layer, Rgb, Size};

impl Blueprint {
    /// Writes the document: indented by two spaces, one number to a line, with a final newline.
    ///
    /// It is written as it is made, so give it a buffered writer.
    pub fn write_document(&self, mut out: impl Write) -> io::Result<()> {
        serde_json::to_writer_pretty(&mut out, &OnCanvas(self, self.geometry.size))?;
        out.write_all(b"\n")
    }
}

/// A part of a blueprint, with the size that turns its offsets into coordinates.
struct OnCanvas<'a, T: ?Sized>(&'a T, Size);

impl Serialize for OnCanvas<'_, Blueprint> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self(Blueprint { details, geometry }, size) = self;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("format", FORMAT)?;
        map.serialize_entry("version", &VERSION)?;
        details.serialize_shared(&mut map, details.binding_base64().as_deref())?;
        map.serialize_entry("size", &size)?;
        map.serialize_entry(
            "palette",
            &Vec::from_iter(geometry.palette.iter().map(Rgb::to_string)),
        )?;
        map.serialize_entry("rotations", &(geometry.rotations as u8))?;
        map.serialize_entry("frames", &OnCanvas(geometry.frames(), size))?;
        for (key, value) in details.identity() {
            if let Some(value) = value {
                map.serialize_entry(key, value)?;
            }
        }
        map.end()
    }
}

impl<T> Serialize for OnCanvas<'_, [T]>
where
    for<'a> OnCanvas<'a, T>: Serialize,
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|item| OnCanvas(item, self.1)))
    }
}

impl Serialize for OnCanvas<'_, Frame> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self(frame, size) = self;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("duration_ms", &FRAME_MS)?;
        if frame.layers().is_empty() {
            serialize_grid(&mut map, frame.grid(), size)?;
        } else {
            map.serialize_entry("layers", &OnCanvas(frame.layers(), size))?;
            map.serialize_entry("activeLayer", &frame.active_layer())?;
        }
        map.end()
    }
}

impl Serialize for OnCanvas<'_, Layer> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self(layer, size) = self;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("name", &layer.name)?;
        map.serialize_entry("visible", &layer.visible)?;
        serialize_grid(&mut map, &layer.grid, size)?;
        map.end()
    }
}

impl Serialize for OnCanvas<'_, Grid> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.voxels().map(|(offset, index)| {
            let [x, y, z] = self.1.cell(offset);
            [x, y, z, index]
        }))
    }
}

fn serialize_grid<M: SerializeMap>(map: &mut M, grid: &Grid, size: Size) -> Result<(), M::Error> {
    if grid.filled() <= MAX_SPARSE_CELLS {
        map.serialize_entry("voxels", &OnCanvas(grid, size))
    } else {
        map.serialize_entry("voxels_b64", &STANDARD.encode(&grid.to_cells()))
    }
}
