//! The geometry of a document, in any of the forms that an author may choose.

use serde_json::{Value, json};

use super::model::IMPLIED_LAYER;
use super::{Choices, Optional as _, base64};
use crate::reference::{Blueprint, Frame};

/// A little over the most that the official CLI writes as rows. More would only be slow.
const MOST_ROWS: usize = 5000;

pub fn document(choices: &mut Choices<'_>, model: &Blueprint) -> Value {
    let [x, y, z] = model.size;
    let colour = |&[red, green, blue]: &[u8; 3]| format!("#{red:02x}{green:02X}{blue:02x}");
    let last = model.frames.len() - 1;
    let frames = model.frames.iter().enumerate().map(|(position, frame)| {
        // The last frame keeps its layers, which gives each flat frame its implied one.
        let flat =
            frame.layers.is_empty() || position < last && is_implied(frame) && choices.flip();
        self::frame(choices, model, frame, flat)
    });
    let mut document = json!({
        "format": "eggox-blueprint",
        "version": 1,
        "size": { "x": x, "y": y, "z": z },
        "palette": Vec::from_iter(model.palette.iter().map(colour)),
        "rotations": model.rotations,
    });
    document["frames"] = frames.collect();
    document
}

fn is_implied(frame: &Frame) -> bool {
    matches!(&frame.layers[..], [only] if only.visible && only.name == IMPLIED_LAYER)
}

fn frame(choices: &mut Choices<'_>, model: &Blueprint, frame: &Frame, flat: bool) -> Value {
    let mut json = json!({});
    if flat {
        json = grid(choices, model, &frame.cells);
    } else {
        let layers = frame.layers.iter().map(|layer| {
            let mut json = grid(choices, model, &layer.cells);
            json["name"] = json!(layer.name);
            json["visible"] = json!(layer.visible);
            json
        });
        json["layers"] = layers.collect();
    }
    json.optional(choices, "duration_ms", |_| 100);
    match frame.active_layer {
        0 => json.nullable(choices, "activeLayer", |_| 0),
        active => json["activeLayer"] = json!(active),
    }
    json
}

fn grid(choices: &mut Choices<'_>, model: &Blueprint, cells: &[u8]) -> Value {
    if choices.flip() || cells.iter().filter(|&&index| index != 0).count() > MOST_ROWS {
        return json!({ "voxels_b64": base64(cells) });
    }
    // One cell may be listed even if it is empty.
    let cleared = choices.index(2 * cells.len());
    let [width, depth, _] = model.size;
    let mut rows = Vec::from_iter(
        (cells.iter().enumerate())
            .filter(|&(at, &index)| index != 0 || at == cleared)
            .map(|(at, &index)| json!([at % width, at / width % depth, at / width / depth, index])),
    );
    if choices.flip() {
        choices.noise().shuffle(&mut rows);
    }
    Value::from_iter([("voxels", rows)])
}
