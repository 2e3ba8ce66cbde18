//! One pass over JSON that may be a catalogue. Each entry is cut down as soon as it is read,
//! since the shape is not known until the end.

use std::borrow::Cow;

use patvox_codec::json::{self, Members, Node, Path, Reader, Skip, Tree, Value};
use patvox_codec::{Problems, Text, blueprint};
use serde::de::MapAccess;

use super::entry::Entry;
use super::{Shape, check_key};
use crate::check::identify::{is_exact_pattern, is_pattern_like};
use crate::check::palette;
use crate::rules;

/// Far more than any real entry or list of role groups holds.
const PART: Tree = Tree::of_at_most(100_000);
/// An exported entry has only a name and perhaps a role.
const EXPORTED: Tree = Tree::of_at_most(64);
/// The most top-level keys of no known kind that are kept as an export's damaged ones.
const MOST_STRANGERS: usize = 64;

#[derive(Default)]
pub(in crate::check) struct Survey<'a> {
    /// The top-level members that tell what the file is. The sections that are read below stand
    /// in it as empty objects.
    pub(super) top: Value<'a>,
    pub(super) pattern: Option<Vec<Entry<'a>>>,
    pub(super) patterns: Option<Vec<Entry<'a>>>,
    /// The other top-level members, which are entries if this is an export.
    pub(super) exported: Vec<Entry<'a>>,
    has_unkept_members: bool,
    pub(super) palettes: Option<Vec<PaletteEntry<'a>>>,
}

pub(super) struct PaletteEntry<'a> {
    pub key: Cow<'a, str>,
    pub colours: Option<[Cow<'a, str>; 2]>,
    pub problems: Problems,
}

impl<'a> Survey<'a> {
    pub fn read(text: &'a Text<'_>, problems: &Problems) -> Option<Self> {
        json::read_text(text, Self::default(), problems)
    }

    pub fn top(&self) -> &Value<'a> {
        &self.top
    }

    /// Other JSON has `patterns` too, so a catalogue must look the part.
    pub fn is_catalogue(&self) -> bool {
        let is_record =
            |entries: &[Entry<'_>]| entries.iter().any(|entry| entry.key == "patternData");
        let mut sections = [&self.patterns, &self.pattern].into_iter().flatten();
        self.is_export()
            || self.has_sections() && self.top.get("patterns").is_some()
            || sections.any(|entries| {
                !is_record(entries)
                    && (self.has_sections() || entries.iter().any(Entry::looks_real))
            })
    }

    /// Whether there is an object where a catalogue keeps its entries.
    pub fn has_entries(&self) -> bool {
        self.patterns.is_some() || self.pattern.is_some()
    }

    /// Whether there are sections that only catalogues have.
    pub fn has_sections(&self) -> bool {
        ["role_groups", "colorPalettes"].into_iter().any(|key| self.top.get(key).is_some())
    }

    /// One sound entry is proof enough for the damaged ones beside it.
    fn is_export(&self) -> bool {
        let mut named = self.exported.iter().filter(|entry| entry.has("name"));
        self.top.members().is_empty()
            && !self.has_unkept_members
            && if self.exported.iter().all(|entry| is_pattern_like(&entry.key)) {
                named.next().is_some()
            } else {
                named.any(|entry| is_exact_pattern(&entry.key))
            }
    }

    pub(super) fn shape(&self) -> Shape {
        let entries = self.patterns.as_deref().unwrap_or_default();
        // By majority, so that one damaged entry does not condemn the rest.
        let named =
            entries.iter().filter(|entry| entry.has("pattern") || entry.has("product")).count();
        let older = self.top.get("role_groups").is_some()
            || entries.iter().any(|entry| is_pattern_like(&entry.key));
        if self.is_export() {
            Shape::Export
        } else if self.top.get("patterns").is_none() && self.top.get("pattern").is_some() {
            Shape::First
        } else if 2 * named < entries.len() && older {
            Shape::KeyedByData
        } else {
            Shape::KeyedByName
        }
    }
}

impl<'de> Reader<'de> for Survey<'de> {
    type Output = Self;

    fn other(self, top: Value<'de>) -> Self {
        Self { top, ..self }
    }

    fn object<A: MapAccess<'de>>(
        mut self,
        mut members: Members<'_, 'de, A>,
    ) -> Result<Self, A::Error> {
        let (mut top, mut positions, mut strangers) = (Vec::new(), Vec::new(), 0);
        while let Some(key) = members.next_key()? {
            let value =
                match &*key.name {
                    "pattern" => members
                        .value(&key, Section { into: &mut self.pattern, digest: Entry::new })?,
                    "patterns" => members
                        .value(&key, Section { into: &mut self.patterns, digest: Entry::new })?,
                    "colorPalettes" => members
                        .value(&key, Section { into: &mut self.palettes, digest: read_palette })?,
                    "role_groups" => members.value(&key, PART)?,
                    name if name == "flags" || blueprint::is_top_level_key(name) => {
                        members.value(&key, Skip)?
                    }
                    name if is_pattern_like(name) || strangers < MOST_STRANGERS => {
                        strangers += usize::from(!is_pattern_like(name));
                        let (value, position) = (members.value(&key, EXPORTED)?, key.position());
                        let entry = Entry::new(key.name, value, &Path::Root);
                        match positions.binary_search(&position) {
                            Ok(earlier) => self.exported[earlier] = entry,
                            Err(_) => {
                                positions.push(position);
                                self.exported.push(entry);
                            }
                        }
                        continue;
                    }
                    _ => {
                        self.has_unkept_members = true;
                        members.value(&key, Skip)?;
                        continue;
                    }
                };
            top.retain(|(earlier, _)| *earlier != key.name);
            top.push((key.name, value));
        }
        Ok(Self { top: Value::Object(top), ..self })
    }
}

/// Reads an object member by member, and keeps only what `digest` makes of each.
struct Section<'s, 'de, T> {
    into: &'s mut Option<Vec<T>>,
    digest: fn(Cow<'de, str>, Value<'de>, &Path<'_>) -> T,
}

impl<'de, T> Reader<'de> for Section<'_, 'de, T> {
    type Output = Value<'de>;

    fn other(self, value: Value<'de>) -> Value<'de> {
        *self.into = None;
        value
    }

    fn object<A: MapAccess<'de>>(
        self,
        mut members: Members<'_, 'de, A>,
    ) -> Result<Value<'de>, A::Error> {
        let digests = self.into.insert(Vec::new());
        while let Some(key) = members.next_key()? {
            let value = members.value(&key, PART)?;
            key.store(digests, |name| (self.digest)(name, value, members.path()));
        }
        Ok(Value::Object(Vec::new()))
    }
}

fn read_palette<'a>(key: Cow<'a, str>, value: Value<'a>, section: &Path<'_>) -> PaletteEntry<'a> {
    let problems = Problems::default();
    let node = Node::new(&value, Path::Key(section, &key), &rules::PALETTE_SHAPE, &problems);
    if let Some(object) = node.object() {
        palette::check(node);
        check_key(object, &key);
    }
    let colour = |key| value.get(key).and_then(Value::to_text);
    let colours = colour("primaryColor").zip(colour("secondaryColor")).map(Into::into);
    PaletteEntry { key, colours, problems }
}
