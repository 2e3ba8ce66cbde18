//! One version of one file, ready to be compared.

use std::hash::BuildHasher;

use foldhash::HashSet;
use foldhash::fast::FixedState;
use patvox_codec::list::List;
use patvox_codec::{Entries, Severity, rules as format};

use super::blueprint;
use crate::asset::{Item, Kind};
use crate::config::Policy;
use crate::input::{Model, Parsed, Standing};
use crate::output::Counted;
use crate::position::Locator;
use crate::{Asset, Finding, check};

#[derive(Debug)]
pub struct Version<'a> {
    pub model: Model<'a>,
    /// What is wrong with the file outside its entries.
    pub(super) row: Asset,
    pub(super) policy: Policy<'a>,
}

/// A file whose assets cannot even be listed, so that nothing can be said to have changed or not.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}{}", .0.first().position.as_ref().map(|at| format!("line {}, column {}: ", at.line, at.column)).unwrap_or_default(), .0.first().message)]
pub struct Unreadable(pub Box<Finding>);

impl<'a> Version<'a> {
    pub fn new(
        Parsed { model, standing }: Parsed<'a>,
        policy: Policy<'a>,
    ) -> Result<Self, Unreadable> {
        let mut row = check::file(&model);
        let cause = match &model {
            Model::Catalogue(catalogue) if !catalogue.has_patterns() => row.worst().cloned(),
            // Any text at all reads as a list, an error page included.
            Model::List(list)
                if matches!(standing, Standing::Foreign(_)) || list.tally().alike == 0 =>
            {
                Some(check::unrecognised())
            }
            Model::Record(record) if !record.is_empty() => None,
            _ => row.worst().filter(|_| row.kind == Kind::Other).cloned(),
        };
        if let Some(mut finding) = cause {
            let (spot, text) =
                (&mut finding.spots[0], model.text().map_or("", |text| &text.content));
            spot.position =
                spot.location.span.clone().map(|span| Locator::new(text).position(span));
            return Err(Unreadable(finding.into()));
        }
        // These say how patvox read the file. What changed in it has rows of its own.
        let remarks = [&format::CATALOGUE_OUTDATED, &format::CATALOGUE_UNCHECKED];
        policy.apply(&mut row);
        row.findings.retain(|finding| {
            finding.severity > Severity::Info || !remarks.contains(&finding.rule)
        });
        Ok(Self { model, row, policy })
    }

    /// A file that does not exist.
    pub fn absent(policy: Policy<'a>) -> Self {
        let row = Asset::new(Item::WholeFile, Kind::Other);
        Self { model: Model::List(List::read("".into())), row, policy }
    }

    /// What the file holds, in a few words.
    pub fn describe(&self) -> String {
        let Some(entries) = self.model.entries() else {
            return self.model.blueprint().map(blueprint::describe).unwrap_or_default();
        };
        let patterns =
            (0..entries.len()).filter(|&index| entries.entry(index).pattern().is_some()).count();
        match entries.len() - patterns {
            0 => Counted(patterns, "pattern").to_string(),
            others => {
                format!("{} and {}", Counted(patterns, "pattern"), Counted(others, "other item"))
            }
        }
    }

    /// A hash of each thing that would show the file to be this one, had it been moved and edited:
    /// its patterns and the names of its entries, or a blueprint's id, name and voxels.
    pub fn traits(&self) -> HashSet<u64> {
        let hash = |kind: u8, bytes: &[u8]| FixedState::default().hash_one((kind, bytes));
        let mut traits = HashSet::from_iter(self.row.sha256.map(|digest| hash(0, &digest.0)));
        if let Some(details) =
            self.model.blueprint().and_then(|blueprint| blueprint.inspection.details.as_ref())
        {
            traits.extend(
                details
                    .id
                    .iter()
                    .chain([&details.display_name])
                    .map(|text| hash(1, text.as_bytes())),
            );
        }
        for entry in self
            .model
            .entries()
            .into_iter()
            .flat_map(|entries| (0..entries.len()).map(|index| entries.entry(index)))
        {
            traits.extend(
                entry
                    .pattern()
                    .map(|written| hash(2, written.text.trim_end_matches('=').as_bytes())),
            );
            traits.extend(entry.name.map(|name| hash(3, name.as_bytes())));
        }
        traits
    }
}
