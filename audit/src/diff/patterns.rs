//! Matches the patterns of two files by name and then by picture, and says what became of each.

use foldhash::HashMap;
use patvox_codec::Quoted;
use patvox_codec::json::Value;
use patvox_codec::pattern::Pattern;

use super::matching::Matching;
use super::version::Catalogue;
use super::{Change, ChangeKind, Version, findings, shop};
use crate::asset::{Digest, Item, Percent, Site};
use crate::check::Shape;
use crate::{Asset, Finding, rules};

/// A pattern of one version, with its entry if it is in a catalogue.
#[derive(Clone, Copy)]
struct Listed<'a> {
    asset: &'a Asset,
    entry: Option<&'a Value<'a>>,
    /// What the game looks it up by, where that need not be its name.
    key: Option<&'a str>,
}

impl<'a> Listed<'a> {
    /// A line number or a pointer is a position, and so no name to match by.
    fn name(self) -> Option<&'a str> {
        match &self.asset.item {
            Item::Name(name) => Some(name),
            _ => None,
        }
    }

    fn text(self) -> &'a str {
        self.asset.pattern().map_or("", |pattern| &pattern.text)
    }

    fn pattern(self) -> Option<&'a Pattern> {
        Some(&self.asset.pattern()?.decoded.as_ref()?.pattern)
    }

    /// Those of a link. In a record they are a player's choice, and no part of the asset.
    fn colours(self) -> Option<String> {
        let pattern =
            self.asset.pattern().filter(|pattern| matches!(pattern.site, Site::Text(_)))?;
        Some(pattern.colours.as_ref()?.join(" and ").to_ascii_lowercase())
    }

    fn dimensions(self) -> String {
        self.pattern().map_or_else(
            || "a string that does not decode".to_owned(),
            |pattern| {
                format!("{}x{} at scale {}", pattern.width(), pattern.height(), pattern.scale())
            },
        )
    }
}

pub(super) fn compare(
    versions: [&Version; 2],
    catalogues: [Option<&Catalogue<'_>>; 2],
    changes: &mut Vec<Change>,
) {
    let [old, new] = [0, 1].map(|side| list(versions[side], catalogues[side]));
    let both_alone = old.len() == 1 && new.len() == 1;
    let mut matching = Matching::new(old, new);
    matching
        .by(|listed| Some((listed.name(), listed.text())))
        .by(|listed| listed.name())
        .by(|listed| Some(listed.text()).filter(|text| !text.is_empty()))
        .by(|listed| listed.pattern().map(Pattern::picture))
        .by(|listed| (both_alone && listed.name().is_none()).then_some(()));

    // Which of two equal patterns is called the duplicate depends on their order, so that finding
    // has come or gone only if their number has changed.
    let copies = versions.map(count_copies);
    let compare_findings =
        |old: Option<&Asset>, new: Option<&Asset>, item: &str, changes: &mut _| {
            let copies = |asset: &Asset| copies.each_ref().map(|copies| copies.get(&asset.sha256?));
            let is_settled =
                [old, new].into_iter().flatten().map(copies).all(|[before, after]| before == after);
            let counts =
                |finding: &Finding| finding.rule != &rules::PATTERN_DUPLICATE || !is_settled;
            findings::compare(old, new, item, counts, changes);
        };

    for (old, new) in matching.pairs {
        let item = if old.name().is_none() { new } else { old }.asset.item.to_string();
        compare_pair(old, new, &item, changes);
        compare_findings(Some(old.asset), Some(new.asset), &item, changes);
    }
    for old in matching.old {
        let change = Change::new(
            ChangeKind::Removed,
            old.asset.item.to_string(),
            format!("it was {}", describe(old)),
        );
        changes.push(change.values(old.text(), "").showing(Some(old.asset), None));
    }
    for new in matching.new {
        let item = new.asset.item.to_string();
        compare_findings(None, Some(new.asset), &item, changes);
        changes.push(
            Change::new(ChangeKind::Added, item, describe(new))
                .values("", new.text())
                .showing(None, Some(new.asset)),
        );
    }
}

fn list<'a>(version: &'a Version, catalogue: Option<&'a Catalogue<'a>>) -> Vec<Listed<'a>> {
    let is_keyed_by_name = catalogue.is_some_and(|catalogue| catalogue.shape == Shape::KeyedByName);
    let mut entries = catalogue.into_iter().flat_map(Catalogue::entries);
    let listed = |asset| {
        let (key, entry) = entries.next().unzip();
        Listed { asset, entry, key: key.filter(|_| is_keyed_by_name) }
    };
    version.patterns().map(listed).collect()
}

fn count_copies(version: &Version) -> HashMap<Digest, usize> {
    let mut copies = HashMap::default();
    let repeats = version.patterns().filter(|asset| asset.breaks(&rules::PATTERN_DUPLICATE));
    for digest in repeats.filter_map(|asset| asset.sha256) {
        *copies.entry(digest).or_default() += 1;
    }
    copies
}

fn describe(listed: Listed<'_>) -> String {
    match listed.entry {
        Some(entry) => format!("{}, {}", listed.dimensions(), shop::audience(entry)),
        None => listed.dimensions(),
    }
}

fn compare_pair(old: Listed<'_>, new: Listed<'_>, item: &str, changes: &mut Vec<Change>) {
    let mut rename = |kind, detail, [before, after]: [&str; 2]| {
        changes.push(
            Change::new(kind, item, detail).values(before, after).showing(None, Some(new.asset)),
        );
    };
    match (old.name(), new.name(), old.key.or(old.name()).zip(new.key)) {
        // Nobody could own it by a name that it did not have.
        (None, Some(name), _) => {
            rename(ChangeKind::MetadataChanged, "it has gained a name".to_owned(), ["", name])
        }
        (Some(name), None, _) => {
            rename(ChangeKind::Renamed, "the same picture now has no name".to_owned(), [name, ""])
        }
        (Some(before), Some(after), _) if before != after => {
            rename(
                ChangeKind::Renamed,
                format!("the same picture is now named {}", Quoted(after)),
                [before, after],
            );
        }
        (_, name, Some((before, after))) if before != after && name != Some(after) => {
            rename(
                ChangeKind::Renamed,
                format!("its key is now {}, so its name no longer finds it", Quoted(after)),
                [before, after],
            );
        }
        _ => {}
    }
    if old.text() != new.text() {
        let (kind, detail) = compare_pictures(old, new);
        changes.push(
            Change::new(kind, item, detail)
                .values(old.text(), new.text())
                .showing(Some(old.asset), Some(new.asset)),
        );
    }
    match (old.entry, new.entry) {
        (Some(old), Some(new)) => shop::compare(old, new, item, changes),
        (None, None) if old.colours() != new.colours() => {
            let [before, after] =
                [old, new].map(|listed| listed.colours().unwrap_or_else(|| "none".to_owned()));
            let detail = format!("colours: {before} -> {after}");
            changes
                .push(Change::new(ChangeKind::PaletteChanged, item, detail).values(before, after));
        }
        _ => {}
    }
}

fn compare_pictures(old: Listed<'_>, new: Listed<'_>) -> (ChangeKind, String) {
    let resized = || format!("{} -> {}", old.dimensions(), new.dimensions());
    let (Some(before), Some(after)) = (old.pattern(), new.pattern()) else {
        return (ChangeKind::ImageChanged, resized());
    };
    if before == after {
        return (ChangeKind::ReEncoded, "the same bitmap in another string".to_owned());
    }
    if before.picture() == after.picture() {
        return (ChangeKind::ReEncoded, format!("{}, the same on the map", resized()));
    }
    if old.dimensions() != new.dimensions() {
        return (ChangeKind::ImageChanged, resized());
    }
    // The headers are equal, so every bit that differs is a cell.
    let differing = before
        .as_bytes()
        .iter()
        .zip(after.as_bytes())
        .map(|(a, b)| u64::from((a ^ b).count_ones()))
        .sum();
    let cells = (before.width() * before.height()) as u64;
    let share = Percent::of(differing, cells);
    (
        ChangeKind::ImageChanged,
        format!("{}; {differing} of {cells} cells changed ({share}%)", new.dimensions()),
    )
}
