//! A folder whose names and values would mean something to a spreadsheet, a terminal, a CI runner,
//! Markdown or a browser.

use serde_json::{Value, json};

use super::{Choices, sheet};

/// Markup that no page has of its own.
pub const TAG: &str = "<x-tag";

const PIECES: [&str; 32] = [
    "=1+1",
    "+x",
    "-x",
    "@x",
    "\u{ff1d}x",
    ";",
    ",",
    "\t",
    "\n",
    "\r",
    "\"",
    "'",
    " ",
    "plain",
    "\u{1b}[2J",
    "\u{202e}",
    "\u{85}",
    "\u{1f95a}",
    "::error::",
    "##[error]",
    "%0A",
    TAG,
    "</script>",
    "|",
    "`",
    "[a](b)",
    "\\",
    "&amp;",
    "true",
    "007",
    "dec25",
    "#1",
];

/// Two versions of a catalogue or a blueprint, the name of their file, and a waiver.
#[derive(Debug)]
pub struct Hostile {
    pub file: String,
    pub versions: [String; 2],
    /// A rule that both versions break.
    pub waived: &'static str,
    pub reason: String,
    /// Whether the versions are to be compared, or the second audited.
    pub compares: bool,
}

impl Hostile {
    pub fn generate(input: &[u8]) -> Self {
        let choices = &mut Choices::new(input);
        let (compares, is_blueprint) = (choices.flip(), choices.one_in(4));
        let (file, reason) =
            (text(choices).replace(['/', '\0'], "") + "a.json", text(choices) + ".");
        if is_blueprint {
            let versions = [1, 2].map(|colour| format!("{:#}", document(choices, colour)));
            return Self { file, versions, waived: "blueprint-tall-solid", reason, compares };
        }
        let mut catalogue = json!({ "patterns": {}, "flags": {} });
        let mut version = || {
            for pattern in sheet::spoilt_patterns(choices) {
                let name = text(choices);
                catalogue["patterns"][&name] = entry(choices, &name, ("pattern", &pattern));
            }
            let [name, url, section] = [(); 3].map(|()| text(choices));
            catalogue["flags"][&name] = entry(choices, &name, ("url", &url));
            catalogue["colorPalettes"][&name] =
                json!({ "name": name, "primaryColor": url, "secondaryColor": "#fff" });
            catalogue[section] = json!({ name: url });
            format!("{catalogue:#}")
        };
        Self {
            versions: [version(), version()],
            file,
            waived: "catalogue-unknown-palette",
            reason,
            compares,
        }
    }
}

fn document(choices: &mut Choices<'_>, colour: usize) -> Value {
    let [name, layer, clip] = [(); 3].map(|()| text(choices));
    let layers = json!([{ "name": layer, "visible": true, "voxels": [[0, 0, 0, colour]] }]);
    json!({
        "format": "eggox-blueprint", "version": 1, "display_name": name, "item_type": "solid",
        "size": { "x": 2, "y": 2, "z": 25 }, "palette": ["#000000", "#ff0000", "#00ff00"], "rotations": 4,
        "frames": [{ "layers": layers }], "behavior": { "clips": [{ "name": clip, "frames": [0] }] },
    })
}

fn entry(choices: &mut Choices<'_>, name: &str, (key, value): (&str, &str)) -> Value {
    let offers = json!([{ "name": text(choices) + " (gone)", "isArchived": false }]);
    json!({ "name": name, key: value, "product": null, "rarity": text(choices), "colorPalettes": offers })
}

fn text(choices: &mut Choices<'_>) -> String {
    let piece = |choices: &mut Choices<'_>| match choices.one_in(8) {
        true => char::from(choices.byte()).to_string(),
        false => choices.pick(&PIECES).to_owned(),
    };
    choices.list(1..=6, piece).concat()
}
