//! Compares two blueprints, whatever their containers.

mod behavior;
mod fields;
mod geometry;
mod unknown;

use patvox_codec::blueprint::Container;

use super::Relation;
use crate::change::{Change, ChangeKind, Subject};
use crate::input::Blueprint;
use crate::output::Counted;

/// Compares two files, either of which may be no blueprint.
pub(super) fn compare_files(
    old: Option<&Blueprint<'_>>,
    new: Option<&Blueprint<'_>>,
    relation: Relation,
) -> Vec<Change> {
    let subjects = [old, new].map(|side| side.map(|_| Subject::WholeFile));
    match (old, new) {
        (Some(old), Some(new)) => compare(old, new, relation, subjects),
        (Some(old), None) => {
            vec![Change::new(ChangeKind::Removed, describe(old)).showing(subjects)]
        }
        (None, Some(new)) => vec![Change::new(ChangeKind::Added, describe(new)).showing(subjects)],
        (None, None) => Vec::new(),
    }
}

pub(super) fn compare(
    old: &Blueprint<'_>,
    new: &Blueprint<'_>,
    relation: Relation,
    subjects: [Option<Subject>; 2],
) -> Vec<Change> {
    let [old_text, new_text] = [old, new].map(|side| side.text.as_ref().map(|text| &text.content));
    let mut changes = match (&old.inspection.geometry, &new.inspection.geometry) {
        (Some(old), Some(new)) => geometry::compare(old, new),
        _ if old.source == new.source && (old.source.is_some() || old_text == new_text) => {
            Vec::new()
        }
        _ => vec![Change::new(
            ChangeKind::ImageChanged,
            "the voxels cannot be compared, as one side's are not valid",
        )],
    };
    let [was, is] = [old, new].map(container);
    if was != is && changes.is_empty() {
        let caveat = if [was, is].contains(&"source") { "; a source has no metadata" } else { "" };
        changes.push(
            Change::new(ChangeKind::ReEncoded, format!("{was} -> {is}{caveat}")).values(was, is),
        );
    }
    // One pair of pictures serves all the rows.
    if let Some(first) = changes.first_mut() {
        first.subjects = subjects;
    }
    changes.extend(fields::compare(&old.inspection, &new.inspection, relation));
    changes.extend(unknown::compare(old, new));
    changes
}

pub(super) fn describe(blueprint: &Blueprint<'_>) -> String {
    let geometry = blueprint.inspection.geometry.as_ref();
    let figures = geometry.map(|geometry| {
        format!(", {}, {}", geometry.size(), Counted(geometry.frames().len(), "frame"))
    });
    format!("a blueprint {}{}", container(blueprint), figures.unwrap_or_default())
}

fn container(blueprint: &Blueprint<'_>) -> &'static str {
    match blueprint.inspection.container {
        Some(Container::Document) | None => "document",
        Some(Container::Payload) => "payload",
        Some(Container::Source) => "source",
    }
}
