//! What changed in an entry that both versions have.

use patvox_codec::Quoted;
use patvox_codec::catalogue::{Section, Stock};

use super::listed::{Listed, dimensions};
use super::{Relation, blueprint, findings, shop};
use crate::asset::Percent;
use crate::change::{Change, ChangeKind, Impact};

pub(super) fn compare(old: &Listed<'_>, new: &Listed<'_>) -> Vec<Change> {
    let subjects = [old.subject(), new.subject()];
    let mut changes =
        Vec::from_iter(rename(old, new).map(|change| change.showing([None, new.subject()])));
    if old.text() != new.text() {
        changes.push(redraw(old, new).values(old.text(), new.text()).showing(subjects));
    }
    match (old.in_shop(), new.in_shop()) {
        (Some((_, before)), Some((section, after))) => {
            changes.extend(shop::compare(section, before, after))
        }
        (None, None) if old.colours() != new.colours() => {
            let [before, after] =
                [old, new].map(|listed| listed.colours().unwrap_or_else(|| "none".to_owned()));
            let change =
                Change::new(ChangeKind::PaletteChanged, format!("colours: {before} -> {after}"));
            changes.push(change.values(before, after).showing(subjects));
        }
        _ => {}
    }
    if let Some((before, after)) = old.blueprint().zip(new.blueprint()) {
        changes.extend(blueprint::compare(&before, &after, Relation::Successor, subjects));
    }
    changes.extend(findings::compare(Some(&old.row()), &new.row()));
    // Players know it by its old name.
    let known = if old.name().is_some() { old } else { new };
    changes.into_iter().map(|change| new.place(known.claim(change))).collect()
}

fn rename(old: &Listed<'_>, new: &Listed<'_>) -> Option<Change> {
    let renamed = |detail, before: &str, after: &str| {
        Change::new(ChangeKind::Renamed, detail).values(before, after)
    };
    let what = new
        .in_shop()
        .map(|(section, _)| section.noun)
        .filter(|&noun| noun != Section::PATTERN)
        .unwrap_or("picture");
    let change = match (old.name(), new.name()) {
        // A blueprint's name is a field like any other.
        _ if new.family() == "blueprints" => return None,
        // Nobody could own it by a name that it did not have.
        (None, Some(name)) => {
            let change = Change::new(ChangeKind::MetadataChanged, "it has gained a name");
            return Some(change.values("", name).with_impact(Impact::None));
        }
        (Some(name), None) => renamed("the same picture now has no name".to_owned(), name, ""),
        (Some(before), Some(after)) if before != after => {
            renamed(format!("the same {what} is now named {}", Quoted(after)), before, after)
        }
        (_, name) => {
            let (before, after) = (old.key().or(old.name().map(str::to_owned))?, new.key()?);
            (before != after && name != Some(&after)).then_some(())?;
            renamed(
                format!("its key is now {}, so its name no longer finds it", Quoted(&after)),
                &before,
                &after,
            )
        }
    };
    let is_owned = old.in_shop().is_none_or(|(section, _)| section.stock == Stock::Owned);
    Some(if is_owned { change } else { change.with_impact(Impact::Visible) })
}

fn redraw(old: &Listed<'_>, new: &Listed<'_>) -> Change {
    let patterns = [old, new].map(Listed::pattern);
    let [was, is] = patterns.each_ref().map(|pattern| dimensions(pattern.as_ref()));
    match patterns {
        [Some(before), Some(after)] if before == after => {
            Change::new(ChangeKind::ReEncoded, "the same bitmap in another string")
        }
        [Some(before), Some(after)] if before.picture() == after.picture() => {
            Change::new(ChangeKind::ReEncoded, format!("{was} -> {is}, the same on the map"))
        }
        [Some(before), Some(after)] if was == is => {
            // The headers are equal, so every bit that differs is a cell.
            let bytes = before.as_bytes().iter().zip(after.as_bytes());
            let differing = bytes.map(|(a, b)| u64::from((a ^ b).count_ones())).sum();
            let cells = (before.width() * before.height()) as u64;
            let share = Percent::of(differing, cells);
            Change::new(
                ChangeKind::ImageChanged,
                format!("{is}; {differing} of {cells} cells changed ({share}%)"),
            )
        }
        _ => Change::new(ChangeKind::ImageChanged, format!("{was} -> {is}")),
    }
}
