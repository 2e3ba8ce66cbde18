//! Audits one entry of a catalogue, a list or a record.

use compact_str::format_compact;
use patvox_codec::catalogue::Shape;
use patvox_codec::entry::{Entry, Holds, Place};
use patvox_codec::pattern::Pattern;
use patvox_codec::{Entries, Severity, rules as format};

use super::{Extras, blueprint, pattern, spots};
use crate::Asset;
use crate::asset::{Item, Kind};
use crate::input::{Blueprint, Model};

pub(super) const DISCARDS: &str = " (the game discards the whole catalogue for this)";
const DROPS: &str = " (the game drops this entry)";

/// What reports call an entry.
#[inline(always)]
pub fn item_of(entry: &Entry<'_>) -> Item {
    match (&entry.name, &entry.holds, entry.place) {
        (Some(name), Holds::Cosmetic(section), _) => {
            Item::Name(format_compact!("{section}/{name}"))
        }
        (Some(name), ..) => Item::Name(name.as_ref().into()),
        (None, _, Place::Line(number)) => Item::Line(number),
        (None, _, Place::Value(value)) => Item::Pointer(value.pointer().into()),
        (None, _, Place::Buried) => Item::Pointer(".../patternData".into()),
    }
}

/// The entry's row, without its digest and with no lines or columns, and its pattern if it has one.
pub(super) fn check(
    model: &Model<'_>,
    entries: &dyn Entries,
    index: usize,
    extras: Extras<'_>,
) -> (Asset, Option<Pattern>) {
    let entry = entries.entry(index);
    let (mut asset, mut decoded) = (Asset::new(item_of(&entry), Kind::Other), None);
    match &entry.holds {
        Holds::Pattern(written) => {
            (asset.kind, asset.checks.decodes) = (Kind::Pattern, Some(false));
            decoded = written
                .as_ref()
                .and_then(|written| pattern::check(&mut asset, written, extras.seams));
        }
        Holds::Blueprint(value) => {
            asset = Asset {
                item: asset.item,
                ..blueprint::check(&Blueprint::of_entry(value.raw()), extras.host)
            };
            spots::find_spans(&mut asset, value.raw());
            spots::move_into(&mut asset, *value);
        }
        Holds::Cosmetic(_) => asset.kind = Kind::Cosmetic,
        Holds::Damage => {}
    }
    asset.entry = Some(index as u32);
    asset.absorb(entries.entry_problems(index));
    if !asset.findings.is_empty() {
        spots::tell_apart(&mut asset, &entries.text().content, Some(&entry));
        if let Some(catalogue) =
            model.catalogue().filter(|catalogue| catalogue.shape() == Shape::KeyedByName)
        {
            add_consequence(
                &mut asset,
                if catalogue.section(index).is_strict { DISCARDS } else { DROPS },
            );
        }
    }
    (asset, decoded)
}

/// Says what the game does about each fault that it refuses.
pub(super) fn add_consequence(asset: &mut Asset, consequence: &str) {
    let overlooked = [&format::PATTERN_TRAILING_BITS, &format::JSON_INVALID_TEXT];
    let refused = asset.findings.iter_mut().filter(|finding| {
        finding.severity == Severity::Error && !overlooked.contains(&finding.rule)
    });
    refused.flat_map(|finding| &mut finding.spots).for_each(|spot| spot.message += consequence);
}
