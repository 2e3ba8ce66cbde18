//! Compiles the geometry of a blueprint document.

use std::ops::RangeInclusive;

use serde_json::{Map, Value};

use super::model::{
    Blueprint, COLOURS, DURATION_MS, FRAMES, Frame, LAYERS, Layer, MAX_NAME_CHARS,
    MAX_SOURCE_BYTES, ROTATIONS, SIDE, composite, fits_decoded_budget, require,
};
use super::{base64, json, source};

type Object = Map<String, Value>;

/// What the document's source would hold, or `None` if its geometry has an error.
///
/// Only `size`, `palette`, `rotations` and `frames` are judged; other top-level keys are ignored.
pub fn compile(document: &Value) -> Option<Blueprint> {
    let sides = object(document.get("size")?, &["x", "y", "z"])?;
    let side = |axis| integer(sides.get(axis)?, SIDE);
    let size = [side("x")?, side("y")?, side("z")?];
    let palette: Vec<_> =
        array(document.get("palette")?, COLOURS)?.iter().map(colour).collect::<Option<_>>()?;
    let rotations = integer(document.get("rotations")?, 0..=255)? as u8;
    require(ROTATIONS.contains(&rotations))?;

    let frames = array(document.get("frames")?, FRAMES)?;
    let has_trailer = frames.iter().any(|frame| frame.get("layers").is_some());
    let canvas = Canvas { size, colours: palette.len(), has_trailer };
    let grids = frames.iter().map(|frame| canvas.grids_in(frame)).sum();
    require(fits_decoded_budget(grids, canvas.volume()))?;

    let frames = frames.iter().map(|frame| canvas.frame(frame)).collect::<Option<_>>()?;
    let blueprint = Blueprint { size, palette, rotations, frames };
    require(source::encode(&blueprint).len() <= MAX_SOURCE_BYTES)?;
    Some(blueprint)
}

/// What all the frames of a document share.
struct Canvas {
    size: [usize; 3],
    colours: usize,
    has_trailer: bool,
}

impl Canvas {
    fn volume(&self) -> usize {
        self.size.iter().product()
    }

    /// How many grids the frame takes in the source.
    fn grids_in(&self, frame: &Value) -> usize {
        match frame["layers"].as_array() {
            Some(layers) => 1 + layers.len(),
            None if self.has_trailer => 2,
            None => 1,
        }
    }

    fn frame(&self, frame: &Value) -> Option<Frame> {
        let frame =
            object(frame, &["duration_ms", "voxels", "voxels_b64", "layers", "activeLayer"])?;
        if let Some(duration) = frame.get("duration_ms") {
            integer(duration, DURATION_MS..=DURATION_MS)?;
        }

        let mut layers = match frame.get("layers") {
            Some(layers) => {
                require(!frame.contains_key("voxels") && !frame.contains_key("voxels_b64"))?;
                array(layers, LAYERS)?.iter().map(|it| self.layer(it)).collect::<Option<_>>()?
            }
            None => vec![Layer { name: "layer 1".into(), visible: true, cells: self.grid(frame)? }],
        };
        let active_layer = match frame.get("activeLayer") {
            None | Some(Value::Null) => 0,
            Some(index) => integer(index, 0..=layers.len() - 1)?,
        };

        let cells = composite(&layers, self.volume());
        if !self.has_trailer {
            layers.clear();
        }
        Some(Frame { cells, layers, active_layer })
    }

    fn layer(&self, layer: &Value) -> Option<Layer> {
        let layer = object(layer, &["name", "visible", "voxels", "voxels_b64"])?;
        let name = layer.get("name")?.as_str()?;
        require(name.chars().count() <= MAX_NAME_CHARS)?;
        let visible = layer.get("visible")?.as_bool()?;
        Some(Layer { name: name.to_owned(), visible, cells: self.grid(layer)? })
    }

    /// The one grid of a frame or a layer.
    fn grid(&self, owner: &Object) -> Option<Vec<u8>> {
        match (owner.get("voxels"), owner.get("voxels_b64")) {
            (Some(rows), None) => self.sparse(rows.as_array()?),
            (None, Some(text)) => self.dense(text.as_str()?),
            _ => None,
        }
    }

    fn sparse(&self, rows: &[Value]) -> Option<Vec<u8>> {
        let [size_x, size_y, size_z] = self.size;
        let mut cells = vec![0; self.volume()];
        let mut listed = vec![false; self.volume()];
        for row in rows {
            let [x, y, z, index] = &row.as_array()?[..] else { return None };
            let x = integer(x, 0..=size_x - 1)?;
            let y = integer(y, 0..=size_y - 1)?;
            let z = integer(z, 0..=size_z - 1)?;
            let offset = x + size_x * (y + size_y * z);
            require(!listed[offset])?;
            listed[offset] = true;
            cells[offset] = integer(index, 0..=self.colours - 1)? as u8;
        }
        Some(cells)
    }

    fn dense(&self, text: &str) -> Option<Vec<u8>> {
        let cells = base64::decode_standard(text)?;
        require(cells.len() == self.volume())?;
        require(cells.iter().all(|&index| usize::from(index) < self.colours))?;
        Some(cells)
    }
}

fn object<'a>(value: &'a Value, known_keys: &[&str]) -> Option<&'a Object> {
    value.as_object().filter(|object| object.keys().all(|key| known_keys.contains(&key.as_str())))
}

fn array(value: &Value, lengths: RangeInclusive<usize>) -> Option<&Vec<Value>> {
    value.as_array().filter(|items| lengths.contains(&items.len()))
}

fn integer(value: &Value, range: RangeInclusive<usize>) -> Option<usize> {
    usize::try_from(json::integer(value)?).ok().filter(|integer| range.contains(integer))
}

fn colour(value: &Value) -> Option<[u8; 3]> {
    let digits = value.as_str()?.strip_prefix('#')?;
    require(digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit()))?;
    let [_, rgb @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(rgb)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn compile_frames(side: usize, frames: Value) -> Option<Blueprint> {
        compile(&json!({
            "size": { "x": side, "y": side, "z": side },
            "palette": ["#000000", "#D98c45"],
            "rotations": 4,
            "frames": frames,
        }))
    }

    #[test]
    fn the_small_block_fills_two_cells() {
        let block = compile_frames(4, json!([{ "voxels": [[1, 1, 1, 1], [1, 1.0, -0.0, 1]] }]));
        let block = block.unwrap();
        assert_eq!(block.palette[1], [0xd9, 0x8c, 0x45]);
        assert_eq!(block.frames[0].layers, []);
        assert!(source::encode(&block).ends_with(&[5, 0, 1, 1, 15, 0, 1, 1, 42, 0]));
    }

    #[test]
    fn one_layered_frame_gives_every_frame_a_layer() {
        let hidden = json!({ "name": "", "visible": false, "voxels_b64": "AQ==" });
        let frames = json!([{ "layers": [hidden], "activeLayer": null }, { "voxels_b64": "AQ==" }]);
        let blueprint = compile_frames(1, frames).unwrap();
        assert_eq!(blueprint.frames[0].cells, [0]);
        assert_eq!(blueprint.frames[1].layers[0].name, "layer 1");
        assert_eq!(source::decode(&source::encode(&blueprint)), Some(blueprint));
    }

    #[test]
    fn a_frame_with_one_defect_is_refused() {
        for frame in [
            json!({}),
            json!({ "voxels": [], "voxels_b64": null }),
            json!({ "voxels": [], "duration_ms": null }),
            json!({ "voxels": [], "activeLayer": 1 }),
            json!({ "voxels": [], "speed": 2 }),
            json!({ "voxels": [[0, 0, 0, 0], [0, 0, 0, 0]] }),
            json!({ "voxels": [[0, 0, 1, 1]] }),
            json!({ "voxels": [[0, 0, 0.5, 1]] }),
            json!({ "voxels_b64": "Ag==" }),
            json!({ "layers": [] }),
        ] {
            assert_eq!(compile_frames(1, json!([frame])), None, "{frame}");
        }
    }

    #[test]
    fn thirty_three_of_the_largest_grids_are_over_budget() {
        let frames = vec![json!({ "voxels": [] }); 33];
        assert!(compile_frames(128, frames.into()).is_none());
    }
}
