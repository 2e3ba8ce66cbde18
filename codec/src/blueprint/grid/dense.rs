//! Reads a grid from base64, a cache-sized piece at a time.

use super::{Builder, Grid};
use crate::b64::{Dialect, STANDARD};
use crate::blueprint::Size;
use crate::json::Node;
use crate::{Base64Error, Defect, Scope, rules};

const CHUNK_CHARS: usize = 16 << 10;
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
        let found = read_base64(node, |text| {
            decode_in_chunks(text, |cells, cells_so_far| {
                if cells_so_far <= volume {
                    builder.scan(cells);
                    if cells_so_far == CHUNK_CELLS {
                        builder.expect_more_like_it(volume / CHUNK_CELLS);
                    }
                }
            })
        })?;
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

/// Hands each decoded chunk to `take`, with the running total. Returns the total, and whether
/// spare bits were set.
fn decode_in_chunks(
    text: &str,
    mut take: impl FnMut(&[u8], usize),
) -> Result<(usize, bool), Base64Error> {
    let mut cells = vec![0; Dialect::capacity(text.len().min(CHUNK_CHARS))];
    let (mut total, mut spare_bits) = (0, false);
    for start in (0..text.len()).step_by(CHUNK_CHARS) {
        let end = text.len().min(start + CHUNK_CHARS);
        let chunk = STANDARD.decode(text, start..end, &mut cells)?;
        if end < text.len() && chunk.len < CHUNK_CELLS {
            // To the decoder, padding at the end of a chunk looks like the end of the string.
            return Err(Base64Error::character(text, end - (CHUNK_CELLS - chunk.len)));
        }
        (total, spare_bits) = (total + chunk.len, chunk.spare_bits);
        take(&cells[..chunk.len], total);
    }
    Ok((total, spare_bits))
}
