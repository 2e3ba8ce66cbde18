//! Run-length encoding: pairs of a length and a palette index.

/// Expands `bytes` to exactly `volume` cells, each below `palette_len`.
pub fn decode(bytes: &[u8], volume: usize, palette_len: usize) -> Option<Vec<u8>> {
    let mut cells = Vec::new();
    for pair in bytes.chunks(2) {
        let &[length @ 1..=255, index] = pair else { return None };
        cells.extend(std::iter::repeat_n(index, length.into()));
        if usize::from(index) >= palette_len || cells.len() > volume {
            return None;
        }
    }
    (cells.len() == volume).then_some(cells)
}

/// Writes the canonical form, in which every run is as long as it can be.
pub fn encode(cells: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for &cell in cells {
        match &mut bytes[..] {
            [.., length, index] if *index == cell && *length < 255 => *length += 1,
            _ => bytes.extend([1, cell]),
        }
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_are_greedy() {
        assert_eq!(encode(&[0; 512]), [255, 0, 255, 0, 2, 0]);
        assert_eq!(encode(&[1, 1, 0, 1]), [2, 1, 1, 0, 1, 1]);
    }

    #[test]
    fn split_runs_are_accepted() {
        assert_eq!(decode(&[1, 1, 2, 1, 1, 0], 4, 2), Some(vec![1, 1, 1, 0]));
    }

    #[test]
    fn odd_lengths_empty_runs_wrong_totals_and_unknown_indices_are_refused() {
        for bytes in [&[4, 1, 1][..], &[0, 1, 4, 1], &[3, 1], &[5, 1], &[4, 2]] {
            assert_eq!(decode(bytes, 4, 2), None, "{bytes:?}");
        }
    }
}
