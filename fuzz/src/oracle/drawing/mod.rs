//! Patterns as grids, as PNG files and on the map, their seams, and blueprints in perspective.

mod seams;
mod terminal;

use std::collections::BTreeMap;
use std::io::Cursor;

use patvox::draw::{self, BitmapError, Film, Image, Rotation, View, Window};
use patvox_codec::blueprint::{self, Rgb};
use patvox_codec::pattern::{GridError, Pattern};
use png::{ColorType, Decoder, Transformations};

use crate::generate::{self, Choices, is_in_range};
use crate::reference::drawing::{ZOOM, isometric};
use crate::reference::pattern::{Pattern as Canvas, encode};
use crate::reference::{self, Blueprint};

pub fn pictures(choices: &mut Choices<'_>) {
    let model = generate::small_model(choices);
    colours_are_read(choices);
    if choices.flip() {
        return in_perspective(choices, &model);
    }
    let canvas = if choices.one_in(4) { seams::motif(choices) } else { generate::canvas(choices) };
    let pattern = is_in_range(&canvas).then(|| encode(&canvas).parse().expect("it is sound"));
    as_grid(choices, &canvas, pattern.as_ref());
    as_png(choices, &canvas, pattern.as_ref());
    if let Some(pattern) = &pattern {
        on_the_map(choices, &canvas, pattern);
        terminal::pattern(choices, &canvas, pattern);
        seams::are_the_references(&canvas, pattern);
    }
}

fn as_grid(choices: &mut Choices<'_>, canvas: &Canvas, expected: Option<&Pattern>) {
    let row =
        |cells: &[bool]| String::from_iter(cells.iter().map(|&it| if it { '#' } else { '.' }));
    let rows = Vec::from_iter(canvas.cells.chunks(canvas.width.max(1)).map(row));
    let loose = format!("\n {}\n\n", rows.join(choices.pick(&["\n", "\r\n", " \n\t"])));
    assert_eq!(Pattern::from_grid(&loose, canvas.scale).ok().as_ref(), expected);
    let Some(pattern) = expected else { return };
    let grid = rows.join("\n") + "\n";
    assert_eq!(pattern.to_grid(), grid);
    let (before, after) = grid.split_at(choices.index(grid.len()));
    let spoilt = [before, choices.pick(&["#", "x", "\u{e9}"]), after].concat();
    let error = Pattern::from_grid(&format!("\n  {spoilt}"), canvas.scale).expect_err(&spoilt);
    if let GridError::Character { line, column, .. } = error {
        let (row, indent) =
            (before.len() / (canvas.width + 1), if before.contains('\n') { 0 } else { 2 });
        assert_eq!([line, column], [2 + row, 1 + indent + before.len() % (canvas.width + 1)]);
    }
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
    let pixels =
        Vec::from_iter(canvas.cells.iter().flat_map(|&it| colours[usize::from(it)]).copied());
    if encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels)).is_ok() {
        assert_eq!(draw::pattern_from_png(&png, canvas.scale).ok().as_ref(), expected);
    }
    if let Some(pattern) = expected {
        has_two_colours_at_most(choices, canvas);
        let shade = |&secondary: &bool| Some([if secondary { 0 } else { 255 }; 3]);
        assert!(
            read_png(&draw::pattern_to_png(pattern)).into_iter().eq(canvas.cells.iter().map(shade))
        );
    }
}

/// A picture with a third colour is refused, at that colour's pixel.
fn has_two_colours_at_most(choices: &mut Choices<'_>, canvas: &Canvas) {
    let at = choices.within(2..=canvas.cells.len() - 1);
    let mut levels = vec![0; canvas.cells.len()];
    (levels[0], levels[at]) = (255, 9);
    let mut png = Vec::new();
    let encoder = png::Encoder::new(&mut png, canvas.width as u32, canvas.height as u32);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&levels))
        .expect("it fits");
    let Err(BitmapError::ThirdColour { x, y }) = draw::pattern_from_png(&png, 0) else {
        panic!("a third colour was overlooked");
    };
    assert_eq!([x, y], [at % canvas.width, at / canvas.width]);
}

fn on_the_map(choices: &mut Choices<'_>, canvas: &Canvas, pattern: &Pattern) {
    let origin = [(); 2].map(|()| choices.within(0..=9999) as u32);
    let window = Window { origin, size: [19, 11], shift: choices.index(8) as u8 };
    let colours = [Rgb([1, 2, 3]), Rgb([4, 5, 6])];
    let (plain, bordered) =
        (window.draw(pattern, colours), window.draw_with_borders(pattern, colours));
    let tile = |axis: usize, dot: u32| origin[axis] + dot * 2_u32.pow(window.shift.into());
    let period = [canvas.width, canvas.height].map(|side| (side as u32) << canvas.scale);
    // A cell is magnified to at least 4 pixels, so that a border does not cover it.
    let dots_to_a_cell = 2_u32.pow(canvas.scale.saturating_sub(window.shift).into());
    let zoom = 4_u32.div_ceil(dots_to_a_cell);
    assert_eq!(bordered.size(), window.size.map(|dots| dots * zoom));
    for [x, y] in places(&plain) {
        let colour = colours[usize::from(canvas.sample(tile(0, x), tile(1, y)))];
        let is_border = [x, y].into_iter().enumerate().any(|(axis, dot)| {
            dot > 0 && (tile(axis, dot - 1) + 1..=tile(axis, dot)).any(|it| it % period[axis] == 0)
        });
        assert_eq!(plain.colour(x, y), Some(colour));
        assert_eq!(bordered.colour(x * zoom, y * zoom) != Some(colour), is_border);
        assert!(zoom == 1 || bordered.colour(x * zoom + 1, y * zoom + 1) == Some(colour));
    }
    [plain, bordered].iter().for_each(is_saved_faithfully);
    let for_file = Window::for_file(pattern, origin);
    assert!((0..2).all(|axis| for_file.tiles()[axis] >= 2 * period[axis]), "{for_file:?}");
    assert!(for_file.size.iter().all(|dots| (256..=2048).contains(dots)), "{for_file:?}");
}

fn colours_are_read(choices: &mut Choices<'_>) {
    let (rgb, text) = generate::colour(choices);
    let written = [text, "red".to_owned()];
    assert_eq!(draw::game_colours(Some(&written)), [Rgb(rgb), Rgb([0; 3])], "{written:?}");
}

fn in_perspective(choices: &mut Choices<'_>, model: &Blueprint) {
    let read = |model| {
        blueprint::read_source(&reference::source::encode(model)).geometry.expect("it is valid")
    };
    let (frame, quarters) = (choices.index(model.frames.len()), choices.index(4));
    let rotation =
        [Rotation::None, Rotation::Quarter, Rotation::Half, Rotation::ThreeQuarters][quarters];
    assert_eq!(usize::from(rotation.degrees()), 90 * quarters);

    // A garment has its own palette, and wins each cell that it fills.
    let (mut garment, mut dressed, mut noise) = (model.clone(), model.clone(), choices.noise());
    let is_worn = choices.flip();
    garment.palette[1] = [9, 80, 250];
    dressed.palette.push(garment.palette[1]);
    for (worn, whole) in garment.frames.iter_mut().zip(&mut dressed.frames) {
        worn.layers.clear();
        for (worn, whole) in worn.cells.iter_mut().zip(&mut whole.cells) {
            *worn = u8::from(is_worn && noise.below(3) == 0);
            *whole = if *worn == 1 { 3 } else { *whole };
        }
    }
    let film =
        Film::new(&read(model), is_worn.then(|| read(&garment)).as_ref(), &[frame; 2], rotation);
    let still = |film: &Film| film.images(ZOOM as f32).next().expect("there is a frame");
    let image = still(&film);
    let drawn = places(&image).filter_map(|[x, y]| Some(([x, y], image.colour(x, y)?.0)));
    let expected = isometric(&dressed, frame, quarters);
    assert!(BTreeMap::from_iter(drawn) == expected, "the pictures differ");
    // The picture is cropped to the voxels, of which an empty frame has room for one.
    let extent =
        [0, 1].map(|axis| expected.keys().map(|at| at[axis] + 1).max().unwrap_or(2 * ZOOM as u32));
    assert_eq!(image.size(), extent);
    let zooms = [[extent[0], 999], [999, extent[1]]].map(|room| film.bounds().zoom_to_fit(room));
    assert_eq!(zooms, [ZOOM as f32; 2]);
    is_saved_faithfully(&image);
    on_a_sheet(choices, &image);

    let ([x, y, z], geometry) = (model.size, read(model));
    assert_eq!(View::bytes(geometry.size()), 2 * (x + z - 1) * (y + z - 1));
    let last = model.frames.len() - 1;
    assert_eq!(draw::pick_frame(&geometry, last).ok(), geometry.frames().last());
    assert!(
        draw::pick_frame(&geometry, last + 1)
            .is_err_and(|it| it.to_string().ends_with(&format!("to {last}")))
    );

    let plays = choices.flip().then_some(3);
    let animation = Image::animated_png(film.images(ZOOM as f32), plays);
    assert_eq!(read_png(&animation), read_png(&image.to_png()));
    assert!(matches!(draw::pattern_from_png(&animation, 0), Err(BitmapError::Animated)));
    let lone = Image::animated_png(film.images(ZOOM as f32).take(1), plays);
    assert!(!matches!(draw::pattern_from_png(&lone, 0), Err(BitmapError::Animated)));
    let control = Decoder::new(Cursor::new(animation))
        .read_info()
        .ok()
        .and_then(|it| it.info().animation_control);
    assert_eq!(
        control.map(|it| [it.num_frames, it.num_plays]),
        Some([2, plays.unwrap_or(0).into()])
    );
    terminal::voxels(choices, &image, &still(&film.unpainted()));
}

/// Copies stand in rows, each at the top centre of its cell.
fn on_a_sheet(choices: &mut Choices<'_>, image: &Image) {
    let [count, columns, margin] = [5, 3, 3].map(|most| choices.within(1..=most) as u32);
    let cell @ [width, height] = image.size().map(|side| side + 2 * margin);
    let sheet = Image::sheet(&vec![image.clone(); count as usize], columns, cell);
    assert_eq!(sheet.size(), [columns * width, count.div_ceil(columns) * height]);
    for [x, y] in places(&sheet).step_by(7) {
        let inside =
            (x % width).checked_sub(margin).filter(|_| y / height * columns + x / width < count);
        assert_eq!(sheet.colour(x, y), inside.and_then(|x| image.colour(x, y % height)));
    }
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
    bytes
        .as_chunks::<4>()
        .0
        .iter()
        .map(|&[rgb @ .., alpha]| (alpha == 255).then_some(rgb))
        .collect()
}
