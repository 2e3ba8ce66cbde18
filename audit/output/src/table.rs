//! A CSV file whose text stays text in a spreadsheet.

use core::fmt::NumBuffer;
use std::borrow::Cow;
use std::fmt::Display;
use std::io::Write;

use crate::atomic::{AtomicFile, WriteError};
use crate::terminal::{Printable, is_plain_ascii};

/// The rows below the header that Excel and LibreOffice load.
const SPREADSHEET_ROWS: u64 = 1_048_575;
/// The most that a cell holds, in UTF-16 units.
const SPREADSHEET_CELL: usize = 32_767;
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
/// Where a spreadsheet may start a cell or a row whatever the quotes, as many locales do at `;`.
const OTHER_SEPARATORS: [char; 4] = [';', '\t', '\n', '\r'];
const BUFFER_BYTES: usize = 128 << 10;

/// Nearly every cell is a word or a number and is appended as it is, which keeps the one writing
/// thread ahead of the workers. The `csv` crate quotes the rest.
#[derive(Debug)]
pub struct Table {
    file: AtomicFile,
    /// Each cell is followed by a comma, until its row ends.
    buffer: Vec<u8>,
    quoting: csv::WriterBuilder,
    rows: u64,
    /// The last repeated text, and its cell.
    repeated: (String, Vec<u8>),
}

impl Table {
    /// `for_excel` adds the byte order mark without which Excel misreads UTF-8.
    pub fn new(file: AtomicFile, header: &[&str], for_excel: bool) -> Self {
        let mark = if for_excel { "\u{feff}" } else { "" };
        let buffer = format!("{mark}{}\n", header.join(",")).into_bytes();
        let mut quoting = csv::WriterBuilder::new();
        quoting
            .buffer_capacity(256)
            .terminator(csv::Terminator::Any(b','))
            .quote_style(csv::QuoteStyle::Always);
        Self { file, buffer, quoting, rows: 0, repeated: Default::default() }
    }

    /// Adds a cell of our own vocabulary, which needs neither quotes nor a guard.
    #[inline]
    pub fn word(&mut self, word: impl AsRef<[u8]>) -> &mut Self {
        self.buffer.extend_from_slice(word.as_ref());
        self.buffer.push(b',');
        self
    }

    /// As [`word`](Self::word), for a value that displays itself.
    pub fn shown(&mut self, value: impl Display) -> &mut Self {
        write!(self.buffer, "{value}").expect("memory takes any write");
        self.word("")
    }

    /// Adds a cell made of a word and a number, such as `line 7`.
    #[inline]
    pub fn numbered(&mut self, word: &str, number: impl Into<u64>) -> &mut Self {
        self.buffer.extend_from_slice(word.as_bytes());
        self.number(Some(number))
    }

    #[inline(always)]
    pub fn number(&mut self, number: Option<impl Into<u64>>) -> &mut Self {
        match number.map(Into::into) {
            // Figures of every length come in no order, so all four digits are written, not branched on.
            Some(small @ ..10_000) => {
                let digits = [1000, 100, 10, 1].map(|unit| b'0' + (small / unit % 10) as u8);
                let zeros =
                    [1000, 100, 10].map(|unit| usize::from(small < unit)).iter().sum::<usize>();
                self.buffer.extend((u32::from_le_bytes(digits) >> (8 * zeros)).to_le_bytes());
                self.buffer.truncate(self.buffer.len() - zeros);
            }
            Some(large) => self.buffer.extend(large.format_into(&mut NumBuffer::new()).as_bytes()),
            None => {}
        }
        self.word("")
    }

    /// Adds a number of tenths as a decimal.
    #[inline]
    pub fn tenths(&mut self, tenths: Option<u32>) -> &mut Self {
        let Some(tenths) = tenths else { return self.word("") };
        self.number(Some(tenths / 10)).replace_comma(b'.');
        self.number(Some(tenths % 10))
    }

    /// Adds a cell that may hold a user's text.
    #[inline]
    pub fn text(&mut self, text: &str) -> &mut Self {
        if text.is_empty() { self.word("") } else { self.guarded(text) }
    }

    /// As [`text`](Self::text), for a cell that is mostly the same as in the row before.
    #[inline]
    pub fn repeated_text(&mut self, text: &str) -> &mut Self {
        if self.repeated.0 != text || text.is_empty() {
            let start = self.buffer.len();
            self.text(text);
            text.clone_into(&mut self.repeated.0);
            self.buffer[start..].clone_into(&mut self.repeated.1);
        } else {
            self.buffer.extend_from_slice(&self.repeated.1);
        }
        self
    }

    fn guarded(&mut self, text: &str) -> &mut Self {
        let is_plain = |byte: u8| {
            (b' '..=b'~').contains(&byte) & (byte != b',') & (byte != b'"') & (byte != b';')
        };
        let guard = if would_be_evaluated(text) { "'" } else { "" };
        if text.len() < SPREADSHEET_CELL
            && text.bytes().fold(true, |plain, byte| plain & is_plain(byte))
        {
            self.buffer.extend_from_slice(guard.as_bytes());
            return self.word(text);
        }
        let text = &text[..text.floor_char_boundary(4 * SPREADSHEET_CELL)];
        let cell = match is_plain_ascii(text) && !text.contains(';') {
            true => [guard, text].concat(),
            false => [guard, &guarded_inside(&Printable::keeping_lines(text).to_string())].concat(),
        };
        self.quoting
            .from_writer(&mut self.buffer)
            .write_record([fitted(cell)])
            .expect("memory takes any write");
        self
    }

    #[inline]
    pub fn end_row(&mut self) -> Result<(), WriteError> {
        self.replace_comma(b'\n');
        self.rows += 1;
        if self.buffer.len() < BUFFER_BYTES { Ok(()) } else { self.flush() }
    }

    pub fn overflows_spreadsheets(&self) -> bool {
        self.rows > SPREADSHEET_ROWS
    }

    /// Writes the last rows. The file appears when the result is finished in turn.
    pub fn close(mut self) -> Result<AtomicFile, WriteError> {
        self.flush().map(|()| self.file)
    }

    fn replace_comma(&mut self, byte: u8) {
        self.buffer.pop();
        self.buffer.push(byte);
    }

    fn flush(&mut self) -> Result<(), WriteError> {
        self.file.write_all(&self.buffer).map_err(WriteError::at(self.file.path()))?;
        self.buffer.clear();
        Ok(())
    }
}

/// Whether text starts with a table's header: all of `columns`, or at least the first `released`.
pub fn has_header(text: &str, columns: &[&str], released: usize) -> bool {
    let header = text.trim_start_matches('\u{feff}').lines().next().unwrap_or_default();
    let found = Vec::from_iter(header.split(','));
    found.len() >= released && columns.starts_with(&found)
}

/// The text that [`Table::text`] was given for a cell, unless it was cut or had controls.
pub fn unguarded(cell: &str) -> String {
    let pieces = cell.split_inclusive(OTHER_SEPARATORS).enumerate().map(|(index, piece)| {
        piece.strip_prefix('\'').filter(|rest| index > 0 && is_formula(rest)).unwrap_or(piece)
    });
    let text = String::from_iter(pieces);
    text.strip_prefix('\'').filter(|rest| would_be_evaluated(rest)).unwrap_or(&text).to_owned()
}

/// Whether a spreadsheet would run `text` as a formula, or turn it into a number, a date or a
/// boolean.
fn would_be_evaluated(text: &str) -> bool {
    #[rustfmt::skip]
    const MONTHS: [&str; 12] = [
        "january", "february", "march", "april", "may", "june", "july", "august", "september",
        "october", "november", "december",
    ];
    let is_filler = |c: char| matches!(c, '0'..='9' | '+'..='/' | ':' | ' ');
    let is_value = |visible: &str| match visible.trim_matches(is_filler) {
        letters
            if letters.len() > 9
                || letters.bytes().any(|byte| matches!(byte, b'_' | b'0'..=b'9')) =>
        {
            false
        }
        _ if !visible.bytes().any(|byte| byte.is_ascii_digit()) => {
            ["true", "false"].iter().any(|word| visible.eq_ignore_ascii_case(word))
        }
        "" | "%" => true,
        "e" | "E" => visible.starts_with(is_filler),
        letters => {
            let is_start = |month: &str| {
                month.get(..letters.len()).is_some_and(|start| start.eq_ignore_ascii_case(letters))
            };
            letters.len() >= 3 && MONTHS.into_iter().any(is_start)
        }
    };
    // A dash on its own, which stands for standard input, is not a formula.
    text.starts_with(['\t', '\r', '\n'])
        || text.trim_start().starts_with(FORMULA_STARTS) && text != "-"
        || is_value(text.trim())
}

/// Guards each formula that another separator would put at the start of a cell.
fn guarded_inside(text: &str) -> Cow<'_, str> {
    if !text.contains(OTHER_SEPARATORS) {
        return text.into();
    }
    let pieces = text
        .split_inclusive(OTHER_SEPARATORS)
        .enumerate()
        .flat_map(|(index, piece)| [if index > 0 && is_formula(piece) { "'" } else { "" }, piece]);
    pieces.collect()
}

fn is_formula(piece: &str) -> bool {
    piece.trim_start_matches([' ', '"']).starts_with(FORMULA_STARTS)
}

fn fitted(mut cell: String) -> String {
    if cell.len() > SPREADSHEET_CELL && cell.encode_utf16().count() > SPREADSHEET_CELL {
        cell.truncate(cell.floor_char_boundary(SPREADSHEET_CELL - 3));
        cell += "...";
    }
    cell
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_and_values_are_guarded_and_ordinary_text_is_not() {
        let formulas = ["=1+1", " =1", "-w-", "+x", "@sum", "\tx", "＝1"];
        let values = ["007", "1e5", "1.50", "3-4", "50%", "True", "dec25", "1 March", "sept-3"];
        for text in formulas.into_iter().chain(values) {
            assert!(would_be_evaluated(text), "{text:?}");
        }
        for text in ["", "-", "w-", "e5", "8bit", "./a.json", ".", "line 7", "a=b", "may", "deco1"]
        {
            assert!(!would_be_evaluated(text), "{text:?}");
        }
    }

    #[test]
    fn a_formula_behind_another_separator_is_guarded() {
        assert_eq!(guarded_inside("a;=1\t@b\n\"+c; d"), "a;'=1\t'@b\n'\"+c; d");
    }

    #[test]
    fn a_cell_is_cut_only_if_a_spreadsheet_could_not_hold_it() {
        for (chars, kept) in [(32_767, 32_767), (32_768, 32_767)] {
            assert_eq!(fitted("x".repeat(chars)).len(), kept);
        }
        assert!(!fitted("é".repeat(32_767)).ends_with('.'));
    }
}
