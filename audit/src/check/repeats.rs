//! Finds the pictures that appear twice in one catalogue or list.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::fast::FixedState;
use hashbrown::HashTable;
use patvox_codec::pattern::{self, Pattern, Picture};
use patvox_codec::{Entries, Quoted, rules};

use super::entry::item_of;
use super::spots;
use crate::asset::{Item, Kind};
use crate::{Asset, Finding};

/// An entry of more bytes than this is read only once.
const LONG_BYTES: usize = 8192;

/// A hash of what a pattern looks like on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Look(u64);

impl Look {
    pub fn of(pattern: &Pattern) -> Self {
        Self(FixedState::default().hash_one(pattern.simplest()))
    }
}

/// Remembers which entry first had each picture.
#[derive(Debug, Default)]
pub struct Repeats {
    firsts: HashTable<(u32, u32)>,
    /// Reading a long entry again for each of its repeats would take quadratic time.
    long_firsts: HashMap<usize, Original>,
}

/// What the finding of a repeat needs to know about an entry.
#[derive(Clone, Debug)]
struct Original {
    label: String,
    text: String,
    picture: Picture,
}

impl Repeats {
    pub fn with_capacity(entries: usize) -> Self {
        Self { firsts: HashTable::with_capacity(entries), ..Self::default() }
    }

    /// Takes entries by their indices, and returns the finding of each that repeats an earlier
    /// picture. In a loop of its own, the table's cache misses overlap.
    pub fn among(
        &mut self,
        entries: &dyn Entries,
        looks: impl IntoIterator<Item = (usize, Look)>,
    ) -> Vec<(usize, Look, Finding)> {
        let Self { firsts, long_firsts } = self;
        let (spread, mut found) = (|hash: u32| u64::from(hash) << 32 | u64::from(hash), Vec::new());
        for (index, look) in looks {
            let hash = look.0 as u32;
            let is_repeated = |&(other, first): &(u32, u32)| {
                let original = || Original::of(entries, first as usize, long_firsts);
                let finding = (other == hash).then(original).flatten();
                let finding = finding.and_then(|original| original.repeated_by(entries, index));
                finding.map(|finding| found.push((index, look, finding))).is_some()
            };
            let slot = firsts.entry(spread(hash), is_repeated, |&(hash, _)| spread(hash));
            slot.or_insert((hash, index as u32));
        }
        found
    }
}

impl Original {
    #[cold]
    fn of(entries: &dyn Entries, index: usize, long: &mut HashMap<usize, Self>) -> Option<Self> {
        if let Some(known) = long.get(&index) {
            return Some(known.clone());
        }
        let entry = entries.entry(index);
        let text = entry.pattern()?.text.to_string();
        let label = match entry.name.as_deref() {
            Some(name) => Quoted(name).to_string(),
            None => item_of(&entry).to_string(),
        };
        let original = Self { label, picture: picture(&text)?, text };
        long.extend((entry.span.len() > LONG_BYTES).then(|| (index, original.clone())));
        Some(original)
    }

    /// The finding of the entry at `index`, if it has the same picture.
    #[cold]
    fn repeated_by(&self, entries: &dyn Entries, index: usize) -> Option<Finding> {
        let entry = entries.entry(index);
        let written = entry.pattern()?;
        let what = match &*written.text {
            text if text == self.text => "pattern",
            text => (picture(text)? == self.picture).then_some("picture")?,
        };
        let message = format!("this is the same {what} as {}; keep one of them", self.label);
        let mut finding = Finding::new(&rules::PATTERN_DUPLICATE, message);
        finding.spots[0].location = written.site.location();
        let mut asset = Asset::new(Item::WholeFile, Kind::Pattern);
        asset.report(finding);
        spots::tell_apart(&mut asset, &entries.text().content, Some(&entry));
        asset.findings.pop()
    }
}

fn picture(text: &str) -> Option<Picture> {
    Some(pattern::decode(text).ok()?.pattern.picture())
}
