//! Two versions of a picture, and a third that marks where they differ.

use patvox_codec::blueprint::{Frame, Geometry, Rgb, Size};
use patvox_codec::pattern::Pattern;

use super::thumbnail::{Sketch, Thumbnail, framing_for, view_of, window_for};
use crate::check::{Content, PatternContent};
use crate::draw::{Image, Rotation, View, game_colours};

/// What became of a tile or a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Blank,
    Kept,
    Gained,
    Lost,
    Recoloured,
}

/// For each [`Mark`]. They stay apart for colour-blind eyes, and `page.css` has them for the key.
const MARK_COLOURS: [Rgb; 5] = [
    Rgb([0xf4, 0xf5, 0xf7]),
    Rgb([0xc9, 0xce, 0xd6]),
    Rgb([0x00, 0x72, 0xd6]),
    Rgb([0xe0, 0x4b, 0x0c]),
    Rgb([0xf5, 0xc4, 0x00]),
];

#[derive(Default)]
pub(super) struct Comparison {
    pub old: Option<Thumbnail>,
    pub new: Option<Thumbnail>,
    pub difference: Option<Thumbnail>,
    /// Which frame of two blueprints is drawn.
    pub frame: Option<usize>,
}

impl Mark {
    /// `None` stands for an empty cell, or a tile of the primary colour.
    fn of<T: PartialEq>(old: Option<T>, new: Option<T>) -> Self {
        match (old, new) {
            (None, None) => Self::Blank,
            (None, Some(_)) => Self::Gained,
            (Some(_), None) => Self::Lost,
            (old, new) if old == new => Self::Kept,
            _ => Self::Recoloured,
        }
    }
}

impl Comparison {
    pub fn of(contents: [Option<&Content>; 2]) -> Self {
        use Content::{Blueprint, Pattern};
        match contents {
            [
                Some(Pattern(old @ PatternContent { decoded: Some(before), .. })),
                Some(Pattern(new @ PatternContent { decoded: Some(after), .. })),
            ] => {
                let colours = [old, new].map(|content| game_colours(content.colours.as_ref()));
                Self::of_patterns([&before.pattern, &after.pattern], colours)
            }
            [Some(Blueprint { geometry: old, .. }), Some(Blueprint { geometry: new, .. })] => {
                Self::of_blueprints([old, new])
            }
            _ => {
                let [old, new] = contents.map(|content| Some(Sketch::of(content?)?.draw()));
                Self { old, new, ..Self::default() }
            }
        }
    }

    /// Patterns are compared on the map, so their sizes and scales may differ.
    fn of_patterns(patterns: [&Pattern; 2], colours: [[Rgb; 2]; 2]) -> Self {
        let window = window_for(patterns);
        let marks = Image::from_fn(window.size, MARK_COLOURS.map(Some), |x, y| {
            let [old, new] =
                patterns.map(|pattern| window.is_secondary(pattern, x, y).then_some(()));
            Mark::of(old, new) as u16
        });
        let [old, new] = [0, 1].map(|side| window.draw(patterns[side], colours[side]));
        let [old, new, difference] = [old, new, marks].map(|image| Some(Thumbnail::of_map(&image)));
        Self { old, new, difference, frame: None }
    }

    fn of_blueprints(sides: [&Geometry; 2]) -> Self {
        let frame = first_differing_frame(sides).unwrap_or(0);
        let views = sides.map(|geometry| view_of(geometry, frame));
        let (bounds, zoom) = framing_for(views.each_ref());
        let [old, new] = [0, 1].map(|side| views[side].draw(sides[side].palette(), bounds, zoom));

        let (canvas, marks) = mark_cells(sides, frame);
        let draw = |is_drawn: fn(Mark) -> bool| {
            let cells = Vec::from_iter(
                marks.iter().map(|&mark| if is_drawn(mark) { mark as u8 } else { 0 }),
            );
            View::new(canvas, &cells, Rotation::None).draw(&MARK_COLOURS, bounds, zoom)
        };
        // Changes are drawn over the rest, or those inside and behind would not show.
        let marks = draw(|mark| mark == Mark::Kept).beneath(&draw(|mark| mark != Mark::Kept));
        let [old, new, difference] =
            [old, new, marks].map(|image| Some(Thumbnail::of_voxels(&image)));
        Self { old, new, difference, frame: Some(frame) }
    }
}

fn first_differing_frame([old, new]: [&Geometry; 2]) -> Option<usize> {
    let differs = |(before, after): (&Frame, &Frame)| {
        let mut stretches = before.grid().overlaps(after.grid());
        stretches.any(|(_, before, after)| old.colour(before) != new.colour(after))
    };
    old.frames().iter().zip(new.frames()).position(differs)
}

/// A canvas that holds both blueprints, and the mark of each of its cells.
fn mark_cells(sides: [&Geometry; 2], frame: usize) -> (Size, Vec<Mark>) {
    let sizes = sides.map(Geometry::size);
    let [x, y, z] = [0, 1, 2].map(|axis| sizes[0].sides()[axis].max(sizes[1].sides()[axis]));
    let canvas = Size::new(x, y, z).expect("each side is that of a canvas");
    let [old, new] = sides.map(|geometry| {
        let mut cells = vec![0; canvas.volume()];
        for (offset, index) in geometry.frames()[frame].grid().voxels() {
            cells[canvas.offset(geometry.size().cell(offset))] = index;
        }
        cells.into_iter().map(|index| geometry.colour(index))
    });
    (canvas, old.zip(new).map(|(old, new)| Mark::of(old, new)).collect())
}
