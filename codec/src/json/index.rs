//! Parses a JSON text once, into a flat list that says where each value is written.
//!
//! `jiter` does the scanning. The list holds only offsets, so it travels with its text.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::OnceLock;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use jiter::{Jiter, Peek};

use crate::text::lines;

const MAX_DEPTH: usize = 127;
/// Of an array that holds only numbers, such as a grid's rows, this many items are listed.
const PLAIN_ITEMS: u32 = 64;
/// Stands for the length of a key that is long or has escapes, and must be parsed to be read.
pub(super) const UNMEASURED: u8 = u8::MAX;

/// What kind of value an [`Element`](super::Element) is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is named as in JSON")]
pub enum Type {
    Null,
    Boolean,
    Number,
    String,
    Array,
    Object,
    /// The whole of a text in JSON Lines. Its children are numbered by their lines.
    Lines,
    /// A line that does not parse.
    Broken,
}

/// One value. Its descendants follow it in the list.
#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    /// Where a member's key starts, or the position of an item.
    pub key: u32,
    pub start: u32,
    pub end: u32,
    /// The first token that is no descendant of this one.
    pub next: u32,
    pub key_len: u8,
    pub kind: Type,
    pub has_escapes: bool,
    pub role: Role,
}

/// What a value is to its container.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Role {
    #[default]
    Item,
    Member,
    /// A member whose key a later one has too.
    Overridden,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    pub tokens: Vec<Token>,
    /// The members whose key an earlier member had.
    pub repeats: Vec<u32>,
    /// A sound catalogue is only ever read downwards, so these are found when they are first needed.
    parents: OnceLock<Vec<u32>>,
}

/// Where a value hangs in its parent.
#[derive(Clone, Copy, Default)]
struct Hook {
    role: Role,
    key: u32,
    key_len: u8,
}

impl Index {
    /// The container of each token. The root stands for its own.
    pub fn parents(&self) -> &[u32] {
        self.parents.get_or_init(|| {
            let (mut parents, mut open) = (Vec::with_capacity(self.tokens.len()), Vec::new());
            for at in 0..self.tokens.len() as u32 {
                while open.pop_if(|&mut last| self.tokens[last as usize].next <= at).is_some() {}
                parents.push(open.last().copied().unwrap_or(0));
                open.push(at);
            }
            parents
        })
    }

    /// Reads one value.
    pub fn of_value(text: &str) -> Option<Self> {
        let mut builder = Builder::new(text);
        let end = builder.value_from(0, text.len(), Hook::default())?;
        is_blank(&text[end..]).then_some(builder.index)
    }

    /// Reads a value from each line. At least half of the lines must parse, so that the odd line
    /// of a broken text is not taken for a record.
    pub fn of_lines(text: &str) -> Option<Self> {
        let mut builder = Builder::new(text);
        let (root, mut balance) = (builder.open(Type::Lines, 0, Hook::default()), 0);
        for (key, line) in (1..).zip(lines(text)).filter(|(_, line)| !is_blank(&text[line.clone()]))
        {
            let (hook, Index { tokens, repeats, .. }) =
                (Hook { key, ..Hook::default() }, &builder.index);
            let (first, repeated) = (tokens.len(), repeats.len());
            let end = builder.value_from(line.start, line.end, hook);
            if end.is_some_and(|end| is_blank(&text[end..line.end]))
                && matches!(builder.index.tokens[first].kind, Type::Object | Type::Array)
            {
                balance += 1;
                continue;
            }
            builder.index.tokens.truncate(first);
            builder.index.repeats.truncate(repeated);
            let broken = builder.open(Type::Broken, line.start, hook);
            builder.close(broken, line.end);
            balance -= 1;
            (balance > -8).then_some(())?;
        }
        builder.close(root, text.len());
        (balance >= 0).then_some(builder.index)
    }

    /// Reads members that were pasted without the braces around them.
    pub fn of_members(text: &str) -> Option<Self> {
        let mut builder = Builder::new(text);
        let (root, mut rest) = (builder.open(Type::Object, 0, Hook::default()), text);
        while !is_blank(rest) {
            let key = text.len() - rest.trim_ascii_start().len();
            let value = text[string_at(text, key)?.1..].trim_ascii_start().strip_prefix(':')?;
            let hook = Hook { role: Role::Member, key: key as u32, key_len: UNMEASURED };
            let end = builder.value_from(text.len() - value.len(), text.len(), hook)?;
            rest = text[end..].trim_ascii_start();
            rest = rest.strip_prefix(',').or(rest.is_empty().then_some(rest))?;
        }
        builder.close(root, text.len());
        builder.mark_repeats(root, 0);
        Some(builder.index)
    }
}

fn is_blank(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b' ' | b'\t' | b'\n' | b'\r'))
}

struct Builder<'t> {
    text: &'t str,
    parser: Jiter<'t>,
    /// Where the parser's input starts in the text.
    base: usize,
    index: Index,
    /// How many strings and keys have been met.
    strings: usize,
}

impl<'t> Builder<'t> {
    fn new(text: &'t str) -> Self {
        // Pages that are reserved but never written cost nothing, and a move would.
        let index = Index { tokens: Vec::with_capacity(text.len() / 16), ..Index::default() };
        Self { text, parser: Jiter::new(&[]), base: 0, index, strings: 0 }
    }

    fn offset(&self) -> usize {
        self.base + self.parser.current_index()
    }

    /// Reads the first value between two offsets, and returns where it ends.
    fn value_from(&mut self, start: usize, end: usize, hook: Hook) -> Option<usize> {
        (self.parser, self.base) = (Jiter::new(&self.text.as_bytes()[start..end]), start);
        let peek = self.parser.peek().ok()?;
        self.value(peek, hook, 0).map(|()| self.offset())
    }

    #[inline(always)]
    fn value(&mut self, peek: Peek, hook: Hook, depth: usize) -> Option<()> {
        let (start, mut has_escapes) = (self.offset(), false);
        let kind = match peek {
            Peek::Object => return self.object(hook, depth + 1),
            Peek::Array => return self.array(hook, depth + 1),
            Peek::String => {
                let len = self.parser.known_str().ok()?.len();
                has_escapes = start + len + 2 != self.offset();
                self.strings += 1;
                Type::String
            }
            Peek::Null => self.parser.known_null().ok().map(|()| Type::Null)?,
            Peek::True | Peek::False => self.parser.known_bool(peek).ok().map(|_| Type::Boolean)?,
            _ => {
                fits_a_double(self.parser.known_number_bytes(peek).ok()?).then_some(Type::Number)?
            }
        };
        self.push(kind, start..self.offset(), hook, has_escapes);
        Some(())
    }

    fn array(&mut self, hook: Hook, depth: usize) -> Option<()> {
        (depth <= MAX_DEPTH).then_some(())?;
        let (parent, strings) = (self.open(Type::Array, self.offset(), hook), self.strings);
        let (mut item, mut key) = (self.parser.known_array().ok()?, 0);
        while let Some(peek) = item {
            let listed = self.index.tokens.len();
            self.value(peek, Hook { key, ..Hook::default() }, depth)?;
            if key >= PLAIN_ITEMS && self.strings == strings {
                self.index.tokens.truncate(listed);
            }
            (item, key) = (self.parser.array_step().ok()?, key + 1);
        }
        self.close(parent, self.offset());
        Some(())
    }

    fn object(&mut self, hook: Hook, depth: usize) -> Option<()> {
        (depth <= MAX_DEPTH).then_some(())?;
        let (text, mut after) = (self.text, self.offset());
        let parent = self.open(Type::Object, after, hook);
        // A bit for each key spares most objects the search for repeats.
        let (mut bits, mut members) = (0_u64, 0);
        let mut member = self.parser.known_object().ok()?;
        while let Some(name) = member {
            let ends = name.bytes().next().zip(name.bytes().next_back()).unwrap_or_default();
            let bit = 1 << ((name.len() + 3 * usize::from(ends.0) + 7 * usize::from(ends.1)) % 64);
            (members, bits) = (members + 1, bits | bit);
            let (key, key_len) = match text.substr_range(name) {
                Some(at) => (at.start - 1, name.len().try_into().unwrap_or(UNMEASURED)),
                None => (after + text[after..].find('"')?, UNMEASURED),
            };
            let peek = self.parser.peek().ok()?;
            self.value(peek, Hook { role: Role::Member, key: key as u32, key_len }, depth)?;
            (after, self.strings) = (self.offset(), self.strings + 1);
            member = self.parser.next_key().ok()?;
        }
        self.close(parent, self.offset());
        if members > bits.count_ones() as usize {
            self.mark_repeats(parent, members);
        }
        Some(())
    }

    #[inline(always)]
    fn push(&mut self, kind: Type, span: Range<usize>, hook: Hook, has_escapes: bool) {
        let Hook { role, key, key_len } = hook;
        let (start, end) = (span.start as u32, span.end as u32);
        let next = self.index.tokens.len() as u32 + 1;
        self.index.tokens.push(Token { key, start, end, next, key_len, kind, has_escapes, role });
    }

    fn open(&mut self, kind: Type, start: usize, hook: Hook) -> u32 {
        self.push(kind, start..start, hook, false);
        self.index.tokens.len() as u32 - 1
    }

    fn close(&mut self, at: u32, end: usize) {
        let next = self.index.tokens.len() as u32;
        let token = &mut self.index.tokens[at as usize];
        (token.end, token.next) = (end as u32, next);
    }

    /// Of members with one key, only the last counts, as in JavaScript.
    fn mark_repeats(&mut self, object: u32, members: usize) {
        let (text, Index { tokens, repeats, .. }) = (self.text, &mut self.index);
        let (hasher, mut latest) =
            (RandomState::default(), HashTable::<(u32, u32)>::with_capacity(members));
        let spread = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let mut at = object + 1;
        while at < tokens[object as usize].next {
            let key = tokens[at as usize].key_in(text);
            let hash = hasher.hash_one(&*key) as u32;
            let is_same = |&(other, earlier): &(u32, u32)| {
                other == hash && tokens[earlier as usize].key_in(text) == key
            };
            match latest.entry(spread(hash), is_same, |&(hash, _)| spread(hash)) {
                Entry::Vacant(slot) => drop(slot.insert((hash, at))),
                Entry::Occupied(mut slot) => {
                    let earlier = std::mem::replace(&mut slot.get_mut().1, at);
                    tokens[earlier as usize].role = Role::Overridden;
                    repeats.push(at);
                }
            }
            at = tokens[at as usize].next;
        }
    }
}

impl Token {
    /// The key of a member.
    #[inline]
    pub fn key_in<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let start = self.key as usize;
        match self.key_len {
            UNMEASURED => string_at(text, start).unwrap_or_default().0,
            len => text[start + 1..start + 1 + usize::from(len)].into(),
        }
    }
}

/// JavaScript reads `1e999` as infinity, which it cannot write back.
#[inline]
fn fits_a_double(number: &[u8]) -> bool {
    number.len() < 300 && !number.iter().any(|byte| byte.eq_ignore_ascii_case(&b'e'))
        || serde_json::from_slice::<f64>(number).is_ok()
}

/// The string whose opening quote is at `start`, and where it ends.
#[inline(never)]
pub(super) fn string_at(text: &str, start: usize) -> Option<(Cow<'_, str>, usize)> {
    let mut parser = Jiter::new(&text.as_bytes()[start..]);
    let string = parser.next_str().ok()?;
    let string = match text.substr_range(string) {
        Some(unescaped) => Cow::Borrowed(&text[unescaped]),
        None => Cow::Owned(string.to_owned()),
    };
    Some((string, start + parser.current_index()))
}
