//! Finds the pattern in a line or a cell: bare, named, quoted or in a link.

use std::iter;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};
use memchr::{memchr, memchr2, memchr3};

use crate::evidence::Likeness;

const WRAPPING: [char; 12] = ['`', '"', '\'', '“', '”', '(', ')', '<', '>', '[', ']', '*'];

/// Spreadsheets pad rows with separators, and joining files leaves byte order marks inside.
fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '|' | '\u{feff}')
}

/// Much quicker than `contains` on a line of a thousand bytes.
fn has(text: &str, byte: u8) -> bool {
    memchr(byte, text.as_bytes()).is_some()
}

pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(is_separator)
}

/// Whether a line has nothing to say: it is blank, a comment, Markdown's furniture, or one of the
/// colours that an editor copies with a pattern.
pub(super) fn is_ignored(line: &str) -> bool {
    let line = trim(line);
    let is_colour = || {
        let mut last = line.rsplit(is_separator).filter(|word| !word.is_empty());
        last.next().and_then(hex).is_some() && last.next().and_then(role).is_some()
    };
    match line.as_bytes() {
        [] => true,
        [b'#', ..] => !is_link(line),
        [b'`', b'`', b'`', tag @ ..] => tag.iter().all(u8::is_ascii_lowercase),
        [b'-' | b':', ..] if line.trim_matches(['-', ':', '|', ' ']).is_empty() => {
            line.contains("--")
        }
        _ => line.len() < 80 && line.contains('#') && is_colour() && find_alike(line).is_none(),
    }
}

/// Whether a line is one of those that git leaves in a merge that it cannot settle.
pub(super) fn is_conflict(line: &str) -> bool {
    ["<<<<<<<", "=======", ">>>>>>>", "|||||||"].iter().any(|mark| line.starts_with(mark))
}

/// Whether a word is what a heading calls the patterns below it.
pub(super) fn speaks_of_patterns(word: &str) -> bool {
    word.eq_ignore_ascii_case("code") || word.to_lowercase().contains("pattern")
}

/// A link without its address, as in `#CODE?primary=ffffff`.
fn is_link(word: &str) -> bool {
    has(word, b'?') && word.split(is_separator).next().is_some_and(|word| word.contains("?p"))
}

/// Whether a word that follows a line's pattern starts a comment.
pub(super) fn is_comment(word: &str) -> bool {
    word.starts_with('#') && !is_link(word)
}

pub(super) fn words(mut rest: &str) -> impl Iterator<Item = &str> {
    iter::from_fn(move || {
        let (line, mut len) = (rest.trim_start_matches(is_separator), 0);
        loop {
            len += base64_len(&line.as_bytes()[len..]);
            let Some(other) = line[len..].chars().next().filter(|&c| !is_separator(c)) else {
                break;
            };
            len += other.len_utf8();
        }
        rest = &line[len..];
        (len > 0).then(|| &line[..len])
    })
}

/// The pattern of a line: the last word that looks like one, or else just the last word.
/// Returns what comes before that word too, which is the pattern's name.
pub(super) fn split(line: &str) -> (&str, &str) {
    // A pattern in a comment must not stand in for one that is damaged past recognition.
    let has_hash = has(line, b'#');
    let line = if has_hash { line.split(" # ").next().unwrap_or(line) } else { line };
    let last = words(line).last().unwrap_or(line);
    let is_settled = last.len() == line.len() || !has_hash && is_alike(last);
    let word = if is_settled { last } else { find_alike(line).unwrap_or(last) };
    let string = unwrap(word);
    let is_labelled = memchr2(b'#', b'?', word.as_bytes()).is_none();
    let end = line.substr_range(if is_labelled { string } else { word }).map_or(0, |at| at.start);
    let name = line[..end].trim_matches(|c| is_separator(c) || "`\"'“”*:=".contains(c));
    // A line for the browser's console has code before its pattern, and no name.
    (if name.contains("(\"") { "" } else { name.trim_start_matches("- ") }, string)
}

fn is_alike(word: &str) -> bool {
    Likeness::of(unwrap(word)) > Likeness::None
}

fn find_alike(line: &str) -> Option<&str> {
    let mut found = None;
    for word in words(line) {
        if found.is_some() && is_comment(word) {
            break;
        }
        found = Some(word).filter(|word| is_alike(word)).or(found);
    }
    found
}

/// How much base64url there is at the start. Nearly every line of a long list is nothing else.
pub(super) fn base64_len(bytes: &[u8]) -> usize {
    dispatch!(Level::new(), simd => base64_len_in(simd, bytes))
}

#[inline(always)]
fn base64_len_in<S: Simd>(simd: S, bytes: &[u8]) -> usize {
    let (blocks, rest) = bytes.as_chunks();
    for (index, block) in blocks.iter().enumerate() {
        if let len @ ..64 = base64_lanes(simd, block) {
            return 64 * index + len;
        }
    }
    let mut last = [0; 64];
    last[..rest.len()].copy_from_slice(rest);
    64 * blocks.len() + base64_lanes(simd, &last)
}

#[inline(always)]
fn base64_lanes<S: Simd>(simd: S, block: &[u8; 64]) -> usize {
    let block = u8x64::load_array_ref(simd, block);
    let is_base64 = ((block | 0x20) - b'a').simd_lt(26)
        | (block - b'0').simd_lt(10)
        | block.simd_eq(b'-')
        | block.simd_eq(b'_');
    is_base64.to_bitmask().trailing_ones() as usize
}

/// The pattern string in a word or a cell, without its quotes, link or label.
pub(super) fn unwrap(word: &str) -> &str {
    let word = word.trim().trim_matches(WRAPPING);
    if memchr3(b'#', b'=', b':', word.as_bytes()).is_none() && !has(word, b'?') {
        return word;
    }
    let until = |ends: &'static [char]| move |text| str::split(text, ends).next().unwrap_or(text);
    let query = || word.split_once("?pattern=").or_else(|| word.split_once("&pattern="));
    if let Some((_, rest)) = memchr2(b'?', b'&', word.as_bytes()).and_then(|_| query()) {
        return until(&['&', '#'])(rest);
    }
    let labelled = memchr2(b'=', b':', word.as_bytes()).map(|at| &word[at + 1..]);
    match (has(word, b'#').then(|| word.split_once('#')).flatten(), labelled) {
        (Some((address, fragment)), _) if address.contains('/') || is_link(fragment) => {
            until(&['?'])(fragment)
        }
        _ if is_link(word) => until(&['?'])(word),
        (_, Some(value)) if !value.trim_matches('=').is_empty() => value.trim_matches(WRAPPING),
        _ => word,
    }
}

/// The two colours that a link's query or an editor's lines give.
pub(super) fn colours(text: &str) -> Option<[String; 2]> {
    let words = Vec::from_iter(words(text).flat_map(|word| word.split(['?', '&', '='])).take(256));
    let colour = |wanted| {
        let mut labelled = words.array_windows().filter(|[label, _]| role(label) == Some(wanted));
        labelled.find_map(|[_, value]| Some(format!("#{}", hex(value)?)))
    };
    Some([colour(0)?, colour(1)?])
}

/// 0 for a label of the primary colour, and 1 for one of the secondary.
fn role(label: &str) -> Option<usize> {
    let label = label.trim_matches(|c: char| !c.is_alphabetic()).to_ascii_lowercase();
    ["primary", "secondary"].iter().position(|role| label.ends_with(role) || label == role[..1])
}

fn hex(word: &str) -> Option<&str> {
    let digits = word.trim_matches(WRAPPING).trim_start_matches("%23").trim_start_matches('#');
    ((3..=8).contains(&digits.len()) && digits.bytes().all(|digit| digit.is_ascii_hexdigit()))
        .then_some(digits)
}
