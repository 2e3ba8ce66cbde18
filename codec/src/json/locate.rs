//! Finds the text of JSON pointers, all of them in one pass.
//!
//! The text has been parsed already, so nothing is checked here, and an object that no pointer
//! enters is passed over by its braces alone. One finding then costs far less than a second parse.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use memchr::{memchr2, memchr3};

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
    // A pointer into broken text is simply not found.
    search.value(None, json.len() - json.trim_ascii_start().len(), &wanted);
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

/// Each method takes the offset at which a value starts, and returns the one at which it ends.
impl Search<'_> {
    fn value(
        &mut self,
        key: Option<Range<usize>>,
        start: usize,
        wanted: &[Wanted<'_>],
    ) -> Option<usize> {
        let bytes = self.json.as_bytes();
        let is_entered = wanted.iter().any(|wanted| !wanted.rest.is_empty());
        let end = match bytes.get(start)? {
            b'{' if is_entered => self.members(start, wanted)?,
            b'[' if is_entered => self.items(start, wanted)?,
            b'{' => skip_object(bytes, start)?,
            b'[' => skip_array(bytes, start)?,
            b'"' => skip_string(bytes, start)?,
            _ => {
                let is_after = |byte: &u8| byte.is_ascii_whitespace() || b",]}".contains(byte);
                bytes[start..].iter().position(is_after).map_or(bytes.len(), |len| start + len)
            }
        };
        for found in wanted.iter().filter(|wanted| wanted.rest.is_empty()) {
            self.spans[found.slot] = Some(Span { key: key.clone(), value: start..end });
        }
        Some(end)
    }

    fn items(&mut self, start: usize, wanted: &[Wanted<'_>]) -> Option<usize> {
        let (groups, mut indices) = (by_step(wanted, |step| step.parse::<usize>().ok()), 0..);
        self.each_child(start, |search, item| {
            search.value(None, item, groups.get(&indices.next()?).map_or(&[], Vec::as_slice))
        })
    }

    fn members(&mut self, start: usize, wanted: &[Wanted<'_>]) -> Option<usize> {
        let groups = by_step(wanted, |step| {
            Some(match step.contains('~') {
                true => Cow::Owned(step.replace("~1", "/").replace("~0", "~")),
                false => Cow::Borrowed(step),
            })
        });
        self.each_child(start, |search, member| {
            let key = member..skip_string(search.json.as_bytes(), member)?;
            let name: Cow<'_, str> = match search.json.get(key.clone())? {
                escaped if escaped.contains('\\') => {
                    Cow::Owned(serde_json::from_str(escaped).ok()?)
                }
                plain => Cow::Borrowed(plain.strip_prefix('"')?.strip_suffix('"')?),
            };
            let value = search.next_token(search.next_token(key.end)? + ":".len())?;
            search.value(Some(key), value, groups.get(&*name).map_or(&[], Vec::as_slice))
        })
    }

    /// Has `read` take each item or member of a container.
    fn each_child(
        &mut self,
        start: usize,
        mut read: impl FnMut(&mut Self, usize) -> Option<usize>,
    ) -> Option<usize> {
        let (bytes, mut at) = (self.json.as_bytes(), self.next_token(start + 1)?);
        while !matches!(bytes[at], b']' | b'}') {
            let end = read(self, at)?;
            at = self.next_token(end)?;
            if bytes[at] == b',' {
                at = self.next_token(at + 1)?;
            }
        }
        Some(at + 1)
    }

    fn next_token(&self, from: usize) -> Option<usize> {
        Some(
            from + self.json.as_bytes()[from..]
                .iter()
                .position(|byte| !byte.is_ascii_whitespace())?,
        )
    }
}

/// Groups the pointers by their next step, as `parse` reads it.
fn by_step<'w, K: Ord>(
    wanted: &[Wanted<'w>],
    parse: impl Fn(&'w str) -> Option<K>,
) -> BTreeMap<K, Vec<Wanted<'w>>> {
    let mut groups = BTreeMap::<K, Vec<_>>::new();
    for &Wanted { rest, slot } in wanted {
        let Some(rest) = rest.strip_prefix('/') else { continue };
        let (step, rest) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        if let Some(step) = parse(step) {
            groups.entry(step).or_insert_with(|| Vec::with_capacity(1)).push(Wanted { rest, slot });
        }
    }
    groups
}

fn skip_object(bytes: &[u8], start: usize) -> Option<usize> {
    let (mut at, mut depth) = (start + 1, 1_usize);
    while depth > 0 {
        at += memchr3(b'"', b'{', b'}', &bytes[at..])?;
        (at, depth) = match bytes[at] {
            b'"' => (skip_string(bytes, at)?, depth),
            b'{' => (at + 1, depth + 1),
            _ => (at + 1, depth - 1),
        };
    }
    Some(at)
}

fn skip_array(bytes: &[u8], start: usize) -> Option<usize> {
    let (mut at, mut depth) = (start + 1, 1_usize);
    while depth > 0 {
        (at, depth) = match bytes.get(at)? {
            b'"' => (skip_string(bytes, at)?, depth),
            b'{' => (skip_object(bytes, at)?, depth),
            b'[' => (at + 1, depth + 1),
            b']' => (at + 1, depth - 1),
            _ => (at + 1, depth),
        };
    }
    Some(at)
}

fn skip_string(bytes: &[u8], start: usize) -> Option<usize> {
    let mut at = start + 1;
    loop {
        at += memchr2(b'"', b'\\', bytes.get(at..)?)?;
        match bytes[at] {
            b'"' => return Some(at + 1),
            _ => at += 2,
        }
    }
}
