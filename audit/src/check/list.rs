//! Text with a pattern on each line: bare, named, quoted or in a link.

use std::iter;

use super::{Repeats, Request, pattern};
use crate::asset::{Item, Site};
use crate::finding::{Excerpt, Position};
use crate::{Asset, rules};

const QUOTES: [char; 3] = ['`', '"', '\''];
const SEPARATORS: [char; 2] = [',', ';'];

/// A line that is neither blank nor a comment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    number: u32,
    /// Where the line starts in the whole text.
    offset: usize,
    text: &'a str,
}

/// What a line says. Each part is a slice of the line.
#[derive(Debug, PartialEq, Eq)]
struct Entry<'a> {
    name: &'a str,
    string: &'a str,
    /// What follows the string in a link.
    query: &'a str,
}

pub(super) fn check(text: &str, request: Request<'_>) -> Vec<Asset> {
    let lines: Vec<_> = lines(text).collect();
    let mut assets = Vec::from_iter(lines.iter().map(|line| line.check(request.keep_content)));
    match assets.len() {
        0 => assets.push(empty()),
        1 => assets[0].checking(patvox_codec::Scope::Listed),
        _ => report_repeats(&mut Repeats::default(), &lines, &mut assets),
    }
    assets
}

/// The row of a list that has no lines.
pub(crate) fn empty() -> Asset {
    Asset::refused(&rules::FILE_UNRECOGNISED, "the file holds no pattern, catalogue or blueprint")
}

/// Reports the `assets` of `lines` that repeat an earlier one of the same list.
pub(crate) fn report_repeats(repeats: &mut Repeats, lines: &[Line<'_>], assets: &mut [Asset]) {
    for (line, asset) in lines.iter().zip(assets) {
        if let Some(mut finding) = repeats.see(asset) {
            finding.position = Some(line.position(line.entry().string));
            asset.report(finding);
        }
    }
}

/// Lines may end in LF, CRLF or CR.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let (mut next, mut number) = (0, 0);
    let all = iter::from_fn(move || {
        let (offset, rest) = (next, text.get(next..).filter(|rest| !rest.is_empty())?);
        let len = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        next += len + if rest[len..].starts_with("\r\n") { 2 } else { 1 };
        number += 1;
        Some(Line { number, offset, text: &rest[..len] })
    });
    all.filter(|line| !is_ignored(trim(line.text)))
}

/// The pattern string of each line.
pub(super) fn strings(text: &str) -> impl Iterator<Item = &str> {
    lines(text).map(|line| line.entry().string)
}

/// Spreadsheets pad rows with separators, and joining files leaves byte order marks inside.
fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}' || SEPARATORS.contains(&c))
}

fn is_ignored(line: &str) -> bool {
    let is_fence = line
        .strip_prefix("```")
        .is_some_and(|tag| tag.bytes().all(|byte| byte.is_ascii_lowercase()));
    line.is_empty() || line.starts_with('#') || is_fence
}

impl<'a> Line<'a> {
    pub fn check(&self, keep_content: bool) -> Asset {
        let Entry { name, string, query } = self.entry();
        let item = if name.is_empty() { Item::Line(self.number) } else { Item::Name(name.into()) };
        let mut asset = pattern::check(item, string);
        for finding in &mut asset.findings {
            finding.position = Some(self.position(string));
        }
        if keep_content {
            let start = self.offset + self.start_of(string);
            let colour = |key| {
                parameter(query, key).map(|hex| format!("#{}", hex.trim_start_matches("%23")))
            };
            let colours = colour("primary").zip(colour("secondary")).map(Into::into);
            asset.content =
                Some(pattern::content(string, Site::Text(start..start + string.len()), colours));
        }
        asset
    }

    fn entry(&self) -> Entry<'a> {
        let line = trim(self.text);
        let after = |found: Option<usize>| found.map_or(0, |separator| separator + 1);
        let (name, word) =
            line.split_at(after(memchr::memrchr3(b' ', b'\t', b',', line.as_bytes())));
        if memchr::memchr3(b'#', b'?', b';', word.as_bytes()).is_none() {
            return Entry::new(name, word, "");
        }
        let link = word.trim_matches(QUOTES).trim_end_matches(['>', ')']);
        let (address, fragment) = link.split_once('#').unwrap_or((link, ""));
        match address
            .split_once('?')
            .and_then(|(_, query)| Some((parameter(query, "pattern")?, query)))
        {
            Some((string, query)) => Entry::new(name, string, query),
            None if address.contains('/') && !fragment.is_empty() => {
                let (string, query) = fragment.split_once('?').unwrap_or((fragment, ""));
                Entry::new(name, string, query)
            }
            None => {
                let (name, word) = line.split_at(name.len() + after(word.rfind(';')));
                Entry::new(name, word, "")
            }
        }
    }

    fn start_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    fn position(&self, string: &str) -> Position {
        let start = self.start_of(string);
        let column = self.text[..start].chars().count() as u32 + 1;
        Position {
            line: self.number,
            column,
            excerpt: Excerpt::new(self.text, start..start + string.len()),
        }
    }
}

impl<'a> Entry<'a> {
    fn new(name: &'a str, string: &'a str, query: &'a str) -> Self {
        let name = trim(name).trim_end_matches(':').trim_matches(QUOTES);
        Self { name, string: string.trim_matches(QUOTES), query }
    }
}

fn parameter<'a>(query: &'a str, key: &str) -> Option<&'a str> {
    query.split('&').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='))
}

#[cfg(test)]
mod tests {
    use super::lines;

    #[test]
    fn every_way_of_writing_a_line_gives_its_name_and_string() {
        for (line, name) in [
            ("ABMIVVU", ""),
            (" \tABMIVVU\u{a0}", ""),
            ("bars ABMIVVU", "bars"),
            ("two words,\t ABMIVVU", "two words"),
            ("bars;ABMIVVU;;", "bars"),
            ("\"bars\",\"ABMIVVU\"", "bars"),
            ("bars: `ABMIVVU`", "bars"),
            ("```ABMIVVU```", ""),
            ("https://example.org/?lang=en#ABMIVVU?primary=ffffff&secondary=000000", ""),
            ("bars <https://example.org/submit?x=1&pattern=ABMIVVU#top>", "bars"),
        ] {
            let entry = lines(line).next().unwrap().entry();
            assert_eq!((entry.name, entry.string), (name, "ABMIVVU"), "{line:?}");
        }
    }

    #[test]
    fn ignored_lines_still_count_whatever_ends_them() {
        let numbers = lines("a\r\n\r# note\n```text\nb\r```\n,,\nc").map(|line| line.number);
        assert_eq!(Vec::from_iter(numbers), [1, 5, 8]);
    }
}
