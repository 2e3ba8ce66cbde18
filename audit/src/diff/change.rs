//! The kinds of change, and what each means for players.

use std::cmp::Reverse;

use crate::Asset;
use crate::asset::Content;

/// One row of `changes.csv`.
#[derive(Clone, Debug)]
pub struct Change {
    /// The file. It is filled in by whoever knows where the two versions came from.
    pub path: String,
    /// The pattern, palette or section. A rename has the old name, and a whole file has none.
    pub item: String,
    pub kind: ChangeKind,
    pub impact: Impact,
    pub old: String,
    pub new: String,
    pub detail: String,
    /// What the asset held before and after, for changes that can be drawn.
    pub contents: [Option<Box<Content>>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ChangeKind {
    Removed,
    Renamed,
    PaletteRemoved,
    NewFinding,
    Added,
    ImageChanged,
    AccessChanged,
    PaletteAdded,
    PaletteChanged,
    SectionChanged,
    ReEncoded,
    MetadataChanged,
    FixedFinding,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, clap::ValueEnum)]
pub enum Impact {
    /// Players cannot tell
    #[default]
    None,
    /// Players can see it
    Visible,
    /// Players lose something, or the file has a new error
    Breaking,
}

impl ChangeKind {
    /// The name, and the impact unless the change itself says that it has more.
    const fn describe(self) -> (&'static str, Impact) {
        match self {
            Self::Removed => ("removed", Impact::Breaking),
            Self::Renamed => ("renamed", Impact::Breaking),
            Self::PaletteRemoved => ("palette-removed", Impact::Breaking),
            Self::NewFinding => ("new-finding", Impact::None),
            Self::Added => ("added", Impact::Visible),
            Self::ImageChanged => ("image-changed", Impact::Visible),
            Self::AccessChanged => ("access-changed", Impact::Visible),
            Self::PaletteAdded => ("palette-added", Impact::Visible),
            Self::PaletteChanged => ("palette-changed", Impact::Visible),
            Self::SectionChanged => ("section-changed", Impact::None),
            Self::ReEncoded => ("re-encoded", Impact::None),
            Self::MetadataChanged => ("metadata-changed", Impact::None),
            Self::FixedFinding => ("fixed-finding", Impact::None),
        }
    }

    pub fn as_str(self) -> &'static str {
        self.describe().0
    }
}

impl Impact {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Visible => "visible",
            Self::Breaking => "breaking",
        }
    }
}

impl Change {
    pub(super) fn new(
        kind: ChangeKind,
        item: impl Into<String>,
        detail: impl Into<String>,
    ) -> Self {
        Self {
            path: String::new(),
            item: item.into(),
            kind,
            impact: kind.describe().1,
            old: String::new(),
            new: String::new(),
            detail: detail.into(),
            contents: [None, None],
        }
    }

    pub(super) fn values(self, old: impl Into<String>, new: impl Into<String>) -> Self {
        Self { old: old.into(), new: new.into(), ..self }
    }

    pub(super) fn showing(self, old: Option<&Asset>, new: Option<&Asset>) -> Self {
        Self { contents: [old, new].map(|asset| asset?.content.clone()), ..self }
    }

    pub(super) fn with_impact(self, impact: Impact) -> Self {
        Self { impact, ..self }
    }
}

/// Names the file that `changes` are in.
pub(super) fn in_file(path: &str, mut changes: Vec<Change>) -> Vec<Change> {
    for change in &mut changes {
        path.clone_into(&mut change.path);
    }
    changes
}

/// An order that does not depend on the order of the entries in either file.
pub(super) fn sort(changes: &mut [Change]) {
    fn key(change: &Change) -> impl Ord {
        (Reverse(change.impact), change.kind, &change.item, &change.detail)
    }
    changes.sort_by(|a, b| key(a).cmp(&key(b)));
}
