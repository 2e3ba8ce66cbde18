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
struct TableRow {
    text: Range<usize>,
    cells: Vec<Range<usize>>,
}

fn likeness(cell: &str) -> Likeness {
    Likeness::of(line::unwrap(cell))
}

/// A first cell starts no comment if it is a value, such as `#ff0000` or `#7`, or if a pattern follows.
fn is_ignored(text: &str, row: &str, cells: &[Range<usize>]) -> bool {
    let is_data = || {
        let [first, others @ ..] = cells else { return false };
        let digits = text[first.clone()].trim().strip_prefix('#').unwrap_or_default();
        let is_value = !digits.is_empty() && digits.bytes().all(|it| it.is_ascii_hexdigit());
        others.iter().any(|cell| is_value || likeness(&text[cell.clone()]) > Likeness::None)
    };
    line::is_ignored(row) && (row.starts_with("# ") || !is_data())
}

impl Column {
    /// The column with the most patterns, unless a row has its pattern elsewhere. Without such a
    /// column, the lines are of mixed forms and each speaks for itself.
    pub fn find(text: &str) -> Option<Self> {
        let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
        let counted = |delimiter| {
            memchr::memchr(delimiter, sample.as_bytes())?;
            Likeness::Weak.is_reached_in(sample).then_some(())?;
            let (mut columns, mut rows) = (Vec::<[usize; 2]>::new(), Vec::new());
            for TableRow { text, cells } in table_rows(sample, delimiter) {
                let row = &sample[text];
                if is_ignored(sample, row, &cells) || delimiter == MARKDOWN && cells.len() < 2 {
                    continue;
                }
                let looks = cells.iter().filter(|_| cells.len() > 1);
                let looks = Vec::from_iter(looks.map(|cell| likeness(&sample[cell.clone()])));
                columns.resize(columns.len().max(looks.len()), [0; 2]);
                for ([exact, alike], &look) in columns.iter_mut().zip(&looks) {
                    *exact += usize::from(look == Likeness::Exact);
                    *alike += usize::from(look > Likeness::None);
                }
                rows.push((row, looks));
            }
            let (index, &[exact, count]) = columns.iter().enumerate().max_by_key(|it| it.1)?;
            // Beside a column of exact patterns, a weak sign is a colour or an id.
            let telling = if exact > 0 { Likeness::Near } else { Likeness::Weak };
            let is_astray = |(row, looks): &(&str, Vec<Likeness>)| {
                looks.get(index).is_none_or(|&look| look == Likeness::None)
                    && (looks.iter().any(|&look| look >= telling)
                        || line::words(row).any(|word| likeness(word) == Likeness::Exact))
            };
            (count > 0 && !rows.iter().any(is_astray)).then_some((count, Self { delimiter, index }))
        };
        let columns = [MARKDOWN, b',', b';', b'\t'].into_iter().filter_map(counted);
        columns.max_by_key(|&(count, _)| count).map(|(_, column)| column)
    }

    /// Every row below the header. A Markdown page may have prose and other tables as well.
    pub fn rows(self, text: &str) -> Vec<Row> {
        let (mut rows, mut line, mut counted) = (Vec::new(), 1, 0);
        let (mut names, mut table_start, mut has_patterns) = (None, 0, false);
        let end_of_text = TableRow { text: text.len()..text.len(), cells: Vec::new() };
        for TableRow { text: span, cells } in table_rows(text, self.delimiter).chain([end_of_text])
        {
            let row = &text[span.clone()];
            let breaks = crate::text::lines(&text[counted..span.start]).count();
            (line, counted) = (line + breaks as u32, span.start);
            let cell = cells.get(self.index).cloned().unwrap_or(span.end..span.end);
            let value = text[cell.clone()].trim().trim_matches(['*', '`', '_']);
            let is_prose = self.delimiter == MARKDOWN && cells.len() < 2 && !line::is_conflict(row);
            if is_prose || self.delimiter == MARKDOWN && breaks > 1 {
                rows.truncate(if has_patterns { rows.len() } else { table_start });
                (names, table_start, has_patterns) = (None, rows.len(), false);
            }
            if line::is_conflict(row) {
                rows.push(Row::whole(line, span));
            } else if is_prose
                || is_ignored(text, row, &cells)
                || names.is_none() && value.is_empty()
            {
                // A comment, or a title above the header.
            } else {
                // The header may have a title above it in the same column.
                let may_be_header =
                    names.is_none() || rows.len() == table_start && line::speaks_of_patterns(value);
                if may_be_header && is_ordinary(value) {
                    names = Some(self.names(text, &cells));
                } else {
                    let names = *names.get_or_insert_with(|| self.names(text, &cells));
                    has_patterns = has_patterns || likeness(&text[cell.clone()]) > Likeness::None;
                    let name = cells.get(names).cloned().unwrap_or_default();
                    // A row of units or of totals is no entry that has lost its pattern.
                    let label = text[name.clone()].trim();
                    let is_entry = !label.is_empty() && !label.eq_ignore_ascii_case("total");
                    rows.extend(
                        (is_entry || !value.is_empty())
                            .then(|| Row::in_table(line, span, cell, name)),
                    );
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

fn table_rows(text: &str, delimiter: u8) -> impl Iterator<Item = TableRow> {
    let open = move |part: Range<usize>| {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter).quoting(delimiter != MARKDOWN).has_headers(false);
        (builder.flexible(true).from_reader(&text.as_bytes()[part.clone()]), part)
    };
    let ((mut reader, mut part), mut record) = (open(0..text.len()), csv::StringRecord::new());
    iter::from_fn(move || {
        let span = loop {
            let start = part.start + reader.position().byte() as usize;
            if !reader.read_record(&mut record).ok()? {
                (reader, part) = (part.end < text.len()).then(|| open(part.end..text.len()))?;
                continue;
            }
            let end = part.start + reader.position().byte() as usize;
            let row = text[start..end].trim_matches(['\r', '\n']);
            let span: Range<usize> = text.substr_range(row)?.into();
            // A quote that is never closed would hide every later row, so it ends with its line.
            let line_end = crate::text::line_end(text.as_bytes(), span.start).0;
            if end < text.len()
                || line_end >= span.end
                || row.matches('"').count().is_multiple_of(2)
            {
                break span;
            }
            (reader, part) = open(span.start..line_end);
        };
        // `csv` does not say where a cell is, so each is looked for after the one before it.
        let mut from = span.start;
        let locate = |cell: &str| {
            let doubled = || cell.contains('"').then(|| cell.replace('"', "\"\""));
            let find = |written: &str| {
                let rest = &text[from..span.end];
                // It is nearly always just past a delimiter and its quotes.
                let is_at = |&at: &usize| rest.get(at..).is_some_and(|it| it.starts_with(written));
                Some(((0..4).find(is_at).or_else(|| rest.find(written))?, written.len()))
            };
            let (at, len) =
                doubled().and_then(|cell| find(&cell)).or_else(|| find(cell)).unwrap_or_default();
            from += at + len;
            from - len..from
        };
        let cells = record.iter().map(locate).collect();
        Some(TableRow { text: span, cells })
    })
}
