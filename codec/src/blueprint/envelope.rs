//! Tells a document from a payload, and checks either.

use super::document::{self, Level, Part};
use super::metadata::Context;
use super::{Budget, Container, Inspection, details, payload};
use crate::json::{self, Node, Path, Value};
use crate::{Defect, Encoding, Location, Problems, Text, rules};

/// Reads and checks a document or a payload, whichever `bytes` are.
pub fn read_json(bytes: &[u8]) -> Inspection {
    Envelope::parse(&Text::decode(bytes)).inspect()
}

/// JSON that has been parsed as a blueprint but not yet checked, for callers that must first
/// decide whether it is one. [`read_json`] does both steps.
#[derive(Debug)]
pub struct Envelope<'a> {
    top: Option<Part<'a>>,
    problems: Problems,
    encoding: Encoding,
}

impl<'a> Envelope<'a> {
    /// Parses `text`.
    pub fn parse(text: &'a Text<'_>) -> Self {
        let problems = Problems::default();
        let top = json::read_text(text, Level::Top, &problems);
        Self { top, problems, encoding: text.encoding }
    }

    /// Whether a document or a payload may have `key` at its top level.
    pub fn has_key(key: &str) -> bool {
        document::KEYS.contains(&key) || payload::KEYS.contains(&key)
    }

    /// Whether a top-level object has keys that other JSON does not. Only its members' scalar
    /// values are needed.
    pub fn is_marked(top: &Value<'_>) -> bool {
        let has = |key| top.get(key).is_some();
        declares_format(top)
            || has(payload::SOURCE_KEY)
            || has("item_type")
            || has("palette") && has("frames")
    }

    /// Whether the JSON parses and [is marked](Self::is_marked) as a blueprint.
    pub fn is_blueprint(&self) -> bool {
        self.top.as_ref().is_some_and(|top| Self::is_marked(&top.value))
    }

    /// Checks the blueprint, as a document or a payload according to its keys.
    pub fn inspect(self) -> Inspection {
        self.inspect_with(container)
    }

    /// Checks the blueprint as a document, whatever its keys.
    pub fn inspect_as_document(self) -> Inspection {
        self.inspect_with(|_| Container::Document)
    }

    /// Checks the blueprint as a payload, whatever its keys.
    pub fn inspect_as_payload(self) -> Inspection {
        self.inspect_with(|_| Container::Payload)
    }

    fn inspect_with(self, container: fn(&Value<'_>) -> Container) -> Inspection {
        let Self { top, problems, encoding } = self;
        let Some(Part { value, children: frames, .. }) = top else {
            return Inspection { problems, ..Inspection::default() };
        };
        if encoding != Encoding::Utf8 {
            problems.report(&rules::JSON_ENCODING, || {
                (Defect::Encoding(encoding), Location::in_text(0))
            });
        }
        let Some(top) = Node::new(&value, Path::Root, &rules::BLUEPRINT_FORMAT, &problems).object()
        else {
            return Inspection { problems, ..Inspection::default() };
        };

        let container = container(&value);
        let voxels = match container {
            Container::Payload => payload::inspect(top),
            _ => document::inspect(top, frames),
        };
        let Inspection { mut measures, problems: geometry_problems, .. } = voxels.inspection;
        problems.absorb(geometry_problems);

        let context = Context::new(&measures, voxels.layer_names.as_deref());
        let details = details::read(top, context, &mut measures);
        let request = details.as_ref().zip(measures.source_bytes);
        if let Some(bytes) =
            request.and_then(|(details, source)| payload::request_len(details, source))
            && !problems.contains(&rules::BUDGET_SOURCE)
        {
            Budget::Request.admits(bytes, &problems, || Path::Root.location());
        }
        Inspection { container: Some(container), problems, measures, details, ..voxels.inspection }
    }
}

fn declares_format(top: &Value<'_>) -> bool {
    top.get("format").and_then(Value::as_str) == Some(document::FORMAT)
}

fn container(top: &Value<'_>) -> Container {
    let has = |key: &str| top.get(key).is_some();
    let has_document_keys =
        ["format", "version", "size", "palette", "rotations"].into_iter().any(has);
    if declares_format(top) || has("frames") || has_document_keys && !has(payload::SOURCE_KEY) {
        Container::Document
    } else {
        Container::Payload
    }
}
