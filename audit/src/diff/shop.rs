//! The fields of a catalogue's entry, graded by what the catalogue's table says that each means.

use std::collections::BTreeMap;

use patvox_codec::Quoted;
use patvox_codec::catalogue::{Meaning, Section};
use patvox_codec::json::{Element, Value};

use super::leaves::{self, Leaf, Order};
use crate::change::{Change, ChangeKind, Impact};

const ROLES: &str = "role_group";
const PRICES: [&str; 2] = ["priceSoft", "priceHard"];
const PRODUCT: &str = "product";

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

/// The changes to every field but the name and the pattern string. They have no item yet.
pub(super) fn compare(section: &Section, old: Element<'_>, new: Element<'_>) -> Vec<Change> {
    if !old.is_object() || !new.is_object() {
        let leaves = leaves::compare(&old.to_value(), &new.to_value(), Order::Ignored);
        return leaves
            .into_iter()
            .map(|leaf| leaf.into_change(ChangeKind::MetadataChanged))
            .collect();
    }
    // Fields that are written alike, as most are, need no tree.
    let mut fields = BTreeMap::<_, [Option<Element<'_>>; 2]>::new();
    let (mut before, mut after) = (old.members(), new.members());
    loop {
        match [before.next(), after.next()] {
            [None, None] => break,
            [Some((key, was)), Some((other, is))] if key == other && was.raw() == is.raw() => {}
            members => members.into_iter().enumerate().for_each(|(side, member)| {
                member
                    .into_iter()
                    .for_each(|(key, value)| fields.entry(key).or_default()[side] = Some(value));
            }),
        }
    }
    let mut changes = Vec::new();
    for (key, values) in fields
        .into_iter()
        .filter(|(key, _)| key != "name" && (key != "pattern" || section.noun != Section::PATTERN))
    {
        let [old, new] = &values.map(|value| value.map(Element::to_value).unwrap_or_default());
        let meaning = section.meaning(&[&key]);
        let is_by_name =
            meaning == Meaning::Offers && [old, new].into_iter().all(leaves::has_children);
        if meaning == Meaning::Offers {
            // However untidy the lists are, a name that is gone takes a palette from its owners.
            let offers = compare_offers([old, new]).into_iter();
            changes.extend(
                offers.filter(|change| is_by_name || change.kind == ChangeKind::PaletteRemoved),
            );
        }
        // The order of an effect's colours is what a gradient is.
        let order = if meaning == Meaning::Picture { Order::Significant } else { Order::Ignored };
        let leaves =
            leaves::compare_field(&key, old, new, order).into_iter().filter(|_| !is_by_name);
        changes.extend(leaves.map(|leaf| graded(section, leaf)));
    }
    changes
}

fn graded(section: &Section, leaf: Leaf) -> Change {
    match section.meaning(&leaf.field) {
        Meaning::Picture => leaf.into_change(ChangeKind::ImageChanged),
        Meaning::Access => leaf.into_change(ChangeKind::AccessChanged),
        Meaning::Offers => leaf.into_change(ChangeKind::PaletteChanged),
        Meaning::Identity | Meaning::Shown => leaf.into_change(ChangeKind::MetadataChanged),
        Meaning::Invisible => {
            leaf.into_change(ChangeKind::MetadataChanged).with_impact(Impact::None)
        }
    }
}

fn compare_offers<'a>([old, new]: [&'a Value<'a>; 2]) -> Vec<Change> {
    let mut changes = Vec::new();
    for (name, [old, new]) in leaves::align(leaves::children(old), leaves::children(new)) {
        let change = |kind, detail: &str| {
            Change::new(kind, format!("{detail} the palette {}", Quoted(name)))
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
