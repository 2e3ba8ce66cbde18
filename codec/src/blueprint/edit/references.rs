//! Keeps whatever refers to a frame on its pose, when the frames after one move up or down.
//!
//! What is not of the right shape is left alone, for the check of the result to report.

use super::error::EditError;
use super::list::{List, Splice, member};

/// What became of the frame at an index.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shift {
    Inserted(usize),
    Removed(usize),
}

impl Shift {
    /// The edits to the metadata of a document that had `frames` frames.
    pub fn splices(self, document: &str, frames: usize) -> Result<Vec<Splice>, EditError> {
        let list = |object, keys: &[&str]| List::within(document, object, keys);
        let entries = |keys| list(document, keys).map(|list| Vec::from_iter(list.items()));
        let mut splices = Vec::new();
        for (noun, keys) in [("clip", &["behavior", "clips"]), ("state", &["behavior", "states"])] {
            for player in entries(keys).unwrap_or_default() {
                let Some(played) = list(player, &["frames"]) else { continue };
                let edits = self.in_player(&played, list(player, &["order"]), frames);
                splices.extend(
                    edits.ok_or_else(|| EditError::WouldEmpty { noun, name: name(player) })?,
                );
            }
        }
        if let Some(cuts) = list(document, &["behavior", "frameGround"]) {
            // Frames past the end of the list have no cut already.
            splices.extend(self.in_table(&cuts, |index| (index < cuts.len()).then_some("0")));
        }
        for zone in entries(&["zones", "zones"]).unwrap_or_default() {
            // A track that is not as long as the frames does not say which pose has which position.
            if let Some(track) = list(zone, &["track"]).filter(|track| track.len() == frames) {
                splices.extend(self.in_table(&track, |index| track.neighbour(index)));
            }
        }
        Ok(splices)
    }

    /// The new index of a frame, unless it is gone.
    fn follow(self, frame: usize) -> Option<usize> {
        match self {
            Self::Inserted(index) => Some(frame + usize::from(frame >= index)),
            Self::Removed(index) => (frame != index).then(|| frame - usize::from(frame > index)),
        }
    }

    /// Edits a clip or a state, unless that would leave it nothing to play.
    fn in_player(
        self,
        played: &List<'_>,
        order: Option<List<'_>>,
        frames: usize,
    ) -> Option<Vec<Splice>> {
        // Appending moves no pose, and an index past the end may be waiting for the new frame.
        let follow =
            |frame| if self == Self::Inserted(frames) { Some(frame) } else { self.follow(frame) };
        let mut splices = renumber(played, follow)?;
        let lost =
            indices(played).position(|frame| frame.is_some_and(|frame| follow(frame).is_none()));
        if let Some((order, lost)) = order.zip(lost) {
            splices.extend(renumber(&order, |position| Self::Removed(lost).follow(position))?);
        }
        Some(splices)
    }

    /// Edits a list that has an entry for each frame.
    fn in_table<'a>(
        self,
        table: &List<'_>,
        new_entry: impl Fn(usize) -> Option<&'a str>,
    ) -> Vec<Splice> {
        match self {
            Self::Inserted(index) => {
                Vec::from_iter(new_entry(index).map(|entry| table.insert(index, entry)))
            }
            Self::Removed(index) if index < table.len() => table.remove(|at| at == index),
            Self::Removed(_) => Vec::new(),
        }
    }
}

/// Gives each index its new value or takes it out, unless all would be taken out.
fn renumber(list: &List<'_>, follow: impl Fn(usize) -> Option<usize>) -> Option<Vec<Splice>> {
    let (mut splices, mut is_removed) = (Vec::new(), vec![false; list.len()]);
    for (at, old) in indices(list).enumerate().filter_map(|(at, old)| Some((at, old?))) {
        match follow(old) {
            None => is_removed[at] = true,
            Some(new) if new != old => splices.push(list.replace(at, new.to_string())),
            Some(_) => {}
        }
    }
    if is_removed.contains(&true) {
        is_removed.contains(&false).then_some(())?;
        splices.extend(list.remove(|at| is_removed[at]));
    }
    Some(splices)
}

/// Each item that is a whole number, however it is spelled.
fn indices(list: &List<'_>) -> impl Iterator<Item = Option<usize>> {
    list.items().map(|item| {
        let number: f64 = item.parse().ok()?;
        Some(number as usize).filter(|&index| index as f64 == number)
    })
}

fn name(player: &str) -> String {
    member(player, &["name"]).and_then(|name| serde_json::from_str(name).ok()).unwrap_or_default()
}
