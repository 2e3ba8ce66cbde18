//! OpenFront territory patterns.

use super::base64;

pub const MAX_LENGTH: usize = 1403;

/// A two-colour picture that tiles the map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    pub width: usize,
    pub height: usize,
    pub scale: u8,
    /// Row by row; `true` is the secondary colour.
    pub cells: Vec<bool>,
}

/// A pattern, and what the game overlooks in the text that held it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decoded {
    pub pattern: Pattern,
    /// The number of bytes after the bitmap.
    pub slack: usize,
    /// An unused bit of the last bitmap byte is set.
    pub dirty_bitmap: bool,
    /// A spare bit of the last base64 character is set.
    pub dirty_base64: bool,
}

/// Why the game refuses a pattern, in the order in which it checks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rejection {
    PayloadTooLarge,
    MalformedEncoding,
    TruncatedHeader,
    UnsupportedVersion,
    TruncatedPayload,
}

/// Reads a pattern string as the game does.
pub fn decode(text: &str) -> Result<Decoded, Rejection> {
    // JavaScript measures a string in UTF-16 units.
    if text.encode_utf16().count() > MAX_LENGTH {
        return Err(Rejection::PayloadTooLarge);
    }
    let bytes = base64::decode_url(text).ok_or(Rejection::MalformedEncoding)?;
    let [version, low, high, ref payload @ ..] = bytes[..] else {
        return Err(Rejection::TruncatedHeader);
    };
    if version != 0 {
        return Err(Rejection::UnsupportedVersion);
    }

    // One little-endian word: three bits of scale, seven of width, six of height.
    let header = u16::from_le_bytes([low, high]);
    let scale = low % 8;
    let width = usize::from(header / 8 % 128) + 2;
    let height = usize::from(header / 1024) + 2;

    let (bitmap, slack) = payload
        .split_at_checked((width * height).div_ceil(8))
        .ok_or(Rejection::TruncatedPayload)?;
    let bits: Vec<bool> =
        bitmap.iter().flat_map(|byte| (0..8).map(move |bit| (byte >> bit) & 1 == 1)).collect();
    let (cells, unused) = bits.split_at(width * height);

    Ok(Decoded {
        pattern: Pattern { width, height, scale, cells: cells.to_vec() },
        slack: slack.len(),
        dirty_bitmap: unused.contains(&true),
        dirty_base64: base64::encode_url(&bytes) != text,
    })
}

/// Writes the canonical string.
///
/// # Panics
///
/// If the format cannot hold the pattern.
pub fn encode(pattern: &Pattern) -> String {
    let &Pattern { width, height, scale, ref cells } = pattern;
    assert!((2..=129).contains(&width) && (2..=65).contains(&height) && scale <= 7);
    assert_eq!(cells.len(), width * height);

    let header = usize::from(scale) + (width - 2) * 8 + (height - 2) * 1024;
    let mut bytes = vec![0, (header % 256) as u8, (header / 256) as u8];
    for eight in cells.chunks(8) {
        bytes.push(eight.iter().enumerate().map(|(bit, &cell)| u8::from(cell) << bit).sum());
    }
    base64::encode_url(&bytes)
}

impl Pattern {
    /// Whether the map tile at `(x, y)` has the secondary colour.
    pub fn sample(&self, x: u32, y: u32) -> bool {
        let tiles_per_cell = 2_usize.pow(self.scale.into());
        let column = x as usize / tiles_per_cell % self.width;
        let row = y as usize / tiles_per_cell % self.height;
        self.cells[row * self.width + column]
    }
}

/// Samples the map. Along an axis with periods `p` and `q`, two colourings that agree on the first
/// `p + q` tiles agree on all (Fine and Wilf), and only tiles that start a cell need be looked at.
pub fn look_alike(first: &Pattern, second: &Pattern) -> bool {
    let tiles = |side: fn(&Pattern) -> usize| {
        let end = (side(first) << first.scale) + (side(second) << second.scale);
        (0..end as u32).step_by(1 << first.scale.min(second.scale))
    };
    tiles(|canvas| canvas.height)
        .all(|y| tiles(|canvas| canvas.width).all(|x| first.sample(x, y) == second.sample(x, y)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_worked_example_is_vertical_stripes_eight_tiles_wide() {
        let stripes = decode("ABMIVVU").unwrap().pattern;
        let cells = [true, false].repeat(8);
        assert_eq!(stripes, Pattern { width: 4, height: 4, scale: 3, cells });
        assert_eq!([7, 8, 31, 32].map(|x| stripes.sample(x, 99)), [true, false, false, true]);
    }

    #[test]
    fn patterns_from_the_game_round_trip() {
        for (text, shape) in [
            ("AAoACQ", (3, 2, 2)),
            ("AHEYAAAYGDw8fn7__35-PDwYGA", (16, 8, 1)),
            ("ALIUAAAAnsRIgiRZjuRpAiNJHiNJAAAA", (24, 7, 2)),
        ] {
            let pattern = decode(text).unwrap().pattern;
            assert_eq!((pattern.width, pattern.height, pattern.scale), shape);
            assert_eq!(encode(&pattern), text);
        }
    }

    #[test]
    fn the_largest_pattern_just_fits() {
        let largest = Pattern { width: 129, height: 65, scale: 7, cells: vec![true; 129 * 65] };
        let text = encode(&largest);
        assert_eq!(text.len(), MAX_LENGTH);
        assert_eq!(decode(&text).unwrap().pattern, largest);
    }

    #[test]
    fn what_the_game_overlooks_is_noted() {
        let notes = |text| decode(text).map(|it| (it.slack, it.dirty_bitmap, it.dirty_base64));
        assert_eq!(notes("ABMIVVUA"), Ok((1, false, false)));
        assert_eq!(notes("AAoASQ"), Ok((0, true, false)));
        assert_eq!(notes("ABMIVVV"), Ok((0, false, true)));
    }

    #[test]
    fn the_first_failed_check_names_the_rejection() {
        assert_eq!(decode(&"\u{1F600}".repeat(702)), Err(Rejection::PayloadTooLarge));
        assert_eq!(decode(&"\u{E9}".repeat(1403)), Err(Rejection::MalformedEncoding));
        assert_eq!(decode("ABMIV"), Err(Rejection::MalformedEncoding));
        assert_eq!(decode("AQA"), Err(Rejection::TruncatedHeader));
        assert_eq!(decode("AQAA"), Err(Rejection::UnsupportedVersion));
        assert_eq!(decode("ABMIVQ"), Err(Rejection::TruncatedPayload));
    }
}
