//! What a rule is. The rules themselves are in [`crate::rules`].

use std::fmt;

/// How much a broken rule matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// Worth a look.
    Info,
    /// Legal, but not canonical or known to cause harm.
    Warning,
    /// The specification forbids it, or the official tool refuses it.
    Error,
}

impl Severity {
    /// The name used in reports.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Info => "info",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// The part of an asset that a rule is about.
///
/// A reader records the scopes that it reached, so that a report can tell a rule that held from
/// one that was never tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scope {
    /// Any asset at all.
    Asset,
    /// JSON text, whether or not it parses.
    JsonText,
    /// JSON that parses.
    Json,
    /// A pattern string, whether or not it decodes.
    PatternText,
    /// A pattern that decodes.
    Pattern,
    /// A catalogue as a whole.
    Catalogue,
    /// A catalogue's entry, in any shape.
    Entry,
    /// An entry of a catalogue that is keyed by name.
    CurrentEntry,
    /// An entry of a catalogue in one of the two older shapes.
    LegacyEntry,
    /// An entry or a palette that has both a key and a name.
    Keyed,
    /// A pattern that decodes, in a catalogue or a list.
    Listed,
    /// An asset that was encoded again and compared.
    RoundTrip,
    /// A colour palette, in a catalogue or a record.
    Palette,
    /// A line of a list.
    Line,
    /// A pattern in a game record or an export.
    Record,
    /// The keys that documents and payloads share.
    Envelope,
    /// A blueprint document.
    Document,
    /// An upload payload.
    Payload,
    /// A base64 string in a blueprint.
    Base64,
    /// The size, palette, rotations and frame count.
    Header,
    /// The frames and their grids.
    Frames,
    /// The layers of a layered blueprint.
    Layers,
    /// Sparse voxel rows.
    Rows,
    /// Sparse voxel rows on a known canvas.
    Cells,
    /// A dense or run-length grid on a known canvas.
    GridLength,
    /// A grid with a known palette.
    Indices,
    /// A frame of a source whose layers are all sound.
    Composite,
    /// A budget whose use was measured.
    SourceBudget,
    /// As [`Scope::SourceBudget`].
    DecodedBudget,
    /// As [`Scope::SourceBudget`].
    MetadataBudget,
    /// As [`Scope::SourceBudget`].
    RequestBudget,
    /// A binary source.
    Source,
    /// The run-length grids of a binary source.
    Runs,
    /// The layers trailer of a binary source.
    Trailer,
    /// The `behavior` map.
    Behavior,
    /// Animation clips.
    Clips,
    /// Object states and interactions.
    States,
    /// A skeleton.
    Skeleton,
    /// A voxel binding.
    Binding,
    /// The `zones` map.
    Zones,
    /// A waiver in a configuration.
    Waiver,
}

/// A set of [`Scope`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Scopes(u64);

impl Scopes {
    /// This set and one scope more.
    #[must_use]
    pub const fn with(self, scope: Scope) -> Self {
        Self(self.0 | 1 << scope as u32)
    }

    /// The scopes that are in either set.
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether `scope` is in the set.
    pub const fn contains(self, scope: Scope) -> bool {
        self.0 & 1 << scope as u32 != 0
    }
}

/// One requirement of a format, declared once with [`declare_rules!`](crate::declare_rules).
#[derive(Eq)]
pub struct Rule {
    /// The stable, kebab-case name.
    pub id: &'static str,
    /// The default severity.
    pub severity: Severity,
    /// What the rule applies to.
    pub scope: Scope,
    /// Where the requirement comes from.
    pub spec: &'static str,
    /// What must hold, in one sentence.
    pub requirement: &'static str,
    /// Why it matters, and how to mend it.
    pub explanation: &'static str,
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id)
    }
}

/// Declares a static for each [`Rule`], and a table that lists them in order.
#[macro_export]
macro_rules! declare_rules {
    ($visibility:vis $table:ident: $(
        $name:ident = $id:literal, $severity:ident, $scope:ident, $spec:expr,
        $requirement:literal,
        $explanation:literal;
    )+) => {
        $(
            #[doc = concat!("`", $id, "`: ", $requirement)]
            pub static $name: $crate::Rule = $crate::Rule {
                id: $id,
                severity: $crate::Severity::$severity,
                scope: $crate::Scope::$scope,
                spec: $spec,
                requirement: $requirement,
                explanation: $explanation,
            };
        )+
        $visibility static $table: &[&$crate::Rule] = &[$(&$name),+];
    };
}
