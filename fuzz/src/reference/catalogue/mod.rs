//! Judges a `cosmetics.json`, all but its pattern strings.

mod colour;
mod dates;
mod entry;

pub use colour::is_colour;
use serde_json::Value;

use self::dates::{Day, SECTIONS};
use self::entry::Judge;
use super::json::{is_list, items, members, step};
use super::{Broken, pattern};

pub const SHOPS: [&str; 7] = [
    "flags",
    "skins",
    "crowns",
    "currencyPacks",
    "subscriptions",
    "unlistedSubscriptions",
    "packs",
];
pub const EFFECT_GROUPS: [&str; 7] = [
    "transportShipTrail",
    "nukeTrail",
    "nukeExplosion",
    "structures",
    "warship",
    "train",
    "railroad",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    First,
    KeyedByData,
    KeyedByName,
}

/// What an audit must say of a catalogue.
#[derive(Debug)]
pub struct Verdict {
    pub shape: Shape,
    /// What is wrong outside the entries.
    pub broken: Broken,
    pub rows: Vec<Row>,
}

#[derive(Debug)]
pub struct Row {
    pub pointer: String,
    /// As in `bars` or `flags/anchor`.
    pub item: String,
    pub pattern: Option<String>,
    /// Whether the game only drops the entry for an error, and keeps the catalogue.
    pub is_droppable: bool,
    pub broken: Broken,
}

/// A map of entries.
#[derive(Clone, Copy)]
struct Shelf {
    section: &'static str,
    /// Only effects are in groups.
    group: Option<&'static str>,
}

impl Shelf {
    fn path(self) -> String {
        self.section.to_owned() + &self.group.map(step).unwrap_or_default()
    }
}

fn entries<'v>(root: &'v Value, patterns: &'static str) -> Vec<(Shelf, &'v str, &'v Value)> {
    let plain = [patterns].into_iter().chain(SHOPS).map(|section| Shelf { section, group: None });
    let effects = EFFECT_GROUPS.map(|group| Shelf { section: "effects", group: Some(group) });
    let stock = |shelf: Shelf| {
        let map = shelf.group.map_or(&root[shelf.section], |group| &root[shelf.section][group]);
        members(map).map(move |(key, entry)| (shelf, key, entry))
    };
    plain.chain(effects).flat_map(stock).collect()
}

/// The shape, unless `root` has the signs of two or of none, where any reading is a guess.
fn shape(root: &Value) -> Option<Shape> {
    let has = |key: &str| root.get(key).is_some();
    let is_first = has("pattern") && !has("patterns");
    let patterns = members(&root[if is_first { "pattern" } else { "patterns" }]);
    let any_has = |field| patterns.clone().any(|(_, entry)| entry.get(field).is_some());
    let is_new =
        SECTIONS.iter().any(|(key, _)| has(key)) || any_has("product") || any_has("rarity");
    let is_by_data = patterns.clone().any(|(key, _)| pattern::decode(key).is_ok());
    match (is_first, is_new, is_by_data) {
        (true, false, false) if any_has("pattern") => Some(Shape::First),
        (false, false, true) if !any_has("pattern") => Some(Shape::KeyedByData),
        (false, true, false) if !has("role_groups") && any_has("pattern") => {
            Some(Shape::KeyedByName)
        }
        _ => None,
    }
}

pub fn judge(root: &Value) -> Option<Verdict> {
    let shape = shape(root)?;
    let patterns = if shape == Shape::First { "pattern" } else { "patterns" };
    let newest = dates::newest(root);
    let mut is_outdated = shape != Shape::KeyedByName;
    let mut rows = Vec::new();
    for (shelf, key, entry) in entries(root, patterns) {
        let mut judge = Judge::new(root, newest, entry);
        let pattern = judge.entry(shape, shelf, key);
        is_outdated |= judge.is_outdated;
        let name = entry["name"]
            .as_str()
            .filter(|name| shape != Shape::First && !name.is_empty())
            .unwrap_or(key);
        rows.push(Row {
            pointer: format!("/{}{}", shelf.path(), step(key)),
            item: if shelf.section == patterns {
                name.into()
            } else {
                format!("{}/{name}", shelf.path())
            },
            pattern: pattern.map(str::to_owned),
            is_droppable: matches!(shelf.section, "effects" | "packs"),
            broken: judge.broken,
        });
    }

    let mut broken = sections(root, patterns, newest);
    is_outdated |= root.get("flags").is_none() && newest < dates::FLAGS;
    broken.unless(!is_outdated, "catalogue-outdated");
    Some(Verdict { shape, broken, rows })
}

fn sections(root: &Value, patterns: &str, newest: Day) -> Broken {
    let mut broken = Broken::default();
    broken.unless(root.get("flags").is_some() || newest < dates::FLAGS, "catalogue-shape");
    for (key, section) in members(root) {
        let is_known =
            [patterns, "role_groups"].contains(&key) || SECTIONS.iter().any(|it| it.0 == key);
        if broken.unless(is_known, "catalogue-unchecked") {
            broken.unless(section.is_object(), "catalogue-shape");
        }
    }
    for (group, effects) in members(&root["effects"]) {
        if broken.unless(EFFECT_GROUPS.contains(&group), "catalogue-unchecked") {
            broken.unless(effects.is_object(), "catalogue-shape");
        }
    }
    for (key, numbers) in [
        ("tribeNames", &["priceHard", "boostPriceHard", "boostDurationDays"][..]),
        ("lobbyQueue", &["priceHard"]),
    ] {
        let Some(settings) = root.get(key) else { continue };
        broken.unless(numbers.iter().all(|key| settings[key].is_number()), "catalogue-shape");
        broken.unless(entry::has_no_negative_price(settings, numbers), "catalogue-negative-price");
    }
    for (_, ids) in members(&root["role_groups"]) {
        if broken.unless(is_list(ids, 0..=usize::MAX, Value::is_string), "catalogue-shape") {
            broken.unless(
                items(ids).iter().filter_map(Value::as_str).any(|id| !id.trim().is_empty()),
                "catalogue-empty-role",
            );
        }
    }
    for (key, palette) in members(&root["colorPalettes"]) {
        let fields = ["name", "primaryColor", "secondaryColor"].map(|key| palette[key].as_str());
        let [name, colours @ ..] = fields;
        broken.unless(fields.iter().all(Option::is_some), "palette-shape");
        broken.unless(name.is_none_or(|name| name == key), "catalogue-key");
        broken.unless(colours.into_iter().flatten().all(is_colour), "palette-colour");
    }
    broken
}
