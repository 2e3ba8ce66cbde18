//! Says where each finding is, and what tells it from any other.

use patvox_codec::entry::{Entry, Holds, Place};
use patvox_codec::json::{self, Element, Span};

use crate::Asset;
use crate::digest::Digest;
use crate::finding::{Aspect, Spot};
use crate::position::Locator;

fn spots(asset: &mut Asset) -> impl Iterator<Item = &mut Spot> {
    asset.findings.iter_mut().flat_map(|finding| &mut finding.spots)
}

/// Finds the text of a blueprint's pointers. One that has no findings is not read again.
pub(super) fn find_spans(asset: &mut Asset, json: &str) {
    let pointing = Vec::from_iter(spots(asset).filter(|spot| spot.location.pointer.is_some()));
    if pointing.is_empty() {
        return;
    }
    let pointers =
        Vec::from_iter(pointing.iter().filter_map(|spot| spot.location.pointer.as_deref()));
    for (span, spot) in json::locate(json, &pointers).into_iter().zip(pointing) {
        spot.location.span = span
            .map(|Span { key, value }| key.filter(|_| spot.aspect == Aspect::Key).unwrap_or(value));
    }
}

/// Makes the places in a blueprint that is part of a file into places in that file.
pub(super) fn move_into(asset: &mut Asset, blueprint: Element<'_>) {
    for Spot { location, .. } in spots(asset) {
        let start = blueprint.span().start;
        location.span = location.span.take().map(|span| start + span.start..start + span.end);
        location.pointer = location.pointer.take().map(|pointer| blueprint.pointer() + &pointer);
    }
}

/// Fills in [`Spot::field`] and [`Spot::fault`].
pub(super) fn tell_apart(asset: &mut Asset, text: &str, entry: Option<&Entry<'_>>) {
    let name = entry.and_then(|entry| entry.name.as_deref()).unwrap_or_default();
    let section = entry
        .map_or("", |entry| if let Holds::Cosmetic(section) = entry.holds { section } else { "" });
    let pattern = entry
        .and_then(Entry::pattern)
        .and_then(|written| Some((written.site.location().span?, &written.text)));
    // The steps that lead to the entry change when it moves, so they are no part of a field.
    let depth = entry.map_or(0, |entry| match (&entry.holds, &entry.place) {
        (Holds::Blueprint(value), _) | (_, Place::Value(value)) => {
            value.pointer().matches('/').count()
        }
        _ => 0,
    });
    for finding in &mut asset.findings {
        for spot in &mut finding.spots {
            let steps = spot.location.pointer.as_deref().unwrap_or_default().split('/').skip(1);
            let missing = if let Aspect::Missing(key) = spot.aspect { Some(key) } else { None };
            let (steps, value) = match &pattern {
                Some((span, string)) if spot.location.span.as_ref() == Some(span) => {
                    (Vec::new(), string.to_string())
                }
                _ => {
                    (Vec::from_iter(steps.skip(depth).chain(missing)), offending_value(spot, text))
                }
            };
            spot.field = Digest::short(&[finding.rule.id, &steps.join("/")]);
            let keys =
                Vec::from_iter(steps.into_iter().filter(|step| step.parse::<usize>().is_err()));
            spot.fault = Digest::short(&[finding.rule.id, section, name, &keys.join("/"), &value]);
        }
    }
}

/// A scalar, however it is spelled. For anything else, the message without its figures, which are
/// positions and sizes.
fn offending_value(spot: &Spot, text: &str) -> String {
    let written = spot.location.span.clone().and_then(|span| text.get(span)).unwrap_or_default();
    let is_scalar =
        !written.is_empty() && !written.starts_with(['{', '[']) && spot.location.offset.is_none();
    match spot.aspect {
        Aspect::Missing(_) => String::new(),
        _ if is_scalar => json::read(written, json::Discard, &Default::default())
            .map_or_else(|| written.to_owned(), |value| value.to_string()),
        _ => spot.message.replace(|c: char| c.is_ascii_digit(), ""),
    }
}

/// Gives each finding that has a span its line, its column and an excerpt.
pub(super) fn locate(assets: &mut [Asset], locator: &mut Locator<'_>) {
    let mut placed = Vec::from_iter(
        assets
            .iter_mut()
            .flat_map(spots)
            .filter_map(|spot| Some((spot.location.span.clone()?, spot))),
    );
    placed.sort_by_key(|(span, _)| span.start);
    for (span, spot) in placed {
        spot.position = Some(locator.position(span));
    }
}
