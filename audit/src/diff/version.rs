//! One version of one file, audited and ready to be compared.

use std::path::Path;

use foldhash::HashMap;
use patvox_codec::json::{self, Tree, Value};
use patvox_codec::{Problems, Text};

use crate::asset::{Content, Digest, Item, Kind, Site};
use crate::check::{self, Outcome, Request, Shape};
use crate::config::Config;
use crate::{Asset, Finding, rules};

/// The default is a file that does not exist.
#[derive(Debug, Default)]
pub struct Version {
    /// The text of a catalogue, a document or a payload, whose metadata is compared as JSON.
    json: Option<String>,
    pub(super) assets: Vec<Asset>,
    /// Of a blueprint's file, if its geometry is too broken to be compared in any better way.
    opaque: Option<Digest>,
}

/// A file whose assets cannot even be listed, so that nothing can be said to have changed or not.
#[derive(Debug, thiserror::Error)]
#[error("{}{}", .0.position.as_ref().map(|at| format!("line {}, column {}: ", at.line, at.column)).unwrap_or_default(), .0.message)]
pub struct Unreadable(pub Box<Finding>);

/// The whole JSON of a catalogue, of which an audit keeps only what it checks.
pub(super) struct Catalogue<'a> {
    pub shape: Shape,
    top: Value<'a>,
}

impl Version {
    /// Reads a file that the user named.
    pub fn read(bytes: &[u8], path: &Path, config: &Config) -> Result<Self, Unreadable> {
        Self::check(bytes, Request::named(path), config).map(Option::unwrap_or_default)
    }

    /// Returns `None` for a file that is not an asset.
    pub(super) fn check(
        bytes: &[u8],
        request: Request<'_>,
        config: &Config,
    ) -> Result<Option<Self>, Unreadable> {
        let Outcome::Audited(mut assets) = check::file(bytes, request.keeping_content()) else {
            return Ok(None);
        };
        if let Some(finding) = why_unreadable(&assets, bytes) {
            return Err(Unreadable(Box::new(finding)));
        }
        for asset in &mut assets {
            config.apply(request.path, asset);
        }
        if assets[0].kind != Kind::Catalogue && !is_list(&assets) {
            assets = fold_copies(assets);
        }
        let has_metadata =
            matches!(assets[0].kind, Kind::Catalogue | Kind::Document | Kind::Payload);
        let json = has_metadata.then(|| Text::decode(bytes).content.into_owned());
        let opaque = assets[0].content.is_none().then(|| Digest::of(bytes));
        Ok(Some(Self { json, assets, opaque }))
    }

    pub(super) fn is_same_file_as(&self, other: &Self) -> bool {
        self.opaque.is_some() && self.opaque == other.opaque
    }

    pub(super) fn json(&self) -> Option<&str> {
        self.json.as_deref()
    }

    /// The row of the catalogue or the blueprint itself.
    pub(super) fn whole_file(&self) -> Option<&Asset> {
        self.assets.first().filter(|asset| asset.item == Item::WholeFile)
    }

    pub(super) fn blueprint(&self) -> Option<&Asset> {
        self.whole_file()
            .filter(|asset| matches!(asset.kind, Kind::Document | Kind::Payload | Kind::Source))
    }

    pub(super) fn patterns(&self) -> impl Iterator<Item = &Asset> {
        self.assets.iter().filter(|asset| asset.kind == Kind::Pattern)
    }

    pub(super) fn catalogue(&self) -> Option<Catalogue<'_>> {
        let &Content::Catalogue { shape, .. } = self.whole_file()?.content.as_deref()? else {
            return None;
        };
        Some(Catalogue { shape, top: json::read(self.json()?, Tree::WHOLE, &Problems::default())? })
    }
}

fn is_list(assets: &[Asset]) -> bool {
    assets[0].pattern().is_some_and(|pattern| matches!(pattern.site, Site::Text(_)))
}

fn why_unreadable(assets: &[Asset], bytes: &[u8]) -> Option<Finding> {
    // Any text at all reads as a list, an error page included.
    let is_noise = || {
        assets.iter().filter_map(Asset::pattern).all(|pattern| pattern.decoded.is_none())
            && !check::is_list(&Text::decode(bytes).content)
    };
    match assets {
        [only] if only.kind == Kind::Other => only.worst().cloned(),
        [only] if only.kind == Kind::Catalogue => {
            let is_at_entries = |finding: &&Finding| {
                matches!(finding.location.pointer.as_deref(), Some("/pattern" | "/patterns"))
                    && finding.rule == &rules::CATALOGUE_SHAPE
            };
            only.findings.iter().find(is_at_entries).cloned()
        }
        _ if is_list(assets) && is_noise() => check::list::empty().findings.pop(),
        _ => None,
    }
}

/// A record has a pattern once for each player who wears it. One stands for all, with every rule
/// that any of them breaks.
fn fold_copies(assets: Vec<Asset>) -> Vec<Asset> {
    let (mut folded, mut positions) = (Vec::<Asset>::new(), HashMap::default());
    for asset in assets {
        let name = matches!(asset.item, Item::Name(_)).then(|| asset.item.clone());
        let key = (asset.kind, name, asset.pattern().map(|pattern| pattern.text.clone()));
        let position = *positions.entry(key).or_insert(folded.len());
        match folded.get_mut(position) {
            None => folded.push(asset),
            Some(first) => {
                let others: Vec<_> = asset
                    .findings
                    .into_iter()
                    .filter(|finding| !first.breaks(finding.rule))
                    .collect();
                first.findings.extend(others);
            }
        }
    }
    folded
}

impl Catalogue<'_> {
    /// The entries, in the order of the catalogue's pattern assets.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &Value<'_>)> {
        let section = self.shape.section().map_or(Some(&self.top), |key| self.top.get(key));
        section.map(Value::members).unwrap_or_default().iter().map(|(key, entry)| (&**key, entry))
    }

    /// The top-level members other than the patterns.
    pub fn sections(&self) -> impl Iterator<Item = (&str, &Value<'_>)> {
        let others = self
            .top
            .members()
            .iter()
            .filter(|(key, _)| self.shape.section().is_some_and(|own| own != key));
        others.map(|(key, value)| (&**key, value))
    }
}
