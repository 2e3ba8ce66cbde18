//! Text with a pattern on each line: bare, named, quoted or in a link.

use std::iter;
use std::ops::Range;

use patvox_codec::pattern::decode_leniently;
use patvox_codec::{Quoted, Scope};

use super::{Repeats, Request, pattern};
use crate::asset::{Item, Site};
use crate::finding::{Excerpt, Position};
use crate::{Asset, Finding, rules};

const QUOTES: [char; 3] = ['`', '"', '\''];
const SEPARATORS: [char; 2] = [',', ';'];
const HEADERS: [&str; 3] = ["pattern", "patternData", "code"];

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
pub(super) struct Entry<'a> {
    pub name: &'a str,
    pub string: &'a str,
    /// What follows the string in a link.
    query: &'a str,
}

pub(super) fn check(text: &str, request: Request<'_>) -> Vec<Asset> {
    let mut assets: Vec<_> = lines(text, 1).map(|line| line.check(request.keep_content)).collect();
    match assets.len() {
        0 => assets.push(empty()),
        1 => {}
        count => {
            let mut repeats = Repeats::with_capacity(count);
            report_repeats(lines(text, 1), &mut assets, |asset| repeats.see(asset));
        }
    }
    assets
}

/// The row of a list that has no lines.
pub(crate) fn empty() -> Asset {
    Asset::refused(&rules::FILE_UNRECOGNISED, "the file holds no pattern, catalogue or blueprint")
}

/// Reports each finding of `see` on the line that its asset came from.
pub(crate) fn report_repeats<'a>(
    mut lines: impl Iterator<Item = Line<'a>>,
    assets: &mut [Asset],
    mut see: impl FnMut(&mut Asset) -> Option<Finding>,
) {
    // Repeats are rare, so the lines are read only as far as the last one.
    let mut lines_read = 0;
    for (index, asset) in assets.iter_mut().enumerate() {
        if let Some(finding) = see(asset) {
            let position =
                lines.nth(index - lines_read).map(|line| line.position(line.entry().string));
            lines_read = index + 1;
            asset.report(Finding { position, ..finding });
        }
    }
}

/// The lines that say something, of a text whose first line has the number `first`.
pub(crate) fn lines(text: &str, first: u32) -> impl Iterator<Item = Line<'_>> {
    let lines = (first..).zip(split_lines(text.as_bytes()));
    lines
        .map(|(number, range)| Line { number, offset: range.start, text: &text[range] })
        .filter(|line| !is_ignored(trim(line.text)) && !line.is_header())
}

/// Lines may end in LF, CRLF or CR.
pub(crate) fn split_lines(bytes: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut next = 0;
    iter::from_fn(move || {
        let (start, rest) = (next, bytes.get(next..).filter(|rest| !rest.is_empty())?);
        let len = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        next += len + if rest[len..].starts_with(b"\r\n") { 2 } else { 1 };
        Some(start..start + len)
    })
}

pub(super) fn entries(text: &str) -> impl Iterator<Item = Entry<'_>> {
    lines(text, 1).map(|line| line.entry())
}

/// Spreadsheets pad rows with separators, and joining files leaves byte order marks inside.
fn trim(text: &str) -> &str {
    if let [first, .., last] = text.as_bytes()
        && first.is_ascii_alphanumeric()
        && last.is_ascii_alphanumeric()
    {
        return text;
    }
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
        let setting = keep_content.then(|| {
            let start = self.offset + self.start_of(string);
            let colour = |key| {
                parameter(query, key).map(|hex| format!("#{}", hex.trim_start_matches("%23")))
            };
            let colours = colour("primary").zip(colour("secondary")).map(Into::into);
            pattern::Setting { site: Site::Text(start..start + string.len()), colours }
        });
        let mut asset = pattern::check_listed(item, string, setting);
        for finding in &mut asset.findings {
            finding.position = Some(self.position(string));
        }
        asset.checking(Scope::Line);
        let words = name.split([' ', '\t', ',', ';']).map(|word| word.trim_matches(QUOTES));
        for word in words.filter(|word| word.starts_with('A') && decode_leniently(word).is_ok()) {
            let message = format!(
                "{} is a pattern, but is read as a name and not checked; give each pattern its own line",
                Quoted(word)
            );
            asset.report(Finding {
                position: Some(self.position(word)),
                ..Finding::new(&rules::LIST_NAME, message)
            });
        }
        asset
    }

    /// The first row of a spreadsheet, whose last title could never be a pattern.
    fn is_header(&self) -> bool {
        self.number == 1
            && HEADERS.iter().any(|title| self.entry().string.eq_ignore_ascii_case(title))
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
            let entry = lines(line, 1).next().unwrap().entry();
            assert_eq!((entry.name, entry.string), (name, "ABMIVVU"), "{line:?}");
        }
    }

    #[test]
    fn ignored_lines_still_count_whatever_ends_them() {
        let numbers = lines("a\r\n\r# note\n```text\nb\r```\n,,\nc", 1).map(|line| line.number);
        assert_eq!(Vec::from_iter(numbers), [1, 5, 8]);
    }
}
