//! Finds the column of a spreadsheet or a Markdown table in which patterns stand.

use std::iter;
use std::ops::Range;

use super::line;
use super::row::Row;
use crate::evidence::{Likeness, is_ordinary};

/// The start of a file that is looked at to find the column.
const SAMPLE_BYTES: usize = 64 << 10;
const MARKDOWN: u8 = b'|';

#[derive(Clone, Copy, Debug)]
pub(super) struct Column {
    delimiter: u8,
    index: usize,
}

/// A row of any table, as ranges of the text.
struct Record {
    text: Range<usize>,
    cells: Vec<Range<usize>>,
}

fn is_alike(cell: &str) -> bool {
    Likeness::of(line::unwrap(cell)) > Likeness::None
}

impl Column {
    /// The column that has a pattern in as many rows as there are lines with one. Without such a
    /// column, the lines are of mixed forms and each speaks for itself.
    pub fn find(text: &str) -> Option<Self> {
        let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
        let counted = |delimiter| {
            memchr::memchr(delimiter, sample.as_bytes())?;
            let (mut counts, mut rows) = (Vec::<usize>::new(), 0);
            for Record { text, cells } in records(sample, delimiter) {
                let row = &sample[text];
                if line::is_ignored(row) || delimiter == MARKDOWN && cells.len() < 2 {
                    continue;
                }
                counts.resize(counts.len().max(cells.len()), 0);
                let mut has_pattern = false;
                for (count, cell) in counts.iter_mut().zip(&cells).filter(|_| cells.len() > 1) {
                    let is_alike = is_alike(&sample[cell.clone()]);
                    (*count, has_pattern) =
                        (*count + usize::from(is_alike), has_pattern | is_alike);
                }
                let in_a_word = || {
                    line::words(row).any(|word| Likeness::of(line::unwrap(word)) == Likeness::Exact)
                };
                rows += usize::from(has_pattern || in_a_word());
            }
            let (index, &count) = counts.iter().enumerate().max_by_key(|&(_, count)| count)?;
            (count > 0 && count == rows).then_some((count, Self { delimiter, index }))
        };
        let columns = [MARKDOWN, b',', b';', b'\t'].into_iter().filter_map(counted);
        columns.max_by_key(|&(count, _)| count).map(|(_, column)| column)
    }

    /// Every row below the header. A Markdown page may have prose and other tables as well.
    pub fn rows(self, text: &str) -> Vec<Row> {
        let (mut rows, mut line, mut counted) = (Vec::new(), 1, 0);
        let (mut names, mut table_start, mut has_patterns) = (None, 0, false);
        let end_of_text = Record { text: text.len()..text.len(), cells: Vec::new() };
        for Record { text: span, cells } in records(text, self.delimiter).chain([end_of_text]) {
            let row = &text[span.clone()];
            let breaks = crate::text::lines(&text[counted..span.start]).count();
            (line, counted) = (line + breaks as u32, span.start);
            let cell = cells.get(self.index).cloned().unwrap_or(span.end..span.end);
            let value = text[cell.clone()].trim().trim_matches(['*', '`', '_']);
            if line::is_conflict(row) {
                rows.push(Row::whole(line, span));
            } else if self.delimiter == MARKDOWN && cells.len() < 2 {
                rows.truncate(if has_patterns { rows.len() } else { table_start });
                (names, table_start, has_patterns) = (None, rows.len(), false);
            } else if line::is_ignored(row) || names.is_none() && value.is_empty() {
                // A comment, or a title above the header.
            } else {
                let is_header = names.is_none() && is_ordinary(value);
                let names = *names.get_or_insert_with(|| self.names(text, &cells));
                if !is_header {
                    has_patterns = has_patterns || is_alike(&text[cell.clone()]);
                    let name = cells.get(names).cloned().unwrap_or_default();
                    rows.push(Row::in_table(line, span, cell, name));
                }
            }
        }
        rows
    }

    /// The column that the first row calls `name`, or else the first other one that it fills.
    fn names(self, text: &str, cells: &[Range<usize>]) -> usize {
        let titles = cells.iter().map(|cell| text[cell.clone()].trim()).enumerate();
        let mut others = titles.filter(|&(index, title)| index != self.index && !title.is_empty());
        let named = others.clone().find(|(_, title)| title.eq_ignore_ascii_case("name"));
        named.or_else(|| others.next()).map_or(usize::MAX, |(index, _)| index)
    }
}

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = Record> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .quoting(delimiter != MARKDOWN)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut record, mut end) = (csv::StringRecord::new(), 0);
    iter::from_fn(move || {
        reader.read_record(&mut record).ok()?.then_some(())?;
        let start = std::mem::replace(&mut end, reader.position().byte() as usize);
        let row = text[start..end].trim_matches(['\r', '\n']);
        let span: Range<usize> = text.substr_range(row)?.into();
        // `csv` does not say where a cell is, so each is looked for after the one before it.
        let mut from = span.start;
        let locate = |cell: &str| {
            let doubled = || cell.contains('"').then(|| cell.replace('"', "\"\""));
            let find = |written: &str| Some((text[from..span.end].find(written)?, written.len()));
            let (at, len) =
                doubled().and_then(|cell| find(&cell)).or_else(|| find(cell)).unwrap_or_default();
            from += at + len;
            from - len..from
        };
        let cells = record.iter().map(locate).collect();
        Some(Record { text: span, cells })
    })
}
