//! Reads a pattern from a string, a file of patterns, a grid or a PNG.

use std::path::Path;

use patvox_codec::Text;
use patvox_codec::pattern::{EncodeError, GridError, Pattern};

use crate::Error;
use crate::asset::{Kind, Status};
use crate::check::{self, Content, PatternContent};
use crate::commands::{read_one_unparsed, tell, tell_findings};
use crate::config::Config;
use crate::draw::{self, BitmapError, PNG_MARK};
use crate::output::{path_label, path_text, style};

#[derive(Debug, Default, PartialEq, clap::Args)]
pub(super) struct PatternOptions {
    /// Each cell covers 2^N tiles each way, for N from 0 to 7 [default: the input's, or 0]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = scale)]
    scale: Option<u8>,
    /// Which pattern of the file: its name, or else "line N" or its pointer
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    item: Option<String>,
}

impl PatternOptions {
    /// Says what is wrong with the input, and returns its pattern if that is no error.
    pub fn read(&self, input: &Path) -> Result<Option<Pattern>, Error> {
        let (file, bytes) = read_one_unparsed(input)?;
        let (path, scale) = (path_text(&file.path), self.scale.unwrap_or(0));
        let refuse = |cause: String| {
            tell(style::BAD, "error", &format!("{}: {cause}", path_label(&path)));
            None
        };
        if bytes.starts_with(PNG_MARK) {
            return Ok(draw::pattern_from_png(&bytes, scale)
                .map_or_else(|error| refuse(of_png(error)), Some));
        }
        let text = Text::decode(&bytes).content;
        let model = file.parse(bytes.as_slice().into(), (&Config::load(None)?).into()).model;
        let assets = check::rows(&model);
        // A list may start with a comment, which looks like a row of a grid.
        let has_pattern = assets.iter().any(|asset| asset.checks.decodes == Some(true));
        if !has_pattern && is_meant_as_grid(&text) {
            return Ok(
                Pattern::from_grid(&text, scale).map_or_else(|error| refuse(of_grid(error)), Some)
            );
        }

        let asset = draw::pick_asset(&assets, self.item.as_deref())?;
        tell_findings(&path, &asset.item, &asset.findings);
        Ok(match Content::of(&model, asset.entry) {
            Some(Content::Pattern(PatternContent { decoded: Some(decoded), .. }))
                if asset.status() != Status::Fail =>
            {
                self.rescaled(decoded.pattern).map_or_else(|error| refuse(named(error)), Some)
            }
            _ if asset.kind == Kind::Pattern => {
                refuse("the pattern is not valid, so nothing was written".to_owned())
            }
            _ => refuse("this is not a pattern, a grid of \".\" and \"#\" or a PNG".to_owned()),
        })
    }

    fn rescaled(&self, pattern: Pattern) -> Result<Pattern, EncodeError> {
        let Some(scale) = self.scale else { return Ok(pattern) };
        Pattern::from_fn(pattern.width(), pattern.height(), scale, |x, y| {
            pattern.is_secondary(x, y)
        })
    }
}

/// Rows of 0 and 1 count, so that they are told what a grid is made of.
fn is_meant_as_grid(text: &str) -> bool {
    let is_bit = |c: char| matches!(c, '0' | '1') || c.is_whitespace();
    let text = text.trim_start();
    text.starts_with(['.', '#']) || !text.is_empty() && text.chars().all(is_bit)
}

/// What is merely too large is left to the encoder, which refuses it as the specification does.
fn scale(text: &str) -> Result<u8, &'static str> {
    text.parse().map_err(|_| "a scale is a whole number from 0 to 7 (ScaleOutOfRange)")
}

fn of_png(error: BitmapError) -> String {
    match error {
        BitmapError::Encode(error @ EncodeError::DimensionOutOfRange { .. }) => {
            format!("{}; a PNG has one pixel to a cell", named(error))
        }
        BitmapError::Encode(error) => named(error),
        other => other.to_string(),
    }
}

fn of_grid(error: GridError) -> String {
    match error {
        GridError::Encode(error) => named(error),
        other => other.to_string(),
    }
}

/// The message, with the specification's name for the error.
fn named(error: EncodeError) -> String {
    error.spec_name().map_or_else(|| error.to_string(), |name| format!("{error} ({name})"))
}
