const LAYOUT: &str = "OpenFront pattern: binary layout";
const REJECTIONS: &str = "OpenFront pattern: rejections";

crate::declare_rules! { pub(super) PATTERN:
    PATTERN_PAYLOAD_TOO_LARGE = "pattern-payload-too-large", Error, PatternText, REJECTIONS,
    "A pattern string has at most 1403 characters.",
    "That is the exact length of the largest canvas, 129x65. The game refuses anything longer \
     before it looks at it.";

    PATTERN_MALFORMED_ENCODING = "pattern-malformed-encoding", Error, PatternText, REJECTIONS,
    "A pattern string is base64url without padding.",
    "Only letters, digits, `-` and `_` may appear, and the length is never 1 more than a multiple \
     of 4. `patvox fix` rewrites padded and standard base64.";

    PATTERN_TRUNCATED_HEADER = "pattern-truncated-header", Error, PatternText, REJECTIONS,
    "A pattern has its three header bytes.",
    "The header holds the version, scale, width and height. The string is empty or was cut short.";

    PATTERN_UNSUPPORTED_VERSION = "pattern-unsupported-version", Error, PatternText, REJECTIONS,
    "The version byte is 0.",
    "The game knows no other version, so every pattern string starts with `A`. A version 1 has \
     been proposed upstream, but not merged.";

    PATTERN_TRUNCATED_PAYLOAD = "pattern-truncated-payload", Error, PatternText, REJECTIONS,
    "The bitmap has a bit for every cell.",
    "The header promises more cells than the string holds. It was probably cut short when copied.";

    PATTERN_TRAILING_BITS = "pattern-trailing-bits", Error, Pattern,
    "OpenFront pattern: trailing bits",
    "Unused bits are zero, in the last bitmap byte and in the last base64 character.",
    "The game ignores them, but they give one picture several strings, which defeats caching and \
     the search for duplicates. `patvox fix` zeroes them.";

    PATTERN_SLACK = "pattern-slack", Warning, Pattern, LAYOUT,
    "No bytes follow the bitmap.",
    "The game ignores them. `patvox fix` drops slack that is all zero, unless the length fits a \
     larger canvas. Slack may be the rest of a picture whose header is wrong: one converter wraps \
     heights above 65 and widths above 129 around.";

    PATTERN_RENDERER_LIMIT = "pattern-renderer-limit", Warning, Pattern, "OpenFront renderer",
    "At most 1024 bytes follow the header.",
    "The WebGL renderer keeps 1024 bytes for each player, and the rest lands in the next player's \
     pattern. This affects 127x65, 128x65, 129x64 and 129x65, and smaller patterns with slack.";

    PATTERN_SOLID = "pattern-solid", Info, Pattern, LAYOUT,
    "A pattern uses both colours.",
    "A pattern of one colour is legal, but is often a placeholder or a failed export.";

    PATTERN_SEAM = "pattern-seam", Info, Seams, "OpenFront pattern: rendering",
    "A pattern's edges meet as smoothly as its other lines do, and keep its rhythm.",
    "A pattern repeats across the map, so a side that is no multiple of its motif shows as a line. \
     This is a matter of taste, and is checked only with `--seams` or a stricter level.";
}
