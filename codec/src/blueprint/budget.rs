//! Holds a blueprint to its budgets, and says what fills one that it exceeds.

use std::cmp::Reverse;

use super::Size;
use super::limits::Budget;
use crate::json::Value;
use crate::problem::wording::plural;
use crate::{Defect, Location, Problems, Quoted, Rule, rules};

/// How many frames a message names.
const HEAVIEST: usize = 3;

impl Budget {
    /// The rule that exceeding the budget breaks.
    pub fn rule(self) -> &'static Rule {
        match self {
            Self::Source => &rules::BUDGET_SOURCE,
            Self::Decoded => &rules::BUDGET_DECODED,
            Self::Metadata => &rules::BUDGET_METADATA,
            Self::Request => &rules::BUDGET_REQUEST,
        }
    }

    /// Whether `found` bytes fit. If not, that is reported, and `explain` says why and where.
    pub(super) fn admits(
        self,
        found: u64,
        problems: &Problems,
        explain: impl FnOnce() -> (String, Location),
    ) -> bool {
        problems.checking(self.rule().scope);
        let fits = found <= self.limit();
        if !fits {
            problems.report(self.rule(), || {
                let (cause, location) = explain();
                (Defect::OverBudget { budget: self, found, cause }, location)
            });
        }
        fits
    }
}

/// What fills the decoded budget. `layers` counts those that each frame was written with.
pub(super) fn decoded_cause(size: Size, layers: &[usize]) -> String {
    let room = Budget::Decoded.limit() / size.volume() as u64;
    let canvas = format!("each grid costs the whole {size} canvas, so {room} fit");
    let Some(layered) = layers.iter().position(|&count| count > 0) else {
        return format!("{canvas}, and there are {} frames", layers.len());
    };
    let grids = Vec::from_iter(layers.iter().map(|&count| 1 + count.max(1) as u64));
    let doubling = match layers.iter().filter(|&&count| count == 0).count() {
        0 => String::new(),
        flat => format!(
            "; frame {layered} has layers, which doubles the cost of the {flat} {} without",
            plural(flat, "frame", "frames")
        ),
    };
    format!(
        "{canvas}, and there are {}: one for each frame and one for each layer, hidden or not{doubling}; {}",
        grids.iter().sum::<u64>(),
        heaviest(&grids, "grids")
    )
}

/// What fills the source budget, given the bytes of each frame that could be measured.
pub(super) fn source_cause(frames: &[u64], is_layered: bool) -> String {
    let layers = if is_layered { ", in the frame and again in its layer" } else { "" };
    let cost = format!("each change of colour along x costs two bytes{layers}");
    if frames.is_empty() { cost } else { format!("{cost}; {}", heaviest(frames, "bytes")) }
}

/// What fills the metadata budget of the map `key`.
pub(super) fn metadata_cause(key: &str, map: &Value<'_>) -> String {
    let sizes = map.members().iter().filter_map(|(name, value)| Some((value.compact_len()?, name)));
    let largest = sizes.max().map(|(bytes, name)| format!(", and {} takes {bytes}", Quoted(name)));
    format!("they are {key} as compact JSON{}", largest.unwrap_or_default())
}

fn heaviest(costs: &[u64], unit: &str) -> String {
    if let [cost, others @ ..] = costs
        && !others.is_empty()
        && others.iter().all(|other| other == cost)
    {
        return format!("from frame 0 to frame {}, each takes {cost} {unit}", others.len());
    }
    let mut frames = Vec::from_iter(costs.iter().enumerate());
    frames.sort_by_key(|&(_, cost)| Reverse(cost));
    let named =
        frames.iter().take(HEAVIEST).map(|(at, cost)| format!("frame {at} ({cost} {unit})"));
    format!("the heaviest: {}", Vec::from_iter(named).join(", "))
}
