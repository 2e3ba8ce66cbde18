//! `cosmetics.json`, in each of its shapes.

mod entry;
mod survey;

use foldhash::{HashMap, HashSet};
use patvox_codec::json::{ANY_LENGTH, Node, Object, Path, Value};
use patvox_codec::{Defect, Encoding, Location, Problems, Quoted, Scope};
pub(super) use survey::Survey;

use rayon::prelude::*;

use self::entry::{Context, Entry};
use super::{Palette, Repeats, Request};
use crate::asset::{Content, Item, Kind};
use crate::{Asset, Finding, rules};

/// With fewer entries than this, sharing them out costs more than it saves.
const PARALLEL_ENTRIES: usize = 4096;

/// How a catalogue lays its patterns out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// The earliest: `pattern`, keyed by name.
    First,
    /// `patterns`, keyed by the pattern string.
    KeyedByData,
    /// Today's: `patterns`, keyed by name.
    KeyedByName,
    /// An editor's export: entries keyed by the pattern string, with no wrapper.
    Export,
}

impl Shape {
    /// The top-level key that holds the entries, if they are not at the top themselves.
    pub fn section(self) -> Option<&'static str> {
        match self {
            Self::First => Some("pattern"),
            Self::KeyedByData | Self::KeyedByName => Some("patterns"),
            Self::Export => None,
        }
    }

    fn path(self) -> Path<'static> {
        self.section().map_or(Path::Root, |section| Path::Key(&Path::Root, section))
    }

    /// Whether an entry's key is its pattern string.
    pub fn is_keyed_by_data(self) -> bool {
        matches!(self, Self::KeyedByData | Self::Export)
    }

    /// The name of the entry with this key and value.
    pub fn name_of<'a>(self, key: &'a str, entry: &'a Value<'_>) -> &'a str {
        match self {
            Self::First => key,
            _ => entry
                .get("name")
                .and_then(Value::as_str)
                .filter(|name| !name.is_empty())
                .unwrap_or(key),
        }
    }

    /// Points a finding at the pattern string of the entry with this key.
    fn place(self, finding: &mut Finding, key: &str) {
        finding.location.pointer = Some(self.data_pointer(key));
        finding.on_key = self.is_keyed_by_data();
    }

    fn data_pointer(self, key: &str) -> String {
        let section = self.path();
        let entry = Path::Key(&section, key);
        if self.is_keyed_by_data() { entry } else { Path::Key(&entry, "pattern") }.to_string()
    }
}

impl Survey<'_> {
    /// The catalogue's own row, then one for each entry.
    pub fn check(self, problems: Problems, encoding: Encoding, request: Request<'_>) -> Vec<Asset> {
        let shape = self.shape();
        let Self { top, pattern, patterns, exported, palettes, .. } = self;
        problems.checking(Scope::Catalogue);
        // A browser drops a UTF-8 byte order mark before the game sees it.
        if matches!(encoding, Encoding::Utf16Le | Encoding::Utf16Be) {
            let start = Location { span: Some(0..0), ..Location::default() };
            problems.report(&patvox_codec::rules::JSON_ENCODING, || {
                (Defect::Encoding(encoding), start)
            });
        }
        let root = Node::new(&top, Path::Root, &rules::CATALOGUE_SHAPE, &problems).object();
        let roles = root.and_then(|root| check_sections(root, shape));
        let palettes = match (palettes, top.get("colorPalettes")) {
            (_, None) => Some(Vec::new()),
            (palettes, Some(_)) => palettes,
        };
        let mut colours = HashMap::default();
        for palette in palettes.iter().flatten() {
            problems.absorb(palette.problems.clone());
            colours.insert(&*palette.key, palette.colours.as_ref());
        }
        let context = Context {
            shape,
            needs_rarity: top.get("flags").is_some(),
            roles,
            palettes: palettes.is_some().then_some(colours),
            keep_content: request.keep_content,
        };
        let entries = match shape {
            Shape::First => pattern.unwrap_or_default(),
            Shape::KeyedByData | Shape::KeyedByName => patterns.unwrap_or_default(),
            Shape::Export => exported,
        };

        let mut catalogue = Asset::new(Item::WholeFile, Kind::Catalogue);
        catalogue.absorb(problems);
        if catalogue.breaks(&rules::PALETTE_SHAPE) || catalogue.breaks(&rules::CATALOGUE_SHAPE) {
            entry::warn_of_discarding(&mut catalogue);
        }
        if request.keep_content {
            let palettes = palettes.iter().flatten().filter_map(|palette| {
                let colours = palette.colours.clone()?.map(Into::into);
                Some(Palette { name: palette.key.to_string(), colours })
            });
            catalogue.content =
                Some(Box::new(Content::Catalogue { shape, palettes: palettes.collect() }));
        }
        rows(catalogue, entries, &context)
    }
}

/// Each entry is freed as soon as it has its row.
fn rows(catalogue: Asset, entries: Vec<Entry<'_>>, context: &Context<'_>) -> Vec<Asset> {
    let mut checked = (vec![catalogue], Vec::new());
    let check = |entry| Entry::check(entry, context);
    if entries.len() < PARALLEL_ENTRIES {
        checked.extend(entries.into_iter().map(check));
    } else {
        checked.par_extend(entries.into_par_iter().map(check));
    }
    let (mut assets, keys) = checked;
    let mut repeats = Repeats::with_capacity(keys.len());
    for (key, asset) in keys.iter().zip(&mut assets[1..]) {
        if let Some(mut repeat) = repeats.see(asset) {
            context.shape.place(&mut repeat, key);
            asset.report(repeat);
        }
    }
    assets
}

/// Checks the top level, and returns the role groups that entries are held to.
fn check_sections<'v>(root: Object<'v, '_>, shape: Shape) -> Option<HashSet<&'v str>> {
    let is_object = |node: Node<'_, '_>| node.object().map(drop);
    root.field(shape.section()?, is_object);
    root.optional("colorPalettes", is_object);
    let Some(groups) = root.get("role_groups") else {
        // Today's shape has no role groups, and ignores a `role_group` that is left over.
        return (shape != Shape::KeyedByName).then(HashSet::default);
    };
    let groups = groups.object()?;
    let names = groups.members().map(|(name, ids)| {
        ids.list(ANY_LENGTH, |id| id.string());
        name
    });
    Some(names.collect())
}

/// Warns if the object's `name` is not its `key`.
fn check_key(object: Object<'_, '_>, key: &str) {
    let Some(name) = object.get("name") else { return };
    name.problems().checking(Scope::Keyed);
    if name.value().as_str().is_some_and(|name| name != key) {
        let expected =
            format_args!("its key, {}, which is what the game looks it up by", Quoted(key));
        name.under(&rules::CATALOGUE_KEY).unexpected::<()>(expected);
    }
}
