//! The sections of a catalogue other than its patterns.

use std::collections::BTreeMap;

use patvox_codec::json::Value;

use super::leaves::{self, Leaf, Order};
use super::version::Catalogue;
use super::{Change, ChangeKind, Impact, shop};
use crate::check::parse_colour;

pub(super) fn compare(
    old: Option<&Catalogue<'_>>,
    new: Option<&Catalogue<'_>>,
    changes: &mut Vec<Change>,
) {
    let is_same_shape = old.zip(new).is_some_and(|(old, new)| old.shape == new.shape);
    let [old, new] =
        [old, new].map(|catalogue| catalogue.into_iter().flat_map(Catalogue::sections));
    for (section, [old, new]) in
        leaves::align(old, new).into_iter().filter(|(_, [old, new])| old != new)
    {
        let is_collection = leaves::has_children(old) && leaves::has_children(new);
        match section {
            "colorPalettes" if is_collection => compare_palettes(old, new, changes),
            // Only some shapes have this section, and the entries say if their roles went with it.
            "role_groups" if !is_same_shape && (old.is_null() || new.is_null()) => {}
            "role_groups" => changes.extend(by_field(ChangeKind::AccessChanged, section, old, new)),
            _ if is_collection => compare_collection(section, old, new, changes),
            _ => {
                let is_visible = roll(old) != roll(new) || shop::terms(old) != shop::terms(new);
                let rows = by_field(ChangeKind::SectionChanged, section, old, new);
                changes.extend(rows.map(|change| change.with_impact(visible_if(is_visible))));
            }
        }
    }
}

/// What tells apart the entries of a list that has no unique names, sorted.
fn roll(list: &Value<'_>) -> Vec<String> {
    let entries = list.items().iter().filter(|item| matches!(item, Value::Object(_)));
    let mut roll: Vec<_> = entries.map(|entry| leaves::identity(entry).to_string()).collect();
    roll.sort_unstable();
    roll
}

fn visible_if(is_visible: bool) -> Impact {
    if is_visible { Impact::Visible } else { Impact::None }
}

fn by_field<'a>(
    kind: ChangeKind,
    item: &str,
    old: &'a Value<'a>,
    new: &'a Value<'a>,
) -> impl Iterator<Item = Change> {
    let leaves = leaves::compare(old, new, Order::Ignored).into_iter();
    leaves.map(move |leaf| Change::new(kind, item, leaf.describe()).values(leaf.old, leaf.new))
}

fn compare_palettes<'a>(old: &'a Value<'a>, new: &'a Value<'a>, changes: &mut Vec<Change>) {
    let colours = |palette: &Value<'_>| {
        ["primaryColor", "secondaryColor"]
            .map(|key| palette.get(key).and_then(Value::as_str).unwrap_or("?"))
            .join(" and ")
    };
    for (name, [old, new]) in leaves::align(leaves::children(old), leaves::children(new)) {
        match (old, new) {
            _ if old == new => {}
            (Value::Null, _) => {
                let detail = format!("a new palette, {}", colours(new));
                changes.push(
                    Change::new(ChangeKind::PaletteAdded, name, detail).values("", colours(new)),
                );
            }
            (_, Value::Null) => {
                let detail = format!("the palette is gone; it was {}", colours(old));
                changes.push(
                    Change::new(ChangeKind::PaletteRemoved, name, detail).values(colours(old), ""),
                );
            }
            _ => {
                changes.extend(leaves::compare(old, new, Order::Ignored).into_iter().map(|leaf| {
                    let kind = match leaf.field.first().map(String::as_str) {
                        // Purchases are recorded by the palette's name, so a new name takes the old one away.
                        Some("name") => ChangeKind::PaletteRemoved,
                        _ if is_same_colour(&leaf.old, &leaf.new) => ChangeKind::ReEncoded,
                        _ => ChangeKind::PaletteChanged,
                    };
                    Change::new(kind, name, leaf.describe()).values(leaf.old, leaf.new)
                }))
            }
        }
    }
}

fn is_same_colour(old: &str, new: &str) -> bool {
    // Only these lengths have no alpha, which `parse_colour` would overlook.
    let opaque = |text: &str| {
        parse_colour(text).filter(|_| text.starts_with('#') && matches!(text.len(), 4 | 7))
    };
    opaque(old).is_some() && opaque(old) == opaque(new)
}

/// What happened to an entry. Entries to which the same thing happened share a row.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    Removed,
    Added { audience: String },
    Changed { leaf: Leaf, is_access: bool },
}

fn compare_collection<'a>(
    path: &str,
    old: &'a Value<'a>,
    new: &'a Value<'a>,
    changes: &mut Vec<Change>,
) {
    // An entry has fields of its own, where a collection such as `flag/layers` has only entries.
    let is_collection = |value: &Value<'_>| {
        leaves::has_children(value)
            && leaves::children(value).all(|(_, child)| matches!(child, Value::Object(_)))
    };
    let mut events = BTreeMap::<Event, Vec<&str>>::new();
    for (key, [old, new]) in leaves::align(leaves::children(old), leaves::children(new)) {
        let name =
            [new, old].into_iter().find_map(|entry| entry.get("name")?.as_str()).unwrap_or(key);
        let mut record = |event| events.entry(event).or_default().push(name);
        match (old, new) {
            _ if old == new => {}
            _ if is_collection(old)
                && is_collection(new)
                && [old, new].into_iter().any(|side| leaves::children(side).next().is_some()) =>
            {
                compare_collection(&format!("{path}/{key}"), old, new, changes)
            }
            (Value::Null, _) => record(Event::Added { audience: shop::audience(new) }),
            (_, Value::Null) => record(Event::Removed),
            _ => {
                for leaf in leaves::compare(old, new, Order::Ignored) {
                    let is_access = shop::is_access(&leaf)
                        || shop::terms(leaf.within(old)) != shop::terms(leaf.within(new));
                    record(Event::Changed { leaf, is_access });
                }
            }
        }
    }
    changes.extend(events.into_iter().map(|(event, names)| {
        let entries =
            format!("{} {}", names.len(), if names.len() == 1 { "entry" } else { "entries" });
        let names = names.join(", ");
        let change = |detail| Change::new(ChangeKind::SectionChanged, path, detail);
        match event {
            Event::Removed => {
                change(format!("{entries} removed: {names}")).with_impact(Impact::Visible)
            }
            Event::Added { audience } => {
                change(format!("{entries} added, {audience}: {names}")).with_impact(Impact::Visible)
            }
            Event::Changed { leaf, is_access } => {
                change(format!("{}, in {entries}: {names}", leaf.describe()))
                    .with_impact(visible_if(is_access))
                    .values(leaf.old, leaf.new)
            }
        }
    }));
}
