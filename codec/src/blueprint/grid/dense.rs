//! Reads a grid from base64, a cache-sized piece at a time.

use std::ops::Range;

use super::{Builder, Grid};
use crate::b64::{Dialect, STANDARD};
use crate::blueprint::Size;
use crate::json::Node;
use crate::{Base64Error, Defect, Scope, rules};

const CHUNK_CHARS: usize = 4 << 10;
const CHUNK_CELLS: usize = CHUNK_CHARS / 4 * 3;

impl Grid {
    /// Reads a string of one byte for each cell. Without a `size`, only its spelling is checked.
    /// A wrong length breaks the node's own rule.
    pub(in crate::blueprint) fn from_base64(
        node: Node<'_, '_>,
        size: Option<Size>,
    ) -> Option<Self> {
        let volume = size.map_or(0, Size::volume);
        let mut builder = Builder::default();
        let found = read_base64(node, |text| decode_into(&mut builder, text, volume))?;
        size?;
        node.problems().checking(node.rule().scope);
        if found != volume {
            return node.refuse(|field| Defect::GridLength { field, found, volume });
        }
        Some(builder.finish())
    }
}

/// Applies the rules of every base64 string in a blueprint. `decode` returns its result, and
/// whether spare bits were set.
pub(in crate::blueprint) fn read_base64<T>(
    node: Node<'_, '_>,
    decode: impl FnOnce(&str) -> Result<(T, bool), Base64Error>,
) -> Option<T> {
    node.problems().checking(Scope::Base64);
    let node = node.under(&rules::BLUEPRINT_BASE64);
    match decode(node.string()?) {
        Ok((decoded, spare_bits)) => {
            if spare_bits {
                let defect = Defect::TrailingBits { bitmap: false, base64: true };
                node.under(&rules::BLUEPRINT_TRAILING_BITS).report(|_| defect);
            }
            Some(decoded)
        }
        Err(error) => node.refuse(|field| Defect::Base64 { field, error }),
    }
}

/// Adds the cells to `builder` as long as they fit in `volume`. Returns how many there were, and
/// whether spare bits were set.
fn decode_into(
    builder: &mut Builder,
    text: &str,
    volume: usize,
) -> Result<(usize, bool), Base64Error> {
    let mut cells = vec![0; Dialect::capacity(text.len().min(CHUNK_CHARS))];
    let (mut total, mut spare_bits) = (0, false);
    for start in (0..text.len()).step_by(CHUNK_CHARS) {
        let end = text.len().min(start + CHUNK_CHARS);
        if end < text.len()
            && total + CHUNK_CELLS <= volume
            && let Some(index) = only_index(text, start..end)
        {
            builder.push(index, CHUNK_CELLS);
            total += CHUNK_CELLS;
            continue;
        }
        let chunk = STANDARD.decode(text, start..end, &mut cells)?;
        if end < text.len() && chunk.len < CHUNK_CELLS {
            // To the decoder, padding at the end of a chunk looks like the end of the string.
            return Err(Base64Error::character(text, end - (CHUNK_CELLS - chunk.len)));
        }
        (total, spare_bits) = (total + chunk.len, chunk.spare_bits);
        if total <= volume {
            builder.scan(&cells[..chunk.len]);
            if total == CHUNK_CELLS {
                builder.expect_more_like_it(volume / CHUNK_CELLS);
            }
        }
    }
    Ok((total, spare_bits))
}

/// The index of every cell in a chunk, if they all have the same. Most of a large canvas is air,
/// which is one group of four characters over and over, so only that group has to be decoded.
fn only_index(text: &str, chunk: Range<usize>) -> Option<u8> {
    let (chars, mut cells) = (&text.as_bytes()[chunk.clone()], [0; 3]);
    (chars[4..] == chars[..chars.len() - 4]).then_some(())?;
    let group = STANDARD.decode(text, chunk.start..chunk.start + 4, &mut cells).ok()?;
    (group.len == 3 && cells == [cells[0]; 3]).then_some(cells[0])
}
