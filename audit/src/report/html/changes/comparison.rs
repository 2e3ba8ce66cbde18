//! Two versions of a picture, and a third that marks where they differ.

use patvox_codec::blueprint::Rgb;

use super::{tiles, voxels};
use crate::check::{Content, PatternContent};
use crate::draw::game_colours;
use crate::report::html::thumbnail::Thumbnail;

/// What became of a tile or a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Blank,
    Kept,
    Gained,
    Lost,
    Recoloured,
}

/// For each [`Mark`]. They stay apart for colour-blind eyes, and `cards.css` has them for the key.
pub(super) const MARK_COLOURS: [Rgb; 5] = [
    Rgb([0xf4, 0xf5, 0xf7]),
    Rgb([0xc9, 0xce, 0xd6]),
    Rgb([0x00, 0x72, 0xd6]),
    Rgb([0xe0, 0x4b, 0x0c]),
    Rgb([0xf5, 0xc4, 0x00]),
];

#[derive(Default)]
pub(super) struct Comparison {
    pub scenes: Vec<Scene>,
    /// What else differs, and is not drawn.
    pub rest: Option<String>,
}

/// One row of pictures.
#[derive(Default)]
pub(super) struct Scene {
    /// Which part is shown, and what happened to it.
    pub heading: String,
    /// The old and the new picture, each with what its caption adds.
    pub sides: [Option<(Thumbnail, String)>; 2],
    pub difference: Option<(Thumbnail, Key)>,
}

/// What the colours of a difference stand for.
pub(super) enum Key {
    /// With the tiles that are shown.
    Tiles(String),
    Voxels {
        some_are_hidden: bool,
    },
}

impl Mark {
    /// `None` stands for an empty cell, or a tile of the primary colour.
    pub fn of<T: PartialEq>(old: Option<T>, new: Option<T>) -> Self {
        match (old, new) {
            (None, None) => Self::Blank,
            (None, Some(_)) => Self::Gained,
            (Some(_), None) => Self::Lost,
            (old, new) if old == new => Self::Kept,
            _ => Self::Recoloured,
        }
    }

    pub fn is_change(self) -> bool {
        !matches!(self, Self::Blank | Self::Kept)
    }
}

impl Comparison {
    pub fn of(contents: [Option<&Content>; 2]) -> Self {
        use Content::{Blueprint, Pattern};
        let marked = match contents {
            [
                Some(Pattern(old @ PatternContent { decoded: Some(before), .. })),
                Some(Pattern(new @ PatternContent { decoded: Some(after), .. })),
            ] => {
                let colours = [old, new].map(|content| game_colours(content.colours.as_ref()));
                Some(tiles::compare([&before.pattern, &after.pattern], colours).into())
            }
            [Some(Blueprint { geometry: old, .. }), Some(Blueprint { geometry: new, .. })] => {
                voxels::compare([old, new])
            }
            _ => None,
        };
        marked.unwrap_or_else(|| {
            match contents.map(|content| Some((Thumbnail::of(content?)?, String::new()))) {
                [None, None] => Self::default(),
                sides => Scene { sides, ..Scene::default() }.into(),
            }
        })
    }
}

impl From<Scene> for Comparison {
    fn from(scene: Scene) -> Self {
        Self { scenes: vec![scene], rest: None }
    }
}
