//! Flaws in the canvas, the palette, the frames and their grids.

use serde_json::{Value, json};

use super::{dense, numbered, wide};

fn layer(name: &str) -> Value {
    json!({ "name": name, "visible": true, "voxels": [] })
}

fn empty_frames(count: usize) -> Vec<Value> {
    vec![json!({ "voxels": [] }); count]
}

flaws! { |stage|
    BLUEPRINT_SIZE {
        "side-0": "/size/x" = 0;
        "side-129": "/size/z" = 129;
        "side-missing": "/size/y";
        "size-array": "/size" = [1, 1, 1];
    }
    BLUEPRINT_PALETTE {
        "palette-empty": "/palette" = [];
        "palette-of-257": "/palette" = (vec!["#000000"; 257]);
        "palette-of-1025": "/palette" = (vec![0; 1025]);
        "colour-short": "/palette/0" = "#fff";
        "colour-signed": "/palette/0" = "#+fffff";
    }
    BLUEPRINT_ROTATIONS {
        "rotations-2": "/rotations" = 2;
        "rotations-string": "/rotations" = "4";
    }
    FRAME_COUNT {
        "frames-none": "/frames" = [];
        "frames-null": "/frames" = null;
        "frames-501" on Plain: "/size" = { "x": 1, "y": 1, "z": 1 }, "/frames" = (empty_frames(501));
    }
    FRAME_DURATION {
        "duration-0": "/frames/0/duration_ms" = 0;
        "duration-null": "/frames/1/duration_ms" = null;
    }
    FRAME_GRID {
        "frame-number": "/frames/0" = 0;
        "frame-without-grid": "/frames/0" = {};
        "frame-with-null-second-grid": "/frames/0" = { "voxels": [], "layers": null };
        "layer-without-grid": "/frames/0" = { "layers": [{ "name": "", "visible": true }] };
    }
    LAYER_COUNT {
        "layers-none": "/frames/0" = { "layers": [] };
        "layers-13": "/frames/0" = { "layers": (numbered(13, layer)) };
    }
    LAYER_NAME {
        "layer-name-of-25": "/frames/0" = { "layers": [(layer(&wide(25)))] };
        "layer-name-missing": "/frames/0" = { "layers": [(layer(""))] }, "/frames/0/layers/0/name";
    }
    LAYER_VISIBLE {
        "layer-visible-1": "/frames/0" = { "layers": [(layer(""))] }, "/frames/0/layers/0/visible" = 1;
    }
    LAYER_ACTIVE {
        "active-past-layers": "/frames/0" = { "layers": [(layer(""))] }, "/frames/0/activeLayer" = 1;
        "active-on-flat-frame": "/frames/0" = { "voxels": [] }, "/frames/0/activeLayer" = 1;
    }
    GRID_ROW {
        "rows-object": "/frames/0" = { "voxels": {} };
        "row-number": "/frames/0" = { "voxels": [[0, 0, 0, 0], 7] };
        "row-of-3": "/frames/0" = { "voxels": [[0, 0, 0]] };
        "row-of-5": "/frames/0" = { "voxels": [[0, 0, 0, 0, 0]] };
        "row-with-fraction": "/frames/0" = { "voxels": [[0, 0.5, 0, 0]] };
        "row-with-string": "/frames/0" = { "voxels": [[0, 0, "0", 0], [0, 0, 0, 0]] };
    }
    GRID_OUT_OF_BOUNDS {
        "row-past-x": "/frames/0" = { "voxels": [[(stage.x), 0, 0, 0]] };
        "row-past-y": "/frames/0" = { "voxels": [[0, 0, 0, 0], [0, (stage.y), 0, 0]] };
        "row-past-z": "/frames/0" = { "voxels": [[0, 0, (stage.z), 0]] };
        "row-negative": "/frames/0" = { "voxels": [[-1, 0, 0, 0]] };
        "row-wrapping-a-byte": "/frames/0" = { "voxels": [[256, 0, 0, 0], [0, 0, 0, 0]] };
    }
    GRID_REPEATED_CELL {
        "cell-cleared-twice": "/frames/0" = { "voxels": [[0, 0, 0, 0], [0, 0, 0, 0]] };
    }
    GRID_PALETTE_INDEX {
        "row-past-palette": "/frames/0" = { "voxels": [[0, 0, 0, (stage.colours)]] };
        "row-index-256": "/frames/0" = { "voxels": [[0, 0, 0, 256]] };
        "dense-past-palette": "/frames/0" = { "voxels_b64": (dense(stage.volume, stage.colours)) };
    }
    GRID_LENGTH {
        "dense-empty": "/frames/0" = { "voxels_b64": "" };
        "dense-one-too-long": "/frames/0" = { "voxels_b64": (dense(stage.volume + 1, 0)) };
    }
    BLUEPRINT_BASE64 {
        "dense-null": "/frames/0" = { "voxels_b64": null };
        "dense-unpadded": "/frames/0" = { "voxels_b64": "AA" };
        "dense-url-alphabet": "/frames/0" = { "voxels_b64": "AA-_" };
        "dense-padded-at-end-of-chunk":
            "/frames/0" = { "voxels_b64": (dense(12_287, 0) + &dense(3, 0)) };
        "dense-space-in-second-chunk":
            "/frames/0" = { "voxels_b64": (dense(12_288, 0) + "AA A") };
        "source-with-line-break": "/voxel_source_b64" = "AwAB\nAAE";
    }
    BLUEPRINT_TRAILING_BITS {
        "dense-spare-bits" on Plain:
            "/size" = { "x": 1, "y": 1, "z": 1 }, "/frames" = [{ "voxels_b64": "AB==" }];
    }
    BUDGET_DECODED {
        "grids-33-of-full-size" on Plain: "/item_type" = "seat",
            "/size" = { "x": 128, "y": 128, "z": 128 }, "/frames" = (empty_frames(33));
        "grids-doubled-by-one-layer" on Plain: "/item_type" = "seat",
            "/size" = { "x": 128, "y": 128, "z": 128 },
            "/frames" = ([empty_frames(16), vec![json!({ "layers": [layer("")] })]].concat());
    }
}
