//! OpenFront's `cosmetics.json`, in each of its shapes: patterns, their palettes, and everything
//! else that the shop has.
//!
//! ```
//! use patvox_codec::Entries;
//! use patvox_codec::catalogue::Catalogue;
//!
//! let text = r#"{
//!     "patterns": {"bars": {"name": "bars", "pattern": "ABMIVVU", "product": null, "rarity": "rare"}},
//!     "flags": {"anchor": {"name": "anchor", "product": null, "rarity": "rare"}}
//! }"#;
//! let catalogue = Catalogue::read(text.into())?;
//! assert_eq!(catalogue.entry(0).pattern().unwrap().text, "ABMIVVU");
//!
//! let problems = catalogue.entry_problems(1).into_vec();
//! assert_eq!(problems[0].to_string(), r#"anchor has no "url", which is required"#);
//! # Ok::<(), patvox_codec::Invalid>(())
//! ```

mod check;
mod colour;
mod era;
mod keys;
mod schema;
mod shape;
mod top;

use std::sync::OnceLock;

pub(crate) use check::{check_name, check_palette, colours_of};
pub use colour::parse_colour;
use foldhash::HashMap;
pub use schema::{Meaning, Section, Stock};
pub use shape::Shape;
#[doc(hidden)]
pub use shape::evidence;

use self::check::Checker;
use self::keys::Keys;
use self::schema::{EFFECTS_DAY, Era, ROLE_GROUPS};
use self::shape::PALETTES;
use crate::entry::{Entries, Entry, Holds, Place, Site, Written};
use crate::json::{self, Element, Id, Json};
use crate::{Invalid, Problems, Scope, Scopes, Text, rules};

/// A catalogue. Its entries are the patterns and then the other things in the shop.
#[derive(Clone, Debug)]
pub struct Catalogue<'a> {
    json: Json<'a>,
    shape: Shape,
    /// The value that should hold the patterns.
    patterns: Option<Id>,
    entries: Vec<(Id, &'static Section)>,
    era: Era,
    keys: Keys,
    /// Only drawing needs to find a palette by its key.
    palettes: OnceLock<HashMap<String, [String; 2]>>,
}

/// A named pair of colours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette {
    /// Its key.
    pub name: String,
    /// The primary and the secondary colour, as they are written.
    pub colours: [String; 2],
}

impl<'a> Catalogue<'a> {
    /// Reads any JSON as a catalogue. It fails only if the text does not parse.
    pub fn read(text: Text<'a>) -> Result<Self, Invalid> {
        Json::parse(text).map(Self::new).map_err(|text| Invalid(json::explain(&text).into_vec()))
    }

    #[doc(hidden)]
    pub fn new(json: Json<'a>) -> Self {
        let root = json.root();
        let (shape, patterns) = Shape::of(root);
        let sections = all_sections(root, shape, patterns);
        let mut entries = Vec::new();
        for &(section, holder) in
            sections.iter().filter(|(section, _)| section.stock != Stock::Settings)
        {
            let members = holder.children().take_while(|_| holder.is_object());
            let members =
                members.filter(|&member| shape != Shape::Export || shape::is_exported(member));
            entries.extend(members.map(|member| (member.id(), section)));
        }
        let roles = keys::of(root.get(ROLE_GROUPS)).filter(|_| shape != Shape::Export);
        let keys = Keys::new(keys::of(root.get(PALETTES)), roles, &sections);
        let era =
            era::of(&sections).max(root.get(schema::EFFECTS).map_or(Era::FIRST, |_| EFFECTS_DAY));
        let patterns = patterns.map(Element::id);
        Self { json, shape, patterns, entries, era, keys, palettes: OnceLock::new() }
    }

    /// How its patterns are laid out.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The section that an entry is in.
    pub fn section(&self, index: usize) -> &'static Section {
        self.entries[index].1
    }

    /// The palettes that have both their colours.
    pub fn palettes(&self) -> impl Iterator<Item = Palette> {
        let members = self.json.root().get(PALETTES).into_iter().flat_map(Element::members);
        members.filter_map(|(key, palette)| {
            Some(Palette { name: key.into(), colours: colours_of(palette)? })
        })
    }

    /// Whether its patterns can be listed. If not, its [problems](Entries::problems) say why.
    pub fn has_patterns(&self) -> bool {
        self.patterns.is_some_and(|id| self.json.get(id).is_object())
    }

    /// Whether an entry that is written alike in both catalogues has the same problems in both.
    pub fn judges_like(&self, other: &Catalogue<'_>) -> bool {
        (self.shape, self.era) == (other.shape, other.era) && self.keys == other.keys
    }

    /// An entry as it is written, from its key on.
    pub fn written(&self, index: usize) -> &str {
        &self.json.text().content[self.value(index).member_span()]
    }

    /// An entry's JSON.
    #[doc(hidden)]
    pub fn value(&self, index: usize) -> Element<'_> {
        self.json.get(self.entries[index].0)
    }

    /// Every part of the catalogue that is not entries, with its path.
    #[doc(hidden)]
    pub fn parts(&self) -> impl Iterator<Item = (String, Part, Element<'_>)> {
        top::parts(self)
    }

    fn checker<'c>(&'c self, section: &'static Section, problems: &'c Problems) -> Checker<'c> {
        let is_legacy = section.noun == Section::PATTERN && self.shape != Shape::KeyedByName;
        Checker {
            problems,
            rule: &rules::CATALOGUE_ENTRY,
            name_rule: if is_legacy {
                &rules::CATALOGUE_LEGACY_NAME
            } else {
                &rules::CATALOGUE_NAME
            },
            era: self.era,
            group: if section.is_strict { "" } else { section.key() },
            keys: &self.keys,
        }
    }

    /// The scopes whose rules apply to an entry.
    fn scopes(&self, section: &Section, entry: Element<'_>) -> Scopes {
        let only_if = |holds: bool, scope: Scope| if holds { scope.into() } else { Scopes::new() };
        let has_roles = || self.keys.roles.is_some() && entry.get("role_group").is_some();
        let offers = only_if(self.keys.palettes.is_some(), Scope::Offers);
        let current = Scope::Entry | Scope::CurrentEntry | Scope::Keyed;
        match section.noun {
            Section::PATTERN if self.shape == Shape::KeyedByName => current | offers,
            Section::PATTERN => {
                Scope::Entry | Scope::LegacyEntry | only_if(has_roles(), Scope::Role)
            }
            Section::EFFECT => current | Scope::Effect,
            Section::BUNDLE => current | Scope::Bundle | offers,
            _ => current,
        }
    }
}

#[doc(hidden)]
pub use top::Part;

/// Every known section with its value, the patterns first.
fn all_sections<'j>(
    root: Element<'j>,
    shape: Shape,
    patterns: Option<Element<'j>>,
) -> Vec<(&'static Section, Element<'j>)> {
    let others = shape::sections(root).take_while(|_| shape != Shape::Export);
    patterns.map(|patterns| (shape.section(), patterns)).into_iter().chain(others).collect()
}

impl Entries for Catalogue<'_> {
    fn text(&self) -> &Text<'_> {
        self.json.text()
    }

    fn problems(&self) -> Problems {
        top::problems(self)
    }

    fn len(&self) -> usize {
        self.entries.len()
    }

    fn entry(&self, index: usize) -> Entry<'_> {
        let (value, section) = (self.value(index), self.section(index));
        let written = |text, site| Written { text, site, may_repeat: false };
        let holds = match section.noun {
            Section::PATTERN if self.shape.is_keyed_by_data() => {
                Holds::Pattern(value.key().map(|key| written(key, Site::Key(value))))
            }
            Section::PATTERN => Holds::Pattern(
                value
                    .get("pattern")
                    .and_then(|data| Some(written(data.as_str()?, Site::Value(data)))),
            ),
            _ => Holds::Cosmetic(section.path),
        };
        let name =
            value.string("name").filter(|name| !name.is_empty() && self.shape != Shape::First);
        Entry {
            name: name.or_else(|| value.key()),
            place: Place::Value(value),
            span: value.member_span(),
            holds,
        }
    }

    fn entry_problems(&self, index: usize) -> Problems {
        let (value, section) = (self.value(index), self.section(index));
        let scopes = self.scopes(section, value);
        let problems = Problems::under(scopes);
        self.checker(section, &problems).object(value, section.fields);
        if scopes.contains(Scope::Keyed) {
            check::check_key(value, &problems);
        } else if let Some(key) =
            value.key().filter(|key| self.shape == Shape::First && !check::is_name(key))
        {
            let defect = || check::name_defect("name".to_owned(), &key);
            problems.report(&rules::CATALOGUE_LEGACY_NAME, || (defect(), value.key_location()));
        }
        problems
    }

    fn colours(&self, index: usize) -> Option<[String; 2]> {
        let known = self
            .palettes
            .get_or_init(|| self.palettes().map(|each| (each.name, each.colours)).collect());
        self.value(index)
            .get(PALETTES)?
            .children()
            .find_map(|offer| known.get(&*offer.string("name")?))
            .cloned()
    }
}
