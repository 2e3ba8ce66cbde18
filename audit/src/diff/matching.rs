//! Pairs old things with new ones, by one key after another, in linear time.

use std::hash::Hash;

use foldhash::HashMap;

pub(super) struct Matching<T> {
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
        let mut waiting = HashMap::<K, Vec<usize>>::default();
        for (index, key) in self.new.iter().map(&key).enumerate().rev() {
            if let Some(key) = key {
                waiting.entry(key).or_default().push(index);
            }
        }
        let mut new: Vec<_> = self.new.drain(..).map(Some).collect();
        for old in std::mem::take(&mut self.old) {
            match key(&old).and_then(|key| new[waiting.get_mut(&key)?.pop()?].take()) {
                Some(partner) => self.pairs.push((old, partner)),
                None => self.old.push(old),
            }
        }
        self.new.extend(new.into_iter().flatten());
        self
    }
}
