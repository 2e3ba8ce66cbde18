//! Lifts plainly written voxel rows out of a document before the JSON parser sees it.
//!
//! Rows are nearly all of a sparse document, and a loop that knows their one shape reads them
//! several times faster than a general parser. It only ever accepts: a list with anything unusual
//! in it stays in the text, for the general reader to explain.

use std::cell::RefCell;
use std::ops::Range;

use rayon::prelude::*;

use crate::blueprint::assembly::PARALLEL_BYTES;
use crate::blueprint::grid::Rows;

const KEY: &str = "\"voxels\"";

/// A text with some of its `voxels` lists emptied, and the rows that they held.
#[derive(Debug)]
pub(in crate::blueprint) struct Lifted {
    pub text: String,
    /// By the offset in `text` of the name of their key.
    lists: RefCell<Vec<(usize, Option<Rows>)>>,
}

impl Lifted {
    /// Returns `None` if there is nothing to lift.
    pub fn from_text(json: &str) -> Option<Self> {
        let bytes = json.as_bytes();
        // After a backslash the quote is inside a string. Anywhere else, either it opens the key
        // or the text is not JSON, with or without its rows.
        let keys: Vec<_> = memchr::memmem::find_iter(bytes, KEY)
            .filter(|&at| !bytes[..at].ends_with(b"\\"))
            .collect();
        let scan = |&key: &usize| Some((key, Scanner { bytes, at: key + KEY.len() }.list()?));
        let found: Vec<_> = if bytes.len() >= PARALLEL_BYTES && keys.len() > 1 {
            keys.par_iter().filter_map(scan).collect()
        } else {
            keys.iter().filter_map(scan).collect()
        };
        found.first()?;

        let lifted_bytes: usize = found.iter().map(|(_, (items, _))| items.len()).sum();
        let (mut text, mut copied) = (String::with_capacity(json.len() - lifted_bytes), 0);
        let mut lists = Vec::with_capacity(found.len());
        for (key, (items, rows)) in found {
            lists.push((text.len() + key + 1 - copied, Some(Rows::from_plain(rows))));
            text.push_str(&json[copied..items.start]);
            copied = items.end;
        }
        text.push_str(&json[copied..]);
        Some(Self { text, lists: RefCell::new(lists) })
    }

    /// Hands over the rows of `key`, a slice of [`Self::text`], if they were lifted.
    pub fn claim(&self, key: &str) -> Option<Rows> {
        let offset = key.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        let mut lists = self.lists.borrow_mut();
        let position = lists.binary_search_by_key(&offset, |(offset, _)| *offset).ok()?;
        lists[position].1.take()
    }

    /// Whether every list belonged to a frame or a layer. If not, one was taken from somewhere
    /// that needs it, such as a metadata map.
    pub fn is_all_claimed(&self) -> bool {
        self.lists.borrow().iter().all(|(_, rows)| rows.is_none())
    }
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
