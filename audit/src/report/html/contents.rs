//! What a page lists, and the budget that bounds its size however long the run is.

use std::collections::{BTreeMap, BTreeSet};

use askama::Template;

use super::embedded;
use super::index::{Index, Line};
use super::reel::Reel;
use super::shortlist::Shortlist;

/// Room for a production catalogue twice over.
pub(super) const MOST_CARDS: usize = 1000;
/// For the markup and the pictures of all the cards.
const CARD_BYTES: usize = 12 << 20;
/// For the voxels of the blueprints that the viewer can play.
const REEL_BYTES: usize = 12 << 20;
const MOST_LINES: usize = 250_000;

/// Takes things in any order, and keeps those of the lowest rank.
pub(super) struct Contents<R> {
    /// The markup of each card, and the ids of its reels.
    cards: Shortlist<R, (String, Vec<String>)>,
    reels: Shortlist<R, Reel>,
    lines: Shortlist<R, Line>,
}

/// A card's markup, and the blueprints that it offers to play.
pub(super) struct Rendered {
    html: String,
    reels: Vec<Reel>,
}

/// The list of a page, ready to be written.
pub(super) struct List {
    pub cards: Vec<String>,
    /// JSON: the voxels of each reel, by its id.
    pub reels: String,
    /// JSON: the [`Index`] of what has no card.
    pub index: String,
    pub lines: usize,
    /// How many have neither a card nor a line.
    pub left_out: u64,
}

impl Rendered {
    pub fn new(card: &impl Template, reels: impl IntoIterator<Item = Reel>) -> Self {
        let html = card.render().expect("a card's values display without fail");
        Self { html, reels: Vec::from_iter(reels) }
    }
}

impl<R: Copy + Ord> Contents<R> {
    pub fn new() -> Self {
        Self {
            cards: Shortlist::new(MOST_CARDS, CARD_BYTES),
            reels: Shortlist::new(usize::MAX, REEL_BYTES),
            lines: Shortlist::new(MOST_LINES, 0),
        }
    }

    /// Whether it is worth drawing a card of this rank.
    pub fn has_room_for(&self, rank: R) -> bool {
        self.cards.is_open_to(rank)
    }

    /// Every thing is offered as a line, and in the same order as a card while there is room.
    pub fn offer_line(&mut self, rank: R, line: impl FnOnce() -> Line) {
        self.lines.offer(rank, || (line(), 0));
    }

    pub fn offer_card(&mut self, rank: R, Rendered { html, reels }: Rendered) {
        let (bytes, ids) = (html.len(), reels.iter().map(|reel| reel.id.clone()).collect());
        self.cards.offer(rank, || ((html, ids), bytes));
        // One huge model must not close the list to all that follow it.
        for reel in reels.into_iter().filter(|reel| reel.json.get().len() <= REEL_BYTES / 4) {
            let bytes = reel.json.get().len();
            self.reels.offer(rank, || (reel, bytes));
        }
    }

    pub fn into_list(self) -> List {
        let (cards, ids): (Vec<_>, Vec<_>) = self.cards.into_items().unzip();
        let ids = BTreeSet::from_iter(ids.into_iter().flatten());
        let reels = self.reels.into_items().filter(|reel| ids.contains(&reel.id));
        let reels = BTreeMap::from_iter(reels.map(|reel| (reel.id, reel.json)));
        let left_out = self.lines.left_out();
        // Both lists have one order, so the cards stand for the first of the lines.
        let lines = Vec::from_iter(self.lines.into_items().skip(cards.len()));
        let (reels, index) = (embedded(&reels), embedded(&Index::of(&lines)));
        List { cards, reels, index, lines: lines.len(), left_out }
    }
}
