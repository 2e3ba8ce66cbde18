//! Mends what can be mended without guessing, and changes no other byte.
//!
//! ```
//! use patvox::config::Config;
//! use patvox::input::identify;
//!
//! let (config, path) = (Config::default(), "list.txt".as_ref());
//! let parse: patvox::fix::Parse = &|bytes| identify(bytes.into(), path, None);
//! let mending = patvox::fix::mend(&parse(b"bars\tABMIVVU=\r\n"), parse, &config.policy(path));
//! assert_eq!(mending.bytes.as_deref(), Some(&b"bars\tABMIVVU\r\n"[..]));
//! ```

mod blueprint;
mod patterns;
mod plan;
mod proof;

use patvox_codec::entry::Holds;
use patvox_codec::{Encoding, Rule, rules};
pub use plan::{Fix, Plan, Reason};

use crate::asset::Item;
use crate::config::Policy;
use crate::input::{Blueprint, Model, Parsed, Standing};
use crate::{Asset, check};

/// Parses bytes as the file that is being mended was parsed.
pub type Parse<'a> = &'a dyn for<'b> Fn(&'b [u8]) -> Parsed<'b>;

#[derive(Debug, Default)]
pub struct Mending {
    /// The new contents of the file, if anything can be mended.
    pub bytes: Option<Vec<u8>>,
    pub plan: Plan,
    /// The rows that had findings.
    pub before: Vec<Asset>,
    /// The rows of `bytes` that still have.
    pub after: Option<Vec<Asset>>,
}

impl Mending {
    /// Leaves the file as it is after all.
    pub fn abandon(&mut self, reason: Reason) {
        (self.bytes, self.after) = (None, None);
        self.plan.fixes.clear();
        self.plan.left_alone.push((Item::WholeFile, reason));
    }
}

fn is_open(asset: &Asset, rule: &Rule) -> bool {
    asset.findings.iter().any(|finding| finding.rule == rule && finding.waiver.is_none())
}

/// Works out the mended file, and confirms by parsing it that every picture is the same.
/// What the configuration waives or turns off stays as it is.
pub fn mend(
    &Parsed { ref model, standing }: &Parsed<'_>,
    parse: Parse<'_>,
    policy: &Policy<'_>,
) -> Mending {
    let judged = |mut rows: Vec<Asset>| {
        rows.iter_mut().for_each(|row| _ = policy.apply(row));
        rows
    };
    let before =
        judged(check::faulty_rows(model, 0..model.entries().map_or(0, |entries| entries.len())));
    let mut mending = Mending::default();
    mending.bytes = rewrite(model, &before, standing, policy, &mut mending.plan);
    if mending.bytes.is_some() && matches!(standing, Standing::Foreign(_)) {
        mending.abandon(Reason::PerhapsNoAsset);
    } else if mending.bytes.is_some() && model.text().is_some_and(|text| text.damaged) {
        mending.abandon(Reason::InvalidText);
    }
    if let Some(bytes) = &mending.bytes {
        let mended = parse(bytes).model;
        // An entry that had no finding was not touched, which the proof confirms.
        let entries = Vec::from_iter(before.iter().filter_map(|row| Some(row.entry? as usize)));
        let after = proof::shows_the_same(model, &mended)
            .then(|| judged(check::faulty_rows(&mended, entries)));
        mending.after = after.filter(|after| proof::has_no_new_error(&before, after));
        drop(mended);
        if mending.after.is_none() {
            mending.abandon(Reason::NotTheSame);
        }
    }
    Mending { before, ..mending }
}

/// Plans the fixes of `rows`, and returns the file with them made.
fn rewrite(
    model: &Model<'_>,
    rows: &[Asset],
    standing: Standing,
    policy: &Policy<'_>,
    plan: &mut Plan,
) -> Option<Vec<u8>> {
    let own_row = rows.first().filter(|row| row.entry.is_none());
    let Some(text) = model.text() else {
        return blueprint::mend_source(model.blueprint()?, own_row?, policy, plan);
    };
    if let Some((blueprint, row)) = model.blueprint().zip(own_row) {
        blueprint::plan_json(blueprint, 0, row, policy, plan);
    }
    if let Some(entries) = model.entries() {
        patterns::plan(entries, rows, standing, policy, plan);
        for row in rows.iter().filter(|row| row.kind.is_blueprint()) {
            if let Some(Holds::Blueprint(value)) =
                row.entry.map(|index| entries.entry(index as usize).holds)
            {
                blueprint::plan_json(
                    &Blueprint::of_entry(value.raw()),
                    value.span().start,
                    row,
                    policy,
                    plan,
                );
            }
        }
    }
    let mut encoding = text.encoding;
    if own_row.is_some_and(|row| is_open(row, &rules::JSON_ENCODING)) {
        encoding = Encoding::Utf8;
        plan.fixes.push((Item::WholeFile, Fix::PlainUtf8));
    }
    (!plan.fixes.is_empty()).then(|| encoding.encode(plan.apply(&text.content)))
}
