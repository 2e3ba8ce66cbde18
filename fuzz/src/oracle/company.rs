//! A blueprint beside other things: in a list of them, on a host, and under the JSON Schema.

use std::sync::LazyLock;

use patvox::check::{self, Extras, Host};
use patvox::input::{self, Model};
use patvox_codec::blueprint::{self, Blueprint};
use serde_json::{Value, json};

use super::{audit, rows};
use crate::reference::schema;

/// Rules of which the schema can see every breach, since each is about one value alone.
const IN_THE_SCHEMA: [&str; 5] = [
    "blueprint-format",
    "blueprint-item-type",
    "blueprint-collision-height",
    "rig-shape",
    "rig-bone-count",
];

/// A member of a document, with `?` for a number, and the most that the number may be.
const RANGES: [(&str, &str, usize); 7] = [
    ("frames", r#"[{"voxels": [[0, 0, ?, 0]]}]"#, 127),
    ("frames", r#"[{"voxels": [[0, 0, 0, ?]]}]"#, 255),
    ("frames", r#"[{"voxels": [], "activeLayer": ?}]"#, 11),
    ("size", r#"{"x": 1, "y": ?, "z": 1}"#, 128),
    ("behavior", r#"{"clips": [{"name": "a", "frames": [?]}]}"#, 499),
    ("behavior", r#"{"footprint": {"sizeX": 1, "sizeY": 1, "cells": [?]}}"#, 128),
    ("behavior", r#"{"frameGround": [?]}"#, 64),
];

/// A member of a document, with `?` for the items of a list, an item, and the most there may be.
const LENGTHS: [(&str, &str, &str, usize); 4] = [
    ("palette", "[?]", r##""#000000""##, 256),
    ("frames", "[?]", r#"{"voxels": []}"#, 500),
    ("frames", r#"[{"layers": [?]}]"#, r#"{"name": "", "visible": true, "voxels": []}"#, 12),
    ("behavior", r#"{"clips": [{"name": "a", "frames": [?]}]}"#, "0", 64),
];

fn read<'t>(name: &str, text: &'t str) -> Model<'t> {
    input::identify(text.as_bytes().into(), name.as_ref(), None).model
}

/// As the second item of an array, or the second line of a file, it has the findings that it has alone.
pub fn in_a_list(root: &Value) {
    let alone = root.to_string();
    let expected = check::rows(&read("a.json", &alone)).remove(0);
    for (name, text, prefix) in [
        ("a.json", format!("[{alone}, {root:#}]"), "/1"),
        ("a.jsonl", format!("{alone}\n{alone}\n"), ""),
    ] {
        let model = read(name, &text);
        let all = check::rows(&model);
        let [_, row] = &all[..] else { panic!("two blueprints have {} rows", all.len()) };
        assert_eq!(
            (row.kind, row.facts, row.sha256),
            (expected.kind, expected.facts, expected.sha256)
        );
        assert_eq!(rows::broken(row), rows::broken(&expected));
        for (found, expected) in row.findings.iter().zip(&expected.findings) {
            let [found, expected] = [found, expected].map(|it| &it.first().location);
            assert_eq!(found.pointer, expected.pointer.as_ref().map(|at| [prefix, at].concat()));
            let value = |text: &str, span: Option<_>| {
                span.map(|span: std::ops::Range<usize>| text[span].parse::<Value>().ok())
            };
            assert_eq!(value(&text, found.span.clone()), value(&alone, expected.span.clone()));
        }
        audit::rows_are_sound(&model, &all, &text);
    }
}

/// A wearable needs a character of its own size and number of frames. Nothing else has a host.
pub fn on_a_host(item: &Blueprint, root: &Value) {
    let ([x, y, z], frames) = (item.geometry.size().sides(), item.geometry.frames().len());
    let text = root.to_string();
    let (model, is_worn) = (
        read("a.json", &text),
        root["item_type"].as_str().is_some_and(|it| it.starts_with("wearable")),
    );
    let hosts = [
        ("character", z, frames, 0),
        ("character", z % 9 + 1, frames % 9 + 1, 2),
        ("seat", z, frames, 1),
        ("?", z, frames, 1),
    ];
    for (item_type, z, frames, misfits) in hosts.into_iter().take(if is_worn { 4 } else { 1 }) {
        let host = json!({
            "format": "eggox-blueprint", "version": 1, "display_name": "Host", "item_type": item_type,
            "size": { "x": x, "y": y, "z": z }, "palette": ["#000000"], "rotations": 4,
            "frames": vec![json!({ "voxels": [] }); frames],
        });
        let host = Host::new("host.json".as_ref(), &read("host.json", &host.to_string()));
        let row = check::rows_with(&model, Extras { host: Some(&host), seams: false }).remove(0);
        let finding = row.findings.iter().find(|finding| finding.rule.id == "wearable-host");
        let places = Vec::from_iter(
            finding.iter().flat_map(|it| &it.spots).map(|it| it.location.pointer.as_deref()),
        );
        match root.get("size") {
            Some(_) if misfits == 2 => assert_eq!(places, [Some("/size"), Some("/frames")]),
            _ => assert_eq!(places, vec![Some("/item_type"); misfits]),
        }
        assert_eq!(row.checked.contains(patvox_codec::Scope::Worn), is_worn);
    }
}

/// The schema takes a document that has no finding, and refuses what it can see to be wrong.
pub fn under_the_schema(root: &Value, broken: &[&str]) {
    static SCHEMA: LazyLock<Value> = LazyLock::new(blueprint::json_schema);
    if broken.is_empty() || broken.iter().any(|rule| IN_THE_SCHEMA.contains(rule)) {
        assert_eq!(schema::admits(&SCHEMA, root), broken.is_empty(), "with {broken:?}");
    }
    if broken.is_empty() {
        let admits = |key: &str, member: String| {
            let mut probe = root.clone();
            probe[key] = member.parse().expect("it is JSON");
            schema::admits(&SCHEMA, &probe)
        };
        let turn = root.to_string().len();
        let (key, template, most) = RANGES[turn % RANGES.len()];
        let with = |number: usize| admits(key, template.replace('?', &number.to_string()));
        assert_eq!([most, most + 1].map(with), [true, false], "{template}");
        let (key, template, item, most) = LENGTHS[turn % LENGTHS.len()];
        let with = |len| admits(key, template.replace('?', &vec![item; len].join(",")));
        assert_eq!([0, 1, most, most + 1].map(with), [false, true, true, false], "{template}");
    }
}
