//! Where a row of a list is, in few enough bytes to keep millions.

use std::borrow::Cow;
use std::ops::Range;

use super::line;

type Span = [u32; 2];

#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    pub line: u32,
    text: Span,
    /// In a table, the cells of the pattern and of its name.
    cells: Option<[Span; 2]>,
}

fn pack(range: Range<usize>) -> Span {
    [range.start as u32, range.end as u32]
}

fn unpack([start, end]: Span) -> Range<usize> {
    start as usize..end as usize
}

impl Row {
    pub fn whole(line: u32, text: Range<usize>) -> Self {
        Self { line, text: pack(text), cells: None }
    }

    pub fn in_table(line: u32, text: Range<usize>, cell: Range<usize>, name: Range<usize>) -> Self {
        Self { cells: Some([pack(cell), pack(name)]), ..Self::whole(line, text) }
    }

    pub fn span(&self) -> Range<usize> {
        unpack(self.text)
    }

    /// The name, which may be empty, and the pattern string, which is a slice of `text`.
    #[inline]
    pub fn read<'t>(&self, text: &'t str) -> (Cow<'t, str>, &'t str) {
        let Some(cells) = self.cells else {
            let (name, string) = line::split(&text[self.span()]);
            return (name.into(), string);
        };
        let [cell, name] = cells.map(|cell| &text[unpack(cell)]);
        let name = name.trim().trim_matches('`');
        (
            if name.contains('"') { name.replace("\"\"", "\"").into() } else { name.into() },
            line::unwrap(cell),
        )
    }
}
