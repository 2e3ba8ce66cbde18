//! `changes.html` and `history.html`: each change, with its pictures side by side.

mod angle;
mod comparison;
mod swatches;
mod tiles;
mod voxels;

use std::cmp::Reverse;
use std::path::Path;

use askama::Template;
use patvox_codec::blueprint::Rgb;
use rayon::prelude::*;

use self::comparison::{Comparison, Key};
use super::contents::{Contents, List, MOST_CARDS, Rendered};
use super::index::Line;
use super::reel::Reel;
use super::{Filter, SCRIPTS, STYLE, Tally};
use super::{grouped, legible, write_page};
use crate::change::{Change, ChangeKind, Impact, Subject};
use crate::check::Content;
use crate::config::Config;
use crate::input::git::Commit;
use crate::input::{File, Model};
use crate::output::{ReportFolder, path_text};
use crate::report::changes::{Changes, weight_word};
use crate::report::files;
use crate::versions::FileChanges;
use crate::{Error, VERSION};

/// So many files are drawn together, before the page is asked again whether it has room.
const FILES_AT_ONCE: usize = 16;

#[derive(Template)]
#[template(path = "changes.html")]
struct Page<'a> {
    changes: Changes<'a>,
    /// What was compared.
    subject: String,
    notices: Vec<String>,
    tallies: Vec<Tally>,
    filters: [Filter; 2],
    list: List,
}

/// A change, and where it was made.
#[derive(Clone, Copy)]
struct Listed<'a> {
    commit: Option<&'a Commit>,
    file: &'a FileChanges,
    change: &'a Change,
}

#[derive(Template)]
#[template(path = "change.html")]
struct Card<'a> {
    listed: Listed<'a>,
    comparison: Comparison,
    /// The old and the new colours, each with its label.
    swatches: [Vec<(String, Rgb)>; 2],
    reels: [Option<String>; 2],
}

/// `sides` are the old and the new version as they were named or, for a history, its path and range.
pub(crate) fn write_changes_page(
    folder: &mut ReportFolder,
    sides: [&Path; 2],
    changes: Changes<'_>,
    config: &Config,
) -> Result<(), Error> {
    let name = if changes.is_history { files::HISTORY_PAGE } else { files::CHANGES_PAGE };
    let file = folder.create(name)?;
    let mut all = Vec::from_iter(changes.revisions.iter().flat_map(|revision| {
        let commit = revision.commit.as_ref();
        revision.changes().map(move |(file, change)| Listed { commit, file, change })
    }));
    // A history keeps the order of its commits.
    if !changes.is_history {
        all.sort_by_key(|listed| Reverse(listed.change.weight()));
    }

    let tally = |weight, value, label| Tally { value, label, count: changes.count(weight) as u64 };
    let impacts =
        [(Impact::Breaking, "breaking"), (Impact::Visible, "visible"), (Impact::None, "no impact")];
    let mut tallies =
        Vec::from(impacts.map(|(impact, label)| tally(Some(impact), impact.as_str(), label)));
    tallies.extend(Some(tally(None, "waived", "waived")).filter(|waived| waived.count > 0));
    let page = Page {
        changes,
        subject: match sides.map(|side| legible(&path_text(side))) {
            [path, range] if changes.is_history => format!("History of {path} in {range}"),
            [old, new] => format!("From {old} to {new}"),
        },
        notices: config.changed_levels().into_iter().chain(config.expired_waivers()).collect(),
        filters: [
            Filter::new("impact", tallies.iter().map(|tally| tally.value)),
            Filter::new("change", all.iter().map(|listed| listed.change.kind.as_str())),
        ],
        tallies,
        list: list(&all, config),
    };
    folder.add(write_page(file, &page)?);
    Ok(())
}

fn list(all: &[Listed<'_>], config: &Config) -> List {
    let mut contents = Contents::new();
    all.iter().for_each(|listed| contents.offer_line((), || listed.line()));
    let by_file = all[..all.len().min(MOST_CARDS)].chunk_by(|a, b| std::ptr::eq(a.file, b.file));
    for files in Vec::from_iter(by_file).chunks(FILES_AT_ONCE) {
        if contents.has_room_for(()) {
            let cards: Vec<_> = files.par_iter().flat_map(|shown| draw(shown, config)).collect();
            cards.into_iter().for_each(|card| contents.offer_card((), card));
        }
    }
    contents.into_list()
}

/// Draws changes of one file. Only what is shown is read again, so a diff need not keep pictures.
fn draw(shown: &[Listed<'_>], config: &Config) -> Vec<Rendered> {
    let needs_models = shown.iter().any(|Listed { change, .. }| {
        change.subjects != [None; 2]
            || matches!(change.kind, ChangeKind::PaletteAdded | ChangeKind::PaletteRemoved)
    });
    let load = |file: &Option<File>| {
        Some(file.as_ref().filter(|_| needs_models)?.load(config.into()).ok()?.model)
    };
    let models = shown[0].file.files.each_ref().map(load);
    shown.par_iter().map(|listed| listed.card(models.each_ref().map(Option::as_ref))).collect()
}

impl Listed<'_> {
    fn title(&self) -> &str {
        if self.change.item.is_empty() { &self.file.path } else { &self.change.item }
    }

    /// Its facets are in the order of the page's filters.
    fn line(&self) -> Line {
        let Self { commit, file, change } = self;
        let made = commit.map(|commit| format!("{} {}: ", commit.short_id(), commit.day()));
        let said = made.unwrap_or_default() + &change.described();
        let facets = vec![weight_word(change).into(), change.kind.as_str().into()];
        Line::new([self.title(), &file.path, &said], facets)
    }

    fn card(self, models: [Option<&Model<'_>>; 2]) -> Rendered {
        let contents = [0, 1].map(|side| match self.change.subjects[side]? {
            Subject::WholeFile => Content::of(models[side]?, None),
            Subject::Entry(index) => Content::of(models[side]?, Some(index)),
            Subject::Palette => None,
        });
        let contents = contents.each_ref().map(Option::as_ref);
        let reels = contents.map(|content| Reel::of(content?));
        let card = Card {
            listed: self,
            comparison: Comparison::of(contents),
            swatches: swatches::of(self.change, models),
            reels: reels.each_ref().map(|reel| Some(reel.as_ref()?.id.clone())),
        };
        Rendered::new(&card, reels.into_iter().flatten())
    }
}

impl Page<'_> {
    fn command(&self) -> &'static str {
        if self.changes.is_history { "history" } else { "diff" }
    }

    /// The class and the words of the headline.
    fn verdict(&self) -> (&'static str, &'static str) {
        match self.tallies.iter().find(|tally| tally.count > 0).map(|tally| tally.value) {
            Some("breaking") => ("fail", "Breaking changes"),
            Some("visible") => ("warn", "Visible changes, none breaking"),
            Some(_) if self.changes.count(None) > 0 => {
                ("pass", "No changes for players but waived ones")
            }
            Some(_) => ("pass", "No changes for players"),
            None => ("pass", "No changes"),
        }
    }

    /// The name of the CSV file that has every change.
    fn record(&self) -> &'static str {
        if self.changes.is_history { files::HISTORY } else { files::CHANGES }.file.name
    }
}
