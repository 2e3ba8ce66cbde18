//! What the tests of `show` and of the pages share: a folder to run in, and a reader of pictures.

use std::fs;
use std::io::Cursor;
use std::process::Command;

use tempfile::TempDir;

pub type Pixel = [u8; 4];

pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    /// Standard output, then standard error.
    pub text: String,
}

#[derive(Debug, PartialEq)]
pub struct Png {
    pub width: usize,
    pub pixels: Vec<Pixel>,
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, text) in files {
            fs::write(folder.path().join(name), text).unwrap();
        }
        Self(folder)
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        self.run_with(&[], arguments)
    }

    /// Runs patvox with no environment but `variables`.
    pub fn run_with(&self, variables: &[(&str, &str)], arguments: &[&str]) -> Run {
        let mut patvox = Command::new(env!("CARGO_BIN_EXE_patvox"));
        patvox.env_clear().env("COLUMNS", "80").envs(variables.iter().copied());
        let output = patvox.current_dir(&self.0).args(arguments).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        Run { status: output.status.code().unwrap(), text }
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }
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

/// A blueprint document in red, green, blue and white, with the sparse rows of each frame.
pub fn document([x, y, z]: [u8; 3], frames: &[&[[u8; 4]]]) -> String {
    let frames = Vec::from_iter(frames.iter().map(|rows| serde_json::json!({ "voxels": rows })));
    let document = serde_json::json!({
        "format": "eggox-blueprint", "version": 1, "display_name": "Marks", "item_type": "solid",
        "size": { "x": x, "y": y, "z": z }, "rotations": 4, "frames": frames,
        "palette": ["#000000", "#c80000", "#00c800", "#0000c8", "#c8c8c8"],
    });
    document.to_string()
}
