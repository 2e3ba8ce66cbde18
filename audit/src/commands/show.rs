use std::env;
use std::io::{self, Write};
use std::path::PathBuf;

use anstream::{AutoStream, ColorChoice};
use patvox_codec::blueprint::{Geometry, Rgb};
use patvox_codec::catalogue::parse_colour;
use patvox_codec::pattern::Pattern;

use super::{Verdict, print, read_one};
use crate::Error;
use crate::asset::{Item, Status};
use crate::check::{self, Content, PatternContent};
use crate::draw::{self, Bounds, Field, Image, PickError, Rotation, View, Window, terminal};
use crate::input::Model;
use crate::output::{AtomicFile, Counted, Printable, has_mark, path_text, style};
use crate::report::write_finding;

/// Draw one pattern or blueprint, with its decoded fields
#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// A pattern string, a share link, a file, REV:PATH, or - for standard input
    #[arg(value_name = "PATTERN|FILE")]
    input: PathBuf,
    /// Which pattern of the file: its name, or else "line N" or its pointer
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    item: Option<String>,
    /// Write the picture to this file, not to the terminal
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Patterns")]
    pattern: PatternOptions,
    #[command(flatten, next_help_heading = "Blueprints")]
    blueprint: BlueprintOptions,
}

#[derive(Debug, Default, PartialEq, clap::Args)]
struct PatternOptions {
    /// The tile of the map at the top left
    #[arg(long, value_name = "X,Y", default_value = "0,0", value_parser = origin)]
    origin: [u32; 2],
    /// Take the colours from this palette of the catalogue
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    palette: Option<String>,
    /// The colour of the zero bits
    #[arg(long, value_name = "COLOUR", value_parser = colour)]
    primary: Option<Rgb>,
    /// The colour of the one bits
    #[arg(long, value_name = "COLOUR", value_parser = colour)]
    secondary: Option<Rgb>,
}

#[derive(Debug, Default, PartialEq, clap::Args)]
struct BlueprintOptions {
    /// The frame, counted from 0
    #[arg(long, value_name = "N", default_value_t)]
    frame: usize,
    /// Turn the item clockwise, as seen from above
    #[arg(long, value_enum, value_name = "DEGREES", default_value_t)]
    rotation: Rotation,
}

/// A picture, and the fields that say what it shows.
struct Drawing {
    picture: Picture,
    legend: Vec<Field>,
}

enum Picture {
    Lines(Vec<String>),
    Image(Image),
}

impl Arguments {
    pub fn run(self) -> Result<Verdict, Error> {
        let (file, model) = read_one(&self.input)?;
        let (label, assets) = (path_text(&file.path), check::rows(&model));
        let asset = draw::pick_asset(&assets, self.item.as_deref())?;
        let mut fields = vec![("kind", asset.kind.as_str().to_owned())];
        if let Item::Name(name) = &asset.item {
            fields.push(("item", name.to_string()));
        }
        let content = Content::of(&model, asset.entry);
        fields.extend(draw::fields(asset, content.as_ref()));

        let mut lines = Vec::new();
        if let Some(Drawing { picture, legend }) = self.draw(content.as_ref(), &model)? {
            fields.extend(legend);
            match (picture, &self.png) {
                (Picture::Image(image), Some(path)) => {
                    let holds_something = path.metadata().is_ok_and(|file| file.len() > 0);
                    if holds_something && !has_mark(path, b"\x89PNG") {
                        return Err(Error::Usage(
                            "--png replaces only a PNG file, and this one is something else",
                        ));
                    }
                    AtomicFile::write_durably(path, |file| file.write_all(&image.to_png()))?;
                    fields.push(("written to", path_text(path).into_owned()));
                }
                (Picture::Image(image), None) if has_colour() => {
                    lines.extend(terminal::coloured(&image))
                }
                (Picture::Image(image), None) => lines.extend(terminal::shaded(&image)),
                (Picture::Lines(drawn), _) => lines = drawn,
            }
        }
        print(|out| {
            lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
            fields.iter().try_for_each(|field| write_field(out, field))?;
            let mut findings = asset.findings.iter();
            findings.try_for_each(|finding| write_finding(out, &label, &asset.item, finding))
        })?;
        Ok(Verdict::failing_if(asset.status() == Status::Fail))
    }

    fn draw(
        &self,
        content: Option<&Content>,
        file: &Model<'_>,
    ) -> Result<Option<Drawing>, PickError> {
        Ok(match content {
            Some(Content::Pattern(_)) if self.blueprint != BlueprintOptions::default() => {
                return Err(PickError::WrongOptions("a pattern has no frames or rotations"));
            }
            Some(Content::Blueprint { .. }) if self.pattern != PatternOptions::default() => {
                return Err(PickError::WrongOptions("an origin and colours are only for patterns"));
            }
            Some(Content::Pattern(content @ PatternContent { decoded: Some(decoded), .. })) => {
                Some(self.draw_pattern(&decoded.pattern, self.pattern.colours(content, file)?))
            }
            Some(Content::Blueprint { geometry, .. }) => Some(self.draw_blueprint(geometry)?),
            _ => None,
        })
    }

    fn draw_pattern(&self, pattern: &Pattern, colours @ [primary, secondary]: [Rgb; 2]) -> Drawing {
        let origin @ [left, top] = self.pattern.origin;
        let (window, picture) = if self.png.is_some() {
            let window = Window::for_file(pattern, origin);
            (window, Picture::Image(window.draw(pattern, colours)))
        } else {
            let (window, glyphs) = terminal::fit(pattern, origin, columns());
            let ink = terminal::ink(colours);
            (window, Picture::Lines(glyphs.marked_lines(pattern, window, ink, columns())))
        };
        let [across, down] = window.tiles();
        let legend = vec![
            ("primary", primary.to_string()),
            ("secondary", secondary.to_string()),
            ("drawn", format!("{across}x{down} tiles from {left},{top}")),
            ("a dot is", Counted(1_u32 << window.shift, "tile").to_string() + " across"),
        ];
        Drawing { picture, legend }
    }

    fn draw_blueprint(&self, geometry: &Geometry) -> Result<Drawing, PickError> {
        const FILE_PIXELS: [u32; 2] = [1024, 1024];
        const TERMINAL_ROWS: u32 = 36;
        let BlueprintOptions { frame, rotation } = self.blueprint;
        let grid = draw::pick_frame(geometry, frame)?.grid();
        let view = View::new(geometry.size(), &grid.to_cells(), rotation);
        let bounds = view.bounds().unwrap_or(Bounds::ONE_VOXEL);

        let zoom = match self.png {
            // At an even zoom every voxel has the same outline.
            Some(_) => (bounds.zoom_to_fit(FILE_PIXELS).min(32.0) / 2.0).floor() * 2.0,
            None => bounds.zoom_to_fit([columns(), 2 * TERMINAL_ROWS]).min(4.0),
        };
        // Without colour, the shades go to telling the faces apart.
        let is_painted = self.png.is_some() || has_colour();
        let palette = if is_painted { geometry.palette() } else { &[Rgb([u8::MAX; 3]); 256] };
        let legend = vec![
            ("voxels", grid.filled().to_string()),
            ("drawn", format!("frame {frame} at {} degrees", rotation.degrees())),
        ];
        Ok(Drawing { picture: Picture::Image(view.draw(palette, bounds, zoom)), legend })
    }
}

impl PatternOptions {
    /// A colour given outright beats a named palette, which beats the pattern's own colours.
    fn colours(&self, content: &PatternContent, file: &Model<'_>) -> Result<[Rgb; 2], PickError> {
        let written = match &self.palette {
            Some(name) => Some(draw::pick_palette(file, name)?.colours),
            None => content.colours.clone(),
        };
        let [primary, secondary] = draw::game_colours(written.as_ref());
        Ok([self.primary.unwrap_or(primary), self.secondary.unwrap_or(secondary)])
    }
}

fn write_field(out: &mut impl Write, (label, value): &Field) -> io::Result<()> {
    let dim = style::DIM;
    writeln!(out, "{dim}{label:14}{dim:#}{}", Printable::new(value))
}

fn has_colour() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// The width of the terminal. `COLUMNS` overrides it, and serves for a pipe.
fn columns() -> u32 {
    let stated = env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    let measured = || terminal_size::terminal_size().map(|(width, _)| width.0);
    stated.filter(|&columns| columns > 0).or_else(measured).unwrap_or(80).into()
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
