//! Catalogues: every row and every rule, against the reference.

use patvox::asset::Kind;
use patvox::form::Form;
use patvox::input::{self, Standing};
use patvox::{Asset, check};
use patvox_codec::{Entries, Scope, Severity, Text, rules};

use serde_json::Value;

use super::{audit, json, messages, rows};
use crate::allocation::Cap;
use crate::reference::catalogue::{self, Row, Shape};
use crate::reference::json::items;
use crate::reference::pattern::{Pattern, decode, look_alike};

/// With more patterns than this, comparing each with all before it would look like a hang.
const MOST_COMPARED: usize = 40;

pub fn bytes(bytes: &[u8]) {
    let text = Text::decode(bytes);
    if json::has_reserved_key(&text.content) {
        return;
    }
    let Some(root) = json::index(&text.content) else { return };
    let read = |form| input::identify(bytes.into(), "cosmetics.json".as_ref(), form);
    let (model, found) = Cap::REPORT.around(bytes.len(), || {
        let model = read(Some(Form::Catalogue)).model;
        let rows = check::rows(&model);
        (model, rows)
    });
    audit::rows_are_sound(&model, &found, &text.content);
    let catalogue = model.catalogue().expect("it was read as a catalogue");
    if let Some(patterns) = root.get("patterns") {
        assert_eq!(catalogue.has_patterns(), patterns.is_object());
    }
    let Some(verdict) = catalogue::judge(&root) else { return };
    let (own, entries) = found.split_first().expect("a catalogue has a row of its own");
    let mut broken = rows::broken(own);
    broken.retain(|rule| !rule.starts_with("json-"));
    assert_eq!((own.kind, broken), (Kind::Catalogue, verdict.broken.0), "{:#?}", own.findings);

    messages::are_borne_out(&super::reportable(&catalogue.problems()), &root);
    rows::was_tried(own, Scope::Json | Scope::JsonText | Scope::Catalogue | Scope::Sections, true);
    let mut expected = verdict.rows;
    let mut pictures = Vec::new();
    for (index, row) in entries.iter().enumerate() {
        let pointer = catalogue.value(index).pointer();
        let at = expected.iter().position(|row| row.pointer == pointer);
        let expected = expected.swap_remove(at.unwrap_or_else(|| panic!("{pointer} is no entry")));
        if verdict.shape == Shape::KeyedByName {
            says_what_the_game_does(row, expected.is_droppable);
        }
        messages::are_borne_out(&super::reportable(&catalogue.entry_problems(index)), &root);
        let is_legacy = verdict.shape != Shape::KeyedByName && row.kind == Kind::Pattern;
        rows::was_tried(row, Scope::Entry, true);
        rows::was_tried(row, Scope::LegacyEntry, is_legacy);
        rows::was_tried(row, Scope::CurrentEntry | Scope::Keyed, !is_legacy);
        rows::was_tried(row, Scope::Effect, pointer.starts_with("/effects/"));
        rows::was_tried(row, Scope::Bundle, pointer.starts_with("/packs/"));
        // Offers that are wrongly in an object have lost their order in `root`.
        if !root.pointer(&format!("{pointer}/colorPalettes")).is_some_and(Value::is_object) {
            assert_eq!(catalogue.colours(index), first_colours(&root, &pointer));
        }
        has_verdict(row, expected, &mut pictures);
    }
    assert!(expected.is_empty(), "these entries have no row: {expected:#?}");

    let is_flawless = found.iter().all(|row| row.count(Severity::Error) == 0);
    if is_flawless
        && !text.content.contains("patternData")
        && !own.breaks(&rules::CATALOGUE_UNCHECKED)
    {
        let named = read(None);
        assert!(named.standing == Standing::Asset && named.model.catalogue().is_some());
    }
}

/// Those of the first palette that an entry comes in and the catalogue has.
fn first_colours(root: &Value, pointer: &str) -> Option<[String; 2]> {
    let offers = root.pointer(pointer)?.get("colorPalettes")?;
    items(offers).iter().find_map(|offer| {
        let palette = root["colorPalettes"].get(offer["name"].as_str()?)?;
        Some([palette["primaryColor"].as_str()?.into(), palette["secondaryColor"].as_str()?.into()])
    })
}

fn has_verdict(row: &Asset, Row { item, pattern, broken, .. }: Row, pictures: &mut Vec<Pattern>) {
    let (mut expected, mut found) = (broken.0, rows::broken(row));
    expected.extend(pattern.iter().flat_map(|text| rows::of_pattern(row, text)));
    if let Some(picture) = pattern.and_then(|text| decode(&text).ok()).map(|it| it.pattern) {
        if pictures.len() == MOST_COMPARED {
            found.remove("pattern-duplicate");
        } else {
            let is_repeat = pictures.iter().any(|earlier| look_alike(earlier, &picture));
            expected.extend(is_repeat.then_some("pattern-duplicate"));
            pictures.push(picture);
        }
    }
    assert_eq!((row.item.to_string(), found), (item, expected), "{:#?}", row.findings);
}

fn says_what_the_game_does(row: &Asset, is_droppable: bool) {
    for finding in &row.findings {
        let is_refused =
            finding.severity == Severity::Error && finding.rule != &rules::PATTERN_TRAILING_BITS;
        let says = |end| finding.first().message.ends_with(end);
        let said = ["drops this entry)", "discards the whole catalogue for this)"].map(says);
        assert_eq!(said, [is_refused && is_droppable, is_refused && !is_droppable], "{finding:?}");
    }
}
