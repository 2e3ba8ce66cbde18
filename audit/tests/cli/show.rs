//! `patvox show`: what it draws, pixel by pixel, and how it answers bad input.

use patvox::draw::{Rotation, View};
use patvox_codec::blueprint::{Rgb, Size};
use patvox_codec::pattern::Pattern;
use serde_json::json;

use crate::pictures::{Pixel, Png, model};
use crate::support::{PATVOX, Run, Sandbox};

const RED: Pixel = [255, 0, 0, 255];
const BLUE: Pixel = [0, 0, 255, 255];
const RED_AND_BLUE: &str = "--primary ff0000 --secondary #00f";
const CATALOGUE: &str = r##"{
  "colorPalettes": {
    "Sea": {"name": "Sea", "primaryColor": "#ff0000", "secondaryColor": "#0000ff"},
    "Sky": {"name": "Sky", "primaryColor": "#0000ff", "secondaryColor": "not a colour"}
  },
  "patterns": {
    "stripes": {"name": "stripes", "pattern": "ABMIVVU", "product": null,
                "colorPalettes": [{"name": "Sea", "isArchived": false}]},
    "checks": {"name": "checks", "pattern": "ABMIpaU", "product": null}
  }
}"##;

fn drawn(sandbox: &Sandbox, arguments: &str) -> Png {
    let run = sandbox.run(&format!("show --png out.png {arguments}"));
    assert_eq!(run.code, 0, "{}{}", run.stdout, run.stderr);
    Png::decode(&sandbox.read("out.png"))
}

/// What a terminal of this width would get.
fn printed(sandbox: &Sandbox, columns: usize, has_colour: bool, arguments: &[&str]) -> String {
    let mut patvox = sandbox.command(PATVOX);
    if has_colour {
        patvox.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1");
    }
    patvox.env("COLUMNS", columns.to_string()).arg("show").args(arguments);
    let run = Run::from(patvox.output().unwrap());
    assert_eq!(run.code, 0, "{}", run.stderr);
    run.stdout
}

fn assert_every_pixel(png: &Png, is_blue: impl Fn(usize, usize) -> bool) {
    for (at, &pixel) in png.pixels.iter().enumerate() {
        let (x, y) = (at % png.width, at / png.width);
        assert_eq!(pixel, if is_blue(x, y) { BLUE } else { RED }, "at {x},{y}");
    }
}

#[test]
fn stripes_are_eight_tiles_wide_and_start_with_the_secondary_colour() {
    let sandbox = Sandbox::new();

    let png = drawn(&sandbox, &format!("ABMIVVU {RED_AND_BLUE}"));
    assert_eq!(png.width, 256);
    assert_every_pixel(&png, |x, _| x / 8 % 2 == 0);

    let printed = printed(&sandbox, 80, false, &["ABMIVVU"]);
    assert_eq!(printed.lines().next(), Some(&*"████████        ".repeat(4)));
    assert!(printed.contains("size          4x4\nscale         3\n"), "{printed}");
    assert!(!printed.contains('\x1b'));
}

#[test]
fn a_pattern_repeats_from_the_origin_of_the_map_and_not_of_the_picture() {
    let dot = Pattern::from_fn(3, 5, 1, |x, y| (x, y) == (2, 1)).unwrap().encode();
    let png = drawn(&Sandbox::new(), &format!("{dot} --origin 1001,7 {RED_AND_BLUE}"));
    assert_every_pixel(&png, |x, y| ((x + 1001) / 2 % 3, (y + 7) / 2 % 5) == (2, 1));
}

#[test]
fn colours_come_from_options_then_a_named_palette_then_the_pattern() {
    let sandbox = Sandbox::new();
    sandbox.write("shop.json", CATALOGUE);
    let colours = |arguments: &str| {
        let png = drawn(&sandbox, arguments);
        [png.at(8, 0), png.at(0, 0)]
    };
    assert_eq!(
        colours("https://example.org/#ABMIVVU?primary=0000ff&secondary=ff0000"),
        [BLUE, RED]
    );
    let stripes = |more| colours(&format!("shop.json --item stripes {more}"));
    assert_eq!(stripes(""), [RED, BLUE]);
    assert_eq!(stripes("--palette Sky"), [BLUE, [0, 0, 0, 255]]);
    assert_eq!(stripes("--palette Sky --secondary f00"), [BLUE, RED]);
}

#[test]
fn an_asymmetric_blueprint_turns_clockwise_and_is_lit_from_the_left() {
    let marks = [[0, 0, 0, 1], [3, 0, 0, 2], [0, 2, 0, 3], [0, 0, 2, 4]];
    let sandbox = Sandbox::new();
    sandbox.write_json("marks.json", &model([4, 3, 3], &[&[], &marks]));
    // The middle of the red, green, blue and white voxel, each of which is 64 pixels across.
    for (degrees, centres) in [
        ("0", [(96, 96), (192, 144), (32, 128), (96, 32)]),
        ("90", [(128, 96), (32, 144), (64, 64), (128, 32)]),
        ("180", [(128, 96), (32, 48), (192, 64), (128, 32)]),
        ("270", [(32, 96), (128, 48), (96, 128), (32, 32)]),
    ] {
        let png = drawn(&sandbox, &format!("marks.json --frame 1 --rotation {degrees}"));
        for ((x, y), [r, g, b]) in
            centres.into_iter().zip([[1, 0, 0], [0, 1, 0], [0, 0, 1], [1; 3]])
        {
            let faces = [png.at(x, y - 16), png.at(x - 16, y + 8), png.at(x + 16, y + 8)];
            let lit = [200, 160, 120].map(|light| [r * light, g * light, b * light, 255]);
            assert_eq!(faces, lit, "{x},{y} at {degrees} degrees");
        }
        assert_eq!(png.at(0, 0), [0; 4]);
    }
    assert!(drawn(&sandbox, "marks.json").pixels.iter().all(|&pixel| pixel == [0; 4]));
}

/// Paints every face of every voxel from the back to the front, at four pixels to a unit.
fn paint_naively(mut voxels: Vec<([i32; 3], u8)>) -> Vec<((u32, u32), Rgb)> {
    const CUBE: [&[u8; 8]; 8] = [
        b"   TT   ",
        b" TTTTTT ",
        b"LTTTTTTR",
        b"LLLTTRRR", //
        b"LLLLRRRR",
        b"LLLLRRRR",
        b" LLLRRR ",
        b"   LR   ",
    ];
    voxels.sort_by_key(|([x, y, z], _)| x + y + z);
    let mut screen = std::collections::BTreeMap::new();
    for ([x, y, z], index) in voxels {
        for (down, row) in (0..).zip(CUBE) {
            for (across, face) in (0..).zip(row).filter(|(_, face)| **face != b' ') {
                let light = b"TLR".iter().position(|each| each == face).unwrap() as u8;
                let at = (4 * (x - y) + across, 2 * (x + y) - 4 * z + down);
                screen.insert(at, Rgb([index * (5 - light); 3]));
            }
        }
    }
    let (left, top) =
        screen.keys().fold((i32::MAX, i32::MAX), |(l, t), &(x, y)| (l.min(x), t.min(y)));
    screen.into_iter().map(|((x, y), rgb)| (((x - left) as u32, (y - top) as u32), rgb)).collect()
}

#[test]
fn voxels_hide_each_other_as_they_do_for_a_naive_painter() {
    let size = Size::new(7, 4, 6).unwrap();
    let scatter = |at: usize| if (at * at + at / 5) % 7 < 3 { 1 + (at % 50) as u8 } else { 0 };
    let cells = Vec::from_iter((0..size.volume()).map(scatter));
    let palette = Vec::from_iter((0..=50).map(|index| Rgb([index * 5; 3])));
    let filled = cells.iter().enumerate().filter(|(_, index)| **index != 0);
    let mut voxels =
        Vec::from_iter(filled.map(|(at, &index)| (size.cell(at).map(i32::from), index)));

    for rotation in [Rotation::None, Rotation::Quarter, Rotation::Half, Rotation::ThreeQuarters] {
        let view = View::new(size, &cells, rotation);
        let image = view.draw(&palette, view.bounds().unwrap(), 4.0);
        let [width, height] = image.size();
        let pixels = (0..width).flat_map(|x| (0..height).map(move |y| (x, y)));
        let painted =
            Vec::from_iter(pixels.filter_map(|(x, y)| Some(((x, y), image.colour(x, y)?))));
        assert!(painted == paint_naively(voxels.clone()), "{rotation:?}");
        for ([x, y, _], _) in &mut voxels {
            (*x, *y) = (-*y, *x);
        }
    }
}

#[test]
fn pictures_fit_the_terminal() {
    let widest = Pattern::from_fn(129, 60, 7, |x, y| x == y).unwrap().encode();
    let corners = model([128; 3], &[&[[127, 0, 0, 1], [0, 127, 0, 1], [0, 0, 127, 1]]]);
    let sandbox = Sandbox::new();
    sandbox.write_json("corners.json", &corners);
    for (input, columns) in [(&*widest, 70), (&widest, 200), ("corners.json", 40), ("ABMIVVU", 40)]
    {
        let text = printed(&sandbox, columns, false, &[input]);
        let picture = text.lines().take_while(|line| !line.starts_with("kind"));
        assert_eq!(picture.map(|line| line.chars().count()).max(), Some(columns));
    }
}

#[test]
fn a_terminal_with_colour_gets_the_true_colours() {
    let sandbox = Sandbox::new();
    sandbox.write_json("one.json", &model([1; 3], &[&[[0, 0, 0, 2]]]));

    let stripes = printed(&sandbox, 80, true, &["ABMIVVU", "--primary=f00", "--secondary=00f"]);
    assert!(stripes.starts_with("\x1b[38;2;0;0;255m\x1b[48;2;255;0;0m████████ "), "{stripes:?}");
    assert!(printed(&sandbox, 80, true, &["one.json"]).contains("\x1b[38;2;0;160;0m"));
    let plain = printed(&sandbox, 80, false, &["one.json"]);
    assert!(plain.contains("▒▒▒▒░░░░") && !plain.contains('\x1b'), "{plain}");
}

#[test]
fn errors_exit_1_and_warnings_exit_0_and_whatever_decodes_is_drawn() {
    let sandbox = Sandbox::new();
    sandbox.write("cut.json", "{\"patterns\": {");
    for (input, status, rule, is_drawn) in [
        ("ABMIVQ", 1, "error[pattern-truncated-payload]", false),
        ("ABMIVVU=", 1, "error[pattern-malformed-encoding]", true),
        ("ABMI/1U", 1, "error[pattern-malformed-encoding]", true),
        ("ABMIVVUA", 0, "warning[pattern-slack]", true),
        ("cut.json", 1, "error[json-syntax]", false),
    ] {
        let run = sandbox.run(&format!("show {input}"));
        assert!(run.stdout.contains(rule), "{}", run.stdout);
        assert_eq!((run.code, run.stdout.contains('█')), (status, is_drawn), "{input}");
    }
}

#[test]
fn what_cannot_be_found_exits_2_and_says_what_there_is() {
    let sandbox = Sandbox::new();
    sandbox.write("shop.json", CATALOGUE).write_json("one.json", &model([1; 3], &[&[]]));
    sandbox.write("cosmetics.json", r#"{"patterns": {}, "flags": {"oak": {"name": "oak"}}}"#);
    for (arguments, advice) in [
        ("missing.json", "cannot read missing.json"),
        ("shop.json", "choose one with --item: \"stripes\", \"checks\""),
        ("shop.json --item strips", "did you mean \"stripes\"?"),
        ("shop.json --item checks --palette Skye", "did you mean \"Sky\"?"),
        ("cosmetics.json --item flags/oak", "a shop entry, not a pattern"),
        ("one.json --frame 1", "numbered from 0 to 0"),
        ("one.json --origin 1,1", "only for patterns"),
        ("ABMIVVU --rotation 90", "a pattern has no frames or rotations"),
        ("ABMIVVU --primary reddish", "expected a hex colour"),
        ("ABMIVVU --png nowhere/out.png", "cannot write nowhere/out.png"),
    ] {
        let run = sandbox.run(&format!("show {arguments}"));
        assert!(run.code == 2 && run.stderr.contains(advice), "{arguments}: {}", run.stderr);
    }
}

#[test]
fn any_name_can_be_chosen_and_stays_text() {
    let names = ["-w-", "=1+1", "<script>", "two\nlines", "\x1b[31mred"];
    let records = names.map(|name| json!({ "name": name, "patternData": "ABMIVVU" }));
    let sandbox = Sandbox::new();
    sandbox.write_json("game.json", &json!(records));
    for name in names {
        let text = printed(&sandbox, 80, true, &["game.json", "--item", name]);
        assert!(text.contains(&format!("m{}\n", name.escape_default())), "{text}");
        assert!(!text.contains("\x1b[31mred"));
    }
}

#[test]
fn a_picture_replaces_only_another_picture() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.bin", "mine");
    let codes = ["a.png", "a.png", "mine.bin"]
        .map(|file| sandbox.run(&format!("show ABMIVVU --png {file}")).code);
    assert_eq!((codes, sandbox.read("mine.bin")), ([0, 0, 2], b"mine".to_vec()));
}
