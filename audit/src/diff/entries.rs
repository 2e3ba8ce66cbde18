//! Matches the entries of two files by name and then by picture, and says what became of each.

use foldhash::HashMap;
use patvox_codec::Entries;
use patvox_codec::catalogue::Stock;
use patvox_codec::entry::Holds;
use patvox_codec::pattern::decode;
use rayon::prelude::*;

use super::listed::Listed;
use super::matching::Matching;
use super::version::Version;
use super::{findings, pair};
use crate::asset::Kind;
use crate::change::{Change, ChangeKind, Impact};
use crate::check::{self, Look, Repeats};
use crate::{Asset, Finding};

/// With fewer entries than this to a thread, sharing them out costs more than it saves.
const PARALLEL_ENTRIES: usize = 512;

pub(super) fn compare(old: &Version<'_>, new: &Version<'_>) -> Vec<Change> {
    let judge_alike = match (old.model.catalogue(), new.model.catalogue()) {
        (Some(old), Some(new)) => old.judges_like(new),
        (old, new) => old.is_none() && new.is_none(),
    };
    let [old_entries, new_entries] = unsettled(old, new, judge_alike);
    let is_alone =
        |version: &Version<'_>| version.model.entries().is_some_and(|entries| entries.len() == 1);
    let both_alone = is_alone(old) && is_alone(new);
    let mut matching = Matching::new(Vec::from_iter(&old_entries), Vec::from_iter(&new_entries));
    matching
        .by(|&listed| {
            let is_known = listed.name().is_some() || !listed.text().is_empty();
            is_known.then(|| (listed.family(), listed.name(), listed.text_key()))
        })
        .by(|&listed| Some((listed.family(), listed.name()?)))
        .by(|&listed| (!listed.text().is_empty()).then(|| listed.text_key()))
        .by(|listed| Some(listed.pattern()?.picture()))
        .by(|listed| Some((listed.family(), listed.likeness()?)))
        .by(|listed| Some(listed.blueprint()?.inspection.geometry?.to_source()))
        .by(|listed| Some((listed.family(), listed.raw())))
        .by(|listed| (both_alone && listed.name().is_none()).then(|| listed.family()));

    let pairs = matching.pairs.par_iter().with_min_len(PARALLEL_ENTRIES);
    let pairs = pairs.filter(|(old, new)| !judge_alike || !is_written_alike(old, new));
    let mut changes: Vec<_> = pairs.flat_map_iter(|(old, new)| pair::compare(old, new)).collect();
    changes.par_extend(
        matching.old.par_iter().with_min_len(PARALLEL_ENTRIES).flat_map_iter(|old| removed(old)),
    );
    changes.par_extend(
        matching.new.par_iter().with_min_len(PARALLEL_ENTRIES).flat_map_iter(|new| added(new)),
    );

    let has_pattern = |listed: &&Listed<'_>| listed.entry.pattern().is_some();
    if matching.new.iter().chain(&matching.old).any(has_pattern)
        || matching
            .pairs
            .par_iter()
            .with_min_len(PARALLEL_ENTRIES)
            .any(|(old, new)| old.text() != new.text())
    {
        changes.extend(compare_repeats(old, new));
    }
    changes
}

fn is_written_alike(old: &Listed<'_>, new: &Listed<'_>) -> bool {
    old.raw() == new.raw()
        && (old.family(), old.name()) == (new.family(), new.name())
        && old.copies.is_empty()
        && new.copies.is_empty()
}

/// The entries of each side, without those that stand at the same distance from the start or the
/// end of both files and are written alike. After a small edit, that leaves almost none.
fn unsettled<'v>(
    old: &'v Version<'v>,
    new: &'v Version<'v>,
    judge_alike: bool,
) -> [Vec<Listed<'v>>; 2] {
    let entries = [old, new].map(|version| version.model.entries());
    let [old_len, new_len] = entries.map(|entries| entries.map_or(0, Entries::len));
    let (mut before, mut after) = (0, 0);
    let mut settled = Vec::new();
    if let ([Some(was), Some(is)], true) = (entries, judge_alike) {
        let is_settled = |from: usize, to: usize| {
            if let Some((old, new)) = old.model.catalogue().zip(new.model.catalogue()) {
                return old.written(from) == new.written(to)
                    && old.section(from).path == new.section(to).path;
            }
            let (old, new) = (Listed::new(old, was, from), Listed::new(new, is, to));
            is_written_alike(&old, &new)
                && old.entry.pattern().is_none_or(|written| !written.may_repeat)
        };
        let shared = old_len.min(new_len);
        if old_len == new_len {
            settled = (0..shared)
                .into_par_iter()
                .with_min_len(PARALLEL_ENTRIES)
                .map(|at| is_settled(at, at))
                .collect();
        } else {
            before = (0..shared).take_while(|&at| is_settled(at, at)).count();
            after = (1..=shared - before)
                .take_while(|&back| is_settled(old_len - back, new_len - back))
                .count();
        }
    }
    [(old, old_len), (new, new_len)].map(|(version, len)| {
        let open = Vec::from_iter(
            (before..len - after).filter(|&index| settled.get(index) != Some(&true)),
        );
        let listed = open.into_par_iter().with_min_len(PARALLEL_ENTRIES);
        fold_copies(
            listed
                .filter_map(|index| Some(Listed::new(version, version.model.entries()?, index)))
                .collect(),
        )
    })
}

/// A record has a pattern once for each player who wears it. The first stands for all.
fn fold_copies(all: Vec<Listed<'_>>) -> Vec<Listed<'_>> {
    let is_worn =
        |listed: &Listed<'_>| listed.entry.pattern().is_some_and(|written| written.may_repeat);
    if !all.iter().any(is_worn) {
        return all;
    }
    let (mut folded, mut positions) = (Vec::<Listed<'_>>::new(), HashMap::default());
    for listed in all {
        let key = is_worn(&listed).then(|| (listed.entry.name.clone(), listed.text().to_owned()));
        match key
            .map(|key| *positions.entry(key).or_insert(folded.len()))
            .and_then(|first| folded.get_mut(first))
        {
            Some(first) => first.copies.push(listed.index),
            None => folded.push(listed),
        }
    }
    folded
}

fn removed(old: &Listed<'_>) -> Option<Change> {
    let is_owned = old.in_shop().is_none_or(|(section, _)| section.stock == Stock::Owned);
    let change = Change::new(ChangeKind::Removed, format!("it was {}", old.describe()))
        .values(old.text(), "");
    let change = change.with_impact(if is_owned { Impact::Breaking } else { Impact::Visible });
    (!matches!(old.entry.holds, Holds::Damage))
        .then(|| old.claim(change.showing([old.subject(), None])))
}

fn added(new: &Listed<'_>) -> impl Iterator<Item = Change> {
    let change = Change::new(ChangeKind::Added, new.describe())
        .values("", new.text())
        .showing([None, new.subject()]);
    let change = (!matches!(new.entry.holds, Holds::Damage)).then_some(change);
    findings::compare(None, &new.row())
        .into_iter()
        .chain(change)
        .map(|change| new.place(new.claim(change)))
}

/// Which of two equal patterns is called the duplicate depends on their order, so that finding has
/// come or gone only if their number has changed.
fn compare_repeats(old: &Version<'_>, new: &Version<'_>) -> Vec<Change> {
    let (before, after) = rayon::join(|| repeats(old), || repeats(new));
    let mut matching = Matching::new(before, after);
    matching.by(|(look, asset)| Some((*look, asset.item.clone()))).by(|(look, _)| Some(*look));
    let changes = |repeats: &[(Look, Asset)], change: fn(&Finding) -> Change| {
        let each = repeats.iter().filter_map(|(_, asset)| {
            Some(change(asset.findings.first()?).of(asset.item.to_string()))
        });
        Vec::from_iter(each)
    };
    [changes(&matching.new, findings::brought), changes(&matching.old, findings::mended)].concat()
}

fn repeats(version: &Version<'_>) -> Vec<(Look, Asset)> {
    let Some(entries) = version.model.entries() else { return Vec::new() };
    let look = |index| {
        let entry = entries.entry(index);
        let decoded = decode(&entry.pattern().filter(|written| !written.may_repeat)?.text).ok()?;
        Some((index, Look::of(&decoded.pattern)))
    };
    let row = |(index, look, finding)| {
        let mut asset = Asset::new(check::item_of(&entries.entry(index)), Kind::Pattern);
        asset.report(finding);
        version.policy.apply(&mut asset);
        (look, asset)
    };
    let looks = Vec::from_iter((0..entries.len()).filter_map(look));
    Repeats::with_capacity(entries.len()).among(entries, looks).into_iter().map(row).collect()
}
