//! `diff` and `fix` on one file.

use patvox::Asset;
use patvox::asset::Content;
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
            old.zip(new).map(|(old, new)| diff::compare(&old, &new)).unwrap_or_default()
        })
    };
    let against_itself = changes(bytes, bytes);
    assert!(against_itself.is_empty(), "a file differs from itself: {against_itself:?}");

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
        for change in changes(bytes, &mended) {
            assert_ne!(change.kind, ChangeKind::ImageChanged, "{change:?}");
        }
    }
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
