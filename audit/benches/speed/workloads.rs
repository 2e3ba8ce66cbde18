//! The folders that audits are timed on.

use std::fs;
use std::iter::repeat_with;
use std::path::Path;

use fastrand::Rng;
use patvox_codec::blueprint::Grid;
use rayon::prelude::*;

use crate::shapes::{ball, catalogue, flat, layered, list, noise, payload, pulled, scripted};

pub struct Workload {
    pub name: &'static str,
    /// If there are several, scaling adds more. If there is one, `make` is told the scale.
    files: usize,
    extension: &'static str,
    make: fn(&mut Rng, usize) -> Vec<u8>,
    /// Whether the audit is meant to fail.
    pub fails: bool,
}

const fn valid(
    name: &'static str,
    files: usize,
    extension: &'static str,
    make: fn(&mut Rng, usize) -> Vec<u8>,
) -> Workload {
    Workload { name, files, extension, make, fails: false }
}

const fn failing(
    name: &'static str,
    files: usize,
    extension: &'static str,
    make: fn(&mut Rng, usize) -> Vec<u8>,
) -> Workload {
    Workload { name, files, extension, make, fails: true }
}

const DEEP_TREE: &str = "deep-tree";

pub const WORKLOADS: &[Workload] = &[
    valid("one-small-file", 1, "json", |rng, _| pulled(&flat(16, [ball(rng, 16, 4)]))),
    valid("sparse", 2000, "json", |rng, _| scripted(&flat(32, [ball(rng, 32, 10)]), |_| ())),
    valid("shuffled-rows", 2000, "json", |rng, _| {
        scripted(&flat(32, [ball(rng, 32, 10)]), |rows| rng.shuffle(rows))
    }),
    valid("pulled", 400, "json", |rng, _| pulled(&flat(32, [ball(rng, 32, 9)]))),
    valid("500-frames-12-layers", 10, "json", |rng, _| {
        scripted(&layered(rng, 16, 500, 12), |_| ())
    }),
    valid("tiny-canvases", 20_000, "json", |rng, _| scripted(&flat(2, [noise(rng, 2)]), |_| ())),
    valid("dense", 30, "json", |rng, _| pulled(&flat(128, [ball(rng, 128, 70)]))),
    valid("noise", 10, "json", |rng, _| pulled(&flat(128, [noise(rng, 128)]))),
    valid("payloads", 100, "json", |rng, _| payload(&layered(rng, 32, 40, 6))),
    valid("sources", 100, "bin", |rng, _| layered(rng, 32, 40, 6).geometry.to_source()),
    valid("one-dense-file", 1, "json", |rng, _| {
        pulled(&flat(128, repeat_with(|| ball(rng, 128, 70)).take(32)))
    }),
    valid("one-sparse-file", 1, "json", |rng, _| {
        scripted(&flat(128, repeat_with(|| ball(rng, 128, 40)).take(32)), |_| ())
    }),
    valid("64-mib-of-air", 1, "json", |_, _| {
        scripted(&flat(128, vec![Grid::empty(1 << 21); 32]), |_| ())
    }),
    valid("catalogues", 100, "json", |rng, _| catalogue(rng, 500, "p")),
    valid("one-catalogue", 1, "json", |rng, scale| catalogue(rng, 100_000 * scale, "p")),
    valid("one-list", 1, "txt", |rng, scale| list(rng, 200_000 * scale, "")),
    valid("pattern-files", 20_000, "txt", |rng, _| list(rng, 1, "")),
    valid(DEEP_TREE, 5000, "txt", |rng, _| list(rng, 1, "")),
    failing("failing-list", 1, "patterns", |rng, scale| list(rng, 200_000 * scale, "!")),
    failing("failing-catalogue", 1, "json", |rng, scale| catalogue(rng, 100_000 * scale, "P-")),
    failing("failing-rows", 2000, "json", |rng, _| {
        scripted(&flat(32, [ball(rng, 32, 10)]), |rows| rows.push([32; 4]))
    }),
    failing("millions-of-faults", 1, "json", |rng, _| {
        scripted(&flat(128, [noise(rng, 128)]), |rows| rows.fill([200; 4]))
    }),
];

impl Workload {
    pub fn write(&self, root: &Path, scale: usize) {
        let files = if self.files == 1 { 1 } else { self.files * scale };
        (0..files).into_par_iter().for_each(|number| {
            let folder = match self.name {
                DEEP_TREE => root.join(format!("{}/{}", number / 100, "d/".repeat(number % 100))),
                _ => root.join((number / 500).to_string()),
            };
            fs::create_dir_all(&folder).unwrap();
            let contents = (self.make)(&mut Rng::with_seed(number as u64), scale);
            fs::write(folder.join(format!("{number}.{}", self.extension)), contents).unwrap();
        });
    }
}
