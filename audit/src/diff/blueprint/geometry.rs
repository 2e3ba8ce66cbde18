//! Compares what two blueprints draw, and the layers that it is made of.

use std::collections::BTreeSet;

use patvox_codec::Quoted;
use patvox_codec::blueprint::{Frame, Geometry, Grid, Layer, Rgb};

use crate::change::{Change, ChangeKind, Impact};
use crate::output::Counted;

pub(super) fn compare(old: &Geometry, new: &Geometry) -> Vec<Change> {
    let mut changes = Vec::new();
    let mut figure = |name, read: fn(&Geometry) -> String| {
        let (before, after) = (read(old), read(new));
        if before != after {
            changes.push(
                Change::new(ChangeKind::ImageChanged, format!("{name}: {before} -> {after}"))
                    .values(before, after),
            );
        }
    };
    figure("size", |geometry| geometry.size().to_string());
    figure("frames", |geometry| geometry.frames().len().to_string());
    figure("rotations", |geometry| (geometry.rotations() as u8).to_string());

    let geometries = [old, new];
    let frames = old.frames().iter().zip(new.frames()).filter(|_| old.size() == new.size());
    let (mut edited, mut recoloured, mut layers_changed) = (Vec::new(), false, Vec::new());
    for (index, (before, after)) in frames.enumerate() {
        let drawn = Difference::of([before.grid(), after.grid()], geometries);
        edited.extend((drawn.edited > 0).then_some((index, drawn.edited)));
        recoloured |= drawn.recoloured;
        layers_changed.extend(compare_layers([before, after], geometries, drawn.is_any()));
    }
    if let Some((first, _)) = edited.first() {
        let voxels = Counted(edited.iter().map(|(_, voxels)| voxels).sum::<usize>(), "voxel");
        let detail = format!(
            "{voxels} changed in {}, starting with frame {first}",
            Counted(edited.len(), "frame")
        );
        changes.push(Change::new(ChangeKind::ImageChanged, detail));
    }
    if old.palette() != new.palette() {
        let all_compared = old.size() == new.size() && old.frames().len() == new.frames().len();
        let [before, after] = geometries.map(|geometry| {
            Vec::from_iter(geometry.palette().iter().map(Rgb::to_string)).join(" ")
        });
        let change = if recoloured || !edited.is_empty() || !all_compared {
            Change::new(ChangeKind::PaletteChanged, describe_palettes(old.palette(), new.palette()))
        } else {
            Change::new(
                ChangeKind::ReEncoded,
                "another palette, in which all that is drawn has the same colour",
            )
        };
        changes.push(change.values(before, after));
    }
    match (lost_layers(old, new), layers_changed.iter().max()) {
        (Some(lost), _) => changes.push(lost),
        (None, Some(&impact)) => {
            let detail = format!(
                "the layers of {} changed in ways that are not drawn",
                Counted(layers_changed.len(), "frame")
            );
            changes.push(Change::new(ChangeKind::MetadataChanged, detail).with_impact(impact));
        }
        (None, None) => {}
    }
    changes
}

/// Layers are lost if the blueprint has fewer names for them than it had. One that was only
/// renamed is still there.
fn lost_layers(old: &Geometry, new: &Geometry) -> Option<Change> {
    let [before, after] = [old, new].map(|geometry| {
        BTreeSet::from_iter(
            geometry.frames().iter().flat_map(Frame::layers).map(|layer| layer.name.as_str()),
        )
    });
    let [was, is] =
        [old, new].map(|geometry| geometry.frames().iter().map(|frame| frame.layers().len()).max());
    let was_flat = was <= Some(1) && before.iter().all(|&name| name == Frame::IMPLIED_LAYER);
    let names = Vec::from_iter(before.difference(&after).map(|name| Quoted(name).to_string()));
    let detail = match names.join(", ") {
        _ if was_flat => return None,
        names if after.len() < before.len() => format!("these layers are gone: {names}"),
        _ if is < was => {
            format!("a frame has at most {} now, down from {}", Counted(is?, "layer"), was?)
        }
        _ => return None,
    };
    Some(Change::new(ChangeKind::AuthoringLost, detail))
}

/// The impact of any difference in two frames' layers that a change in what is drawn does not
/// explain. Clicks and clips find a visible layer by its name, so only hidden ones are harmless.
fn compare_layers(
    [old, new]: [&Frame; 2],
    geometries: [&Geometry; 2],
    is_redrawn: bool,
) -> Option<Impact> {
    let differ = |(old, new): (&Layer, &Layer), is_explained: bool| {
        old.name != new.name
            || !is_explained && Difference::of([&old.grid, &new.grid], geometries).is_any()
    };
    let any_differ = |visible: bool| {
        let [before, after] = [old, new]
            .map(|frame| frame.layers().iter().filter(move |layer| layer.visible == visible));
        let is_explained = visible && is_redrawn;
        before.clone().count() != after.clone().count()
            || before.zip(after).any(|pair| differ(pair, is_explained))
    };
    if any_differ(true) {
        return Some(Impact::Visible);
    }
    (any_differ(false) || old.active_layer() != new.active_layer()).then_some(Impact::None)
}

fn describe_palettes(old: &[Rgb], new: &[Rgb]) -> String {
    let mut differing = old.iter().zip(new).enumerate().filter(|(_, (old, new))| old != new);
    let first =
        differing.next().map(|(index, (old, new))| format!("palette[{index}]: {old} -> {new}"));
    let more =
        Some(differing.count()).filter(|&more| more > 0).map(|more| format!("{more} more changed"));
    let resized =
        (old.len() != new.len()).then(|| format!("colours: {} -> {}", old.len(), new.len()));
    Vec::from_iter([first, more, resized].into_iter().flatten()).join("; ")
}

/// How one grid looks different.
struct Difference {
    /// The cells that have another index, and look different for it.
    edited: usize,
    /// Whether a cell looks different only because the palette does.
    recoloured: bool,
}

impl Difference {
    fn is_any(&self) -> bool {
        self.edited > 0 || self.recoloured
    }

    fn of([old, new]: [&Grid; 2], [was, is]: [&Geometry; 2]) -> Self {
        let mut difference = Self { edited: 0, recoloured: false };
        if old == new && was.palette() == is.palette() {
            return difference;
        }
        for (cells, before, after) in
            old.overlaps(new).filter(|&(_, before, after)| was.colour(before) != is.colour(after))
        {
            if before == after {
                difference.recoloured = true;
            } else {
                difference.edited += cells.len();
            }
        }
        difference
    }
}
