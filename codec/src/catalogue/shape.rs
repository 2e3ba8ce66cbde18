//! Tells whether JSON is a catalogue, and in which of its shapes.

use super::schema::{self, EFFECTS, ROLE_GROUPS, SECTIONS, Section};
use crate::evidence::{Evidence, Likeness, Tally};
use crate::json::Element;

pub(super) const PALETTES: &str = "colorPalettes";
/// So many entries are enough to tell what the rest are.
const SAMPLE: usize = 32;

/// How a catalogue lays its patterns out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// The earliest: `pattern`, keyed by name.
    First,
    /// `patterns`, keyed by the pattern string.
    KeyedByData,
    /// Today's: `patterns`, keyed by name.
    KeyedByName,
    /// An editor's export: entries keyed by the pattern string, with no wrapper.
    Export,
}

impl Shape {
    /// The shape, and the value that holds the patterns.
    pub(super) fn of(root: Element<'_>) -> (Self, Option<Element<'_>>) {
        let Some(entries) = root.get("patterns").or_else(|| root.get("pattern")) else {
            return if export(root) > Evidence::None {
                (Self::Export, Some(root))
            } else {
                (Self::KeyedByName, None)
            };
        };
        // By majority, so that one damaged entry does not condemn the rest.
        let most = |test: fn(Element<'_>) -> bool| {
            let votes =
                entries.children().take(SAMPLE).map(|entry| if test(entry) { 1 } else { -1 });
            votes.sum::<i32>() > 0
        };
        let is_modern = root.get(PALETTES).is_some() || sections(root).next().is_some();
        let shape = if entries.key().is_some_and(|key| key == "pattern") {
            let has_products = most(|entry| entry.get("product").is_some());
            if is_modern || has_products { Self::KeyedByName } else { Self::First }
        } else {
            let is_older = root.get(ROLE_GROUPS).is_some() && !is_modern
                || entries
                    .members()
                    .take(SAMPLE)
                    .any(|(key, _)| Likeness::of(&key) > Likeness::None);
            let lacks_data = most(|entry| entry.get("pattern").or(entry.get("product")).is_none());
            if is_older && (lacks_data || entries.children().next().is_none()) {
                Self::KeyedByData
            } else {
                Self::KeyedByName
            }
        };
        (shape, Some(entries))
    }

    pub(super) fn section(self) -> &'static Section {
        match self {
            Self::First => &schema::FIRST_PATTERNS,
            Self::KeyedByData | Self::Export => &schema::DATA_KEYED_PATTERNS,
            Self::KeyedByName => &schema::PATTERNS,
        }
    }

    /// Whether an entry's key is its pattern string.
    pub fn is_keyed_by_data(self) -> bool {
        matches!(self, Self::KeyedByData | Self::Export)
    }
}

/// The known sections beside the patterns, in the order of the text.
pub(super) fn sections(root: Element<'_>) -> impl Iterator<Item = (&'static Section, Element<'_>)> {
    root.members().flat_map(|(key, value)| {
        let groups = value.members().take_while({
            let is_effects = key == EFFECTS;
            move |_| is_effects
        });
        let groups = groups.filter_map(|(key, group)| Some((effect_group(&key)?, group)));
        groups.chain(top_section(&key).map(|section| (section, value)))
    })
}

pub(super) fn top_section(key: &str) -> Option<&'static Section> {
    SECTIONS.iter().find(|section| section.path == key && section.noun != Section::EFFECT)
}

pub(super) fn effect_group(key: &str) -> Option<&'static Section> {
    SECTIONS.iter().find(|section| section.noun == Section::EFFECT && section.key() == key)
}

/// Whether a member at the top of an export is an entry, and not something like its `version`.
pub(super) fn is_exported(member: Element<'_>) -> bool {
    member.get("name").is_some()
        || member.key().is_some_and(|key| Likeness::of(&key) > Likeness::None)
}

fn export(root: Element<'_>) -> Evidence {
    let entries =
        root.members().take(SAMPLE).filter(|&(_, entry)| entry.is_object() && is_exported(entry));
    Tally::from_iter(entries.map(|(key, _)| key)).evidence(Likeness::Near)
}

/// How sure it is that JSON is a catalogue. Other JSON has `patterns` and `flags` too.
pub fn evidence(root: Element<'_>) -> Evidence {
    let is_for_sale = |entry: Element<'_>| {
        let has = |key| entry.get(key).is_some();
        has("name") && has("product") && (has("rarity") || has("pattern"))
    };
    let has_shop =
        |entries: Element<'_>| entries.members().take(SAMPLE).any(|(_, entry)| is_for_sale(entry));
    if sections(root).any(|(_, entries)| has_shop(entries)) {
        return Evidence::Proof;
    }
    let Some(entries) = root.get("patterns").or_else(|| root.get("pattern")) else {
        return export(root);
    };
    let objects = || entries.members().take(SAMPLE).filter(|(_, entry)| entry.is_object());
    if entries.get("patternData").is_some()
        || objects().any(|(_, entry)| entry.get("patternData").is_some())
    {
        return Evidence::None;
    }
    let is_empty = entries.is_object() && entries.children().next().is_none();
    let has_company = root.get(ROLE_GROUPS).or(root.get(PALETTES)).is_some()
        || is_empty && sections(root).any(|(_, entries)| entries.is_object());
    if has_company || has_shop(entries) {
        return Evidence::Proof;
    }
    match Tally::from_iter(objects().map(|(key, entry)| entry.string("pattern").unwrap_or(key)))
        .evidence(Likeness::Weak)
    {
        Evidence::None if is_empty => Evidence::Weak,
        evidence => evidence,
    }
}
