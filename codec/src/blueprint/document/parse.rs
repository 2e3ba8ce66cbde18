//! Parses a blueprint's JSON in one pass, with no tree for its voxels and none past a budget.

use serde::de::{MapAccess, SeqAccess};

use crate::blueprint::Budget;
use crate::blueprint::grid::{Rows, RowsReader};
use crate::blueprint::limits::{MAX_COLOURS, MAX_FRAMES, MAX_LAYERS};
use crate::json::{Items, Kind, Members, Path, Reader, Skip, Tree, Value};

/// The top-level object, a frame or a layer.
#[derive(Debug, Default)]
pub(in crate::blueprint) struct Part<'a> {
    /// The object, with its rows and its children elided.
    pub value: Value<'a>,
    pub rows: Option<Rows>,
    /// The frames of the top-level object, or the layers of a frame, up to the most allowed.
    pub children: Vec<Part<'a>>,
}

impl Part<'_> {
    /// Whether this frame is plainly flat, or has a list of layers of which every one was kept.
    pub fn has_all_layers(&self) -> bool {
        let kept = self.children.len();
        match self.value.get("layers") {
            Some(layers) => kept > 0 && *layers == Value::Elided(Kind::Array, kept),
            None => self.rows.is_some() || self.value.get("voxels_b64").is_some(),
        }
    }

    /// Roughly how much of the file this part's grids take up.
    pub fn grid_bytes(&self) -> usize {
        let dense = self.value.get("voxels_b64").and_then(Value::as_str).map_or(0, str::len);
        let sparse = self.rows.as_ref().map_or(0, |rows| rows.len() * "[0,0,0,0],".len());
        dense + sparse + self.children.iter().map(Self::grid_bytes).sum::<usize>()
    }
}

/// Reads a [`Part`].
#[derive(Clone, Copy, Debug)]
pub(in crate::blueprint) enum Level {
    Top,
    Frame,
    Layer,
}

impl<'de> Reader<'de> for Level {
    type Output = Part<'de>;

    fn other(self, value: Value<'de>) -> Part<'de> {
        Part { value, ..Part::default() }
    }

    fn object<A: MapAccess<'de>>(
        self,
        mut members: Members<'_, 'de, A>,
    ) -> Result<Part<'de>, A::Error> {
        // Every value takes at least a byte, so a map within its budget is always kept whole.
        const METADATA: Tree = Tree::of_at_most(Budget::Metadata.limit() as usize);

        let (mut part, mut fields) = (Part::default(), Vec::new());
        while let Some(key) = members.next_key()? {
            let mut children = |level, most| {
                let (value, children) = members.value(&key, Children { level, most })?;
                part.children = children;
                Ok(value)
            };
            let value = match (self, &*key.name) {
                (Self::Top, "frames") => children(Self::Frame, MAX_FRAMES)?,
                (Self::Frame, "layers") => children(Self::Layer, MAX_LAYERS)?,
                (Self::Top, "behavior" | "zones" | "skeleton") => members.value(&key, METADATA)?,
                (Self::Top, "size" | "palette") => {
                    members.value(&key, Tree::of_at_most(4 * MAX_COLOURS))?
                }
                (Self::Frame | Self::Layer, "voxels") => {
                    let rows =
                        members.value(&key, RowsReader(Path::Key(members.path(), "voxels")))?;
                    Value::Elided(Kind::Array, part.rows.insert(rows).len())
                }
                _ => members.value(&key, Skip)?,
            };
            key.store(&mut fields, (key.name.clone(), value));
        }
        Ok(Part { value: Value::Object(fields), ..part })
    }
}

struct Children {
    level: Level,
    most: usize,
}

impl<'de> Reader<'de> for Children {
    type Output = (Value<'de>, Vec<Part<'de>>);

    fn other(self, value: Value<'de>) -> Self::Output {
        (value, Vec::new())
    }

    fn array<A: SeqAccess<'de>>(
        self,
        mut items: Items<'_, 'de, A>,
    ) -> Result<Self::Output, A::Error> {
        let mut children = Vec::new();
        while let Some(child) = items.next(self.level)? {
            if children.len() == self.most {
                return Ok((items.skip_rest()?, children));
            }
            children.push(child);
        }
        Ok((Value::Elided(Kind::Array, children.len()), children))
    }
}
