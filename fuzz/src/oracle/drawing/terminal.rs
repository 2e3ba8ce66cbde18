//! Pictures made of characters read back as the dots that they were made from.

use patvox::draw::Image;
use patvox::draw::terminal::{self, Glyphs};
use patvox_codec::blueprint::Rgb;
use patvox_codec::pattern::Pattern;

use crate::generate::Choices;
use crate::reference::pattern::Pattern as Canvas;

/// Whether a character has ink at one of its dots.
fn has_ink(glyph: char, x: u32, y: u32) -> bool {
    const BRAILLE: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
    match glyph {
        ' ' | '█' | '▀' | '▄' => glyph == '█' || glyph == ['▀', '▄'][y as usize],
        '\u{2800}'..='\u{28ff}' => u32::from(glyph) & BRAILLE[y as usize][x as usize] != 0,
        _ => panic!("{glyph:?} is no part of a picture"),
    }
}

pub fn pattern(choices: &mut Choices<'_>, canvas: &Canvas, pattern: &Pattern) {
    let (origin, columns) =
        ([(); 2].map(|()| choices.within(0..=999) as u32), choices.within(2..=140) as u32);
    let (window, glyphs) = terminal::fit(pattern, origin, columns);
    let period = [canvas.width, canvas.height].map(|side| (side as u32) << canvas.scale);
    let fits = |shift: u8| period[0] >> shift <= columns && period[1] >> shift <= 48;
    assert_eq!(window.shift, (0..canvas.scale).find(|&shift| fits(shift)).unwrap_or(canvas.scale));
    let repeat = period.map(|tiles| tiles >> window.shift);
    assert_eq!(matches!(glyphs, Glyphs::Braille), repeat[0] > columns);
    let [across, down] = if repeat[0] > columns { [2, 4] } else { [1, 2] };
    // Two repeats or 64 dots across, beside a column of marks; one repeat and up to 16 dots down.
    let room = if repeat[0] > (columns - 1) * across {
        repeat[0].min(columns * across)
    } else {
        (columns - 1) * across
    };
    let height = (repeat[1] + repeat[1].min(16)).max(16).next_multiple_of(down);
    assert_eq!(window.size, [(2 * repeat[0]).max(64).min(room), height]);

    let tile = |axis: usize, dot: u32| origin[axis] + (dot << window.shift);
    let is_marked = |axis: usize, character: u32| {
        let dots = [across, down][axis];
        let mut dots = (character * dots).max(1)..(character + 1) * dots;
        dots.any(|dot| tile(axis, dot) / period[axis] > tile(axis, dot - 1) / period[axis])
    };
    let mut lines = glyphs.marked_lines(pattern, window, Default::default(), columns);
    let (ruler, width) = (lines.pop(), window.size[0].div_ceil(across));
    let marks = String::from_iter((0..width).map(|at| if is_marked(0, at) { '^' } else { ' ' }));
    assert_eq!((ruler.as_deref(), lines.len() as u32), (Some(marks.trim_end()), height / down));
    for (line, row) in lines.iter().zip(0..) {
        assert_eq!(line.ends_with('<'), width < columns && is_marked(1, row));
        let line = Vec::from_iter(line.trim_end_matches('<').chars());
        assert_eq!(line.len() as u32, width);
        for (x, y) in (0..window.size[0]).flat_map(|x| (0..down).map(move |y| (x, y))) {
            let expected = canvas.sample(tile(0, x), tile(1, row * down + y));
            assert_eq!(
                has_ink(line[(x / across) as usize], x % across, y),
                expected,
                "{x},{y} of row {row}"
            );
        }
    }
    let ink = terminal::ink([Rgb([1, 2, 3]), Rgb([4, 5, 6])]).to_string();
    assert_eq!(ink, "\u{1b}[38;2;4;5;6m\u{1b}[48;2;1;2;3m");
}

/// `plain` is the same picture in white.
pub fn voxels(choices: &mut Choices<'_>, image: &Image, plain: &Image) {
    let [width, height] = image.size();
    let paint =
        |layer: u8, Rgb([red, green, blue]): Rgb| format!("\u{1b}[{layer};2;{red};{green};{blue}m");
    let coloured = |x, y| match [image.colour(x, y), image.colour(x, y + 1)] {
        [None, None] => " ".to_owned(),
        [None, Some(lower)] => paint(38, lower) + "▄\u{1b}[0m",
        [Some(upper), lower] => {
            paint(38, upper) + &lower.map(|it| paint(48, it)).unwrap_or_default() + "▀\u{1b}[0m"
        }
    };
    let shaded =
        |x, y| match plain.colour(x, y).or(plain.colour(x, y + 1)).map(|Rgb([level, ..])| level) {
            None => " ".to_owned(),
            Some(255) => "█".to_owned(),
            Some(204) => "▒".to_owned(),
            Some(level) => {
                (level == 153).then(|| "░".to_owned()).expect("a face has one of three shades")
            }
        };
    let lines = |glyph: &dyn Fn(u32, u32) -> String| {
        Vec::from_iter(
            (0..height).step_by(2).map(|y| String::from_iter((0..width).map(|x| glyph(x, y)))),
        )
    };
    assert_eq!(Vec::from_iter(terminal::coloured(image)), lines(&coloured));
    let picture = lines(&shaded);
    assert_eq!(Vec::from_iter(terminal::shaded(plain)), picture);

    let (labels, columns) = ([3, 1, 4, 5], choices.within(1..=170) as u32);
    let across = (2..=4).rfind(|count| count * width + (count - 1) * 2 <= columns).unwrap_or(1);
    let mut expected = Vec::new();
    for labels in labels.chunks(across as usize) {
        expected.extend(picture.iter().map(|line| vec![&**line; labels.len()].join("  ")));
        let labels = labels.iter().map(|label| format!("{label:^0$}  ", width as usize));
        expected.push(String::from_iter(labels).trim_end().to_owned());
    }
    let strip = terminal::strip(&vec![plain.clone(); 4], &labels, columns, |it| {
        terminal::shaded(it).collect()
    });
    assert_eq!(strip, expected);
}
