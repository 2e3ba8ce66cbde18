//! What `--html` writes. `tests/browser/` tests what the pages then do.

use base64::prelude::{BASE64_STANDARD, Engine};
use patvox_codec::pattern::Pattern;
use serde_json::{Value, json};

use crate::pictures::{Pixel, Png, model};
use crate::support::{Sandbox, numbered_pattern};

const GAINED: Pixel = [0x00, 0x72, 0xd6, 255];
const LOST: Pixel = [0xe0, 0x4b, 0x0c, 255];
const RECOLOURED: Pixel = [0xf5, 0xc4, 0x00, 255];

/// The exit status and the page.
fn page(sandbox: &Sandbox, arguments: &str) -> (i32, String) {
    let run = sandbox.run(&format!("{arguments} --out out --html"));
    assert!(run.code < 2, "{}", run.stderr);
    let file = match arguments.split(' ').next() {
        Some("diff") => "out/changes.html",
        Some("history") => "out/history.html",
        _ => "out/report.html",
    };
    (run.code, String::from_utf8(sandbox.read(file)).unwrap())
}

fn between<'a>(page: &'a str, opening: &str, closing: char) -> Vec<&'a str> {
    page.split(opening).skip(1).map(|rest| rest.split_once(closing).unwrap().0).collect()
}

fn titles(page: &str) -> Vec<&str> {
    between(page, "<h3 class=\"searched\">", '<')
}

fn headline(page: &str) -> &str {
    between(page, "<h1>", '<')[0].trim()
}

/// What is said above each row of a change's pictures.
fn scenes(page: &str) -> Vec<String> {
    let headings = between(page, "<h4 class=\"searched\">", '<');
    headings.into_iter().map(|heading| heading.replace("&#34;", "\"")).collect()
}

fn diff_of(old: &Value, new: &Value) -> String {
    let sandbox = Sandbox::new();
    page(sandbox.write_json("old.json", old).write_json("new.json", new), "diff old.json new.json")
        .1
}

/// A red cube, with one green voxel if a cell is given.
fn cube(side: u8, green: Option<[u8; 3]>) -> Value {
    let colour = |cell| 1 + u8::from(green == Some(cell));
    let cells =
        (0..side).flat_map(|x| (0..side).flat_map(move |y| (0..side).map(move |z| [x, y, z])));
    model([side; 3], &[&Vec::from_iter(cells.map(|cell @ [x, y, z]| [x, y, z, colour(cell)]))])
}

fn pictures(page: &str) -> Vec<Png> {
    let decode = |base64| Png::decode(&BASE64_STANDARD.decode(base64).unwrap());
    between(page, "data:image/png;base64,", '"').into_iter().map(decode).collect()
}

#[test]
fn a_page_needs_a_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "ABMIVVU");
    for arguments in ["audit --html", "diff a.txt a.txt --html"] {
        let run = sandbox.run(arguments);
        assert!(run.code == 2 && run.stderr.contains("--out"), "{}", run.stderr);
    }
}

#[test]
fn failures_come_first_and_whatever_decodes_has_its_picture() {
    let list =
        "good example.org/#ABMIVVU?primary=ff0000&secondary=0000ff\nslack ABMIDw8A\ncut ABMIVQ";
    let (status, page) = page(Sandbox::new().write("a.txt", list), "audit");
    assert_eq!((status, headline(&page)), (1, "Failed"));
    assert_eq!(titles(&page), ["cut", "slack", "good"]);
    assert!(page.contains(&format!("patvox {}", patvox::VERSION)));
    let [_, good] = &pictures(&page)[..] else { panic!("two patterns decode") };
    assert_eq!([good.at(0, 1), good.at(1, 0)], [[0, 0, 255, 255], [255, 0, 0, 255]]);
}

#[test]
fn the_fullest_assets_are_listed_and_those_over_a_budget_are_counted() {
    let sized = |width| Pattern::from_fn(width, 60, 0, |x, y| x == y).unwrap().encode();
    let list = format!("half {}\nfull {}\nover {}", sized(64), sized(129), "A".repeat(1404));
    let (_, page) = page(Sandbox::new().write("a.txt", list), "audit");
    assert_eq!(between(&page, "<li><b>", '<'), ["full", "half"]);
    assert!(page.contains("Over a budget, and not listed here: 1."));
}

#[test]
fn a_long_run_shows_its_last_failure_first_in_the_same_bytes_for_any_number_of_threads() {
    let list = String::from_iter((0..2500).map(|n| format!("p{n} {}\n", numbered_pattern(n))));
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", list + "cut ABMIVQ");
    let [(_, page), (_, again)] =
        ["audit a.txt -j 1", "audit a.txt -j 4"].map(|arguments| page(&sandbox, arguments));
    let titles = titles(&page);
    assert_eq!((titles.len(), titles[0], titles[1], titles[999]), (1000, "cut", "p0", "p998"));
    assert!(page.contains(r#""p2499""#));
    assert!(page == again);
}

#[test]
fn waivers_and_changed_levels_are_stated_even_when_failures_fill_the_page() {
    let config = r#"
        rules = { pattern-solid = "off" }
        waivers = [{ rule = "pattern-slack", item = "slack", reason = "kept for <old> links" }]"#;
    let list = "cut ABMIVQ\n".repeat(1000) + "slack ABMIVVUA";
    let (_, page) =
        page(Sandbox::new().write("a.txt", list).write("patvox.toml", config), "audit a.txt");
    assert!(!titles(&page).contains(&"slack"));
    assert!(page.contains("kept for &#60;old&#62; links"));
    assert!(page.contains("patvox.toml changes levels: pattern-solid is off, not info"));
}

#[test]
fn the_headline_tells_what_was_found_whatever_fails_the_run() {
    let sandbox = Sandbox::new();
    sandbox.write("slack.txt", "ABMIVVUA").write("cut.txt", "ABMIVQ");
    for (file, fail_on, words) in [
        ("slack.txt", "error", "Passed with warnings"),
        ("slack.txt", "warning", "Failed on warnings"),
        ("cut.txt", "never", "Failed"),
    ] {
        let (_, page) = page(&sandbox, &format!("audit {file} --fail-on {fail_on}"));
        assert_eq!(headline(&page), words);
    }
}

#[test]
fn names_stay_text_and_cannot_swamp_either_page() {
    let long = "x".repeat(1 << 20);
    let names = ["\x1b[31m", "-w-", "<script>\"", "=1+1", "two\nlines", &long];
    let records = names.map(|name| json!({ "name": name, "patternData": "ABMIVVU" }));
    let sandbox = Sandbox::new();
    sandbox.write("old.txt", "ABMIDw8").write_json("new.json", &json!(records));
    for arguments in ["audit new.json", "diff old.txt new.json"] {
        let (_, page) = page(&sandbox, arguments);
        for shown in ["\\u{1b}[31m", "-w-", "&#60;script&#62;&#34;", "=1+1", "two\\nlines"] {
            assert!(titles(&page).contains(&shown), "{shown} in {arguments:?}");
        }
        assert_eq!(page.matches("<script>").count(), 0);
        assert!(!page.contains('\x1b') && page.len() < long.len() / 4);
    }
}

#[test]
fn a_diff_marks_the_tiles_that_differ_on_the_map_whatever_the_scales() {
    let old = Pattern::from_fn(2, 2, 1, |x, y| (x, y) == (0, 0)).unwrap().encode();
    let new = Pattern::from_fn(4, 4, 0, |x, y| (x < 2 && y < 2) != (x == 1 && y % 3 == 0)).unwrap();
    let sandbox = Sandbox::new();
    sandbox.write("old.txt", format!("a {old}")).write("new.txt", format!("a {}", new.encode()));
    let (_, page) = page(&sandbox, "diff old.txt new.txt");
    let [old, new, marks] = &pictures(&page)[..] else { panic!("one change has three pictures") };
    for (at, &mark) in marks.pixels.iter().enumerate() {
        let tile = (at % marks.width % 4, at / marks.width % 4);
        assert_eq!([mark == LOST, mark == GAINED], [tile == (1, 0), tile == (1, 3)], "{tile:?}");
        assert_eq!(old.pixels[at] != new.pixels[at], mark == LOST || mark == GAINED);
    }
}

#[test]
fn a_diff_marks_what_was_added_removed_and_recoloured() {
    let old = model([5, 5, 1], &[&[[4, 0, 0, 1], [0, 4, 0, 1]]]);
    let page = diff_of(&old, &model([5, 5, 1], &[&[[4, 0, 0, 2], [0, 0, 0, 1]]]));
    let [old, new, marks] = &pictures(&page)[..] else { panic!("one frame has three pictures") };
    assert_eq!((old.width, new.width), (marks.width, marks.width));
    // The tops of the three voxels, at 24 pixels to a unit.
    let tops = [marks.at(24, 60), marks.at(120, 12), marks.at(216, 60)];
    assert_eq!(tops, [LOST, GAINED, RECOLOURED]);
}

#[test]
fn a_diff_draws_the_frames_that_differ_most_and_names_the_others() {
    let (one, other, two): (&[_], &[_], &[_]) =
        (&[[0, 0, 0, 1]], &[[0, 0, 0, 2]], &[[0, 0, 0, 1], [1, 0, 0, 1]]);
    let new = [one, other, other, other, other, other, other, two];
    let page = diff_of(&model([2; 3], &[one; 7]), &model([2; 3], &new));
    let scenes = scenes(&page);
    assert_eq!(scenes[0], "Frame 1: 1 voxel recoloured, at x 0, y 0, z 0.");
    assert_eq!(scenes[5..], ["Frame 7 is new: 2 voxels added, at x 0–1, y 0, z 0."]);
    assert!(page.contains("Other frames that differ: 6 (1 voxel)."));
    assert_eq!(pictures(&page).len(), 5 * 3 + 2);
}

#[test]
fn a_change_at_the_back_is_turned_to_the_front_and_one_inside_shows_through() {
    const FAINT: &str = "The faint ones are inside";
    let [back, inside] =
        [[0, 1, 1], [1; 3]].map(|cell| diff_of(&cube(3, None), &cube(3, Some(cell))));
    let turned = "Frame 0: 1 voxel recoloured, at x 0, y 1, z 1. Turned 180° to face the change.";
    assert_eq!((scenes(&back), back.contains(FAINT)), (vec![turned.to_owned()], false));
    assert!(pictures(&back)[1].pixels.iter().any(|[red, green, ..]| green > red));
    assert!(inside.contains(FAINT) && pictures(&inside)[2].pixels.contains(&RECOLOURED));
}

#[test]
fn a_small_change_to_a_large_model_has_a_close_up() {
    let [old, new] = [1, 2].map(|top| model([128; 3], &[&[[0, 0, 0, 1], [127, 0, 127, top]]]));
    assert_eq!(scenes(&diff_of(&old, &new))[1], "Frame 0, cut down to x 123–127, y 0, z 123–127.");
}

#[test]
fn a_pattern_keeps_every_cell_when_its_scale_changes() {
    let sandbox = Sandbox::new();
    let is_secondary = |x: usize, y: usize| (x * x + y).is_multiple_of(3);
    for (file, scale) in [("old.txt", 0), ("new.txt", 2)] {
        let pattern = Pattern::from_fn(128, 64, scale, is_secondary).unwrap();
        sandbox.write(file, format!("a {}", pattern.encode()));
    }
    let (_, page) = page(&sandbox, "diff old.txt new.txt");
    let [old, new, marks] = &pictures(&page)[..] else { panic!("one change has three pictures") };
    for (x, y) in (0..128).flat_map(|x| (0..64).map(move |y| (x, y))) {
        assert_eq!([old, new].map(|side| side.at(x, y) == old.at(0, 0)), [is_secondary(x, y); 2]);
    }
    assert!(!marks.pixels.contains(&GAINED) && !marks.pixels.contains(&LOST));
}

#[test]
fn a_history_gives_each_change_its_commit_and_its_waiver() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "bars ABMIVVU\ngone ABMIDw8").commit("2026-03-01", "Start");
    sandbox.write("a.txt", "bars ABMIVVU").commit("2026-04-01", "Drop <one>");
    sandbox.write(
        "patvox.toml",
        r#"waivers = [{ change = "removed", item = "gone", reason = "Unsold." }]"#,
    );
    let (_, page) = page(&sandbox, "history a.txt");
    for words in
        ["History of a.txt", "2026-04-01 · Drop &#60;one&#62;", "Waived (breaking): Unsold."]
    {
        assert!(page.contains(words), "{words}");
    }
    assert!(page.contains("history.csv") && !page.contains("changes.csv"));
}

#[test]
fn a_diff_of_equal_files_says_so() {
    let (status, page) = page(Sandbox::new().write("a.txt", "ABMIVVU"), "diff a.txt a.txt");
    assert_eq!((status, headline(&page), titles(&page)), (0, "No changes", vec![]));
}

#[test]
fn a_run_without_html_leaves_no_page_with_an_old_verdict() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "ABMIVVU");
    for (command, page) in
        [("audit a.txt", "out/report.html"), ("diff a.txt a.txt", "out/changes.html")]
    {
        sandbox.run(&format!("{command} --out out --html"));
        assert!(sandbox.path(page).exists());
        sandbox.run(&format!("{command} --out out"));
        assert!(!sandbox.path(page).exists());
        sandbox.write(page, "someone else's").run(&format!("{command} --out out"));
        assert!(sandbox.path(page).exists());
    }
}
