//! Builds a [`Value`] in bounded memory.

use serde::de::{MapAccess, SeqAccess};

use super::{Items, Members, Reader, Value};

/// Reads a whole [`Value`], but elides any container that would take it past a number of nodes.
///
/// ```
/// use patvox_codec::Problems;
/// use patvox_codec::json::{self, Kind, Tree, Value};
///
/// let value = json::read("[1, 2, 3, 4]", Tree::of_at_most(3), &Problems::default());
/// assert_eq!(value, Some(Value::Elided(Kind::Array, 4)));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Tree {
    nodes: usize,
}

impl Tree {
    /// Keeps everything.
    pub const WHOLE: Self = Self::of_at_most(usize::MAX);

    /// Keeps at most `nodes` values below the root.
    pub const fn of_at_most(nodes: usize) -> Self {
        Self { nodes }
    }
}

impl<'de> Reader<'de> for Tree {
    type Output = Value<'de>;

    #[inline]
    fn other(self, value: Value<'de>) -> Value<'de> {
        value
    }

    fn array<A: SeqAccess<'de>>(
        mut self,
        items: Items<'_, 'de, A>,
    ) -> Result<Value<'de>, A::Error> {
        Branch { spare: &mut self.nodes }.array(items)
    }

    fn object<A: MapAccess<'de>>(
        mut self,
        members: Members<'_, 'de, A>,
    ) -> Result<Value<'de>, A::Error> {
        Branch { spare: &mut self.nodes }.object(members)
    }
}

/// A part of a tree, which draws on the nodes that the whole has to spare.
struct Branch<'t> {
    spare: &'t mut usize,
}

impl Branch<'_> {
    fn take_node(&mut self) -> bool {
        self.spare.checked_sub(1).map(|spare| *self.spare = spare).is_some()
    }
}

impl<'de> Reader<'de> for Branch<'_> {
    type Output = Value<'de>;

    #[inline]
    fn other(self, value: Value<'de>) -> Value<'de> {
        value
    }

    fn array<A: SeqAccess<'de>>(
        mut self,
        mut items: Items<'_, 'de, A>,
    ) -> Result<Value<'de>, A::Error> {
        let (spare_before, mut kept) = (*self.spare, Vec::new());
        while let Some(item) = items.next(Branch { spare: self.spare })? {
            if !self.take_node() {
                *self.spare = spare_before;
                return items.skip_rest();
            }
            kept.push(item);
        }
        Ok(Value::Array(kept))
    }

    fn object<A: MapAccess<'de>>(
        mut self,
        mut members: Members<'_, 'de, A>,
    ) -> Result<Value<'de>, A::Error> {
        let (spare_before, mut kept) = (*self.spare, Vec::new());
        while let Some(key) = members.next_key()? {
            let value = members.value(&key, Branch { spare: self.spare })?;
            if !self.take_node() {
                *self.spare = spare_before;
                return members.skip_rest();
            }
            key.store(&mut kept, |name| (name, value));
        }
        Ok(Value::Object(kept))
    }
}
