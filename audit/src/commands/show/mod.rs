mod blueprint;
mod drawing;
mod pattern;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use patvox_codec::blueprint::{Blueprint, Details, Geometry};
use patvox_codec::rules;

use self::blueprint::BlueprintOptions;
use self::drawing::{Drawing, Picture, Surface};
use self::pattern::PatternOptions;
use super::{Verdict, print, read_one, tell};
use crate::asset::{Item, Status};
use crate::check::{self, Content, Extras, Host, PatternContent};
use crate::draw::{self, Field, PNG_MARK, PickError, listing};
use crate::input::Model;
use crate::output::{AtomicFile, Printable, has_mark, path_text, style};
use crate::report::write_finding;
use crate::{Asset, Error};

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

impl Arguments {
    pub fn run(self) -> Result<Verdict, Error> {
        let (file, model) = read_one(&self.input)?;
        let host_file = self.blueprint.host.as_deref().map(read_one).transpose()?;
        let host = host_file.as_ref().map(|(file, model)| Host::new(&file.path, model));
        let assets = check::rows_with(&model, Extras { host: host.as_ref(), seams: false });
        let asset = draw::pick_asset(&assets, self.item.as_deref())?;
        let content = Content::at_any_size(&model, asset.entry);

        let drawing = match &content {
            Some(Content::Pattern(content)) => self.draw_pattern(content, &model)?,
            Some(Content::Blueprint { geometry, details }) => {
                let host = host_file.as_ref().map(|(_, model)| model);
                self.draw_blueprint(asset, geometry, details.as_deref(), host)?
            }
            _ => None,
        };
        let (mut lines, mut fields) = (Vec::new(), fields(asset, content.as_ref()));
        match drawing {
            Some(Drawing { picture, legend }) => {
                fields.extend(legend);
                match (picture, &self.png) {
                    (Picture::Lines(drawn), _) => lines = drawn,
                    (Picture::Png(png), Some(path)) => fields.push(save(&png, path)?),
                    (Picture::Png(_), None) => unreachable!("a PNG is drawn only for a file"),
                }
            }
            None => tell(style::NOTE, "note", "nothing was drawn, because of the errors"),
        }
        print(|out| {
            lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
            fields.iter().try_for_each(|field| write_field(out, field))?;
            let (label, mut findings) = (path_text(&file.path), asset.findings.iter());
            findings.try_for_each(|finding| write_finding(out, &label, &asset.item, finding))
        })?;
        Ok(Verdict::failing_if(asset.status() == Status::Fail))
    }

    fn surface(&self) -> Surface {
        if self.png.is_some() { Surface::Png } else { Surface::terminal() }
    }

    fn draw_pattern(
        &self,
        content: &PatternContent,
        file: &Model<'_>,
    ) -> Result<Option<Drawing>, PickError> {
        if self.blueprint != BlueprintOptions::default() {
            return Err(PickError::WrongOptions(
                "a pattern has no frames or rotations, and no clips, states or host",
            ));
        }
        let Some(decoded) = &content.decoded else { return Ok(None) };
        let written = match &self.pattern.palette {
            Some(name) => Some(draw::pick_palette(file, name)?.colours),
            None => content.colours.clone(),
        };
        let colours = draw::game_colours(written.as_ref());
        Ok(Some(self.pattern.draw(&decoded.pattern, colours, self.surface())))
    }

    fn draw_blueprint(
        &self,
        asset: &Asset,
        geometry: &Geometry,
        details: Option<&Details>,
        host: Option<&Model<'_>>,
    ) -> Result<Option<Drawing>, PickError> {
        if self.pattern != PatternOptions::default() {
            return Err(PickError::WrongOptions(
                "an origin, colours and borders are only for patterns",
            ));
        }
        let is_wearable = details.is_some_and(|details| details.item_type.is_wearable());
        if is_wearable && host.is_none() && self.blueprint.is_animated() {
            return Err(PickError::WrongOptions(
                "a wearable plays the clips of its character; name that with --host",
            ));
        }
        let wearer = host.map(|host| wearer(asset, host)).transpose()?.flatten();
        // The errors have hidden the clips and states, or the host that has them.
        let is_hidden = host.map_or(details.is_none(), |_| wearer.is_none());
        if self.blueprint.is_animated() && is_hidden && asset.status() == Status::Fail {
            return Ok(None);
        }
        let behavior = details.and_then(|details| details.behavior.as_deref());
        self.blueprint.draw(geometry, behavior, wearer.as_ref(), self.surface()).map(Some)
    }
}

/// The host of a wearable, unless the two do not fit.
fn wearer(wearable: &Asset, host: &Model<'_>) -> Result<Option<Blueprint>, PickError> {
    if !wearable.checked.contains(rules::WEARABLE_HOST.scope) {
        return Err(PickError::WrongOptions(
            "--host is for a document or a payload whose item_type is a wearable",
        ));
    }
    match Content::at_any_size(host, None) {
        _ if wearable.breaks(&rules::WEARABLE_HOST) => Ok(None),
        Some(Content::Blueprint { geometry, details: Some(details) }) => {
            Ok(Some(Blueprint { details: *details, geometry }))
        }
        _ => Err(PickError::WrongOptions(
            "the host has errors that keep it from being drawn; audit it",
        )),
    }
}

fn fields(asset: &Asset, content: Option<&Content>) -> Vec<Field> {
    let mut fields = vec![("kind", asset.kind.as_str().to_owned())];
    if let Item::Name(name) = &asset.item {
        fields.push(("item", name.to_string()));
    }
    fields.extend(draw::fields(asset, content));
    if let Some(Content::Blueprint { geometry, details: Some(details) }) = content {
        fields.extend(listing::listing(details, geometry.size()));
    }
    fields
}

fn save(png: &[u8], path: &Path) -> Result<Field, Error> {
    let holds_something = path.metadata().is_ok_and(|file| file.len() > 0);
    if holds_something && !has_mark(path, PNG_MARK) {
        return Err(Error::Usage("--png replaces only a PNG file, and this one is something else"));
    }
    AtomicFile::write_durably(path, |file| file.write_all(png))?;
    Ok(("written to", path_text(path).into_owned()))
}

fn write_field(out: &mut impl Write, (label, value): &Field) -> io::Result<()> {
    let dim = style::DIM;
    writeln!(out, "{dim}{label:14}{dim:#}{}", Printable::new(value))
}
