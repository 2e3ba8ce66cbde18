//! Compiles one frame of a document.

use super::Part;
use super::read::exactly;
use crate::blueprint::grid::Rows;
use crate::blueprint::limits::{FRAME_MS, MAX_LAYERS, MAX_NAME};
use crate::blueprint::{Frame, Grid, Layer, Size};
use crate::json::{Node, Object, Path};
use crate::{Defect, Problems, Scope, rules};

/// What is known of the document that a frame belongs to.
pub(super) struct Canvas {
    pub size: Option<Size>,
    pub colours: Option<usize>,
    pub layered: bool,
}

impl Canvas {
    pub fn frame(&self, part: Part<'_>, path: Path<'_>, problems: &Problems) -> Option<Frame> {
        problems.checking(Scope::Frames);
        let frame = Node::new(&part.value, path, &rules::FRAME_GRID, problems).closed(&[
            "duration_ms",
            "voxels",
            "voxels_b64",
            "layers",
            "activeLayer",
        ])?;
        frame.under(&rules::FRAME_DURATION).optional("duration_ms", |node| exactly(node, FRAME_MS));
        let supplied = one_of(frame, &["voxels", "voxels_b64", "layers"])?;

        let layer_count = match frame.get("layers") {
            Some(layers) => {
                problems.checking(Scope::Layers);
                layers
                    .under(&rules::LAYER_COUNT)
                    .count(1..=MAX_LAYERS)
                    .filter(|&count| count > 0)?
            }
            None => 1,
        };
        let active = frame
            .under(&rules::LAYER_ACTIVE)
            .nullable("activeLayer", |node| node.reference("the frame", layer_count, "layer"));
        if supplied != "layers" {
            let mut flat = Frame::flat(self.grid(frame, part.rows)?);
            if self.layered {
                flat.imply_layer();
            }
            return Some(flat);
        }

        let path = Path::Key(&path, "layers");
        let layers: Vec<_> = (part.children.into_iter().enumerate())
            .map(|(index, layer)| self.layer(layer, Path::Index(&path, index), problems))
            .collect();
        let layers = layers
            .into_iter()
            .collect::<Option<Vec<_>>>()
            .filter(|kept| kept.len() == layer_count)?;
        let grid = Layer::composite(self.size?.volume(), &layers);
        Some(Frame::from_checked(grid, layers, active?.unwrap_or_default()))
    }

    fn layer(&self, part: Part<'_>, path: Path<'_>, problems: &Problems) -> Option<Layer> {
        let layer = Node::new(&part.value, path, &rules::FRAME_GRID, problems).closed(&[
            "name",
            "visible",
            "voxels",
            "voxels_b64",
        ])?;
        let name = layer.under(&rules::LAYER_NAME).field("name", |node| node.text(0..=MAX_NAME));
        let visible = layer.under(&rules::LAYER_VISIBLE).field("visible", |node| node.boolean());
        one_of(layer, &["voxels", "voxels_b64"])?;
        let grid = self.grid(layer, part.rows)?;
        Some(Layer { name: name?.to_owned(), visible: visible?, grid })
    }

    fn grid(&self, owner: Object<'_, '_>, rows: Option<Rows>) -> Option<Grid> {
        if let Some(rows) = rows {
            let path = Path::Key(owner.path(), "voxels");
            return rows.into_grid(self.size, self.colours, path, owner.problems());
        }
        let dense = owner.get("voxels_b64")?;
        let grid = Grid::from_base64(dense.under(&rules::GRID_LENGTH), self.size)?;
        match (grid.max_index(), self.colours) {
            (index, Some(colours)) if usize::from(index) >= colours => dense
                .under(&rules::GRID_PALETTE_INDEX)
                .refuse(|_| Defect::PaletteIndex { index, colours }),
            _ => Some(grid),
        }
    }
}

/// Expects exactly one of `keys`, and returns it.
fn one_of(object: Object<'_, '_>, keys: &'static [&'static str]) -> Option<&'static str> {
    let mut supplied = keys.iter().copied().filter(|key| object.get(key).is_some());
    match supplied.clone().count() {
        1 => supplied.next(),
        _ => object.refuse(|field| Defect::Alternatives { field, found: supplied.collect(), keys }),
    }
}
