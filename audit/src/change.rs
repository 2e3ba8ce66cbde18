//! The kinds of change, and what each means for players.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::sync::Arc;

/// One row of `changes.csv`.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// The entry, palette or section. A rename has the old name, and a whole file has none.
    pub item: String,
    /// Whether the item is only a line or a pointer, which moves when its neighbours do.
    pub is_nameless: bool,
    pub kind: ChangeKind,
    pub impact: Impact,
    pub old: String,
    pub new: String,
    pub detail: String,
    /// What to draw from the old and the new file, for a change that can be drawn.
    pub subjects: [Option<Subject>; 2],
    /// Where it is in the new file.
    pub place: Option<Place>,
    /// The reason of the waiver that accepts this change.
    pub waiver: Option<Arc<str>>,
}

/// A part of a file that has a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The file's one blueprint.
    WholeFile,
    /// The entry at this position.
    Entry(u32),
    /// The catalogue's palette whose key is the change's item.
    Palette,
}

/// A place in a text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub offset: usize,
    pub line: u32,
    pub column: u32,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case")]
pub enum ChangeKind {
    Removed,
    Renamed,
    PaletteRemoved,
    AuthoringLost,
    NewFinding,
    Added,
    ImageChanged,
    BehaviorChanged,
    AccessChanged,
    PaletteAdded,
    PaletteChanged,
    SectionChanged,
    ReEncoded,
    MetadataChanged,
    FixedFinding,
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase")]
pub enum Impact {
    /// Players cannot tell.
    #[default]
    None,
    /// Players can see it, or it is not known that they cannot.
    Visible,
    /// Players or authors lose something, or the file has a new error.
    Breaking,
}

impl ChangeKind {
    /// The impact, unless the change itself knows better.
    const fn impact(self) -> Impact {
        match self {
            Self::Removed | Self::Renamed | Self::PaletteRemoved | Self::AuthoringLost => {
                Impact::Breaking
            }
            Self::NewFinding | Self::FixedFinding | Self::ReEncoded => Impact::None,
            _ => Impact::Visible,
        }
    }

    pub fn as_str(self) -> &'static str {
        self.into()
    }
}

impl Impact {
    pub fn as_str(self) -> &'static str {
        self.into()
    }
}

impl Change {
    pub(crate) fn new(kind: ChangeKind, detail: impl Into<String>) -> Self {
        Self {
            item: String::new(),
            is_nameless: false,
            kind,
            impact: kind.impact(),
            old: String::new(),
            new: String::new(),
            detail: detail.into(),
            subjects: [None, None],
            place: None,
            waiver: None,
        }
    }

    pub(crate) fn of(self, item: impl Into<String>) -> Self {
        Self { item: item.into(), ..self }
    }

    pub(crate) fn values(self, old: impl Into<String>, new: impl Into<String>) -> Self {
        Self { old: old.into(), new: new.into(), ..self }
    }

    pub(crate) fn showing(self, subjects: [Option<Subject>; 2]) -> Self {
        Self { subjects, ..self }
    }

    pub(crate) fn with_impact(self, impact: Impact) -> Self {
        Self { impact, ..self }
    }

    /// The impact, unless the change is waived.
    pub fn weight(&self) -> Option<Impact> {
        self.waiver.is_none().then_some(self.impact)
    }

    /// The detail as reports give it: a new finding also says where it is.
    pub fn described(&self) -> Cow<'_, str> {
        match self.place.filter(|_| self.kind == ChangeKind::NewFinding) {
            Some(Place { line, column, .. }) => {
                format!("{}, at line {line}, column {column}", self.detail).into()
            }
            None => self.detail.as_str().into(),
        }
    }
}

/// An order that does not depend on the order of the entries in either file.
pub(crate) fn sort(changes: &mut [Change]) {
    fn key(change: &Change) -> impl Ord {
        (Reverse(change.impact), change.kind, &change.item, &change.detail)
    }
    changes.sort_by(|a, b| key(a).cmp(&key(b)));
}
