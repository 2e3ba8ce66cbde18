//! What the audit page says about one asset, copied out so that the asset can be dropped.

use super::legible;
use crate::Finding;
use crate::asset::{Item, Kind, Status};
use crate::check::Content;
use crate::draw::{self, Field};
use crate::output::path_label;
use crate::report::Row;

/// The fields that are on the face of a card. The rest are folded away.
const HEADLINE: [&str; 5] = ["size", "scale", "frames", "palettes", "budget"];

pub(super) struct Card {
    pub name: Name,
    pub kind: Kind,
    pub status: Status,
    pub headline: Vec<Field>,
    pub details: Vec<Field>,
    /// The pattern string and the digest, which a search matches from their start.
    pub codes: Vec<Field>,
    /// The worst first.
    pub findings: Vec<Note>,
}

pub(super) struct Name {
    /// The item, with the name of the file if it has none of its own.
    pub title: String,
    pub path: String,
}

/// A finding, as text.
pub(super) struct Note {
    pub rule: &'static str,
    pub explanation: &'static str,
    /// The severity, or `waived`.
    pub level: &'static str,
    pub message: String,
    pub count: u64,
    pub place: String,
    /// Before, under and after the mark.
    pub excerpt: Option<[String; 3]>,
    pub waiver: Option<String>,
}

impl Card {
    pub fn new(row @ Row { asset, .. }: Row<'_>, content: Option<&Content>) -> Self {
        let mut fields = draw::fields(asset, content);
        fields.extend(asset.duplicate_of.as_deref().map(|first| ("same as", first.to_owned())));
        let (headline, details) = fields
            .into_iter()
            .map(|(label, value)| (label, legible(&value)))
            .partition(|(label, _)| HEADLINE.contains(label));
        let string = if let Some(Content::Pattern(pattern)) = content {
            Some(("string", legible(&pattern.text)))
        } else {
            None
        };
        let digest = asset.sha256.map(|digest| ("sha256", digest.to_string()));
        let mut findings = Vec::from_iter(&asset.findings);
        findings.sort_by_key(|finding| std::cmp::Reverse(finding.weight()));
        Self {
            name: Name::new(row),
            kind: asset.kind,
            status: asset.status(),
            headline,
            details,
            codes: string.into_iter().chain(digest).collect(),
            findings: findings.into_iter().map(Note::new).collect(),
        }
    }

    /// The ids of the rules that it breaks, as the words of an attribute.
    pub fn rules(&self) -> String {
        Vec::from_iter(self.findings.iter().map(|note| note.rule)).join(" ")
    }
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

impl Note {
    fn new(finding: &Finding) -> Self {
        let position = finding.first().position.as_ref();
        let place = [
            position.map(|at| format!("line {}, column {}", at.line, at.column)),
            finding.first().location.offset.map(|offset| format!("byte {offset}")),
            finding
                .first()
                .location
                .pointer
                .as_deref()
                .filter(|pointer| (1..=200).contains(&pointer.len()))
                .map(legible),
        ];
        let excerpt = position.map(|at| at.excerpt.parts().map(legible));
        Self {
            rule: finding.rule.id,
            explanation: finding.rule.explanation,
            level: finding.weight().map_or("waived", |severity| severity.as_str()),
            message: legible(&finding.first().message),
            count: finding.count,
            place: Vec::from_iter(place.into_iter().flatten()).join(" · "),
            // A lone bracket shows nothing.
            excerpt: excerpt.filter(|parts| parts.concat().trim().len() > 1),
            waiver: finding.waiver.as_deref().map(legible),
        }
    }
}
