//! The parts of an asset, for telling which rules were tried on it.

use enumset::{EnumSet, EnumSetType};

/// The part of an asset that a rule is about.
///
/// A reader records the scopes that it reached, so that a report can tell a rule that held from
/// one that was never tried.
#[derive(Debug, Hash, EnumSetType)]
#[enumset(repr = "u64")]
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
    /// The list of a catalogue's sections.
    Sections,
    /// A group in a catalogue's `role_groups`.
    RoleGroup,
    /// An effect in a catalogue.
    Effect,
    /// A bundle in a catalogue's `packs`.
    Bundle,
    /// A catalogue's entry, in any shape.
    Entry,
    /// An entry of a catalogue that is keyed by name.
    CurrentEntry,
    /// An entry of a catalogue in one of the two older shapes.
    LegacyEntry,
    /// An entry's role, where the catalogue's role groups are known.
    Role,
    /// An entry's palettes, where the catalogue's are known.
    Offers,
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
    /// A pattern that decodes, when its seams are asked about.
    Seams,
    /// A blueprint that has no error.
    Valid,
    /// The `behavior` of a blueprint that has no error.
    ValidBehavior,
    /// A wearable whose host is known.
    Worn,
    /// A waiver in a configuration.
    Waiver,
}

/// A set of [`Scope`]s.
pub type Scopes = EnumSet<Scope>;

impl Scope {
    /// The scopes whose rules may go untried after an error in this one. A header that cannot be
    /// read, for example, leaves the frames unchecked.
    pub fn hidden_by_error(self) -> Scopes {
        use Scope::*;
        let grids = Frames | Layers | Rows | Cells | GridLength | Indices | Runs | Composite;
        let geometry = Source | Base64 | Header | Trailer | grids;
        let behavior = Behavior | Clips | States;
        let details = Envelope | Skeleton | Binding | Zones | behavior;
        match self {
            _ if geometry.contains(self) => geometry | details,
            _ if behavior.contains(self) => behavior,
            Envelope => details,
            Skeleton => Skeleton | Binding,
            Entry => Entry | CurrentEntry | LegacyEntry | Role | Offers | Keyed | Effect | Bundle,
            // Once these are reached, each of their rules is decided on its own.
            Pattern | CurrentEntry => Scopes::new(),
            _ => self.into(),
        }
    }
}
