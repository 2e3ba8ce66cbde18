//! How new a catalogue shows itself to be. Days are in 2026, and written as month and day.

use serde_json::Value;

use super::{Shelf, entries};

pub type Day = u32;

pub const ALWAYS: Day = 0;
pub const FLAGS: Day = 3_23;
pub const RARITY: Day = 4_06;
pub const BONUS_AMOUNT: Day = 5_31;
pub const PUBLIC_LOBBIES: Day = 7_15;
pub const SIGNUP_BONUS: Day = 8_02;
const EMBERS: Day = 8_06;
const LATER: Day = 12_31;

/// The sections that only today's shape has.
pub const SECTIONS: [(&str, Day); 11] = [
    ("colorPalettes", ALWAYS),
    ("flags", FLAGS),
    ("currencyPacks", 4_10),
    ("subscriptions", 5_14),
    ("skins", 5_27),
    ("effects", 6_29),
    ("crowns", 7_15),
    ("tribeNames", 7_27),
    ("unlistedSubscriptions", LATER),
    ("lobbyQueue", LATER),
    ("packs", LATER),
];

/// The day of the newest thing in `root`.
pub fn newest(root: &Value) -> Day {
    let mut signs = Vec::from_iter(SECTIONS.map(|(key, day)| (root.get(key).is_some(), day)));
    signs.push((root["flags"].as_object().is_some_and(|flags| flags.is_empty()), RARITY));
    signs.extend(["train", "railroad"].map(|key| (root["effects"].get(key).is_some(), LATER)));
    for (Shelf { section, .. }, _, entry) in entries(root, "patterns") {
        let has = |key| entry.get(key).is_some();
        signs.push((has("rarity"), RARITY));
        match section {
            "currencyPacks" => signs.push((has("bonusAmount"), BONUS_AMOUNT)),
            "subscriptions" => signs.extend([
                (has("canCreatePublicLobbies"), PUBLIC_LOBBIES),
                (has("hardCurrencySignupBonus"), SIGNUP_BONUS),
                (has("requiresSteamLicence"), LATER),
            ]),
            "effects" => signs.push((entry["attributes"]["type"] == "embers", EMBERS)),
            _ => {}
        }
    }
    signs.into_iter().filter_map(|(shows, day)| shows.then_some(day)).max().unwrap_or(ALWAYS)
}
