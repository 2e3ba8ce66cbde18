//! Flaws in the JSON text and in the keys at its top.

use patvox_codec::Encoding;

use super::wide;
use crate::generate::spelling::verbatim;

/// Arrays that reach a depth of `depth` when they are a member of `zones`.
fn nested(depth: usize) -> String {
    verbatim(&("[".repeat(depth - 2) + &"]".repeat(depth - 2)))
}

fn latin1_for_marker(text: &str) -> Vec<u8> {
    text.bytes().map(|byte| if byte == b'@' { 0xe9 } else { byte }).collect()
}

flaws! { |stage|
    JSON_SYNTAX {
        "json-empty": => |_| b" \n".to_vec();
        "json-cut-short": => |text| text.trim_end().strip_suffix('}').unwrap().into();
        "json-twice": => |text| text.repeat(2).into();
        "json-comment": "/zones/note" = (verbatim("\n// why\n0"));
        "json-single-quotes": "/zones/note" = (verbatim("'text'"));
        "json-trailing-comma": "/zones/note" = (verbatim("[1,]"));
        "json-lone-surrogate": "/zones/note" = (verbatim(r#""\ud800""#));
        "json-infinite-number": "/zones/note" = (verbatim("1e999"));
    }
    JSON_DEPTH {
        "json-128-deep": "/zones/note" = (nested(128));
        "json-128-deep-in-skipped-value": "/note" = [(nested(128))];
    }
    JSON_INVALID_TEXT {
        "json-latin1": "/display_name" = "caf@" => latin1_for_marker;
    }
    JSON_ENCODING {
        "json-byte-order-mark": => |text| Encoding::Utf8Bom.encode(text);
        "json-utf16-le": => |text| Encoding::Utf16Le.encode(text);
        "json-utf16-be": => |text| Encoding::Utf16Be.encode(text);
    }
    JSON_REPEATED_KEY {
        "key-repeated": "/display_name" = (verbatim(r#"{"lost": []}, "display_name": "Kept""#));
        "key-repeated-with-escapes": "/zones/note" = (verbatim(r#"{"a/~": 1, "\u0061\/~": 2}"#));
        "key-repeated-after-twelve": "/zones/note" = (verbatim(
            r#"{"a":0,"b":0,"c":0,"d":0,"e":0,"f":0,"g":0,"h":0,"i":0,"j":0,"k":0,"l":0,"m":0,"m":0}"#
        ));
        "key-repeated-over-bad-rows": "/frames/0" = (verbatim(r#"{"voxels": [[0]], "voxels": []}"#));
    }
    BLUEPRINT_FORMAT {
        "format-other": "/format" = "eggox-room";
        "format-missing": "/format";
        "version-2": "/version" = 2;
        "root-array": "" = [];
    }
    BLUEPRINT_UNKNOWN_KEY {
        "unknown-key-at-top": "/$schema" = { "any": ["thing"] };
        "unknown-key-in-size": "/size/w" = 1;
        "unknown-key-in-frame": "/frames/0/name" = "first";
        "unknown-key-in-behavior": "/behavior/speed" = 2;
        "unknown-key-in-clip" on Object: "/behavior/clips/0/fps" = 10;
        "unknown-key-in-hold" on Object: "/behavior" = {
            "states": [{ "name": "a", "frames": [0], "then": { "kind": "hold", "state": "a" } }]
        };
    }
    BLUEPRINT_NAME {
        "name-blank": "/display_name" = " \u{feff}\u{2003}";
        "name-of-81": "/display_name" = (wide(81));
        "name-null": "/display_name" = null;
        "name-missing": "/display_name";
    }
    BLUEPRINT_ITEM_TYPE {
        "item-type-unknown": "/item_type" = "Solid";
        "item-type-missing": "/item_type";
    }
    BLUEPRINT_IDENTITY {
        "id-empty": "/id" = "";
        "revision-number": "/revision" = 7;
        "force-string": "/force" = "yes";
    }
    BLUEPRINT_COLLISION_HEIGHT {
        "collision-513": "/collision_height" = 513;
        "collision-fraction": "/collision_height" = 0.5;
    }
    BLUEPRINT_TALL_SOLID {
        "solid-25-high" on Plain: "/item_type" = "solid", "/collision_height" = null,
            "/frames" = [{ "voxels": [] }], "/size" = { "x": 1, "y": 1, "z": 25 };
    }
    PAYLOAD_BLANK {
        "source-null" on Plain: "/voxel_source_b64" = null;
        "source-empty" on Plain: "/voxel_source_b64" = "";
    }
    BUDGET_METADATA {
        // Written as `1e20` these fit the budget easily, but JavaScript spells each out.
        "metadata-over-budget": "/zones" = { "zones": [], "note": (vec![1e20; 9091]) };
    }
}
