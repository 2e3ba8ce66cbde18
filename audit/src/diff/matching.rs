//! Pairs old things with new ones, by one key after another, in linear time.

use std::hash::Hash;

use foldhash::{HashMap, HashMapExt};

pub(crate) struct Matching<T> {
    pub pairs: Vec<(T, T)>,
    /// What has found no partner yet.
    pub old: Vec<T>,
    pub new: Vec<T>,
}

impl<T> Matching<T> {
    pub fn new(old: Vec<T>, new: Vec<T>) -> Self {
        Self { pairs: Vec::new(), old, new }
    }

    /// Pairs what is left wherever the keys are equal, first with first.
    pub fn by<K: Hash + Eq>(&mut self, key: impl Fn(&T) -> Option<K>) -> &mut Self {
        if self.old.is_empty() || self.new.is_empty() {
            return self;
        }
        // For each key the first that is waiting, and for each of those the next.
        let (mut first, mut next) =
            (HashMap::with_capacity(self.new.len()), vec![None; self.new.len()]);
        for (index, key) in self.new.iter().map(&key).enumerate().rev() {
            next[index] = key.and_then(|key| first.insert(key, Some(index))?);
        }
        let mut new: Vec<_> = self.new.drain(..).map(Some).collect();
        for old in std::mem::take(&mut self.old) {
            let partner = key(&old).and_then(|key| {
                let waiting = first.get_mut(&key)?;
                new[std::mem::replace(waiting, next[(*waiting)?])?].take()
            });
            match partner {
                Some(partner) => self.pairs.push((old, partner)),
                None => self.old.push(old),
            }
        }
        self.new.extend(new.into_iter().flatten());
        self
    }
}
