const PATVOX: &str = "patvox";
const SCHEMA: &str = "OpenFront cosmetics schema";

crate::declare_rules! { pub(super) CATALOGUE:
    CATALOGUE_SHAPE = "catalogue-shape", Error, Catalogue, SCHEMA,
    "A catalogue has a `patterns` object, and `flags` once it shows anything as new. Each section \
     is an object, `role_groups` holds lists of ids, and `tribeNames` and `lobbyQueue` have their \
     numbers.",
    "The game discards the whole catalogue otherwise. Only the earliest catalogues have `pattern` \
     for `patterns`.";

    CATALOGUE_OUTDATED = "catalogue-outdated", Info, Sections, SCHEMA,
    "A catalogue has everything that today's game requires.",
    "Forks run older code, so a catalogue is held only to what was required by the date of the \
     newest thing in it. The message says what today's game would need as well.";

    CATALOGUE_UNCHECKED = "catalogue-unchecked", Info, Sections, PATVOX,
    "Every section of a catalogue is one that patvox knows.",
    "Nothing in this section was checked. The key may be misspelt, or come from a fork or a newer \
     game.";

    CATALOGUE_ENTRY = "catalogue-entry", Error, Entry, SCHEMA,
    "An entry has the fields that its section requires, of the right types.",
    "Only `product` and `affiliateCode` may be null, and unknown keys are allowed. The game \
     silently drops a bad effect or bundle. Any other bad entry makes it discard the whole \
     catalogue.";

    CATALOGUE_NAME = "catalogue-name", Error, CurrentEntry, SCHEMA,
    "An entry's name is 1 to 32 of `a-z`, `0-9` and `_`.",
    "One bad name makes the game discard the whole catalogue, or drop an effect or a bundle.";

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

    CATALOGUE_EMPTY_ROLE = "catalogue-empty-role", Warning, RoleGroup, SCHEMA,
    "Every role group has an id that is not empty.",
    "Nobody can be in the group, so nobody can use the patterns that require it.";

    CATALOGUE_UNKNOWN_ITEM = "catalogue-unknown-item", Warning, Bundle, SCHEMA,
    "Every item of a bundle is in the catalogue.",
    "The game sells the bundle, but its buyers get nothing for that item.";

    EFFECT_COLOUR = "effect-colour", Warning, Effect, SCHEMA,
    "An effect's colours are written as a palette's are.",
    "The game accepts any string, but the renderer leaves out a colour that it cannot read.";

    CATALOGUE_NEGATIVE_PRICE = "catalogue-negative-price", Warning, CurrentEntry, SCHEMA,
    "No price is negative.",
    "The game accepts any number.";

    PALETTE_SHAPE = "palette-shape", Error, Palette, SCHEMA,
    "A colour palette has the strings `name`, `primaryColor` and `secondaryColor`.",
    "Palette names may have spaces and capitals.";

    PALETTE_COLOUR = "palette-colour", Warning, Palette, SCHEMA,
    "A palette's colours are `#rgb`, `#rgba`, `#rrggbb`, `#rrggbbaa`, `rgb()`, `rgba()`, `hsl()`, \
     `hsla()` or `lch()`.",
    "The game accepts any string, but draws others, such as `red`, `ff0000` and `hsl(0, 100, 50)`, as black.";

    PATTERN_DUPLICATE = "pattern-duplicate", Warning, Listed, PATVOX,
    "No picture appears twice in one catalogue or list.",
    "Two names for one picture, at whatever size or scale, are usually a placeholder or a slip in pasting. Repeats in game \
     records are normal, and repeats across files show in the `duplicate_of` column.";

    LIST_NAME = "list-name", Warning, Line, PATVOX,
    "A line of a list holds one pattern.",
    "Only one pattern of a line is checked: the last, or in a table the one in the patterns' \
     column. Give the other a line of its own.";

    LIST_CONFLICT = "list-conflict", Error, Line, PATVOX,
    "A list has no merge conflict.",
    "Git left both versions in the file. Keep the right one, and delete the lines of marks.";

    RECORD_FIELD = "record-field", Error, Record, SCHEMA,
    "Where JSON keeps a pattern there is a string, under at most 4096 bytes of keys.",
    "Any object with a `patternData` key counts as a pattern, at any depth. So does every value in a place where the others are patterns.";

    RECORD_NAME = "record-name", Info, Record, SCHEMA,
    "In a game record or an export, a pattern's name is 1 to 32 of `a-z`, `0-9` and `_`.",
    "Here the name is only a label, but a catalogue would refuse it.";
}
