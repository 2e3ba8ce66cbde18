//! Catalogues of every shape and date, with every section.

use serde_json::{Map, Value, json};

use super::mutation::mutate;
use super::{Choices, Optional as _, pattern, spelling};
use crate::reference::catalogue::{EFFECT_GROUPS, Shape};
use crate::reference::json::members;

const WORDS: &str = "name pattern product rarity url artist priceSoft priceHard aiDisclosed \
    affiliateCode colorPalettes colorPalette role_group bonusAmount canCreatePublicLobbies \
    hardCurrencySignupBonus unlimitedRanked requiresSteamLicence flags skins crowns effects packs \
    tribeNames lobbyQueue train warship nukeTrail gradient transition spiral shockwave sparkles \
    embers hard soft atom hydro mirvWarhead flag skin crown effect promotions red ff0000 #ff000 \
    rgb(1%,2,3) hsl(1,2,3) rgb(1.,2,3) rgb(1e1,2,3) lch(1%,2,3) rgba(1,2,3,x)";
const COLOURS: [&str; 10] = [
    "#204060",
    "#F80",
    "#f80c",
    "#20406080",
    " rgb(1, +2, .5)\u{feff}",
    "RGBA(100% 50% 0% / 50%)",
    "hsl(32deg, 100%, 50%)",
    "hsla(-1turn\t10% 20% / .5)",
    "lch(69.4% 85.7 61.3)",
    "rgba(1,2,3,0.5)",
];
/// Each day on which the game's schema changed, as month and day, from the latest back.
const DAYS: [u32; 13] =
    [12_31, 8_06, 8_02, 7_27, 7_15, 6_29, 5_31, 5_27, 5_14, 4_10, 4_06, 3_23, 0];

/// A catalogue in any shape, sound until a few edits are made to it.
pub fn edited_catalogue(input: &[u8]) -> String {
    let (edits, rest) = input.split_at(input.len().min(24));
    let (edits, choices) = (&mut Choices::new(edits), &mut Choices::new(rest));
    let shape = choices.pick(&[[Shape::KeyedByName; 2], [Shape::KeyedByData, Shape::First]]);
    let (shape, day) = (choices.pick(&shape), choices.pick(&DAYS));
    let mut json = catalogue(choices, shape, day);
    for _ in 0..edits.few(0..=4) {
        mutate(edits, &mut json, &[], WORDS);
    }
    spelling::spell(choices, &json)
}

/// A catalogue that today's game takes, and that has nothing to warn of.
pub fn current(choices: &mut Choices<'_>) -> Value {
    catalogue(choices, Shape::KeyedByName, DAYS[0])
}

fn catalogue(choices: &mut Choices<'_>, shape: Shape, day: u32) -> Value {
    let patterns = pattern::assorted(choices).into_iter().enumerate();
    let named = patterns.map(|(serial, text)| (format!("pattern_{serial}"), text));
    let roles = json!({ "donor": ["1", ""], "creator": ["2"] });
    match shape {
        Shape::First => {
            let entries = named.map(|(name, text)| {
                let mut entry = json!({ "pattern": text });
                entry.optional(choices, "role_group", |_| ["donor", "creator"]);
                (name, entry)
            });
            json!({ "role_groups": roles, "pattern": Map::from_iter(entries) })
        }
        Shape::KeyedByData => {
            let entries = named.map(|(name, text)| {
                let mut entry = json!({ "name": name });
                entry.optional(choices, "role_group", |_| "donor");
                (text, entry)
            });
            json!({ "role_groups": roles, "patterns": Map::from_iter(entries) })
        }
        Shape::KeyedByName => Shop { choices, day }.catalogue(named),
    }
}

/// Stocks a catalogue with what the game had on one day.
struct Shop<'a, 'c> {
    choices: &'a mut Choices<'c>,
    day: u32,
}

impl Shop<'_, '_> {
    fn catalogue(mut self, patterns: impl Iterator<Item = (String, String)>) -> Value {
        let mut root = json!({});
        for name in ["Deep Sea", "gold", "spare"] {
            let [primary, secondary] = [(); 2].map(|()| self.choices.pick(&COLOURS));
            root["colorPalettes"][name] =
                json!({ "name": name, "primaryColor": primary, "secondaryColor": secondary });
        }
        for (name, text) in patterns {
            let mut entry = self.entry(&name, json!({ "pattern": text }));
            entry.optional(self.choices, "colorPalettes", |choices| {
                ["gold", "Deep Sea"]
                    .map(|name| json!({ "name": name, "isArchived": choices.flip() }))
            });
            root["patterns"][name] = entry;
        }
        for (key, since) in [("flags", 3_23), ("skins", 5_27), ("crowns", 7_15)] {
            if self.day >= since && (key == "flags" || self.choices.flip()) {
                root[key] = self.section(key, |_, name| json!({ "url": format!("/{name}.svg") }));
            }
        }
        self.sales(&mut root);
        for (position, group) in EFFECT_GROUPS.into_iter().enumerate() {
            if self.has(if position < 5 { 6_29 } else { 12_31 }) {
                root["effects"][group] =
                    self.section("effect", |shop, name| shop.effect(group, name));
            }
        }
        root
    }

    fn has(&mut self, since: u32) -> bool {
        self.day >= since && self.choices.flip()
    }

    fn since(&self, day: u32, entry: &mut Value, key: &str, value: impl Into<Value>) {
        if self.day >= day {
            entry[key] = value.into();
        }
    }

    fn section(&mut self, stem: &str, mut fields: impl FnMut(&mut Self, &str) -> Value) -> Value {
        let entries = (0..self.choices.pick(&[1, 2, 0])).map(|serial| {
            let name = format!("{stem}_{serial}");
            let fields = fields(self, &name);
            let entry = self.entry(&name, fields);
            (name, entry)
        });
        Map::from_iter(entries).into()
    }

    fn entry(&mut self, name: &str, mut entry: Value) -> Value {
        let product = json!({ "productId": "prod_1", "priceId": "price_1", "price": "$4.99" });
        entry["name"] = json!(name);
        entry["product"] = json!(self.choices.flip().then_some(product));
        self.since(4_06, &mut entry, "rarity", "rare");
        if self.choices.flip() {
            entry.optional(self.choices, "artist", |_| "Ann");
            entry.optional(self.choices, "priceSoft", |_| 0);
            entry.optional(self.choices, "priceHard", |_| 2.5);
            entry.optional(self.choices, "aiDisclosed", Choices::flip);
            entry.nullable(self.choices, "affiliateCode", |_| "friend");
        }
        entry
    }

    fn sales(&mut self, root: &mut Value) {
        if self.has(4_10) {
            root["currencyPacks"] = self.section("coins", |shop, _| {
                let currency = shop.choices.pick(&["hard", "soft"]);
                let mut pack = json!({ "displayName": "Coins", "currency": currency, "amount": 1 });
                shop.since(5_31, &mut pack, "bonusAmount", 0);
                pack
            });
        }
        for (key, since) in [("subscriptions", 5_14), ("unlistedSubscriptions", 12_31)] {
            if self.has(since) {
                root[key] = self.section("plan", |shop, _| shop.subscription());
            }
        }
        if self.has(7_27) {
            root["tribeNames"] =
                json!({ "priceHard": 0, "boostPriceHard": 0, "boostDurationDays": 7 });
        }
        if self.has(12_31) {
            root["lobbyQueue"] = json!({ "priceHard": 0 });
        }
        if self.has(12_31) {
            let first = |kind: &str| {
                let (name, _) = members(&root[format!("{kind}s")]).next()?;
                Some(json!({ "type": kind, "name": name }))
            };
            let mut items =
                Vec::from_iter(["pattern", "flag", "skin", "crown"].into_iter().filter_map(first));
            items[0].optional(self.choices, "colorPalette", |_| "gold");
            root["packs"]["starter"] = json!({
                "name": "starter", "displayName": "Starter", "description": "", "rarity": "rare",
                "priceHard": 0, "items": items,
            });
        }
    }

    fn subscription(&mut self) -> Value {
        let mut plan = json!({
            "description": "", "priceMonthly": 0, "dailySoftCurrency": 1, "dailyHardCurrency": 0,
        });
        self.since(7_15, &mut plan, "canCreatePublicLobbies", true);
        self.since(8_02, &mut plan, "hardCurrencySignupBonus", 5);
        plan.optional(self.choices, "unlimitedRanked", Choices::flip);
        if self.has(12_31) {
            plan["requiresSteamLicence"] = json!(false);
        }
        plan
    }

    fn effect(&mut self, group: &str, name: &str) -> Value {
        let styles: &[&str] = match group {
            "nukeExplosion" if self.day >= 8_06 => &["embers", "shockwave", "sparkles"],
            "nukeExplosion" => &["shockwave", "sparkles"],
            "nukeTrail" | "transportShipTrail" => &["spiral", "gradient", "transition"],
            _ => &["gradient", "transition"],
        };
        let style = self.choices.pick(styles);
        let numbers = match style {
            "gradient" => "colorSize movementSpeed",
            "transition" => "frequency",
            "spiral" => "radius strands rotationSpeed",
            "shockwave" => "size thickness speed transitionSpeed",
            _ => "size thickness speed transitionSpeed density",
        };
        let mut attributes = Value::from_iter(numbers.split(' ').map(|key| (key, 1)));
        attributes["type"] = json!(style);
        attributes["colors"] = json!([self.choices.pick(&COLOURS), "#000"]);
        if group == "nukeExplosion" {
            attributes["nukeType"] = json!(self.choices.pick(&["atom", "hydro", "mirvWarhead"]));
        }
        json!({ "effectType": group, "attributes": attributes, "url": format!("/{name}.png") })
    }
}
