//! Finds the text of JSON pointers, all of them in one pass.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

/// Where a value is written, in bytes. Strings include their quotes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    /// The key, if the value is a member of an object.
    pub key: Option<Range<usize>>,
    /// The value.
    pub value: Range<usize>,
}

/// Finds each of `pointers` in `json`. Of a repeated key, the last is found.
///
/// ```
/// let spans = patvox_codec::json::locate(r#"{"a": [10, 20]}"#, &["/a/1", "/b"]);
/// assert_eq!(spans[0].as_ref().map(|span| span.value.clone()), Some(11..13));
/// assert_eq!(spans[1], None);
/// ```
pub fn locate(json: &str, pointers: &[&str]) -> Vec<Option<Span>> {
    let wanted: Vec<_> =
        pointers.iter().enumerate().map(|(slot, rest)| Wanted { rest, slot }).collect();
    let mut search = Search { json, spans: vec![None; pointers.len()] };
    search.value(None, json.trim_ascii(), &wanted);
    search.spans
}

/// The part of a pointer that is still to be followed, and where its span goes.
#[derive(Clone, Copy)]
struct Wanted<'w> {
    rest: &'w str,
    slot: usize,
}

struct Search<'j> {
    json: &'j str,
    spans: Vec<Option<Span>>,
}

impl<'j> Search<'j> {
    fn range(&self, part: &str) -> Range<usize> {
        self.json.substr_range(part).expect("every part is a slice of the text").into()
    }

    fn value(&mut self, key: Option<&str>, value: &'j str, wanted: &[Wanted<'_>]) {
        let span = Span { key: key.map(|key| self.range(key)), value: self.range(value) };
        for found in wanted.iter().filter(|wanted| wanted.rest.is_empty()) {
            self.spans[found.slot] = Some(span.clone());
        }
        if wanted.iter().any(|wanted| !wanted.rest.is_empty()) {
            // A pointer into a scalar, or into broken text, is simply not found.
            let mut parser = serde_json::Deserializer::from_str(value);
            parser.deserialize_any(Container { search: self, wanted }).ok();
        }
    }
}

/// A value that some pointers end at or pass through.
struct Child<'a, 'j, 'w> {
    key: Option<&'j str>,
    container: Container<'a, 'j, 'w>,
}

impl<'j> DeserializeSeed<'j> for Child<'_, 'j, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'j>>(self, parser: D) -> Result<(), D::Error> {
        let Container { search, wanted } = self.container;
        if wanted.iter().all(|wanted| !wanted.rest.is_empty()) {
            return parser.deserialize_any(Container { search, wanted });
        }
        let value: &RawValue = serde::Deserialize::deserialize(parser)?;
        search.value(self.key, value.get(), wanted);
        Ok(())
    }
}

struct Container<'a, 'j, 'w> {
    search: &'a mut Search<'j>,
    wanted: &'a [Wanted<'w>],
}

impl<'w> Container<'_, '_, 'w> {
    /// Groups the pointers by their next step, as `parse` reads it.
    fn by_step<K: Ord>(
        &self,
        parse: impl Fn(&'w str) -> Option<K>,
    ) -> BTreeMap<K, Vec<Wanted<'w>>> {
        let mut groups = BTreeMap::<K, Vec<_>>::new();
        for &Wanted { rest, slot } in self.wanted {
            let Some(rest) = rest.strip_prefix('/') else { continue };
            let (step, rest) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
            if let Some(step) = parse(step) {
                groups
                    .entry(step)
                    .or_insert_with(|| Vec::with_capacity(1))
                    .push(Wanted { rest, slot });
            }
        }
        groups
    }
}

macro_rules! ignore_scalars {
    ($($method:ident($($type:ty)?)),+) => {$(
        fn $method<E>(self $(, _: $type)?) -> Result<(), E> {
            Ok(())
        }
    )+};
}

impl<'j> Visitor<'j> for Container<'_, 'j, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    // The earlier value of a repeated key can be a scalar where the last is a container.
    ignore_scalars!(
        visit_unit(),
        visit_bool(bool),
        visit_u64(u64),
        visit_i64(i64),
        visit_f64(f64),
        visit_str(&str)
    );

    fn visit_seq<A: SeqAccess<'j>>(self, mut items: A) -> Result<(), A::Error> {
        let groups = self.by_step(|step| step.parse::<usize>().ok());
        for index in 0.. {
            let item = match groups.get(&index) {
                Some(wanted) => {
                    let container = Container { search: self.search, wanted };
                    items.next_element_seed(Child { key: None, container })?
                }
                None => items.next_element::<IgnoredAny>()?.map(drop),
            };
            if item.is_none() {
                break;
            }
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'j>>(self, mut members: A) -> Result<(), A::Error> {
        let groups = self.by_step(|step| {
            Some(match step.contains('~') {
                true => Cow::Owned(step.replace("~1", "/").replace("~0", "~")),
                false => Cow::Borrowed(step),
            })
        });
        while let Some(key) = members.next_key::<&RawValue>()? {
            let key = key.get();
            let name = match key.contains('\\') {
                true => Cow::Owned(serde_json::from_str(key).unwrap_or_default()),
                false => Cow::Borrowed(&key[1..key.len() - 1]),
            };
            match groups.get(&*name) {
                Some(wanted) => {
                    let container = Container { search: self.search, wanted };
                    members.next_value_seed(Child { key: Some(key), container })?;
                }
                None => drop(members.next_value::<IgnoredAny>()?),
            }
        }
        Ok(())
    }
}
