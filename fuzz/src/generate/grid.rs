//! Single grids as run-length data, and stacks of grids to composite.

use super::Choices;
use super::cells::{cells, sides, split_a_run};
use crate::reference::{self, Blueprint, Layer};

/// Bytes that may or may not be the run-length data of `volume` cells.
#[derive(Debug)]
pub struct Runs {
    pub rle: Vec<u8>,
    pub volume: usize,
}

impl Runs {
    /// An even first byte generates the runs. After an odd one, they are the rest of the input.
    pub fn generate(input: &[u8]) -> Self {
        let mut choices = Choices::new(input);
        let is_raw = choices.flip();
        let error = choices.pick(&[0, 0, 0, 0, 1, -1, 256, 65_536]);
        let rle = if is_raw { choices.rest().to_vec() } else { Self::drawn(&mut choices) };
        let cells: usize = rle.iter().step_by(2).map(|&len| usize::from(len)).sum();
        Self { rle, volume: cells.saturating_add_signed(error) }
    }

    /// A source with these runs as its one frame. If no canvas has the volume, it has one cell.
    pub fn to_source(&self) -> Vec<u8> {
        let floors = (1..=128).flat_map(|x| (1..=128).map(move |y| (x, y)));
        let size = floors
            .map(|(x, y)| [x, y, self.volume / (x * y)])
            .find(|&[x, y, z]| x * y * z == self.volume && (1..=128).contains(&z))
            .unwrap_or([1; 3]);
        let header = [3, size[0], size[1], size[2], 256].map(|field| (field as u16).to_le_bytes());
        let frame = [100, self.rle.len() as u32].map(u32::to_le_bytes);
        [header.as_flattened(), &[0; 3 * 256], &[1, 1, 0], frame.as_flattened(), &self.rle].concat()
    }

    fn drawn(choices: &mut Choices<'_>) -> Vec<u8> {
        // Past 257 full runs, the lengths no longer add up in 16 bits.
        let volume = if choices.one_in(256) { 70_000 } else { sides(choices).iter().product() };
        let colours = choices.pick(&[2, 3, 256]);
        let mut rle = reference::rle::encode(&cells(choices, volume, colours));
        for _ in 0..choices.within(0..=2) {
            split_a_run(choices, &mut rle);
        }
        rle
    }
}

/// Visible layers of one canvas, bottom first.
#[derive(Debug)]
pub struct Stack {
    pub size: [usize; 3],
    pub layers: Vec<Layer>,
}

impl Stack {
    pub fn generate(input: &[u8]) -> Self {
        let choices = &mut Choices::new(input);
        let (size, colours) = (sides(choices), choices.pick(&[3, 2, 256]));
        let layers = (0..choices.pick(&[2, 3, 2, 4, 1, 0, 2, 12])).map(|_| {
            let cells = cells(choices, size.iter().product(), colours);
            Layer { name: String::new(), visible: true, cells }
        });
        Self { size, layers: layers.collect() }
    }

    pub fn volume(&self) -> usize {
        self.size.iter().product()
    }

    /// A blueprint whose one frame is this stack.
    pub fn into_model(self) -> Blueprint {
        let cells = reference::composite(&self.layers, self.volume());
        let frames = vec![reference::Frame { cells, layers: self.layers, active_layer: 0 }];
        Blueprint { size: self.size, palette: vec![[0; 3]; 256], rotations: 1, frames }
    }
}
