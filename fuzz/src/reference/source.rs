//! Binary source v3 and its `EGLY` layers trailer.

use std::ops::RangeInclusive;

use super::model::{
    Blueprint, COLOURS, DURATION_MS, FRAMES, Frame, LAYERS, Layer, MAX_NAME_CHARS,
    MAX_SOURCE_BYTES, ROTATIONS, SIDE, composite, fits_decoded_budget, require,
};
use super::rle;

const SCHEMA: usize = 3;
/// The trailer's magic and its version.
const TRAILER: &[u8] = b"EGLY\x01";

/// Reads a source, or returns `None` if anything in it is an error.
pub fn decode(bytes: &[u8]) -> Option<Blueprint> {
    require(bytes.len() <= MAX_SOURCE_BYTES)?;
    let mut input = Input(bytes);

    require(input.number(2)? == SCHEMA)?;
    let size = [input.within(2, SIDE)?, input.within(2, SIDE)?, input.within(2, SIDE)?];
    let colours = input.within(2, COLOURS)?;
    let palette = input.take(3 * colours)?.as_chunks().0.to_vec();
    let rotations = input.take(1)?[0];
    require(ROTATIONS.contains(&rotations))?;

    let frame_count = input.within(2, FRAMES)?;
    let mut packed = Vec::new();
    for _ in 0..frame_count {
        let duration = input.number(4)?;
        require(duration == DURATION_MS || (duration == 0 && frame_count == 1))?;
        packed.push(PackedFrame { runs: input.counted(4)?, layers: Vec::new(), active_layer: 0 });
    }

    if !input.0.is_empty() {
        require(input.take(TRAILER.len())? == TRAILER)?;
        for frame in &mut packed {
            let layer_count = input.within(1, LAYERS)?;
            frame.active_layer = input.within(1, 0..=layer_count - 1)?;
            for _ in 0..layer_count {
                frame.layers.push(input.layer()?);
            }
        }
        require(input.0.is_empty())?;
    }

    // Nothing has been expanded so far.
    let volume = size.iter().product();
    let grids = packed.iter().map(|frame| 1 + frame.layers.len()).sum();
    require(fits_decoded_budget(grids, volume))?;

    let frames = packed.iter().map(|frame| frame.expand(volume, colours)).collect::<Option<_>>()?;
    Some(Blueprint { size, palette, rotations, frames })
}

/// Writes the canonical source.
pub fn encode(blueprint: &Blueprint) -> Vec<u8> {
    let mut output = Output(Vec::new());
    output.number(2, SCHEMA);
    for side in blueprint.size {
        output.number(2, side);
    }
    output.number(2, blueprint.palette.len());
    output.0.extend(blueprint.palette.as_flattened());
    output.number(1, blueprint.rotations.into());
    output.number(2, blueprint.frames.len());
    for frame in &blueprint.frames {
        output.number(4, DURATION_MS);
        output.counted(4, &rle::encode(&frame.cells));
    }

    if blueprint.frames.iter().any(|frame| !frame.layers.is_empty()) {
        output.0.extend(TRAILER);
        for frame in &blueprint.frames {
            output.number(1, frame.layers.len());
            output.number(1, frame.active_layer);
            for layer in &frame.layers {
                output.number(1, layer.visible.into());
                output.counted(1, layer.name.as_bytes());
                output.counted(4, &rle::encode(&layer.cells));
            }
        }
    }
    output.0
}

/// A frame whose grids are still runs.
struct PackedFrame<'a> {
    runs: &'a [u8],
    layers: Vec<PackedLayer<'a>>,
    active_layer: usize,
}

struct PackedLayer<'a> {
    name: &'a str,
    visible: bool,
    runs: &'a [u8],
}

impl PackedFrame<'_> {
    fn expand(&self, volume: usize, colours: usize) -> Option<Frame> {
        let cells = rle::decode(self.runs, volume, colours)?;
        let mut layers = Vec::new();
        for &PackedLayer { name, visible, runs } in &self.layers {
            let cells = rle::decode(runs, volume, colours)?;
            layers.push(Layer { name: name.to_owned(), visible, cells });
        }
        require(layers.is_empty() || composite(&layers, volume) == cells)?;
        Some(Frame { cells, layers, active_layer: self.active_layer })
    }
}

/// The bytes not yet read. Numbers are little-endian and `width` bytes wide.
struct Input<'a>(&'a [u8]);

impl<'a> Input<'a> {
    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn number(&mut self, width: usize) -> Option<usize> {
        Some(self.take(width)?.iter().rfold(0, |number, &byte| number * 256 + usize::from(byte)))
    }

    fn within(&mut self, width: usize, range: RangeInclusive<usize>) -> Option<usize> {
        self.number(width).filter(|number| range.contains(number))
    }

    /// A length, then that many bytes.
    fn counted(&mut self, width: usize) -> Option<&'a [u8]> {
        let length = self.number(width)?;
        self.take(length)
    }

    fn layer(&mut self) -> Option<PackedLayer<'a>> {
        let visible = self.within(1, 0..=1)? == 1;
        let name = str::from_utf8(self.counted(1)?).ok()?;
        require(name.chars().count() <= MAX_NAME_CHARS)?;
        Some(PackedLayer { name, visible, runs: self.counted(4)? })
    }
}

/// The mirror of [`Input`].
struct Output(Vec<u8>);

impl Output {
    fn number(&mut self, width: usize, number: usize) {
        self.0.extend(&number.to_le_bytes()[..width]);
    }

    fn counted(&mut self, width: usize, bytes: &[u8]) {
        self.number(width, bytes.len());
        self.0.extend(bytes);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two cells, two colours, four rotations and one frame, of which the second cell is filled.
    const PLAIN: &[u8] = b"\x03\0\x02\0\x01\0\x01\0\x02\0\0\0\0\xd9\x8c\x45\x04\x01\0\
                           \x64\0\0\0\x04\0\0\0\x01\0\x01\x01";
    const DURATION_AT: usize = 19;

    fn with_layer(visible: u8) -> Vec<u8> {
        [PLAIN, b"EGLY\x01\x01\0", &[visible], b"\x03lid\x04\0\0\0\x01\0\x01\x01"].concat()
    }

    #[test]
    fn a_source_is_read_field_by_field_and_written_back() {
        let lid = Layer { name: "lid".into(), visible: true, cells: vec![0, 1] };
        for (bytes, layers) in [(PLAIN.to_vec(), vec![]), (with_layer(1), vec![lid])] {
            let blueprint = Blueprint {
                size: [2, 1, 1],
                palette: vec![[0, 0, 0], [0xd9, 0x8c, 0x45]],
                rotations: 4,
                frames: vec![Frame { cells: vec![0, 1], layers, active_layer: 0 }],
            };
            assert_eq!(encode(&blueprint), bytes);
            assert_eq!(decode(&bytes), Some(blueprint));
        }
    }

    #[test]
    fn a_frame_must_show_what_its_layers_show() {
        assert_eq!(decode(&with_layer(0)), None);
    }

    #[test]
    fn a_source_ends_after_its_frames_or_after_its_last_layer() {
        let bytes = [with_layer(1), vec![0]].concat();
        let ends: Vec<_> =
            (0..=bytes.len()).filter(|&end| decode(&bytes[..end]).is_some()).collect();
        assert_eq!(ends, [PLAIN.len(), bytes.len() - 1]);
    }

    #[test]
    fn only_a_lone_frame_may_last_no_time() {
        let mut blueprint = decode(PLAIN).unwrap();
        for accepted in [true, false] {
            let mut bytes = encode(&blueprint);
            bytes[DURATION_AT] = 0;
            assert_eq!(decode(&bytes).is_some(), accepted);
            blueprint.frames.push(blueprint.frames[0].clone());
        }
    }
}
