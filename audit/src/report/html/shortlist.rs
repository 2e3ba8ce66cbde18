//! The first few of any number of things, in bounded memory.

use std::collections::BTreeMap;

/// Keeps the best-ranked items, earliest first, until the limit on items or on bytes is reached.
pub(super) struct Shortlist<R, T> {
    most_items: usize,
    spare_bytes: isize,
    /// Each with its weight.
    items: BTreeMap<(R, u64), (T, isize)>,
    /// The best rank that has lost an item. Later offers of it would leave a gap.
    closed: Option<R>,
    offers: u64,
}

impl<R: Copy + Ord, T> Shortlist<R, T> {
    pub fn new(most_items: usize, most_bytes: usize) -> Self {
        let spare_bytes = most_bytes.cast_signed();
        Self { most_items, spare_bytes, items: BTreeMap::new(), closed: None, offers: 0 }
    }

    /// Lower ranks come first. `make` gives the item and its bytes, and is called only if the item
    /// has a chance.
    pub fn offer(&mut self, rank: R, make: impl FnOnce() -> (T, usize)) {
        self.offers += 1;
        if !self.is_open_to(rank) {
            return;
        }
        let (item, bytes) = make();
        self.items.insert((rank, self.offers), (item, bytes.cast_signed()));
        self.spare_bytes -= bytes.cast_signed();
        while (self.items.len() > self.most_items || self.spare_bytes < 0)
            && let Some(((rank, _), (_, bytes))) = self.items.pop_last()
        {
            self.spare_bytes += bytes;
            self.closed = Some(rank);
        }
    }

    /// Whether an offer of this rank has a chance.
    pub fn is_open_to(&self, rank: R) -> bool {
        self.closed.is_none_or(|closed| rank < closed)
    }

    /// How many offers were turned down.
    pub fn left_out(&self) -> u64 {
        self.offers - self.items.len() as u64
    }

    pub fn into_items(self) -> impl Iterator<Item = T> {
        self.items.into_values().map(|(item, _)| item)
    }
}

#[cfg(test)]
mod tests {
    use super::Shortlist;

    #[test]
    fn a_late_offer_of_a_better_rank_displaces_the_last() {
        let mut list = Shortlist::new(3, 0);
        for (rank, name) in [(2, "a"), (2, "b"), (1, "c"), (2, "d"), (0, "e")] {
            list.offer(rank, || (name, 0));
        }
        list.offer(2, || unreachable!("an offer with no chance is not made"));
        assert_eq!(list.left_out(), 3);
        assert_eq!(Vec::from_iter(list.into_items()), ["e", "c", "a"]);
    }

    #[test]
    fn a_light_offer_does_not_jump_a_heavy_one_that_was_turned_down() {
        let mut list = Shortlist::new(9, 10);
        for (name, bytes) in [("a", 6), ("b", 6), ("c", 1)] {
            list.offer(0, || (name, bytes));
        }
        assert_eq!(Vec::from_iter(list.into_items()), ["a"]);
    }
}
