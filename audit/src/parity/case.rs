//! A question for another implementation, and patvox's own answer to it.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use patvox_codec::blueprint::{self, Container, Geometry, Inspection};
use patvox_codec::json::single_line;
use patvox_codec::pattern::{self, Pattern};
use patvox_codec::{Invalid, Text, rules};
use serde::Serialize;
use serde_json::value::RawValue;

use super::{Answer, Canvas};

/// A question, with a name that says where it comes from.
#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub question: Question,
}

/// What a program is asked to do.
#[derive(Clone, Debug)]
pub enum Question {
    Encode(Pattern),
    /// Encode a canvas that no pattern can hold.
    EncodeOutOfRange(Canvas),
    Decode(String),
    /// Turn a document into a source.
    Compile(Box<RawValue>),
    /// Turn a source, in base64, into a document.
    Decompile(String),
}

/// The right answer.
#[derive(Clone, Debug, Serialize)]
pub struct Expected {
    #[serde(rename = "expected")]
    pub answer: Answer,
    /// Whether an error is right too, because the specification and the official tool differ.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub may_refuse: bool,
}

impl Case {
    /// Decodes a string, valid or not, and encodes what it holds.
    pub fn of_pattern(name: &str, text: &str) -> Vec<Self> {
        let encode = text.parse().ok().map(Question::Encode);
        Self::named(name, [Some(Question::Decode(text.to_owned())), encode])
    }

    /// Tries a blueprint in the direction that its container allows, and back if it is valid.
    ///
    /// There are no cases for text that is not JSON, or for a payload without a source.
    pub fn of_blueprint(name: &str, container: Container, bytes: &[u8]) -> Vec<Self> {
        let text = || Text::decode(bytes);
        let source = match container {
            Container::Source => Some(BASE64_STANDARD.encode(bytes)),
            Container::Payload => carried_source(&text().content),
            Container::Document => {
                let Some(document) = on_one_line(&text()) else { return Vec::new() };
                let compiled = blueprint::read_document(&text()).into_blueprint().ok();
                let back = compiled.map(|each| Question::Decompile(each.geometry.to_base64()));
                return Self::named(name, [Some(Question::Compile(document)), back]);
            }
        };
        let decompiled = source.as_deref().and_then(|source| decompile(source).ok());
        let back = decompiled.map(|geometry| Question::Compile(document_of(geometry)));
        Self::named(name, [source.map(Question::Decompile), back])
    }

    fn named(name: &str, questions: [Option<Question>; 2]) -> Vec<Self> {
        let case = |question| Self { name: name.to_owned(), question };
        questions.into_iter().flatten().map(case).collect()
    }
}

impl Question {
    /// The value of the request's `op`.
    pub fn op(&self) -> &'static str {
        match self {
            Self::Encode(_) | Self::EncodeOutOfRange(_) => "encode",
            Self::Decode(_) => "decode",
            Self::Compile(_) => "compile",
            Self::Decompile(_) => "decompile",
        }
    }

    /// The request, as the protocol spells it.
    pub fn request(&self, id: usize) -> impl Serialize {
        #[derive(Serialize)]
        struct Request {
            id: usize,
            op: &'static str,
            /// Each operation takes what its inverse gives.
            #[serde(flatten)]
            input: Answer,
        }
        let input = match self.clone() {
            Self::Encode(pattern) => Answer::Canvas(Canvas::from(&pattern)),
            Self::EncodeOutOfRange(canvas) => Answer::Canvas(canvas),
            Self::Decode(pattern) => Answer::Pattern { pattern },
            Self::Compile(document) => Answer::Document { document },
            Self::Decompile(source) => Answer::Source { source },
        };
        Request { id, op: self.op(), input }
    }

    /// Roughly the bytes of the input, for choosing an example that is easy to read.
    pub fn weight(&self) -> usize {
        match self {
            Self::Encode(pattern) => pattern.width() * pattern.height(),
            Self::EncodeOutOfRange(canvas) => canvas.bits.len(),
            // A character holds six cells.
            Self::Decode(text) => 6 * text.len(),
            Self::Compile(document) => document.get().len(),
            Self::Decompile(source) => source.len(),
        }
    }

    /// What patvox answers. The text of an error is the id of a rule, or the specification's name.
    pub fn expected(&self) -> Expected {
        let mut may_refuse = false;
        let answer = match self {
            Self::Encode(pattern) => Ok(Answer::Pattern { pattern: pattern.encode() }),
            Self::EncodeOutOfRange(canvas) => Err(range_error(canvas)),
            Self::Decode(text) => {
                pattern::decode(text).map_err(|error| error.rule().id).map(|decoded| {
                    may_refuse = decoded.dirty_bitmap || decoded.dirty_base64;
                    Answer::Canvas(Canvas::from(&decoded.pattern))
                })
            }
            Self::Compile(document) => {
                let inspection = blueprint::read_document(&Text::decode(document.get().as_bytes()));
                may_refuse = inspection.problems.contains(&rules::BUDGET_REQUEST);
                geometry_of(inspection)
                    .map(|geometry| Answer::Source { source: geometry.to_base64() })
            }
            Self::Decompile(source) => decompile(source)
                .map(|geometry| Answer::Document { document: document_of(geometry) }),
        };
        let answer = answer.unwrap_or_else(|error| Answer::Error { error: error.to_owned() });
        Expected { answer, may_refuse }
    }
}

/// The geometry of a source in base64, or the id of the first rule that it breaks.
pub(super) fn decompile(source: &str) -> Result<Geometry, &'static str> {
    let bytes = BASE64_STANDARD.decode(source).map_err(|_| rules::BLUEPRINT_BASE64.id)?;
    geometry_of(blueprint::read_source(&bytes))
}

fn geometry_of(inspection: Inspection) -> Result<Geometry, &'static str> {
    inspection.into_blueprint().map(|blueprint| blueprint.geometry).map_err(|Invalid(problems)| {
        problems.iter().find(|problem| problem.is_error()).map_or("invalid", |error| error.rule.id)
    })
}

fn range_error(canvas: &Canvas) -> &'static str {
    let [width, height] = [canvas.width, canvas.height].map(|side| side.try_into().unwrap_or(0));
    let scale = canvas.scale.try_into().unwrap_or(u8::MAX);
    let error = Pattern::from_fn(width, height, scale, |_, _| false).err();
    error.and_then(|error| error.spec_name()).unwrap_or("invalid")
}

fn document_of(geometry: Geometry) -> Box<RawValue> {
    // A seat needs no metadata however tall it is.
    let details = blueprint::Details::new("Untitled", blueprint::ItemType::Seat);
    let mut written = Vec::new();
    blueprint::Blueprint { details, geometry }
        .write_document(&mut written)
        .expect("memory takes any write");
    on_one_line(&Text::decode(&written)).expect("a written document is JSON")
}

/// The text as it is written, with its numbers and repeated keys, if it is JSON.
fn on_one_line(text: &Text<'_>) -> Option<Box<RawValue>> {
    let json: &RawValue = serde_json::from_str(&text.content).ok().filter(|_| !text.damaged)?;
    RawValue::from_string(single_line(json.get())).ok()
}

fn carried_source(payload: &str) -> Option<String> {
    let members: foldhash::HashMap<String, &RawValue> = serde_json::from_str(payload).ok()?;
    let source: String = serde_json::from_str(members.get("voxel_source_b64")?.get()).ok()?;
    (!source.is_empty()).then_some(source)
}
