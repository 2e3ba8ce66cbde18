//! Checks the grids of a source, and its composites against its layers.

use super::cursor::{At, Cursor};
use super::layout::{self, RawFrame};
use crate::blueprint::assembly::{Keep, assemble};
use crate::blueprint::inspection::Voxels;
use crate::blueprint::{
    Budget, Container, Frame, Geometry, Grid, Inspection, Layer, Measures, RleError, Size, budget,
};
use crate::problem::wording::Entry;
use crate::{Defect, Location, Problems, Scope, rules};

pub(in crate::blueprint) fn inspect(bytes: &[u8], keep: Keep) -> Voxels {
    let source_bytes = bytes.len() as u64;
    let mut voxels = Voxels::default();
    voxels.inspection.container = Some(Container::Source);
    voxels.inspection.measures.source_bytes = Some(source_bytes);
    voxels.inspection.problems.checking(Scope::Source);

    // Budgets are kept apart until the end, since they say nothing about whether it decodes.
    let budgets = Problems::default();
    let explain = || (source_cause(bytes), Location::at_offset(Budget::Source.limit() as usize));
    Budget::Source.admits(source_bytes, &budgets, explain);
    let geometry = read(bytes, keep, &mut voxels, &budgets);

    let Inspection { problems, decodes, .. } = &mut voxels.inspection;
    *decodes = !problems.has_errors();
    problems.absorb(budgets);
    voxels.inspection.geometry = geometry.filter(|_| voxels.inspection.decodes);
    voxels
}

/// Weighs the frames of a source that is over its budget, as far as they can be told apart.
fn source_cause(bytes: &[u8]) -> String {
    let (ignored, mut frames) = (Problems::default(), Vec::new());
    let mut cursor = Cursor::new(bytes, &ignored);
    if let Some(header) = layout::read_header(&mut cursor) {
        layout::read_body(&mut cursor, header.frames, &mut frames);
    }
    let weights = frames.iter().map(|frame| {
        let layers = frame.layers.iter().flatten().map(|layer| layer.rle);
        layers.chain([frame.rle]).map(|rle| rle.value.len() as u64).sum()
    });
    let is_layered = frames.iter().any(|frame| frame.layers.is_some());
    budget::source_cause(&Vec::from_iter(weights), is_layered)
}

fn read(bytes: &[u8], keep: Keep, voxels: &mut Voxels, budgets: &Problems) -> Option<Geometry> {
    let Inspection { problems, measures, .. } = &mut voxels.inspection;
    let mut cursor = Cursor::new(bytes, problems);
    let header = layout::read_header(&mut cursor)?;
    *measures = Measures { size: header.size, frames: Some(header.frames), ..*measures };

    let mut frames = Vec::new();
    let whole = layout::read_body(&mut cursor, header.frames, &mut frames).is_some();
    let layers = || frames.iter().map(|frame| frame.layers.as_deref().unwrap_or_default());
    if whole {
        measures.layers = layers().map(<[_]>::len).max();
        voxels.layer_names =
            layers().flatten().map(|layer| layer.name.map(str::to_owned)).collect();
    }

    let canvas = Canvas { size: header.size?, colours: header.palette.len() };
    let grids = header.frames + layers().map(<[_]>::len).sum::<usize>();
    let decoded_bytes = grids as u64 * canvas.size.volume() as u64;
    let fits = Budget::Decoded.admits(decoded_bytes, budgets, || {
        let layers = Vec::from_iter(layers().map(<[_]>::len));
        (budget::decoded_cause(canvas.size, &layers), Location::default())
    });
    measures.decoded_bytes = (whole || !fits).then_some(decoded_bytes);

    problems.checking(Scope::Frames);
    problems.checking(Scope::Runs);
    let build = |index, frame, problems: &_| canvas.frame(index, frame, problems);
    let frames = assemble(frames, bytes.len(), keep.room(fits), problems, build).frames?;
    Some(Geometry {
        size: canvas.size,
        palette: header.palette,
        rotations: header.rotations?,
        frames,
    })
}

struct Canvas {
    size: Size,
    colours: usize,
}

impl Canvas {
    fn frame(&self, index: usize, raw: RawFrame<'_>, problems: &Problems) -> Option<Frame> {
        let grid = self.grid(raw.rle, problems);
        let Some(raw_layers) = raw.layers else { return grid.map(Frame::flat) };
        let layers: Vec<_> = raw_layers
            .iter()
            .enumerate()
            .map(|(position, layer)| {
                let owner =
                    || Entry { noun: "layer", position, name: layer.name, id: None }.to_string();
                let grid = problems.within(owner, |problems| self.grid(layer.rle, problems))?;
                // A bad name has been reported, and is no reason not to check the composite.
                let name = layer.name.unwrap_or_default().to_owned();
                Some(Layer { name, visible: layer.visible?, grid })
            })
            .collect();
        let (grid, layers) = (grid?, layers.into_iter().collect::<Option<Vec<_>>>()?);

        problems.checking(Scope::Composite);
        let shown = Layer::composite(grid.volume(), &layers);
        if shown != grid {
            problems.report(&rules::SOURCE_COMPOSITE, || {
                let first = grid.differences(&shown).next().unwrap_or_default().start;
                let defect = Defect::Composite { frame: index, cell: self.size.cell(first) };
                (defect, Location::at_offset(raw.rle.offset))
            });
            return None;
        }
        Some(Frame::from_checked(grid, layers, raw.active_layer))
    }

    fn grid(&self, rle: At<&[u8]>, problems: &Problems) -> Option<Grid> {
        let at = |offset| Location::at_offset(rle.offset + offset);
        problems.checking(Scope::GridLength);
        let (grid, is_split) = Grid::read_rle(rle.value, self.size.volume())
            .inspect_err(|&error| {
                let (rule, offset) = match error {
                    RleError::OddLength(len) => (&rules::SOURCE_RLE, len - 1),
                    RleError::EmptyRun { offset } => (&rules::SOURCE_RLE, offset),
                    RleError::WrongVolume { .. } => (&rules::GRID_LENGTH, 0),
                };
                problems.report(rule, || (Defect::Rle(error), at(offset)));
            })
            .ok()?;
        if is_split {
            problems.report(&rules::SOURCE_SPLIT_RUNS, || {
                let same = grid.as_rle().iter().zip(rle.value).take_while(|(a, b)| a == b).count();
                (Defect::SplitRun, at(same))
            });
        }
        problems.checking(Scope::Indices);
        let (index, colours) = (grid.max_index(), self.colours);
        if usize::from(index) >= colours {
            problems.report(&rules::GRID_PALETTE_INDEX, || {
                let runs_before = rle.value.chunks(2).take_while(|run| run[1] != index).count();
                (Defect::PaletteIndex { index, colours }, at(2 * runs_before + 1))
            });
            return None;
        }
        Some(grid)
    }
}
