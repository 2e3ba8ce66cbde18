const ENVELOPE: &str = "Eggox blueprint: file envelope";
const FRAMES: &str = "Eggox blueprint: frames and layers";
const BINARY: &str = "Eggox blueprint: binary source v3";
pub(super) const CLI: &str = "Eggox CLI 0.4.2";

crate::declare_rules! { pub(super) BLUEPRINT:
    BLUEPRINT_FORMAT = "blueprint-format", Error, Document, ENVELOPE,
    "A document is an object with the format `eggox-blueprint` and the version 1.",
    "The official CLI reads nothing else.";

    BLUEPRINT_UNKNOWN_KEY = "blueprint-unknown-key", Error, Envelope, CLI,
    "Objects hold only the keys that the format defines, except inside `zones` and `skeleton`.",
    "The official CLI refuses any other key, `$schema` included. Look for a misspelling.";

    BLUEPRINT_NAME = "blueprint-name", Error, Envelope, ENVELOPE,
    "`display_name` is not blank and has at most 80 characters.",
    "Characters are Unicode code points, and blank means what it does to JavaScript's `trim`.";

    BLUEPRINT_ITEM_TYPE = "blueprint-item-type", Error, Envelope, ENVELOPE,
    "`item_type` is one of the nine item types.",
    "They are `solid`, `seat`, `bed`, `water`, `wearable_head`, `wearable_body`, `wearable_legs`, \
     `wearable_hand` and `character`.";

    BLUEPRINT_IDENTITY = "blueprint-identity", Error, Envelope, ENVELOPE,
    "`id`, `revision` and `server` are nonempty strings, and a push's `force` is a boolean.",
    "They tie a pulled file to its item on the server. Each may be null or left out.";

    BLUEPRINT_COLLISION_HEIGHT = "blueprint-collision-height", Error, Envelope,
    "Eggox blueprint: behavior",
    "`collision_height` is an integer from 0 to 512, or null.",
    "It is in voxels and need not fit the canvas.";

    BLUEPRINT_TALL_SOLID = "blueprint-tall-solid", Warning, Envelope, CLI,
    "A solid whose canvas is over 24 voxels high has a footprint or a `collision_height`.",
    "With neither, the official CLI makes the item block every tile that it covers.";

    BLUEPRINT_BASE64 = "blueprint-base64", Error, Base64, FRAMES,
    "Grids, bindings and sources are strings of standard, padded base64 with no whitespace.",
    "Other spellings are refused, or are read with characters silently dropped.";

    BLUEPRINT_TRAILING_BITS = "blueprint-trailing-bits", Error, Base64, FRAMES,
    "The spare bits of the last base64 character are zero.",
    "Canonical base64 has one spelling for given bytes. `patvox fix` zeroes the bits.";

    BLUEPRINT_SIZE = "blueprint-size", Error, Header, ENVELOPE,
    "Each side of the canvas is an integer from 1 to 128.",
    "A tile is 32 voxels wide, so an item spans at most four tiles each way.";

    BLUEPRINT_PALETTE = "blueprint-palette", Error, Header, ENVELOPE,
    "The palette has 1 to 256 colours, each written `#RRGGBB`.",
    "Entry 0 stands for an empty cell, whatever its colour.";

    BLUEPRINT_ROTATIONS = "blueprint-rotations", Error, Header, ENVELOPE,
    "`rotations` is 1 or 4.",
    "It is the number of views that are baked from the one grid.";

    FRAME_COUNT = "frame-count", Error, Header, FRAMES,
    "An item has 1 to 500 frames.",
    "To hold a pose, repeat its index in a clip rather than copying the frame.";

    FRAME_DURATION = "frame-duration", Error, Frames, FRAMES,
    "Every frame lasts 100 ms.",
    "Items have no speed of their own. A document may leave `duration_ms` out.";

    FRAME_GRID = "frame-grid", Error, Frames, FRAMES,
    "A frame has exactly one of `voxels`, `voxels_b64` and `layers`, and a layer one of the first \
     two.",
    "A key whose value is null still counts as supplied, so remove it.";

    LAYER_COUNT = "layer-count", Error, Layers, FRAMES,
    "A layered frame has 1 to 12 layers.",
    "Hidden layers count too.";

    LAYER_NAME = "layer-name", Error, Layers, FRAMES,
    "A layer's name is UTF-8 text of at most 24 characters.",
    "Names may be empty and may repeat.";

    LAYER_VISIBLE = "layer-visible", Error, Layers, FRAMES,
    "Every layer says whether it is visible.",
    "`visible` is a required boolean in a document, and the byte 0 or 1 in a source.";

    LAYER_ACTIVE = "layer-active", Error, Frames, FRAMES,
    "The active layer exists.",
    "It counts from 0, and can only be 0 in a frame that has no layers.";

    GRID_ROW = "grid-row", Error, Rows, FRAMES,
    "`voxels` is a list of rows of four integers: x, y, z and a palette index.",
    "`1.0` and `1E0` are integers, as in JavaScript.";

    GRID_OUT_OF_BOUNDS = "grid-out-of-bounds", Error, Cells, FRAMES,
    "Every voxel is inside the canvas.",
    "Coordinates count from 0, so the last is one less than the side.";

    GRID_REPEATED_CELL = "grid-repeated-cell", Error, Cells, FRAMES,
    "A grid lists each cell at most once.",
    "A later row does not override an earlier one, not even to clear the cell.";

    GRID_PALETTE_INDEX = "grid-palette-index", Error, Indices, ENVELOPE,
    "Every voxel's index is in the palette.",
    "Indices count from 0, so the last is one less than the number of colours.";

    GRID_LENGTH = "grid-length", Error, GridLength, FRAMES,
    "A dense or run-length grid has exactly one index for each cell of the canvas.",
    "This usually follows a change of `size` that left the grids as they were.";

    PAYLOAD_BLANK = "payload-blank", Warning, Payload, CLI,
    "A payload carries a source.",
    "A missing, null or empty `voxel_source_b64` is read as a blank 32x32x32 blueprint.";

    SOURCE_SCHEMA = "source-schema", Error, Source, BINARY,
    "A source starts with schema 3.",
    "Schema 0x8003 is a baked runtime surface, which cannot be edited or uploaded.";

    SOURCE_TRUNCATED = "source-truncated", Error, Source, BINARY,
    "A source holds every byte that its counts and lengths promise.",
    "The file was cut short, or a length in it is wrong.";

    SOURCE_RLE = "source-rle", Error, Runs, BINARY,
    "Run-length data is whole pairs, with runs of 1 to 255 cells.",
    "An odd number of bytes or a run of no cells means that the writer is faulty.";

    SOURCE_SPLIT_RUNS = "source-split-runs", Warning, Runs, BINARY,
    "Runs are as long as they can be.",
    "Split runs are legal, but the official codec would write other bytes for the same model. \
     `patvox fix` merges them.";

    SOURCE_LEGACY_DURATION = "source-legacy-duration", Warning, Runs, BINARY,
    "The frame of a static source lasts 100 ms, not 0.",
    "Old items stored 0, which a pull turns into 100. `patvox fix` does the same.";

    SOURCE_TRAILER = "source-trailer", Error, Trailer, BINARY,
    "The layers trailer has version 1.",
    "No other version of the `EGLY` trailer is defined.";

    SOURCE_TRAILING_DATA = "source-trailing-data", Error, Runs, BINARY,
    "Only a layers trailer follows the frames, and nothing follows the trailer.",
    "Other bytes mean a damaged `EGLY` marker, a wrong count or two files joined together.";

    SOURCE_COMPOSITE = "source-composite", Error, Composite, BINARY,
    "Each frame is exactly what its visible layers show.",
    "The game draws the frame and the editor loads the layers, so if they differ the item changes \
     when it is next saved. Only its author can tell which is right.";

    BUDGET_SOURCE = "budget-source", Error, SourceBudget, FRAMES,
    "The binary source has at most 6,000,000 bytes.",
    "A document is measured as the source that it compiles to. Speckled colour costs the most: \
     two bytes a voxel.";

    BUDGET_DECODED = "budget-decoded", Error, DecodedBudget, FRAMES,
    "The grids hold at most 64 MiB of cells in all.",
    "Each grid costs the whole canvas, however empty. Once any frame has layers, every frame \
     costs one grid plus one for each layer, hidden or not, and at least two.";

    BUDGET_METADATA = "budget-metadata", Error, MetadataBudget, FRAMES,
    "`behavior`, `zones` and `skeleton` each have at most 200,000 bytes of JSON.",
    "They are measured as JavaScript writes them: compact, in UTF-8, with `1e20` spelled out.";

    BUDGET_REQUEST = "budget-request", Warning, RequestBudget, CLI,
    "The upload request has at most 10,000,000 bytes.",
    "The request is the compact payload plus 1024 bytes. The specification allows more, but \
     version 0.4.2 of the official CLI refuses to send it.";
}
