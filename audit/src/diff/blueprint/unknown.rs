//! The keys that a blueprint's format does not define. Nothing says that their values are invisible.

use std::collections::BTreeMap;

use patvox_codec::json;
use patvox_codec::{Problem, Rule, rules};

use crate::change::{Change, ChangeKind};
use crate::input::Blueprint;

static UNKNOWN: &Rule = &rules::BLUEPRINT_UNKNOWN_KEY;

/// A key that only one side has is a finding that came or went, so it gets no row here.
pub(super) fn compare(old: &Blueprint<'_>, new: &Blueprint<'_>) -> Vec<Change> {
    let before = values(old);
    let changed = |(pointer, is): (String, String)| {
        let was = before.get(&pointer).filter(|&was| *was != is)?;
        let detail = format!("{pointer}, which patvox does not know, has another value");
        Some(Change::new(ChangeKind::MetadataChanged, detail).values(was, &is))
    };
    values(new).into_iter().filter_map(changed).collect()
}

fn values(Blueprint { inspection, text, .. }: &Blueprint<'_>) -> BTreeMap<String, String> {
    let Some(text) = text.as_ref().filter(|_| inspection.problems.contains(UNKNOWN)) else {
        return BTreeMap::new();
    };
    let problems = inspection.problems.clone().into_vec().into_iter();
    let places = problems.filter(|problem| problem.rule == UNKNOWN).flat_map(Problem::into_places);
    let pointers = Vec::from_iter(places.filter_map(|(_, location)| location.pointer));
    let spans = json::locate(&text.content, &Vec::from_iter(pointers.iter().map(String::as_str)));
    let compact = |span: json::Span| {
        let value = serde_json::from_str::<serde_json::Value>(&text.content[span.value]);
        Some(value.ok()?.to_string())
    };
    pointers.into_iter().zip(spans).filter_map(|(at, span)| Some((at, compact(span?)?))).collect()
}
