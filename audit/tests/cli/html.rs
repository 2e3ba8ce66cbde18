//! What `--html` writes. `tests/browser/` tests what the pages then do.

use base64::prelude::{BASE64_STANDARD, Engine};
use patvox_codec::pattern::Pattern;
use serde_json::json;

use crate::pictures::{Pixel, Png, model};
use crate::support::{Sandbox, numbered_pattern};

const GAINED: Pixel = [0x00, 0x72, 0xd6, 255];
const LOST: Pixel = [0xe0, 0x4b, 0x0c, 255];
const RECOLOURED: Pixel = [0xf5, 0xc4, 0x00, 255];

/// The exit status and the page.
fn page(sandbox: &Sandbox, arguments: &str) -> (i32, String) {
    let run = sandbox.run(&format!("{arguments} --out out --html"));
    assert!(run.code < 2, "{}", run.stderr);
    let file = if arguments.starts_with("diff") { "out/changes.html" } else { "out/report.html" };
    (run.code, String::from_utf8(sandbox.read(file)).unwrap())
}

fn between<'a>(page: &'a str, opening: &str, closing: char) -> Vec<&'a str> {
    page.split(opening).skip(1).map(|rest| rest.split_once(closing).unwrap().0).collect()
}

fn titles(page: &str) -> Vec<&str> {
    between(page, "<h3 class=\"searched\">", '<')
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
    assert_eq!((status, between(&page, "<h1>", '<')), (1, vec!["Failed"]));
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
    assert!(page.contains("1,501 more are in"));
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
    for (file, fail_on, headline) in [
        ("slack.txt", "error", "Passed with warnings"),
        ("slack.txt", "warning", "Failed on warnings"),
        ("cut.txt", "never", "Failed"),
    ] {
        let (_, page) = page(&sandbox, &format!("audit {file} --fail-on {fail_on}"));
        assert_eq!(between(&page, "<h1>", '<'), [headline]);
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
        assert_eq!(page.matches("<script").count(), 1);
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
fn a_diff_shows_the_first_frame_that_differs_and_changes_that_are_out_of_sight() {
    let front = [1, 1, 1, 1];
    let old = model([5, 5, 2], &[&[front], &[front, [4, 0, 0, 1], [0, 4, 0, 1]]]);
    // The voxel at the origin is right behind the one in front.
    let new = model([5, 5, 2], &[&[front], &[front, [4, 0, 0, 2], [0, 0, 0, 1]]]);
    let sandbox = Sandbox::new();
    sandbox.write_json("old.json", &old).write_json("new.json", &new);
    let (_, page) = page(&sandbox, "diff old.json new.json");
    assert!(page.contains("Frame 1:"));
    let [old, new, marks] = &pictures(&page)[..] else { panic!("one change has three pictures") };
    assert_eq!((old.width, new.width), (marks.width, marks.width));
    // The tops of the three voxels, at 24 pixels to a unit.
    let tops = [marks.at(24, 60), marks.at(120, 12), marks.at(216, 60)];
    assert_eq!(tops, [LOST, GAINED, RECOLOURED]);
}

#[test]
fn a_diff_of_equal_files_says_so() {
    let (status, page) = page(Sandbox::new().write("a.txt", "ABMIVVU"), "diff a.txt a.txt");
    assert_eq!(
        (status, between(&page, "<h1>", '<'), titles(&page)),
        (0, vec!["No changes"], vec![])
    );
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
