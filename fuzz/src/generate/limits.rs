//! Files that are exactly at a limit, or as little past it as can be.
//!
//! These are too large for the naive reference, so each is built to a size that is known.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use patvox_codec::{Rule, rules};
use serde_json::{Value, json};

use super::{Choices, named};

const SIDE: usize = 128;
const VOLUME: usize = SIDE * SIDE * SIDE;

#[derive(Debug)]
pub struct Limit {
    pub name: &'static str,
    pub rule: &'static Rule,
    /// Builds a file that is over the limit by the given amount, which is 0 or 1.
    build: fn(&mut Choices<'_>, usize) -> Vec<u8>,
}

pub const LIMITS: &[Limit] = &[
    Limit { name: "metadata", rule: &rules::BUDGET_METADATA, build: metadata },
    Limit { name: "decoded", rule: &rules::BUDGET_DECODED, build: decoded },
    Limit { name: "source", rule: &rules::BUDGET_SOURCE, build: source },
    Limit { name: "request", rule: &rules::BUDGET_REQUEST, build: request },
    Limit { name: "depth", rule: &rules::JSON_DEPTH, build: depth },
    Limit { name: "keys", rule: &rules::RECORD_FIELD, build: keys },
];

#[derive(Debug)]
pub struct Borderline {
    pub limit: &'static Limit,
    pub is_past: bool,
    pub bytes: Vec<u8>,
}

impl Borderline {
    /// The first line of `input` may name one of the [`LIMITS`].
    pub fn generate(input: &[u8]) -> Self {
        let (limit, choices) = &mut named(input, LIMITS.iter(), |limit| limit.name);
        let (limit, is_past) = (limit.unwrap_or(&LIMITS[0]), choices.flip());
        Self { limit, is_past, bytes: (limit.build)(choices, is_past.into()) }
    }
}

/// Frames of the largest canvas. Each starts with so many pairs of a filled and an empty cell.
struct Reel {
    colours: usize,
    pairs: Vec<usize>,
    is_layered: bool,
}

impl Reel {
    fn runs(pairs: usize) -> Vec<u8> {
        let rest = VOLUME - 2 * pairs;
        let last = [(rest % 255) as u8, 1];
        let last = if last[0] == 0 { &[][..] } else { &last };
        [&[1, 1, 1, 0].repeat(pairs)[..], &[255, 1].repeat(rest / 255), last].concat()
    }

    /// A reel whose source has exactly `bytes`, which are over five million.
    fn weighing(bytes: usize) -> Self {
        let mut reel = Self { colours: 0, pairs: vec![1_000_000, 0], is_layered: false };
        let runs = |pairs: usize| 4 * pairs + 2 * (VOLUME - 2 * pairs).div_ceil(255);
        let room = bytes - 13 - 2 * 8 - runs(reel.pairs[0]);
        let first = (room - runs(0) - 600) * 255 / 1016;
        let fits = |&pairs: &usize| (room - runs(pairs)).is_multiple_of(3);
        reel.pairs[1] = (first..).find(fits).expect("one of a few lengths leaves whole colours");
        reel.colours = (room - runs(reel.pairs[1])) / 3;
        reel
    }

    fn source(&self) -> Vec<u8> {
        let counted = |pairs| {
            let runs = Self::runs(pairs);
            [&(runs.len() as u32).to_le_bytes()[..], &runs].concat()
        };
        let mut bytes =
            [3, SIDE, SIDE, SIDE, self.colours].map(|it| (it as u16).to_le_bytes()).concat();
        bytes.extend(vec![0; 3 * self.colours]);
        bytes.extend([4, self.pairs.len() as u8, 0]);
        for &pairs in &self.pairs {
            bytes.extend([vec![100, 0, 0, 0], counted(pairs)].concat());
        }
        if self.is_layered {
            bytes.extend(b"EGLY\x01");
            for &pairs in &self.pairs {
                bytes.extend([vec![1, 0, 1, 0], counted(pairs)].concat());
            }
        }
        bytes
    }

    fn payload(&self) -> Value {
        let mut payload = json!({
            "display_name": "Reel", "item_type": "seat", "collision_height": null, "behavior": null,
            "zones": null, "skeleton": null, "voxel_binding_b64": null,
        });
        payload["voxel_source_b64"] = BASE64_STANDARD.encode(self.source()).into();
        payload
    }

    /// `grid` writes a frame's cells.
    fn document(&self, grid: fn(usize) -> Value) -> Value {
        let frame = |&pairs: &usize| match self.is_layered {
            true => json!({ "layers": [{ "name": "", "visible": true, "voxels": [] }] }),
            false => grid(pairs),
        };
        let mut document = json!({
            "format": "eggox-blueprint", "version": 1, "display_name": "Reel", "item_type": "seat",
            "size": { "x": SIDE, "y": SIDE, "z": SIDE }, "rotations": 4,
            "palette": vec!["#000000"; self.colours],
        });
        document["frames"] = self.pairs.iter().map(frame).collect();
        document
    }

    fn in_any_container(&self, choices: &mut Choices<'_>, grid: fn(usize) -> Value) -> Vec<u8> {
        match choices.index(3) {
            0 => self.source(),
            1 => self.payload().to_string().into(),
            _ => self.document(grid).to_string().into(),
        }
    }
}

fn empty(_: usize) -> Value {
    json!({ "voxels": [] })
}

fn source(choices: &mut Choices<'_>, excess: usize) -> Vec<u8> {
    Reel::weighing(6_000_000 + excess).in_any_container(choices, |pairs| {
        let cells = [[1, 0].repeat(pairs), vec![1; VOLUME - 2 * pairs]].concat();
        Value::from_iter([("voxels_b64", BASE64_STANDARD.encode(cells))])
    })
}

/// No canvas and number of grids make one cell more than the limit, so this is a frame more.
fn decoded(choices: &mut Choices<'_>, excess: usize) -> Vec<u8> {
    let is_layered = choices.flip();
    let frames = if is_layered { 16 } else { 32 } + excess;
    Reel { colours: 2, pairs: vec![0; frames], is_layered }.in_any_container(choices, empty)
}

fn metadata(choices: &mut Choices<'_>, excess: usize) -> Vec<u8> {
    let (key, list) = choices.pick(&[("zones", "zones"), ("skeleton", "bones")]);
    // Each filler comes with the bytes that JavaScript writes for it.
    let (filler, bytes) = choices.pick(&[
        (json!("\u{e9}\n"), 6),
        (json!(1e20), 21),
        (json!(1.0), 1),
        (json!(1e21), 5),
    ]);
    let count = choices.within(1..=100);
    let frame = r#"{"":[],"filler":[],"padding":""}"#.len() + list.len();
    let padding = "x".repeat(200_000 + excess - frame - (count * (bytes + 1) - 1));
    let reel = Reel { colours: 2, pairs: vec![0], is_layered: false };
    let mut json = if choices.flip() { reel.payload() } else { reel.document(empty) };
    json[key] = json!({ list: [], "filler": vec![filler; count], "padding": padding });
    format!("{json:#}").into()
}

fn request(_: &mut Choices<'_>, excess: usize) -> Vec<u8> {
    let mut payload = Reel::weighing(5_300_000).payload();
    payload["zones"] = json!({ "zones": [], "padding": "" });
    payload["voxel_binding_b64"] = BASE64_STANDARD.encode(vec![0; VOLUME]).into();
    let text = payload.to_string();
    let (before, after) = text.split_once(r#""padding":""#).expect("it was just put there");
    let padding = "x".repeat(10_000_000 + excess - 1024 - text.len());
    [before, r#""padding":""#, &padding, after].concat().into()
}

fn depth(choices: &mut Choices<'_>, excess: usize) -> Vec<u8> {
    let (open, close) = choices.pick(&[("[", "]"), (r#"{"a":"#, "}")]);
    let nested = |depth| open.repeat(depth) + "0" + &close.repeat(depth);
    if choices.flip() {
        return format!(r#"{{"patternData": "ABMIVVU", "a": {}}}"#, nested(126 + excess)).into();
    }
    let mut document = Reel { colours: 2, pairs: vec![0], is_layered: false }.document(empty);
    document["zones"] = json!({ "zones": [], "a": "?" });
    document.to_string().replace(r#""?""#, &nested(125 + excess)).into()
}

/// A pointer has a slash for each key.
fn keys(choices: &mut Choices<'_>, excess: usize) -> Vec<u8> {
    let outer = choices.within(1..=4000);
    let [outer, inner] = [outer, 4094 + excess - outer].map(|len| "k".repeat(len));
    json!({ outer: { inner: { "patternData": "ABMIVVU" } } }).to_string().into()
}
