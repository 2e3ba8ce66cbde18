//! Confirms that a mended file is the file that it was, only cleaner.

use foldhash::HashMap;
use patvox_codec::Severity;
use patvox_codec::entry::{Entry, Holds};
use patvox_codec::pattern::decode_leniently;
use rayon::prelude::*;

use crate::Asset;
use crate::input::{Blueprint, Model};

/// Whether two files have the same entries, with the same pictures.
pub(super) fn shows_the_same(before: &Model<'_>, after: &Model<'_>) -> bool {
    if let Some((before, after)) = before.blueprint().zip(after.blueprint()) {
        return is_same_blueprint(before, after);
    }
    before.entries().zip(after.entries()).is_some_and(|(before, after)| {
        let indices = (0..before.len()).into_par_iter().with_min_len(1024);
        before.len() == after.len()
            && indices.all(|index| is_same_entry(&before.entry(index), &after.entry(index)))
    })
}

fn is_same_blueprint(before: &Blueprint<'_>, after: &Blueprint<'_>) -> bool {
    let (before, after) = (&before.inspection, &after.inspection);
    before.geometry == after.geometry
        && (before.details.is_none() || before.details == after.details)
}

fn is_same_entry(before: &Entry<'_>, after: &Entry<'_>) -> bool {
    match (&before.holds, &after.holds) {
        (Holds::Pattern(Some(before)), Holds::Pattern(Some(after))) => {
            let [was, is] = [before, after].map(|written| {
                move || decode_leniently(&written.text).map(|decoded| decoded.pattern)
            });
            before.text == after.text || was().is_ok_and(|was| is() == Ok(was))
        }
        (Holds::Blueprint(before), Holds::Blueprint(after)) => {
            before.raw() == after.raw()
                || is_same_blueprint(
                    &Blueprint::of_entry(before.raw()),
                    &Blueprint::of_entry(after.raw()),
                )
        }
        (Holds::Pattern(None), Holds::Pattern(None)) | (Holds::Damage, Holds::Damage) => true,
        (Holds::Cosmetic(_), Holds::Cosmetic(_)) => before.name == after.name,
        _ => false,
    }
}

/// Whether each error that is left was there before.
pub(super) fn has_no_new_error(before: &[Asset], after: &[Asset]) -> bool {
    let before = HashMap::from_iter(before.iter().map(|row| (row.entry, row)));
    after.iter().all(|row| {
        let mut errors =
            row.findings.iter().filter(|finding| finding.rule.severity == Severity::Error);
        errors.all(|error| before.get(&row.entry).is_some_and(|was| was.breaks(error.rule)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check;
    use crate::input::identify;

    fn list(text: &str) -> Model<'_> {
        identify(text.as_bytes().into(), "a.pattern".as_ref(), None).model
    }

    #[test]
    fn another_picture_or_a_lost_entry_is_not_the_same() {
        let same = |after| shows_the_same(&list("ABMIVVU=\nABMIDw8"), &list(after));
        assert_eq!(
            ["ABMIVVU\nABMIDw8", "ABMIpaU\nABMIDw8", "ABMIVVU"].map(same),
            [true, false, false]
        );
    }

    #[test]
    fn an_error_under_another_rule_is_new() {
        let rows = |text| check::rows(&list(text));
        assert!(has_no_new_error(&rows("ABMIVVV"), &rows("ABMIVVW")));
        assert!(!has_no_new_error(&rows("ABMIVVU="), &rows("ABMIVVV")));
    }
}
