//! Binary sources, against bytes that are spelled out.

use patvox_codec::blueprint::{
    Frame, Geometry, GeometryError, Grid, Layer, Rgb, Rotations, Size, read_source,
};
use serde_json::json;

use crate::support::{broken, document, inspect, only_problem, payload, valid};

#[rustfmt::skip]
const LAYERED: [u8; 99] = [
    3, 0, 3, 0, 1, 0, 1, 0,                     //  0: schema 3, 3x1x1
    3, 0, 1, 2, 3, 255, 0, 0, 0, 0, 255,        //  8: three colours
    4, 2, 0,                                    // 19: four rotations, two frames
    100, 0, 0, 0, 4, 0, 0, 0, 2, 1, 1, 0,       // 22: frame 0
    100, 0, 0, 0, 2, 0, 0, 0, 3, 2,             // 34: frame 1
    b'E', b'G', b'L', b'Y', 1,                  // 44: trailer version 1
    2, 1,                                       // 49: two layers, the second active
    1, 2, 0xc3, 0xa9, 4, 0, 0, 0, 2, 1, 1, 0,   // 51: visible, a name of two bytes
    0, 9, b's', b'c', b'a', b'f', b'f', b'o', b'l', b'd', b's', // 63: hidden
    4, 0, 0, 0, 2, 0, 1, 2,                     // 74: its runs
    1, 0,                                       // 82: one layer
    1, 7, b'l', b'a', b'y', b'e', b'r', b' ', b'1', // 84: the implied one
    2, 0, 0, 0, 3, 2,                           // 93: its runs
];
const TRAILER: usize = 44;

fn layer(name: &str, visible: bool, cells: &[u8]) -> Layer {
    Layer { name: name.to_owned(), visible, grid: Grid::from_cells(cells) }
}

fn flat(cells: &[u8]) -> Frame {
    Frame::flat(Grid::from_cells(cells))
}

fn geometry(frames: Vec<Frame>) -> Result<Geometry, GeometryError> {
    let palette = vec![Rgb([1, 2, 3]), Rgb([255, 0, 0]), Rgb([0, 0, 255])];
    Geometry::new(Size::new(3, 1, 1).unwrap(), palette, Rotations::Four, frames)
}

fn patched(changes: &[(usize, u8)]) -> [u8; LAYERED.len()] {
    let mut source = LAYERED;
    for &(offset, byte) in changes {
        source[offset] = byte;
    }
    source
}

#[test]
fn a_layered_geometry_is_written_and_read_as_these_bytes() {
    let layers = vec![layer("\u{e9}", true, &[1, 1, 0]), layer("scaffolds", false, &[0, 0, 2])];
    let expected = geometry(vec![Frame::layered(layers, 1).unwrap(), flat(&[2; 3])]).unwrap();
    assert_eq!(expected.to_source(), LAYERED);
    assert_eq!(expected.source_len(), LAYERED.len());
    let read = read_source(&LAYERED);
    assert!(broken(&read).is_empty());
    assert_eq!(read.geometry, Some(expected));
}

#[test]
fn a_geometry_without_layers_has_no_trailer() {
    let expected = geometry(vec![flat(&[1, 1, 0]), flat(&[2; 3])]).unwrap();
    assert_eq!(expected.to_source(), LAYERED[..TRAILER]);
    assert_eq!(read_source(&LAYERED[..TRAILER]).geometry, Some(expected));
}

#[test]
fn a_document_compiles_to_the_same_bytes_and_is_measured_as_them() {
    let document = document(json!({
        "size": {"x": 3, "y": 1, "z": 1},
        "palette": ["#010203", "#FF0000", "#0000ff"],
        "frames": [
            {"activeLayer": 1, "layers": [
                {"name": "\u{e9}", "visible": true, "voxels": [[1, 0, 0, 1], [0, 0, 0, 1]]},
                {"name": "scaffolds", "visible": false, "voxels": [[2, 0, 0, 2]]},
            ]},
            {"voxels_b64": "AgIC"},
        ],
    }));
    assert_eq!(valid(&document).geometry.to_source(), LAYERED);
    for measures in [inspect(&document).measures, read_source(&LAYERED).measures] {
        assert_eq!((measures.frames, measures.layers), (Some(2), Some(2)));
        assert_eq!((measures.source_bytes, measures.decoded_bytes), (Some(99), Some(5 * 3)));
    }
}

#[test]
fn a_source_cut_anywhere_has_exactly_one_problem() {
    for len in (0..LAYERED.len()).filter(|&len| len != TRAILER) {
        let in_marker = (TRAILER..TRAILER + 4).contains(&len);
        let expected = if in_marker { "source-trailing-data" } else { "source-truncated" };
        let read = read_source(&LAYERED[..len]);
        assert_eq!(broken(&read), [expected], "cut at {len}");
        assert!(!read.decodes && read.geometry.is_none());
    }
}

#[test]
fn a_wrong_byte_is_reported_at_its_offset() {
    for (offset, byte, rule) in [
        (0, 4, "source-schema"),
        (4, 129, "blueprint-size"),
        (8, 0, "blueprint-palette"),
        (19, 2, "blueprint-rotations"),
        (20, 0, "frame-count"),
        (30, 3, "grid-length"),
        (32, 0, "source-rle"),
        (33, 3, "grid-palette-index"),
        (34, 0, "frame-duration"),
        (44, b'e', "source-trailing-data"),
        (48, 2, "source-trailer"),
        (49, 13, "layer-count"),
        (50, 2, "layer-active"),
        (51, 2, "layer-visible"),
        (53, 0xff, "layer-name"),
        (81, 3, "grid-palette-index"),
    ] {
        let problem = only_problem(&read_source(&patched(&[(offset, byte)])));
        assert_eq!((problem.rule.id, problem.location.offset), (rule, Some(offset)));
    }
}

#[test]
fn any_changed_byte_is_a_problem_or_another_canonical_source() {
    for offset in 0..LAYERED.len() {
        for source in (0..=u8::MAX).map(|byte| patched(&[(offset, byte)])) {
            let read = read_source(&source);
            let round_trips = read.geometry.as_ref().is_some_and(|read| read.to_source() == source);
            assert_eq!(round_trips, broken(&read).is_empty(), "{source:?}");
        }
    }
}

#[test]
fn reading_goes_on_past_faults_that_leave_the_layout_certain() {
    let source = patched(&[(19, 2), (22, 99), (50, 7), (53, 0xff), (98, 1)]);
    assert_eq!(
        broken(&read_source(&source)),
        ["blueprint-rotations", "frame-duration", "layer-active", "layer-name", "source-composite"]
    );
}

#[test]
fn showing_a_hidden_layer_breaks_the_composite_at_its_first_voxel() {
    let problem = only_problem(&read_source(&patched(&[(63, 1)])));
    assert_eq!(problem.defect, patvox_codec::Defect::Composite { frame: 0, cell: [2, 0, 0] });
}

#[test]
fn split_runs_and_a_legacy_duration_warn_and_are_written_canonically() {
    let with_frame = |frame: &[u8]| [&LAYERED[..20], &[1, 0], frame].concat();
    let read = read_source(&with_frame(&[0, 0, 0, 0, 4, 0, 0, 0, 1, 2, 2, 2]));
    assert_eq!(broken(&read), ["source-legacy-duration", "source-split-runs"]);
    let written = read.into_blueprint().unwrap().geometry.to_source();
    assert_eq!(written, with_frame(&[100, 0, 0, 0, 2, 0, 0, 0, 3, 2]));
}

#[test]
fn a_problem_inside_a_payload_has_a_pointer_and_an_offset() {
    let location = only_problem(&inspect(&payload(&patched(&[(19, 2)])))).location;
    assert_eq!(location.pointer.as_deref(), Some("/voxel_source_b64"));
    assert_eq!(location.offset, Some(19));
}

#[test]
fn parts_that_no_source_could_hold_make_no_geometry() {
    let cells = [0; 3];
    let base = || layer("base", true, &cells);
    let size = Size::new(3, 1, 1).unwrap();
    let colourless = Geometry::new(size, Vec::new(), Rotations::One, vec![flat(&cells)]);
    assert_eq!(colourless, Err(GeometryError::ColourCount));
    assert_eq!(geometry(Vec::new()), Err(GeometryError::FrameCount));
    assert_eq!(geometry(vec![flat(&cells); 501]), Err(GeometryError::FrameCount));
    assert_eq!(geometry(vec![flat(&[0; 4])]), Err(GeometryError::GridLength));
    assert_eq!(geometry(vec![flat(&[0, 0, 3])]), Err(GeometryError::PaletteIndex));
    for (layers, active, error) in [
        (Vec::new(), 0, GeometryError::LayerCount),
        (vec![base(); 13], 0, GeometryError::LayerCount),
        (vec![base()], 1, GeometryError::ActiveLayer),
        (vec![layer(&"n".repeat(25), true, &cells)], 0, GeometryError::LayerName),
        (vec![base(), layer("top", false, &[0])], 0, GeometryError::GridLength),
    ] {
        assert_eq!(Frame::layered(layers, active), Err(error));
    }
}
