//! Compiles one frame of a document.

use super::Part;
use crate::blueprint::grid::Rows;
use crate::blueprint::limits::{FRAME_MS, MAX_LAYERS, MAX_NAME};
use crate::blueprint::{Frame, Grid, Layer, Size};
use crate::json::{Node, Object, Path};
use crate::{Defect, Problems, Scope, rules};

const GRID_KEYS: &[&str] = &["voxels", "voxels_b64", "layers"];

/// What is known of the document that a frame belongs to.
pub(super) struct Canvas {
    pub size: Option<Size>,
    pub colours: Option<usize>,
    pub layered: bool,
}

impl Canvas {
    pub fn frame(&self, part: Part<'_>, path: Path<'_>, problems: &Problems) -> Option<Frame> {
        problems.checking(Scope::Frames);
        let frame = Node::new(&part.value, path, &rules::FRAME_GRID, problems).closed(
            r#"{"voxels": [[0, 0, 0, 1]]}"#,
            &["duration_ms", "voxels", "voxels_b64", "layers", "activeLayer"],
        )?;
        frame.under(&rules::FRAME_DURATION).optional("duration_ms", |node| node.exactly(FRAME_MS));
        let is_clear = has_one_of(frame, GRID_KEYS);
        let grid = self.grid(frame, part.rows);
        let layer_count = supplied(&frame, "layers").map_or(Some(1), |layers| {
            problems.checking(Scope::Layers);
            layers.under(&rules::LAYER_COUNT).count(1..=MAX_LAYERS).filter(|&count| count > 0)
        })?;
        let active = frame
            .under(&rules::LAYER_ACTIVE)
            .nullable("activeLayer", |node| node.reference("the frame", layer_count, "layer"));
        let path = Path::Key(&path, "layers");
        let layers: Vec<_> = (part.children.into_iter().enumerate())
            .map(|(index, Part { value, rows, .. })| {
                Node::new(&value, Path::Index(&path, index), &rules::FRAME_GRID, problems)
                    .naming("layer", |layer| self.layer(layer, rows))
            })
            .collect();
        is_clear.then_some(())?;

        if layers.is_empty() {
            let mut flat = Frame::flat(grid?);
            if self.layered {
                flat.imply_layer();
            }
            return Some(flat);
        }
        let layers = layers
            .into_iter()
            .collect::<Option<Vec<_>>>()
            .filter(|kept| kept.len() == layer_count)?;
        let grid = Layer::composite(self.size?.volume(), &layers);
        Some(Frame::from_checked(grid, layers, active?.unwrap_or_default()))
    }

    fn layer(&self, node: Node<'_, '_>, rows: Option<Rows>) -> Option<Layer> {
        let layer = node.closed(
            r#"{"name": "lid", "visible": true, "voxels": []}"#,
            &["name", "visible", "voxels", "voxels_b64"],
        )?;
        let name = layer.under(&rules::LAYER_NAME).field("name", |node| node.text(0..=MAX_NAME));
        let visible = layer.under(&rules::LAYER_VISIBLE).field("visible", |node| node.boolean());
        let is_clear = has_one_of(layer, &["voxels", "voxels_b64"]);
        let grid = self.grid(layer, rows).filter(|_| is_clear)?;
        Some(Layer { name: name?.to_owned(), visible: visible?, grid })
    }

    /// Checks both forms if both are there.
    fn grid(&self, owner: Object<'_, '_>, rows: Option<Rows>) -> Option<Grid> {
        let sparse = supplied(&owner, "voxels").zip(rows).and_then(|(node, rows)| {
            rows.into_grid(self.size, self.colours, *node.path(), node.problems())
        });
        sparse.or(supplied(&owner, "voxels_b64").and_then(|node| self.dense_grid(node)))
    }

    fn dense_grid(&self, dense: Node<'_, '_>) -> Option<Grid> {
        let grid = Grid::from_base64(dense.under(&rules::GRID_LENGTH), self.size)?;
        let Some(colours) = self.colours else { return Some(grid) };
        dense.problems().checking(Scope::Indices);
        match grid.max_index() {
            index if usize::from(index) < colours => Some(grid),
            index => dense
                .under(&rules::GRID_PALETTE_INDEX)
                .refuse(|_| Defect::PaletteIndex { index, colours }),
        }
    }
}

/// The value of one of the [`GRID_KEYS`]. Beside another, a null is only a surplus key.
fn supplied<'v, 'o>(owner: &'o Object<'v, '_>, key: &str) -> Option<Node<'v, 'o>> {
    let is_alone = GRID_KEYS.iter().all(|other| *other == key || owner.get(other).is_none());
    if is_alone { owner.get(key) } else { owner.non_null(key) }
}

/// Expects exactly one of `keys`.
fn has_one_of(object: Object<'_, '_>, keys: &'static [&'static str]) -> bool {
    let supplied = || keys.iter().copied().filter(|key| object.get(key).is_some());
    let is_one = supplied().count() == 1;
    if !is_one {
        object.report(|field| Defect::Alternatives { field, found: supplied().collect(), keys });
    }
    is_one
}
