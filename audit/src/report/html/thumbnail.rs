//! The small pictures on a page's cards.

use base64::prelude::{BASE64_STANDARD, Engine};
use patvox_codec::blueprint::{Geometry, Rgb};
use patvox_codec::catalogue::parse_colour;
use patvox_codec::json::Value;
use patvox_codec::pattern::Pattern;

use crate::check::Content;
use crate::draw::{Bounds, Film, Image, Rotation, Window, game_colours, period, shift_to_fit};

/// The most of a picture that a card shows, in CSS pixels. `cards.css` has the same height.
const WIDEST_CARD: [u32; 2] = [384, 192];
/// What even the narrowest card shows.
const ALWAYS_SEEN: [u32; 2] = [258, 168];
const MOST_SWATCHES: usize = 48;

pub(super) struct Thumbnail {
    /// The class that tells the style sheet how to fit it.
    pub class: &'static str,
    pub size: [u32; 2],
    pub base64: String,
}

impl Thumbnail {
    pub fn new(class: &'static str, image: &Image) -> Self {
        Self { class, size: image.size(), base64: BASE64_STANDARD.encode(image.to_compact_png()) }
    }

    /// A pattern on the map, a blueprint's first frame, or the colours of anything else.
    pub fn of(content: &Content) -> Option<Self> {
        match content {
            Content::Pattern(content) => {
                let pattern = &content.decoded.as_ref()?.pattern;
                let colours = game_colours(content.colours.as_ref());
                Some(Self::new("map", &window_for(pattern).draw(pattern, colours)))
            }
            Content::Blueprint { geometry, .. } => {
                let film = Film::new(geometry, None, &[0], Rotation::None);
                Some(Self::new("voxels", &film.images(zoom_for(film.bounds())).next()?))
            }
            Content::Cosmetic { fields, .. } => Self::of_swatches(&effect_colours(fields), 1),
            Content::Catalogue { palettes, .. } => {
                let pairs = palettes.iter().map(|palette| game_colours(Some(&palette.colours)));
                Self::of_swatches(&Vec::from_iter(pairs.take(MOST_SWATCHES).flatten()), 2)
            }
        }
    }

    /// The first frames of a blueprint that has several, each very small, and how many they are.
    /// They share one picture, since a browser's time to open a page goes by its count of images.
    pub fn strip_of(geometry: &Geometry) -> Option<(Self, usize)> {
        const MOST_FRAMES: usize = 10;
        const SIDES: [u32; 2] = [40, 40];
        // `cards.css` lays the numbers over the same columns, in the room beneath each frame.
        const COLUMNS: u32 = 5;
        const CELL: [u32; 2] = [46, 58];
        if geometry.frames().len() == 1 {
            return None;
        }
        let frames = Vec::from_iter(0..geometry.frames().len().min(MOST_FRAMES));
        let film = Film::new(geometry, None, &frames, Rotation::None);
        let images = Vec::from_iter(film.images(film.bounds().zoom_to_fit(SIDES)));
        Some((Self::new("voxels", &Image::sheet(&images, COLUMNS, CELL)), frames.len()))
    }

    /// The colours fill each column in turn.
    fn of_swatches(colours: &[Rgb], rows: u32) -> Option<Self> {
        let columns = Some(colours.len() as u32 / rows).filter(|&columns| columns > 0)?;
        let palette = colours.iter().copied().map(Some);
        let image = Image::from_fn([columns, rows], palette, |x, y| (rows * x + y) as u16);
        Some(Self::new("swatches", &image))
    }
}

/// Those that the game can read of an effect's `colors`.
fn effect_colours(entry: &Value<'_>) -> Vec<Rgb> {
    let written = entry.get("attributes").unwrap_or(entry).get("colors").map(Value::items);
    let read = written.into_iter().flatten().filter_map(|colour| parse_colour(colour.as_str()?));
    read.map(Rgb).take(MOST_SWATCHES).collect()
}

/// A window that shows a whole repeat of the pattern, and fills a card at a whole zoom.
fn window_for(pattern: &Pattern) -> Window {
    /// Each divides the sides of a card.
    const ZOOMS: [u32; 6] = [16, 12, 8, 6, 4, 3];
    const LEAST_ZOOM: u32 = 2;
    let (tiles, shift) = (period(pattern), pattern.scale());
    // While there is room, every tile has the same size, so that scales can be compared.
    let suits = |&zoom: &u32| {
        zoom <= LEAST_ZOOM << shift
            && shift_to_fit(tiles, ALWAYS_SEEN.map(|pixels| pixels / zoom)) <= shift
    };
    let zoom = ZOOMS.into_iter().find(suits).unwrap_or(LEAST_ZOOM);
    Window { origin: [0, 0], size: WIDEST_CARD.map(|pixels| pixels / zoom), shift }
}

/// The zoom at which voxels within these bounds fit a card.
pub(super) fn zoom_for(bounds: Bounds) -> f32 {
    const MOST_ZOOM: f32 = 24.0;
    bounds.zoom_to_fit(ALWAYS_SEEN).min(MOST_ZOOM)
}
