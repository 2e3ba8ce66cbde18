//! Chooses the side from which the changes to a frame are best seen, and draws them from it.

use std::mem;

use super::comparison::{MARK_COLOURS, Mark};
use crate::draw::{Bounds, Image, Rotation, View};
use crate::report::html::region::Region;
use crate::report::html::thumbnail::zoom_for;

type Pixel = [u32; 2];

/// The marks of a region from one side.
pub(super) struct Angle {
    pub rotation: Rotation,
    pub bounds: Bounds,
    all: Image,
    /// With nothing in front of them.
    changes: Image,
}

impl Angle {
    /// The front, unless another side shows clearly more of the changes.
    pub fn facing_changes(region: Region, marks: &[Mark]) -> Self {
        const NEARLY: f32 = 0.8;
        let cells = [true, false].map(|with_kept| {
            let is_drawn = |mark: Mark| with_kept || mark.is_change();
            Vec::from_iter(marks.iter().map(|&mark| if is_drawn(mark) { mark as u8 } else { 0 }))
        });
        let judged = |rotation| {
            let angle = Self::new(region, &cells, rotation);
            (angle.share_in_sight(), angle)
        };
        let mut chosen = judged(Rotation::None);
        for rotation in [Rotation::Half, Rotation::Quarter, Rotation::ThreeQuarters] {
            if chosen.0 < NEARLY
                && let other = judged(rotation)
                && chosen.0 < NEARLY * other.0
            {
                chosen = other;
            }
        }
        chosen.1
    }

    /// `cells` has all the marks, and then only those of changes.
    fn new(region: Region, cells: &[Vec<u8>; 2], rotation: Rotation) -> Self {
        let views = cells.each_ref().map(|cells| View::new(region.size(), cells, rotation));
        let bounds = views[0].bounds().unwrap_or(Bounds::ONE_VOXEL);
        let [all, changes] = views.map(|view| view.draw(&MARK_COLOURS, bounds, zoom_for(bounds)));
        Self { rotation, bounds, all, changes }
    }

    /// The marks, and whether some change is wholly out of sight. That one shows through as a mesh.
    pub fn into_picture(self) -> (Image, bool) {
        let mut hidden = self.patches();
        hidden.retain(|patch| !patch.iter().any(|&pixel| self.is_in_sight(pixel)));
        let mesh = hidden.iter().flatten().copied().filter(|[x, y]| (x + y) % 2 == 0);
        (self.all.beneath(&self.changes, mesh), !hidden.is_empty())
    }

    fn changed_pixels(&self) -> impl Iterator<Item = Pixel> {
        let [width, height] = self.changes.size();
        let pixels = (0..height).flat_map(move |y| (0..width).map(move |x| [x, y]));
        pixels.filter(|&[x, y]| self.changes.colour(x, y).is_some())
    }

    fn is_in_sight(&self, [x, y]: Pixel) -> bool {
        self.all.colour(x, y) == self.changes.colour(x, y)
    }

    fn share_in_sight(&self) -> f32 {
        let seen = self.changed_pixels().filter(|&pixel| self.is_in_sight(pixel)).count();
        seen as f32 / self.changed_pixels().count().max(1) as f32
    }

    /// The changed pixels, in groups that touch.
    fn patches(&self) -> Vec<Vec<Pixel>> {
        let [width, height] = self.changes.size();
        let mut is_taken = vec![false; (width * height) as usize];
        let mut take = |&[x, y]: &Pixel| {
            self.changes.colour(x, y).is_some()
                && !mem::replace(&mut is_taken[(y * width + x) as usize], true)
        };
        let mut patches = Vec::new();
        for start in self.changed_pixels() {
            let (mut patch, mut grown) = (Vec::from_iter(Some(start).filter(&mut take)), 0);
            while let Some(&[x, y]) = patch.get(grown) {
                let beside =
                    [[x + 1, y], [x, y + 1], [x.wrapping_sub(1), y], [x, y.wrapping_sub(1)]];
                patch.extend(beside.into_iter().filter(&mut take));
                grown += 1;
            }
            patches.extend((!patch.is_empty()).then_some(patch));
        }
        patches
    }
}
