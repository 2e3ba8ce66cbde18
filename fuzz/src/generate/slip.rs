//! Files with one known slip of the kind that people make by hand, among sound patterns.

use super::rewrite::fill;
use super::specimen::LFS;
use super::{Choices, named};

#[derive(Debug)]
pub struct Slip {
    pub name: &'static str,
    pub file: &'static str,
    /// A [template](super::rewrite::Template), in which `«old|new»` marks what `fix` changes and `^`
    /// where the first of the findings starts.
    text: &'static str,
    /// Every error and warning, as `RULE|WORDS`, where the message has those words.
    pub findings: &'static [&'static str],
    /// Why `fix` leaves something alone, if it does.
    pub refusal: &'static str,
}

const fn slip(
    name: &'static str,
    file: &'static str,
    text: &'static str,
    findings: &'static [&'static str],
) -> Slip {
    Slip { name, file, text, findings, refusal: "" }
}

impl Slip {
    const fn left_as(self, refusal: &'static str) -> Self {
        Self { refusal, ..self }
    }
}

const SHOP: &str = "cosmetics.json";

#[rustfmt::skip]
pub const SLIPS: &[Slip] = &[
    slip("comment", SHOP, "{shop}\n^// a\n}", &["json-syntax|comments"]),
    slip("block-comment", SHOP, "{shop}\n\n^/* a */}", &["json-syntax|comments"]),
    slip("single-quotes", SHOP, "{shop}^'a': 1}", &["json-syntax|double quotes"]),
    slip("no-break-space", SHOP, "{shop}^\u{a0}}", &["json-syntax|no-break"]),
    slip("nul", SHOP, "{shop}^\0}", &["json-syntax|NUL"]),
    slip("conflict", SHOP, "{shop}\n^<<<<<<< ours\n}", &["json-syntax|merge conflict"]),
    slip("fence", SHOP, "^```json\n{}\n```", &["json-syntax|fence"]),
    slip("page", SHOP, "^<html>", &["json-syntax|HTML"]),
    slip("not-a-number", SHOP, r#"{shop}"a": ^NaN}"#, &["json-syntax|NaN"]),
    slip("python", SHOP, r#"{shop}"a": ^True}"#, &["json-syntax|lower case"]),
    slip("backslash", SHOP, r#"{shop}"a": "\^q"}"#, &["json-syntax|backslash"]),
    slip("half-a-pair", SHOP, r#"{shop}"a": "\ud800"}"#, &["json-syntax|surrogate"]),
    slip("lone-low-surrogate", SHOP, r#"{shop}"a": "\udc00"}"#, &["json-syntax|surrogate"]),
    slip("huge-exponent", SHOP, r#"{shop}"a": 1e999}"#, &["json-syntax|too large"]),
    slip("huge-number", SHOP, r#"{shop}"a": {digits}}"#, &["json-syntax|too large"]),
    slip("trailing-comma", SHOP, "{shop}^}", &["json-syntax|a comma"]),
    slip("trailing-text", SHOP, r#"{shop}"a": 1} ^x"#, &["json-syntax|more text"]),
    slip("missing-colon", SHOP, r#"{shop}"a" ^1}"#, &["json-syntax|expected `:`"]),
    slip("unfinished", SHOP, "{shop}", &["json-syntax|cut short"]),
    slip("empty", SHOP, " ", &["json-syntax|is empty"]),
    slip("trailing-comma-elsewhere", "a.json", r#"{"patterns": {"{a}": {"name": "x"}}},"#, &["json-syntax|more text"]),
    slip("broken-line", "a.jsonl", "{\"patternData\": \"{a}\"}\n{\"patternData\": ^?}\n{\"patternData\": \"{b}\"}\n", &["json-syntax|expected value"]),
    slip("mostly-broken-lines", "a.jsonl", "{\"patternData\": \"{a}\"}\n^{?\n{?\n{?\n", &["json-syntax|more text"]),
    slip("cut-short-in-notes", "a.txt", r#"{"a": [1, "#, &["json-syntax|cut short"]),
    slip("not-fetched", SHOP, LFS, &["file-lfs-pointer|git lfs pull"]),
    slip("repeated-key", SHOP, r#"{shop}"hats": {"0": 1, "10": 1, "9": 1, "a": 1, "b": 1, "c": 1, "d": 1, "e": 1, "f": 1, "g": 1, "h": 1, "01": 1, "j": 1, ^"a": 2}}"#, &["json-repeated-key|\"a\""]),
    slip("repeated-key-in-few", SHOP, r#"{shop}"hats": {"a": 1, "bb": 1, ^"a": 2}}"#, &["json-repeated-key|\"a\""]),

    slip("no-catalogue", SHOP, "^[]", &["catalogue-shape|the file is an array"]),
    slip("no-patterns", SHOP, r#"^{"flags": {}}"#, &["catalogue-shape|no \"patterns\""]),
    slip("singular-key", SHOP, r#"{^"pattern": {"x": {"name": "x", "pattern": "{a}", "product": null}}}"#, &["catalogue-shape|needs \"patterns\""]),
    slip("singular-key-with-flags", SHOP, r#"{^"pattern": {}, "flags": {}}"#, &["catalogue-shape|needs \"patterns\""]),
    slip("no-data", SHOP, r#"{"patterns": {"x": ^{"name": "x"}}}"#, &["catalogue-entry|x has no \"p"]),
    slip("price-as-text", SHOP, r#"{shop}"flags": {"f": {"name": "f", "url": "/", "product": null, "priceHard": ^"5", "priceHarx": "", "qriceHard": ""}}}"#, &["catalogue-entry|priceHard is \"5\"; it must be a number"]),
    slip("attributes-as-text", SHOP, r#"{effect}^"a"}}}}"#, &["catalogue-entry|an object"]),
    slip("attributes-of-no-type", SHOP, r#"{effect}^{}}}}}"#, &["catalogue-entry|no \"type\""]),
    slip("object-as-text", SHOP, r#"{shop}"flags": {"f": {"name": "f", "url": ^{"a": 1}, "product": null}}}"#, &["catalogue-entry|url is an object;"]),
    slip("colour-with-exponent", SHOP, r##"{shop}"colorPalettes": {"c": {"name": "c", "primaryColor": ^"rgb(1e1,2,3)", "secondaryColor": "#000"}}}"##, &["palette-colour|black"]),
    slip("colour-with-dot", SHOP, r##"{shop}"colorPalettes": {"c": {"name": "c", "primaryColor": ^"rgb(1.,2,3)", "secondaryColor": "#000"}}}"##, &["palette-colour|black"]),
    slip("export-with-version", "a.json", r#"{"version": {}, "{a}": {"name": "x"}, "{b}": ^{}}"#, &["catalogue-entry|no \"name\""]),
    slip("export-with-damaged-key", "a.json", r#"{"{a}": {"name": "x"}, ^"?": {"name": "y"}}"#, &["pattern-malformed-encoding|character 1 is \"?\""]),
    slip("record-under-patterns", "a.json", r#"{"role_groups": {}, "patterns": {"x": {"patternData": ^"{cut}"}}}"#, &["pattern-truncated-payload|cut short"]),
    slip("record-with-number", "a.json", r#"[{"patternData": ^7}{worn}]"#, &["record-field|is 7"]),
    slip("record-with-word", "a.json", r#"[{"art": "{a}"}, {"art": "{b}"}, {"art": ^null}]"#, &["record-field|is null"]),
    slip("line-of-colour-alone", "a.txt", "{lines}{a}\nshade ^#204060", &["pattern-malformed-encoding|"]),
    slip("half-without-data", SHOP, r#"{"role_groups": {}, "patterns": {"x": {"name": "x", "pattern": "{a}", "product": null}, "y": ^{"name": "y"}}}"#, &["catalogue-entry|y has no"]),
    slip("title-among-patterns", "a.json", r#"{"x": "{a}", "y": "{b}", "name": "Ours"}"#, &[]),
    slip("pattern-as-title", "a.json", r#"{"x": "{a}", "y": "{b}", "name": ^"{cut}"}"#, &["pattern-truncated-payload|"]),
    slip("bullet-with-dashes", "a.txt", "{lines}- x: ^{cut} -- old", &["pattern-truncated-payload|"]),
    slip("two-on-a-line", "a.txt", "{lines}x ^{slack} {b}", &["list-name|"]),
    slip("unclosed-quote", "a.csv", "name,code,note\nx,{a},\"5 tall\ny,{b},c\nz,^{cut},c\n", &["pattern-truncated-payload|"]),
    slip("numbered-row", "a.csv", "id,code\n#1,{a}\n#2,^?\n#3,{b}\n#note, see above\n", &["pattern-malformed-encoding|"]),
    slip("conflict-in-markdown", "a.md", "| x | {a} |\n^=======\n| y | {b} |\n", &["list-conflict|"]),
    slip("two-apart", "a.txt", "{lines}x ^{a} {b} # {a}\ny {cut}", &["list-name|", "pattern-truncated-payload|"]),
    slip("row-without-pattern", "a.csv", "name,code\nx,{a}\ny,{b}\nz,\n", &["pattern-truncated-header|"]),
    slip("conflict-in-a-table", "a.csv", "name,code\nx,{a}\n^=======\ny,{b}\n", &["list-conflict|"]),
    slip("table-of-two-columns", "a.md", "name | code\n--- | ---\nx | {a}\ny | ^{cut}\n", &["pattern-truncated-payload|"]),

    slip("misspelt-key", "a.json", r#"{item}{cell}"frames": [{{dot}}], ^"Behaviour": {}}"#, &["blueprint-unknown-key|did you mean \"behavior\""]),
    slip("strange-key", "a.json", r#"{item}{cell}"frames": [{{dot}, ^"voices": ["]", {"voxels": 1}]}]}"#, &["blueprint-unknown-key|\"voxels_b64\", "]),
    slip("misspelt-state", "a.json", r#"{item}{frames}"behavior": {"states": [{"name": "open", "frames": [0], "then": {"kind": "goto", "state": ^"opne"}}]}}"#, &["state-target|state \"open\": there is no state named \"opne\"; did you mean \"open\""]),
    slip("text-after-brackets", "a.json", r#"{item}{cell}"zones": {"zones": [], "a": ["]}", "\"["]}, "frames": [{"voxels": [[0, 0, 0, ^2]]}]}"#, &["grid-palette-index|frame 0"]),
    slip("bracket-in-an-array", "a.json", r#"{item}{cell}"note": ["["], "frames": [{"voxels": [[0, 0, 0, ^2]]}]}"#, &["grid-palette-index|frame 0", "blueprint-unknown-key|note"]),
    slip("bone-of-two-names", "a.json", r#"{item}{frames}"skeleton": {"bones": [{"id": "b", "name": "arm", "parent_id": null, "position": [0, 0, 0], "rest_rotation": [0, 0, 0], "length": 1, "color": ^-1}]}}"#, &["rig-shape|bone \"arm\" (id \"b\"): "]),
    slip("bone-of-one-name", "a.json", r#"{item}{frames}"skeleton": {"bones": [{"id": "b", "name": "b", "parent_id": null, "position": [0, 0, 0], "rest_rotation": [0, 0, 0], "length": 1, "color": ^-1}]}}"#, &["rig-shape|bone \"b\": "]),
    slip("index-past-a-byte", "a.json", r#"{item}{cell}"frames": [{"voxels": [[0,0,0,^257]]}]}"#, &["grid-palette-index|257"]),
    slip("index-of-four-digits", "a.json", r#"{item}{cell}"frames": [{"voxels": [[0,0,0,^1001]]}]}"#, &["grid-palette-index|1001"]),
    slip("coordinate-past-a-byte", "a.json", r#"{item}"size": {"x": 65, "y": 1, "z": 1}, "frames": [{"voxels": [[^300,0,0,1]]}]}"#, &["grid-out-of-bounds|from 0 to 64"]),
    slip("long-row", "a.json", r#"{item}{cell}"frames": [{"voxels": [^[0,0,0,1,5]]}]}"#, &["grid-row|an array of 5"]),
    slip("short-last-row", "a.json", r#"{item}{cell}"frames": [{"voxels": [[0,0,0,1],^[0,0,0]]}]}"#, &["grid-row|an array of 3"]),
    slip("rows-closed-by-a-brace", "a.json", r#"{item}{cell}"frames": [{"voxels": [[0,0,0,1]^}}]}"#, &["json-syntax|"]),
    slip("zone-on-a-numbered-layer", "a.json", r#"{item}{frames}"zones": {"zones": [{"id": "z", "name": "z", "layer": 0, "size": {"x": 1, "y": 1, "z": 1}, "track": [{"pos": {"x": 0, "y": 0, "z": 0}}]}]}}"#, &[]),
    slip("unknown-area", "a.json", r#"{item}{frames}"behavior": {"use": "click", "states": [{"name": "s", "frames": [0], "on": {"part:a": ^{"kind": "next"}}}]}}"#, &["state-trigger|\"all\""]),
    slip("never-steppable", "a.json", r#"{item}{frames}"behavior": {"footprint": {"sizeX": 65, "sizeY": 1, "cells": [-1, -1, -1]}, "states": [{"name": "s", "frames": [0]}, {"name": "t", "frames": [0]}], "interactions": [{"trigger": "walk_on", "action": {"kind": "cycle"}}]}}"#, &["state-blocked-step|"]),
    slip("long-value", "a.json", r#"{item}{frames}"collision_height": ^"{digits}"}"#, &["blueprint-collision-height|999...\""]),
    slip("solid-of-low-height", "a.json", r#"{solid}"size": {"x": 1, "y": 1, "z": 24}, "frames": [{{dot}}]}"#, &[]),
    slip("solid-one-higher", "a.json", r#"{solid}"size": {"x": 1, "y": 1, "z": 25}, "frames": [{{dot}}]}"#, &["blueprint-tall-solid|25"]),
    slip("order-of-frame-numbers", "a.json", r#"{character}{cell}"frames": [{{dot}}, {{dot}}], "behavior": {"clips": [{"name": "idle", "frames": [0]}, {"name": "walk", "frames": [1], "order": [^1]}]}}"#, &["clip-order|from 0 to 0,"]),
    slip("leading-zero", "a.json", r#"{item}{cell}"frames": [{"voxels": [[0,0,0,01]]}]}"#, &["json-syntax|"]),
    slip("split-number", "a.json", "{item}{cell}\"frames\": [{\"voxels\": [\n  [0, 0, 0, 0 1]]}]}", &["json-syntax|"]),
    slip("padding-inside", "a.json", r#"{item}"size": {"x": 32, "y": 32, "z": 16}, "frames": [{"voxels_b64": ^"{chunk}AAAA"}]}"#, &["blueprint-base64|character 16383 is \"=\""]),
    slip("use-without-states", "a.json", r#"{item}{frames}"behavior": {"use": ^"click"}}"#, &["state-missing|no effect"]),
    slip("hidden-click-area", "a.json", r#"{item}{cell}"frames": [{"layers": [{"name": "a", "visible": false, {dot}}, {"name": "b", "visible": true, {dot}}]}], "behavior": {"use": "click", "areas": [{"kind": "layer", "name": "a"}], "states": [{"name": "s", "frames": [0], "on": ^{"layer:a": {"kind": "next"}}}]}}"#, &["state-empty-area|no voxel in frame 0"]),
    slip("blocked-step", "a.json", r#"{item}{frames}"behavior": {"use": "step", "footprint": {"sizeX": 65, "sizeY": 1, "cells": [0, 0, 0]}, "states": [{"name": "s", "frames": [0], "on": {"step_on": {"kind": "next"}}}, {"name": "t", "frames": [0], "walk": [-1, -1, -1], "on": ^{"step_on": {"kind": "next"}}}]}}"#, &["state-blocked-step|state \"t\": it waits"]),
    slip("too-many-frames-to-read", "a.json", r#"{item}"size": {"x": 128, "y": 128, "z": 128}, "frames": [{empty}7]}"#, &["frame-grid|7", "budget-decoded|so 32 fit"]),
    slip("document-with-source", "a.json", r##"{"display_name": "a", "item_type": "bed", "rotations": 4, "palette": ["#000000"], {cell}"frames": [{"voxels": []}], ^"voxel_source_b64": ""}"##, &["blueprint-unknown-key|", "blueprint-format|"]),
    slip("stranger-among-blueprints", "a.json", r#"[{item}{cell}"frames": [{{dot}}]}, {"note": 1}]"#, &[]),

    slip("slack-beside-error", SHOP, r#"{"flags": {"f": {"name": "f", "url": "/", "product": null}}, "patterns": {"x": {"name": "x", "pattern": "«{slack}|{a}»"}{named}}}"#, &["pattern-slack|", "catalogue-entry|\"product\""]),
    slip("spare-bits-in-a-list", "a.json", r#"[{item}{cell}"frames": [{"voxels_b64": "«AR==|AQ==»"}]}, {item}{cell}"frames": [{{dot}}]}]"#, &["blueprint-trailing-bits|"]),
    slip("slack-that-is-not-zero", "a.txt", "{lines}ABMIVVX_", &["pattern-slack|"]).left_as("not zero"),
    slip("wrapped-height", "a.pattern", "AAAAUQAAAAAAAAAAAAAAAAAAAAA", &["pattern-slack|2x66", "pattern-trailing-bits|"]).left_as("fits 2x66"),
    slip("wrapped-width", "a.pattern", "AAAAAQAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA", &["pattern-slack|130x2"]).left_as("fits 130x2"),
    slip("key-of-another", SHOP, r#"{"patterns": {"{a}": {"name": "x"}, "{slack}": {"name": "y"}{keyed}}}"#, &["pattern-slack|", "pattern-duplicate|same picture"]).left_as("another entry"),
    slip("key-twice", SHOP, r#"{"patterns": {"{slack}": {"name": "x"}, "{slack}": {"name": "y"}{keyed}}}"#, &["json-repeated-key|", "pattern-slack|"]).left_as("repeats a key"),
    slip("other-base64", "a.txt", "ABMIVVUAAAA=", &["pattern-malformed-encoding|"]).left_as("nothing proves"),
    slip("padded-slack", "a.pattern", "«ABMIVVUAAAA=|ABMIVVU»", &["pattern-malformed-encoding|"]),
    slip("much-slack", "a.txt", "«ABMIVVUAAAA|ABMIVVU»", &["pattern-slack|3 bytes"]),
];

#[derive(Debug)]
pub struct Slipped {
    pub slip: &'static Slip,
    pub text: String,
    /// The offset of the first finding, where that is known.
    pub mark: Option<usize>,
    pub mended: String,
}

impl Slipped {
    /// The first line of `input` may name one of the [`SLIPS`].
    pub fn generate(input: &[u8]) -> Self {
        let (slip, choices): &mut (_, Choices<'_>) =
            &mut named(input, SLIPS.iter(), |slip| slip.name);
        let slip = slip.unwrap_or(&SLIPS[0]);
        let marked = fill(choices, slip.text);
        let mark = marked[0].find('^');
        let [text, mended] = marked.map(|text| text.replace('^', ""));
        Self { slip, text, mark, mended }
    }
}
