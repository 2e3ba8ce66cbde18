//! Binary sources, and the geometry that any container yields.

use patvox_codec::blueprint::{self, Geometry, Inspection, Measures};
use patvox_codec::{Defect, Problem, rules};

use crate::allocation::Cap;
use crate::generate::{Expected, LayeredSource};
use crate::reference::{self, Blueprint, Frame, Layer};

/// Checks the reading of any bytes, and returns their problems.
pub fn bytes(bytes: &[u8]) -> Vec<Problem> {
    let inspection = Cap::SOURCE.around(bytes.len(), || blueprint::read_source(bytes));
    let problems = super::reportable(&inspection.problems);
    for problem in &problems {
        points_at_the_fault(problem, bytes);
    }
    assert_eq!(inspection.measures.source_bytes, Some(bytes.len() as u64));
    let is_over = |problem: &Problem| matches!(problem.defect, Defect::OverBudget { .. });
    assert_eq!(inspection.decodes, problems.iter().all(|each| !each.is_error() || is_over(each)));

    match reference::source::decode(bytes) {
        Some(model) => {
            assert!(!inspection.problems.has_errors(), "a valid source was refused: {problems:?}");
            let canonical = has_model(&inspection, &model);
            assert_eq!(canonical == bytes, problems.is_empty(), "only a canonical source survives");
            let again = Cap::SOURCE.around(canonical.len(), || blueprint::read_source(&canonical));
            assert_eq!(again.geometry, inspection.geometry, "canonicalising changed the geometry");
            assert_eq!(again.problems.into_vec(), [], "the canonical source has problems");
        }
        None => {
            assert!(inspection.problems.has_errors(), "the reference refuses this source");
            assert_eq!(inspection.geometry, None);
        }
    }
    problems
}

pub fn layered(source: &LayeredSource) {
    let problems = bytes(&source.bytes);
    let found = Vec::from_iter(
        problems.iter().map(|each| (each.rule.id, each.location.offset, each.count)),
    );
    match source.expected {
        Expected::Nothing => assert_eq!(found, []),
        Expected::Only { rule, offset } => assert_eq!(found, [(rule.id, Some(offset), 1)]),
        Expected::Unknown => {}
    }
}

fn points_at_the_fault(problem: &Problem, bytes: &[u8]) {
    let Some(offset) = problem.location.offset else {
        return assert_eq!(problem.rule, &rules::BUDGET_DECODED, "only a sum has no offset");
    };
    let holds = match (&problem.defect, &bytes[offset..]) {
        (&Defect::Truncated { needed, left, .. }, rest) => left == rest.len() && needed > left,
        (&Defect::TrailingData { bytes, .. }, rest) => bytes == rest.len(),
        (&Defect::OutOfRange { found, .. }, &[low, ..]) => found as usize % 256 == usize::from(low),
        (&Defect::PaletteIndex { index, .. }, &[byte, ..]) => index == byte,
        (Defect::SplitRun, &[len, index, _, next, ..]) => len < 255 && index == next,
        _ => true,
    };
    assert!(holds, "the bytes at its offset do not bear it out: {problem:?}");
}

/// Checks an inspection's geometry and figures against `model`, and returns its canonical source.
pub(super) fn has_model(inspection: &Inspection, model: &Blueprint) -> Vec<u8> {
    let geometry = inspection.geometry.as_ref().expect("valid geometry is kept");
    assert!(inspection.decodes);
    assert_eq!(&expand(geometry), model);
    let canonical = geometry.to_source();
    assert_eq!(canonical, reference::source::encode(model), "the canonical source");
    assert_eq!(geometry.source_len(), canonical.len());

    let layers = || model.frames.iter().map(|frame| frame.layers.len());
    let cells = (model.frames.len() + layers().sum::<usize>()) * model.frames[0].cells.len();
    let expected = Measures {
        size: Some(geometry.size()),
        frames: Some(model.frames.len()),
        layers: layers().max(),
        decoded_bytes: Some(cells as u64),
        ..inspection.measures
    };
    assert_eq!(inspection.measures, expected);
    assert_eq!(rebuild(geometry).as_ref(), Ok(geometry), "built again from its parts");
    canonical
}

fn expand(geometry: &Geometry) -> Blueprint {
    let layer = |layer: &blueprint::Layer| Layer {
        name: layer.name.clone(),
        visible: layer.visible,
        cells: layer.grid.to_cells(),
    };
    let frame = |frame: &blueprint::Frame| Frame {
        cells: frame.grid().to_cells(),
        layers: frame.layers().iter().map(layer).collect(),
        active_layer: frame.active_layer(),
    };
    Blueprint {
        size: geometry.size().sides(),
        palette: geometry.palette().iter().map(|colour| colour.0).collect(),
        rotations: geometry.rotations() as u8,
        frames: geometry.frames().iter().map(frame).collect(),
    }
}

/// The readers skip the public constructors, which must accept whatever the readers do.
fn rebuild(geometry: &Geometry) -> Result<Geometry, blueprint::GeometryError> {
    let frames = geometry.frames().iter().map(|frame| match frame.layers() {
        [] => Ok(blueprint::Frame::flat(frame.grid().clone())),
        layers => blueprint::Frame::layered(layers.to_vec(), frame.active_layer()),
    });
    let frames = frames.collect::<Result<_, _>>()?;
    Geometry::new(geometry.size(), geometry.palette().to_vec(), geometry.rotations(), frames)
}
