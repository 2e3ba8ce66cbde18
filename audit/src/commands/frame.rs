use std::io::Write;
use std::path::PathBuf;

use patvox_codec::Text;
use patvox_codec::blueprint::{EditError, FrameEdit};

use super::fix::protection;
use super::{Verdict, print, read_one_unparsed, tell, tell_findings};
use crate::asset::Item;
use crate::config::Config;
use crate::fix::Reason;
use crate::input::{Argument, File, Origin, identify};
use crate::output::{AtomicFile, Counted, Printable, path_text, style};
use crate::{Error, Finding, check};

/// Replace, append, insert or remove one frame of a document, and keep its references right
#[derive(Debug, clap::Args)]
#[command(
    override_usage = "patvox frame <FILE> <INDEX> <FRAME> [--insert]\n       patvox frame <FILE> <INDEX> --remove"
)]
pub(super) struct Arguments {
    /// A blueprint document, which is changed in place
    file: PathBuf,
    /// The frame, counted from 0. The number of frames appends one
    index: usize,
    /// A JSON file that holds one frame, or - for standard input
    #[arg(required_unless_present = "remove")]
    frame: Option<PathBuf>,
    /// Put the frame before the one at INDEX, in place of replacing it
    #[arg(long)]
    insert: bool,
    /// Take the frame out, and out of every clip and state
    #[arg(long, conflicts_with_all = ["frame", "insert"])]
    remove: bool,
}

impl Arguments {
    pub fn run(self) -> Result<Verdict, Error> {
        let file = Argument::file(&self.file)?;
        if !matches!(file.origin, Origin::Disk { .. }) {
            return Err(Error::Usage(
                "frame changes a file on disk, and there is none at this path",
            ));
        }
        let original = file.read().map_err(Error::reading(&self.file))?;
        let frame = self.frame.as_deref().map(read_one_unparsed).transpose()?;
        let (document, frame) =
            (Text::decode(&original), frame.as_ref().map(|(_, bytes)| Text::decode(bytes)));
        if document.damaged || frame.as_ref().is_some_and(|frame| frame.damaged) {
            return Ok(self.refuse("the document or the frame has bytes that are not valid text"));
        }
        let edit = match &frame {
            Some(frame) if self.insert => FrameEdit::Insert(&frame.content),
            Some(frame) => FrameEdit::Put(&frame.content),
            None => FrameEdit::Remove,
        };
        match edit.apply(&document.content, self.index) {
            Ok(edited) => {
                let edited = document.encoding.encode(edited);
                save(&file, &original, &edited)?;
                self.confirm(&edited)
            }
            Err(error @ EditError::NoSuchFrame { .. }) => Err(Error::other(error)),
            Err(error) => {
                if let EditError::Unreadable(problems) | EditError::Invalid(problems) = &error {
                    let errors = problems.iter().filter(|problem| problem.is_error()).cloned();
                    let findings = Vec::from_iter(errors.map(Finding::from));
                    tell_findings(&path_text(&self.file), &Item::WholeFile, &findings);
                }
                Ok(self.refuse(&error.to_string()))
            }
        }
    }

    fn refuse(&self, cause: &str) -> Verdict {
        tell(style::BAD, "error", &format!("{} was not changed: {cause}", path_text(&self.file)));
        Verdict::Fail
    }

    /// Says what was done, and what is left to do, such as putting a new frame in a clip.
    fn confirm(&self, edited: &[u8]) -> Result<Verdict, Error> {
        let (path, index) = (path_text(&self.file), self.index);
        let rows = check::rows(&identify(edited.into(), &self.file, None).model);
        rows.iter().for_each(|row| tell_findings(&path, &row.item, &row.findings));
        let frames = Counted(rows.iter().find_map(|row| row.facts.frames).unwrap_or(0), "frame");
        let verb = if self.remove {
            "removed"
        } else if self.insert {
            "inserted"
        } else {
            "wrote"
        };
        print(|out| writeln!(out, "{verb} frame {index}; {} has {frames}", Printable::new(&path)))?;
        Ok(Verdict::Pass)
    }
}

/// Replaces the file, unless it is protected or is no longer what was edited.
fn save(file: &File, original: &[u8], edited: &[u8]) -> Result<(), Error> {
    let refusal =
        |reason| Error::other(format!("{} was not changed: {reason}", path_text(&file.path)));
    if let Some(reason) =
        protection(file, &Config::default()).map_err(Error::reading(&file.path))?
    {
        return Err(refusal(reason));
    }
    let replacement = AtomicFile::synced(&file.path, |out| out.write_all(edited))?;
    if file.read().map_err(Error::reading(&file.path))? != original {
        return Err(refusal(Reason::ChangedMeanwhile));
    }
    Ok(replacement.finish()?)
}
