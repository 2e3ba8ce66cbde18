//! Checks the states of an object as a whole: where they lead, and where they never stop.

use std::iter;

use super::{Action, Interaction, State, Then};
use crate::blueprint::metadata::Footprint;
use crate::json::{Node, Value};
use crate::{Defect, rules};

/// A state's part in a chain, as far as it could be read, whatever else is wrong with it.
#[derive(Default)]
pub(super) struct Link {
    pub then: Option<Then>,
    /// Its own cells, or else the footprint's.
    pub walk: Option<Footprint>,
}

/// Reports each ring of `then` gotos whose states do not all walk the same.
pub(super) fn check_endless_chains(list: Node<'_, '_>, links: &[Link]) {
    let next = |&at: &usize| match links[at].then {
        Some(Then::Goto(next)) => Some(next),
        _ => None,
    };
    let name = |at: usize| {
        list.value().items()[at].get("name").and_then(Value::as_str).unwrap_or_default().to_owned()
    };
    for start in 0..links.len() {
        let chain: Vec<_> = iter::successors(next(&start), next).take(links.len()).collect();
        let mut walks =
            iter::once(&start).chain(&chain).filter_map(|&at| Some((at, links[at].walk.as_ref()?)));
        // A ring is reported once, from its first state.
        if chain.iter().min() == Some(&start)
            && let Some((first, walk)) = walks.next()
            && let Some((odd, _)) = walks.find(|(_, other)| *other != walk)
            && let Some(node) = list.item(odd)
        {
            node.under(&rules::STATE_ENDLESS_WALK)
                .report(|_| Defect::EndlessWalk(name(first), name(odd)));
        }
    }
}

/// Reports each state that nothing leads to from the first.
pub(super) fn check_reachable(list: Node<'_, '_>, states: &[State], interactions: &[Interaction]) {
    let mut reached = vec![false; states.len()];
    let mut to_visit = Vec::from_iter((!states.is_empty()).then_some(0));
    while let Some(at) = to_visit.pop() {
        if std::mem::replace(&mut reached[at], true) {
            continue;
        }
        let (afterwards, on) = match &states[at] {
            State::Frames { then: Then::Goto(next), on, .. } => (Some(*next), &on[..]),
            State::Frames { on, .. } => (None, &on[..]),
            State::Clip { on_end, .. } => (*on_end, &[][..]),
        };
        let actions =
            on.iter().map(|(_, action)| *action).chain(interactions.iter().map(|each| each.action));
        to_visit.extend(afterwards);
        to_visit.extend(actions.map(|action| match action {
            Action::Next => (at + 1) % states.len(),
            Action::Goto(next) => next,
        }));
    }
    for (at, state) in states.iter().enumerate().filter(|&(at, _)| !reached[at]) {
        if let Some(node) = list.item(at) {
            node.under(&rules::STATE_UNREACHABLE)
                .report(|_| Defect::Unreachable(state.name().to_owned()));
        }
    }
}
