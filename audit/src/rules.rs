//! The rules about files and catalogues, and the one table of all rules.

use patvox_codec::{Quoted, Rule};

const PATVOX: &str = "patvox";
const SCHEMA: &str = "OpenFront cosmetics schema";

patvox_codec::declare_rules! { AUDIT:
    CATALOGUE_SHAPE = "catalogue-shape", Error, Catalogue, SCHEMA,
    "A catalogue has a `patterns` object; `colorPalettes` is an object, and `role_groups` maps \
     names to lists of ids.",
    "The earliest catalogues have `pattern` for `patterns`. Other sections are not checked.";

    CATALOGUE_ENTRY = "catalogue-entry", Error, Entry, SCHEMA,
    "An entry has the fields that its catalogue's shape requires, of the right types.",
    "Today that is `name`, `pattern` and `product`, and `rarity` once the catalogue has `flags`. \
     Only `product` and `affiliateCode` may be null. Unknown keys are allowed. One bad entry makes \
     the game discard the whole catalogue.";

    CATALOGUE_NAME = "catalogue-name", Error, CurrentEntry, SCHEMA,
    "A pattern's name is 1 to 32 of `a-z`, `0-9` and `_`.",
    "One bad name makes the game discard the whole catalogue.";

    CATALOGUE_LEGACY_NAME = "catalogue-legacy-name", Warning, LegacyEntry, SCHEMA,
    "In the older shapes too, a pattern's name is 1 to 32 of `a-z`, `0-9` and `_`.",
    "The rule came after these shapes, but the name would be refused today.";

    CATALOGUE_KEY = "catalogue-key", Warning, Keyed, SCHEMA,
    "The key of an entry or a palette is its `name`.",
    "The game looks things up by key but records purchases by name, so buyers lose access.";

    CATALOGUE_UNKNOWN_PALETTE = "catalogue-unknown-palette", Warning, Offers, SCHEMA,
    "Every palette that an entry offers is in `colorPalettes`.",
    "The game accepts the reference, but has no colours to draw it with.";

    CATALOGUE_UNKNOWN_ROLE = "catalogue-unknown-role", Warning, Role, SCHEMA,
    "Every role group that an entry requires is in `role_groups`.",
    "Nobody is in a group that does not exist, so nobody can use the pattern.";

    CATALOGUE_NEGATIVE_PRICE = "catalogue-negative-price", Warning, CurrentEntry, SCHEMA,
    "`priceSoft` and `priceHard` are not negative.",
    "The game accepts any number.";

    PALETTE_SHAPE = "palette-shape", Error, Palette, SCHEMA,
    "A colour palette has the strings `name`, `primaryColor` and `secondaryColor`.",
    "Palette names may have spaces and capitals.";

    PALETTE_COLOUR = "palette-colour", Warning, Palette, SCHEMA,
    "A palette's colours are `#rgb`, `#rgba`, `#rrggbb`, `#rrggbbaa`, `rgb()`, `rgba()`, `hsl()` or \
     `hsla()`.",
    "The game accepts any string, but draws others, such as `red` and `ff0000`, as black.";

    PATTERN_DUPLICATE = "pattern-duplicate", Warning, Listed, PATVOX,
    "No pattern appears twice in one catalogue or list.",
    "Two names for the same bytes are usually a placeholder or a slip in pasting. Repeats in game \
     records are normal, and repeats across files show in the `duplicate_of` column.";

    LIST_NAME = "list-name", Warning, Line, PATVOX,
    "A line of a list holds one pattern.",
    "Only the last word of a line is checked. Whatever comes before it is taken as its name.";

    RECORD_FIELD = "record-field", Error, Record, SCHEMA,
    "In a game record or an export, `patternData` is a string, under at most 4096 bytes of keys.",
    "Any object with a `patternData` key counts as a pattern, at any depth.";

    RECORD_NAME = "record-name", Info, Record, SCHEMA,
    "In a game record or an export, a pattern's name is 1 to 32 of `a-z`, `0-9` and `_`.",
    "Here the name is only a label, but a catalogue would refuse it.";

    ROUND_TRIP = "round-trip", Error, RoundTrip, PATVOX,
    "Encoding what was decoded gives the input back, unless another finding says why not.",
    "This is a check on patvox itself. If it fails, please report the file as a bug.";

    FILE_UNREADABLE = "file-unreadable", Error, Asset, PATVOX,
    "A file that may be an asset, or a folder, can be read.",
    "What cannot be read cannot pass. Check its permissions and, if it is a link, its target.";

    FILE_TOO_LARGE = "file-too-large", Error, Asset, "patvox limits",
    "An asset has at most 1 GiB.",
    "Larger files are refused unread. Split a long list into several.";

    FILE_UNRECOGNISED = "file-unrecognised", Error, Asset, PATVOX,
    "A file that is audited holds a pattern, a catalogue or a blueprint.",
    "A file that you name is never skipped, so that a wrong path or an empty download cannot pass.";

    INTERNAL_ERROR = "internal-error", Error, Asset, PATVOX,
    "patvox gets to the end of the file.",
    "This is a bug in patvox: please report the file. The other files were audited as usual.";

    WAIVER_UNUSED = "waiver-unused", Warning, Waiver, PATVOX,
    "Every waiver matches a finding.",
    "A stale waiver would hide the fault if it came back. Remove it from the configuration.";
}

/// Every rule, in the order of the manual.
pub fn all() -> impl Iterator<Item = &'static Rule> {
    patvox_codec::rules::all().chain(AUDIT.iter().copied())
}

#[derive(Debug, thiserror::Error)]
#[error("there is no rule {}; did you mean {nearest:?}?", Quoted(.id))]
pub struct UnknownRule {
    id: String,
    nearest: &'static str,
}

/// Looks a rule up by its id.
pub fn find(id: &str) -> Result<&'static Rule, UnknownRule> {
    all().find(|rule| rule.id == id).ok_or_else(|| UnknownRule {
        id: id.to_owned(),
        nearest: nearest(id, all().map(|rule| rule.id)).unwrap_or_default(),
    })
}

/// The one of `known` that `word` is most likely a slip for.
pub(crate) fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    known.into_iter().min_by_key(|known| {
        let known = known.to_lowercase();
        (!known.contains(&word), strsim::damerau_levenshtein(&word, &known))
    })
}
