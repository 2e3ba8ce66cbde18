//! A picture with a palette, and its PNG encodings.

use std::iter;

use patvox_codec::blueprint::Rgb;
use patvox_codec::blueprint::limits::FRAME_MS;
use png::{BitDepth, ColorType, Encoder, Filter};

/// At least one pixel each way. A colour of `None` is transparent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    size: [u32; 2],
    palette: Vec<Option<Rgb>>,
    /// Row by row. Three shades of 256 colours need more than a byte.
    pixels: Vec<u16>,
}

impl Image {
    /// Asks for each pixel's position in `palette`.
    pub(crate) fn from_fn(
        size: [u32; 2],
        palette: impl IntoIterator<Item = Option<Rgb>>,
        pixel: impl Fn(u32, u32) -> u16,
    ) -> Self {
        let size @ [width, height] = size.map(|side| side.max(1));
        let mut pixels = Vec::with_capacity(width as usize * height as usize);
        for y in 0..height {
            pixels.extend((0..width).map(|x| pixel(x, y)));
        }
        Self { size, palette: Vec::from_iter(palette), pixels }
    }

    /// The width and the height.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// `None` where the image is transparent, and outside it.
    pub fn colour(&self, x: u32, y: u32) -> Option<Rgb> {
        let index = self.rows().nth(y as usize)?.get(x as usize)?;
        self.palette[usize::from(*index)]
    }

    /// Takes the pixels at these positions from an image of the same size and palette.
    pub(crate) fn beneath(mut self, top: &Self, at: impl IntoIterator<Item = [u32; 2]>) -> Self {
        for [x, y] in at {
            let at = (y * self.size[0] + x) as usize;
            self.pixels[at] = top.pixels[at];
        }
        self
    }

    /// Images of one palette in rows of `columns`, each at the top centre of a `cell`. The rest
    /// has the palette's first colour.
    pub fn sheet(images: &[Self], columns: u32, cell: [u32; 2]) -> Self {
        let size = [columns * cell[0], (images.len() as u32).div_ceil(columns) * cell[1]];
        let pixel = |x: u32, y: u32| {
            let image = images.get((y / cell[1] * columns + x / cell[0]) as usize)?;
            let x = (x % cell[0]).checked_sub(cell[0].saturating_sub(image.size[0]) / 2)?;
            image.rows().nth((y % cell[1]) as usize)?.get(x as usize).copied()
        };
        Self::from_fn(size, images[0].palette.clone(), |x, y| pixel(x, y).unwrap_or(0))
    }

    /// A PNG in 8-bit RGBA, which any program can edit.
    pub fn to_png(&self) -> Vec<u8> {
        self.encode([self.rgba()], |encoder| encoder.set_color(ColorType::Rgba))
    }

    /// An animated PNG of images of one size, at the world's tick. With no number of `plays` it
    /// loops for ever.
    ///
    /// # Panics
    ///
    /// If there is no image, or the sizes differ.
    pub fn animated_png(
        mut images: impl ExactSizeIterator<Item = Self>,
        plays: Option<u8>,
    ) -> Vec<u8> {
        let count = images.len() as u32;
        let first = images.next().expect("an animation has a frame");
        first.encode(iter::once(first.rgba()).chain(images.map(|image| image.rgba())), |encoder| {
            encoder.set_color(ColorType::Rgba);
            encoder
                .set_animated(count, plays.unwrap_or(0).into())
                .and_then(|()| encoder.set_frame_delay(FRAME_MS as u16, 1000))
                .expect("there is a frame");
        })
    }

    /// A PNG with as few bits to a pixel as the palette allows, which is far quicker to compress.
    pub fn to_compact_png(&self) -> Vec<u8> {
        let (depth, packed): (_, Vec<u8>) = match self.palette.len() {
            ..=2 => (BitDepth::One, self.rows().flat_map(|row| row.chunks(8)).map(pack).collect()),
            3..=256 => (BitDepth::Eight, self.pixels.iter().map(|&index| index as u8).collect()),
            _ => return self.to_png(),
        };
        let (colours, alphas): (Vec<_>, Vec<_>) =
            self.rgba_palette().into_iter().map(|[rgb @ .., alpha]| (rgb, alpha)).unzip();
        self.encode([packed], |encoder| {
            encoder.set_color(ColorType::Indexed);
            encoder.set_depth(depth);
            encoder.set_palette(colours.into_flattened());
            encoder.set_trns(alphas);
        })
    }

    fn rows(&self) -> impl Iterator<Item = &[u16]> {
        self.pixels.chunks(self.size[0] as usize)
    }

    fn rgba(&self) -> Vec<u8> {
        let palette = self.rgba_palette();
        Vec::from_iter(self.pixels.iter().map(|&index| palette[usize::from(index)]))
            .into_flattened()
    }

    fn rgba_palette(&self) -> Vec<[u8; 4]> {
        let opaque = |Rgb([red, green, blue])| [red, green, blue, u8::MAX];
        self.palette.iter().map(|colour| colour.map_or([0; 4], opaque)).collect()
    }

    fn encode(
        &self,
        frames: impl IntoIterator<Item = Vec<u8>>,
        describe: impl FnOnce(&mut Encoder<&mut Vec<u8>>),
    ) -> Vec<u8> {
        let mut png = Vec::new();
        let mut encoder = Encoder::new(&mut png, self.size[0], self.size[1]);
        // Filters suit gradients. Flat colours compress better without.
        encoder.set_filter(Filter::NoFilter);
        describe(&mut encoder);
        encoder
            .write_header()
            .and_then(|mut writer| {
                frames.into_iter().try_for_each(|data| writer.write_image_data(&data))?;
                writer.finish()
            })
            .expect("the data fits the header, and memory takes any write");
        png
    }
}

/// Up to eight one-bit pixels, the first in the highest bit.
fn pack(pixels: &[u16]) -> u8 {
    pixels.iter().enumerate().map(|(at, &bit)| (bit as u8) << (7 - at)).sum()
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    fn decode(png: Vec<u8>) -> Vec<u8> {
        let mut decoder = png::Decoder::new(Cursor::new(png));
        decoder.set_transformations(png::Transformations::ALPHA);
        let mut reader = decoder.read_info().unwrap();
        let mut rgba = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut rgba).unwrap();
        rgba
    }

    #[test]
    fn a_compact_png_has_the_same_pixels_at_every_depth() {
        for colours in [2, 3, 256, 257_u32] {
            let palette = (0..colours).map(|at| (at > 0).then_some(Rgb([at as u8, 7, 9])));
            let image =
                Image::from_fn([37, 29], palette, |x, y| ((x / 3 + y * y) % colours) as u16);
            assert_eq!(decode(image.to_compact_png()), decode(image.to_png()), "{colours} colours");
        }
    }
}
