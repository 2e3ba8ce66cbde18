//! A folder whose names and values would mean something to a spreadsheet, a terminal, a CI runner,
//! Markdown or a browser.

use serde_json::{Value, json};

use super::{Choices, sheet};

/// Markup that no page has of its own.
pub const TAG: &str = "<x-tag";

const PIECES: [&str; 32] = [
    "=1+1", "+x", "-x", "@x", "\u{ff1d}x", ";", ",", "\t", "\n", "\r", "\"", "'", " ", "plain",
    "\u{1b}[2J", "\u{202e}", "\u{85}", "\u{1f95a}", "::error::", "##[error]", "%0A", TAG, "</script>",
    "|", "`", "[a](b)", "\\", "&amp;", "true", "007", "dec25", "#1",
];

/// Two versions of a catalogue, the name of their file, and the reason of a waiver.
#[derive(Debug)]
pub struct Hostile {
    pub file: String,
    pub versions: [String; 2],
    pub reason: String,
}

impl Hostile {
    pub fn generate(input: &[u8]) -> Self {
        let choices = &mut Choices::new(input);
        let (file, reason) = (text(choices).replace(['/', '\0'], "") + "a.json", text(choices) + ".");
        let mut catalogue = json!({ "patterns": {}, "flags": {} });
        let mut version = || {
            for pattern in sheet::spoilt_patterns(choices) {
                let name = text(choices);
                catalogue["patterns"][&name] = entry(choices, &name, ("pattern", &pattern));
            }
            let [name, url, section] = [(); 3].map(|()| text(choices));
            catalogue["flags"][&name] = entry(choices, &name, ("url", &url));
            catalogue["colorPalettes"][&name] = json!({ "name": name, "primaryColor": url, "secondaryColor": "#fff" });
            catalogue[section] = json!({ name: url });
            format!("{catalogue:#}")
        };
        Self { versions: [version(), version()], file, reason }
    }
}

fn entry(choices: &mut Choices<'_>, name: &str, (key, value): (&str, &str)) -> Value {
    let offers = json!([{ "name": text(choices), "isArchived": false }]);
    json!({ "name": name, key: value, "product": null, "rarity": text(choices), "colorPalettes": offers })
}

fn text(choices: &mut Choices<'_>) -> String {
    let piece = |choices: &mut Choices<'_>| match choices.one_in(8) {
        true => char::from(choices.byte()).to_string(),
        false => choices.pick(&PIECES).to_owned(),
    };
    choices.list(1..=6, piece).concat()
}
