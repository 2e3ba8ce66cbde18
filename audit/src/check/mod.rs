//! From a file's bytes to its assets. Nothing here touches the file system or catches a panic.

mod blueprint;
mod catalogue;
mod comments;
mod duplicates;
mod identify;
mod json;
pub(crate) mod list;
mod palette;
mod pattern;
mod position;
mod record;

use std::path::Path;

pub use catalogue::Shape;
pub(crate) use duplicates::{FirstSeen, Repeats, repeat_of};
pub use identify::{Form, HEAD_BYTES, Skip};
pub(crate) use identify::{Guess, is_list, is_pattern_like, may_be_asset};
pub use palette::{Palette, parse_colour};
use patvox_codec::Text;

use crate::Asset;

/// How a file came to be checked, and what is wanted of it.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// Only the extension matters.
    pub path: &'a Path,
    /// A file that the user named is never skipped, unlike one met in a walk.
    pub named: bool,
    /// Overrides identification.
    pub form: Option<Form>,
    /// Whether to fill in [`Asset::content`].
    pub keep_content: bool,
}

#[derive(Debug)]
pub enum Outcome {
    /// There is at least one asset.
    Audited(Vec<Asset>),
    Skipped(Skip),
}

impl<'a> Request<'a> {
    pub fn named(path: &'a Path) -> Self {
        Self { path, named: true, form: None, keep_content: false }
    }

    pub fn walked(path: &'a Path) -> Self {
        Self { named: false, ..Self::named(path) }
    }

    #[must_use]
    pub fn keeping_content(self) -> Self {
        Self { keep_content: true, ..self }
    }

    fn may_skip(&self) -> bool {
        !self.named && self.form.is_none()
    }
}

impl From<Asset> for Outcome {
    fn from(asset: Asset) -> Self {
        Self::Audited(vec![asset])
    }
}

/// Identifies and checks a file.
pub fn file(bytes: &[u8], request: Request<'_>) -> Outcome {
    match Guess::of(bytes, request).and_then(|guess| guess.confirm(bytes)) {
        Ok(form) => identified(bytes, form, request),
        Err(skip) => Outcome::Skipped(skip),
    }
}

pub(crate) fn identified(bytes: &[u8], form: Form, request: Request<'_>) -> Outcome {
    match form {
        Form::Source => blueprint::source(bytes, request).into(),
        Form::List => Outcome::Audited(list::check(&Text::decode(bytes).content, request)),
        _ => json::check(&Text::decode(bytes), form, request),
    }
}
