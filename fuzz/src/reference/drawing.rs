//! Draws voxels as a painter would: one cube at a time, from the back.

use std::collections::BTreeMap;

use super::Blueprint;

/// Pixels to half the width of a cube. At this zoom, no pixel's centre is on an edge.
pub const ZOOM: i32 = 4;

/// The colour of each pixel that the frame covers, with the top left of them all at the origin.
/// The item is turned clockwise by so many `quarters`.
pub fn isometric(model: &Blueprint, frame: usize, quarters: usize) -> BTreeMap<[u32; 2], [u8; 3]> {
    let [width, depth, _] = model.size;
    let filled = model.frames[frame].cells.iter().enumerate().filter(|&(_, &index)| index != 0);
    let mut cubes = Vec::from_iter(filled.map(|(at, &index)| {
        let [x, y, z] = [at % width, at / width % depth, at / width / depth].map(|it| it as i32);
        let [x, y] = (0..quarters).fold([x, y], |[x, y], _| [-y, x]);
        (
            x + y + z,
            [ZOOM * (x - y), ZOOM * (x + y) / 2 - ZOOM * z],
            model.palette[usize::from(index)],
        )
    }));
    cubes.sort();
    let corner = [0, 1].map(|axis| cubes.iter().map(|cube| cube.1[axis]).min().unwrap_or(0));

    let mut pixels = BTreeMap::new();
    for (_, [left, top], colour) in cubes {
        for (x, y) in (0..2 * ZOOM).flat_map(|x| (0..2 * ZOOM).map(move |y| (x, y))) {
            let [across, down] =
                [x, y].map(|pixel| (f64::from(pixel) + 0.5) / f64::from(ZOOM) - 1.0);
            let light = match down + across.abs() / 2.0 {
                _ if down.abs() + across.abs() / 2.0 > 1.0 => continue,
                ..0.0 => 100,
                _ if across < 0.0 => 80,
                _ => 60,
            };
            let at = [left - corner[0] + x, top - corner[1] + y].map(|it| it as u32);
            pixels.insert(at, colour.map(|channel| (u16::from(channel) * light / 100) as u8));
        }
    }
    pixels
}
