//! Names and ids: reading them, keeping them unique, and following references to them.

use foldhash::{HashMap, HashSet};

use crate::blueprint::limits::MAX_NAME;
use crate::json::{Node, Value};
use crate::{Defect, Quoted};

pub(super) fn read_name(node: Node<'_, '_>) -> Option<String> {
    node.text(1..=MAX_NAME).map(str::to_owned)
}

pub(super) fn read_string(node: Node<'_, '_>) -> Option<String> {
    node.string().map(str::to_owned)
}

/// Reports each string that was seen before.
pub(super) struct Unique<'v> {
    what: &'static str,
    pub seen: HashSet<&'v str>,
}

impl<'v> Unique<'v> {
    pub fn new(what: &'static str) -> Self {
        Self { what, seen: HashSet::default() }
    }

    pub fn claim(&mut self, node: Node<'v, '_>) {
        if let Some(name) = node.value().as_str().filter(|name| !self.seen.insert(name)) {
            node.report(|_| Defect::Repeated { what: self.what, found: Quoted(name).to_string() });
        }
    }
}

/// The names that a list declares, for resolving references even if its entries have faults.
pub(super) struct Declared<'v> {
    what: &'static str,
    /// A name that is declared twice has no one position.
    positions: HashMap<&'v str, Option<usize>>,
    /// If some entry has no readable name, any reference may mean it.
    is_complete: bool,
}

impl<'v> Declared<'v> {
    pub fn new(what: &'static str, list: Option<&'v Value<'v>>, key: &str) -> Self {
        let mut is_complete = matches!(list, None | Some(Value::Null | Value::Array(_)));
        let mut positions = HashMap::default();
        for (position, entry) in list.map(Value::items).unwrap_or_default().iter().enumerate() {
            match entry.get(key).and_then(Value::as_str) {
                Some(name) => {
                    positions.entry(name).and_modify(|one| *one = None).or_insert(Some(position));
                }
                None => is_complete = false,
            }
        }
        Self { what, positions, is_complete }
    }

    /// The position of the one entry that `node` names.
    pub fn resolve(&self, node: Node<'_, '_>) -> Option<usize> {
        let name = node.string()?;
        match self.positions.get(name) {
            None if self.is_complete => {
                node.refuse(|_| Defect::dangling(self.what, name, self.positions.keys().copied()))
            }
            position => *position?,
        }
    }
}
