//! Documents and payloads, against text that is spelled out.

use patvox_codec::blueprint::{self, Blueprint, Details};
use serde_json::{Value, json};

use crate::support::{base64, document, valid};

/// Nothing here is in the order, the case or the spelling that the writers use.
const UNTIDY: &str = r##"{
    "server": "example.org", "id": "p1", "rotations": 1.0, "palette": ["#0A0B0C", "#B9834F"],
    "frames": [{"layers": [{"voxels_b64": "AAE=", "visible": true, "name": "top"}]}],
    "size": {"z": 1, "y": 1, "x": 2}, "voxel_binding_b64": "AAA=", "collision_height": 1E1,
    "zones": {"zones": [], "snap": 0.50, "7": {}}, "item_type": "bed",
    "display_name": "Caf\u00e9 \"cot\"", "version": 1, "format": "eggox-blueprint"
}"##;

fn read(text: &str) -> Blueprint {
    blueprint::read_json(text.as_bytes()).into_blueprint().unwrap()
}

fn document_text(blueprint: &Blueprint) -> String {
    let mut text = Vec::new();
    blueprint.write_document(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn payload_text(blueprint: &Blueprint) -> String {
    let mut text = Vec::new();
    blueprint.write_payload(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn a_document_is_written_as_it_would_be_pulled() {
    let expected = r##"{
  "format": "eggox-blueprint",
  "version": 1,
  "display_name": "Café \"cot\"",
  "item_type": "bed",
  "collision_height": 10,
  "behavior": null,
  "zones": {
    "7": {},
    "zones": [],
    "snap": 0.5
  },
  "skeleton": null,
  "voxel_binding_b64": "AAA=",
  "size": {
    "x": 2,
    "y": 1,
    "z": 1
  },
  "palette": [
    "#0a0b0c",
    "#b9834f"
  ],
  "rotations": 1,
  "frames": [
    {
      "duration_ms": 100,
      "layers": [
        {
          "name": "top",
          "visible": true,
          "voxels": [
            [
              1,
              0,
              0,
              1
            ]
          ]
        }
      ],
      "activeLayer": 0
    }
  ],
  "id": "p1",
  "server": "example.org"
}
"##;
    assert_eq!(document_text(&read(UNTIDY)), expected);
}

#[test]
fn a_payload_is_compact_with_every_key_in_order_and_no_identity() {
    let source = [
        &[3, 0, 2, 0, 1, 0, 1, 0, 2, 0, 0x0a, 0x0b, 0x0c, 0xb9, 0x83, 0x4f, 1, 1, 0][..],
        &[100, 0, 0, 0, 4, 0, 0, 0, 1, 0, 1, 1],
        b"EGLY\x01\x01\x00\x01\x03top",
        &[4, 0, 0, 0, 1, 0, 1, 1],
    ];
    let expected = [
        r#"{"display_name":"Café \"cot\"","item_type":"bed","collision_height":10,"#,
        r#""behavior":null,"zones":{"7":{},"zones":[],"snap":0.5},"skeleton":null,"#,
        r#""voxel_binding_b64":"AAA=","voxel_source_b64":""#,
        &base64(&source.concat()),
        r#""}"#,
    ];
    assert_eq!(payload_text(&read(UNTIDY)), expected.concat());
}

#[test]
fn what_is_written_reads_back_as_an_equal_blueprint() {
    let blueprint = read(UNTIDY);
    assert_eq!(read(&document_text(&blueprint)), blueprint);
    let details = Details { id: None, server: None, ..blueprint.details.clone() };
    assert_eq!(read(&payload_text(&blueprint)), Blueprint { details, ..blueprint });
}

#[test]
fn a_grid_is_written_as_rows_up_to_4096_voxels_and_as_base64_above() {
    let written_frame = |filled: usize| {
        let cells = base64(&[vec![1; filled], vec![0; 8192 - filled]].concat());
        let size = json!({"x": 32, "y": 32, "z": 8});
        let blueprint = valid(&document(json!({"size": size, "frames": [{"voxels_b64": cells}]})));
        let mut written: Value = serde_json::from_str(&document_text(&blueprint)).unwrap();
        (written["frames"][0].take(), cells)
    };
    let rows: Vec<_> = (0..4096).map(|at| [at % 32, at / 32 % 32, at / 1024, 1]).collect();
    assert_eq!(written_frame(4096).0, json!({"duration_ms": 100, "voxels": rows}));
    let (frame, cells) = written_frame(4097);
    assert_eq!(frame, json!({"duration_ms": 100, "voxels_b64": cells}));
}

#[test]
fn a_payload_without_a_source_is_one_empty_tile() {
    let geometry = valid(&json!({"display_name": "New", "item_type": "solid"})).geometry;
    assert_eq!(geometry.size().sides(), [32; 3]);
    assert!(matches!(geometry.frames(), [frame] if frame.grid().filled() == 0));
}
