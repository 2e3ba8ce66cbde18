//! Lifts plainly written grids out of a document before the JSON parser sees it.
//!
//! Grids are nearly all of a document. Vector code that knows their shape reads them many times
//! faster than a general parser, and on every core. It only ever accepts: a grid with anything
//! unusual in it stays in the text, for the general reader to explain.

use std::cell::RefCell;
use std::iter;
use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem::Finder;
use rayon::prelude::*;

use super::scan;
use crate::blueprint::assembly::PARALLEL_BYTES;
use crate::blueprint::grid::Rows;

/// How the key of every grid, and of a payload's source, starts.
const KEY_START: &str = "\"voxel";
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
        let found = Pieces::of(json).grids();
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

    /// Whether every grid belonged to the blueprint, a frame or a layer. If not, one was taken from
    /// somewhere that needs it, such as a metadata map.
    pub fn is_all_claimed(&self) -> bool {
        self.grids.borrow().iter().all(|(_, contents)| contents.is_none())
    }
}

/// A text, in pieces of [`PARALLEL_BYTES`] that threads can search side by side.
struct Pieces<'a> {
    json: &'a str,
    /// The first [stop](scan::string_stop) in each piece. A piece in the middle of a long base64
    /// string has none, and is not read again, either for keys or for the end of that string.
    stops: Vec<Option<usize>>,
}

impl<'a> Pieces<'a> {
    fn of(json: &'a str) -> Self {
        let mut pieces = Self { json, stops: Vec::new() };
        let first_stop = |piece| pieces.stop_in_piece(piece * PARALLEL_BYTES);
        pieces.stops = match json.len().div_ceil(PARALLEL_BYTES) {
            ..=1 => vec![first_stop(0)],
            count => (0..count).into_par_iter().map(first_stop).collect(),
        };
        pieces
    }

    fn grids(&self) -> Vec<Found<'a>> {
        match *self.stops {
            [Some(only)] => self.grids_in_piece(only).collect(),
            [None] => Vec::new(),
            _ => self
                .stops
                .par_iter()
                .flatten()
                .flat_map_iter(|&stop| self.grids_in_piece(stop))
                .collect(),
        }
    }

    /// The plain grids whose keys start between `at` and the end of its piece.
    fn grids_in_piece(&self, mut at: usize) -> impl Iterator<Item = Found<'a>> {
        let end = self.json.len().min(piece_end(at) + KEY_START.len() - 1);
        iter::from_fn(move || {
            loop {
                let quote = at + KEYS.find(self.json.as_bytes().get(at..end)?)?;
                at = quote + KEY_START.len();
                if let Some(found) = self.grid_at(quote) {
                    at = found.inside.end;
                    return Some(found);
                }
            }
        })
    }

    /// The plain grid whose key opens with this quote.
    fn grid_at(&self, quote: usize) -> Option<Found<'a>> {
        let (json, key) = (self.json, quote + 1);
        // After a backslash the quote is inside a string. Anywhere else, either it opens the key
        // or the text is not JSON, with or without its grids.
        if json[..quote].ends_with('\\') {
            return None;
        }
        let (name, rest) = json[key..].split_once('"')?;
        let value = skip_space(skip_space(rest).strip_prefix(':')?);
        let start = json.len() - value.len() + 1;
        let (end, contents) = match (name, value.bytes().next()?) {
            ("voxels", b'[') => {
                let (end, rows) = scan::rows(json.as_bytes(), start)?;
                (end, Contents::Rows(rows))
            }
            ("voxels_b64" | "voxel_source_b64" | "voxel_binding_b64", b'"') => {
                let end = self.stop_from(start).filter(|&end| json.as_bytes()[end] == b'"')?;
                (end, Contents::Base64(&json[start..end]))
            }
            _ => return None,
        };
        Some(Found { key, inside: start..end, contents })
    }

    /// The first stop from `at` on.
    fn stop_from(&self, at: usize) -> Option<usize> {
        let later = || self.stops.iter().skip(at / PARALLEL_BYTES + 1).find_map(|&stop| stop);
        self.stop_in_piece(at).or_else(later)
    }

    /// The first stop between `at` and the end of its piece.
    fn stop_in_piece(&self, at: usize) -> Option<usize> {
        let end = self.json.len().min(piece_end(at));
        Some(at + scan::string_stop(&self.json.as_bytes()[at..end])?)
    }
}

fn piece_end(at: usize) -> usize {
    (at + 1).next_multiple_of(PARALLEL_BYTES)
}

fn skip_space(json: &str) -> &str {
    json.trim_start_matches([' ', '\t', '\n', '\r'])
}
