//! The parts of a catalogue other than its entries.

use std::collections::BTreeMap;

use patvox_codec::catalogue::{Catalogue, Part, parse_colour};
use patvox_codec::json::{Element, Value};

use super::leaves::{self, Leaf, Order};
use super::shop;
use crate::change::{Change, ChangeKind, Subject};

pub(super) fn compare(old: Option<&Catalogue<'_>>, new: Option<&Catalogue<'_>>) -> Vec<Change> {
    let is_same_shape = old.zip(new).is_some_and(|(old, new)| old.shape() == new.shape());
    let mut parts = BTreeMap::<_, (Part, [Option<Element<'_>>; 2])>::new();
    for (side, catalogue) in [old, new].into_iter().enumerate() {
        for (path, part, value) in catalogue.into_iter().flat_map(Catalogue::parts) {
            parts.entry(path).or_insert((part, [None; 2])).1[side] = Some(value);
        }
    }
    let mut changes = Vec::new();
    for (path, (part, values)) in parts
        .into_iter()
        .filter(|(_, (_, [old, new]))| old.map(Element::raw) != new.map(Element::raw))
    {
        let [old, new] = &values.map(|value| value.map(Element::to_value).unwrap_or_default());
        let is_collection = leaves::has_children(old) && leaves::has_children(new);
        let by_field = |kind| {
            let leaves = leaves::compare(old, new, Order::Ignored).into_iter();
            leaves.map(move |leaf| leaf.into_change(kind)).map(|change| change.of(&path))
        };
        match part {
            Part::Palettes if is_collection => compare_palettes(old, new, &mut changes),
            // Only some shapes have this section, and the entries say if their roles went with it.
            Part::Roles if !is_same_shape && values.iter().any(Option::is_none) => {}
            Part::Roles | Part::Settings(_) => changes.extend(by_field(ChangeKind::AccessChanged)),
            _ if is_collection => compare_collection(&path, old, new, &mut changes),
            _ => changes.extend(by_field(ChangeKind::SectionChanged)),
        }
    }
    changes
}

fn compare_palettes<'a>(old: &'a Value<'a>, new: &'a Value<'a>, changes: &mut Vec<Change>) {
    const DRAWN: Option<Subject> = Some(Subject::Palette);
    let colours = |palette: &Value<'_>| {
        ["primaryColor", "secondaryColor"]
            .map(|key| palette.get(key).and_then(Value::as_str).unwrap_or("?"))
            .join(" and ")
    };
    for (name, [old, new]) in leaves::align(leaves::children(old), leaves::children(new)) {
        let mut push = |change: Change, subjects| changes.push(change.of(name).showing(subjects));
        match (old, new) {
            _ if old == new => {}
            (Value::Null, _) => {
                let change = Change::new(
                    ChangeKind::PaletteAdded,
                    format!("a new palette, {}", colours(new)),
                );
                push(change.values("", colours(new)), [None, DRAWN]);
            }
            (_, Value::Null) => {
                let change = Change::new(
                    ChangeKind::PaletteRemoved,
                    format!("the palette is gone; it was {}", colours(old)),
                );
                push(change.values(colours(old), ""), [DRAWN, None]);
            }
            _ => {
                for leaf in leaves::compare(old, new, Order::Ignored) {
                    let kind = match leaf.field.first().map(String::as_str) {
                        // Purchases are recorded by the palette's name, so a new name takes the old one away.
                        Some("name") => ChangeKind::PaletteRemoved,
                        _ if is_same_colour(&leaf.old, &leaf.new) => ChangeKind::ReEncoded,
                        _ => ChangeKind::PaletteChanged,
                    };
                    push(leaf.into_change(kind), [DRAWN; 2]);
                }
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
    Changed(Leaf),
}

/// Compares a section that is not known. Nothing in it is known to be invisible, so nothing is.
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
            _ => leaves::compare(old, new, Order::Ignored)
                .into_iter()
                .map(Event::Changed)
                .for_each(record),
        }
    }
    changes.extend(events.into_iter().map(|(event, names)| {
        let entries =
            format!("{} {}", names.len(), if names.len() == 1 { "entry" } else { "entries" });
        let names = names.join(", ");
        let change = |detail| Change::new(ChangeKind::SectionChanged, detail).of(path);
        match event {
            Event::Removed => change(format!("{entries} removed: {names}")),
            Event::Added { audience } => change(format!("{entries} added, {audience}: {names}")),
            Event::Changed(leaf) => change(format!("{}, in {entries}: {names}", leaf.describe()))
                .values(leaf.old, leaf.new),
        }
    }));
}
