//! Checks a document's format, canvas and palette, and compiles its frames.

use super::frames::Canvas;
use super::{FORMAT, KEYS, Part, VERSION};
use crate::blueprint::assembly::{Keep, assemble};
use crate::blueprint::details::stray_key;
use crate::blueprint::inspection::Voxels;
use crate::blueprint::limits::{MAX_COLOURS, MAX_FRAMES, MAX_SIDE};
use crate::blueprint::{
    Budget, Frame, Geometry, Inspection, Measures, Rgb, Rotations, Size, budget, source,
};
use crate::json::{Node, Object, Path};
use crate::{Problems, Scope, rules};

const FRAMES: Path<'_> = Path::Key(&Path::Root, "frames");

pub(in crate::blueprint) fn inspect(
    top: Object<'_, '_>,
    frames: Vec<Part<'_>>,
    keep: Keep,
) -> Voxels {
    top.problems().checking(Scope::Document);
    top.close_explaining(KEYS, stray_key);
    top.field("format", |node| node.choice(&[(FORMAT, ())]));
    top.field("version", |node| node.exactly(VERSION.into()));

    // The geometry's problems are kept apart, to tell whether it decodes.
    let problems = Problems::default();
    let geometry = Node::new(top.value(), Path::Root, &rules::BLUEPRINT_FORMAT, &problems).object();
    let mut voxels =
        geometry.map(|geometry| read(geometry, frames, keep, top.problems())).unwrap_or_default();
    voxels.inspection.decodes = !problems.has_errors();
    // Spare bits are the one error that leaves no doubt about the voxels.
    voxels
        .inspection
        .geometry
        .take_if(|_| problems.has_errors_besides(&rules::BLUEPRINT_TRAILING_BITS));
    voxels.inspection.problems = problems;
    voxels
}

fn read(top: Object<'_, '_>, frames: Vec<Part<'_>>, keep: Keep, budgets: &Problems) -> Voxels {
    top.problems().checking(Scope::Header);
    let size = top.under(&rules::BLUEPRINT_SIZE).field("size", read_size);
    let palette = top.under(&rules::BLUEPRINT_PALETTE).field("palette", |node| {
        node.list(1..=MAX_COLOURS, |colour| {
            Rgb::parse(colour.string()?).or_else(|| colour.unexpected("a colour written #RRGGBB"))
        })
    });
    let colours = top.get("palette").map(|node| node.value().items().len());
    let colours = colours.filter(|colours| (1..=MAX_COLOURS).contains(colours));
    let rotations = top.under(&rules::BLUEPRINT_ROTATIONS).field("rotations", |node| {
        Rotations::from_count(node.number()?).or_else(|| node.unexpected(Rotations::EXPECTED))
    });
    let count = top.under(&rules::FRAME_COUNT).field("frames", |node| node.count(1..=MAX_FRAMES));
    let whole = count.is_some_and(|count| count == frames.len() && count > 0)
        && frames.iter().all(Part::has_all_layers);

    let layered = frames.iter().any(|frame| !frame.children.is_empty());
    let layer_counts = || frames.iter().map(|frame| frame.children.len().max(layered.into()));
    let grids = frames.len() + layer_counts().sum::<usize>();
    let decoded_bytes = size.map(|size| grids as u64 * size.volume() as u64);
    let fits = size.zip(decoded_bytes).is_some_and(|(size, bytes)| {
        Budget::Decoded.admits(bytes, budgets, || {
            let layers = Vec::from_iter(frames.iter().map(|frame| frame.children.len()));
            (budget::decoded_cause(size, &layers), FRAMES.location())
        })
    });
    let layer_names = layer_names(&frames, layered).filter(|_| whole);
    let layers = layer_counts().max().filter(|_| whole);

    let canvas = Canvas { size, colours, layered };
    let input_bytes = frames.iter().map(Part::grid_bytes).sum();
    let build =
        |index, part, problems: &_| canvas.frame(part, Path::Index(&FRAMES, index), problems);
    let room = keep.room(fits);
    let assembly = assemble(frames, input_bytes, room, top.problems(), build);
    let source_bytes = assembly.source_bytes.zip(colours).filter(|_| whole);
    let source_bytes = source_bytes.map(|(frames, colours)| {
        let bytes = frames.iter().sum::<u64>() + source::fixed_len(colours, layered) as u64;
        let explain = || (budget::source_cause(&frames, layered), FRAMES.location());
        Budget::Source.admits(bytes, budgets, explain);
        bytes
    });

    let geometry = || {
        let frames = assembly.frames.filter(|_| source_bytes.is_some_and(|bytes| bytes <= room))?;
        Some(Geometry { size: size?, palette: palette?, rotations: rotations?, frames })
    };
    let measures = Measures {
        size,
        frames: count,
        layers,
        source_bytes,
        decoded_bytes: decoded_bytes.filter(|&bytes| whole || bytes > Budget::Decoded.limit()),
        ..Measures::default()
    };
    let inspection = Inspection { measures, geometry: geometry(), ..Inspection::default() };
    Voxels { inspection, layer_names }
}

fn read_size(node: Node<'_, '_>) -> Option<Size> {
    let size = node.closed(r#"{"x": 32, "y": 32, "z": 32}"#, &["x", "y", "z"])?;
    let [x, y, z] =
        ["x", "y", "z"].map(|axis| size.field(axis, |side| side.integer(1..=MAX_SIDE as i64)));
    Size::new(x? as usize, y? as usize, z? as usize)
}

fn layer_names(frames: &[Part<'_>], layered: bool) -> Option<Vec<String>> {
    let mut names = Vec::new();
    for frame in frames {
        if layered && frame.children.is_empty() {
            names.push(Frame::IMPLIED_LAYER.to_owned());
        }
        for layer in &frame.children {
            names.push(layer.value.get("name")?.as_str()?.to_owned());
        }
    }
    Some(names)
}
