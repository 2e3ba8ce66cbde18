//! `changes.html`: each change of a diff, with its pictures side by side.

use std::cmp::Reverse;
use std::fs;
use std::path::Path;

use askama::Template;

use super::comparison::Comparison;
use super::shortlist::Shortlist;
use super::thumbnail::Sketch;
use super::{Filter, MOST_BYTES, MOST_CARDS, SCRIPT, STYLE, Tally};
use super::{grouped, in_parallel, legible, write_page};
use crate::config::Config;
use crate::diff::{Change, Impact};
use crate::output::path_text;
use crate::{Error, VERSION};

#[derive(Template)]
#[template(path = "changes.html")]
struct Page<'a> {
    /// The old and the new version, as they were named.
    sides: [String; 2],
    changed_levels: Option<String>,
    worst: Option<Impact>,
    tallies: [Tally; 3],
    filters: [Filter; 2],
    cards: Vec<(&'a Change, Comparison)>,
    left_out: u64,
}

pub(crate) fn write_changes_page(
    folder: &Path,
    sides: [&Path; 2],
    changes: &[Change],
    config: &Config,
) -> Result<(), Error> {
    let mut shortlist = Shortlist::new(MOST_CARDS, MOST_BYTES);
    for change in changes {
        let bytes = change.contents.iter().flatten().map(|content| Sketch::bytes(content));
        shortlist.offer(Reverse(change.impact), || (change, bytes.sum()));
    }
    let left_out = shortlist.left_out();
    let cards = in_parallel(shortlist.into_items(), None, |change| {
        (change, Comparison::of(change.contents.each_ref().map(Option::as_deref)))
    })?;

    let tallies =
        [(Impact::Breaking, "breaking"), (Impact::Visible, "visible"), (Impact::None, "no impact")]
            .map(|(impact, label)| {
                let count = changes.iter().filter(|change| change.impact == impact).count();
                Tally { value: impact.as_str(), label, count: count as u64 }
            });
    let page = Page {
        sides: sides.map(|side| legible(&path_text(side))),
        changed_levels: config.changed_levels(),
        worst: changes.iter().map(|change| change.impact).max(),
        filters: [
            Filter::new("impact", tallies.iter().map(|tally| tally.value)),
            Filter::new("change", cards.iter().map(|(change, _)| change.kind.as_str())),
        ],
        tallies,
        cards,
        left_out,
    };
    fs::create_dir_all(folder).map_err(Error::writing(folder))?;
    write_page(&folder.join("changes.html"), &page)
}

impl Page<'_> {
    /// The class and the words of the headline.
    fn verdict(&self) -> (&'static str, &'static str) {
        match self.worst {
            Some(Impact::Breaking) => ("fail", "Breaking changes"),
            Some(Impact::Visible) => ("warn", "Visible changes, none breaking"),
            Some(Impact::None) => ("pass", "No changes for players"),
            None => ("pass", "No changes"),
        }
    }
}
