//! Scans a plainly written list of rows, or a string with no escapes, 64 bytes at a time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x64, u16x32};

use crate::blueprint::grid::Rows;

const LANES: usize = 64;
/// The most digits in a number, which is how far a lane has to look back.
const DIGITS: usize = 3;
/// Enough for a small grid. Spare capacity is given back.
const FIRST_CAPACITY: usize = 4 << 10;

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
    let (end, mut numbers) = dispatch!(Level::new(), simd => row_numbers(simd, text, start))?;
    numbers.shrink_to_fit();
    Some((end, Rows::from_numbers(numbers)?))
}

/// Whatever the white space, the tokens of a list are [`ROW`] over and over. So the tokens that are
/// due are dealt out to the lanes that hold one, and one comparison checks a whole block.
#[inline(always)]
fn row_numbers<S: Simd>(simd: S, text: &[u8], mut at: usize) -> Option<(usize, Vec<u8>)> {
    let (mut numbers, mut spare) = (Vec::with_capacity(FIRST_CAPACITY), [0; DIGITS + LANES]);
    // Which token of a row comes next.
    let mut due = 0;
    loop {
        let block = Block::classify(simd, window(text, at - DIGITS, &mut spare));
        let expected = u8x64::from_slice(simd, &ROWS[due..][..LANES]).expand(block.has_token);
        let stops = block.has_token & block.tokens.simd_ne(expected) | block.has_bad_number;
        let (tokens, ends) = (block.has_token.to_bitmask(), block.ends_number.to_bitmask());

        let kept = numbers.len();
        numbers.extend_from_slice(block.numbers.compress(block.ends_number).as_slice());
        if let Some(stop) = stops.to_bitmask().lowest_one() {
            let count_before = |lanes: u64| (lanes & ((1 << stop) - 1)).count_ones() as usize;
            numbers.truncate(kept + count_before(ends));
            // The one good reason to stop is a bracket in place of the comma after a row.
            let is_after_row = (due + count_before(tokens) + 1).is_multiple_of(ROW.len());
            let end = at + stop as usize;
            return (is_after_row && text.get(end) == Some(&b']')).then_some((end, numbers));
        }
        numbers.truncate(kept + ends.count_ones() as usize);
        due = (due + tokens.count_ones() as usize) % ROW.len();
        at += LANES;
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
        let is_space = bytes.simd_eq(b' ')
            | bytes.simd_eq(b'\n')
            | bytes.simd_eq(b'\r')
            | bytes.simd_eq(b'\t');
        let is_digit = (bytes - b'0').simd_lt(10);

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

/// Processors multiply pairs of bytes much faster than single ones. A product over 255 spoils its
/// neighbour, but only a bad number has one.
#[inline(always)]
fn times_ten<S: Simd>(bytes: u8x64<S>) -> u8x64<S> {
    (bytes.bitcast::<u16x32<S>>() * 10).bitcast()
}

/// The `N` bytes of `text` from `at`. Past its end they are the zeros of `spare`, which stop a scan.
#[inline(always)]
fn window<'a, const N: usize>(text: &'a [u8], at: usize, spare: &'a mut [u8; N]) -> &'a [u8; N] {
    let rest = &text[at..];
    rest.first_chunk().unwrap_or_else(|| {
        spare[..rest.len()].copy_from_slice(rest);
        spare
    })
}
