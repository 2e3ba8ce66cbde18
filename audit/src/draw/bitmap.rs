//! A pattern as a PNG to edit: one pixel to a cell, in two colours.

use std::io::Cursor;

use patvox_codec::blueprint::Rgb;
use patvox_codec::pattern::{EncodeError, Pattern};
use png::{BitDepth, Decoder, Transformations};

use super::Image;

/// How every PNG file starts.
pub const PNG_MARK: &[u8] = b"\x89PNG";

/// Red, green, blue and alpha, at 16 bits each.
type Pixel = [u16; 4];

/// Why a PNG is not a pattern.
#[derive(Debug, thiserror::Error)]
pub enum BitmapError {
    #[error("the PNG is damaged: {0}")]
    Damaged(#[from] png::DecodingError),
    #[error("the PNG is animated, and a pattern is one picture")]
    Animated,
    #[error(
        "the pixel at {x},{y} has a third colour; a pattern has two, so draw it without smoothing"
    )]
    ThirdColour { x: usize, y: usize },
    #[error("the two colours are equally light, so neither is the primary; make that one lighter")]
    EquallyLight,
    #[error(transparent)]
    Encode(#[from] EncodeError),
}

/// White for the primary colour, and black for the secondary.
pub fn pattern_to_png(pattern: &Pattern) -> Vec<u8> {
    let size = [pattern.width(), pattern.height()].map(|side| side as u32);
    let colours = [u8::MAX, 0].map(|level| Some(Rgb([level; 3])));
    Image::from_fn(size, colours, |x, y| pattern.is_secondary(x as usize, y as usize).into())
        .to_png()
}

/// The more transparent colour is the primary, or else the lighter. A single colour is the primary
/// unless it is darker than middle grey.
pub fn pattern_from_png(png: &[u8], scale: u8) -> Result<Pattern, BitmapError> {
    const MIDDLE_GREY: Pixel = [0x7fff, 0x7fff, 0x7fff, u16::MAX];

    let (width, pixels) = read_pixels(png, scale)?;
    let first = pixels[0];
    let second = pixels.iter().copied().find(|&pixel| pixel != first);
    if let Some(at) = pixels.iter().position(|&pixel| pixel != first && Some(pixel) != second) {
        return Err(BitmapError::ThirdColour { x: at % width, y: at / width });
    }
    if second.map(faintness) == Some(faintness(first)) {
        return Err(BitmapError::EquallyLight);
    }
    let first_is_primary = faintness(first) > faintness(second.unwrap_or(MIDDLE_GREY));
    let is_secondary = |x, y| (pixels[y * width + x] == first) != first_is_primary;
    Ok(Pattern::from_fn(width, pixels.len() / width, scale, is_secondary)?)
}

/// Transparency, and then luma by the weights of Rec. 709.
fn faintness([red, green, blue, alpha]: Pixel) -> (u16, u32) {
    (u16::MAX - alpha, 2126 * u32::from(red) + 7152 * u32::from(green) + 722 * u32::from(blue))
}

/// The width, and the pixels row by row.
fn read_pixels(png: &[u8], scale: u8) -> Result<(usize, Vec<Pixel>), BitmapError> {
    let mut decoder = Decoder::new(Cursor::new(png));
    decoder.set_transformations(Transformations::ALPHA);
    // The sides are checked first, since a small file can describe an enormous picture.
    let (width, height) = decoder.read_header_info()?.size();
    Pattern::from_fn(width as usize, height as usize, scale, |_, _| false)?;

    let mut reader = decoder.read_info()?;
    if reader.info().animation_control.is_some_and(|animation| animation.num_frames > 1) {
        return Err(BitmapError::Animated);
    }
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut bytes)?;
    let samples: Vec<u16> = match frame.bit_depth {
        BitDepth::Sixteen => bytes.as_chunks().0.iter().copied().map(u16::from_be_bytes).collect(),
        _ => bytes.iter().map(|&byte| u16::from_be_bytes([byte; 2])).collect(),
    };
    let pixels = samples.chunks(frame.color_type.samples()).map(|samples| match *samples {
        // Editors leave any colour under what they erase.
        [_, 0] | [_, _, _, 0] => [0; 4],
        [grey, alpha] => [grey, grey, grey, alpha],
        [red, green, blue, alpha] => [red, green, blue, alpha],
        _ => unreachable!("the decoder adds alpha to grey and to colour"),
    });
    Ok((width as usize, pixels.collect()))
}

#[cfg(test)]
mod tests {
    use std::assert_matches;

    use png::ColorType;

    use super::*;

    /// Reads a picture of two by two pixels, and returns its grid.
    fn read(colour: ColorType, depth: BitDepth, data: &[u8]) -> Result<String, BitmapError> {
        let mut png = Vec::new();
        let mut encoder = png::Encoder::new(&mut png, 2, 2);
        encoder.set_color(colour);
        encoder.set_depth(depth);
        if colour == ColorType::Indexed {
            encoder.set_palette(vec![0, 0, 80, 250, 200, 0]);
        }
        encoder.write_header().unwrap().write_image_data(data).unwrap();
        pattern_from_png(&png, 0).map(|pattern| pattern.to_grid())
    }

    #[test]
    fn the_fainter_colour_is_primary_in_every_kind_of_png() {
        let (navy, white, erased) =
            ([0, 0, 80], [255; 4], [[0, 0, 0, 0], [9, 9, 9, 0], [255, 0, 0, 0]]);
        for (colour, depth, data) in [
            (ColorType::Grayscale, BitDepth::One, vec![0b0100_0000, 0b1100_0000]),
            (ColorType::Grayscale, BitDepth::Sixteen, vec![7, 0, 7, 1, 7, 1, 7, 1]),
            (ColorType::GrayscaleAlpha, BitDepth::Eight, vec![255, 255, 0, 9, 0, 9, 0, 9]),
            (ColorType::Indexed, BitDepth::Two, vec![0b0001_0000, 0b0101_0000]),
            (ColorType::Rgb, BitDepth::Eight, [navy, [0, 80, 0], [0, 80, 0], [0, 80, 0]].concat()),
            (ColorType::Rgba, BitDepth::Eight, [&white[..], erased.as_flattened()].concat()),
        ] {
            assert_eq!(read(colour, depth, &data).unwrap(), "#.\n..\n", "{colour:?} {depth:?}");
        }
    }

    #[test]
    fn one_colour_is_a_solid_pattern_and_three_are_none() {
        let grey = |levels: [u8; 4]| read(ColorType::Grayscale, BitDepth::Eight, &levels);
        assert_eq!(grey([128; 4]).unwrap(), "..\n..\n");
        assert_eq!(grey([127; 4]).unwrap(), "##\n##\n");
        assert_matches!(grey([0, 255, 0, 128]), Err(BitmapError::ThirdColour { x: 1, y: 1 }));
    }
}
