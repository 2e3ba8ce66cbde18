//! Replaces, inserts and removes a frame in the text of a document.
//!
//! Only the frame and the references to frames are touched. Every other byte stays as it is.

mod error;
mod list;
mod references;

pub use error::EditError;
use list::{List, Splice};
use references::Shift;
use serde::de::IgnoredAny;

use super::{Container, read_json};
use crate::json::single_line;
use crate::{Invalid, rules};

/// A change to the frames of a document. A frame is given as its JSON text.
///
/// ```
/// use patvox_codec::blueprint::FrameEdit;
///
/// let document = r##"{
///     "format": "eggox-blueprint", "version": 1, "display_name": "Peg", "item_type": "solid",
///     "size": {"x": 2, "y": 2, "z": 2}, "palette": ["#000000", "#cc8844"], "rotations": 4,
///     "frames": [{"voxels": [[0, 0, 0, 1]]}],
///     "behavior": {"clips": [{"name": "rest", "frames": [0]}]}
/// }"##;
/// let edited = FrameEdit::Insert(r#"{"voxels": [[1, 1, 1, 1]]}"#).apply(document, 0)?;
/// assert!(edited.contains(r#"{"name": "rest", "frames": [1]}"#));
/// assert_eq!(FrameEdit::Remove.apply(&edited, 0)?, document);
/// # Ok::<(), patvox_codec::blueprint::EditError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameEdit<'a> {
    /// Replaces the frame at the index, or appends if that is the number of frames.
    Put(&'a str),
    /// Puts a frame before the one at the index, or appends if that is the number of frames.
    Insert(&'a str),
    /// Takes the frame out, and with it its steps in clips and states.
    Remove,
}

impl FrameEdit<'_> {
    /// The text of `document` after the edit at `index`, if that is a blueprint with no error.
    ///
    /// Clips, states, ground cuts and zone tracks stay on their poses. A new frame is in no clip
    /// or state and has no ground cut, and each zone is where it was on the frame that had the
    /// index before, or on the last.
    pub fn apply(self, document: &str, index: usize) -> Result<String, EditError> {
        let frames = frames_of(document)?;
        let count = frames.len();
        let highest = if self == Self::Remove { count.saturating_sub(1) } else { count };
        if index > highest || self == Self::Remove && count == 0 {
            return Err(EditError::NoSuchFrame { index, highest });
        }
        let (own, shift) = match self {
            Self::Remove if count == 1 => return Err(EditError::OnlyFrame),
            Self::Remove => (frames.remove(|at| at == index), Some(Shift::Removed(index))),
            Self::Put(frame) if index < count => {
                (vec![frames.replace(index, laid_out(frame, &frames, index)?)], None)
            }
            Self::Put(frame) | Self::Insert(frame) => {
                let frame = laid_out(frame, &frames, index)?;
                (vec![frames.insert(index, &frame)], Some(Shift::Inserted(index)))
            }
        };
        let references = shift.map(|shift| shift.splices(document, count)).transpose()?;
        let edited =
            Splice::apply(document, own.into_iter().chain(references.into_iter().flatten()));

        let problems = read_json(edited.as_bytes()).problems;
        if problems.has_errors() {
            return Err(EditError::Invalid(Invalid(problems.into_vec())));
        }
        Ok(edited)
    }
}

/// The document may have errors, since the edit may be their cure.
fn frames_of(document: &str) -> Result<List<'_>, EditError> {
    let inspection = read_json(document.as_bytes());
    let is_broken = |rule| inspection.problems.contains(rule);
    if is_broken(&rules::JSON_SYNTAX) || is_broken(&rules::JSON_DEPTH) {
        return Err(EditError::Unreadable(Invalid(inspection.problems.into_vec())));
    }
    let frames = List::within(document, document, &["frames"]);
    frames
        .filter(|_| inspection.container == Some(Container::Document))
        .ok_or(EditError::NotADocument)
}

/// A new frame in the style of its neighbour: on one line, or indented as far.
fn laid_out(frame: &str, frames: &List<'_>, index: usize) -> Result<String, EditError> {
    // Without this, the text could close the list of frames and go on to other keys.
    serde_json::from_str::<IgnoredAny>(frame)
        .map_err(|error| EditError::FrameSyntax(error.to_string()))?;
    let last_break = frames.neighbour(index).and_then(|neighbour| {
        let (before, last_line) = neighbour.rsplit_once('\n')?;
        let indent = &last_line[..last_line.len() - last_line.trim_ascii_start().len()];
        Some([if before.ends_with('\r') { "\r\n" } else { "\n" }, indent].concat())
    });
    Ok(match last_break {
        Some(line_break) => Vec::from_iter(frame.trim_ascii().lines()).join(&line_break),
        None => single_line(frame),
    })
}
