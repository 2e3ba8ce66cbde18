//! The fields that `show` prints say what the blueprint's JSON does.

use patvox::Asset;
use patvox::check::Content;
use patvox::draw::{self, listing};
use patvox_codec::blueprint::Blueprint;
use serde_json::Value;

use super::messages::quoted;
use crate::reference::json::{given, integer, items, members};

fn numbers(list: &Value) -> Vec<String> {
    items(list).iter().filter_map(integer).map(|number| number.to_string()).collect()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// What a clip or a state plays.
fn plays(player: &Value) -> String {
    let own = numbers(&player["frames"]);
    let order = items(&player["order"]).iter().filter_map(integer);
    let steps = given(player, "order")
        .map_or(own.clone(), |_| order.map(|at| own[at as usize].clone()).collect());
    format!("{} {};", if steps.len() == 1 { "frame" } else { "frames" }, steps.join(" "))
}

fn leads(action: &Value) -> String {
    if action["kind"] == "goto" {
        format!("to {}", quoted(text(&action["state"])))
    } else {
        "to the next".into()
    }
}

/// The label of each field, and what it must say.
fn expected(root: &Value, width: usize) -> Vec<(&'static str, Vec<String>)> {
    let (behavior, mut all) = (&root["behavior"], Vec::new());
    let floor = |cells| {
        Vec::from_iter(numbers(cells).chunks(width.div_ceil(32)).map(|row| row.join(" ")))
            .join(" / ")
    };
    for clip in items(&behavior["clips"]) {
        let ending = match integer(&clip["repeat"]) {
            Some(times) => format!("plays {times} time"),
            None => if clip["loop"] == false { "plays once" } else { "loops" }.into(),
        };
        let mut parts = vec![format!("{}: {} {ending}", text(&clip["name"]), plays(clip))];
        parts.extend((clip["whileMoving"] == true).then(|| "while moving".into()));
        parts.extend(clip["command"].as_str().map(|command| format!("command {command}")));
        all.push(("clip", parts));
    }
    all.extend(behavior["use"].as_str().map(|way| ("use", vec![way.to_owned()])));
    for state in items(&behavior["states"]) {
        let clip = items(&behavior["clips"]).iter().find(|clip| clip["name"] == state["clip"]);
        let mut parts = vec![format!("{}: {}", text(&state["name"]), plays(clip.unwrap_or(state)))];
        parts.push(match text(&state["then"]["kind"]) {
            _ if clip.is_some() => state["onEnd"]
                .as_str()
                .map_or("clip ".into(), |it| format!("then to {}", quoted(it))),
            "goto" => format!("then {}", leads(&state["then"])),
            "hold" => "holds".into(),
            _ => "loops".into(),
        });
        parts.extend(
            members(&state["on"]).map(|(key, action)| format!("on {key} {}", leads(action))),
        );
        parts.extend(given(state, "walk").map(|cells| format!("walk cells {}", floor(cells))));
        all.push(("state", parts));
    }
    all.extend(
        items(&behavior["interactions"])
            .iter()
            .map(|it| ("in any state", vec![leads(&it["action"])])),
    );
    all.extend(given(behavior, "footprint").map(|it| ("walk cells", vec![floor(&it["cells"])])));
    for bone in items(&root["skeleton"]["bones"]) {
        let name = if bone["name"] == bone["id"] {
            ":".into()
        } else {
            format!(" {}", quoted(text(&bone["name"])))
        };
        let place =
            bone["parent_id"].as_str().map_or("a root".into(), |id| format!("on {}", quoted(id)));
        all.push(("bone", vec![text(&bone["id"]).to_owned() + &name, place]));
    }
    all
}

pub fn blueprint(Blueprint { details, geometry }: &Blueprint, root: &Value) {
    let (found, expected) =
        (listing::listing(details, geometry.size()), expected(root, geometry.size().sides()[0]));
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    for ((label, said), (expected_label, parts)) in found.iter().zip(expected) {
        assert!(
            *label == expected_label && parts.iter().all(|part| said.contains(part)),
            "{said:?} lacks one of {parts:?}"
        );
    }
}

/// The fields of any row that has a picture repeat its figures.
pub fn fields(row: &Asset, content: &Content) {
    let found = draw::fields(row, Some(content));
    let field =
        |wanted| found.iter().find(|(label, _)| *label == wanted).map(|(_, value)| value.clone());
    match content {
        Content::Pattern(content) => {
            let pattern = content.decoded.as_ref().map(|decoded| &decoded.pattern);
            let tiles = pattern.map(|it| [it.width(), it.height()].map(|side| side << it.scale()));
            assert_eq!(
                field("repeat"),
                tiles.map(|[across, down]| format!("{across}x{down} tiles"))
            );
        }
        Content::Blueprint { geometry, .. } => {
            let [x, y, z] = geometry.size().sides();
            assert_eq!(field("size"), Some(format!("{x}x{y}x{z}")));
            assert_eq!(field("colours"), Some(geometry.palette().len().to_string()));
            assert_eq!(field("layers").is_some(), !geometry.frames()[0].layers().is_empty());
        }
        _ => {}
    }
    let tenths = row.facts.budget_used_pct.map(|used| used.tenths);
    assert_eq!(field("budget"), tenths.map(|tenths| format!("{:.1}%", f64::from(tenths) / 10.0)));
    assert_eq!(
        field("decodes").as_deref(),
        row.checks.decodes.map(|holds| if holds { "yes" } else { "no" })
    );
}
