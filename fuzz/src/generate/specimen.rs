//! Files that a walk may meet: assets damaged in known ways, and strangers that look like them.

use patvox_codec::blueprint::json_schema;

use super::{Choices, catalogue, draft, named, pattern, small_model};
use crate::reference::{base64, source};

/// What a walk must take a file for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Truth {
    Sound,
    /// An asset that fails.
    Damaged,
    Opaque,
    Suspected,
    Foreign,
}

use Truth::{Damaged, Foreign, Opaque, Sound, Suspected};

#[derive(Debug)]
pub struct Species {
    pub name: &'static str,
    /// The names that the file may have, with spaces between them.
    files: &'static str,
    pub truth: Truth,
    write: fn(&mut Choices<'_>) -> Vec<u8>,
}

const fn species(
    name: &'static str,
    files: &'static str,
    truth: Truth,
    write: fn(&mut Choices<'_>) -> Vec<u8>,
) -> Species {
    Species { name, files, truth, write }
}

pub(super) const LFS: &str =
    "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12\n";
const NOTES: &str = "a.txt a.csv a.tsv";
const ANY: &str = "a.txt a.md a.dat a";

#[rustfmt::skip]
pub const SPECIES: &[Species] = &[
    species("source", "a.bin a.dat a.txt a", Sound, source),
    species("blueprint", "a.json a.txt a.dat", Sound, |choices| draft::valid(choices, false).to_string().into()),
    species("catalogue", "a.json cosmetics.json a.dat", Sound, |choices| catalogue::current(choices).to_string().into()),
    species("shop-alone", "a.json", Damaged, |_| r#"{"flags": {"a": {"name": "a", "product": null, "rarity": "rare"}}}"#.into()),
    species("empty-catalogue", "a.json", Sound, |choices| {
        choices.pick(&[r#"{"patterns": {}, "flags": {}}"#, r#"{"patterns": {}, "role_groups": {}}"#]).into()
    }),
    species("list", "a.txt a.md a.dat a.b64", Sound, |choices| among(choices, 3, 0)),
    species("half-a-list", "a.txt a.md", Damaged, |choices| {
        let half = choices.within(2..=70);
        among(choices, half, half)
    }),
    species("beside-a-setting", "a.json", Sound, |choices| in_json(choices, r#"{"a": "?", "b": "1"}"#)),
    species("key-at-two-depths", "a.json", Sound, |choices| in_json(choices, r#"{"art": "?", "more": {"art": "1"}}"#)),
    species("two-among-many", "a.json", Sound, |choices| {
        in_json(choices, &format!(r#"{{"art": ["?", "ABMIVVU"], "ids": {:?}}}"#, ["1"; 20]))
    }),
    species("lone-key", "a.json", Sound, |choices| in_json(choices, r#"{"?": "bars"}"#)),
    species("among-labels", "a.json", Sound, |choices| {
        in_json(choices, r#"{"a": "?", "name": "x", "title": "x", "id": "x", "version": "x"}"#)
    }),
    species("vouched-by-its-key", "a.json", Sound, |choices| {
        in_json(choices, r#"{"myPattern": "?", "b": "1", "c": "2", "d": "3", "e": "4"}"#)
    }),
    species("gap-among-patterns", "a.json", Damaged, |choices| in_json(choices, r#"["?", "ABMIVVU", null]"#)),
    species("word-in-a-field", "a.json", Damaged, |choices| in_json(choices, r#"[{"art": "?"}, {"art": "lost"}]"#)),
    species("cut-source", "a.bin a.dat", Damaged, |choices| {
        let whole = source(choices);
        whole[..choices.within(10..=30)].to_vec()
    }),
    species("source-with-bad-header", "a.bin a.dat", Damaged, |choices| {
        let mut bytes = source(choices);
        bytes[choices.pick(&[0, 2, 4, 6, 19, 22])] = 200;
        bytes
    }),
    species("cut-blueprint", "a.json a.dat", Damaged, |choices| {
        let text = draft::valid(choices, false).to_string();
        cut_after(choices, &text, if text.contains("eggox-blueprint") { "eggox-blueprint\"" } else { "voxel_source_b64\"" })
    }),
    species("cut-record", "a.json a.txt", Damaged, |choices| cut_after(choices, r#"{"a": [{"patternData": "?"}]}"#, "Data\"")),
    species("cut-patterns", "a.json", Damaged, |choices| {
        let [one, other] = [0, 1].map(|serial| pattern::numbered(choices, serial));
        let notes = "x".repeat(choices.pick(&[0, 5000]));
        format!(r#"{{"notes": "{notes}", "a": "{one}", "b": "{other}", "c"#).into()
    }),
    species("cut-pattern", "a.json", Damaged, |choices| {
        let (key, len) = choices.pick(&[("a", 0), ("pattern", 5000)]);
        format!(r#"{{"notes": "{}", "{key}": "{}", "c"#, "x".repeat(len), pattern::numbered(choices, 0)).into()
    }),
    species("unmarked-document", "a.json", Damaged, |_| {
        r#"{"display_name": "a", "item_type": "bed", "size": {}, "palette": [], "frames": []}"#.into()
    }),
    species("named-as-asset", "cosmetics.json Cosmetics.JSON a.pattern a.patterns a.b64", Damaged, |choices| {
        choices.pick(&["<html>Not found</html>", "", "{}", LFS]).into()
    }),
    species("nearly-a-pattern", NOTES, Damaged, |choices| resized(choices, |len| len - 1)),
    species("half-a-pattern", NOTES, Damaged, |choices| resized(choices, |len| 3 + (len - 3).div_ceil(2))),
    species("little-slack", NOTES, Sound, |choices| resized(choices, |len| len + 2)),

    species("small-letters", NOTES, Sound, |choices| {
        choices.pick(&["AHEYaaaeeeiiiooouuuaaaeeeA", "AHEYbcdfghjklmnpqrstvwxzbA", "AHEYaBeCiDoFuHaJeKiLoMuNaA"]).into()
    }),
    species("cut-like-a-constant", NOTES, Damaged, |choices| {
        choices.pick(&["AHEYb_dfghjklmnpqr", "AHEYBCDFGHJKLMNPQR", "AHEY_CDFGHJKLMNAAA"]).into()
    }),
    species("source-with-bad-counts", "a.bin", Damaged, |choices| {
        let mut bytes = source(choices);
        bytes[choices.pick(&[19, 20])] = 0;
        bytes
    }),
    species("other-json-as-catalogue", "cosmetics.json", Damaged, |_| r#"{"a": 1}"#.into()),
    species("bare-list-as-json", "a.json", Sound, |choices| among(choices, 3, 0)),

    species("blank", "a.json a.bin", Opaque, |choices| vec![choices.pick(&[0, b' ', b'\n']); choices.index(40)]),
    species("pointer", "a.json a.bin", Opaque, |_| LFS.into()),
    species("stub-of-source", "a.bin", Opaque, |choices| source(choices)[..choices.within(1..=9)].to_vec()),
    species("stub-of-json", "a.json", Opaque, |choices| {
        [cut_after(choices, r#"{"size": {"x": 1}, "form": 1}"#, "{"), vec![0; choices.index(3)]].concat()
    }),

    species("pointer-in-notes", NOTES, Suspected, |_| LFS.into()),
    species("weak-keys", "a.json", Suspected, |choices| {
        choices.pick(&[r#"{"item_type": "sword"}"#, r#"{"palette": [], "frames": []}"#, r#"{"patterns": {}}"#]).into()
    }),
    species("schema-alone", "a.bin", Suspected, |_| [&[3, 0][..], &[255; 40]].concat()),
    species("much-slack", NOTES, Suspected, |choices| resized(choices, |len| len + 3)),
    species("stray-character", NOTES, Suspected, |choices| {
        let mut text = pattern::numbered(choices, 0);
        text.insert(choices.pick(&[0, 8]), '!');
        text.into()
    }),
    species("lost-first-character", NOTES, Suspected, |choices| pattern::numbered(choices, 0)[1..].into()),
    species("grey", NOTES, Suspected, |choices| choices.pick(&["AAAAAA", "AAAAAQ=="]).into()),
    species("remnant", NOTES, Suspected, |choices| choices.pick(&["ABMI", "AHE", "AZZZ"]).into()),
    species("under-half-a-list", "a.txt a.md", Suspected, |choices| {
        let patterns = choices.within(2..=60);
        among(choices, patterns, patterns + 1)
    }),
    species("quarter-of-the-first-strings", "a.json", Suspected, |choices| {
        format!("{:?}", [vec!["AAAAAA"; 64], vec!["1"; 192 + choices.within(1..=9)]].concat()).into()
    }),
    species("one-among-many", "a.txt", Suspected, |choices| among(choices, 1, 9)),
    species("mostly-patterns", "a.dat", Suspected, |choices| among(choices, 3, 1)),
    species("quarter-patterns", "a.md", Suspected, |choices| among(choices, 1, 3)),

    species("identifier-that-decodes", NOTES, Suspected, |_| "AHEYabecidofuhajekilomunaA".into()),
    species("as-many-words", "a.txt", Suspected, |choices| (pattern::numbered(choices, 0) + "\nhello").into()),
    species("source-of-another-kind", "a.bin", Suspected, |choices| {
        let mut bytes = source(choices);
        (bytes[choices.pick(&[19, 20])], bytes[22]) = (0, 7);
        bytes
    }),
    species("pattern-among-settings", "a.json", Suspected, |choices| {
        format!(r#"{{"a": "{}", "b": "1", "c": "2", "d": "3", "e": "4"}}"#, pattern::numbered(choices, 0)).into()
    }),

    species("constant", "a.md a.dat", Foreign, |_| "API_CLIENT_KEY_FOR_THE_SERVER".into()),
    species("near-in-other-file", "a.md a.dat", Foreign, |choices| resized(choices, |len| len - 1)),
    species("cut-json-in-other-file", "a.txt a.dat", Foreign, |_| r#"{"a": [1, "#.into()),
    species("word-among-settings", "a.json", Foreign, |_| r#"{"a": "Apple", "b": "1"}"#.into()),
    species("json-report", "a.json", Foreign, |choices| {
        format!(r#"{{"version":1,"patvox":"0.2.0","changes":[{{"new":"{}"}}]}}"#, pattern::numbered(choices, 0)).into()
    }),
    species("few-patterns", "a.md a.dat", Foreign, |choices| among(choices, 1, 4)),
    species("other-json", "a.json a.txt a.dat", Foreign, |choices| choices.pick(&[
        r#"{"name": "a", "patterns": ["*.png"], "flags": {"fast": true}}"#,
        r#"{"patterns": {"word": {"match": "\\w+"}}}"#,
        r#"{"size": 1, "frames": [], "rotations": 2, "display_name": "a"}"#,
        r#"{"properties": {"voxel_source_b64": {"type": "string"}}}"#,
        "{\n// a comment\n\"strict\": true}",
        "[1, 2, 3]",
    ]).into()),
    species("json-schema", "a.json", Foreign, |_| json_schema().to_string().into()),
    species("words", ANY, Foreign, |choices| choices.pick(&[
        "APIClientFactory\nABCDelegateHelperAdapter\n", "Apple\nbanana\n",
        "API_ACCESS_KEY_FOR_THE_SERVER\nAPP_ACCESS_TOKEN_NAME\n", "42", "Apple", "A1b2", "AZ.txt", "XYZ",
        "[a link](b)\n", "[section]\nkey = 1\n", "",
    ]).into()),
    species("binary", "a.bin a.png a", Foreign, |choices| {
        choices.pick(&[&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], b"\x01\0\x02\0\x02\0\x02\0\x01\0\0\0\0\0", b"\xff\xfa"]).into()
    }),
    species("report", "a.csv", Foreign, |choices| {
        format!("path,item,change,impact,old,new\na,b,added,visible,,{}\n", pattern::numbered(choices, 0)).into()
    }),
];

#[derive(Debug)]
pub struct Specimen {
    pub files: Vec<&'static str>,
    pub bytes: Vec<u8>,
    pub truth: Truth,
}

impl Specimen {
    /// The first line of `input` may name one of the [`SPECIES`].
    pub fn generate(input: &[u8]) -> Self {
        let (species, choices) = &mut named(input, SPECIES.iter(), |species| species.name);
        let Species { files, truth, write, .. } = *species.unwrap_or(&SPECIES[0]);
        Self { files: files.split(' ').collect(), bytes: write(choices), truth }
    }
}

fn source(choices: &mut Choices<'_>) -> Vec<u8> {
    source::encode(&small_model(choices))
}

/// Lines of which so many are patterns, and then so many are numbers.
fn among(choices: &mut Choices<'_>, patterns: usize, others: usize) -> Vec<u8> {
    let lines = (0..patterns).map(|serial| pattern::numbered(choices, serial) + "\n");
    (String::from_iter(lines) + &"42\n".repeat(others)).into()
}

/// JSON with a pattern in place of its `?`.
fn in_json(choices: &mut Choices<'_>, json: &str) -> Vec<u8> {
    json.replace('?', &pattern::numbered(choices, 0)).into()
}

/// A pattern with its end cut off, or with zeros after it.
fn resized(choices: &mut Choices<'_>, len: fn(usize) -> usize) -> Vec<u8> {
    let mut bytes =
        base64::decode_url(&pattern::numbered(choices, 0)).expect("a pattern is base64");
    bytes.resize(len(bytes.len()), 0);
    base64::encode_url(&bytes).into()
}

/// The text up to some place between `marker` and its end.
fn cut_after(choices: &mut Choices<'_>, text: &str, marker: &str) -> Vec<u8> {
    let from = text.find(marker).expect("the text has its marker") + marker.len();
    text.as_bytes()[..choices.within(from..=text.len() - 1)].to_vec()
}
