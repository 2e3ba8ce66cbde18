//! `diff` and `fix` on one file.

use std::collections::BTreeSet;

use patvox::change::ChangeKind;
use patvox::check::{self, Content};
use patvox::config::Config;
use patvox::diff::{self, Version};
use patvox::fix::{self, Reason};
use patvox::{Asset, input};
use patvox_codec::blueprint::{Details, Geometry};
use patvox_codec::entry::Site;
use patvox_codec::pattern::{Pattern, decode_leniently};
use patvox_codec::rules;

use super::audit::written;
use crate::allocation::Cap;
use crate::generate::File;

/// The rules that `fix` must either mend or say why it does not.
const MENDABLE: [&str; 6] = [
    "pattern-trailing-bits",
    "pattern-slack",
    "blueprint-trailing-bits",
    "source-split-runs",
    "source-legacy-duration",
    "json-encoding",
];

pub fn diff_and_fix(file @ &File { path, bytes, .. }: &File<'_>) {
    let config = Config::default();
    let changes = |old: &[u8], new: &[u8]| {
        Cap::REPORT.around(old.len() + new.len(), || {
            let [old, new] =
                [old, new].map(|side| Version::new(file.parse(side), config.policy(path)).ok());
            old.zip(new).map(|(old, new)| diff::compare(&old, &new))
        })
    };
    let against_itself = changes(bytes, bytes).unwrap_or_default();
    assert!(against_itself.is_empty(), "a file differs from itself: {against_itself:?}");
    comes_and_goes(file, &config);

    let parse: fix::Parse<'_> = &|bytes| file.parse(bytes);
    let mend = |bytes: &[u8]| {
        Cap::REPORT
            .around(2 * bytes.len(), || fix::mend(&parse(bytes), parse, &config.policy(path)))
    };
    let mending = mend(bytes);
    let is_mendable = |row: &Asset| row.findings.iter().any(|it| MENDABLE.contains(&it.rule.id));
    let is_explained = !mending.plan.left_alone.is_empty();
    assert!(
        is_explained
            || !check::rows(&parse(mending.bytes.as_deref().unwrap_or(bytes)).model)
                .iter()
                .any(is_mendable),
        "a fault was left without a reason"
    );
    assert!(mending.plan.fixes.iter().all(|(_, fix)| fix.to_string().contains(' ')));
    let Some(mended) = mending.bytes else {
        // `fix` checks its own work and backs out, which would hide a wrong edit from the rest. In
        // a list it may rightly: a mended string can change how the lines around it are read.
        let backed_out =
            mending.plan.left_alone.iter().any(|(_, reason)| *reason == Reason::NotTheSame);
        let is_certain = parse(bytes).model.blueprint().is_some();
        return assert!(
            !backed_out || !is_certain,
            "a mending changed the picture and was withdrawn"
        );
    };
    assert_ne!(mended, bytes, "a mending changed nothing");

    let [before, after] = [bytes, &mended].map(|bytes| pictures(file, bytes));
    assert_eq!(before, after);
    backs_out_of_another_picture(file, &mended, &config);
    backs_out_of_a_new_error(file, &mending.before, &mended, &config);
    assert_eq!(mend(&mended).plan.fixes, [], "there is more to mend after mending");
    // `diff` assumes the worst of what does not decode.
    for change in
        changes(bytes, &mended).into_iter().flatten().filter(|_| before.iter().all(Option::is_some))
    {
        assert_ne!(change.kind, ChangeKind::ImageChanged, "{change:?}");
    }
}

/// `fix` parses what it would write. Given a parser that finds something else, it writes nothing.
fn backs_out_of_another_picture(file: &File<'_>, mended: &[u8], config: &Config) {
    let model = file.parse(mended).model;
    let mut other = Vec::new();
    let geometry = model.blueprint().and_then(|blueprint| blueprint.inspection.geometry.as_ref());
    let last = check::rows(&model)
        .iter()
        .rev()
        .filter(|row| row.checks.decodes == Some(true))
        .find_map(|row| written(&model, row))
        .map(|it| it.site.span());
    match (geometry, model.text().zip(last)) {
        (Some(geometry), _) => {
            other = geometry.to_source();
            // The first colour of the palette.
            other[10] ^= 1;
        }
        (_, Some((text, span))) => {
            let is_stripes = decode_leniently(&text.content[span.clone()].replace('\\', ""))
                .is_ok_and(|it| it.pattern.width() == 4);
            let code = if is_stripes { "AHEYAYACQAQgCBAQCCAEQAKAAQ" } else { "ABMIVVU" };
            other = [&text.content[..span.start], code, &text.content[span.end..]].concat().into();
        }
        _ => {}
    }
    backs_out_if_it_reads(file, &other, config);
}

/// Padding leaves a picture as it is, and is an error.
fn backs_out_of_a_new_error(file: &File<'_>, faulty: &[Asset], mended: &[u8], config: &Config) {
    let model = file.parse(mended).model;
    let mut strings = (faulty.iter().filter(|row| row.checks.decodes == Some(true)))
        .filter_map(|row| written(&model, row))
        .filter(|it| matches!(it.site, Site::Value(_)));
    if let Some((string, text)) = strings.next().zip(model.text()) {
        let (before, after) = text.content.split_at(string.site.span().end);
        backs_out_if_it_reads(file, [before, "=", after].concat().as_bytes(), config);
    }
}

fn backs_out_if_it_reads(file: &File<'_>, other: &[u8], config: &Config) {
    let misread: fix::Parse<'_> = &|_| input::identify(other.to_vec().into(), file.path, file.form);
    let mending = fix::mend(&file.parse(file.bytes), misread, &config.policy(file.path));
    assert_eq!(
        (mending.bytes, mending.plan.left_alone.last().map(|it| &it.1)),
        (None, Some(&Reason::NotTheSame))
    );
}

/// Against a file that does not exist, every pattern is added one way and removed the other.
fn comes_and_goes(file: &File<'_>, config: &Config) {
    let Ok(version) = Version::new(file.parse(file.bytes), config.policy(file.path)) else {
        return;
    };
    let rows = check::rows(&version.model);
    let expected: BTreeSet<_> = rows
        .iter()
        .filter_map(|row| Some(written(&version.model, row)?.text.into_owned()))
        .collect();
    let patterns = rows.iter().filter(|row| written(&version.model, row).is_some()).count();
    let is_blueprint = version.model.blueprint().is_some();
    let start =
        if is_blueprint { "a blueprint ".to_owned() } else { format!("{patterns} pattern") };
    assert!(version.describe().starts_with(&start), "{}", version.describe());
    let others = rows.iter().filter(|row| row.entry.is_some()).count() - patterns;
    assert_eq!(version.describe().contains(&format!(" and {others} other")), others > 0);
    let has_composite = rows[0].breaks(&rules::SOURCE_COMPOSITE);
    let plan =
        fix::mend(&file.parse(file.bytes), &|bytes| file.parse(bytes), &config.policy(file.path))
            .plan;
    assert!(!has_composite || plan.left_alone[0].1 == Reason::Composite, "{plan:?}");
    let nothing = Version::absent(config.policy(file.path));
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
enum Picture {
    Pattern(Pattern),
    Blueprint(Geometry, Option<Box<Details>>),
    /// A catalogue or a shop entry.
    Other,
}

/// What each row of a file shows, if it decodes.
fn pictures(file: &File<'_>, bytes: &[u8]) -> Vec<Option<Picture>> {
    let model = file.parse(bytes).model;
    let picture = |entry| match Content::of(&model, entry)? {
        Content::Pattern(content) => Some(Picture::Pattern(content.decoded?.pattern)),
        Content::Blueprint { geometry, details } => Some(Picture::Blueprint(geometry, details)),
        Content::Catalogue { .. } | Content::Cosmetic { .. } => Some(Picture::Other),
    };
    check::rows(&model).iter().map(|row| picture(row.entry)).collect()
}
