//! One pattern of a catalogue.

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};
use patvox_codec::json::{ANY_LENGTH, Node, Object, Path, Value};
use patvox_codec::{Defect, Problems, Scope, Severity};

use super::{Shape, check_key};
use crate::asset::{Item, Kind, Site};
use crate::check::identify::{SHORTEST_PATTERN, is_base64, is_nearly_a_pattern, is_pattern_like};
use crate::check::pattern;
use crate::{Asset, rules};

const PALETTES: &str = "colorPalettes";

/// What the rest of the catalogue requires of an entry.
pub(super) struct Context<'c> {
    pub shape: Shape,
    pub needs_rarity: bool,
    /// `None` if references to role groups are not to be checked.
    pub roles: Option<HashSet<&'c str>>,
    /// Each palette's colours by its key. `None` if the section is itself broken.
    pub palettes: Option<HashMap<&'c str, Option<&'c [Cow<'c, str>; 2]>>>,
    pub keep_content: bool,
}

/// An entry, cut down to what cannot be checked until the whole catalogue has been read.
pub(super) struct Entry<'a> {
    pub key: Cow<'a, str>,
    value: Value<'a>,
    /// The name of each palette that it offers.
    palettes: Box<[Option<Cow<'a, str>>]>,
    /// The faults of the members that were cut, which count only in today's shape.
    shop_problems: Problems,
}

impl<'a> Entry<'a> {
    pub fn new(key: Cow<'a, str>, mut value: Value<'a>, section: &Path<'_>) -> Self {
        let shop_problems = Problems::default();
        if matches!(value, Value::Object(_)) {
            let node = Node::new(
                &value,
                Path::Key(section, &key),
                &rules::CATALOGUE_ENTRY,
                &shop_problems,
            );
            node.object().inspect(|entry| check_shop_fields(*entry));
        }
        let offered = value.get(PALETTES).map(Value::items).unwrap_or_default();
        let palettes = offered.iter().map(|palette| palette.get("name")?.to_text()).collect();
        if let Value::Object(members) = &mut value {
            members.retain(|(key, _)| {
                matches!(&**key, "name" | "pattern" | "product" | "rarity" | "role_group")
            });
            members.shrink_to_fit();
            // Of these, only the type is still of interest.
            for (_, value) in members.iter_mut().filter(|(key, _)| key != "role_group") {
                value.elide();
            }
        }
        Self { key, value, palettes, shop_problems }
    }

    pub fn has(&self, key: &str) -> bool {
        self.value.get(key).is_some()
    }

    /// Whether this looks like an OpenFront entry, even a damaged one, and not just any object.
    pub fn looks_real(&self) -> bool {
        let data = self.value.get("pattern").and_then(Value::as_str);
        let is_damaged_data = |data: &str| {
            data.len() >= SHORTEST_PATTERN
                && is_base64(data)
                && data.bytes().filter(u8::is_ascii_uppercase).count() > 1
        };
        let string = data.unwrap_or(&self.key);
        (is_pattern_like(string) || is_nearly_a_pattern(string))
            && (data.is_some() || self.has("name"))
            || self.has("name") && (self.has("product") || data.is_some_and(is_damaged_data))
            || self.has("role_group")
    }

    /// Returns the entry's row, and its key.
    pub fn check(self, context: &Context<'_>) -> (Asset, Cow<'a, str>) {
        let Context { shape, .. } = *context;
        let current = shape == Shape::KeyedByName;
        let section = shape.path();
        let path = Path::Key(&section, &self.key);

        let problems = Problems::default();
        problems.checking(Scope::Entry);
        problems.checking(if current { Scope::CurrentEntry } else { Scope::LegacyEntry });
        let entry = Node::new(&self.value, path, &rules::CATALOGUE_ENTRY, &problems).object();
        let data = entry.and_then(|entry| self.check_fields(entry, context));
        let data = if shape.is_keyed_by_data() { Some(&*self.key) } else { data };

        let item = Item::Name(shape.name_of(&self.key, &self.value).into());
        let setting = context.keep_content.then(|| {
            let site = if shape.is_keyed_by_data() { Site::Key } else { Site::Value };
            pattern::Setting {
                site: site(shape.data_pointer(&self.key)),
                colours: self.colours(context),
            }
        });
        let mut asset = match data {
            Some(text) => pattern::check_listed(item, text, setting),
            None => Asset::new(item, Kind::Pattern),
        };
        asset.checks.decodes.get_or_insert(false);
        for finding in &mut asset.findings {
            shape.place(finding, &self.key);
        }
        asset.absorb(problems);
        if current {
            asset.absorb(self.shop_problems);
            warn_of_discarding(&mut asset);
        }
        (asset, self.key)
    }

    /// Returns the pattern string, unless that is the key.
    fn check_fields<'v>(&self, entry: Object<'v, '_>, context: &Context<'_>) -> Option<&'v str> {
        let shape = context.shape;
        let name_rule = match shape {
            Shape::KeyedByName => &rules::CATALOGUE_NAME,
            _ => &rules::CATALOGUE_LEGACY_NAME,
        };
        if shape == Shape::First {
            let key = Value::String(Cow::Borrowed(&self.key));
            let problems = Problems::default();
            pattern::check_name(Node::new(
                &key,
                Path::Key(&Path::Root, "name"),
                name_rule,
                &problems,
            ));
            for problem in problems.into_vec() {
                entry.under(name_rule).report(|_| problem.defect);
            }
        } else if let Some(name) = entry.required("name").filter(|name| name.string().is_some()) {
            pattern::check_name(name.under(name_rule));
        }
        if shape == Shape::KeyedByName {
            check_key(entry, &self.key);
            entry.required("product");
            if context.needs_rarity {
                entry.field("rarity", |rarity| rarity.string());
            }
            self.check_palette_names(entry, context);
        }
        entry.optional("role_group", |roles| check_roles(roles, context));
        (!shape.is_keyed_by_data()).then(|| entry.field("pattern", |data| data.string()))?
    }

    fn check_palette_names(&self, entry: Object<'_, '_>, context: &Context<'_>) {
        let Some(known) = &context.palettes else { return };
        entry.problems().checking(Scope::Offers);
        for (index, name) in self.palettes.iter().enumerate() {
            if let Some(name) = name.as_deref().filter(|name| !known.contains_key(name)) {
                entry.problems().report(&rules::CATALOGUE_UNKNOWN_PALETTE, || {
                    let defect = Defect::Dangling { what: "palette named", name: name.to_owned() };
                    (
                        defect,
                        Path::Key(&Path::Index(&Path::Key(entry.path(), PALETTES), index), "name")
                            .location(),
                    )
                });
            }
        }
    }

    fn colours(&self, context: &Context<'_>) -> Option<[String; 2]> {
        let known = context.palettes.as_ref()?;
        let first = self.palettes.iter().find_map(|name| *known.get(name.as_deref()?)?)?;
        Some(first.clone().map(Into::into))
    }
}

fn check_shop_fields(entry: Object<'_, '_>) {
    entry.nullable("product", |product| {
        let product = product.object()?;
        for key in ["productId", "priceId", "price"] {
            product.field(key, |text| text.string());
        }
        Some(())
    });
    entry.optional("artist", |artist| artist.string());
    entry.nullable("affiliateCode", |code| code.string());
    entry.optional("aiDisclosed", |disclosed| disclosed.boolean());
    for key in ["priceSoft", "priceHard"] {
        if let Some(price) =
            entry.get(key).filter(|price| price.number().is_some_and(|price| price < 0.0))
        {
            price.under(&rules::CATALOGUE_NEGATIVE_PRICE).unexpected::<()>("0 or more");
        }
    }
    entry.optional(PALETTES, |palettes| {
        palettes.list(ANY_LENGTH, |palette| {
            let palette = palette.object()?;
            palette.field("name", |name| name.string());
            palette.field("isArchived", |archived| archived.boolean()).map(drop)
        })
    });
}

fn check_roles(roles: Node<'_, '_>, context: &Context<'_>) -> Option<()> {
    let check = |role: Node<'_, '_>| {
        let (name, known) = (role.string()?, context.roles.as_ref()?);
        role.problems().checking(Scope::Role);
        if !known.contains(name) {
            let defect = |_| Defect::Dangling { what: "role group named", name: name.to_owned() };
            role.under(&rules::CATALOGUE_UNKNOWN_ROLE).report(defect);
        }
        Some(())
    };
    match (context.shape, roles.value()) {
        (Shape::First, _) => roles.list(ANY_LENGTH, check).map(drop),
        (Shape::KeyedByName, value) if value.as_str().is_none() => None,
        _ => check(roles),
    }
}

pub(super) fn warn_of_discarding(asset: &mut Asset) {
    let refused_by_game = asset.findings.iter_mut().filter(|finding| {
        finding.severity == Severity::Error
            && finding.rule != &patvox_codec::rules::PATTERN_TRAILING_BITS
    });
    for finding in refused_by_game {
        finding.message.push_str(" (the game discards the whole catalogue for this)");
    }
}
