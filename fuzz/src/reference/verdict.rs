//! What a reference has against a file.

use std::collections::BTreeSet;

/// The ids of the rules that are broken.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Broken(pub BTreeSet<&'static str>);

impl Broken {
    /// Notes `rule` as broken unless it `holds`, which it returns.
    pub(super) fn unless(&mut self, holds: bool, rule: &'static str) -> bool {
        if !holds {
            self.0.insert(rule);
        }
        holds
    }
}

/// Whether no two items are equal.
pub(super) fn all_differ<T: PartialEq>(items: impl IntoIterator<Item = T>) -> bool {
    let items = Vec::from_iter(items);
    (0..items.len()).all(|at| !items[..at].contains(&items[at]))
}
