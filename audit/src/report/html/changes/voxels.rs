//! Compares two blueprints frame by frame, and turns each frame to face what changed.

use std::cmp::Reverse;

use patvox_codec::Quoted;
use patvox_codec::blueprint::{Frame, Geometry, Grid};

use super::angle::Angle;
use super::comparison::{Comparison, Key, Mark, Scene};
use crate::draw::View;
use crate::output::Counted;
use crate::report::html::region::Region;
use crate::report::html::thumbnail::{Thumbnail, zoom_for};

/// The frames with the most changes are drawn, and the others are named.
const MOST_SCENES: usize = 6;
/// Below this zoom a single voxel is hard to see, so a small change also gets a close-up.
const CLEAR_ZOOM: f32 = 3.0;
const CLOSE_UP_MARGIN: usize = 4;

/// The same frame of two blueprints. One of them may not have it.
#[derive(Clone, Copy)]
struct Pair<'a> {
    sides: [&'a Geometry; 2],
    frame: usize,
}

/// What happened in one frame.
struct Edit<'a> {
    pair: Pair<'a>,
    /// Around the voxels of both sides.
    whole: Region,
    /// Around those that changed.
    changed: Region,
    /// How many were added, removed and recoloured.
    counts: [usize; 3],
}

/// `None` if every frame looks the same.
pub(super) fn compare(sides: [&Geometry; 2]) -> Option<Comparison> {
    let frames = sides[0].frames().len().max(sides[1].frames().len());
    let mut edits = Vec::from_iter((0..frames).filter_map(|frame| Pair { sides, frame }.edit()));
    edits.sort_by_key(|edit| Reverse(edit.voxels()));
    let mut undrawn = edits.split_off(edits.len().min(MOST_SCENES));
    for edits in [&mut edits, &mut undrawn] {
        edits.sort_by_key(|edit| edit.pair.frame);
    }
    let named =
        |edit: &Edit<'_>| format!("{} ({})", edit.pair.frame, Counted(edit.voxels(), "voxel"));
    let rest = Vec::from_iter(undrawn.iter().map(named)).join(", ");
    (!edits.is_empty()).then(|| Comparison {
        scenes: edits.iter().flat_map(Edit::scenes).collect(),
        rest: (!rest.is_empty()).then(|| format!("Other frames that differ: {rest}.")),
    })
}

impl<'a> Pair<'a> {
    fn frames(self) -> [Option<&'a Frame>; 2] {
        self.sides.map(|geometry| geometry.frames().get(self.frame))
    }

    fn grids(self) -> [Option<&'a Grid>; 2] {
        self.frames().map(|frame| frame.map(Frame::grid))
    }

    /// The cells of a region in a grid of each side.
    fn cells(self, grids: [Option<&Grid>; 2], region: Region) -> [Vec<u8>; 2] {
        [0, 1].map(|side| match grids[side] {
            Some(grid) => region.cells(self.sides[side].size(), grid),
            None => vec![0; region.size().volume()],
        })
    }

    fn marks(self, [old, new]: &[Vec<u8>; 2]) -> Vec<Mark> {
        let [was, is] = self.sides;
        old.iter().zip(new).map(|(&old, &new)| Mark::of(was.colour(old), is.colour(new))).collect()
    }

    fn edit(self) -> Option<Edit<'a>> {
        let ([old, new], grids) = (self.sides, self.grids());
        if (old.size(), old.palette(), grids[0]) == (new.size(), new.palette(), grids[1]) {
            return None;
        }
        let regions = [0, 1].map(|side| Region::around(self.sides[side].size(), grids[side]?));
        let whole = regions.into_iter().flatten().reduce(Region::union)?;
        let marks = self.marks(&self.cells(grids, whole));
        let changes = marks.iter().enumerate().filter(|(_, mark)| mark.is_change());
        let changed =
            changes.map(|(at, _)| Region::of_cell(whole.cell(at))).reduce(Region::union)?;
        let counts = [Mark::Gained, Mark::Lost, Mark::Recoloured]
            .map(|counted| marks.iter().filter(|&&mark| mark == counted).count());
        Some(Edit { pair: self, whole, changed, counts })
    }

    fn scene(self, region: Region, heading: &str) -> (Scene, f32) {
        let cells = self.cells(self.grids(), region);
        let angle = Angle::facing_changes(region, &self.marks(&cells));
        let Angle { rotation, bounds, .. } = angle;
        let side = |side: usize| {
            let view = View::new(region.size(), &cells[side], rotation);
            let image = view.draw(self.sides[side].palette(), bounds, zoom_for(bounds));
            self.frames()[side].map(|_| (Thumbnail::new("voxels", &image), String::new()))
        };
        let heading = match rotation.degrees() {
            0 => format!("{heading}."),
            degrees => format!("{heading}. Turned {degrees}° to face the change."),
        };
        let (marks, some_are_hidden) = angle.into_picture();
        let difference = Some((Thumbnail::new("voxels", &marks), Key::Voxels { some_are_hidden }));
        (Scene { heading, sides: [0, 1].map(side), difference }, zoom_for(bounds))
    }
}

impl Edit<'_> {
    fn voxels(&self) -> usize {
        self.counts.iter().sum()
    }

    fn scenes(&self) -> impl Iterator<Item = Scene> {
        let (scene, zoom) = self.pair.scene(self.whole, &self.heading());
        let near = self.changed.grown(CLOSE_UP_MARGIN, self.whole);
        let is_lost = zoom < CLEAR_ZOOM && 8 * near.size().volume() < self.whole.size().volume();
        let heading = format!("Frame {}, cut down to {near}", self.pair.frame);
        [scene].into_iter().chain(is_lost.then(|| self.pair.scene(near, &heading).0))
    }

    /// As `Frame 5: 8 voxels removed, in the layer "head", at x 1–2, y 1–2, z 6–7`.
    fn heading(&self) -> String {
        let fate = match self.pair.frames() {
            [None, _] => " is new",
            [_, None] => " is gone",
            _ => "",
        };
        let counts = self.counts.into_iter().zip(["added", "removed", "recoloured"]);
        let mut parts = Vec::from_iter(
            counts
                .filter(|(count, _)| *count > 0)
                .map(|(count, what)| format!("{} {what}", Counted(count, "voxel"))),
        );
        match &Vec::from_iter(self.layers().into_iter().map(|name| Quoted(name).to_string()))[..] {
            [] => {}
            [only] => parts.push(format!("in the layer {only}")),
            [others @ .., last] => {
                parts.push(format!("in the layers {} and {last}", others.join(", ")));
            }
        }
        format!("Frame {}{fate}: {}, at {}", self.pair.frame, parts.join(", "), self.changed)
    }

    /// The visible layers that differ in a cell that changed.
    fn layers(&self) -> Vec<&str> {
        let Self { pair, changed, .. } = *self;
        let layers = pair.frames().map(|frame| {
            Vec::from_iter(frame.into_iter().flat_map(Frame::layers).filter(|layer| layer.visible))
        });
        let mut names = Vec::from_iter(layers.iter().flatten().map(|layer| layer.name.as_str()));
        names.sort_unstable();
        names.dedup();
        let marks = |grids| pair.marks(&pair.cells(grids, changed));
        let drawn = if names.is_empty() { Vec::new() } else { marks(pair.grids()) };
        names.retain(|name| {
            let named = |side: usize| layers[side].iter().find(|layer| layer.name == *name);
            let own = marks([0, 1].map(|side| named(side).map(|layer| &layer.grid)));
            own.iter().zip(&drawn).any(|(own, drawn)| own.is_change() && drawn.is_change())
        });
        names
    }
}
