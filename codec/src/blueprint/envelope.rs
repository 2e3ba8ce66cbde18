//! Tells a document from a payload, and checks either.

use super::document::{self, Part, with_parsed};
use super::metadata::Context;
use super::{Budget, Container, Inspection, details, payload};
use crate::json::{Node, Path, Value};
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

/// As [`read_text`], but only if the text parses and [is marked](is_marked) as a blueprint.
pub fn read_if_marked(text: &Text<'_>) -> Option<Inspection> {
    with_parsed(text, |top, problems| {
        let top = top.filter(|top| is_marked(&top.value))?;
        Some(inspect(Some(top), problems, text.encoding, container))
    })
}

/// Whether a document or a payload may have `key` at its top level.
pub fn is_top_level_key(key: &str) -> bool {
    document::KEYS.contains(&key) || payload::KEYS.contains(&key)
}

/// Whether a top-level object has keys that only blueprints have. Its containers may be elided.
pub fn is_marked(top: &Value<'_>) -> bool {
    let has = |key| top.get(key).is_some();
    declares_format(top)
        || has(payload::SOURCE_KEY)
        || has("item_type")
        || has("palette") && has("frames")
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
        Container::Payload => (payload::inspect(top), payload::KEYS),
        _ => (document::inspect(top, frames), document::KEYS),
    };
    let Inspection { mut measures, problems: geometry_problems, .. } = voxels.inspection;
    problems.absorb(geometry_problems);

    let context = Context::new(&measures, voxels.layer_names.as_deref());
    let details = details::read(top, keys, context, &mut measures);
    let request = details.as_ref().zip(measures.source_bytes);
    if let Some(bytes) = request.and_then(|(details, source)| payload::request_len(details, source))
        && !problems.contains(&rules::BUDGET_SOURCE)
    {
        Budget::Request.admits(bytes, &problems, || Path::Root.location());
    }
    Inspection { container: Some(container), problems, measures, details, ..voxels.inspection }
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
