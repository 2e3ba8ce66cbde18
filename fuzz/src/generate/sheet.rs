//! Known patterns, some damaged, in each form that people keep them in.

use std::collections::BTreeSet;

use patvox_codec::Encoding;
use serde_json::{Value, json};

use super::{Choices, named, pattern};
use crate::reference::base64;

/// A way to write patterns down. `{name}` and `{code}` in a row stand for those of a pattern.
#[derive(Debug)]
pub struct Layout {
    pub name: &'static str,
    file: &'static str,
    head: &'static str,
    row: &'static str,
    /// What may stand between two rows, decoys included.
    joints: &'static [&'static str],
    tail: &'static str,
}

const fn lines(
    name: &'static str,
    file: &'static str,
    head: &'static str,
    row: &'static str,
) -> Layout {
    Layout { name, file, head, row, joints: &["\n", "\n\n", "\n# retired: ABMIVVU\n"], tail: "" }
}

const fn table(
    name: &'static str,
    file: &'static str,
    head: &'static str,
    row: &'static str,
) -> Layout {
    Layout { joints: &["\n"], tail: "\n", ..lines(name, file, head, row) }
}

const fn json(name: &'static str, [head, row, tail]: [&'static str; 3]) -> Layout {
    Layout { name, file: "art.json", head, row, joints: &[",", " ,\n\t"], tail }
}

#[rustfmt::skip]
pub const LAYOUTS: &[Layout] = &[
    lines("bare", "art.txt", "", "{code}"),
    lines("titled", "art.txt", "My favourite patterns\n\n", "  {code} "),
    lines("named", "art.patterns", "", "{name} {code}"),
    lines("headed", "art.txt", "name code\n", "{name} {code}"),
    lines("named-with-tab", "art.txt", "", "{name}\t{code}"),
    lines("named-with-comma", "art.txt", "# name, code\n", "{name},{code}"),
    lines("share-link", "art.txt", "", "https://example.org/edit/#{code}?primary=ffffff&secondary=000000"),
    lines("submit-link", "art.txt", "", "https://example.org/submit?pattern={code}"),
    lines("bare-link", "art.txt", "", "#{code}?primary=ffffff&secondary=000000"),
    lines("short-link", "art.txt", "", "{code}?p=ffffff&s=000000"),
    lines("assigned", "art.txt", "", "{name}={code}"),
    lines("commented", "art.txt", "Pattern list\n", "{name} {code}    # was ABMIVVU"),
    lines("bulleted", "art.txt", "", "- {name}: `{code}`"),
    lines("backticks", "art.txt", "", "`{code}`"),
    lines("clipboard", "art.txt", "", "```\n{code}\n```\nPrimary #204060\nSecondary #e0c080"),
    lines("console", "art.txt", "", "localStorage.setItem(\"dev-pattern\", \"{code}\");\n\
        localStorage.setItem(\"dev-primary\", \"#204060\");\n\
        localStorage.setItem(\"dev-secondary\", \"#e0c080\");"),
    table("csv", "art.csv", "artist,name,pattern,price\n", "\"Lee, Ann\",{name},{code},5"),
    table("csv-code-first", "art.csv", "Code,Name,Colour\n", "{code},{name},AAAAAA"),
    table("csv-quoted", "art.csv", "\"name\";\"data\"\n", "\"{name}\";\"{code}\""),
    table("tsv", "art.tsv", "id\tname\tart\tnote\n", "7\t{name}\t{code}\tAPIClientFactory"),
    table("markdown", "art.md", "# Art\n\nSome prose.\n\n| Name | Pattern |\n|---|:-:|\n", "| {name} | `{code}` |"),
    table("csv-titled", "art.csv", "Our art,,\nid,label,code\n", "{name},{name},{code}"),
    table("markdown-page", "art.md", "| Who | Role |\n|---|---|\n| Ann | Artist |\n\nAnd ours:\n\n| Name | Pattern |\n|---|---|\n", "| {name} | {code} |"),
    table("markdown-plain", "art.md", "Name | Art\n--- | ---\n", "{name} | {code}"),
    table("markdown-tables", "art.md", "| Who | Role |\n|---|---|\n| Ann | Artist |\n\n| Name | Art |\n|---|---|\n", "| {name} | {code} |"),
    table("csv-with-lines-in-a-cell", "art.csv", "note,name,code\n", "\"5\"\" tall,\nor so\",{name},{code}"),
    table("csv-with-colour-first", "art.csv", "colour,name,code\n", "#ff0000,{name},{code}"),
    Layout { tail: "\nTotal,,15\n", ..table("csv-with-totals", "art.csv", "name,code,price\n,,coins\n", "{name},{code},5") },
    Layout { joints: &["\n", "\n\n", "\n,\n"], ..table("csv-with-gaps", "art.csv", "name,art\n", "{name},{code}") },
    table("json-lines", "art.jsonl", "", r#"{"name": "{name}", "art": "{code}", "by": "Ann"}"#),
    json("json-list", ["[", r#""{code}""#, "]"]),
    json("json-map", ["{", r#""{name}": "{code}""#, "}"]),
    json("json-by-code", ["{", r#""{code}": "{name}""#, "}"]),
    json("json-objects", [r#"{"title": "Art", "all": ["#, r#"{"name": "{name}", "art": "{code}", "by": "Ann"}"#, "]}"]),
    json("json-nested", [r#"{"version": "AAAAAA", "all": {"#, r#""{name}": {"pattern": "{code}", "by": "Ann"}"#, "}}"]),
    json("json-pairs", ["[", r#"["{name}", "{code}"]"#, "]"]),
    json("record", [r#"{"gameID": "AbCdEfGh", "players": ["#, r#"{"skin": {"name": "{name}", "patternData": "{code}"}}"#, "]}"]),
    json("record-with-palette", ["[", r##"{"name": "{name}", "patternData": "{code}", "colorPalette": {"name": "c", "primaryColor": "#204060", "secondaryColor": "#e0c080"}}"##, "]"]),
    json("export", ["{", r#""{code}": {"name": "{name}"}"#, "}"]),
    json("pasted-entries", ["", r#""{name}": {"name": "{name}", "pattern": "{code}", "product": null}"#, ","]),
    json("catalogue-first", [r#"{"pattern": {"#, r#""{name}": {"pattern": "{code}"}"#, "}}"]),
    json("catalogue-by-data", [r#"{"role_groups": {}, "patterns": {"#, r#""{code}": {"name": "{name}"}"#, "}}"]),
    json("catalogue-by-name", [r#"{"patterns": {"#, r#""{name}": {"name": "{name}", "pattern": "{code}", "product": null}"#, "}}"]),
];

/// A file of patterns, and the truth about it.
#[derive(Debug)]
pub struct Sheet {
    pub file: &'static str,
    pub bytes: Vec<u8>,
    /// Each pattern's name, if the layout has names, and its string.
    pub rows: Vec<(Option<String>, String)>,
    /// The primary and the secondary colour that the file gives each pattern.
    pub colours: Option<[&'static str; 2]>,
    /// The rows that have the picture of an earlier one, where that is a finding.
    pub repeats: BTreeSet<usize>,
    /// The file once `fix` has been through it.
    pub mended: Vec<u8>,
}

impl Sheet {
    /// The first line of `input` may name one of the [`LAYOUTS`].
    pub fn generate(input: &[u8]) -> Self {
        let (layout, choices) = &mut named(input, LAYOUTS.iter(), |layout| layout.name);
        let layout = layout.unwrap_or(&LAYOUTS[0]);
        let mut mended = pattern::assorted(choices);
        let (mut written, mut repeats) = (mended.clone(), BTreeSet::new());
        // Most patterns stay sound, or nothing would show that the others are patterns at all.
        let mut spoilt = BTreeSet::new();
        for _ in 0..choices.few(0..=3).min((written.len() - 1) / 2) {
            let at = choices.index(written.len());
            if spoilt.insert(at) {
                [written[at], mended[at]] = damage(choices, &written[at]);
            }
        }
        let sound = (0..written.len()).find(|at| !spoilt.contains(at));
        if let Some(at) =
            sound.filter(|_| !layout.row.contains(r#""{code}":"#) && choices.one_in(4))
        {
            repeats.extend((!layout.row.contains("patternData")).then_some(written.len()));
            mended.push(written[at].clone());
            written.push(written[at].clone());
        }

        let joints = Vec::from_iter(written.iter().map(|_| choices.pick(layout.joints)));
        let line_end = choices.pick(&["\n", "\r\n"]);
        let encodings = [Encoding::Utf8, Encoding::Utf8Bom, Encoding::Utf16Le, Encoding::Utf16Be];
        let is_catalogue = layout.name.starts_with("catalogue") || layout.name == "export";
        let encoding = choices.pick(&encodings[..if is_catalogue { 2 } else { 4 }]);
        // A list of over a mebibyte is read in pieces. A long comment brings it to that size.
        let size = choices.one_in(64).then(|| choices.pick(&[1 << 20, (1 << 20) + 1, 5 << 19]));
        let text = |codes: &[String]| layout.write(codes, &joints).replace('\n', line_end);
        let padding =
            "-".repeat(size.map_or(0, |size: usize| size.saturating_sub(text(&written).len())));
        let save = |codes| {
            encoding.encode(text(codes).replacen("retired", &format!("retired{padding}"), 1))
        };
        let colours = [("ffffff", ["#ffffff", "#000000"]), ("#204060", ["#204060", "#e0c080"])];
        let colours =
            colours.into_iter().find(|(mark, _)| layout.row.contains(mark)).map(|it| it.1);
        let (bytes, mended) = (save(&written), save(&mended));
        let names = (0..).map(|at| layout.row.contains("{name}").then(|| name(at)));
        Self {
            file: layout.file,
            bytes,
            rows: names.zip(written).collect(),
            colours,
            repeats,
            mended,
        }
    }
}

fn name(position: usize) -> String {
    format!("wave_{position}")
}

impl Layout {
    fn write(&self, codes: &[String], joints: &[&str]) -> String {
        let mut text = self.head.to_owned();
        for (at, code) in codes.iter().enumerate() {
            text += if at == 0 { "" } else { joints[at] };
            text += &self.row.replace("{name}", &name(at)).replace("{code}", code);
        }
        text + self.tail
    }
}

/// A damaged form of a sound string, and what `fix` makes of that.
fn damage(choices: &mut Choices<'_>, sound: &str) -> [String; 2] {
    let bytes = base64::decode_url(sound).expect("a sound pattern is base64");
    let with = |more: &[u8]| base64::encode_url(&[&bytes, more].concat());
    let incurable = match choices.index(8) {
        0 => return [base64::encode_standard(&bytes), sound.to_owned()],
        1 => return [with(&[0]), sound.to_owned()],
        2 => {
            // No generated pattern fills its last byte.
            let (last, rest) = bytes.split_last().expect("a pattern has bytes");
            return [base64::encode_url(&[rest, &[last | 0x80]].concat()), sound.to_owned()];
        }
        3 => with(&[7]),
        4 => base64::encode_url(&bytes[..bytes.len() - 1]),
        5 => base64::encode_url(&[&[1], &bytes[1..]].concat()),
        6 => format!("{}!{}", &sound[..8], &sound[8..]),
        _ => with(&vec![1; 1053 - bytes.len()]),
    };
    [incurable.clone(), incurable]
}

/// Files of other kinds that a folder of assets may hold.
pub fn bystanders() -> [(&'static str, String); 3] {
    let package: Value = json!({ "name": "art", "patterns": ["*.png"], "flags": { "fast": true } });
    [
        ("README.md", "# Art\n\nSee APIClientFactory for the patterns.\n".to_owned()),
        ("package.json", package.to_string()),
        ("words.txt", "Apple\nAPRICOT\nbanana\n".to_owned()),
    ]
}

/// A few pattern strings, some of them damaged.
pub fn spoilt_patterns(choices: &mut Choices<'_>) -> Vec<String> {
    let serials = 0..choices.within(1..=4);
    let spoil = |serial| {
        let sound = pattern::numbered(choices, serial % 2);
        if choices.flip() { damage(choices, &sound)[0].clone() } else { sound }
    };
    serials.map(spoil).collect()
}
