//! The codec's entry points, one call at a time: `cargo bench -p patvox-codec --bench api`.

#![allow(missing_docs, reason = "criterion's macros make public items")]

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use patvox_codec::blueprint::{
    self, Blueprint, Details, Frame, Geometry, Grid, Layer, Rgb, Rotations, Size,
};
use patvox_codec::pattern::{self, Pattern};

/// Looks random, and is the same on every run.
fn scramble(value: usize) -> u8 {
    let mixed = (value as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 56) as u8
}

fn patterns(criterion: &mut Criterion) {
    let draw = || Pattern::from_fn(64, 64, 1, |x, y| scramble(y * 64 + x) < 128).unwrap();
    let (pattern, text) = (draw(), draw().encode());
    let mut group = criterion.benchmark_group("pattern 64x64");
    group.bench_function("from_fn", |bencher| bencher.iter(draw));
    group.bench_function("decode", |bencher| bencher.iter(|| pattern::decode(black_box(&text))));
    group.bench_function("encode", |bencher| bencher.iter(|| black_box(&pattern).encode()));
    group.bench_function("picture", |bencher| bencher.iter(|| black_box(&pattern).picture()));
}

fn grids(criterion: &mut Criterion) {
    let noise: Vec<_> = (0..128 * 128 * 128).map(scramble).collect();
    let bands: Vec<_> = (0..noise.len()).map(|cell| (cell / 3000 % 3) as u8).collect();
    let (noisy, banded) = (Grid::from_cells(&noise), Grid::from_cells(&bands));
    let mut group = criterion.benchmark_group("grid 128x128x128");
    group.bench_function("from_cells, noise", |bencher| {
        bencher.iter(|| Grid::from_cells(black_box(&noise)))
    });
    group.bench_function("from_cells, bands", |bencher| {
        bencher.iter(|| Grid::from_cells(black_box(&bands)))
    });
    group.bench_function("from_rle, noise", |bencher| {
        bencher.iter(|| Grid::from_rle(noisy.as_rle(), noise.len()))
    });
    group
        .bench_function("to_cells, noise", |bencher| bencher.iter(|| black_box(&noisy).to_cells()));
    group.bench_function("composite", |bencher| {
        bencher.iter(|| Grid::composite(noise.len(), [&noisy, &banded]))
    });
}

fn blueprints(criterion: &mut Criterion) {
    let size = Size::new(32, 32, 32).unwrap();
    let layer = |frame: usize, part: usize| {
        let cell = |offset: usize| {
            let inside = offset / 8192 == part && (offset + frame) % 32 < 8;
            u8::from(inside) * (1 + u8::from(scramble(offset) < 32))
        };
        Layer {
            name: format!("part {part}"),
            visible: true,
            grid: Grid::from_cells(&Vec::from_iter((0..size.volume()).map(cell))),
        }
    };
    let frames = (0..8)
        .map(|frame| Frame::layered((0..4).map(|part| layer(frame, part)).collect(), 0).unwrap());
    let geometry =
        Geometry::new(size, vec![Rgb([0; 3]); 3], Rotations::Four, frames.collect()).unwrap();
    let item = Blueprint { details: Details::default(), geometry };
    let (mut document, mut payload, source) = (Vec::new(), Vec::new(), item.geometry.to_source());
    item.write_document(&mut document).and_then(|()| item.write_payload(&mut payload)).unwrap();
    let compact = serde_json::from_slice::<serde_json::Value>(&document).unwrap().to_string();
    let compact = compact.into_bytes();

    let mut group = criterion.benchmark_group("8 frames of 4 layers");
    group.bench_function("read a document", |bencher| {
        bencher.iter(|| blueprint::read_json(black_box(&document)))
    });
    group.bench_function("read a compact document", |bencher| {
        bencher.iter(|| blueprint::read_json(black_box(&compact)))
    });
    group.bench_function("read a payload", |bencher| {
        bencher.iter(|| blueprint::read_json(black_box(&payload)))
    });
    group.bench_function("read a source", |bencher| {
        bencher.iter(|| blueprint::read_source(black_box(&source)))
    });
    group.bench_function("write a source", |bencher| {
        bencher.iter(|| black_box(&item.geometry).to_source())
    });
    group.bench_function("write a document", |bencher| {
        bencher.iter(|| {
            document.clear();
            item.write_document(&mut document)
        });
    });
}

criterion_group!(benches, patterns, grids, blueprints);
criterion_main!(benches);
