//! Pictures of patterns and blueprints, for PNG files, report pages and the terminal.
//!
//! ```
//! use patvox::draw::{DEFAULT_COLOURS, Window};
//!
//! let stripes = patvox_codec::pattern::decode("ABMIVVU")?.pattern;
//! let [primary, secondary] = DEFAULT_COLOURS;
//! let image = Window { origin: [0, 0], size: [32, 32], shift: 0 }.draw(&stripes, DEFAULT_COLOURS);
//! assert_eq!([image.colour(7, 0), image.colour(8, 0)], [Some(secondary), Some(primary)]);
//! # Ok::<(), patvox_codec::pattern::DecodeError>(())
//! ```

mod bitmap;
mod fields;
mod film;
mod image;
mod isometric;
pub mod listing;
mod pick;
pub mod terminal;
mod territory;

pub use bitmap::{BitmapError, PNG_MARK, pattern_from_png, pattern_to_png};
pub use fields::{Field, fields};
pub use film::Film;
pub use image::Image;
pub use isometric::{Bounds, Rotation, View};
pub use pick::{PickError, pick_asset, pick_frame, pick_named, pick_palette};
pub use territory::{DEFAULT_COLOURS, Window, game_colours};
pub(crate) use territory::{period, shift_to_fit};
