//! Places in a text, as people count them.

use std::ops::Range;

/// A place in a text file, and what is written there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// Counts from 1.
    pub line: u32,
    /// Counts code points, from 1.
    pub column: u32,
    pub excerpt: Excerpt,
}

/// A short stretch of one line, with the part that is at fault marked.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Excerpt {
    text: Box<str>,
    marked: Range<u16>,
}

/// Turns offsets into lines and columns. It counts on from the last offset, so those that come in
/// order cost one pass over the text in all.
#[derive(Debug)]
pub struct Locator<'t> {
    text: &'t str,
    offset: usize,
    line: u32,
    column: u32,
}

impl<'t> Locator<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, offset: 0, line: 1, column: 1 }
    }

    pub fn position(&mut self, span: Range<usize>) -> Position {
        let [line, column] = self.line_and_column(span.start);
        Position { line, column, excerpt: Excerpt::new(self.text, self.offset..span.end) }
    }

    pub fn line_and_column(&mut self, offset: usize) -> [u32; 2] {
        let (text, offset) = (self.text, self.text.floor_char_boundary(offset));
        let (passed, is_forward) =
            (offset.min(self.offset)..offset.max(self.offset), offset >= self.offset);
        let bytes = text.as_bytes();
        let ends = memchr::memchr2_iter(b'\n', b'\r', &bytes[passed.clone()]);
        let lines =
            ends.filter(|at| !bytes[passed.start + at..].starts_with(b"\r\n")).count() as u32;
        let chars = |range: Range<usize>| text[range].chars().count() as u32;
        self.column = match lines {
            0 if is_forward => self.column + chars(passed),
            0 => self.column.saturating_sub(chars(passed)).max(1),
            _ => {
                1 + chars(
                    memchr::memrchr2(b'\n', b'\r', &bytes[..offset]).map_or(0, |end| end + 1)
                        ..offset,
                )
            }
        };
        self.line = if is_forward { self.line + lines } else { self.line - lines };
        self.offset = offset;
        [self.line, self.column]
    }
}

impl Excerpt {
    /// Cuts around `marked`, a range of `text`, without leaving its line.
    fn new(text: &str, marked: Range<usize>) -> Self {
        const CONTEXT: usize = 24;
        const MARKED: usize = 48;
        const BREAKS: [char; 2] = ['\n', '\r'];

        let from = text.floor_char_boundary(marked.start.saturating_sub(CONTEXT));
        let (before, opening) = match text[from..marked.start].rsplit_once(BREAKS) {
            Some((_, before)) => (before.trim_start(), ""),
            None => (&text[from..marked.start], if from == 0 { "" } else { "..." }),
        };
        let rest = &text[marked.start..];
        let marked_len = rest.floor_char_boundary(marked.len().min(MARKED));
        let until = rest.floor_char_boundary(marked_len + CONTEXT);
        let (rest, closing) = match rest[..until].split_once(BREAKS) {
            Some((rest, _)) => (rest, ""),
            None if until == rest.len() || rest[until..].starts_with(BREAKS) => {
                (&rest[..until], "")
            }
            None => (&rest[..until], "..."),
        };
        let start = opening.len() + before.len();
        let marked = start as u16..(start + marked_len.min(rest.len())) as u16;
        Self { text: [opening, before, rest, closing].concat().into(), marked }
    }

    /// The text before the mark, under it, and after it.
    pub fn parts(&self) -> [&str; 3] {
        let (rest, after) = self.text.split_at(self.marked.end.into());
        let (before, marked) = rest.split_at(self.marked.start.into());
        [before, marked, after]
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn offsets_in_any_order_get_their_lines_and_columns() {
        let text = "aé b\r\nc\rd\n\ne f";
        let mut locator = super::Locator::new(text);
        let found = "fbedcab".chars().map(|c| locator.line_and_column(text.find(c).unwrap()));
        assert_eq!(Vec::from_iter(found), [[5, 3], [1, 4], [5, 1], [3, 1], [2, 1], [1, 1], [1, 4]]);
    }
}
