//! The small pictures on a page's cards.

use base64::prelude::{BASE64_STANDARD, Engine};
use patvox_codec::blueprint::{Geometry, Rgb};
use patvox_codec::pattern::Pattern;

use crate::check::Content;
use crate::draw::{Bounds, Image, Rotation, View, Window, game_colours, period, shift_to_fit};

/// The most of a picture that a card shows, in CSS pixels. `page.css` has the same height.
const WIDEST_CARD: [u32; 2] = [384, 192];
/// What even the narrowest card shows.
const ALWAYS_SEEN: [u32; 2] = [258, 168];

pub(super) struct Thumbnail {
    /// The class that tells the style sheet how to fit it.
    pub class: &'static str,
    pub size: [u32; 2],
    pub base64: String,
}

/// The little that it takes to draw an asset later.
pub(super) enum Sketch {
    Pattern(Pattern, [Rgb; 2]),
    Blueprint(View, Vec<Rgb>),
    Palettes(Vec<[Rgb; 2]>),
}

impl Thumbnail {
    pub fn of_map(image: &Image) -> Self {
        Self::new("map", image)
    }

    pub fn of_voxels(image: &Image) -> Self {
        Self::new("voxels", image)
    }

    fn new(class: &'static str, image: &Image) -> Self {
        Self { class, size: image.size(), base64: BASE64_STANDARD.encode(image.to_compact_png()) }
    }
}

impl Sketch {
    pub fn of(content: &Content) -> Option<Self> {
        const MOST_PALETTES: usize = 48;
        match content {
            Content::Pattern(content) => {
                let pattern = content.decoded.as_ref()?.pattern.clone();
                Some(Self::Pattern(pattern, game_colours(content.colours.as_ref())))
            }
            Content::Blueprint { geometry, .. } => {
                Some(Self::Blueprint(view_of(geometry, 0), geometry.palette().to_vec()))
            }
            Content::Cosmetic { .. } => None,
            Content::Catalogue { palettes, .. } => (!palettes.is_empty()).then(|| {
                let shown = palettes.iter().take(MOST_PALETTES);
                Self::Palettes(shown.map(|palette| game_colours(Some(&palette.colours))).collect())
            }),
        }
    }

    /// The memory that a sketch of `content` holds, beyond what any card does.
    pub fn bytes(content: &Content) -> usize {
        match content {
            Content::Blueprint { geometry, .. } => View::bytes(geometry.size()),
            _ => 0,
        }
    }

    pub fn draw(&self) -> Thumbnail {
        match self {
            Self::Pattern(pattern, colours) => {
                Thumbnail::of_map(&window_for([pattern]).draw(pattern, *colours))
            }
            Self::Blueprint(view, palette) => {
                let (bounds, zoom) = framing_for([view]);
                Thumbnail::of_voxels(&view.draw(palette, bounds, zoom))
            }
            Self::Palettes(pairs) => {
                let colours = pairs.as_flattened().iter().copied().map(Some);
                let image =
                    Image::from_fn([pairs.len() as u32, 2], colours, |x, y| (2 * x + y) as u16);
                Thumbnail::new("palettes", &image)
            }
        }
    }
}

pub(super) fn view_of(geometry: &Geometry, frame: usize) -> View {
    View::new(geometry.size(), &geometry.frames()[frame].grid().to_cells(), Rotation::None)
}

/// A window that shows a whole repeat of each pattern, and fills a card at a whole zoom.
pub(super) fn window_for<const N: usize>(patterns: [&Pattern; N]) -> Window {
    /// Each divides the sides of a card.
    const ZOOMS: [u32; 6] = [16, 12, 8, 6, 4, 3];
    const LEAST_ZOOM: u32 = 2;
    let tiles =
        patterns.map(period).into_iter().fold([0; 2], |[a, b], [c, d]| [a.max(c), b.max(d)]);
    let finest = patterns.map(Pattern::scale).into_iter().fold(u8::MAX, u8::min);
    let dots_at = |zoom| ALWAYS_SEEN.map(|pixels| pixels / zoom);
    let shift = shift_to_fit(tiles, dots_at(LEAST_ZOOM)).max(finest);
    // While there is room, every tile has the same size, so that scales can be compared.
    let suits =
        |&zoom: &u32| zoom <= LEAST_ZOOM << shift && shift_to_fit(tiles, dots_at(zoom)) <= shift;
    let zoom = ZOOMS.into_iter().find(suits).unwrap_or(LEAST_ZOOM);
    Window { origin: [0, 0], size: WIDEST_CARD.map(|pixels| pixels / zoom), shift }
}

/// Bounds that hold all the views, and the zoom at which they fit a card.
pub(super) fn framing_for<const N: usize>(views: [&View; N]) -> (Bounds, f32) {
    const MOST_ZOOM: f32 = 24.0;
    let bounds = views.into_iter().filter_map(View::bounds).reduce(Bounds::union);
    let bounds = bounds.unwrap_or(Bounds::ONE_VOXEL);
    (bounds, bounds.zoom_to_fit(ALWAYS_SEEN).min(MOST_ZOOM))
}
