//! `diff` and `fix` on one file.

use std::collections::BTreeSet;
use std::path::Path;

use patvox::Asset;
use patvox::asset::Content;
use patvox::check::Request;
use patvox::config::Config;
use patvox::diff::{self, ChangeKind, Version};
use patvox::fix::{self, Reason};
use patvox_codec::blueprint::{Details, Geometry};
use patvox_codec::pattern::Pattern;

use super::audit::assets;
use crate::allocation::Cap;
use crate::generate::File;

pub fn diff_and_fix(&File { request, bytes }: &File<'_>) {
    let config = Config::default();
    let changes = |old: &[u8], new: &[u8]| {
        Cap::REPORT.around(old.len() + new.len(), || {
            let [old, new] = [old, new].map(|side| Version::read(side, request.path, &config).ok());
            old.zip(new).map(|(old, new)| diff::compare(&old, &new))
        })
    };
    let against_itself = changes(bytes, bytes).unwrap_or_default();
    assert!(against_itself.is_empty(), "a file differs from itself: {against_itself:?}");

    comes_and_goes(bytes, request.path, &config);

    let mend =
        |bytes: &[u8]| Cap::REPORT.around(2 * bytes.len(), || fix::mend(bytes, request, &config));
    let mending = mend(bytes);
    let Some(mended) = mending.bytes else {
        // `fix` checks its own work and backs out, which would hide a wrong edit from the rest.
        let backed_out = mending.left_alone.iter().any(|(_, reason)| *reason == Reason::NotTheSame);
        return assert!(!backed_out, "a mending changed the picture and was withdrawn");
    };
    assert_ne!(mended, bytes, "a mending changed nothing");
    assert_eq!(mend(&mended).fixes, [], "there is more to mend after mending");

    let [before, after] = [bytes, &mended].map(|bytes| assets(bytes, request.keeping_content()));
    assert_eq!(before.len(), after.len());
    for (before, after) in before.iter().zip(&after) {
        assert_eq!(picture(before), picture(after));
    }
    // `diff` reads a file as if it were named, and assumes the worst of what does not decode.
    if request.named && request.form.is_none() && before.iter().all(|asset| asset.content.is_some())
    {
        for change in changes(bytes, &mended).expect("both sides were audited") {
            assert_ne!(change.kind, ChangeKind::ImageChanged, "{change:?}");
        }
    }
}

/// Against a file that does not exist, every pattern is added one way and removed the other.
fn comes_and_goes(bytes: &[u8], path: &Path, config: &Config) {
    let Ok(version) = Version::read(bytes, path, config) else { return };
    let audited = assets(bytes, Request::named(path).keeping_content());
    let expected: BTreeSet<_> =
        audited.iter().filter_map(Asset::pattern).map(|pattern| pattern.text.clone()).collect();
    let nothing = Version::default();
    let added = diff::compare(&nothing, &version)
        .into_iter()
        .filter(|change| change.kind == ChangeKind::Added);
    let removed = diff::compare(&version, &nothing)
        .into_iter()
        .filter(|change| change.kind == ChangeKind::Removed);
    let (added, removed): (BTreeSet<_>, _) =
        (added.map(|change| change.new).collect(), removed.map(|change| change.old).collect());
    assert_eq!(added, removed);
    assert!(added.is_superset(&expected), "{expected:?} came, but only {added:?} is reported");
}

#[derive(Debug, PartialEq)]
enum Picture<'a> {
    Pattern(&'a Pattern),
    Blueprint(&'a Geometry, Option<&'a Details>),
}

fn picture(asset: &Asset) -> Option<Picture<'_>> {
    match asset.content.as_deref()? {
        Content::Pattern(content) => Some(Picture::Pattern(&content.decoded.as_ref()?.pattern)),
        Content::Blueprint { geometry, details, .. } => {
            Some(Picture::Blueprint(geometry, details.as_deref()))
        }
        Content::Catalogue { .. } => None,
    }
}
