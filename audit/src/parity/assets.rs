//! The cases that a file's patterns and blueprints add.

use patvox_codec::entry::Holds;

use super::Case;
use crate::check::item_of;
use crate::input::{Blueprint, Model};

/// The cases of some files.
#[derive(Debug, Default)]
pub struct AssetCases {
    pub cases: Vec<Case>,
    /// The names of the assets that no request can carry, such as a document that is not JSON.
    pub left_out: Vec<String>,
}

impl AssetCases {
    /// Adds each asset of a file, valid or not. A case is named as `path` or `path#item`.
    pub fn add(&mut self, path: &str, model: &Model<'_>) {
        let Some(entries) = model.entries() else {
            let cases = model.blueprint().map(|blueprint| of_blueprint(path, blueprint));
            return self.extend(path, cases.unwrap_or_default());
        };
        for entry in (0..entries.len()).map(|index| entries.entry(index)) {
            let name = format!("{path}#{}", item_of(&entry));
            let cases = match &entry.holds {
                Holds::Cosmetic(_) => continue,
                Holds::Pattern(Some(written)) => Case::of_pattern(&name, &written.text),
                Holds::Blueprint(value) => of_blueprint(&name, &Blueprint::of_entry(value.raw())),
                Holds::Pattern(None) | Holds::Damage => Vec::new(),
            };
            self.extend(&name, cases);
        }
    }

    fn extend(&mut self, name: &str, cases: Vec<Case>) {
        if cases.is_empty() {
            self.left_out.push(name.to_owned());
        }
        self.cases.extend(cases);
    }
}

fn of_blueprint(name: &str, Blueprint { inspection, text, source }: &Blueprint<'_>) -> Vec<Case> {
    let bytes = match text {
        Some(text) => (!text.damaged).then(|| text.content.as_bytes()),
        None => source.as_deref(),
    };
    let cases = inspection
        .container
        .zip(bytes)
        .map(|(container, bytes)| Case::of_blueprint(name, container, bytes));
    cases.unwrap_or_default()
}
