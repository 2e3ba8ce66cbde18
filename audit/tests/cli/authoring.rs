//! What authors use: grids and PNGs, seams, hosts, frames and animations.

use std::io::Cursor;

use serde_json::{Value, json};

use crate::pictures::{Png, model};
use crate::support::{STRIPES, Sandbox, corpus, merged};

/// A character of one red voxel, which rises in its second frame.
fn walker() -> Value {
    let clips = json!([
        {"name": "idle", "frames": [0]},
        {"name": "walk", "frames": [1, 2], "order": [0, 1, 1, 0], "repeat": 2},
    ]);
    let voxels = model([1, 1, 3], &[&[[0, 0, 0, 1]], &[[0, 0, 1, 1]], &[[0, 0, 0, 1]]]);
    merged(voxels, &json!({"item_type": "character", "behavior": {"clips": clips}}))
}

/// A wearable with a green voxel at the height of one, in each of its frames.
fn hat(frames: usize) -> Value {
    let voxels = model([1, 1, 3], &vec![&[[0, 0, 1, 1]][..]; frames]);
    merged(voxels, &json!({"item_type": "wearable_head", "palette": ["#000000", "#00c800"]}))
}

#[test]
fn a_pattern_survives_a_grid_and_a_png() {
    let sandbox = Sandbox::new();
    let grid = sandbox.run(&format!("convert {STRIPES} --to grid"));
    assert_eq!(grid.stdout, "#.#.\n".repeat(4));
    assert!(grid.stderr.contains("--scale 3"), "{}", grid.stderr);

    let png = sandbox.pipe("convert - --to png", &grid.bytes);
    assert_eq!(Png::decode(&png.bytes).pixels[..2], [[0, 0, 0, 255], [255; 4]]);
    assert_eq!(sandbox.pipe("convert - --to pattern --scale 3", &png.bytes).stdout, "ABMIVVU\n");
    let listed =
        sandbox.pipe("convert - --to pattern --item b --scale 0", b"###\na ABMIpaU\nb ABMIVVU\n");
    assert_eq!(listed.stdout, "ABAIVVU\n");
}

#[test]
fn what_is_no_pattern_is_refused_with_its_cause() {
    for (input, options, cause) in [
        ("#.\n".repeat(66), "", "2x66; it must be from 2x2 to 129x65 (DimensionOutOfRange)"),
        ("#.\n.#\n".to_owned(), "--scale 8", "(ScaleOutOfRange)"),
        ("#.\n.o\n".to_owned(), "", "line 2 has \"o\" in column 2"),
        ("10\n01\n".to_owned(), "", "line 1 has \"1\" in column 1"),
        ("ABMIVVU=".to_owned(), "", "pattern-malformed-encoding"),
        (walker().to_string(), "", "not a pattern"),
    ] {
        let run =
            Sandbox::new().pipe(&format!("convert - --to pattern {options}"), input.as_bytes());
        assert_eq!((run.code, &*run.stdout), (1, ""), "{}", run.stderr);
        assert!(run.stderr.contains(cause), "{}", run.stderr);
    }
}

#[test]
fn seams_are_reported_when_asked_for_and_always_shown() {
    let sandbox = Sandbox::new();
    sandbox.write("a.pattern", corpus("rules/pattern-seam/trips-period-7-on-32.pattern"));
    assert!(!sandbox.run("audit a.pattern").stdout.contains("pattern-seam"));
    assert!(sandbox.run("audit a.pattern --seams").stdout.contains("info[pattern-seam]"));
    let shown = sandbox.run("show a.pattern").stdout;
    assert!(
        shown.contains("28 would tile") && shown.contains(&format!("\n{:>33}\n", '^')),
        "{shown}"
    );
    sandbox.write("patvox.toml", "rules.pattern-seam = 'error'");
    assert_eq!(sandbox.run("audit a.pattern").code, 1);
}

#[test]
fn a_wearable_is_held_to_the_host_of_the_option_or_else_of_its_glob() {
    let sandbox = Sandbox::new();
    sandbox
        .write_json("art/walker.json", &walker())
        .write_json("art/hats/fits.json", &hat(3))
        .write_json("art/hats/short.json", &hat(2))
        .write_json("art/loose.json", &hat(2))
        .write("art/patvox.toml", "[hosts]\n'hats/*' = 'walker.json'");
    let misfits = |options: &str| {
        sandbox.run(&format!("audit art --config art/patvox.toml --out out {options}"));
        sandbox.columns("findings", "path rule").len()
    };
    assert_eq!(misfits(""), 1);
    assert_eq!(sandbox.columns("findings", "path rule"), ["art/hats/short.json wearable-host"]);
    assert_eq!(misfits("--host art/walker.json"), 2);
    assert_eq!(misfits("--host art/hats/fits.json"), 3, "it is no character");
    assert_eq!(misfits("--host art/patvox.toml"), 3, "it is no blueprint");
    assert_eq!(sandbox.run("audit art --host gone.json").code, 2);
}

#[test]
fn a_wearable_is_drawn_over_its_host_and_plays_its_clips() {
    let sandbox = Sandbox::new();
    sandbox.write_json("walker.json", &walker()).write_json("hat.json", &hat(3));
    let colours = |options: &str| {
        assert_eq!(
            sandbox.run(&format!("show hat.json --host walker.json --png a.png {options}")).code,
            0
        );
        let Png { pixels, .. } = Png::decode(&sandbox.read("a.png"));
        [0, 1].map(|channel| pixels.iter().any(|pixel| pixel[channel] > 0))
    };
    assert_eq!(colours("--frame 0"), [true, true]);
    assert_eq!(colours("--frame 1"), [false, true], "the garment wins the cell that both fill");

    colours("--clip walk");
    let reader = png::Decoder::new(Cursor::new(sandbox.read("a.png"))).read_info().unwrap();
    let animation = reader.info().animation_control.unwrap();
    assert_eq!((animation.num_frames, animation.num_plays), (4, 2));
}

#[test]
fn a_clip_is_a_strip_in_the_terminal() {
    let sandbox = Sandbox::new();
    let run = sandbox.write_json("walker.json", &walker()).run("show walker.json --clip walk");
    assert!(
        run.stdout.lines().any(|line| line.split_whitespace().eq(["1", "2", "2", "1"])),
        "{}",
        run.stdout
    );
    assert!(run.stdout.contains("clip          walk: frames 1 2 2 1; plays 2 times\n"));
    let slip = sandbox.run("show walker.json --clip wlak");
    assert!(slip.code == 2 && slip.stderr.contains("did you mean \"walk\"?"), "{}", slip.stderr);
}

#[test]
fn a_model_over_its_budget_is_still_drawn() {
    let sandbox = Sandbox::new();
    sandbox.write_json("big.json", &model([128; 3], &[&[[0, 0, 0, 1]][..]; 33]));
    assert_eq!(sandbox.run("show big.json --frame 32 --png a.png").code, 1);
    assert_eq!(Png::decode(&sandbox.read("a.png")).width, 64);
}

#[test]
fn frame_saves_only_a_valid_result_and_keeps_the_encoding() {
    let sandbox = Sandbox::new();
    let original = format!("\u{feff}{:#}\n", walker()).into_bytes();
    sandbox.write("w.json", &original);
    for (arguments, frame, code, cause) in [
        ("0 -", r#"{"voxels": [[0, 0, 3, 1]]}"#, 1, "frame 0: z is 3"),
        ("0 -", "{", 1, "not valid JSON"),
        ("0 --remove", "", 1, "clip \"idle\""),
        ("4 -", r#"{"voxels": []}"#, 2, "from 0 to 3"),
    ] {
        let run = sandbox.pipe(&format!("frame w.json {arguments}"), frame.as_bytes());
        assert!(run.code == code && run.stderr.contains(cause), "{arguments}: {}", run.stderr);
        assert_eq!(sandbox.read("w.json"), original);
    }

    let run = sandbox.pipe("frame w.json 0 - --insert", br#"{"voxels": [[0, 0, 2, 1]]}"#);
    assert_eq!(run.stdout, "inserted frame 0; w.json has 4 frames\n");
    assert!(run.stderr.contains("frame-unplayed"), "{}", run.stderr);
    assert_eq!(sandbox.run("frame w.json 0 --remove").code, 0);
    assert_eq!(sandbox.read("w.json"), original);
}

#[test]
fn the_rules_come_as_json() {
    let rules = Sandbox::new().run("rules --format json").json();
    assert_eq!(rules.as_array().unwrap().len(), patvox::rules::all().count());
    let [id, severity] = ["id", "severity"].map(|key| &rules[0][key]);
    assert_eq!([id, severity], ["json-syntax", "error"]);
}

#[test]
fn an_animation_that_is_asked_for_wrongly_names_the_right_option() {
    let states = json!({"behavior": {"states": [{"name": "lit", "frames": [0]}]}});
    let lamp = merged(model([1, 1, 1], &[&[[0, 0, 0, 1]]]), &states);
    for (blueprint, option, cure) in [
        (hat(3), "--clip walk", "--host"),
        (walker(), "--state walk", "use --clip"),
        (lamp, "--clip lit", "use --state"),
    ] {
        let run =
            Sandbox::new().pipe(&format!("show - {option}"), blueprint.to_string().as_bytes());
        assert_eq!(run.code, 2);
        assert!(run.stderr.contains(cure), "{}", run.stderr);
    }
}

#[test]
fn a_border_leaves_the_cell_beside_it_in_sight() {
    let sandbox = Sandbox::new();
    sandbox.run("show ABAIVVU --borders --primary ffffff --secondary 000000 --png a.png");
    let row = &Png::decode(&sandbox.read("a.png")).pixels[15..21];
    let [white, magenta, black] = [[255; 4], [255, 0, 255, 255], [0, 0, 0, 255]];
    assert_eq!(row, [white, magenta, black, black, black, white]);
}
