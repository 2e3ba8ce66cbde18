//! JSON that is no catalogue but holds patterns or blueprints: a game record, an export, a list, a
//! map of names, or JSON Lines.
//!
//! ```
//! use patvox_codec::Entries;
//! use patvox_codec::record::Record;
//!
//! let record = Record::read(r#"{"bars": "ABMIVVU", "checks": "ABMIpaU"}"#.into())?;
//! assert_eq!(record.entry(1).name.as_deref(), Some("checks"));
//! # Ok::<(), patvox_codec::Invalid>(())
//! ```

mod places;

use std::borrow::Cow;
use std::iter;

use self::places::Role;
use crate::catalogue;
use crate::entry::{Entries, Entry, Holds, Place, Site, Written};
use crate::evidence::Evidence;
use crate::json::{self, Element, Id, Json, Type};
use crate::{Defect, Invalid, Location, Problems, Scope, Text, rules};

/// Each nameless entry is called by its pointer, so one huge key above many would fill any report.
const MAX_KEY_BYTES: usize = 4096;

/// The patterns and blueprints in a JSON text.
#[derive(Clone, Debug)]
pub struct Record<'a> {
    json: Json<'a>,
    entries: Vec<(Id, Role)>,
    evidence: Evidence,
}

impl<'a> Record<'a> {
    /// Reads JSON or JSON Lines. It fails only if the text is neither.
    pub fn read(text: Text<'a>) -> Result<Self, Invalid> {
        let json = Json::parse(text).or_else(Json::parse_pieces);
        json.map(Self::new).map_err(|text| Invalid(json::explain(&text).into_vec()))
    }

    #[doc(hidden)]
    pub fn new(json: Json<'a>) -> Self {
        let (entries, evidence) = places::find(json.root());
        Self { json, entries, evidence }
    }

    /// How sure it is that the JSON is about patterns or blueprints.
    pub fn evidence(&self) -> Evidence {
        self.evidence
    }

    /// Whether any entry is a blueprint.
    pub fn has_blueprints(&self) -> bool {
        self.entries.iter().any(|&(_, role)| role == Role::Blueprint)
    }

    /// The text, without the entries.
    pub fn into_text(self) -> Text<'a> {
        self.json.into_text()
    }

    #[doc(hidden)]
    pub fn into_json(self) -> Json<'a> {
        self.json
    }

    fn get(&self, index: usize) -> (Element<'_>, Role) {
        let (id, role) = self.entries[index];
        (self.json.get(id), role)
    }
}

fn place_of(value: Element<'_>) -> Place<'_> {
    let (mut key_bytes, mut place) = (0, Place::Value(value));
    for step in iter::successors(Some(value), |step| step.parent()) {
        key_bytes += 1 + step.key_bytes();
        if step.parent().is_some_and(|parent| parent.kind() == Type::Lines) {
            place = step.position().map_or(place, Place::Line);
        }
    }
    // The root has no slash before it, and the limit is on the keys above the pattern's own.
    if key_bytes > MAX_KEY_BYTES + 2 + value.key_bytes() { Place::Buried } else { place }
}

/// A name that many entries may take is held to the same limit as the keys above them.
fn shared_name(name: Element<'_>) -> Option<Cow<'_, str>> {
    (name.span().len() <= MAX_KEY_BYTES).then(|| name.as_str())?
}

fn name_of(value: Element<'_>, role: Role) -> Option<Cow<'_, str>> {
    let parent = value.parent()?;
    // A look among the first few members keeps a large map from being searched for each entry.
    let beside = || shared_name(parent.members().take(64).find(|(key, _)| key == "name")?.1);
    let is_field = || value.key().is_some_and(|key| key.to_lowercase().contains("pattern"));
    match role {
        Role::Data => parent.string("name"),
        Role::Sibling if !is_field() => value.key(),
        Role::Sibling | Role::Cousin if parent.is_object() => beside().or_else(|| parent.key()),
        Role::Cousin => {
            parent.children().take(8).filter(|other| other.id() != value.id()).find_map(shared_name)
        }
        Role::Key => value.string("name").or_else(|| value.as_str()),
        Role::Blueprint => value.string("display_name"),
        Role::Sibling | Role::Broken => None,
    }
}

impl Entries for Record<'_> {
    fn text(&self) -> &Text<'_> {
        self.json.text()
    }

    fn problems(&self) -> Problems {
        self.json.problems()
    }

    fn len(&self) -> usize {
        self.entries.len()
    }

    fn entry(&self, index: usize) -> Entry<'_> {
        let (value, role) = self.get(index);
        let (place, may_repeat) = (place_of(value), role == Role::Data);
        let pattern = |text: Option<_>, site| {
            Holds::Pattern(text.map(|text| Written { text, site, may_repeat }))
        };
        let holds = match (place, role) {
            (Place::Buried, _) => Holds::Pattern(None),
            (_, Role::Broken) => Holds::Damage,
            (_, Role::Blueprint) => Holds::Blueprint(value),
            (_, Role::Key) => pattern(value.key(), Site::Key(value)),
            _ => pattern(value.as_str(), Site::Value(value)),
        };
        let name = (!matches!(place, Place::Buried)).then(|| name_of(value, role)).flatten();
        let whole = value.parent().filter(|_| role == Role::Data).unwrap_or(value);
        let span = if role == Role::Key { value.member_span() } else { whole.span() };
        Entry { name: name.filter(|name| !name.is_empty()), place, span, holds }
    }

    fn entry_problems(&self, index: usize) -> Problems {
        let ((value, role), problems) = (self.get(index), Problems::default());
        if matches!(place_of(value), Place::Buried) {
            problems.report(&rules::RECORD_FIELD, || (Defect::Buried, Location::default()));
            return problems;
        }
        match role {
            Role::Broken => return json::explain(&value.raw().into()).moved_by(value.span().start),
            Role::Blueprint | Role::Key => return problems,
            _ => problems.checking(Scope::Record),
        }
        if value.kind() != Type::String {
            value.unexpected(&problems, &rules::RECORD_FIELD, "a string");
        }
        let beside = |key| value.parent()?.get(key).filter(|member| member.kind() != Type::Null);
        if role == Role::Data {
            beside("name")
                .inspect(|&name| catalogue::check_name(name, &rules::RECORD_NAME, &problems));
            beside("colorPalette").inspect(|&palette| catalogue::check_palette(palette, &problems));
        }
        problems
    }

    fn colours(&self, index: usize) -> Option<[String; 2]> {
        let (value, role) = self.get(index);
        catalogue::colours_of(value.parent().filter(|_| role == Role::Data)?.get("colorPalette")?)
    }
}
