//! Draws a pattern as it lies on the map.

use patvox_codec::blueprint::Rgb;
use patvox_codec::catalogue::parse_colour;
use patvox_codec::pattern::Pattern;

use super::drawing::{Drawing, Picture, Surface};
use crate::draw::{Window, terminal};
use crate::output::Counted;

#[derive(Debug, Default, PartialEq, clap::Args)]
pub(super) struct PatternOptions {
    /// The tile of the map at the top left
    #[arg(long, value_name = "X,Y", default_value = "0,0", value_parser = origin)]
    origin: [u32; 2],
    /// Take the colours from this palette of the catalogue
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    pub palette: Option<String>,
    /// The colour of the zero bits
    #[arg(long, value_name = "COLOUR", value_parser = colour)]
    primary: Option<Rgb>,
    /// The colour of the one bits
    #[arg(long, value_name = "COLOUR", value_parser = colour)]
    secondary: Option<Rgb>,
    /// Draw a line in the PNG where each repeat starts; a terminal always marks them
    #[arg(long)]
    borders: bool,
}

impl PatternOptions {
    /// A colour that is given outright beats the pattern's `own`.
    pub fn draw(&self, pattern: &Pattern, own: [Rgb; 2], surface: Surface) -> Drawing {
        let colours @ [primary, secondary] =
            [self.primary.unwrap_or(own[0]), self.secondary.unwrap_or(own[1])];
        let (window, picture) = match surface {
            Surface::Png => {
                let window = Window::for_file(pattern, self.origin);
                let draw = if self.borders { Window::draw_with_borders } else { Window::draw };
                (window, Picture::Png(draw(&window, pattern, colours).to_png()))
            }
            Surface::Terminal { columns, .. } => {
                let (window, glyphs) = terminal::fit(pattern, self.origin, columns);
                let lines = glyphs.marked_lines(pattern, window, terminal::ink(colours), columns);
                (window, Picture::Lines(lines))
            }
        };
        let ([across, down], [left, top]) = (window.tiles(), self.origin);
        let mut legend =
            Vec::from_iter(pattern.seams().iter().map(|seam| ("seam", seam.to_string())));
        if legend.is_empty() {
            legend.push(("seam", "none".to_owned()));
        }
        legend.extend([
            ("primary", primary.to_string()),
            ("secondary", secondary.to_string()),
            ("drawn", format!("{across}x{down} tiles from {left},{top}")),
            ("a dot is", Counted(1_u32 << window.shift, "tile").to_string() + " across"),
        ]);
        Drawing { picture, legend }
    }
}

fn origin(text: &str) -> Result<[u32; 2], &'static str> {
    // The game shifts coordinates as signed 32-bit numbers.
    let tile = |text: &str| u32::try_from(text.trim().parse::<i32>().ok()?).ok();
    let pair = text.split_once(',').and_then(|(x, y)| Some([tile(x)?, tile(y)?]));
    pair.ok_or("expected two whole numbers from 0 to 2147483647, such as 120,45")
}

/// The `#` is optional, as a shell would take it for a comment.
fn colour(text: &str) -> Result<Rgb, &'static str> {
    let channels = parse_colour(text).or_else(|| parse_colour(&format!("#{text}")));
    channels.map(Rgb).ok_or("expected a hex colour such as ff8800, or rgb() or hsl()")
}
