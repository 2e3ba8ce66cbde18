//! A reader of the pictures that `patvox` draws, and blueprints to draw.

use std::io::Cursor;

use serde_json::{Value, json};

use crate::support::document;

pub type Pixel = [u8; 4];

pub struct Png {
    pub width: usize,
    pub pixels: Vec<Pixel>,
}

impl Png {
    pub fn decode(bytes: &[u8]) -> Self {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::ALPHA);
        let mut reader = decoder.read_info().unwrap();
        let mut rgba = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut rgba).unwrap().width as usize;
        Self { width, pixels: rgba.as_chunks().0.to_vec() }
    }

    pub fn at(&self, x: usize, y: usize) -> Pixel {
        self.pixels[y * self.width..][..self.width][x]
    }
}

/// A document in red, green, blue and white, with the sparse rows of each frame.
pub fn model([x, y, z]: [u8; 3], frames: &[&[[u8; 4]]]) -> Value {
    document(json!({
        "size": {"x": x, "y": y, "z": z},
        "palette": ["#000000", "#c80000", "#00c800", "#0000c8", "#c8c8c8"],
        "frames": Vec::from_iter(frames.iter().map(|rows| json!({"voxels": rows}))),
    }))
}
