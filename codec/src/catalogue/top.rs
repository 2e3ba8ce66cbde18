//! What a catalogue has beside its entries: palettes, role groups, settings, and sections that are
//! not known.

use super::check::{check_key, check_palette};
use super::schema::{EFFECTS, FLAGS_DAY, Kind, ROLE_GROUPS, Section, Stock};
use super::shape::{self, PALETTES};
use super::{Catalogue, Checker, Shape, all_sections, era};
use crate::json::{Element, Type};
use crate::{Defect, Encoding, Location, Problems, Scope, rules};

/// A part of a catalogue that is not an entry.
#[derive(Clone, Copy, Debug)]
pub enum Part {
    /// `colorPalettes`.
    Palettes,
    /// `role_groups`.
    Roles,
    /// A known section that is a single object.
    Settings(&'static Section),
    /// A known section that should be a map of entries, and is not.
    Broken,
    /// A section that is not known.
    Unknown,
}

pub(super) fn parts<'c>(
    catalogue: &'c Catalogue<'_>,
) -> impl Iterator<Item = (String, Part, Element<'c>)> {
    let classify = |known: Option<&'static Section>, value: Element<'_>| match known {
        Some(section) if section.stock == Stock::Settings => Some(Part::Settings(section)),
        Some(_) => (!value.is_object()).then_some(Part::Broken),
        None => Some(Part::Unknown),
    };
    catalogue.json.root().members().flat_map(move |(key, value)| {
        let has_groups = key == EFFECTS && value.is_object() && catalogue.shape != Shape::Export;
        let groups =
            value.members().take_while(move |_| has_groups).filter_map(move |(key, group)| {
                Some((
                    format!("{EFFECTS}/{key}"),
                    classify(shape::effect_group(&key), group)?,
                    group,
                ))
            });
        let part = match &*key {
            _ if catalogue.shape == Shape::Export => {
                (!shape::is_exported(value)).then_some(Part::Unknown)
            }
            _ if catalogue.patterns == Some(value.id()) => {
                classify(Some(catalogue.shape.section()), value)
            }
            PALETTES => Some(Part::Palettes),
            ROLE_GROUPS => Some(Part::Roles),
            EFFECTS => (!has_groups).then_some(Part::Broken),
            key => classify(shape::top_section(key), value),
        };
        groups.chain(part.map(|part| (key.into_owned(), part, value)))
    })
}

pub(super) fn problems(catalogue: &Catalogue<'_>) -> Problems {
    let (problems, root) = (catalogue.json.problems(), catalogue.json.root());
    problems.checking(Scope::Catalogue | Scope::Sections);
    // A browser drops a UTF-8 byte order mark before the game sees it.
    if let encoding @ (Encoding::Utf16Le | Encoding::Utf16Be) = catalogue.json.text().encoding {
        problems
            .report(&rules::JSON_ENCODING, || (Defect::Encoding(encoding), Location::in_text(0)));
    }
    let section = catalogue.shape.section();
    let checker =
        Checker { rule: &rules::CATALOGUE_SHAPE, ..catalogue.checker(section, &problems) };
    if !root.is_object() {
        checker.object(root, &[]);
        return problems;
    }
    check_required(catalogue, &problems);
    for (path, part, value) in parts(catalogue) {
        match part {
            Part::Unknown => problems.report(&rules::CATALOGUE_UNCHECKED, || {
                (Defect::Unchecked(path), value.key_location())
            }),
            Part::Settings(section) => checker.object(value, section.fields),
            Part::Palettes if value.is_object() => value.children().for_each(|palette| {
                check_palette(palette, &problems);
                problems.checking(Scope::Keyed);
                check_key(palette, &problems);
            }),
            Part::Roles if value.is_object() => {
                value.children().for_each(|ids| check_role(ids, &checker))
            }
            Part::Palettes | Part::Roles | Part::Broken => checker.object(value, &[]),
        }
    }
    problems
}

/// Reports a section that the catalogue's own day required, and then what today's game would.
fn check_required(catalogue: &Catalogue<'_>, problems: &Problems) {
    let (root, shape) = (catalogue.json.root(), catalogue.shape);
    let missing = |key| {
        root.report(problems, &rules::CATALOGUE_SHAPE, |field| Defect::MissingKey { field, key })
    };
    let patterns = catalogue.patterns.map(|id| catalogue.json.get(id));
    match patterns {
        None => missing("patterns"),
        Some(misspelt) if shape == Shape::KeyedByName && root.get("patterns").is_none() => {
            problems.report(&rules::CATALOGUE_SHAPE, || {
                (Defect::MisspeltPatterns, misspelt.key_location())
            });
        }
        Some(_) => {}
    }
    if shape == Shape::KeyedByName && catalogue.era >= FLAGS_DAY && root.get("flags").is_none() {
        missing("flags");
    }
    let needs = match shape {
        _ if patterns.is_none() => Vec::new(),
        Shape::Export => Vec::new(),
        Shape::KeyedByName => era::missing(&all_sections(root, shape, patterns), catalogue.era),
        Shape::First | Shape::KeyedByData => {
            vec!["\"patterns\" keyed by name, in today's shape".to_owned()]
        }
    };
    if !needs.is_empty() {
        root.report(problems, &rules::CATALOGUE_OUTDATED, |_| Defect::Outdated(needs));
    }
}

fn check_role(ids: Element<'_>, checker: &Checker<'_>) {
    checker.problems.checking(Scope::RoleGroup);
    checker.value(ids, &Kind::List(&Kind::String));
    let is_blank = |id: Element<'_>| id.as_str().is_some_and(|id| id.trim().is_empty());
    if ids.kind() == Type::Array && ids.children().all(is_blank) {
        ids.report(checker.problems, &rules::CATALOGUE_EMPTY_ROLE, |field| Defect::EmptyRole {
            field,
        });
    }
}
