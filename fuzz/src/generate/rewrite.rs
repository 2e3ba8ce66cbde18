//! Pairs of files that differ in one known way, among patterns that stay as they are.
//!
//! A [`Revision`](super::Revision) edits the tree of today's catalogue or of one blueprint. These
//! are the changes that it cannot make: to lists, records, older shapes and the canvas.

use super::{Choices, named, pattern};
use crate::reference::base64;

/// In a text, `{a}` and `{b}` are patterns, and `{slack}` and `{cut}` are `{a}` with a byte more and
/// less. `{lines}`, `{worn}`, `{keyed}` and `{named}` are other patterns, in four forms.
#[derive(Debug)]
pub struct Template {
    pub name: &'static str,
    /// `«old|new»` marks where the versions differ.
    text: &'static str,
    /// Each is `ITEM|KIND|IMPACT|WORDS`, where the detail has those words.
    changes: &'static [&'static str],
}

const fn row(name: &'static str, text: &'static str, changes: &'static [&'static str]) -> Template {
    Template { name, text, changes }
}

const SHOP: &str =
    r#"{"patterns": {"x": {"name": "x", "pattern": "{a}", "product": null}{named}}, "#;
const ITEM: &str = r##"{"format": "eggox-blueprint", "version": 1, "display_name": "a", "item_type": "bed", "rotations": 4, "palette": ["#000000", "#ffffff"], "##;
const EFFECT: &str = r#"{"patterns": {}, "flags": {}, "effects": {"warship": {"e": {"name": "e", "effectType": "warship", "product": null, "rarity": "rare", "attributes": "#;
const CELL: &str = r#""size": {"x": 1, "y": 1, "z": 1}, "#;
const FRAMES: &str =
    r#""size": {"x": 65, "y": 1, "z": 1}, "frames": [{"voxels": [[0, 0, 0, 1]]}], "#;
const DOT: &str = r#""voxels": [[0, 0, 0, 1]]"#;

#[rustfmt::skip]
pub const TEMPLATES: &[Template] = &[
    row("reorder", "«{a}\n{b}|{b}\n{a}»\n{lines}", &[]),
    row("gain-name", "«|x »{a}\n{lines}", &["x|metadata-changed|none|gained a name"]),
    row("lose-name", "«x |»{a}\n{lines}", &["x|renamed|breaking|no name"]),
    row("rename-last", "{lines}«x|y» {a}", &["x|renamed|breaking|picture is now named \"y\""]),
    row("swap-pictures", "x «{a}|{b}»\n{lines}y «{b}|{a}»", &["x|image-changed|visible|at scale", "y|image-changed|visible|at scale"]),
    row("redraw-alone", "«ABMIVVU|ABMIVVQ»", &["line 1|image-changed|visible|4x4 at scale 3; 1 of 16 cells changed (6.3%)"]),
    row("replace-nameless", "«{a}|{b}»\n{lines}", &["line 1|removed|breaking|it was ", "line 1|added|visible| at scale "]),
    row("lose-last", "{lines}«x {a}|»", &["x|removed|breaking|it was "]),
    row("gain-first", "«|x {a}\n»{lines}", &["x|added|visible| at scale "]),
    row("recolour-link", "x #{a}?p=«ffffff|FF0000»&s=000000\n{lines}", &["x|palette-changed|visible|#ffffff and #000000 -> #ff0000 and #000000"]),
    row("gain-slack", "x «{a}|{slack}»\n{lines}", &["x|re-encoded|none|same bitmap", "x|new-finding|none|warning[pattern-slack]"]),
    row("lose-slack", "x «{slack}|{a}»\n{lines}", &["x|re-encoded|none|same bitmap", "x|fixed-finding|none|[pattern-slack]"]),
    row("cut-what-had-slack", "x «{slack}|{cut}»\n{lines}", &["x|image-changed|visible|does not decode", "x|new-finding|breaking|at line 1, column 3"]),
    row("gain-duplicate", "x {a}\n{lines}«|y {a}»", &["y|added|visible|", "y|new-finding|none|same pattern as \"x\""]),
    row("lose-duplicate", "x {a}\n{lines}y «{a}|{b}»", &["y|image-changed|visible|", "y|fixed-finding|none|[pattern-duplicate]"]),
    row("swap-duplicates", "«x|y» {a}\n{lines}«y|x» {a}", &[]),
    row("gain-conflict", "«|<<<<<<< ours\n»{lines}", &["line 1|new-finding|breaking|[list-conflict]"]),
    row("lose-conflict", "«=======\n|»{lines}", &[]),
    row("second-pattern", "x «|{b} »{a}\n{lines}", &["x|renamed|breaking|", "x|new-finding|none|[list-name]"]),

    row("more-wearers", r#"[{"name": "x", "patternData": "{a}"}«|, {"name": "x", "patternData": "{a}"}»{worn}]"#, &[]),
    row("wearer-changes", r#"[{"name": "x", "patternData": "{a}"}, {"name": "«x|y»", "patternData": "«{a}|{b}»"}{worn}]"#, &["y|added|visible|"]),
    row("wearer-recolours", r##"[{"name": "x", "patternData": "{a}", "colorPalette": {"name": "c", "primaryColor": "#«fff|f00»", "secondaryColor": "#000"}}{worn}]"##, &[]),
    row("copy-gains-fault", r#"[{"name": "x", "patternData": "{a}"}, {"name": "x", "patternData": "{a}"«|, "colorPalette": 1»}{worn}]"#, &["x|new-finding|breaking|[palette-shape]"]),
    row("wearer-misnamed", r#"[{"name": "«x|X»", "patternData": "{a}"}{worn}]"#, &["x|renamed|breaking|", "x|new-finding|none|[record-name]"]),

    row("other-role", r#"{"role_groups": {"p": ["1"], "q": ["2"]}, "patterns": {"{a}": {"name": "x", "role_group": "«p|q»"}{keyed}}}"#, &["x|access-changed|visible|role_group: p -> q"]),
    row("role-grows", r#"{"role_groups": {"p": ["1"«|, "2"»]}, "patterns": {"{a}": {"name": "x"}{keyed}}}"#, &[r#"role_groups|access-changed|visible|p: ["1"] -> ["1","2"]"#]),
    row("role-vanishes", r#"{"role_groups": {"«p|q»": ["1"]}, "patterns": {"{a}": {"name": "x", "role_group": "p"}{keyed}}}"#,
        &["role_groups|access-changed|visible|-> none", "role_groups|access-changed|visible|q: none", "x|new-finding|none|[catalogue-unknown-role]"]),
    row("gain-for-role", r#"{"role_groups": {"p": ["1"]}, "patterns": {"{a}": {"name": "x"}«|, "{b}": {"name": "y", "role_group": "p"}»}}"#, &["y|added|visible|, for role p"]),
    row("second-shape", r#"{"role_groups": {"p": ["1"]}, «"pattern": {"x": {"pattern": "{a}", "role_group": ["p"]|"patterns": {"{a}": {"name": "x", "role_group": "p"»}}}"#, &[]),
    row("third-shape", r#"{«"role_groups": {"p": ["1"]}, "patterns": {"{a}": {|"patterns": {"x": {"pattern": "{a}", "product": null, »"name": "x"}}}"#, &[]),
    row("rekey", r#"{"patterns": {"«x|y»": {"name": "x", "pattern": "{a}", "product": null}{named}}}"#, &["x|renamed|breaking|its key is now \"y\"", "x|new-finding|none|[catalogue-key]"]),
    row("gain-for-sale", r#"{"patterns": {"x": {"name": "x", "pattern": "{a}", "product": null}«|, "y": {"name": "y", "pattern": "{b}", "product": null, "priceHard": 5}»}}"#, &["y|added|visible|, for 5 hard currency"]),
    row("later-date", r#"{"patterns": {"x": {"name": "x", "pattern": "{a}", "product": null}}, "flags": {"f": {"name": "f", "url": "/f", "product": null«|, "rarity": "rare"»}}}"#,
        &["x|new-finding|breaking|\"rarity\"", "flags/f|metadata-changed|visible|rarity"]),
    row("gain-flag", r#"{shop}"flags": {"f": {"name": "f", "url": "/f", "product": null}«|, "g": {"name": "g", "url": "/g", "product": null}»}}"#, &["flags/g|added|visible|a flag, with no role or price"]),
    row("respell-colour", r##"{shop}"colorPalettes": {"c": {"name": "c", "primaryColor": "#«f80|FF8800»", "secondaryColor": "#000«|8»"}}}"##,
        &["c|re-encoded|none|#f80 -> #FF8800", "c|palette-changed|visible|#000 -> #0008"]),
    row("rename-palette", r##"{shop}"colorPalettes": {"c": {"name": "«c|d»", "primaryColor": "#fff", "secondaryColor": "#000"}}}"##,
        &["c|palette-removed|breaking|name: c -> d", "|new-finding|none|[catalogue-key]"]),
    row("unknown-entries", r#"{shop}"hats": {"«a|b»": {"size": 1}, "c": {"size": «1|2»}, "d": {"size": «1|2»}, "e": {"size": 1}}}"#, &[
        "hats|section-changed|visible|1 entry removed: a", "hats|section-changed|visible|1 entry added, for everyone: b",
        "hats|section-changed|visible|size: 1 -> 2, in 2 entries: c, d",
    ]),
    row("unknown-groups", r#"{shop}"hats": {"tall": {"a": {"size": «1|"1"»}}}}"#, &[r#"hats/tall|section-changed|visible|size: 1 -> "1""#]),
    row("unknown-list", r#"{shop}"hats": [«{"id": "a"}, |»{"id": "b", "tags": [«1, 2|2, 1»], "notes": «null|[]»}]}"#, &["hats|section-changed|visible|1 entry removed: a"]),
    row("unknown-value", r#"{shop}"news": "0123456789012345678901234567890123456789«a|b»0123456789012345678901234567890123456789"}"#,
        &["news|section-changed|visible|value: ...01234567890123456789a01234567890123456789... -> ...01234567890123456789b0"]),

    row("palettes-as-list", r##"{shop}"colorPalettes": «{}|7»}"##, &["colorPalettes|section-changed|visible|none -> 7", "|new-finding|breaking|[catalogue-shape]"]),
    row("mend-key", r#"{"patterns": {"«y|x»": {"name": "x", "pattern": "{a}", "product": null}{named}}}"#, &["x|fixed-finding|none|[catalogue-key]"]),
    row("flag-becomes-skin", r#"{"patterns": {}, "«flags|skins»": {"f": {"name": "f", "url": "/", "product": null, "rarity": "rare"}}«|, "flags": {}»}"#,
        &["flags/f|removed|breaking|a flag", "skins/f|added|visible|a skin"]),
    row("rename-what-is-damaged", "{lines}«x|y» {cut}", &["x|renamed|breaking|"]),
    row("export-gains-version", r#"{"{a}": {"name": "x"}{keyed}, "version": «1|2»}"#, &["version|section-changed|visible|1 -> 2"]),
    row("gain-blueprint", r#"[{item}{cell}"frames": [{{dot}}]}«|, {item}{frames}"id": "b"}»]"#, &["a|added|visible|a blueprint document, 65x1x1, 1 frame"]),
    row("palette-grows", r##"{item}{cell}"frames": [{"voxels": [[0, 0, 0, «1|2»]]}], "palette": ["#000000", "#ffffff"«|, "#ff0000"»]}"##,
        &["|image-changed|visible|1 voxel", "|palette-changed|visible|colours: 2 -> 3"]),
    row("rebind", r#"{item}{cell}"frames": [{{dot}}], "voxel_binding_b64": «null|"AA=="»}"#, &["|metadata-changed|none|the binding of voxels"]),
    row("zone-notes", r#"{item}{frames}"zones": {"zones": [], "a": [«{"b": 1}|1»]}}"#, &[r#"|metadata-changed|visible|zones.a: [{"b":1}] -> [1]"#]),
    row("resize", r#"{item}"size": {"x": «1|2», "y": 1, "z": 1}, "frames": [{{dot}}]}"#, &["|image-changed|visible|size: 1x1x1 -> 2x1x1"]),
    row("gain-frame", r#"{item}{cell}"frames": [{{dot}}«|, {{dot}}»]}"#, &["|image-changed|visible|frames: 1 -> 2"]),
    row("spoil-voxel", r#"{item}{cell}"frames": [{"voxels": [[0, 0, «0|1», 1]]}]}"#, &["|image-changed|visible|cannot be compared", "|new-finding|breaking|[grid-out-of-bounds]"]),
    row("flatten", r#"{item}{cell}"frames": [«{"layers": [{"name": "layer 1", "visible": true, {dot}}]}|{{dot}}»]}"#, &["|metadata-changed|visible|the layers of 1 frame"]),
    row("paint-under-a-layer", r#"{item}{cell}"frames": [{"layers": [{"name": "a", "visible": true, "voxels": [«|[0, 0, 0, 1]»]}, {"name": "b", "visible": true, {dot}}]}]}"#, &["|metadata-changed|visible|the layers of 1 frame"]),
    row("unknown-key-changes", r#"{item}{cell}"frames": [{{dot}}], "note": [«1|2»]}"#, &["|metadata-changed|visible|/note, which patvox does not know"]),
    row("merge-layers", r#"{item}{cell}"frames": [{"layers": [{"name": "a", "visible": true, {dot}}«, {"name": "a", "visible": true, {dot}}|»]}]}"#, &["|authoring-lost|breaking|at most 1 layer now, down from 2"]),
    row("one-more-fault", r#"{item}{cell}"frames": [{"voxels": [{faults}«|, [0, 0, 99, 1]»]}]}"#, &["|image-changed|visible|", "|new-finding|breaking|in 18 places, up from 17"]),
    row("one-fault-fewer", r#"{item}{cell}"frames": [{"voxels": [«[0, 0, 99, 1], |»{faults}]}]}"#, &["|image-changed|visible|"]),
    row("other-fault", r#"{item}{cell}"frames": [{{dot}}], "«id|server»": ""}"#,
        &["|fixed-finding|none|id has 0", "|new-finding|breaking|server has 0", "|authoring-lost|breaking|its id", "|metadata-changed|visible|server"]),
    row("older-trigger", r#"{item}{frames}"behavior": {"states": [{"name": "s", "frames": [0]}], "interactions": [{"trigger": "«click_in_range|walk_on»", "action": {"kind": "cycle"}}]}}"#, &[
        "|behavior-changed|breaking|used by a click", "|behavior-changed|visible|now is used by a step",
        "|behavior-changed|visible|no longer goes to \"s\" when it is clicked", "|behavior-changed|visible|now goes to \"s\" when someone steps on it",
    ]),
    row("older-state", r#"{item}{frames}"behavior": {"clips": [{"name": "c", "frames": [0], "loop": false}], "states": [{"name": "s", «"clip": "c"|"frames": [0], "then": {"kind": "hold"}»}]}}"#, &["|re-encoded|none|same behaviour"]),
    row("floor", r#"{item}{frames}"behavior": {"footprint": {"sizeX": 65, "sizeY": 1, "cells": [«-1, -1, -1|0, 1, 0»]}}}"#,
        &["|behavior-changed|visible|lets players through tiles 0, 2 and lets players stand 1 high on tile 1; it no longer blocks all its tiles"]),
];

#[derive(Debug)]
pub struct Rewrite {
    pub file: &'static str,
    pub texts: [String; 2],
    pub changes: &'static [&'static str],
}

impl Rewrite {
    /// The first line of `input` may name one of the [`TEMPLATES`].
    pub fn generate(input: &[u8]) -> Self {
        let (template, choices) = &mut named(input, TEMPLATES.iter(), |template| template.name);
        let Template { text, changes, .. } = *template.unwrap_or(&TEMPLATES[0]);
        let texts = fill(choices, text);
        Self {
            file: if texts[0].ends_with(['}', ']']) { "a.json" } else { "a.txt" },
            texts,
            changes,
        }
    }
}

/// The old and the new version of a template's text.
pub(super) fn fill(choices: &mut Choices<'_>, text: &str) -> [String; 2] {
    let parts = parts(choices);
    [0, 1].map(|side| {
        let pieces = text.split(['«', '»']).enumerate();
        let chosen =
            pieces.filter_map(
                |(at, piece)| if at % 2 == 0 { Some(piece) } else { piece.split('|').nth(side) },
            );
        parts.iter().fold(String::from_iter(chosen), |text, (name, part)| text.replace(name, part))
    })
}

fn parts(choices: &mut Choices<'_>) -> Vec<(&'static str, String)> {
    let [a, b] = [4000, 4001].map(|serial| pattern::numbered(choices, serial));
    let (bytes, others) =
        (base64::decode_url(&a).expect("a pattern is base64"), pattern::assorted(choices));
    let each = |form: &str| {
        let fill = |(at, code): (usize, &String)| {
            form.replace("NAME", &format!("rest_{at}")).replace("CODE", code)
        };
        String::from_iter(others.iter().enumerate().map(fill))
    };
    let fixed = [
        ("{effect}", EFFECT),
        ("{shop}", SHOP),
        ("{item}", ITEM),
        ("{cell}", CELL),
        ("{frames}", FRAMES),
        ("{dot}", DOT),
    ];
    let drawn = [
        ("{faults}", Vec::from_iter((1..=17).map(|z| format!("[0, 0, {z}, 1]"))).join(", ")),
        ("{solid}", ITEM.replace("bed", "solid")),
        ("{character}", ITEM.replace("bed", "character")),
        ("{digits}", "9".repeat(310)),
        ("{chunk}", "A".repeat(16382) + "=="),
        ("{empty}", r#"{"voxels": []}, "#.repeat(33)),
        ("{slack}", base64::encode_url(&[&bytes[..], &[0]].concat())),
        ("{cut}", base64::encode_url(&bytes[..bytes.len() - 1])),
        ("{a}", a),
        ("{b}", b),
        ("{lines}", each("NAME CODE\n")),
        ("{worn}", each(r#", {"name": "NAME", "patternData": "CODE"}"#)),
        ("{keyed}", each(r#", "CODE": {"name": "NAME"}"#)),
        ("{named}", each(r#", "NAME": {"name": "NAME", "pattern": "CODE", "product": null}"#)),
    ];
    fixed.map(|(name, text)| (name, text.to_owned())).into_iter().chain(drawn).collect()
}
