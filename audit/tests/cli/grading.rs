//! How `patvox diff` grades the shop's entries and a blueprint's metadata.

use serde_json::{Value, json};

use crate::diff::changes_in;
use crate::support::{Sandbox, corpus};

/// The changes that come of putting `value` at `pointer` in a sample, or of removing what is there.
fn edited(sample: &str, pointer: &str, value: Option<Value>, columns: &str) -> Vec<String> {
    let old: Value = serde_json::from_slice(&corpus(&format!("samples/{sample}"))).unwrap();
    let (mut new, (parent, key)) = (old.clone(), pointer.rsplit_once('/').unwrap());
    match (new.pointer_mut(parent).unwrap(), value) {
        (Value::Array(items), Some(value)) => items[key.parse::<usize>().unwrap()] = value,
        (object, Some(value)) => object[key] = value,
        (object, None) => drop(object.as_object_mut().unwrap().remove(key).unwrap()),
    }
    changes_in(
        Sandbox::new().write_json("old.json", &old).write_json("new.json", &new),
        "old.json new.json",
        columns,
    )
}

#[test]
fn each_field_of_the_shop_has_its_meaning() {
    for (pointer, value, expected) in [
        ("/crowns/ivy", None, &["breaking removed crowns/ivy"][..]),
        ("/currencyPacks/sea_chest", None, &["visible removed currencyPacks/sea_chest"]),
        ("/skins/sandstone/url", Some(json!("b.png")), &["visible image-changed skins/sandstone"]),
        ("/crowns/ivy/priceHard", Some(json!(1)), &["visible access-changed crowns/ivy"]),
        ("/crowns/ivy/needs", Some(json!("wins")), &["visible metadata-changed crowns/ivy"]),
        ("/crowns/ivy/artist", Some(json!("us")), &["none metadata-changed crowns/ivy"]),
        ("/patterns/anchors/product/priceId", Some(json!("x")), &["none metadata-changed anchors"]),
        ("/lobbyQueue/priceHard", Some(json!(1)), &["visible access-changed lobbyQueue"]),
        (
            "/effects/nukeExplosion/cinders/attributes/colors",
            Some(json!(["#ff9f43", "#5c1a1b"])),
            &["visible image-changed effects/nukeExplosion/cinders"],
        ),
        // The bundle is written as before, but what it refers to has gone.
        (
            "/flags/lighthouse",
            None,
            &["breaking removed flags/lighthouse", "none new-finding packs/shore_leave"],
        ),
    ] {
        assert_eq!(
            edited("patterns/cosmetics.json", pointer, value, "impact change item"),
            expected
        );
    }
}

#[test]
fn a_blueprints_losses_are_breaking_and_its_behaviour_is_told_in_words() {
    let (robot, chest) = ("blueprints/robot.json", "blueprints/treasure-chest.json");
    for (sample, pointer, value, expected) in [
        (robot, "/zones", None, "breaking authoring-lost its zones are gone"),
        (
            robot,
            "/behavior/clips/2/command",
            None,
            r#"breaking behavior-changed the command "wave" is gone"#,
        ),
        (
            robot,
            "/skeleton/bones/0/length",
            Some(json!(77)),
            "none metadata-changed skeleton.bones.0.length",
        ),
        (
            chest,
            "/item_type",
            Some(json!("seat")),
            "breaking metadata-changed item_type: solid -> seat",
        ),
        (
            chest,
            "/behavior/who",
            Some(json!("owner")),
            "visible behavior-changed the item now can be used only by its owner",
        ),
    ] {
        let changes = edited(sample, pointer, value, "impact change detail");
        assert!(changes.len() == 1 && changes[0].starts_with(expected), "{changes:?}");
    }
}

#[test]
fn a_new_fault_is_not_hidden_by_one_that_is_mended_and_says_where_it_is() {
    let with = |fields: &str| {
        format!(
            "{{\"patterns\": {{\"a\": {{\"name\": \"a\", \"pattern\": \"ABMIVVU\", \"product\": null,\n{fields}}}}}}}"
        )
    };
    let sandbox = Sandbox::new();
    sandbox
        .write("a.json", with(r#""artist": 1, "priceHard": 1"#))
        .write("b.json", with(r#""artist": "x", "priceHard": "1""#));
    let changes = changes_in(&sandbox, "a.json b.json", "impact change detail");
    assert!(
        changes[0].starts_with("breaking new-finding")
            && changes[0].ends_with("at line 2, column 29"),
        "{changes:?}"
    );
}

#[test]
fn the_part_of_a_long_value_that_changed_is_shown() {
    let url = |file: &str| format!("https://example.org/{}/{file}.png", "long/".repeat(50));
    let flag = |file| json!({"patterns": {}, "flags": {"a": {"name": "a", "product": null, "url": url(file)}}});
    let printed = Sandbox::new()
        .write_json("a.json", &flag("old"))
        .write_json("b.json", &flag("new"))
        .run("diff a.json b.json")
        .stdout;
    assert!(printed.contains("/old.png -> ...") && printed.contains("/new.png"), "{printed}");
}

#[test]
fn a_waived_change_stays_in_the_report_until_its_waiver_expires() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "bars ABMIVVU\nchecks ABMIpaU").write("b.txt", "checks ABMIpaU");
    for (expires, code, reason) in [("2999-01-01", 0, "Unsold."), ("2020-01-01", 1, "")] {
        sandbox.write("patvox.toml", format!("[[waivers]]\nchange = 'removed'\nitem = 'bars'\nreason = 'Unsold.'\nexpires = {expires}"));
        let run = sandbox.run("diff a.txt b.txt --out out");
        assert_eq!((run.code, run.stdout.contains("expired")), (code, code == 1));
        assert_eq!(
            sandbox.columns("changes", "impact waived"),
            [format!("breaking {reason}").trim()]
        );
    }
}

#[test]
fn what_is_staged_is_compared_with_the_last_commit_if_there_is_one() {
    let (sandbox, day) = (Sandbox::new(), "2026-01-01");
    sandbox.git(&["init", "-q"], day);
    assert_eq!(sandbox.run("diff --staged").stdout, "no changes\n");
    sandbox.write("a.txt", "bars ABMIVVU\nchecks ABMIpaU").commit(day, "start");
    assert_eq!(sandbox.write("a.txt", "bars ABMIVVU").run("diff --staged").code, 0);
    sandbox.git(&["add", "a.txt"], day);
    let run = sandbox.run("diff --staged --format github");
    assert!(
        run.code == 1 && run.stdout.starts_with("::error file=a.txt,title=removed::checks: "),
        "{}",
        run.stdout
    );
}
