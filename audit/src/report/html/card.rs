//! What the audit's page says about one asset: a card, or else a line.

use std::cmp::Reverse;

use askama::Template;
use patvox_codec::entry::Holds;
use patvox_codec::json::Value;

use super::contents::Rendered;
use super::index::Line;
use super::reel::Reel;
use super::thumbnail::Thumbnail;
use super::{grouped, legible};
use crate::asset::Item;
use crate::check::Content;
use crate::draw::{self, listing::listing};
use crate::finding::Spot;
use crate::input::Blueprint;
use crate::output::path_label;
use crate::report::Row;
use crate::{Asset, Finding};

/// The fields that are on the face of a card. The rest are folded away.
const HEADLINE: [&str; 9] =
    ["type", "size", "scale", "frames", "palettes", "budget", "rarity", "priceSoft", "priceHard"];

/// A label and its value, both legible.
type Field = (String, String);

#[derive(Template)]
#[template(path = "asset.html")]
struct Card<'a> {
    asset: &'a Asset,
    name: Name,
    /// What a blueprint calls itself.
    own_name: Option<String>,
    /// Its kind, or what sort of shop entry it is.
    noun: &'static str,
    picture: Option<Thumbnail>,
    strip: Option<(Thumbnail, usize)>,
    reel: Option<String>,
    headline: Vec<Field>,
    details: Vec<Field>,
    /// The pattern string and the digest, which a search matches from their start.
    codes: Vec<(&'static str, String)>,
    /// The worst first.
    findings: Vec<&'a Finding>,
}

pub(super) struct Name {
    /// The item, with the name of the file if it has none of its own.
    pub title: String,
    pub path: String,
}

pub(super) fn card(row @ Row { asset, .. }: Row<'_>) -> Rendered {
    let content = row.content();
    let content = content.as_ref();
    let (headline, details) = fields(asset, content)
        .into_iter()
        .map(|(label, value)| (legible(&label), legible(&value)))
        .partition(|(label, _)| HEADLINE.contains(&label.as_str()));
    let (mut noun, mut strip, mut codes) = (asset.kind.as_str(), None, Vec::new());
    match content {
        Some(Content::Pattern(pattern)) => codes.push(("string", legible(&pattern.text))),
        Some(Content::Blueprint { geometry, .. }) => strip = Thumbnail::strip_of(geometry),
        Some(Content::Cosmetic { noun: sort, .. }) => noun = sort,
        _ => {}
    }
    codes.extend(asset.sha256.map(|digest| ("sha256", digest.to_string())));
    let mut findings = Vec::from_iter(&asset.findings);
    findings.sort_by_key(|finding| Reverse(finding.weight()));
    let reel = content.and_then(Reel::of);
    let card = Card {
        asset,
        name: Name::new(row),
        own_name: own_name(row),
        noun,
        picture: content.and_then(Thumbnail::of),
        strip,
        reel: reel.as_ref().map(|reel| reel.id.clone()),
        headline,
        details,
        codes,
        findings,
    };
    Rendered::new(&card, reel)
}

/// Its facets are in the order of the page's filters.
pub(super) fn line(row @ Row { asset, .. }: Row<'_>) -> Line {
    let Name { title, path } = Name::new(row);
    let message = asset.worst().map(|finding| finding.first().message.clone());
    let said = Vec::from_iter(own_name(row).into_iter().chain(message));
    let facets =
        vec![asset.status().as_str().into(), rules(asset).into(), asset.kind.as_str().into()];
    Line::new([&title, &path, &said.join(": ")], facets)
}

/// A blueprint's `display_name`, even if the rest of it has errors.
fn own_name(Row { asset, model, .. }: Row<'_>) -> Option<String> {
    let name = |Blueprint { inspection, .. }: &Blueprint<'_>| match &inspection.details {
        Some(details) => Some(legible(&details.display_name)),
        None => inspection.unread.get("display_name")?.as_str().map(legible),
    };
    let model = model.filter(|_| asset.kind.is_blueprint())?;
    let Some(index) = asset.entry else { return name(model.blueprint()?) };
    let Holds::Blueprint(value) = model.entries()?.entry(index as usize).holds else { return None };
    name(&Blueprint::of_entry(value.raw()))
}

fn fields(asset: &Asset, content: Option<&Content>) -> Vec<Field> {
    const MOST_MEMBERS: usize = 24;
    let mut fields = draw::fields(asset, content);
    fields.retain(|(label, _)| *label != "name");
    fields.extend(asset.duplicate_of.as_deref().map(|first| ("same as", first.to_owned())));
    let mut members: &[_] = &[];
    match content {
        Some(Content::Blueprint { geometry, details: Some(details) }) => {
            fields.extend(listing(details, geometry.size()));
        }
        Some(Content::Cosmetic { fields, .. }) => members = fields.members(),
        _ => {}
    }
    let text = |value: &Value<'_>| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let members = members.iter().filter(|(_, value)| !value.is_null()).take(MOST_MEMBERS);
    let members = members.map(|(key, value)| (key.to_string(), text(value)));
    fields.into_iter().map(|(label, value)| (label.to_owned(), value)).chain(members).collect()
}

/// The ids of the rules that an asset breaks, as the words of a facet.
fn rules(asset: &Asset) -> String {
    Vec::from_iter(asset.findings.iter().map(|finding| finding.rule.id)).join(" ")
}

/// The severity, or the excuse.
fn level(finding: &Finding) -> &'static str {
    let excuse = if finding.waiver.is_some() { "waived" } else { "known" };
    finding.weight().map_or(excuse, |severity| severity.as_str())
}

fn place(Spot { position, location, .. }: &Spot) -> String {
    let pointer = location.pointer.as_deref().filter(|pointer| (1..=200).contains(&pointer.len()));
    let parts = [
        position.as_ref().map(|at| format!("line {}, column {}", at.line, at.column)),
        location.offset.map(|offset| format!("byte {offset}")),
        pointer.map(legible),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(" · ")
}

/// The text before, under and after the mark, unless it is a lone bracket.
fn excerpt(spot: &Spot) -> Option<[String; 3]> {
    let parts = spot.position.as_ref()?.excerpt.parts().map(legible);
    (parts.concat().trim().len() > 1).then_some(parts)
}

impl Name {
    pub fn new(Row { path, asset, .. }: Row<'_>) -> Self {
        let path = path_label(path);
        let file = path.rsplit(std::path::is_separator).next().unwrap_or(path);
        let title = match &asset.item {
            Item::WholeFile => legible(file),
            Item::Line(number) => legible(&format!("{file}:{number}")),
            Item::Name(text) | Item::Pointer(text) => legible(text),
        };
        Self { title, path: legible(path) }
    }
}
