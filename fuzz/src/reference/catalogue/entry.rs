//! One entry of a catalogue.

use serde_json::Value;

use super::dates::{self, ALWAYS, Day};
use super::{EFFECT_GROUPS, Shape, Shelf, entries, is_colour};
use crate::reference::Broken;
use crate::reference::json::{is_list, is_one_of, is_within, items};

type Test = fn(&Value) -> bool;

/// JavaScript takes no larger number for an integer.
const MAX_SAFE_INTEGER: i64 = 9_007_199_254_740_991;

const STRING: Test = Value::is_string;
const NUMBER: Test = Value::is_number;
const BOOLEAN: Test = Value::is_boolean;
const POSITIVE: Test = |value| value.as_f64().is_some_and(|number| number > 0.0);

fn all(list: &Value, is_sound: Test) -> bool {
    is_list(list, 0..=usize::MAX, is_sound)
}

fn have(object: &Value, keys: &[&str], is_sound: Test) -> bool {
    keys.iter().all(|key| is_sound(&object[key]))
}

fn is_name(name: &str) -> bool {
    (1..=32).contains(&name.len()) && name.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '_'))
}

/// Those of `keys` that say that they are prices count.
pub(super) fn has_no_negative_price(object: &Value, keys: &[&str]) -> bool {
    let prices = keys.iter().filter(|key| key.to_lowercase().contains("price"));
    prices.filter_map(|key| object[key].as_f64()).all(|price| price >= 0.0)
}

pub(super) struct Judge<'v> {
    root: &'v Value,
    newest: Day,
    entry: &'v Value,
    pub broken: Broken,
    /// Whether it lacks something that was not yet required in its day.
    pub is_outdated: bool,
}

impl<'v> Judge<'v> {
    pub fn new(root: &'v Value, newest: Day, entry: &'v Value) -> Self {
        Self { root, newest, entry, broken: Broken::default(), is_outdated: false }
    }

    /// Judges the entry, and returns its pattern string.
    pub fn entry(&mut self, shape: Shape, shelf: Shelf, key: &'v str) -> Option<&'v str> {
        match shape {
            Shape::First => self.first(key),
            Shape::KeyedByData => self.keyed_by_data(),
            Shape::KeyedByName => self.current(shelf, key),
        }
        if !self.entry.is_object() {
            self.broken = Broken(["catalogue-entry"].into());
            // The first shape's name is its key, which is there whatever the entry is.
            self.broken.unless(shape != Shape::First || is_name(key), "catalogue-legacy-name");
        }
        let written =
            self.entry["pattern"].as_str().filter(|_| shelf.section.starts_with("pattern"));
        if shape == Shape::KeyedByData { Some(key) } else { written }
    }

    fn require(&mut self, holds: bool) {
        self.broken.unless(holds, "catalogue-entry");
    }

    fn optional(&mut self, key: &str, is_sound: Test) {
        self.require(self.entry.get(key).is_none_or(is_sound));
    }

    fn required(&mut self, key: &str, since: Day, is_sound: Test) {
        self.optional(key, is_sound);
        if self.entry.get(key).is_none() {
            self.require(self.newest < since);
            self.is_outdated |= self.newest < since;
        }
    }

    fn price(&mut self, key: &str) {
        self.optional(key, NUMBER);
        self.broken.unless(has_no_negative_price(self.entry, &[key]), "catalogue-negative-price");
    }

    fn first(&mut self, key: &str) {
        self.required("pattern", ALWAYS, STRING);
        self.optional("role_group", |roles| all(roles, STRING));
        self.broken.unless(is_name(key), "catalogue-legacy-name");
        items(&self.entry["role_group"]).iter().for_each(|role| self.role(role));
    }

    fn keyed_by_data(&mut self) {
        self.required("name", ALWAYS, STRING);
        self.optional("role_group", STRING);
        self.broken
            .unless(self.entry["name"].as_str().is_none_or(is_name), "catalogue-legacy-name");
        self.role(&self.entry["role_group"]);
    }

    fn role(&mut self, role: &Value) {
        let is_known = role.as_str().is_none_or(|role| self.has("role_groups", role));
        self.broken.unless(is_known, "catalogue-unknown-role");
    }

    /// A section that is no map has an error of its own, and may have been meant to hold anything.
    fn has(&self, section: &str, key: &str) -> bool {
        self.root.get(section).is_some_and(|map| !map.is_object() || map.get(key).is_some())
    }

    fn current(&mut self, Shelf { section, group }: Shelf, key: &str) {
        self.required("name", ALWAYS, STRING);
        if let Some(name) = self.entry["name"].as_str() {
            self.broken.unless(is_name(name), "catalogue-name");
            self.broken.unless(name == key, "catalogue-key");
        }
        self.required("rarity", dates::RARITY, STRING);
        self.price("priceHard");
        if section == "packs" {
            return self.bundle();
        }
        self.required("product", ALWAYS, |product| {
            product.is_null() || have(product, &["productId", "priceId", "price"], STRING)
        });
        self.price("priceSoft");
        self.optional("artist", STRING);
        self.optional("aiDisclosed", BOOLEAN);
        self.optional("affiliateCode", |code| code.is_null() || code.is_string());
        match (section, group) {
            (_, Some(group)) => self.effect(group),
            ("patterns", _) => self.pattern(),
            ("currencyPacks", _) => self.currency_pack(),
            ("subscriptions" | "unlistedSubscriptions", _) => self.subscription(),
            _ => self.required("url", ALWAYS, STRING),
        }
    }

    fn pattern(&mut self) {
        self.required("pattern", ALWAYS, STRING);
        self.optional("colorPalettes", |offers| {
            all(offers, |offer| offer["name"].is_string() && offer["isArchived"].is_boolean())
        });
        for name in items(&self.entry["colorPalettes"]).iter().filter_map(|it| it["name"].as_str())
        {
            self.broken.unless(self.has("colorPalettes", name), "catalogue-unknown-palette");
        }
    }

    fn currency_pack(&mut self) {
        self.required("displayName", ALWAYS, STRING);
        self.required("currency", ALWAYS, |currency| is_one_of(currency, &["hard", "soft"]));
        self.required("amount", ALWAYS, |amount| is_within(amount, 1..=MAX_SAFE_INTEGER));
        self.required("bonusAmount", dates::BONUS_AMOUNT, |bonus| {
            is_within(bonus, 0..=MAX_SAFE_INTEGER)
        });
    }

    fn subscription(&mut self) {
        self.required("description", ALWAYS, STRING);
        for key in ["priceMonthly", "dailySoftCurrency", "dailyHardCurrency"] {
            self.required(key, ALWAYS, NUMBER);
        }
        self.price("priceMonthly");
        self.required("canCreatePublicLobbies", dates::PUBLIC_LOBBIES, BOOLEAN);
        self.required("hardCurrencySignupBonus", dates::SIGNUP_BONUS, NUMBER);
        self.optional("unlimitedRanked", BOOLEAN);
        self.optional("requiresSteamLicence", BOOLEAN);
    }

    fn effect(&mut self, group: &str) {
        self.require(self.entry["effectType"] == group);
        self.optional("url", STRING);
        let attributes = &self.entry["attributes"];
        self.require(all(&attributes["colors"], STRING));

        let have = |keys: &[&str], is_sound| have(attributes, keys, is_sound);
        let explodes = have(&["size", "thickness"], POSITIVE)
            && have(&["speed", "transitionSpeed"], NUMBER)
            && is_one_of(&attributes["nukeType"], &["atom", "hydro", "mirvWarhead"]);
        let is_complete = match (attributes["type"].as_str(), group == "nukeExplosion") {
            (Some("gradient"), false) => have(&["colorSize", "movementSpeed"], NUMBER),
            (Some("transition"), false) => have(&["frequency"], NUMBER),
            (Some("spiral"), false) if group.ends_with("Trail") => {
                have(&["radius", "strands"], POSITIVE) && have(&["rotationSpeed"], NUMBER)
            }
            (Some("shockwave"), true) => explodes,
            (Some("sparkles" | "embers"), true) => explodes && have(&["density"], POSITIVE),
            // Without a style, nothing says what the other attributes mean.
            _ => return self.require(false),
        };
        self.require(is_complete);
        let mut colours = items(&attributes["colors"]).iter().filter_map(Value::as_str);
        self.broken.unless(colours.all(is_colour), "effect-colour");
    }

    fn bundle(&mut self) {
        self.required("displayName", ALWAYS, STRING);
        self.required("description", ALWAYS, STRING);
        self.required("priceHard", ALWAYS, NUMBER);
        self.required("items", ALWAYS, |list| all(list, is_bundled_item));
        let stock = entries(self.root, "patterns");
        for item in items(&self.entry["items"]).iter().filter(|item| is_bundled_item(item)) {
            let is_stocked = stock.iter().any(|(shelf, key, _)| {
                item["type"] == shelf.section.trim_end_matches('s') && item["name"] == *key
            });
            let maps = match item["type"].as_str().unwrap_or_default() {
                "effect" => EFFECT_GROUPS.map(|group| self.root["effects"].get(group)).to_vec(),
                noun => vec![self.root.get(format!("{noun}s"))],
            };
            let may_be_stocked = maps.into_iter().flatten().any(|map| !map.is_object());
            self.broken.unless(is_stocked || may_be_stocked, "catalogue-unknown-item");
        }
    }
}

fn is_bundled_item(item: &Value) -> bool {
    is_one_of(&item["type"], &["pattern", "flag", "skin", "crown", "effect"])
        && item["name"].is_string()
        && item.get("colorPalette").is_none_or(STRING)
}
