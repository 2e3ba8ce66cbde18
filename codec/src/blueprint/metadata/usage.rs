//! How an object is used, and where it can be clicked.

/// How an object is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    /// By a double click.
    Click,
    /// By walking onto it.
    Step,
}

pub(in crate::blueprint) const USES: [(&str, Use); 2] =
    [("click", Use::Click), ("step", Use::Step)];

impl Use {
    /// The name in JSON.
    pub fn as_str(self) -> &'static str {
        USES[self as usize].0
    }
}

/// A part of an object that can be clicked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Area {
    /// What the name refers to.
    pub kind: AreaKind,
    /// The layer's or group's name.
    pub name: String,
}

impl Area {
    /// The key of `on` that stands for a click on it, such as `layer:lid`.
    pub fn key(&self) -> String {
        format!("{}:{}", self.kind.as_str(), self.name)
    }
}

/// What an [`Area`] is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AreaKind {
    /// One layer.
    Layer,
    /// A group of layers in the editor.
    Group,
}

pub(in crate::blueprint) const AREA_KINDS: [(&str, AreaKind); 2] =
    [("layer", AreaKind::Layer), ("group", AreaKind::Group)];

impl AreaKind {
    /// The name in JSON.
    pub fn as_str(self) -> &'static str {
        AREA_KINDS[self as usize].0
    }
}
