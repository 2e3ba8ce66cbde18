//! Documents and payloads: reading, locating problems, and writing.

use std::collections::BTreeSet;

use patvox::asset::Facts;
use patvox::form::Form;
use patvox::{Asset, check, input};
use patvox_codec::blueprint::{self, Blueprint, Container, Inspection};
use patvox_codec::{Scope, Severity, Text, rules};
use serde_json::Value;

use super::{company, json, listing, messages, rows, source};
use crate::allocation::Cap;
use crate::generate::Draft;
use crate::reference::json::{compact_len, given, items};
use crate::reference::{self, Blueprint as Model, Broken, metadata};

const METADATA: [&str; 7] = [
    "display_name",
    "item_type",
    "collision_height",
    "behavior",
    "zones",
    "skeleton",
    "voxel_binding_b64",
];
const IDENTITY: [&str; 3] = ["id", "revision", "server"];

/// The checks that read a blueprint several times more are kept for those below this size.
const SMALL_BYTES: usize = 4096;

/// Whether a text is surely within the limit on depth, with one more array around it.
fn nests_little(text: &str) -> bool {
    text.matches(['[', '{']).count() < 127
}

fn read(bytes: &[u8]) -> Inspection {
    Cap::JSON.around(bytes.len(), || blueprint::read_json(bytes))
}

/// Checks the reading of any bytes. Returns it, with the reference's geometry if that is valid.
pub fn bytes(bytes: &[u8]) -> (Inspection, Option<Model>) {
    let inspection = read(bytes);
    let (problems, text) = (super::reportable(&inspection.problems), Text::decode(bytes).content);
    for offset in problems.iter().filter_map(|problem| Some(problem.location.span.as_ref()?.start))
    {
        assert!(text.is_char_boundary(offset), "offset {offset} is not in the text");
    }
    if json::has_reserved_key(&text) {
        return (inspection, None);
    }
    let root = json::parse(&text);
    let is_broken = |rule| inspection.problems.contains(rule);
    assert_eq!(root.is_none(), is_broken(&rules::JSON_SYNTAX) || is_broken(&rules::JSON_DEPTH));
    let Some(root) = root else { return (inspection, None) };
    json::pointers_are_located(&text, &root, &problems);
    messages::are_borne_out(&problems, &root);
    let is_small = bytes.len() < SMALL_BYTES;
    if is_small && root["format"] == "eggox-blueprint" && nests_little(&text) {
        company::in_a_list(&root);
    }

    let is_payload = metadata::is_payload(&root);
    let container = if is_payload { Container::Payload } else { Container::Document };
    assert_eq!(inspection.container, root.is_object().then_some(container));
    let is_blank = is_payload && given(&root, "voxel_source_b64").is_none_or(|source| source == "");
    assert_eq!(is_broken(&rules::PAYLOAD_BLANK), is_blank);
    let model = match container {
        _ if is_blank => {
            let linted = inspection.clone().linted().problems;
            assert!(!linted.contains(&rules::BLUEPRINT_EMPTY), "a blank payload is reported twice");
            return (inspection, None);
        }
        Container::Payload => carried_model(&root),
        _ => reference::document::compile(&root),
    };
    let Some(model) = model else {
        let is_over = is_broken(&rules::BUDGET_DECODED) || is_broken(&rules::BUDGET_SOURCE);
        assert!(!inspection.decodes || is_over, "the reference refuses this geometry");
        assert!(inspection.problems.has_errors());
        return (inspection, None);
    };
    let canonical = source::has_model(&inspection, &model);
    has_verdict(&inspection, metadata::judge(&root, &model));
    has_row(bytes, &inspection, &model, &root);
    if let Some(name) = root["display_name"].as_str() {
        assert_eq!(blueprint::Details::is_valid_name(name), !is_broken(&rules::BLUEPRINT_NAME));
    }
    if let Err(invalid) = inspection.clone().into_blueprint() {
        let errors =
            problems.iter().filter(|it| it.is_error()).map(|it| format!("{}: {it}", it.rule.id));
        assert!((&invalid).into_iter().cloned().eq(invalid.clone()) && !invalid.is_empty());
        assert_eq!(invalid.to_string(), Vec::from_iter(errors).join("\n"));
    }
    if is_small && !is_payload {
        company::under_the_schema(&root, &super::rule_ids(&problems));
    }
    let source = inspection.embedded_source.as_ref().unwrap_or(&canonical);
    assert_eq!(inspection.measures.source_bytes, Some(source.len() as u64));
    if let Ok(blueprint) = inspection.clone().into_blueprint() {
        assert!(inspection.details.is_some(), "metadata was dropped without an error");
        is_written_faithfully(&blueprint, &root);
        listing::blueprint(&blueprint, &root);
        if is_small {
            company::on_a_host(&blueprint, &root);
        }
        behavior_is_built_again(blueprint);
        let linted = inspection.clone().linted().problems;
        assert!(!linted.has_errors(), "what is legal became an error");
        let linted = super::reportable(&linted);
        json::pointers_are_located(&text, &root, &linted);
        messages::are_borne_out(&linted, &root);
        assert!(
            is_payload
                || linted
                    .iter()
                    .all(|it| it.location.pointer.is_some() || it.rule.id.starts_with("json-")),
            "{linted:#?}"
        );
    }
    (inspection, Some(model))
}

/// Without an error, the rules broken are the reference's. With one, the codec may stop early.
fn has_verdict(inspection: &Inspection, Broken(expected): Broken) {
    let problems = inspection.clone().linted().problems.into_vec();
    let is_error =
        |id: &&&str| rules::all().any(|it| it.id == **id && it.severity == Severity::Error);
    // Repeated keys and the spelling of runs leave no trace in what the reference is given.
    let is_judged = |id: &&str| !id.starts_with("json-") && !id.starts_with("source-");
    let found = BTreeSet::from_iter(super::rule_ids(&problems).into_iter().filter(is_judged));
    let [errors, expected_errors] =
        [&found, &expected].map(|ids| BTreeSet::from_iter(ids.iter().filter(is_error)));
    if !expected_errors.is_empty() {
        let agrees = !errors.is_empty() && errors.is_subset(&expected_errors);
        assert!(agrees, "the reference finds {expected_errors:?}, and the codec {problems:#?}");
    } else if !inspection.problems.contains(&rules::JSON_INVALID_TEXT) {
        assert_eq!(found, expected, "{problems:#?}");
    }
}

/// The figures, the checks and the digest that an audit gives valid geometry.
fn has_row(bytes: &[u8], inspection: &Inspection, model: &Model, root: &Value) {
    let form = if metadata::is_payload(root) { Form::Payload } else { Form::Document };
    let row = check::rows(&input::identify(bytes.into(), "".as_ref(), Some(form)).model).remove(0);
    let canonical = reference::source::encode(model);
    let source = inspection.embedded_source.as_ref().unwrap_or(&canonical);
    rows::has_digest(&row, &canonical);
    let layers = || model.frames.iter().map(|frame| frame.layers.len());
    let cells = (model.frames.len() + layers().sum::<usize>()) * model.frames[0].cells.len();
    let maps = ["behavior", "zones", "skeleton"].map(|key| given(root, key).map_or(0, compact_len));
    let largest = maps.into_iter().max().unwrap_or_default();
    let shares =
        [(source.len(), 6_000_000), (cells, 64 << 20), (largest, metadata::MAX_METADATA_BYTES)];
    let [width, height, depth] = model.size.map(|side| Some(side as u8));
    let facts = Facts {
        budget_used_pct: shares.into_iter().map(|(used, limit)| rows::share(used, limit)).max(),
        width,
        height,
        depth,
        scale: None,
        frames: Some(model.frames.len() as u32),
        layers: layers().max().map(|most| most as u8),
        encoded_bytes: Some(source.len() as u64),
        decoded_bytes: Some(cells as u64),
    };
    assert_eq!(
        (row.checks.decodes, row.checks.canonical),
        (Some(true), Some(*source == canonical))
    );
    if !inspection.problems.has_errors() {
        assert_eq!((row.facts, row.checks.within_budget), (facts, Some(true)));
        assert_ne!(row.checks.clean_bits, Some(false));
        has_scopes(&row, root, model);
    }
}

/// The summary counts a rule as passed only for the assets that have the part that it is about.
fn has_scopes(row: &Asset, root: &Value, model: &Model) {
    let (is_payload, is_layered) = (metadata::is_payload(root), !model.frames[0].layers.is_empty());
    let has = |key| given(root, key).is_some();
    let parts = [
        (Scope::JsonText | Scope::Json | Scope::Envelope | Scope::Header | Scope::Frames, true),
        (Scope::SourceBudget | Scope::DecodedBudget | Scope::RoundTrip | Scope::Valid, true),
        (Scope::Document.into(), !is_payload),
        (Scope::Payload | Scope::Source | Scope::Runs, is_payload),
        (Scope::Trailer | Scope::Composite, is_payload && is_layered),
        (Scope::Layers.into(), is_layered),
        (Scope::Behavior | Scope::ValidBehavior, has("behavior")),
        (Scope::Zones.into(), has("zones")),
        (Scope::Skeleton.into(), has("skeleton")),
        (Scope::Binding.into(), has("voxel_binding_b64")),
    ];
    for (scopes, is_there) in parts {
        rows::was_tried(row, scopes, is_there);
    }
    assert_eq!(row.checks.clean_bits.is_some(), row.checked.contains(Scope::Base64));
}

fn carried_model(payload: &Value) -> Option<Model> {
    let source = reference::base64::decode_standard(payload["voxel_source_b64"].as_str()?)?;
    reference::source::decode(&source)
}

/// Both writers keep the metadata of `original`, and what they write reads back the same.
fn is_written_faithfully(blueprint: &Blueprint, original: &Value) {
    let [mut document, mut payload] = [Vec::new(), Vec::new()];
    blueprint.write_document(&mut document).expect("a valid document can be written");
    blueprint.write_payload(&mut payload).expect("a valid payload can be written");

    for (written, identity) in [(&document, &IDENTITY[..]), (&payload, &[])] {
        let root: Value = serde_json::from_slice(written).expect("what is written is JSON");
        for key in METADATA.iter().chain(identity) {
            assert!(json::same(&root[key], &original[key]), "{key} was written as {}", root[key]);
        }
        for (json, frame) in items(&root["frames"]).iter().zip(blueprint.geometry.frames()) {
            // The official CLI writes up to 4,096 voxels as rows.
            let is_sparse = frame.layers().is_empty() && frame.grid().filled() <= 4096;
            assert_eq!(json.get("voxels").is_some(), is_sparse);
        }
        let again = read(written).into_blueprint().expect("what is written is valid");
        assert_eq!(again.geometry, blueprint.geometry);
        let mut rewritten = Vec::new();
        again.write_payload(&mut rewritten).expect("a valid payload can be written");
        assert!(rewritten == payload, "a second trip changed the payload");
    }
}

/// The typed behaviour holds all that its JSON says.
fn behavior_is_built_again(blueprint: Blueprint) {
    let Some(behavior) = blueprint.details.behavior.clone() else { return };
    let built = blueprint.with_behavior(&behavior).expect("a valid behaviour can be built");
    assert_eq!(built.details.behavior.as_deref(), Some(&*behavior));
}

pub fn draft(draft: &Draft) {
    let (inspection, model) = bytes(&draft.bytes);
    let problems = inspection.problems.into_vec();
    let Some((flaw, place)) = draft.flaw else {
        assert_eq!(problems, [], "a valid blueprint has problems");
        return assert_eq!(model.as_ref(), Some(&draft.model));
    };
    assert_eq!(super::rule_ids(&problems), [flaw.rule.id], "{}: {problems:#?}", flaw.name);
    assert_eq!(problems[0].count, 1, "{} is counted more than once", flaw.name);
    if let Some(pointer) = &problems[0].location.pointer {
        assert!(pointer.starts_with(place), "{} is at {place}, not at {pointer}", flaw.name);
    }
}
