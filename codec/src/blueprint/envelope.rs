//! Tells a document from a payload, and checks either.

use super::assembly::Keep;
use super::document::{self, Part, with_parsed};
use super::metadata::Context;
use super::{Container, Geometry, Inspection, SCHEMA, details, payload, source};
use crate::evidence::Evidence;
use crate::json::{Element, Node, Path, Type, Value};
use crate::{Defect, Encoding, Location, Problems, Text, rules};

/// Reads and checks a document or a payload, whichever `bytes` are.
pub fn read_json(bytes: &[u8]) -> Inspection {
    read_text(&Text::decode(bytes))
}

/// As [`read_json`], for text that is already decoded.
pub fn read_text(text: &Text<'_>) -> Inspection {
    with_parsed(text, |top, problems| inspect(top, problems, text.encoding, container))
}

/// Reads and checks a document, whatever its keys.
pub fn read_document(text: &Text<'_>) -> Inspection {
    with_parsed(text, |top, problems| {
        inspect(top, problems, text.encoding, |_| Container::Document)
    })
}

/// Reads and checks a payload, whatever its keys.
pub fn read_payload(text: &Text<'_>) -> Inspection {
    with_parsed(text, |top, problems| inspect(top, problems, text.encoding, |_| Container::Payload))
}

/// The geometry of a document, a payload or a source, even if it is over its budgets.
///
/// The other readers drop such geometry, so that their memory is bounded. This one keeps every
/// grid as runs, which can take 110 MB more than the file does.
pub fn read_geometry(bytes: &[u8]) -> Option<Geometry> {
    if bytes.starts_with(&SCHEMA.to_le_bytes()) {
        return source::inspect(bytes, Keep::AnySize).inspection.geometry;
    }
    with_parsed(&Text::decode(bytes), |top, problems| {
        let Part { value, children: frames, .. } = top?;
        let top = Node::new(&value, Path::Root, &rules::BLUEPRINT_FORMAT, &problems).object()?;
        let voxels = match container(&value) {
            Container::Payload => payload::inspect(top, Keep::AnySize),
            _ => document::inspect(top, frames, Keep::AnySize),
        };
        voxels.inspection.geometry
    })
}

/// As [`read_text`], but only if the text parses and is certainly a blueprint.
#[doc(hidden)]
pub fn read_if_marked(text: &Text<'_>) -> Option<Inspection> {
    with_parsed(text, |top, problems| {
        let top = top.filter(|top| {
            let has_source = matches!(top.value.get(payload::SOURCE_KEY), Some(Value::String(_)));
            declares_format(&top.value) || has_source
        })?;
        Some(inspect(Some(top), problems, text.encoding, container))
    })
}

/// Whether a document or a payload may have `key` at its top level.
#[doc(hidden)]
pub fn is_top_level_key(key: &str) -> bool {
    document::KEYS.contains(&key) || payload::KEYS.contains(&key)
}

/// How sure it is that a JSON value is a document or a payload.
#[doc(hidden)]
pub fn evidence(top: Element<'_>) -> Evidence {
    const TELLING: [&str; 6] =
        ["display_name", "item_type", "size", "palette", "rotations", "frames"];
    let mut found = [false; TELLING.len()];
    for (key, value) in top.members() {
        match (&*key, value.kind()) {
            ("format", _) if value.as_str().is_some_and(|format| format == document::FORMAT) => {
                return Evidence::Proof;
            }
            (payload::SOURCE_KEY, _) if top.parent().is_none() => return Evidence::Proof,
            // Further down, a schema has the same keys, with an object under each.
            (_, Type::Object) if key != "size" => {}
            (payload::SOURCE_KEY, _) => return Evidence::Proof,
            _ => TELLING
                .iter()
                .zip(&mut found)
                .for_each(|(telling, found)| *found |= *telling == key),
        }
    }
    match found {
        _ if found.iter().filter(|&&found| found).count() >= 5 => Evidence::Proof,
        [_, true, ..] | [.., true, _, true] => Evidence::Weak,
        _ => Evidence::None,
    }
}

fn inspect(
    top: Option<Part<'_>>,
    problems: Problems,
    encoding: Encoding,
    container: fn(&Value<'_>) -> Container,
) -> Inspection {
    let Some(Part { value, children: frames, .. }) = top else {
        return Inspection { problems, ..Inspection::default() };
    };
    if encoding != Encoding::Utf8 {
        problems
            .report(&rules::JSON_ENCODING, || (Defect::Encoding(encoding), Location::in_text(0)));
    }
    let Some(top) = Node::new(&value, Path::Root, &rules::BLUEPRINT_FORMAT, &problems).object()
    else {
        return Inspection { problems, ..Inspection::default() };
    };

    let container = container(&value);
    let (voxels, keys) = match container {
        Container::Payload => (payload::inspect(top, Keep::WithinBudgets), payload::KEYS),
        _ => (document::inspect(top, frames, Keep::WithinBudgets), document::KEYS),
    };
    let Inspection { mut measures, problems: geometry_problems, .. } = voxels.inspection;
    problems.absorb(geometry_problems);

    let context = Context::new(&measures, voxels.layer_names.as_deref(), &value);
    let details = details::read(top, keys, context, &mut measures);
    if let Some((details, source_bytes)) = details.as_ref().zip(measures.source_bytes)
        && !problems.contains(&rules::BUDGET_SOURCE)
    {
        payload::check_request(details, source_bytes, &problems);
    }
    let members =
        value.members().iter().filter(|(key, _)| details.is_none() && key != payload::SOURCE_KEY);
    let unread = Value::Object(
        members.map(|(key, value)| (key.to_string().into(), value.to_static())).collect(),
    );
    Inspection {
        container: Some(container),
        problems,
        measures,
        details,
        unread,
        ..voxels.inspection
    }
}

fn declares_format(top: &Value<'_>) -> bool {
    top.get("format").and_then(Value::as_str) == Some(document::FORMAT)
}

fn container(top: &Value<'_>) -> Container {
    let has = |key: &str| top.get(key).is_some();
    let has_document_keys =
        ["format", "version", "size", "palette", "rotations", "frames"].into_iter().any(has);
    if declares_format(top)
        || has("palette") && has("frames")
        || has_document_keys && !has(payload::SOURCE_KEY)
    {
        Container::Document
    } else {
        Container::Payload
    }
}
