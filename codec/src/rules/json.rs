const RFC: &str = "RFC 8259";

crate::declare_rules! { pub(super) JSON:
    JSON_SYNTAX = "json-syntax", Error, JsonText, RFC,
    "The file is well-formed JSON.",
    "Comments, trailing commas and a download that stopped early all end here. So do a lone \
     surrogate escape and a number too large for a double, such as `1e999`: JavaScript reads \
     those, but changes them when it writes them back.";

    JSON_DEPTH = "json-depth", Error, JsonText, "patvox limits",
    "Arrays and objects nest fewer than 128 deep.",
    "No real asset comes near this depth, and deep nesting overflows the stack of the official \
     Eggox codec.";

    JSON_INVALID_TEXT = "json-invalid-text", Error, JsonText, RFC,
    "Every byte is valid in the file's text encoding.",
    "The file was probably saved in a legacy code page such as Windows-1252. Save it as UTF-8.";

    JSON_ENCODING = "json-encoding", Warning, Json, RFC,
    "A blueprint is UTF-8 with no byte order mark, and a catalogue is UTF-8.",
    "The file is audited as usual, but the official tools cannot read it. `patvox fix` saves it \
     as plain UTF-8.";

    JSON_REPEATED_KEY = "json-repeated-key", Warning, Json, RFC,
    "No object has the same key twice.",
    "The last value wins and the earlier ones are silently lost, unchecked.";
}
