//! Lifts plainly written grids out of a document before the JSON parser sees it.
//!
//! Grids are nearly all of a document. A loop that knows their shape reads them several times
//! faster than a general parser, and on every core. It only ever accepts: a grid with anything
//! unusual in it stays in the text, for the general reader to explain.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem::Finder;
use rayon::prelude::*;

use crate::blueprint::assembly::PARALLEL_BYTES;
use crate::blueprint::grid::Rows;

/// How both `"voxels"` and `"voxels_b64"` start.
const KEY_START: &str = "\"voxels";
static KEYS: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new(KEY_START));

/// A text with some of its grids emptied, and what they held.
pub(super) struct Lifted<'a> {
    pub text: String,
    /// By the offset in `text` of the name of their key.
    grids: RefCell<Vec<(usize, Option<Contents<'a>>)>>,
}

pub(super) enum Contents<'a> {
    Rows(Rows),
    Base64(&'a str),
}

struct Found<'a> {
    /// The offset of the key's name.
    key: usize,
    /// Between the brackets or the quotes.
    inside: Range<usize>,
    contents: Contents<'a>,
}

impl<'a> Lifted<'a> {
    /// Returns `None` if there is nothing to lift.
    pub fn from_text(json: &'a str) -> Option<Self> {
        let found: Vec<_> = match json.len().div_ceil(PARALLEL_BYTES) {
            ..=1 => find_grids(json, 0).collect(),
            pieces => {
                (0..pieces).into_par_iter().flat_map_iter(|piece| find_grids(json, piece)).collect()
            }
        };
        found.first()?;

        let (mut text, mut copied) = (String::new(), 0);
        let mut grids = Vec::with_capacity(found.len());
        for Found { key, inside, contents } in found {
            // Only in text that is not JSON can a key be the contents of the grid before it.
            grids.push((text.len() + key.checked_sub(copied)?, Some(contents)));
            text.push_str(&json[copied..inside.start]);
            copied = inside.end;
        }
        text.push_str(&json[copied..]);
        Some(Self { text, grids: RefCell::new(grids) })
    }

    /// Hands over the grid of `key`, a slice of [`Self::text`], if it was lifted.
    pub fn claim(&self, key: &str) -> Option<Contents<'a>> {
        let offset = key.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        let mut grids = self.grids.borrow_mut();
        let position = grids.binary_search_by_key(&offset, |(offset, _)| *offset).ok()?;
        grids[position].1.take()
    }

    /// Whether every grid belonged to a frame or a layer. If not, one was taken from somewhere
    /// that needs it, such as a metadata map.
    pub fn is_all_claimed(&self) -> bool {
        self.grids.borrow().iter().all(|(_, contents)| contents.is_none())
    }
}

/// The plain grids whose keys start in one piece of the text.
fn find_grids(json: &str, piece: usize) -> impl Iterator<Item = Found<'_>> {
    let (bytes, start) = (json.as_bytes(), piece * PARALLEL_BYTES);
    let end = bytes.len().min(start + PARALLEL_BYTES + KEY_START.len() - 1);
    // After a backslash the quote is inside a string. Anywhere else, either it opens the key or
    // the text is not JSON, with or without its grids.
    let quotes = KEYS.find_iter(&bytes[start..end]).map(move |at| start + at);
    quotes.filter(|&quote| !bytes[..quote].ends_with(b"\\")).filter_map(move |quote| {
        let after = |key: &str| {
            json[quote..].starts_with(key).then_some(Scanner { bytes, at: quote + key.len() })
        };
        let (inside, contents) = match after("\"voxels\"") {
            Some(scanner) => scanner
                .list()
                .map(|(inside, rows)| (inside, Contents::Rows(Rows::from_plain(rows))))?,
            None => after("\"voxels_b64\"")?
                .string()
                .map(|inside| (inside.clone(), Contents::Base64(&json[inside])))?,
        };
        Some(Found { key: quote + 1, inside, contents })
    })
}

struct Scanner<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl Scanner<'_> {
    /// Reads `: [[x, y, z, index], ...]`, and returns where the items are and what they hold.
    fn list(mut self) -> Option<(Range<usize>, Vec<[u8; 4]>)> {
        self.expect(b':')?;
        self.expect(b'[')?;
        let (start, mut rows) = (self.at, Vec::new());
        loop {
            self.expect(b'[')?;
            let row = [self.cell(b',')?, self.cell(b',')?, self.cell(b',')?, self.cell(b']')?];
            rows.push(Some(row).filter(Rows::is_plain)?);
            match self.token()? {
                b',' => {}
                b']' => return Some((start..self.at - 1, rows)),
                _ => return None,
            }
        }
    }

    /// Reads `: "..."` with no escape in it, and returns where the characters are.
    fn string(mut self) -> Option<Range<usize>> {
        const BLOCK: usize = 128;
        self.expect(b':')?;
        self.expect(b'"')?;
        let stops = |&byte: &u8| (byte == b'"') | (byte == b'\\') | (byte < b' ');
        // With no exit inside a block, the compiler vectorises it.
        let (blocks, _) = self.bytes[self.at..].as_chunks::<BLOCK>();
        let plain = blocks
            .iter()
            .take_while(|block| block.iter().fold(0, |any, byte| any | u8::from(stops(byte))) == 0);
        let skipped = self.at + plain.count() * BLOCK;
        let end = skipped + self.bytes[skipped..].iter().position(stops)?;
        (self.bytes[end] == b'"').then_some(self.at..end)
    }

    /// Reads up to three digits with no leading zero, and then `end`.
    #[inline(always)]
    fn cell(&mut self, end: u8) -> Option<u8> {
        let mut value = u16::from(self.token()?.wrapping_sub(b'0'));
        if value > 9 {
            return None;
        }
        for _ in 0..2 {
            match self.bytes.get(self.at)?.wrapping_sub(b'0') {
                digit @ 0..=9 if value != 0 => value = value * 10 + u16::from(digit),
                _ => break,
            }
            self.at += 1;
        }
        self.expect(end)?;
        value.try_into().ok()
    }

    #[inline(always)]
    fn expect(&mut self, token: u8) -> Option<()> {
        (self.token()? == token).then_some(())
    }

    /// The next byte that is not white space.
    #[inline(always)]
    fn token(&mut self) -> Option<u8> {
        loop {
            let byte = *self.bytes.get(self.at)?;
            self.at += 1;
            match byte {
                b'!'.. => return Some(byte),
                b'\n' => self.skip_indent(),
                b' ' | b'\t' | b'\r' => {}
                _ => return None,
            }
        }
    }

    /// A pulled file has one number to a line, so most of it is indentation.
    #[inline(always)]
    fn skip_indent(&mut self) {
        const SPACES: u128 = u128::from_le_bytes([b' '; 16]);
        if let Some(next) = self.bytes[self.at..].first_chunk() {
            self.at += (u128::from_le_bytes(*next) ^ SPACES).trailing_zeros() as usize / 8;
        }
    }
}
