//! The rules about files and waivers, and the one table of all rules.

use patvox_codec::{Quoted, Rule};

const PATVOX: &str = "patvox";

patvox_codec::declare_rules! { AUDIT:
    ROUND_TRIP = "round-trip", Error, RoundTrip, PATVOX,
    "Encoding what was decoded gives the input back, unless another finding says why not.",
    "This is a check on patvox itself. If it fails, please report the file as a bug.";

    FILE_UNREADABLE = "file-unreadable", Error, Asset, PATVOX,
    "A file that may be an asset, or a folder, can be read.",
    "What cannot be read cannot pass. Check its permissions and, if it is a link, its target.";

    FILE_TOO_LARGE = "file-too-large", Error, Asset, "patvox limits",
    "An asset has at most 1 GiB.",
    "Larger files are refused unread. Split a long list into several.";

    FILE_UNRECOGNISED = "file-unrecognised", Error, Asset, PATVOX,
    "A file that is audited holds a pattern, a catalogue or a blueprint.",
    "A file that you name is never skipped, so that a wrong path or an empty download cannot pass.";

    FILE_LFS_POINTER = "file-lfs-pointer", Error, Asset, PATVOX,
    "A file holds its contents, and not a pointer of Git LFS.",
    "What has not been fetched cannot be checked. Run `git lfs pull`, or check out with `lfs: true`.";

    FILE_SUSPECTED = "file-suspected", Warning, Asset, PATVOX,
    "Every file that a walk meets is plainly an asset, or plainly not one.",
    "This one may be a damaged asset, or a stranger's file that looks like one, so it was not \
     checked. Name it, list it under `[forms]`, or exclude it.";

    INTERNAL_ERROR = "internal-error", Error, Asset, PATVOX,
    "patvox gets to the end of the file.",
    "This is a bug in patvox: please report the file. The other files were audited as usual.";

    WAIVER_UNUSED = "waiver-unused", Warning, Waiver, PATVOX,
    "Every waiver matches a finding.",
    "A stale waiver would hide the fault if it came back. Remove it from the configuration.";

    WAIVER_EXPIRED = "waiver-expired", Warning, Waiver, PATVOX,
    "No waiver is past the day on which it `expires`.",
    "It excuses nothing any more. Mend the fault and remove the waiver, or give it a later date.";
}

/// Every rule, in the order of the manual.
pub fn all() -> impl Iterator<Item = &'static Rule> {
    patvox_codec::rules::all().chain(AUDIT.iter().copied())
}

#[derive(Debug, thiserror::Error)]
#[error("there is no rule {}; did you mean {nearest:?}?", Quoted(.id))]
pub struct UnknownRule {
    id: String,
    nearest: &'static str,
}

impl From<UnknownRule> for crate::Error {
    fn from(error: UnknownRule) -> Self {
        Self::other(error)
    }
}

/// Looks a rule up by its id.
pub fn find(id: &str) -> Result<&'static Rule, UnknownRule> {
    all().find(|rule| rule.id == id).ok_or_else(|| UnknownRule {
        id: id.to_owned(),
        nearest: nearest(id, all().map(|rule| rule.id)).unwrap_or_default(),
    })
}

/// The one of `known` that `word` is most likely a slip for.
pub(crate) fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    known.into_iter().min_by_key(|known| {
        let known = known.to_lowercase();
        (!known.contains(&word), strsim::damerau_levenshtein(&word, &known))
    })
}
