//! The fields of a catalogue's entry: who gets the pattern, in which palettes, and the rest.

use patvox_codec::Quoted;
use patvox_codec::json::Value;

use super::leaves::{self, ABSENT, Leaf, Order};
use super::{Change, ChangeKind};

const ROLES: &str = "role_group";
const PRICES: [&str; 2] = ["priceSoft", "priceHard"];
const PRODUCT: &str = "product";
const PALETTES: &str = "colorPalettes";

/// Whether a field decides who can have an entry.
pub(super) fn is_access(leaf: &Leaf) -> bool {
    leaf.field.iter().any(|key| is_access_key(key))
}

fn is_access_key(key: &str) -> bool {
    key == ROLES || key == PRODUCT || key.starts_with("price")
}

/// The roles and prices at any depth of a value, each with its owner's name or id, sorted.
pub(super) fn terms(value: &Value<'_>) -> Vec<String> {
    let owner = leaves::identity(value);
    let mut found: Vec<_> = value.items().iter().flat_map(terms).collect();
    for (key, member) in value.members().iter().filter(|(_, member)| !member.is_null()) {
        match is_access_key(key) {
            true => found.push(format!("{owner} {key} {}", leaves::unordered(member))),
            false => found.extend(terms(member)),
        }
    }
    found.sort_unstable();
    found
}

/// Who gets an entry, as in `for role donor`.
pub(super) fn audience(entry: &Value<'_>) -> String {
    let roles = entry.get(ROLES).into_iter().flat_map(|roles| roles.items().iter().chain([roles]));
    let roles = roles.filter_map(Value::as_str).map(|role| format!("role {role}"));
    let money =
        entry.get(PRODUCT).and_then(|product| product.get("price")?.as_str()).map(str::to_owned);
    let currencies = PRICES.into_iter().zip(["soft", "hard"]).filter_map(|(key, currency)| {
        entry
            .get(key)
            .filter(|price| !price.is_null())
            .map(|price| format!("{price} {currency} currency"))
    });
    let terms: Vec<_> = roles.chain(money).chain(currencies).collect();
    match (terms.is_empty(), entry.get(PRODUCT)) {
        (false, _) => format!("for {}", terms.join(" or ")),
        // Today a pattern must be owned, so one without a price has to be granted.
        (true, Some(_)) => "with no role or price".to_owned(),
        (true, None) => "for everyone".to_owned(),
    }
}

pub(super) fn compare<'a>(
    old: &'a Value<'a>,
    new: &'a Value<'a>,
    item: &str,
    changes: &mut Vec<Change>,
) {
    if old == new {
        return;
    }
    let offered = [old, new].map(|entry| entry.get(PALETTES).unwrap_or(ABSENT));
    let by_name = offered.into_iter().all(leaves::has_children);
    for leaf in leaves::compare(old, new, Order::Ignored) {
        let kind = match leaf.field.first().map(String::as_str) {
            Some("name" | "pattern") => continue,
            Some(PALETTES) if by_name => continue,
            Some(PALETTES) => ChangeKind::PaletteChanged,
            _ if is_access(&leaf) => ChangeKind::AccessChanged,
            _ => ChangeKind::MetadataChanged,
        };
        changes.push(Change::new(kind, item, leaf.describe()).values(leaf.old, leaf.new));
    }
    // However untidy the lists are, a name that is gone takes a palette from its owners.
    let offers = compare_offers(offered, item).into_iter();
    changes.extend(offers.filter(|change| by_name || change.kind == ChangeKind::PaletteRemoved));
}

fn compare_offers<'a>([old, new]: [&'a Value<'a>; 2], item: &str) -> Vec<Change> {
    let mut changes = Vec::new();
    for (name, [old, new]) in leaves::align(leaves::children(old), leaves::children(new)) {
        let change = |kind, detail: &str| {
            Change::new(kind, item, format!("{detail} the palette {}", Quoted(name)))
        };
        match (old, new) {
            (Value::Null, _) => {
                changes.push(change(ChangeKind::PaletteAdded, "now comes in").values("", name))
            }
            (_, Value::Null) => changes
                .push(change(ChangeKind::PaletteRemoved, "no longer comes in").values(name, "")),
            _ => {
                changes.extend(leaves::compare(old, new, Order::Ignored).into_iter().map(|leaf| {
                    change(ChangeKind::PaletteChanged, &format!("{} for", leaf.describe()))
                        .values(leaf.old, leaf.new)
                }))
            }
        }
    }
    changes
}
