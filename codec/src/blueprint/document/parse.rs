//! Parses a blueprint's JSON in one pass, with no tree for its voxels and none past a budget.

use serde::de::{MapAccess, SeqAccess};

use super::lift::{Contents, Lifted};
use crate::blueprint::Budget;
use crate::blueprint::grid::{Rows, RowsReader};
use crate::blueprint::limits::{MAX_COLOURS, MAX_FRAMES, MAX_LAYERS};
use crate::json::{self, Discard, Items, Kind, Members, Path, Reader, Tree, Value};
use crate::{Problems, Text};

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

/// Parses `text`, and lends `inspect` the top-level part, unless it is not JSON.
pub(in crate::blueprint) fn with_parsed<T>(
    text: &Text<'_>,
    inspect: impl FnOnce(Option<Part<'_>>, Problems) -> T,
) -> T {
    if let Some(lifted) = (!text.damaged).then(|| Lifted::from_text(&text.content)).flatten() {
        let problems = Problems::default();
        let top = json::read(
            &lifted.text,
            PartReader { level: Level::Top, lifted: Some(&lifted) },
            &problems,
        );
        // A syntax error has to be found again, at its place in the real text.
        if top.is_some() && lifted.is_all_claimed() {
            return inspect(top, problems);
        }
    }
    let problems = Problems::default();
    inspect(
        json::read_text(text, PartReader { level: Level::Top, lifted: None }, &problems),
        problems,
    )
}

#[derive(Clone, Copy)]
enum Level {
    Top,
    Frame,
    Layer,
}

#[derive(Clone, Copy)]
struct PartReader<'l, 'de> {
    level: Level,
    lifted: Option<&'l Lifted<'de>>,
}

impl<'de> Reader<'de> for PartReader<'_, 'de> {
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
                let (value, children) =
                    members.value(&key, Children { reader: Self { level, ..self }, most })?;
                part.children = children;
                Ok(value)
            };
            let claim = || self.lifted?.claim(&key.name);
            let value = match (self.level, &*key.name) {
                (Level::Top, "frames") => children(Level::Frame, MAX_FRAMES)?,
                (Level::Frame, "layers") => children(Level::Layer, MAX_LAYERS)?,
                (Level::Top, "behavior" | "zones" | "skeleton") => members.value(&key, METADATA)?,
                (Level::Top, "size" | "palette") => {
                    members.value(&key, Tree::of_at_most(4 * MAX_COLOURS))?
                }
                (Level::Frame | Level::Layer, "voxels") => {
                    let (value, rows) =
                        members.value(&key, RowsReader(Path::Key(members.path(), "voxels")))?;
                    part.rows = Some(match claim() {
                        Some(Contents::Rows(lifted)) => lifted,
                        _ => rows,
                    });
                    value
                }
                (Level::Frame | Level::Layer, "voxels_b64")
                | (Level::Top, "voxel_source_b64" | "voxel_binding_b64") => {
                    match (members.value(&key, Discard)?, claim()) {
                        (_, Some(Contents::Base64(lifted))) => Value::String(lifted.into()),
                        (value, _) => value,
                    }
                }
                _ => members.value(&key, Discard)?,
            };
            key.store(&mut fields, |name| (name, value));
        }
        Ok(Part { value: Value::Object(fields), ..part })
    }
}

struct Children<'l, 'de> {
    reader: PartReader<'l, 'de>,
    most: usize,
}

impl<'de> Reader<'de> for Children<'_, 'de> {
    type Output = (Value<'de>, Vec<Part<'de>>);

    fn other(self, value: Value<'de>) -> Self::Output {
        (value, Vec::new())
    }

    fn array<A: SeqAccess<'de>>(
        self,
        mut items: Items<'_, 'de, A>,
    ) -> Result<Self::Output, A::Error> {
        let mut children = Vec::new();
        while let Some(child) = items.next(self.reader)? {
            if children.len() == self.most {
                return Ok((items.skip_rest()?, children));
            }
            children.push(child);
        }
        Ok((Value::Elided(Kind::Array, children.len()), children))
    }
}
