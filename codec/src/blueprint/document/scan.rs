//! Scans a plainly written list of rows, or a string with no escapes, 64 bytes at a time.

use std::ops::ControlFlow::{self, Break, Continue};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x64, u16x32};
use memchr::{memchr_iter, memrchr_iter};

use crate::blueprint::grid::Rows;

const LANES: usize = 64;
/// The most digits in a number, which is how far a lane has to look back.
const DIGITS: usize = 3;
/// Enough for a small grid. Spare capacity is given back.
const FIRST_CAPACITY: usize = 4 << 10;
/// The blocks of indented text that are squeezed at a time.
const BATCH: usize = 32;

/// The tokens of a row and its comma. A `0` stands for any number.
const ROW: &[u8] = b"[0,0,0,0],";
/// Rows on end, so that a block's tokens can be expected from any place in the first.
const ROWS: &[u8] = b"[0,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0],[0,0";

/// The offset of the first byte that ends a string with no escapes, rightly or not: a quote, a
/// backslash or a control character.
pub(super) fn string_stop(text: &[u8]) -> Option<usize> {
    let stop = dispatch!(Level::new(), simd => first_stop(simd, text));
    (stop < text.len()).then_some(stop)
}

#[inline(always)]
fn first_stop<S: Simd>(simd: S, text: &[u8]) -> usize {
    let (mut at, mut spare) = (0, [0; LANES]);
    loop {
        let bytes = u8x64::load_array_ref(simd, window(text, at, &mut spare));
        let stops = bytes.simd_eq(b'"') | bytes.simd_eq(b'\\') | bytes.simd_lt(b' ');
        if stops.any_true() {
            return at + stops.to_bitmask().trailing_zeros() as usize;
        }
        at += LANES;
    }
}

/// Reads the rows that begin at `start`, after a key and an opening bracket, and finds the bracket
/// that closes their list.
pub(super) fn rows(text: &[u8], start: usize) -> Option<(usize, Rows)> {
    let (end, mut numbers) = if let Some(b'\n' | b'\r') = text.get(start) {
        dispatch!(Level::new(), simd => indented_list(simd, text, start))?
    } else {
        dispatch!(Level::new(), simd => compact_list(simd, text, start))?
    };
    numbers.shrink_to_fit();
    Some((end, Rows::from_numbers(numbers)?))
}

/// The end and the numbers of a list with any white space, though it suits one with little.
#[inline(always)]
fn compact_list<S: Simd>(simd: S, text: &[u8], mut at: usize) -> Option<(usize, Vec<u8>)> {
    let (mut list, mut spare) = (List::new(), [0; _]);
    loop {
        if let Break(lane) = list.read(simd, window(text, at - DIGITS, &mut spare)) {
            return Some((at + lane?, list.numbers));
        }
        at += LANES;
    }
}

/// As [`compact_list`], but it first squeezes out the white space, which is most of a pulled file.
#[inline(always)]
fn indented_list<S: Simd>(simd: S, text: &[u8], mut at: usize) -> Option<(usize, Vec<u8>)> {
    let (mut list, mut spare) = (List::new(), [0; _]);
    let (mut squeezed, mut len) = ([b' '; DIGITS + LANES + BATCH * LANES], DIGITS);
    loop {
        for _ in 0..BATCH {
            let bytes = u8x64::load_array_ref(simd, window(text, at, &mut spare));
            // A space that may follow a digit stays, or `1 2` would become `12`.
            let kept = !is_space(bytes) | is_digit(bytes.shift_elements_right::<1>(b'0'));
            bytes.compress(kept).store_slice(&mut squeezed[len..][..LANES]);
            len += kept.to_bitmask().count_ones() as usize;
            at = text.len().min(at + LANES);
        }
        let mut done = 0;
        while let Some(window) = squeezed[done..len].first_chunk() {
            if let Break(lane) = list.read(simd, window) {
                // The list's bracket has as many others after it in the text as it has here.
                let later = memchr_iter(b']', &squeezed[done + DIGITS + lane? + 1..len]).count();
                return Some((memrchr_iter(b']', &text[..at]).nth(later)?, list.numbers));
            }
            done += LANES;
        }
        squeezed.copy_within(done..len, 0);
        len -= done;
    }
}

/// A list of rows, as far as it has been read.
struct List {
    numbers: Vec<u8>,
    /// Which token of a row comes next.
    due: usize,
}

impl List {
    #[inline(always)]
    fn new() -> Self {
        Self { numbers: Vec::with_capacity(FIRST_CAPACITY), due: 0 }
    }

    /// Reads the last 64 bytes of `window`. It breaks with the lane of the bracket that closes the
    /// list, or with `None` if the list is not plain.
    ///
    /// Whatever the white space, the tokens of a list are [`ROW`] over and over. So the tokens that
    /// are due are dealt out to the lanes that hold one, and one comparison checks them all.
    #[inline(always)]
    fn read<S: Simd>(
        &mut self,
        simd: S,
        window: &[u8; DIGITS + LANES],
    ) -> ControlFlow<Option<usize>> {
        let block = Block::classify(simd, window);
        let expected = u8x64::from_slice(simd, &ROWS[self.due..][..LANES]).expand(block.has_token);
        let stops = block.has_token & block.tokens.simd_ne(expected) | block.has_bad_number;
        let (tokens, ends) = (block.has_token.to_bitmask(), block.ends_number.to_bitmask());

        let kept = self.numbers.len();
        self.numbers.extend_from_slice(block.numbers.compress(block.ends_number).as_slice());
        if let Some(stop) = stops.to_bitmask().lowest_one().map(|lane| lane as usize) {
            let count_before = |lanes: u64| (lanes & ((1 << stop) - 1)).count_ones() as usize;
            self.numbers.truncate(kept + count_before(ends));
            // The one good reason to stop is a bracket in place of the comma after a row.
            let is_after_row = (self.due + count_before(tokens) + 1).is_multiple_of(ROW.len());
            return Break((is_after_row && window[DIGITS + stop] == b']').then_some(stop));
        }
        self.numbers.truncate(kept + ends.count_ones() as usize);
        self.due = (self.due + tokens.count_ones() as usize) % ROW.len();
        Continue(())
    }
}

/// What each of 64 bytes is.
struct Block<S: Simd> {
    /// The bytes, with `0` for every digit.
    tokens: u8x64<S>,
    /// Neither white space nor a number's later digits.
    has_token: mask8x64<S>,
    /// In each lane that [ends a number](Self::ends_number), its value.
    numbers: u8x64<S>,
    /// The byte after a number's last digit.
    ends_number: mask8x64<S>,
    /// A number has a leading zero or is over 255.
    has_bad_number: mask8x64<S>,
}

impl<S: Simd> Block<S> {
    /// Classifies the last 64 bytes of `window`.
    #[inline(always)]
    fn classify(simd: S, window: &[u8; DIGITS + LANES]) -> Self {
        let bytes = u8x64::from_slice(simd, &window[DIGITS..]);
        let (is_space, is_digit) = (is_space(bytes), is_digit(bytes));

        // The three bytes before each lane, read as the digits of a number that ends there.
        let ones = u8x64::from_slice(simd, &window[2..][..LANES]) - b'0';
        let tens = u8x64::from_slice(simd, &window[1..][..LANES]) - b'0';
        let hundreds = u8x64::from_slice(simd, &window[..LANES]) - b'0';
        let has_ones = ones.simd_lt(10);
        let has_tens = has_ones & tens.simd_lt(10);
        let has_hundreds = has_tens & hundreds.simd_lt(10);

        let zero = u8x64::splat(simd, 0);
        let all_tens = times_ten(has_hundreds.select(hundreds, zero)) + has_tens.select(tens, zero);
        let numbers = times_ten(all_tens) + ones;
        let is_too_large = has_hundreds & (is_digit | all_tens.simd_gt(25) | numbers.simd_lt(ones));
        let follows_leading_zero = is_digit & ones.simd_eq(0) & !has_tens;
        Self {
            tokens: is_digit.select(u8x64::splat(simd, b'0'), bytes),
            has_token: !(is_space | is_digit & has_ones),
            numbers,
            ends_number: has_ones & !is_digit,
            has_bad_number: is_too_large | follows_leading_zero,
        }
    }
}

#[inline(always)]
fn is_space<S: Simd>(bytes: u8x64<S>) -> mask8x64<S> {
    bytes.simd_eq(b' ') | bytes.simd_eq(b'\n') | bytes.simd_eq(b'\r') | bytes.simd_eq(b'\t')
}

#[inline(always)]
fn is_digit<S: Simd>(bytes: u8x64<S>) -> mask8x64<S> {
    (bytes - b'0').simd_lt(10)
}

/// Processors multiply pairs of bytes much faster than single ones. A product over 255 spoils its
/// neighbour, but only a bad number has one.
#[inline(always)]
fn times_ten<S: Simd>(bytes: u8x64<S>) -> u8x64<S> {
    (bytes.bitcast::<u16x32<S>>() * 10).bitcast()
}

/// The `N` bytes of `text` from `at`. Past its end they are zeros, which stop a scan.
#[inline(always)]
fn window<'a, const N: usize>(text: &'a [u8], at: usize, spare: &'a mut [u8; N]) -> &'a [u8; N] {
    let rest = &text[at..];
    rest.first_chunk().unwrap_or_else(|| {
        *spare = [0; N];
        spare[..rest.len()].copy_from_slice(rest);
        spare
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A list that is wrongly declined is still read by the general reader, so only speed shows it.
    #[test]
    fn a_plain_list_is_accepted_at_any_length_and_spacing() {
        for space in ["", " ", "\r\n", "\n\t\t", "\n              "] {
            for count in 1..80 {
                let row = format!("{space}[{space}0,{space}19,{space}127,{space}255{space}]");
                let list = format!("\"voxels\":[{}{space}", vec![row; count].join(","));
                for after in ["]", "]}]}]}", "],\"next\":[[1],[2]]"] {
                    let (end, found) = rows(format!("{list}{after}").as_bytes(), 10).unwrap();
                    assert_eq!((end, found.len()), (list.len(), count));
                }
            }
        }
    }
}
