//! A pattern as text to edit: rows of `.` for the primary colour and `#` for the secondary.

use super::{EncodeError, Pattern};
use crate::Quoted;

const PRIMARY: char = '.';
const SECONDARY: char = '#';

/// Why text is not the grid of a pattern. Lines and columns count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages document the variants and their fields")]
pub enum GridError {
    #[error("line {line} has {} in column {column}; a grid is made of \".\" and \"#\"", Quoted(&.found.to_string()))]
    Character { line: usize, column: usize, found: char },
    #[error("line {line} is {found} wide, and the first row is {width}; all must be alike")]
    Ragged { line: usize, found: usize, width: usize },
    #[error(transparent)]
    Encode(#[from] EncodeError),
}

impl Pattern {
    /// Reads a grid. Blank lines around it, and white space around a row, are ignored.
    ///
    /// ```
    /// use patvox_codec::pattern::Pattern;
    ///
    /// let grid = "#.#.\n".repeat(4);
    /// let stripes = Pattern::from_grid(&grid, 3)?;
    /// assert_eq!((stripes.encode(), stripes.to_grid()), ("ABMIVVU".to_owned(), grid));
    /// # Ok::<(), patvox_codec::pattern::GridError>(())
    /// ```
    pub fn from_grid(text: &str, scale: u8) -> Result<Self, GridError> {
        let lines = (1..).zip(text.trim_end().lines());
        let mut rows = Vec::<&[u8]>::new();
        for (line, written) in lines.skip_while(|(_, written)| written.trim().is_empty()) {
            let row = written.trim();
            if let Some((at, found)) =
                row.char_indices().find(|&(_, c)| c != PRIMARY && c != SECONDARY)
            {
                let indent = written.chars().take_while(|c| c.is_whitespace()).count();
                return Err(GridError::Character { line, column: indent + at + 1, found });
            }
            if let Some(first) = rows.first().filter(|first| first.len() != row.len()) {
                return Err(GridError::Ragged { line, found: row.len(), width: first.len() });
            }
            rows.push(row.as_bytes());
        }
        let width = rows.first().map_or(0, |row| row.len());
        Ok(Self::from_fn(width, rows.len(), scale, |x, y| char::from(rows[y][x]) == SECONDARY)?)
    }

    /// The cells as a grid, with a line end after each row. It does not hold the scale.
    pub fn to_grid(&self) -> String {
        let cell = |x, y| if self.is_secondary(x, y) { SECONDARY } else { PRIMARY };
        let row = |y| (0..self.width()).map(move |x| cell(x, y)).chain(['\n']);
        (0..self.height()).flat_map(row).collect()
    }
}
