//! Valid geometry, as the reference holds it.

use super::Choices;
use super::cells::{self, cells, speckle};
use crate::reference::{self, Blueprint, Frame, Layer};

/// The cells that the frames of a case, or the layers of a frame, share out among them.
const CELLS: usize = 40_000;

pub const IMPLIED_LAYER: &str = "layer 1";

pub fn layered(choices: &mut Choices<'_>) -> Blueprint {
    generate(choices, true, 1)
}

/// A model of a few dozen cells, for oracles that spend long on each.
pub fn small_model(choices: &mut Choices<'_>) -> Blueprint {
    let (size, is_layered) = ([(); 3].map(|()| choices.within(1..=5)), choices.flip());
    let grid = |choices: &mut Choices<'_>| cells(choices, size.iter().product(), 3);
    let frames = choices.list(1..=3, |choices| match is_layered {
        true => layered_frame(choices, 3, grid),
        false => Frame { cells: grid(choices), layers: Vec::new(), active_layer: 0 },
    });
    Blueprint { size, palette: vec![[0; 3], [200, 100, 50], [15, 255, 99]], rotations: 4, frames }
}

pub fn generate(choices: &mut Choices<'_>, layered: bool, least_frames: usize) -> Blueprint {
    // Three frames of speckle on this canvas take the parallel path, as JSON and as a source.
    // Two ordinary frames follow them, so that sparse rows take it too.
    let parallel = choices.one_in(256) && choices.one_in(4);
    let size = if parallel { [64, 64, 16] } else { cells::sides(choices) };
    let colours = if parallel { 255 } else { choices.pick(&[3, 2, 2, 4, 4, 5, 1, 16, 129, 256]) };
    let volume: usize = size.iter().product();
    let most_frames = if choices.one_in(16) { 500 } else { 12 };
    let frames = match parallel {
        true => 5,
        false => choices.few(least_frames..=(CELLS / volume).clamp(3, most_frames)),
    };
    let most_layers = (CELLS / volume / frames).clamp(3, 12);

    let grid = |choices: &mut Choices<'_>, frame| match parallel && frame < 3 {
        true => speckle(choices, volume, colours),
        false => cells(choices, volume, colours),
    };
    let frames = Vec::from_iter((0..frames).map(|frame| match layered {
        true => layered_frame(choices, most_layers, |choices| grid(choices, frame)),
        false => Frame { cells: grid(choices, frame), layers: Vec::new(), active_layer: 0 },
    }));
    let mut noise = choices.noise();
    let palette = (0..colours).map(|_| [(); 3].map(|()| noise.below(256) as u8)).collect();
    Blueprint { size, palette, rotations: choices.pick(&[4, 1]), frames }
}

fn layered_frame(
    choices: &mut Choices<'_>,
    most_layers: usize,
    grid: impl Fn(&mut Choices<'_>) -> Vec<u8>,
) -> Frame {
    let layers = choices.list(1..=most_layers, |choices| Layer {
        name: if choices.flip() { choices.text(0..=24) } else { IMPLIED_LAYER.to_owned() },
        visible: !choices.one_in(4),
        cells: grid(choices),
    });
    let cells = reference::composite(&layers, layers[0].cells.len());
    Frame { cells, active_layer: choices.index(layers.len()), layers }
}
