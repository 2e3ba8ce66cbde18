//! What a file can be read as, and why one may not be read at all.

/// What a file is read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Form {
    /// Pattern strings or links, one to a line or in a table
    #[strum(to_string = "list", serialize = "pattern")]
    List,
    /// A cosmetics.json, in any shape
    #[strum(to_string = "catalogue", serialize = "catalog")]
    Catalogue,
    /// Other JSON, or JSON Lines, with patterns or blueprints in it
    Record,
    /// A blueprint document
    Document,
    /// A blueprint's upload payload
    Payload,
    /// A blueprint's binary source
    Source,
    /// Whichever kind of JSON asset its keys say
    Json,
}

/// Why a file or a folder was left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Skip {
    #[error("JSON of another kind")]
    OtherJson,
    #[error("text that is not a list of patterns")]
    OtherText,
    #[error("binary data that is not a blueprint source")]
    OtherBinary,
    #[error("not a pattern or blueprint file")]
    OtherFile,
    #[error("a report of patvox")]
    Report,
    #[error("unreadable, and not named like an asset")]
    Unreadable,
    #[error("a macOS companion file")]
    Companion,
    #[error("an editor's lock file")]
    Lock,
    #[error("a pipe, socket or device")]
    Special,
    #[error("a link to a folder")]
    FolderLink,
    #[error("a folder of version control, packages or build output")]
    ToolFolder,
    #[error("ignored by git")]
    Ignored,
    #[error("not tracked by git")]
    Untracked,
    #[error("excluded")]
    Excluded,
}
