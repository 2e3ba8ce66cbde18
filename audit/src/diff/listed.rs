//! An entry of one version, as a comparison sees it.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::FixedState;
use patvox_codec::Entries;
use patvox_codec::catalogue::{Meaning, Section, Shape};
use patvox_codec::entry::{Entry, Holds, Site};
use patvox_codec::json::Element;
use patvox_codec::pattern::{Pattern, decode_leniently};

use super::version::Version;
use super::{blueprint, leaves, shop};
use crate::change::{Change, Place, Subject};
use crate::input::Blueprint;
use crate::{Asset, check};

pub(super) struct Listed<'v> {
    version: &'v Version<'v>,
    entries: &'v dyn Entries,
    pub index: usize,
    pub entry: Entry<'v>,
    /// In a game record, the other players who wear the same pattern.
    pub copies: Vec<usize>,
    text_hash: u64,
}

/// A pattern string that was hashed by a worker, since matching runs on one thread.
#[derive(PartialEq, Eq)]
pub(super) struct TextKey<'t>(u64, &'t str);

impl Hash for TextKey<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0);
    }
}

impl<'v> Listed<'v> {
    pub fn new(version: &'v Version<'v>, entries: &'v dyn Entries, index: usize) -> Self {
        let entry = entries.entry(index);
        let text_hash = entry.pattern().map_or(0, |it| FixedState::default().hash_one(&it.text));
        Self { version, entries, index, entry, copies: Vec::new(), text_hash }
    }

    /// Only entries of one family can be the same entry.
    pub fn family(&self) -> &'static str {
        match self.entry.holds {
            Holds::Pattern(_) => "patterns",
            Holds::Cosmetic(section) => section,
            Holds::Blueprint(_) => "blueprints",
            Holds::Damage => "damage",
        }
    }

    /// A line number or a pointer is a position, and so no name to match by.
    pub fn name(&self) -> Option<&str> {
        self.entry.name.as_deref()
    }

    /// The entry as it is written.
    pub fn raw(&self) -> &'v str {
        &self.entries.text().content[self.entry.span.clone()]
    }

    pub fn text(&self) -> &str {
        self.entry.pattern().map_or("", |written| &written.text)
    }

    pub fn text_key(&self) -> TextKey<'_> {
        TextKey(self.text_hash, self.text())
    }

    pub fn pattern(&self) -> Option<Pattern> {
        decode_leniently(&self.entry.pattern()?.text).ok().map(|decoded| decoded.pattern)
    }

    pub fn blueprint(&self) -> Option<Blueprint<'v>> {
        if let Holds::Blueprint(value) = self.entry.holds {
            Some(Blueprint::of_entry(value.raw()))
        } else {
            None
        }
    }

    /// Its section and its JSON, if it is in a catalogue.
    pub fn in_shop(&self) -> Option<(&'static Section, Element<'v>)> {
        self.version
            .model
            .catalogue()
            .map(|catalogue| (catalogue.section(self.index), catalogue.value(self.index)))
    }

    /// What the game looks it up by, where that need not be its name.
    pub fn key(&self) -> Option<String> {
        let catalogue = self
            .version
            .model
            .catalogue()
            .filter(|catalogue| catalogue.shape() == Shape::KeyedByName)?;
        catalogue.value(self.index).key().map(Into::into)
    }

    /// What a shop entry that is no pattern can be known by under another name: its picture or,
    /// if it has none, all that it offers.
    pub fn likeness(&self) -> Option<String> {
        let (section, value) =
            self.in_shop().filter(|_| matches!(self.entry.holds, Holds::Cosmetic(_)))?;
        let with = |wanted| {
            let members = value.members().filter(|(key, _)| section.meaning(&[key]) == wanted);
            let mut fields = Vec::from_iter(
                members.map(|(key, value)| format!("{key}:{}", leaves::ordered(&value.to_value()))),
            );
            fields.sort_unstable();
            Some(fields.join(",")).filter(|fields| !fields.is_empty())
        };
        with(Meaning::Picture).or_else(|| with(Meaning::Access))
    }

    /// Those of a link. In a record they are a player's choice, and no part of the asset.
    pub fn colours(&self) -> Option<String> {
        self.entry.pattern().filter(|written| matches!(written.site, Site::Text(_)))?;
        Some(self.entries.colours(self.index)?.join(" and ").to_ascii_lowercase())
    }

    /// Its row, with every rule that any of its copies breaks.
    pub fn row(&self) -> Asset {
        let row_of = |index| check::entry(&self.version.model, self.entries, index);
        let mut row = row_of(self.index);
        for finding in self.copies.iter().flat_map(|&copy| row_of(copy).findings) {
            if !row.breaks(finding.rule) {
                row.findings.push(finding);
            }
        }
        self.version.policy.apply(&mut row);
        row
    }

    pub fn subject(&self) -> Option<Subject> {
        Some(Subject::Entry(self.index as u32))
    }

    /// What it is, and who gets it.
    pub fn describe(&self) -> String {
        let what = match (self.blueprint(), self.in_shop()) {
            (Some(blueprint), _) => blueprint::describe(&blueprint),
            (_, Some((section, _))) if section.noun != Section::PATTERN => {
                format!(
                    "{} {}",
                    if section.noun.starts_with('e') { "an" } else { "a" },
                    section.noun
                )
            }
            _ => dimensions(self.pattern().as_ref()),
        };
        self.in_shop().map_or(what.clone(), |(_, value)| {
            format!("{what}, {}", shop::audience(&value.to_value()))
        })
    }

    /// Makes `change` one of this entry's.
    pub fn claim(&self, change: Change) -> Change {
        Change {
            item: check::item_of(&self.entry).to_string(),
            is_nameless: self.name().is_none(),
            ..change
        }
    }

    /// Places a change at this entry, unless it has a place of its own.
    pub fn place(&self, change: Change) -> Change {
        let own = Place { offset: self.entry.span.start, ..Place::default() };
        Change { place: change.place.or(Some(own)), ..change }
    }
}

pub(super) fn dimensions(pattern: Option<&Pattern>) -> String {
    match pattern {
        Some(pattern) => {
            format!("{}x{} at scale {}", pattern.width(), pattern.height(), pattern.scale())
        }
        None => "a string that does not decode".to_owned(),
    }
}
