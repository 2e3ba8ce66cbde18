//! `patvox diff`: an old and a new version for each kind of change.

use patvox_codec::pattern::Pattern;
use serde_json::{Value, json};
use snapbox::{IntoData, assert_data_eq, str};

use crate::support::{CUT_SHORT, STRIPES, Sandbox, catalogue, document, merged, numbered_pattern};

pub const CHECKS: &str = "ABMIpaU";

/// Each change as `impact change item`. The exit status is checked against them.
pub fn changes_in(sandbox: &Sandbox, sides: &str, columns: &str) -> Vec<String> {
    let run = sandbox.run(&format!("diff {sides} --out out"));
    let breaks = sandbox.columns("changes", "impact").contains(&"breaking".to_owned());
    assert_eq!(run.code, i32::from(breaks), "{}", run.stderr);
    sandbox.columns("changes", columns)
}

fn changes(old: &Value, new: &Value) -> Vec<String> {
    let sandbox = Sandbox::new();
    changes_in(
        sandbox.write_json("old.json", old).write_json("new.json", new),
        "old.json new.json",
        "impact change item",
    )
}

fn details(old: &Value, new: &Value) -> Vec<String> {
    let sandbox = Sandbox::new();
    changes_in(
        sandbox.write_json("old.json", old).write_json("new.json", new),
        "old.json new.json",
        "change detail",
    )
}

fn bars(fields: Value) -> Value {
    let palette = |name| json!({"name": name, "primaryColor": "#000", "secondaryColor": "#fff"});
    merged(
        catalogue(&[("bars", STRIPES, fields)]),
        &json!({"colorPalettes": {"ink": palette("ink"), "sea": palette("sea")}}),
    )
}

fn offers(names: &[&str]) -> Value {
    bars(
        json!({"colorPalettes": Vec::from_iter(names.iter().map(|name| json!({"name": name, "isArchived": false})))}),
    )
}

#[test]
fn each_kind_of_change_to_a_pattern_has_its_impact() {
    let one = |name, pattern| catalogue(&[(name, pattern, json!({}))]);
    let finer = Pattern::from_fn(16, 2, 0, |x, _| x < 8).unwrap().encode();
    for (new, expected) in [
        (catalogue(&[]), &["breaking removed bars"][..]),
        (one("lines", &finer), &["breaking renamed bars", "none re-encoded bars"]),
        (one("checks", CHECKS), &["breaking removed bars", "visible added checks"]),
        (one("bars", CHECKS), &["visible image-changed bars"]),
        (one("bars", &finer), &["none re-encoded bars"]),
        (one("bars", "ABMIVVU="), &["breaking new-finding bars", "none re-encoded bars"]),
        (one("bars", "ABMIVVUA"), &["none new-finding bars", "none re-encoded bars"]),
        (one("bars", CUT_SHORT), &["breaking new-finding bars", "visible image-changed bars"]),
    ] {
        assert_eq!(changes(&one("bars", STRIPES), &new), expected);
    }
    assert_eq!(
        changes(&one("bars", "ABMIVVV"), &one("bars", STRIPES)),
        ["none re-encoded bars", "none fixed-finding bars"]
    );
}

#[test]
fn fields_are_compared_one_by_one_and_order_is_no_change() {
    let old = bars(json!({"priceHard": 100, "artist": "a", "tags": [1, 2]}));
    let new = bars(
        json!({"priceHard": 150, "tags": [2, 1], "product": {"productId": "p", "priceId": "q", "price": "$1"}}),
    );
    assert_eq!(
        changes(&old, &new),
        [
            "visible access-changed bars",
            "visible access-changed bars",
            "none metadata-changed bars"
        ]
    );
    assert_eq!(details(&old, &new)[0], "access-changed priceHard: 100 -> 150");
    assert_eq!(changes(&offers(&["ink", "sea"]), &offers(&["sea", "ink"])), [""; 0]);
    assert_eq!(
        changes(&offers(&["ink"]), &offers(&["sea"])),
        ["breaking palette-removed bars", "visible palette-added bars"]
    );
}

#[test]
fn palettes_come_go_and_change() {
    let (old, mut new) = (bars(json!({})), bars(json!({})));
    new["colorPalettes"] = json!({
        "ink": {"name": "ink", "primaryColor": "#111", "secondaryColor": "#fff"},
        "sky": {"name": "sky", "primaryColor": "#000", "secondaryColor": "#fff"},
    });
    assert_eq!(
        changes(&old, &new),
        [
            "breaking palette-removed sea",
            "visible palette-added sky",
            "visible palette-changed ink"
        ]
    );
}

#[test]
fn a_change_of_shape_alone_is_no_change() {
    let roles = json!({"donor": ["1", "2"]});
    let first = json!({"role_groups": roles, "pattern": {"bars": {"pattern": STRIPES, "role_group": ["donor"]}}});
    let keyed = json!({"role_groups": {"donor": ["2", "1"]}, "patterns": {STRIPES: {"name": "bars", "role_group": "donor"}}});
    assert_eq!(changes(&first, &keyed), [""; 0]);
    assert_eq!(
        changes(&json!({STRIPES: {"name": "bars"}}), &catalogue(&[("bars", STRIPES, json!({}))])),
        [""; 0]
    );
    assert_eq!(
        details(&keyed, &catalogue(&[("bars", STRIPES, json!({}))])),
        ["access-changed role_group: donor -> none"]
    );
    assert_eq!(
        details(&json!({"role_groups": roles, "patterns": {}}), &keyed),
        ["added 4x4 at scale 3, for role donor"]
    );
}

#[test]
fn like_changes_in_another_section_are_folded() {
    let with = |layers: Value| merged(catalogue(&[]), &json!({"flag": {"layers": layers}}));
    let old = with(
        json!({"a": {"name": "disc"}, "b": {"name": "star"}, "c": {"name": "bar", "note": 1}, "d": {"name": "dot"}}),
    );
    let new = with(
        json!({"a": {"name": "disc", "role_group": "x"}, "b": {"name": "star", "role_group": "x"}, "c": {"name": "bar", "note": "1"}}),
    );
    assert_eq!(
        changes(&old, &new),
        ["visible"; 3].map(|impact| format!("{impact} section-changed flag/layers"))
    );
    let expected = [
        "1 entry removed: dot",
        "note: 1 -> \"1\", in 1 entry: bar",
        "role_group: none -> x, in 2 entries: disc, star",
    ];
    assert_eq!(details(&old, &new), expected.map(|detail| format!("section-changed {detail}")));
}

#[test]
fn old_faults_that_only_move_do_not_fail_the_diff() {
    let sandbox = Sandbox::new();
    sandbox
        .write("old.txt", format!("cut {CUT_SHORT}\na {STRIPES}\nb {STRIPES}\n{CHECKS}\nABMIDw8="));
    sandbox.write(
        "new.txt",
        format!("ABMIDw8=\n{CHECKS}\nb {STRIPES}\n\na {STRIPES}\ncut {CUT_SHORT}"),
    );
    assert_eq!(changes_in(&sandbox, "old.txt new.txt", "change"), [""; 0]);
}

#[test]
fn every_pattern_of_a_large_catalogue_can_be_renamed_at_once() {
    let list = |prefix: &str| {
        String::from_iter(
            (0..3000).map(|number| format!("{prefix}{number} {}\n", numbered_pattern(number))),
        )
    };
    let sandbox = Sandbox::new();
    let renames = changes_in(
        sandbox.write("a.txt", list("a")).write("b.txt", list("b")),
        "a.txt b.txt",
        "change old new",
    );
    assert!(renames.len() == 3000 && renames.contains(&"renamed a2999 b2999".to_owned()));
}

#[test]
fn a_blueprint_is_compared_by_what_it_shows() {
    let hidden =
        |name| json!({"frames": [{"layers": [{"name": name, "visible": false, "voxels": []}]}]});
    for (old, new, expected) in [
        (json!({}), json!({"frames": [{"voxels_b64": "AQAAAAIAAAA="}]}), &[][..]),
        (
            json!({}),
            json!({"frames": [{"voxels": [[0, 0, 0, 1]]}]}),
            &["image-changed 1 voxel changed in 1 frame, starting with frame 0"],
        ),
        (
            json!({}),
            json!({"size": {"x": 2, "y": 2, "z": 3}}),
            &["image-changed size: 2x2x2 -> 2x2x3"],
        ),
        (
            json!({}),
            json!({"palette": ["#000000", "#aa5500", "#ffffff"]}),
            &["palette-changed palette[2]: #0055aa -> #ffffff"],
        ),
        (
            json!({}),
            json!({"palette": ["#000000", "#0055aa", "#aa5500"], "frames": [{"voxels": [[0, 0, 0, 2], [0, 0, 1, 1]]}]}),
            &["re-encoded another palette, in which all that is drawn has the same colour"],
        ),
        (
            hidden("a"),
            hidden("b"),
            &["metadata-changed the layers of 1 frame changed in ways that are not drawn"],
        ),
        (
            json!({}),
            json!({"display_name": "Pin", "zones": null}),
            &["metadata-changed display_name: Peg -> Pin"],
        ),
    ] {
        assert_eq!(details(&document(old), &document(new)), expected);
    }
}

#[test]
fn a_changed_picture_is_drawn_and_names_stay_text_in_markdown() {
    let sandbox = Sandbox::new();
    let record = |name, pattern| json!({"name": name, "patternData": pattern});
    sandbox.write_json(
        "old.json",
        &json!([record("bars", STRIPES), record("a|<b>*@c\n\u{1b}", "ABMIDw8")]),
    );
    sandbox.write_json("new.json", &json!([record("bars", CHECKS)]));
    assert_data_eq!(
        sandbox.run("diff old.json new.json").stdout,
        str![[r#"
new.json
  breaking  removed           a|<b>*@c\n\u{1b}: it was 4x4 at scale 3
  visible   image-changed     bars: 4x4 at scale 3; 8 of 16 cells changed (50.0%)
    ┌ old ───────────┐ ┌ new ───────────┐
    │█ █ █ █ █ █ █ █ │ │▀▄▀▄▀▄▀▄▀▄▀▄▀▄▀▄│
    │█ █ █ █ █ █ █ █ │ │▀▄▀▄▀▄▀▄▀▄▀▄▀▄▀▄│
    │█ █ █ █ █ █ █ █ │ │▀▄▀▄▀▄▀▄▀▄▀▄▀▄▀▄│
    │█ █ █ █ █ █ █ █ │ │▀▄▀▄▀▄▀▄▀▄▀▄▀▄▀▄│
    └────────────────┘ └────────────────┘

2 changes: 1 breaking, 1 visible, 0 with no impact

"#]]
        .raw()
    );
    assert_data_eq!(
        sandbox.run("diff old.json new.json --format markdown").stdout,
        str![[r#"
### patvox: 2 changes: 1 breaking, 1 visible, 0 with no impact

In new.json

| Impact | Change | Item | Detail |
|---|---|---|---|
| **breaking** | removed | a\|&lt;b>\*@&#8288;c\\n\\u{1b} | it was 4x4 at scale 3 |
| visible | image-changed | bars | 4x4 at scale 3; 8 of 16 cells changed (50.0%) |

"#]]
        .raw()
    );
    let report = sandbox.run("diff old.json new.json --format json").json();
    assert_eq!(
        (&report["changes"][0]["item"], &report["summary"]["breaking"]),
        (&json!("a|<b>*@c\n\u{1b}"), &json!(1))
    );
}

#[test]
fn a_record_changes_by_its_patterns_and_faults_and_not_by_who_wears_them() {
    let worn = |colour: Value| json!({"name": "bars", "patternData": STRIPES, "colorPalette": {"name": "a", "primaryColor": colour, "secondaryColor": "#fff"}});
    let [red, blue, broken] = [json!("#f00"), json!("#00f"), json!(5)].map(worn);
    assert_eq!(changes(&json!([red, blue]), &json!([blue, red, red])), [""; 0]);
    assert_eq!(changes(&json!([red]), &json!([red, broken])), ["breaking new-finding bars"]);
    assert_eq!(
        changes(&json!([{"patternData": STRIPES}]), &json!([red])),
        ["none metadata-changed bars"]
    );
}

#[test]
fn quiet_losses_are_not_missed() {
    let with = |sections: Value| merged(catalogue(&[("bars", STRIPES, json!({}))]), &sections);
    for (old, new, expected) in [
        (
            json!({"flag": {"layers": {"a": {}, "b": {}}}}),
            json!({"flag": {"layers": {"a": {}}}}),
            "visible section-changed flag/layers",
        ),
        (json!({"hats": ["a", "b"]}), json!({"hats": ["a"]}), "visible section-changed hats"),
        (json!({"role_groups": {"donor": ["1"]}}), json!({}), "visible access-changed role_groups"),
    ] {
        assert_eq!(changes(&with(old), &with(new)), [expected]);
    }
    let old = catalogue(&[("bars", STRIPES, json!({}))]);
    assert_eq!(
        changes(&old, &json!({"patterns": {"moved": old["patterns"]["bars"]}}))[0],
        "breaking renamed bars"
    );
}

#[test]
fn a_colour_that_is_only_spelled_differently_has_no_impact() {
    let (old, mut new) = (bars(json!({})), bars(json!({})));
    new["colorPalettes"]["ink"]["secondaryColor"] = json!("#FFFFFF");
    assert_eq!(changes(&old, &new), ["none re-encoded ink"]);
}

#[test]
fn layers_are_compared_by_colour_whatever_else_changes() {
    let with = |palette: [&str; 3], name, [shown, hidden]: [u8; 2]| {
        let layers = [(name, true, shown), ("b", false, hidden)].map(|(name, visible, index)| json!({"name": name, "visible": visible, "voxels": [[0, 0, 0, index]]}));
        document(json!({"palette": palette, "frames": [{"layers": layers}]}))
    };
    let [black, red, blue] = ["#000000", "#ff0000", "#0000ff"];
    let old = with([black, red, blue], "a", [1, 2]);
    assert_eq!(changes(&old, &with([black, blue, red], "a", [2, 1])), ["none re-encoded"]);
    assert_eq!(
        changes(&old, &with([black, red, red], "a", [1, 2])),
        ["none re-encoded", "none metadata-changed"]
    );
    assert_eq!(
        changes(&old, &with([black, red, blue], "c", [2, 2])),
        ["visible image-changed", "visible metadata-changed"]
    );
}

#[test]
fn a_palette_that_goes_is_breaking_even_if_the_offers_repeat_a_name() {
    for (old, new) in
        [(&["ink", "sea"][..], &["ink", "ink"][..]), (&["ink", "ink", "sea"], &["ink"])]
    {
        assert_eq!(changes(&offers(old), &offers(new))[0], "breaking palette-removed bars");
    }
}

#[test]
fn whatever_changes_in_a_section_that_is_not_known_is_visible() {
    let pack = |price, note| json!({"a": {"items": [{"id": 1, "priceHard": price, "note": note}]}});
    for (old, new) in [
        (json!([{"id": 1}, {"id": 2}]), json!([{"id": 1}, {"id": 3}])),
        (json!([{"url": "a"}]), json!([{"url": "a"}, {"url": "b"}])),
        (json!([{"id": 1, "priceSoft": 5}]), json!([{"id": 1, "priceSoft": 6}])),
        (json!([{"id": 1, "url": "a"}]), json!([{"id": 1, "url": "b"}])),
        (pack(5, "a"), pack(6, "a")),
        (pack(5, "a"), pack(5, "b")),
    ] {
        let [old, new] = [old, new].map(|packs| json!({"patterns": {}, "hats": packs}));
        assert_eq!(changes(&old, &new), ["visible section-changed hats"], "{new}");
    }
}

#[test]
fn a_key_that_is_not_the_name_is_breaking_even_if_the_shape_changes_too() {
    let old = json!({"patterns": {STRIPES: {"name": "bars"}}});
    let new = json!({"patterns": {"rods": {"name": "bars", "pattern": STRIPES, "product": null}}});
    assert_eq!(changes(&old, &new)[0], "breaking renamed bars");
}

#[test]
fn a_new_value_under_a_key_that_is_not_known_is_visible() {
    let glowing = |glow: u8| document(json!({"glow": glow}));
    assert_eq!(changes(&glowing(1), &glowing(2)), ["visible metadata-changed"]);
    assert_eq!(changes(&glowing(1), &glowing(1)), [""; 0]);
}

#[test]
fn two_folders_are_compared_with_what_git_ignores_and_what_may_be_an_asset() {
    let sandbox = Sandbox::new();
    sandbox.write("a/kept.txt", STRIPES).write("b/kept.txt", STRIPES);
    sandbox.write(".gitignore", "*.pattern").commit("2026-01-01", "start");
    sandbox.write("a/slip.txt", "AHEYAAAYGDw8fn7%_35-PDwYGA");
    assert_eq!(
        ["any", "breaking"].map(|at| sandbox.run(&format!("diff a b --fail-on {at}")).code),
        [1, 0]
    );
    assert_eq!(sandbox.write("a/lost.pattern", STRIPES).run("diff a b").code, 1);
}
