//! Every section and field of a catalogue: its type, since when the game requires it, and what it
//! means to players. The checks and the comparison of two catalogues both read this table.

use Meaning::{Access, Identity, Invisible, Offers, Picture, Shown};

/// One field of an entry.
#[derive(Debug)]
pub struct Field {
    /// Its key.
    pub key: &'static str,
    /// What a change to it means.
    pub meaning: Meaning,
    pub(super) kind: Kind,
    pub(super) need: Need,
}

/// What a field is to players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// The name that they own the entry by.
    Identity,
    /// What is drawn.
    Picture,
    /// Who can have it, at what price, and what they get for that.
    Access,
    /// The palettes that a pattern comes in, each of which is owned by name.
    Offers,
    /// Anything else that they can see.
    Shown,
    /// Credits and payment ids.
    Invisible,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Need {
    /// It is optional, and was unknown before this day.
    Never(Era),
    /// It is required from this day on.
    From(Era),
}

/// The values that a field may have. Null is one only under `OrNull`.
#[derive(Debug)]
pub(super) enum Kind {
    Any,
    Boolean,
    String,
    Number,
    /// A number, which should not be negative.
    Price,
    AboveZero,
    IntegerFrom(i64),
    OneOf(&'static [&'static str]),
    /// A string that follows the name rule.
    Name,
    PaletteColour,
    EffectColour,
    /// A string that should be a key of this section.
    KeyOf(Target),
    /// The name of the group of effects that the entry is in.
    OwnGroup,
    /// The `attributes` of an effect, whose fields depend on its `type`.
    Attributes,
    /// An item of a bundle, whose `type` says where its `name` should be found.
    Grant,
    OrNull(&'static Kind),
    List(&'static Kind),
    Object(Fields),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Target {
    Palettes,
    Roles,
}

/// The fields of an object, in groups that several kinds of object share.
pub(super) type Fields = &'static [&'static [Field]];

/// A part of a catalogue that holds entries, or is one.
#[derive(Debug)]
pub struct Section {
    /// Its key, or for a group of effects both keys, as in `effects/nukeTrail`.
    pub path: &'static str,
    /// What one entry is called.
    pub noun: &'static str,
    /// What its entries are.
    pub stock: Stock,
    /// Whether one bad entry makes the game discard the whole catalogue, not just drop the entry.
    pub is_strict: bool,
    pub(super) since: Era,
    pub(super) fields: Fields,
}

/// What a section holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stock {
    /// Entries that players own by name.
    Owned,
    /// Entries that are only on sale.
    OnSale,
    /// The fields of a single object.
    Settings,
}

impl Section {
    /// The [noun](Self::noun) of the sections that hold patterns.
    pub const PATTERN: &str = "pattern";
    pub(super) const EFFECT: &str = "effect";
    pub(super) const BUNDLE: &str = "bundle";

    /// What the field that these keys lead to means. What the table does not list counts as shown.
    pub fn meaning(&self, keys: &[impl AsRef<str>]) -> Meaning {
        let (mut fields, mut meaning) = (self.fields, Shown);
        for key in keys {
            let Some(field) = each(fields).find(|field| field.key == key.as_ref()) else { break };
            meaning = field.meaning;
            fields = match field.kind {
                Kind::Object(inner) | Kind::OrNull(&Kind::Object(inner)) => inner,
                _ => break,
            };
        }
        meaning
    }

    /// The last key of the path.
    pub(super) fn key(&self) -> &'static str {
        self.path.rsplit('/').next().unwrap_or_default()
    }
}

pub(super) fn each(fields: Fields) -> impl Iterator<Item = &'static Field> + Clone {
    fields.iter().copied().flatten()
}

const fn required(key: &'static str, kind: Kind, meaning: Meaning) -> Field {
    Field { key, meaning, kind, need: Need::From(Era::FIRST) }
}

const fn optional(key: &'static str, kind: Kind, meaning: Meaning) -> Field {
    Field { key, meaning, kind, need: Need::Never(Era::FIRST) }
}

const fn since(era: Era, key: &'static str, kind: Kind, meaning: Meaning) -> Field {
    Field { key, meaning, kind, need: Need::From(era) }
}

const fn owned(path: &'static str, noun: &'static str, since: Era, fields: Fields) -> Section {
    Section { path, noun, stock: Stock::Owned, is_strict: true, since, fields }
}

const fn on_sale(path: &'static str, noun: &'static str, since: Era, fields: Fields) -> Section {
    Section { stock: Stock::OnSale, ..owned(path, noun, since, fields) }
}

const fn settings(path: &'static str, since: Era, fields: Fields) -> Section {
    Section { stock: Stock::Settings, ..owned(path, "setting", since, fields) }
}

const fn effects(path: &'static str, since: Era) -> Section {
    Section { is_strict: false, ..owned(path, Section::EFFECT, since, &[SHOP, EFFECT]) }
}

pub(super) const FLAGS_DAY: Era = Era::of(3, 23);
pub(super) const RARITY_DAY: Era = Era::of(4, 6);
pub(super) const EFFECTS_DAY: Era = Era::of(6, 29);
pub(super) const EFFECTS: &str = "effects";
pub(super) const ROLE_GROUPS: &str = "role_groups";

const NAME: Field = required("name", Kind::Name, Identity);
const DATA: Field = required("pattern", Kind::String, Picture);
const URL: &[Field] = &[required("url", Kind::String, Picture)];

const PRODUCT: Kind = Kind::Object(&[&[
    required("productId", Kind::String, Invisible),
    required("priceId", Kind::String, Invisible),
    required("price", Kind::String, Access),
]]);

const SHOP: &[Field] = &[
    NAME,
    required("product", Kind::OrNull(&PRODUCT), Access),
    since(RARITY_DAY, "rarity", Kind::String, Shown),
    optional("priceHard", Kind::Price, Access),
    optional("priceSoft", Kind::Price, Access),
    optional("affiliateCode", Kind::OrNull(&Kind::String), Access),
    optional("artist", Kind::String, Invisible),
    optional("aiDisclosed", Kind::Boolean, Shown),
];

const OFFER: Kind = Kind::Object(&[&[
    required("name", Kind::KeyOf(Target::Palettes), Offers),
    required("isArchived", Kind::Boolean, Offers),
]]);

const PATTERN: &[Field] = &[
    DATA,
    optional("colorPalettes", Kind::List(&OFFER), Offers),
    // Today's game ignores one that is left over.
    optional("role_group", Kind::Any, Access),
];

const EFFECT: &[Field] = &[
    required("effectType", Kind::OwnGroup, Shown),
    required("attributes", Kind::Attributes, Picture),
    optional("url", Kind::String, Picture),
];

const CURRENCY_PACK: &[Field] = &[
    required("displayName", Kind::String, Shown),
    required("currency", Kind::OneOf(&["hard", "soft"]), Access),
    required("amount", Kind::IntegerFrom(1), Access),
    since(Era::of(5, 31), "bonusAmount", Kind::IntegerFrom(0), Access),
];

const SUBSCRIPTION: &[Field] = &[
    required("description", Kind::String, Shown),
    required("priceMonthly", Kind::Price, Access),
    required("dailySoftCurrency", Kind::Number, Access),
    required("dailyHardCurrency", Kind::Number, Access),
    since(Era::of(7, 15), "canCreatePublicLobbies", Kind::Boolean, Access),
    since(Era::of(8, 2), "hardCurrencySignupBonus", Kind::Number, Access),
    optional("unlimitedRanked", Kind::Boolean, Access),
    Field {
        need: Need::Never(Era::LATEST),
        ..optional("requiresSteamLicence", Kind::Boolean, Access)
    },
];

const BUNDLE: &[Field] = &[
    NAME,
    required("displayName", Kind::String, Shown),
    required("description", Kind::String, Shown),
    required("rarity", Kind::String, Shown),
    required("priceHard", Kind::Price, Access),
    required("items", Kind::List(&Kind::Grant), Access),
];

pub(super) const GRANT: Fields = &[&[
    required("type", Kind::OneOf(&["pattern", "flag", "skin", "crown", "effect"]), Access),
    required("name", Kind::String, Access),
    optional("colorPalette", Kind::KeyOf(Target::Palettes), Access),
]];

const PRICE: Field = required("priceHard", Kind::Price, Access);
const TRIBE_NAMES: &[Field] = &[
    PRICE,
    required("boostPriceHard", Kind::Price, Access),
    required("boostDurationDays", Kind::Number, Access),
];

pub(super) const PALETTE: Fields = &[&[
    required("name", Kind::String, Identity),
    required("primaryColor", Kind::PaletteColour, Picture),
    required("secondaryColor", Kind::PaletteColour, Picture),
]];

const ROLE: Kind = Kind::KeyOf(Target::Roles);

pub(super) static PATTERNS: Section =
    owned("patterns", Section::PATTERN, Era::FIRST, &[SHOP, PATTERN]);
pub(super) static FIRST_PATTERNS: Section = owned(
    "pattern",
    Section::PATTERN,
    Era::FIRST,
    &[&[DATA, optional("role_group", Kind::List(&ROLE), Access)]],
);
pub(super) static DATA_KEYED_PATTERNS: Section = owned(
    "patterns",
    Section::PATTERN,
    Era::FIRST,
    &[&[NAME, optional("role_group", ROLE, Access)]],
);

/// The sections other than the patterns, their palettes and the role groups.
pub(super) static SECTIONS: [Section; 16] = [
    owned("flags", "flag", FLAGS_DAY, &[SHOP, URL]),
    owned("skins", "skin", Era::of(5, 27), &[SHOP, URL]),
    owned("crowns", "crown", Era::of(7, 15), &[SHOP, URL]),
    effects("effects/transportShipTrail", EFFECTS_DAY),
    effects("effects/nukeTrail", EFFECTS_DAY),
    effects("effects/nukeExplosion", EFFECTS_DAY),
    effects("effects/structures", EFFECTS_DAY),
    effects("effects/warship", EFFECTS_DAY),
    effects("effects/train", Era::LATEST),
    effects("effects/railroad", Era::LATEST),
    on_sale("currencyPacks", "currency pack", Era::of(4, 10), &[SHOP, CURRENCY_PACK]),
    on_sale("subscriptions", "subscription", Era::of(5, 14), &[SHOP, SUBSCRIPTION]),
    on_sale("unlistedSubscriptions", "subscription", Era::LATEST, &[SHOP, SUBSCRIPTION]),
    Section { is_strict: false, ..on_sale("packs", Section::BUNDLE, Era::LATEST, &[BUNDLE]) },
    settings("tribeNames", Era::of(7, 27), &[TRIBE_NAMES]),
    settings("lobbyQueue", Era::LATEST, &[&[PRICE]]),
];

/// A `type` of an effect's `attributes`.
pub(super) struct Style {
    pub name: &'static str,
    /// Whether it may be in a group of effects.
    pub suits: fn(&str) -> bool,
    pub since: Era,
    pub fields: Fields,
}

const fn number(key: &'static str) -> Field {
    required(key, Kind::Number, Picture)
}

const fn above_zero(key: &'static str) -> Field {
    required(key, Kind::AboveZero, Picture)
}

const fn style(name: &'static str, suits: fn(&str) -> bool, fields: Fields) -> Style {
    Style { name, suits, since: EFFECTS_DAY, fields }
}

fn is_explosion(group: &str) -> bool {
    group == "nukeExplosion"
}

const COLOURS: &[Field] = &[required("colors", Kind::List(&Kind::EffectColour), Picture)];
const BLAST: &[Field] = &[
    required("nukeType", Kind::OneOf(&["atom", "hydro", "mirvWarhead"]), Picture),
    above_zero("size"),
    above_zero("thickness"),
    number("speed"),
    number("transitionSpeed"),
];
const PARTICLES: Fields = &[COLOURS, BLAST, &[above_zero("density")]];

pub(super) static STYLES: [Style; 6] = [
    style(
        "gradient",
        |group| !is_explosion(group),
        &[COLOURS, &[number("colorSize"), number("movementSpeed")]],
    ),
    style("transition", |group| !is_explosion(group), &[COLOURS, &[number("frequency")]]),
    style(
        "spiral",
        |group| group.ends_with("Trail"),
        &[COLOURS, &[above_zero("radius"), above_zero("strands"), number("rotationSpeed")]],
    ),
    style("shockwave", is_explosion, &[COLOURS, BLAST]),
    style("sparkles", is_explosion, PARTICLES),
    Style { since: Era::of(8, 6), ..style("embers", is_explosion, PARTICLES) },
];

/// A day in 2026 on which the game's schema changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Era(u16);

impl Era {
    pub const FIRST: Self = Self::of(0, 0);
    /// For what came after August, on a day that is not known.
    pub const LATEST: Self = Self::of(12, 31);

    const fn of(month: u16, day: u16) -> Self {
        Self(100 * month + day)
    }
}
