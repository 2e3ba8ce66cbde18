//! Checks the states of an object as a whole: where they lead, and where they never stop.

use std::iter;

use super::{Action, Footprint, Interaction, State, Then};
use crate::json::Node;
use crate::{Defect, rules};

/// Reports each ring of `then` gotos whose states do not all walk the same. A state that
/// could not be read is `None`, and ends any chain.
pub(super) fn check_endless_chains(
    list: Node<'_, '_>,
    states: &[Option<State>],
    footprint: &Footprint,
) {
    let next = |&at: &usize| match states[at] {
        Some(State::Frames { then: Then::Goto(next), .. }) => Some(next),
        _ => None,
    };
    let walk = |at: usize| match &states[at] {
        Some(State::Frames { walk: Some(walk), .. }) => walk,
        _ => footprint,
    };
    for start in 0..states.len() {
        let chain: Vec<_> = iter::successors(next(&start), next).take(states.len()).collect();
        // A ring is reported once, from its first state.
        if chain.iter().min() == Some(&start)
            && let Some(&odd) = chain.iter().find(|&&at| walk(at) != walk(start))
            && let (Some(first), Some(other)) = (&states[start], &states[odd])
            && let Some(node) = list.item(odd)
        {
            let names = |_| Defect::EndlessWalk(first.name().to_owned(), other.name().to_owned());
            node.under(&rules::STATE_ENDLESS_WALK).report(names);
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
