//! Seeded patterns, catalogues and blueprints.

use std::fmt::Write;

use fastrand::Rng;
use patvox_codec::blueprint::{
    Blueprint, Details, Frame, Geometry, Grid, ItemType, Layer, Rgb, Rotations, Size,
};
use patvox_codec::pattern::Pattern;

pub fn pattern(rng: &mut Rng) -> String {
    let (width, height) = (rng.usize(8..=96), rng.usize(8..=64));
    let words: Vec<_> = (0..height).map(|_| rng.u128(..)).collect();
    Pattern::from_fn(width, height, rng.u8(0..3), |x, y| words[y] >> x & 1 == 1).unwrap().encode()
}

pub fn list(rng: &mut Rng, lines: usize, suffix: &str) -> Vec<u8> {
    String::from_iter((0..lines).map(|_| pattern(rng) + suffix + "\n")).into_bytes()
}

/// One line of JSON, as the game serves it.
pub fn catalogue(rng: &mut Rng, entries: usize, prefix: &str) -> Vec<u8> {
    let palettes = (0..40).map(|n| {
        format!(
            r##""c{n}":{{"name":"c{n}","primaryColor":"#203040","secondaryColor":"#f0{n:04}"}}"##
        )
    });
    let entry = |n| {
        let offers =
            (0..3).map(|k| format!(r#"{{"name":"c{}","isArchived":false}}"#, (n + 13 * k) % 40));
        format!(
            r#""{prefix}{n}":{{"name":"{prefix}{n}","pattern":"{}","product":null,"rarity":"rare","priceSoft":250,"colorPalettes":[{}]}}"#,
            pattern(rng),
            joined(offers)
        )
    };
    format!(
        r#"{{"patterns":{{{}}},"colorPalettes":{{{}}},"flags":{{}}}}"#,
        joined((0..entries).map(entry)),
        joined(palettes)
    )
    .into_bytes()
}

fn joined(parts: impl Iterator<Item = String>) -> String {
    Vec::from_iter(parts).join(",")
}

/// A speckled ball, somewhere on a cubic canvas.
pub fn ball(rng: &mut Rng, side: usize, radius: usize) -> Grid {
    let (centre, colour) = ([(); 3].map(|()| rng.usize(0..side)), rng.u8(1..15));
    let cell = |offset: usize| {
        let at = [offset % side, offset / side % side, offset / side / side];
        let distance: usize =
            at.iter().zip(centre).map(|(at, centre)| at.abs_diff(centre).pow(2)).sum();
        if distance > radius * radius {
            0
        } else {
            colour + u8::from(radius < 20 && rng.u8(..) < 40)
        }
    };
    Grid::from_cells(&Vec::from_iter((0..side.pow(3)).map(cell)))
}

pub fn noise(rng: &mut Rng, side: usize) -> Grid {
    Grid::from_cells(&Vec::from_iter((0..side.pow(3)).map(|_| rng.u8(..16))))
}

pub fn layered(rng: &mut Rng, side: usize, frames: usize, layers: usize) -> Blueprint {
    let mut layer = |number| Layer {
        name: format!("part {number}"),
        visible: true,
        grid: ball(rng, side, side / 5),
    };
    item(
        side,
        (0..frames)
            .map(|_| Frame::layered((0..layers).map(&mut layer).collect(), 0).unwrap())
            .collect(),
    )
}

pub fn flat(side: usize, grids: impl IntoIterator<Item = Grid>) -> Blueprint {
    item(side, grids.into_iter().map(Frame::flat).collect())
}

fn item(side: usize, frames: Vec<Frame>) -> Blueprint {
    let palette = (0..16).map(|shade| Rgb([shade * 16, 128, 255 - shade * 16])).collect();
    let geometry =
        Geometry::new(Size::new(side, side, side).unwrap(), palette, Rotations::Four, frames)
            .unwrap();
    Blueprint { details: Details::new("Specimen", ItemType::Seat), geometry }
}

pub fn pulled(item: &Blueprint) -> Vec<u8> {
    let mut text = Vec::new();
    item.write_document(&mut text).unwrap();
    text
}

pub fn payload(item: &Blueprint) -> Vec<u8> {
    let mut text = Vec::new();
    item.write_payload(&mut text).unwrap();
    text
}

/// A document as a script writes it: compact and sparse, with `frames` before `size`. `edit` may
/// reorder or spoil the rows of each grid.
pub fn scripted(item: &Blueprint, mut edit: impl FnMut(&mut Vec<[u8; 4]>)) -> Vec<u8> {
    let (geometry, size) = (&item.geometry, item.geometry.size());
    let mut voxels = |grid: &Grid| {
        let row = |(offset, index)| {
            let [x, y, z] = size.cell(offset);
            [x, y, z, index]
        };
        let mut rows = grid.voxels().map(row).collect();
        edit(&mut rows);
        format!(r#""voxels":{}"#, serde_json::to_string(&rows).unwrap())
    };
    let frame = |frame: &Frame| match frame.layers() {
        [] => format!("{{{}}}", voxels(frame.grid())),
        layers => {
            let layer = |layer: &Layer| {
                format!(r#"{{"name":"{}","visible":true,{}}}"#, layer.name, voxels(&layer.grid))
            };
            format!(r#"{{"layers":[{}]}}"#, joined(layers.iter().map(layer)))
        }
    };
    let mut text =
        format!(r#"{{"frames":[{}],"rotations":4,"#, joined(geometry.frames().iter().map(frame)));
    let palette = joined(geometry.palette().iter().map(|colour| format!("\"{colour}\"")));
    write!(text, r#""palette":[{palette}],"size":{},"#, serde_json::to_string(&size).unwrap())
        .unwrap();
    (text
        + r#""item_type":"seat","display_name":"Specimen","version":1,"format":"eggox-blueprint"}"#)
        .into_bytes()
}
