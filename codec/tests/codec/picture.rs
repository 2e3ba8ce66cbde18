//! How a pattern colours the map.

use std::borrow::Cow;
use std::collections::HashMap;

use patvox_codec::pattern::{EncodeError, GridError, Pattern};

use crate::support::Random;

#[test]
fn a_tile_is_shifted_by_the_scale_and_then_wrapped() {
    let dot = Pattern::from_fn(3, 5, 2, |x, y| (x, y) == (1, 4)).unwrap();
    let columns: Vec<_> = (0..24).filter(|&x| dot.is_secondary_at(x, 16)).collect();
    let rows: Vec<_> = (0..40).filter(|&y| dot.is_secondary_at(4, y)).collect();
    assert_eq!(columns, [4, 5, 6, 7, 16, 17, 18, 19]);
    assert_eq!(rows, [16, 17, 18, 19, 36, 37, 38, 39]);
}

#[test]
fn the_farthest_tile_can_be_sampled() {
    // At scale 7 it is cell 2^25 - 1, which is 1 modulo 3 and 1 modulo 5.
    let dot = Pattern::from_fn(3, 5, 7, |x, y| (x, y) == (1, 1)).unwrap();
    assert!(dot.is_secondary_at(u32::MAX, u32::MAX));
}

#[test]
fn pictures_are_equal_exactly_when_the_maps_are() {
    // Every period below divides this many tiles, so the corner of the map stands for all of it.
    const TILES: u32 = 48;
    let (mut picture_of_map, mut map_of_picture) = (HashMap::new(), HashMap::new());
    let mut tried = 0;
    for (width, height) in [(2, 2), (3, 2), (2, 3), (4, 2), (2, 4), (3, 3)] {
        for (bits, scale) in
            (0..1 << (width * height)).flat_map(|bits| [0, 1, 2].map(|scale| (bits, scale)))
        {
            let cell = |x, y| bits >> (y * width + x) & 1 == 1;
            let pattern = Pattern::from_fn(width, height, scale, cell).unwrap();
            let tile = |at| pattern.is_secondary_at(at % TILES, at / TILES);
            let (map, picture) = (Vec::from_iter((0..TILES * TILES).map(tile)), pattern.picture());
            assert_eq!(*picture_of_map.entry(map.clone()).or_insert(picture.clone()), picture);
            assert!(*map_of_picture.entry(picture).or_insert(map.clone()) == map, "{pattern:?}");
            tried += 1;
        }
    }
    assert!(picture_of_map.len() < tried, "some of the patterns look alike");
}

#[test]
fn a_pattern_keeps_its_picture_when_it_is_repeated_and_magnified() {
    let motif = |x: usize, y: usize| (x * x + 3 * y) % 4 == 1;
    let small = Pattern::from_fn(5, 3, 3, motif).unwrap();
    let large = Pattern::from_fn(120, 60, 1, |x, y| motif(x / 4 % 5, y / 4 % 3)).unwrap();
    let shifted = Pattern::from_fn(5, 3, 3, |x, y| motif((x + 1) % 5, y)).unwrap();
    assert_eq!(small.picture(), large.picture());
    assert_ne!(small.picture(), shifted.picture());
}

#[test]
fn the_simplest_pattern_colours_the_map_alike_and_cannot_be_simplified() {
    let mut random = Random(7);
    for _ in 0..2000 {
        let [across, down] = [(); 2].map(|()| 1 + random.below(6));
        let [wide, tall] = [(); 2].map(|()| 1 << random.below(3));
        let width = (across * wide * (1 + random.below(5))).max(2);
        let height = (down * tall * (1 + random.below(2))).max(2);
        let (motif, scale) = (random.bits(across * down), random.below(8) as u8);
        // One odd cell, if it falls on the canvas, spoils every shortcut.
        let odd = (random.below(3 * width), random.below(height));
        let cell = |x, y| motif[y / tall % down * across + x / wide % across] != ((x, y) == odd);
        let pattern = Pattern::from_fn(width, height, scale, cell).unwrap();

        let simplest = pattern.simplest();
        for (x, y) in (0..2 * width * height).map(|at| (at % (2 * width), at / (2 * width))) {
            let [x, y] = [x, y].map(|cell| (cell as u32) << scale);
            assert_eq!(simplest.is_secondary_at(x, y), pattern.is_secondary_at(x, y), "{pattern}");
        }
        assert!(matches!(simplest.simplest(), Cow::Borrowed(_)), "{pattern}");
        assert!(odd.0 < width || simplest.width() <= (across * wide).max(2), "{pattern}");
    }
}

#[test]
fn a_grid_says_where_it_is_wrong() {
    let error = |text: &str| Pattern::from_grid(text, 0).unwrap_err();
    assert_eq!(error("\n##\n  #x"), GridError::Character { line: 3, column: 4, found: 'x' });
    assert_eq!(error("##\n\n##"), GridError::Ragged { line: 2, found: 0, width: 2 });
    assert_eq!(error(""), EncodeError::DimensionOutOfRange { width: 0, height: 0 }.into());
    assert_eq!(Pattern::from_grid("\r\n #.\r\n .#\r\n\r\n", 0).unwrap().to_grid(), "#.\n.#\n");
}
