//! Patterns as grids, as PNG files and on the map, their seams, and blueprints in perspective.

use std::collections::BTreeMap;
use std::io::Cursor;

use patvox::draw::{self, Film, Image, Rotation, Window};
use patvox_codec::blueprint::{self, Rgb};
use patvox_codec::pattern::{Join, Pattern, Seam};
use png::{ColorType, Decoder, Transformations};

use crate::generate::{self, Choices, is_in_range};
use crate::reference::drawing::{ZOOM, isometric};
use crate::reference::pattern::{Pattern as Canvas, encode};
use crate::reference::{self, Blueprint};

pub fn pictures(choices: &mut Choices<'_>) {
    let model = generate::small_model(choices);
    in_perspective(choices, &model);
    let canvas = generate::canvas(choices);
    let pattern = is_in_range(&canvas).then(|| encode(&canvas).parse().expect("it is sound"));
    as_grid(choices, &canvas, pattern.as_ref());
    as_png(choices, &canvas, pattern.as_ref());
    if let Some(pattern) = &pattern {
        on_the_map(choices, &canvas, pattern);
    }
    stripes_have_seams(choices);
}

fn as_grid(choices: &mut Choices<'_>, canvas: &Canvas, expected: Option<&Pattern>) {
    let row = |cells: &[bool]| String::from_iter(cells.iter().map(|&it| if it { '#' } else { '.' }));
    let rows = Vec::from_iter(canvas.cells.chunks(canvas.width.max(1)).map(row));
    let loose = format!("\n {}\n\n", rows.join(choices.pick(&["\n", "\r\n", " \n\t"])));
    assert_eq!(Pattern::from_grid(&loose, canvas.scale).ok().as_ref(), expected);
    let Some(pattern) = expected else { return };
    let grid = rows.join("\n") + "\n";
    assert_eq!(pattern.to_grid(), grid);
    let (before, after) = grid.split_at(choices.index(grid.len()));
    let spoilt = [before, choices.pick(&["#", "x", "\u{e9}"]), after].concat();
    assert!(Pattern::from_grid(&spoilt, canvas.scale).is_err(), "{spoilt}");
}

fn as_png(choices: &mut Choices<'_>, canvas: &Canvas, expected: Option<&Pattern>) {
    // The primary colour, then the secondary.
    let (kind, colours): (_, [&[u8]; 2]) = choices.pick(&[
        (ColorType::Grayscale, [&[128], &[127]]),
        (ColorType::GrayscaleAlpha, [&[0, 254], &[127, 255]]),
        (ColorType::Rgb, [&[0, 255, 0], &[255, 0, 255]]),
        (ColorType::Rgb, [&[255, 104, 0], &[0, 152, 255]]),
        (ColorType::Rgba, [&[0, 0, 0, 0], &[9, 9, 9, 255]]),
    ]);
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, canvas.width as u32, canvas.height as u32);
    encoder.set_color(kind);
    let pixels = Vec::from_iter(canvas.cells.iter().flat_map(|&it| colours[usize::from(it)]).copied());
    if encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels)).is_ok() {
        assert_eq!(draw::pattern_from_png(&png, canvas.scale).ok().as_ref(), expected);
    }
    if let Some(pattern) = expected {
        let shade = |&secondary: &bool| Some([if secondary { 0 } else { 255 }; 3]);
        assert!(read_png(&draw::pattern_to_png(pattern)).into_iter().eq(canvas.cells.iter().map(shade)));
    }
}

fn on_the_map(choices: &mut Choices<'_>, canvas: &Canvas, pattern: &Pattern) {
    let origin = [(); 2].map(|()| choices.within(0..=9999) as u32);
    let window = Window { origin, size: [19, 11], shift: choices.index(8) as u8 };
    let colours = [Rgb([1, 2, 3]), Rgb([4, 5, 6])];
    let (plain, bordered) = (window.draw(pattern, colours), window.draw_with_borders(pattern, colours));
    let tile = |axis: usize, dot: u32| origin[axis] + dot * 2_u32.pow(window.shift.into());
    let period = [canvas.width, canvas.height].map(|side| (side as u32) << canvas.scale);
    for [x, y] in places(&plain) {
        let colour = colours[usize::from(canvas.sample(tile(0, x), tile(1, y)))];
        let is_border = [x, y].into_iter().enumerate().any(|(axis, dot)| {
            dot > 0 && (tile(axis, dot - 1) + 1..=tile(axis, dot)).any(|it| it % period[axis] == 0)
        });
        assert_eq!(plain.colour(x, y), Some(colour));
        assert_eq!(bordered.colour(x, y) != Some(colour), is_border);
    }
    [plain, bordered].iter().for_each(is_saved_faithfully);
    let for_file = Window::for_file(pattern, origin);
    assert!((0..2).all(|axis| for_file.tiles()[axis] >= 2 * period[axis]), "{for_file:?}");
    assert!(for_file.size.iter().all(|dots| (256..=2048).contains(dots)), "{for_file:?}");
}

/// Stripes tile exactly if their period divides the side that they run across.
fn stripes_have_seams(choices: &mut Choices<'_>) {
    let (period, side) = (choices.within(2..=8), choices.within(24..=65));
    let is_marked = |line: usize| line % period < period / 2;
    let (join, stripes) = match choices.flip() {
        true => (Join::LeftRight, Pattern::from_fn(side, 5, 0, |x, _| is_marked(x))),
        false => (Join::TopBottom, Pattern::from_fn(70, side, 0, |_, y| is_marked(y))),
    };
    let expected = (side % period != 0).then_some(Seam::Rhythm { join, period, side });
    assert_eq!(stripes.expect("the sides are in range").seams(), Vec::from_iter(expected));

    // A ramp changes by one cell from column to column, and by all of them at the join.
    let seams = Pattern::from_fn(side, side, 0, |x, y| y < x).expect("the sides are in range").seams();
    assert!(seams.contains(&Seam::Contrast { join: Join::LeftRight, cells: side - 1, usual: 1 }), "{seams:?}");
}

fn in_perspective(choices: &mut Choices<'_>, model: &Blueprint) {
    let geometry = blueprint::read_source(&reference::source::encode(model)).geometry;
    let (frame, quarters) = (choices.index(model.frames.len()), choices.index(4));
    let rotation = [Rotation::None, Rotation::Quarter, Rotation::Half, Rotation::ThreeQuarters][quarters];
    let geometry = geometry.expect("the model is valid");
    // What wears itself looks as it did.
    let film = Film::new(&geometry, choices.flip().then_some(&geometry), &[frame], rotation);
    let image = film.images(ZOOM as f32).next().expect("there is a frame");
    let drawn = places(&image).filter_map(|[x, y]| Some(([x, y], image.colour(x, y)?.0)));
    assert!(BTreeMap::from_iter(drawn) == isometric(model, frame, quarters), "the pictures differ");
    is_saved_faithfully(&image);
    assert_eq!(read_png(&Image::animated_png(film.images(ZOOM as f32), None)), read_png(&image.to_png()));
}

/// Row by row.
fn places(image: &Image) -> impl Iterator<Item = [u32; 2]> + use<> {
    let [width, height] = image.size();
    (0..height).flat_map(move |y| (0..width).map(move |x| [x, y]))
}

fn is_saved_faithfully(image: &Image) {
    let pixels = Vec::from_iter(places(image).map(|[x, y]| image.colour(x, y).map(|rgb| rgb.0)));
    assert!(read_png(&image.to_png()) == pixels && read_png(&image.to_compact_png()) == pixels);
}

/// The colour of each pixel that is not transparent.
fn read_png(png: &[u8]) -> Vec<Option<[u8; 3]>> {
    let mut decoder = Decoder::new(Cursor::new(png));
    decoder.set_transformations(Transformations::ALPHA);
    let mut reader = decoder.read_info().expect("what is written is a PNG");
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or_default()];
    reader.next_frame(&mut bytes).expect("what is written is a PNG");
    bytes.as_chunks::<4>().0.iter().map(|&[rgb @ .., alpha]| (alpha == 255).then_some(rgb)).collect()
}
