//! Where a row of a list is, in few enough bytes to keep millions.

use std::borrow::Cow;
use std::ops::Range;

use super::line;

type Span = [u32; 2];

#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    pub line: u32,
    text: Span,
    layout: Layout,
}

#[derive(Clone, Copy, Debug)]
enum Layout {
    /// The line is the pattern, and no more.
    Bare,
    Words,
    /// The cells of the pattern and of its name.
    Cells([Span; 2]),
}

fn pack(range: Range<usize>) -> Span {
    [range.start as u32, range.end as u32]
}

fn unpack([start, end]: Span) -> Range<usize> {
    start as usize..end as usize
}

impl Row {
    pub fn whole(line: u32, text: Range<usize>) -> Self {
        Self { line, text: pack(text), layout: Layout::Words }
    }

    pub fn bare(line: u32, text: Range<usize>) -> Self {
        Self { layout: Layout::Bare, ..Self::whole(line, text) }
    }

    pub fn moved_down(self, lines: u32) -> Self {
        Self { line: self.line + lines, ..self }
    }

    pub fn is_bare(&self) -> bool {
        matches!(self.layout, Layout::Bare)
    }

    pub fn in_table(line: u32, text: Range<usize>, cell: Range<usize>, name: Range<usize>) -> Self {
        Self { layout: Layout::Cells([pack(cell), pack(name)]), ..Self::whole(line, text) }
    }

    pub fn span(&self) -> Range<usize> {
        unpack(self.text)
    }

    /// The name, which may be empty, and the pattern string, which is a slice of `text`.
    #[inline(always)]
    pub fn read<'t>(&self, text: &'t str) -> (Cow<'t, str>, &'t str) {
        let cells = match self.layout {
            Layout::Bare => return ("".into(), &text[self.span()]),
            Layout::Words => {
                let (name, string) = line::split(&text[self.span()]);
                return (name.into(), string);
            }
            Layout::Cells(cells) => cells,
        };
        let [cell, name] = cells.map(|cell| &text[unpack(cell)]);
        let name = name.trim().trim_matches('`');
        (
            if name.contains('"') { name.replace("\"\"", "\"").into() } else { name.into() },
            line::unwrap(cell),
        )
    }
}
