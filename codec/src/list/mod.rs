//! Text with a pattern on each line: a plain list, a spreadsheet, a Markdown table, or what an
//! editor puts on the clipboard.
//!
//! ```
//! use patvox_codec::Entries;
//! use patvox_codec::list::List;
//!
//! let list = List::read("name,pattern,price\nbars,ABMIVVU,5\n".into());
//! let entry = list.entry(0);
//! assert_eq!((entry.name.as_deref(), &*entry.pattern().unwrap().text), (Some("bars"), "ABMIVVU"));
//! ```

mod line;
mod row;
mod table;

use std::iter;
use std::ops::Range;

use rayon::prelude::*;

use self::row::Row;
use self::table::Column;
use crate::entry::{Entries, Entry, Holds, Place, Site, Written};
use crate::evidence::{Likeness, Tally, is_ordinary};
use crate::{Defect, Location, Problems, Scope, Text, pattern, rules, text};

/// The rows of a text, each of which should hold a pattern.
#[derive(Clone, Debug)]
pub struct List<'a> {
    text: Text<'a>,
    rows: Vec<Row>,
}

impl<'a> List<'a> {
    /// Any text reads as a list. [`tally`](Self::tally) tells whether it is one.
    pub fn read(text: Text<'a>) -> Self {
        let content = &*text.content;
        let rows =
            Column::find(content).map_or_else(|| lines(content), |column| column.rows(content));
        Self { text, rows }
    }

    /// How the rows look. It stops counting once enough of them are patterns.
    pub fn tally(&self) -> Tally {
        let (text, mut tally) = (&*self.text.content, Tally::default());
        for row in self.rows.iter().filter(|row| !line::is_conflict(&text[row.span()])) {
            tally.add(row.read(text).1);
            if tally.alike >= 64 && tally.best == Likeness::Exact && tally.is_mostly_patterns() {
                break;
            }
        }
        tally
    }

    /// The text, without the rows.
    pub fn into_text(self) -> Text<'a> {
        self.text
    }

    /// A row and the lines up to the next, where an editor puts its colours.
    fn stretch(&self, index: usize) -> Range<usize> {
        let end =
            self.rows.get(index + 1).map_or(self.text.content.len(), |next| next.span().start);
        self.rows[index].span().start..end
    }

    fn span_of(&self, part: &str) -> Range<usize> {
        self.text.content.substr_range(part).expect("every part is a slice of the text").into()
    }
}

/// The rows of some whole lines, numbered from 1, and how many lines there are.
fn rows_of(text: &str, piece: Range<usize>) -> (Vec<Row>, u32) {
    let (mut rows, mut number, mut start) = (Vec::new(), 0, piece.start);
    let bytes = &text.as_bytes()[..piece.end];
    while start < piece.end {
        let base64_end = start + line::base64_len(&bytes[start..]);
        let (end, next) = text::line_end(bytes, base64_end);
        number += 1;
        if bytes[start] == b'A' && end == base64_end {
            rows.push(Row::bare(number, start..end));
        } else if !line::is_ignored(&text[start..end]) {
            rows.push(Row::whole(number, start..end));
        }
        start = next;
    }
    (rows, number)
}

/// The lines that say something. A long text is shared between threads.
fn all_rows(text: &str) -> Vec<Row> {
    const PIECE_BYTES: usize = 1 << 20;
    if text.len() <= PIECE_BYTES {
        return rows_of(text, 0..text.len()).0;
    }
    let next_line =
        |from: usize| Some(from + 1 + memchr::memchr(b'\n', text.as_bytes().get(from..)?)?);
    let bounds = Vec::from_iter(
        iter::successors(Some(0), |start| next_line(start + PIECE_BYTES)).chain([text.len()]),
    );
    let pieces: Vec<_> =
        bounds.par_windows(2).map(|bounds| rows_of(text, bounds[0]..bounds[1])).collect();
    let (mut all, mut before) =
        (Vec::with_capacity(pieces.iter().map(|(rows, _)| rows.len()).sum()), 0);
    for (rows, lines) in pieces {
        all.extend(rows.into_iter().map(|row| row.moved_down(before)));
        before += lines;
    }
    all
}

/// The lines that say something, below any headings.
fn lines(text: &str) -> Vec<Row> {
    let mut rows = all_rows(text);
    if rows.len() < 2 {
        return rows;
    }
    // A heading is ordinary words that either speak of patterns or are not laid out as a row is.
    let words = |row: &Row| line::words(&text[row.span()]);
    let is_prose = |row: &&Row| is_ordinary(line::trim(&text[row.span()]));
    let prose = rows.iter().take_while(is_prose).count();
    // The rows just below a heading may be damaged past recognition.
    let is_alike = |row: &&Row| Likeness::of(row.read(text).1) > Likeness::None;
    if let Some(first) = rows[prose..].iter().take(8).find(is_alike).filter(|_| prose > 0) {
        let (width, mut seen) = (words(first).count(), 0);
        rows.retain(|row| {
            seen += 1;
            seen > prose || words(row).count() == width && !words(row).any(line::speaks_of_patterns)
        });
    }
    rows
}

impl Entries for List<'_> {
    fn text(&self) -> &Text<'_> {
        &self.text
    }

    fn problems(&self) -> Problems {
        Problems::default()
    }

    fn len(&self) -> usize {
        self.rows.len()
    }

    fn entry(&self, index: usize) -> Entry<'_> {
        let (text, row) = (&*self.text.content, self.rows[index]);
        let (place, span) = (Place::Line(row.line), self.stretch(index));
        if !row.is_bare() && line::is_conflict(&text[row.span()]) {
            return Entry { name: None, place, span, holds: Holds::Damage };
        }
        let (name, string) = row.read(text);
        let written = Written {
            text: string.into(),
            site: Site::Text(self.span_of(string)),
            may_repeat: false,
        };
        let name = Some(name).filter(|name| !name.is_empty());
        Entry { name, place, span, holds: Holds::Pattern(Some(written)) }
    }

    fn entry_problems(&self, index: usize) -> Problems {
        let (row, problems) = (self.rows[index], Problems::under(Scope::Line));
        let text = &self.text.content[row.span()];
        let at = |part| Location { span: Some(self.span_of(part)), ..Location::default() };
        if !row.is_bare() && line::is_conflict(text) {
            problems.report(&rules::LIST_CONFLICT, || (Defect::Conflict, at(text)));
        } else if !row.is_bare() {
            let own = self.span_of(row.read(&self.text.content).1);
            let others = line::words(text)
                .take_while(|&word| self.span_of(word).start < own.end || !line::is_comment(word))
                .map(line::unwrap)
                .filter(|word| !own.contains(&self.span_of(word).start));
            for word in others
                .filter(|word| word.starts_with('A') && pattern::decode_leniently(word).is_ok())
            {
                // `AAAAAA` in another column is more likely a grey.
                if Likeness::of(word) == Likeness::Exact || word.len() > 6 {
                    problems.report(&rules::LIST_NAME, || {
                        (Defect::SecondPattern(word.to_owned()), at(word))
                    });
                }
            }
        }
        problems
    }

    fn colours(&self, index: usize) -> Option<[String; 2]> {
        line::colours(&self.text.content[self.stretch(index)])
    }
}
