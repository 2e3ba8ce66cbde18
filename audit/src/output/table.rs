//! A CSV file whose text stays text in a spreadsheet.

use std::io::Write;
use std::path::{Path, PathBuf};

use csv::ByteRecord;

use super::{AtomicFile, Printable};
use crate::Error;

/// The rows below the header that Excel and LibreOffice load.
const SPREADSHEET_ROWS: u64 = 1_048_575;

#[derive(Debug)]
pub(crate) struct Table {
    writer: csv::Writer<AtomicFile>,
    path: PathBuf,
    row: ByteRecord,
    rows: u64,
}

impl Table {
    /// `for_excel` adds the byte order mark without which Excel misreads UTF-8.
    pub fn create(path: &Path, header: &[&str], for_excel: bool) -> Result<Self, Error> {
        let mut file = AtomicFile::create(path)?;
        if for_excel {
            file.write_all("\u{feff}".as_bytes()).map_err(Error::writing(path))?;
        }
        let writer = csv::WriterBuilder::new().buffer_capacity(128 << 10).from_writer(file);
        let mut table = Self { writer, path: path.to_owned(), row: header.into(), rows: 0 };
        table.end_row()?;
        Ok(Self { rows: 0, ..table })
    }

    /// Adds a cell of our own vocabulary, which needs no protection.
    pub fn word(&mut self, word: impl AsRef<[u8]>) -> &mut Self {
        self.row.push_field(word.as_ref());
        self
    }

    pub fn number(&mut self, number: Option<impl itoa::Integer>) -> &mut Self {
        match number {
            Some(number) => self.word(itoa::Buffer::new().format(number)),
            None => self.word(""),
        }
    }

    /// Adds a cell that may hold a user's text.
    pub fn text(&mut self, text: &str) -> &mut Self {
        let is_plain = text.bytes().fold(true, |plain, byte| plain & (b' '..=b'~').contains(&byte));
        match (is_plain, would_be_evaluated(text)) {
            (true, false) => self.word(text),
            (_, guard) => self.word(format!(
                "{}{}",
                if guard { "'" } else { "" },
                Printable::keeping_lines(text)
            )),
        }
    }

    pub fn end_row(&mut self) -> Result<(), Error> {
        let written = self.writer.write_byte_record(&self.row);
        self.row.clear();
        self.rows += 1;
        written.map_err(|error| Error::writing(&self.path)(error.into()))
    }

    pub fn overflows_spreadsheets(&self) -> bool {
        self.rows > SPREADSHEET_ROWS
    }

    /// Writes the last rows. The file appears when the result is finished in turn.
    pub fn close(self) -> Result<AtomicFile, Error> {
        self.writer.into_inner().map_err(|error| Error::writing(&self.path)(error.into_error()))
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
