//! Compares two catalogues of today's shape, one entry and one field at a time.

use std::collections::BTreeSet;

use serde_json::Value;

use super::catalogue::{Row, judge};
use super::json::{items, members};
use super::pattern::{decode, look_alike};

/// Each is an item, the kind of change and its impact, in the words of the reports.
pub type Changes = BTreeSet<(String, &'static str, &'static str)>;

const OWNED: [&str; 5] = ["/patterns/", "/flags/", "/skins/", "/crowns/", "/effects/"];

/// What became of the entries and the palettes. Findings and other sections are left out.
pub fn compare(old: &Value, new: &Value) -> Option<Changes> {
    let (before, mut after) = (judge(old)?.rows, judge(new)?.rows);
    let mut changes = Changes::new();
    let (kept, gone): (Vec<_>, Vec<_>) =
        before.iter().partition(|row| new.pointer(&row.pointer).is_some());
    after.retain(|row| old.pointer(&row.pointer).is_none());
    let mut pairs = Vec::from_iter(kept.into_iter().map(|row| (row, row.pointer.clone())));
    for row in gone {
        let is_owned = OWNED.iter().any(|section| row.pointer.starts_with(section));
        let impact = if is_owned { "breaking" } else { "visible" };
        let heir = after.iter().position(|other| is_same_thing((old, row), (new, other)));
        changes.insert((
            row.item.clone(),
            if heir.is_some() { "renamed" } else { "removed" },
            impact,
        ));
        pairs.extend(heir.map(|at| (row, after.remove(at).pointer)));
    }
    changes.extend(after.into_iter().map(|row| (row.item, "added", "visible")));

    for (row, pointer) in pairs {
        let (was, is) = (old.pointer(&row.pointer)?, new.pointer(&pointer)?);
        for (key, _) in members(was).chain(members(is)).filter(|&(key, _)| was[key] != is[key]) {
            let found = field(key, &was[key], &is[key]).into_iter();
            changes.extend(found.map(|(kind, impact)| (row.item.clone(), kind, impact)));
        }
    }
    let (was, is) = (&old["colorPalettes"], &new["colorPalettes"]);
    for (name, _) in members(was).chain(members(is)) {
        let change = palette(was.get(name), is.get(name));
        changes.extend(change.map(|(kind, impact)| (name.to_owned(), kind, impact)));
    }
    Some(changes)
}

fn is_same_picture(old: &Value, new: &Value) -> bool {
    let read = |text: &Value| Some(decode(text.as_str()?).ok()?.pattern);
    read(old).zip(read(new)).is_some_and(|(old, new)| look_alike(&old, &new))
}

fn is_same_thing((old, was): (&Value, &Row), (new, is): (&Value, &Row)) -> bool {
    let shelf = |row: &Row| row.pointer.rsplit_once('/').map(|(shelf, _)| shelf.to_owned());
    let [old, new] =
        [(old, was), (new, is)].map(|(root, row)| root.pointer(&row.pointer).unwrap_or_default());
    shelf(was) == shelf(is)
        && (is_same_picture(&old["pattern"], &new["pattern"])
            || old["url"].is_string() && old["url"] == new["url"])
}

fn field(key: &str, was: &Value, is: &Value) -> Vec<(&'static str, &'static str)> {
    vec![match key {
        "name" => return Vec::new(),
        "colorPalettes" => {
            let find = |list, name: &Value| items(list).iter().find(|offer| offer["name"] == *name);
            let names = items(was).iter().chain(items(is)).map(|offer| &offer["name"]);
            return names.filter_map(|name| palette(find(was, name), find(is, name))).collect();
        }
        "pattern" if is_same_picture(was, is) => ("re-encoded", "none"),
        "pattern" | "url" | "attributes" => ("image-changed", "visible"),
        "product" if was["price"] == is["price"] => ("metadata-changed", "none"),
        "product" | "priceSoft" | "priceHard" | "affiliateCode" => ("access-changed", "visible"),
        "artist" => ("metadata-changed", "none"),
        _ => ("metadata-changed", "visible"),
    }]
}

fn palette(was: Option<&Value>, is: Option<&Value>) -> Option<(&'static str, &'static str)> {
    match (was, is) {
        _ if was == is => None,
        (None, _) => Some(("palette-added", "visible")),
        (_, None) => Some(("palette-removed", "breaking")),
        _ => Some(("palette-changed", "visible")),
    }
}
