//! Compares JSON down to its leaves.

use std::collections::BTreeMap;

use patvox_codec::json::Value;

use crate::change::{Change, ChangeKind};
use crate::output::shortened;

pub(super) const ABSENT: &Value<'static> = &Value::Null;

/// Whether the order of an array's items means anything.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    /// As in a catalogue, which is shuffled between snapshots.
    Ignored,
    /// As in a blueprint, whose lists are sequences.
    Significant,
}

/// A field that differs. Null, an absent value and an empty container are the empty string.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Leaf {
    /// The keys that lead to it.
    pub field: Vec<String>,
    pub old: String,
    pub new: String,
}

impl Leaf {
    /// As in `priceHard: 100 -> 150`. Of long values, it shows the part around where they differ.
    pub fn describe(&self) -> String {
        const CONTEXT: usize = 20;
        const SHORT: usize = 60;
        const MOST_CHARS: usize = 300;
        let Self { old, new, .. } = self;
        let (old_bytes, new_bytes) = (old.bytes(), new.bytes());
        let head = old_bytes.clone().zip(new_bytes.clone()).take_while(|(a, b)| a == b).count();
        let tail = old_bytes
            .skip(head)
            .rev()
            .zip(new_bytes.skip(head).rev())
            .take_while(|(a, b)| a == b)
            .count();
        let shown = |value: &str| {
            if value.len() <= SHORT {
                return if value.is_empty() { "none" } else { value }.to_owned();
            }
            let start = value.floor_char_boundary(head.saturating_sub(CONTEXT));
            let end = value.ceil_char_boundary(value.len() - tail.saturating_sub(CONTEXT));
            let dots = |is_cut| if is_cut { "..." } else { "" };
            let part =
                format!("{}{}{}", dots(start > 0), &value[start..end], dots(end < value.len()));
            shortened(&part, MOST_CHARS).into_owned()
        };
        let field = if self.field.is_empty() { "value".to_owned() } else { self.field.join(".") };
        format!("{field}: {} -> {}", shown(old), shown(new))
    }

    /// A change of this kind that says what the leaf does.
    pub fn into_change(self, kind: ChangeKind) -> Change {
        Change::new(kind, self.describe()).values(self.old, self.new)
    }
}

/// Lines up the members of two collections by key. A missing one is [`ABSENT`].
pub(super) fn align<'a, K: Ord>(
    old: impl IntoIterator<Item = (K, &'a Value<'a>)>,
    new: impl IntoIterator<Item = (K, &'a Value<'a>)>,
) -> BTreeMap<K, [&'a Value<'a>; 2]> {
    let mut aligned: BTreeMap<_, _> =
        old.into_iter().map(|(key, value)| (key, [value, ABSENT])).collect();
    for (key, value) in new {
        aligned.entry(key).or_insert([ABSENT; 2])[1] = value;
    }
    aligned
}

/// The members of an object, or the items of an array by their `name`, their `id` or their text.
pub(super) fn children<'a>(value: &'a Value<'a>) -> impl Iterator<Item = (&'a str, &'a Value<'a>)> {
    let named = value.items().iter().filter_map(|item| Some((label(item)?, item)));
    value.members().iter().map(|(key, value)| (&**key, value)).chain(named)
}

fn label<'a>(item: &'a Value<'_>) -> Option<&'a str> {
    item.as_str().or_else(|| identity(item).as_str())
}

/// An entry's `name` or `id`, of any type.
fn identity<'a>(entry: &'a Value<'_>) -> &'a Value<'a> {
    entry.get("name").or_else(|| entry.get("id")).unwrap_or(ABSENT)
}

/// Whether [`children`] accounts for all of a value.
pub(super) fn has_children(value: &Value<'_>) -> bool {
    match value {
        Value::Null | Value::Object(_) => true,
        Value::Array(items) => {
            items.iter().filter_map(label).collect::<foldhash::HashSet<_>>().len() == items.len()
        }
        _ => false,
    }
}

pub(super) fn compare<'a>(old: &'a Value<'a>, new: &'a Value<'a>, order: Order) -> Vec<Leaf> {
    let mut walk = Comparer { order, field: Vec::new(), leaves: Vec::new() };
    walk.compare(old, new);
    walk.leaves
}

/// As [`compare`], for the values of one key.
pub(super) fn compare_field<'a>(
    key: &str,
    old: &'a Value<'a>,
    new: &'a Value<'a>,
    order: Order,
) -> Vec<Leaf> {
    let mut walk = Comparer { order, field: vec![key.to_owned()], leaves: Vec::new() };
    walk.compare(old, new);
    walk.leaves
}

/// JSON that depends on the order of items, and not on that of keys.
pub(super) fn ordered(value: &Value<'_>) -> String {
    Comparer { order: Order::Significant, field: Vec::new(), leaves: Vec::new() }.canonical(value)
}

struct Comparer {
    order: Order,
    field: Vec<String>,
    leaves: Vec<Leaf>,
}

impl Comparer {
    fn compare<'a>(&mut self, old: &'a Value<'a>, new: &'a Value<'a>) {
        let has_containers =
            |items: &[Value<'_>]| items.iter().any(|item| matches!(item, Value::Object(_)));
        match (old, new) {
            _ if old == new => {}
            (Value::Object(_), Value::Object(_)) => {
                self.descend(align(children(old), children(new)))
            }
            (Value::Array(before), Value::Array(after))
                if self.order == Order::Significant
                    && has_containers(before)
                    && has_containers(after) =>
            {
                self.descend(align(before.iter().enumerate(), after.iter().enumerate()));
            }
            _ => {
                let [old, new] = [old, new].map(|value| self.canonical(value));
                if old != new {
                    // Quotes are dropped unless they are all that tells 1 from "1".
                    let [bare_old, bare_new] = [&old, &new].map(|json| {
                        serde_json::from_str::<String>(json)
                            .ok()
                            .filter(|text| !text.is_empty())
                            .unwrap_or_else(|| json.clone())
                    });
                    let (old, new) =
                        if bare_old == bare_new { (old, new) } else { (bare_old, bare_new) };
                    self.leaves.push(Leaf { field: self.field.clone(), old, new });
                }
            }
        }
    }

    fn descend<'a, K: ToString>(&mut self, aligned: BTreeMap<K, [&'a Value<'a>; 2]>) {
        for (key, [old, new]) in aligned.into_iter().filter(|(_, [old, new])| old != new) {
            self.field.push(key.to_string());
            self.compare(old, new);
            self.field.pop();
        }
    }

    /// JSON that is equal for values that mean the same, and empty for those that hold nothing.
    fn canonical(&self, value: &Value<'_>) -> String {
        let mut parts: Vec<_> = match value {
            Value::Null => return String::new(),
            Value::Array(items) => items.iter().map(|item| self.canonical(item)).collect(),
            Value::Object(members) => {
                let members = members.iter().map(|(key, value)| (key, self.canonical(value)));
                members
                    .filter(|(_, json)| !json.is_empty())
                    .map(|(key, json)| format!("{key:?}:{json}"))
                    .collect()
            }
            scalar => return scalar.to_string(),
        };
        let is_array = matches!(value, Value::Array(_));
        if !is_array || self.order == Order::Ignored {
            parts.sort_unstable();
        }
        match parts.len() {
            0 => String::new(),
            // The earliest catalogues list an entry's one role group.
            1 if is_array && self.field.last().is_some_and(|key| key == "role_group") => {
                parts.remove(0)
            }
            _ if is_array => format!("[{}]", parts.join(",")),
            _ => format!("{{{}}}", parts.join(",")),
        }
    }
}
