//! Dates a catalogue by the newest thing that it shows.
//!
//! Forks run older code, so a catalogue is held only to what the game required by that date.

use super::schema::{self, Era, FLAGS_DAY, Need, RARITY_DAY, STYLES, Section};
use crate::json::Element;

/// The date of the newest section, field or style in `sections`.
pub(super) fn of(sections: &[(&'static Section, Element<'_>)]) -> Era {
    let mut era = sections.iter().map(|(section, _)| section.since).max().unwrap_or(Era::FIRST);
    for &(section, entries) in sections {
        // Only a flag that has no rarity can show the two weeks in which flags needed none.
        if section.since == FLAGS_DAY && entries.is_object() && entries.members().next().is_none() {
            era = era.max(RARITY_DAY);
        }
        for field in schema::each(section.fields) {
            let (Need::From(since) | Need::Never(since)) = field.need;
            if since > era && entries.children().any(|entry| entry.get(field.key).is_some()) {
                era = since;
            }
        }
        for entry in entries.children().take_while(|_| section.noun == Section::EFFECT) {
            let name = entry.get("attributes").and_then(|attributes| attributes.string("type"));
            let style = STYLES.iter().find(|style| Some(style.name) == name.as_deref());
            era = style.map_or(era, |style| era.max(style.since));
        }
    }
    era
}

/// What today's game needs and a catalogue of `era` could do without.
pub(super) fn missing(sections: &[(&'static Section, Element<'_>)], era: Era) -> Vec<String> {
    let mut missing = Vec::from_iter((era < FLAGS_DAY).then(|| "a \"flags\" section".to_owned()));
    for (section, _) in sections.iter().filter(|(_, entries)| entries.members().next().is_some()) {
        let newer = schema::each(section.fields)
            .filter(|field| matches!(field.need, Need::From(since) if since > era));
        missing.extend(newer.map(|field| format!("{:?} on each {}", field.key, section.noun)));
    }
    missing.dedup();
    missing
}
