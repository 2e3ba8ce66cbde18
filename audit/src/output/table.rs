//! A CSV file whose text stays text in a spreadsheet.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::{AtomicFile, Printable};
use crate::Error;

/// The rows below the header that Excel and LibreOffice load.
const SPREADSHEET_ROWS: u64 = 1_048_575;
const BUFFER_BYTES: usize = 128 << 10;

/// Nearly every cell is a word or a number and is appended as it is, which keeps the one writing
/// thread ahead of the workers. The `csv` crate quotes the rest.
#[derive(Debug)]
pub(crate) struct Table {
    file: AtomicFile,
    path: PathBuf,
    /// Each cell is followed by a comma, until its row ends.
    buffer: Vec<u8>,
    quoting: csv::WriterBuilder,
    rows: u64,
}

impl Table {
    /// `for_excel` adds the byte order mark without which Excel misreads UTF-8.
    pub fn create(path: &Path, header: &[&str], for_excel: bool) -> Result<Self, Error> {
        let mark = if for_excel { "\u{feff}" } else { "" };
        let buffer = format!("{mark}{}\n", header.join(",")).into_bytes();
        let mut quoting = csv::WriterBuilder::new();
        quoting
            .buffer_capacity(256)
            .terminator(csv::Terminator::Any(b','))
            .quote_style(csv::QuoteStyle::Always);
        Ok(Self {
            file: AtomicFile::create(path)?,
            path: path.to_owned(),
            buffer,
            quoting,
            rows: 0,
        })
    }

    /// Adds a cell of our own vocabulary, which needs neither quotes nor a guard.
    #[inline]
    pub fn word(&mut self, word: impl AsRef<[u8]>) -> &mut Self {
        self.buffer.extend_from_slice(word.as_ref());
        self.buffer.push(b',');
        self
    }

    /// Adds a cell made of a word and a number, such as `line 7`.
    #[inline]
    pub fn numbered(&mut self, word: &str, number: impl itoa::Integer) -> &mut Self {
        self.buffer.extend_from_slice(word.as_bytes());
        self.number(Some(number))
    }

    #[inline]
    pub fn number(&mut self, number: Option<impl itoa::Integer>) -> &mut Self {
        if let Some(number) = number {
            // For so few bytes, a loop beats a call to `memcpy`.
            itoa::Buffer::new().format(number).bytes().for_each(|digit| self.buffer.push(digit));
        }
        self.word("")
    }

    /// Adds a number of tenths as a decimal.
    pub fn tenths(&mut self, tenths: Option<u32>) -> &mut Self {
        let Some(tenths) = tenths else { return self.word("") };
        self.number(Some(tenths / 10)).replace_comma(b'.');
        self.number(Some(tenths % 10))
    }

    /// Adds a cell that may hold a user's text.
    pub fn text(&mut self, text: &str) -> &mut Self {
        let is_plain = |byte: u8| (b' '..=b'~').contains(&byte) & (byte != b',') & (byte != b'"');
        let guard = if would_be_evaluated(text) { "'" } else { "" };
        if text.bytes().fold(true, |plain, byte| plain & is_plain(byte)) {
            self.buffer.extend_from_slice(guard.as_bytes());
            return self.word(text);
        }
        let cell = format!("{guard}{}", Printable::keeping_lines(text));
        self.quoting
            .from_writer(&mut self.buffer)
            .write_record([cell])
            .expect("memory takes any write");
        self
    }

    pub fn end_row(&mut self) -> Result<(), Error> {
        self.replace_comma(b'\n');
        self.rows += 1;
        if self.buffer.len() < BUFFER_BYTES { Ok(()) } else { self.flush() }
    }

    pub fn overflows_spreadsheets(&self) -> bool {
        self.rows > SPREADSHEET_ROWS
    }

    /// Writes the last rows. The file appears when the result is finished in turn.
    pub fn close(mut self) -> Result<AtomicFile, Error> {
        self.flush().map(|()| self.file)
    }

    fn replace_comma(&mut self, byte: u8) {
        self.buffer.pop();
        self.buffer.push(byte);
    }

    fn flush(&mut self) -> Result<(), Error> {
        self.file.write_all(&self.buffer).map_err(Error::writing(&self.path))?;
        self.buffer.clear();
        Ok(())
    }
}

/// Whether a spreadsheet would run `text` as a formula, or turn it into a number or a date.
fn would_be_evaluated(text: &str) -> bool {
    let visible = text.trim_start();
    let is_numeric = || {
        visible.starts_with(|c: char| c.is_ascii_digit() || c == '.')
            && visible.bytes().any(|byte| byte.is_ascii_digit())
            && visible.bytes().all(|byte| byte.is_ascii_digit() || b".,+-/:eE% ".contains(&byte))
    };
    // A dash on its own, which stands for standard input, is not a formula.
    text.starts_with(['\t', '\r', '\n'])
        || visible.starts_with(['=', '+', '-', '@']) && text != "-"
        || is_numeric()
}

#[cfg(test)]
mod tests {
    use super::would_be_evaluated;

    #[test]
    fn formulas_and_numbers_are_guarded_and_ordinary_text_is_not() {
        for text in ["=1+1", " =1", "-w-", "+x", "@sum", "\tx", "007", "1e5", "1.50", "3-4", "50%"]
        {
            assert!(would_be_evaluated(text), "{text:?}");
        }
        for text in ["", "-", "w-", "e5", "8bit", "./a.json", ".", "line 7", "a=b"] {
            assert!(!would_be_evaluated(text), "{text:?}");
        }
    }
}
