//! `changes.html`: each change of a diff, with its pictures side by side.

use std::cmp::Reverse;
use std::path::Path;

use askama::Template;
use rayon::prelude::*;

use super::comparison::Comparison;
use super::shortlist::Shortlist;
use super::{Filter, MOST_CARDS, SCRIPT, STYLE, Tally};
use super::{grouped, legible, write_page};
use crate::change::{Change, Impact, Subject};
use crate::check::Content;
use crate::config::Config;
use crate::input::{File, Model};
use crate::output::{ReportFolder, path_text};
use crate::report::changes::Changes;
use crate::report::files;
use crate::versions::{FileChanges, Revision};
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
    cards: Vec<(&'a str, &'a Change, Comparison)>,
    left_out: u64,
}

pub(crate) fn write_changes_page(
    folder: &mut ReportFolder,
    sides: [&Path; 2],
    changes: Changes<'_>,
    config: &Config,
) -> Result<(), Error> {
    let file = folder.create(if changes.is_history {
        files::HISTORY_PAGE
    } else {
        files::CHANGES_PAGE
    })?;
    let all = || changes.revisions.iter().flat_map(Revision::changes);
    let mut shortlist = Shortlist::new(MOST_CARDS, 0);
    all().for_each(|(file, change)| {
        shortlist.offer(Reverse(change.weight()), || ((file, change), 0))
    });
    let (left_out, shown) = (shortlist.left_out(), Vec::from_iter(shortlist.into_items()));
    let in_one_file = shown.par_chunk_by(|(a, _), (b, _)| std::ptr::eq(*a, *b));
    let cards: Vec<_> = in_one_file.flat_map_iter(|shown| draw(shown, config)).collect();

    let tallies =
        [(Impact::Breaking, "breaking"), (Impact::Visible, "visible"), (Impact::None, "no impact")]
            .map(|(impact, label)| Tally {
                value: impact.as_str(),
                label,
                count: changes.count(Some(impact)) as u64,
            });
    let page = Page {
        sides: sides.map(|side| legible(&path_text(side))),
        changed_levels: config.changed_levels(),
        worst: all().map(|(_, change)| change.weight().unwrap_or_default()).max(),
        filters: [
            Filter::new("impact", tallies.iter().map(|tally| tally.value)),
            Filter::new("change", cards.iter().map(|(_, change, _)| change.kind.as_str())),
        ],
        tallies,
        cards,
        left_out,
    };
    folder.add(write_page(file, &page)?);
    Ok(())
}

/// Draws changes of one file. Only what is shown is read again, so a diff need not keep pictures.
fn draw<'a>(
    shown: &[(&'a FileChanges, &'a Change)],
    config: &Config,
) -> Vec<(&'a str, &'a Change, Comparison)> {
    let has_pictures = shown.iter().any(|(_, change)| change.subjects != [None; 2]);
    let load = |file: &Option<File>| {
        Some(file.as_ref().filter(|_| has_pictures)?.load(config.into()).ok()?.model)
    };
    let models = shown[0].0.files.each_ref().map(load);
    let card = |&(file, change): &(&'a FileChanges, &'a Change)| {
        let contents = [0, 1]
            .map(|side| content(models[side].as_ref()?, change.subjects[side]?, &change.item));
        (file.path.as_str(), change, Comparison::of(contents.each_ref().map(Option::as_ref)))
    };
    shown.par_iter().map(card).collect()
}

fn content(model: &Model<'_>, subject: Subject, item: &str) -> Option<Content> {
    match subject {
        Subject::WholeFile => Content::of(model, None),
        Subject::Entry(index) => Content::of(model, Some(index)),
        Subject::Palette => Some(Content::Catalogue {
            palettes: model
                .catalogue()?
                .palettes()
                .filter(|palette| palette.name == item)
                .collect(),
        }),
    }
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
