//! A baseline excuses the findings that it has, however the file is formatted, and no others.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::generate::Hostile;
use crate::oracle::desk::{CONFIG, Desk};
use crate::oracle::rows::short_digest;
use crate::reference::json::items;

/// Each finding of a JSON report, with its asset's `path` and `item`.
pub fn findings(report: &Value) -> Vec<Value> {
    let of = |asset: &Value| {
        let mut findings = items(&asset["findings"]).to_vec();
        for finding in &mut findings {
            (finding["path"], finding["item"]) = (asset["path"].clone(), asset["item"].clone());
        }
        findings
    };
    items(&report["assets"]).iter().flat_map(of).collect()
}

/// `earlier` is the report of the second version at `name`, whose tables are in `out`.
pub fn excuses(
    desk: &Desk,
    name: &str,
    Hostile { versions, waived, .. }: &Hostile,
    earlier: &Value,
) {
    let earlier = findings(earlier);
    have_the_files_key(&earlier, &versions[1]);
    let open = earlier.iter().filter(|finding| finding["waived"].is_null()).count();
    let against = |text: &str, baseline| {
        desk.json(&["audit", &desk.write(name, text), "--baseline", &desk.path(baseline)])
    };
    let compact = versions[1].parse::<Value>().expect("each version is JSON").to_string();
    desk.write("first-release/findings.csv", without_fingerprints(&earlier));
    for (text, baseline) in
        [(&versions[1], "out"), (&compact, "out"), (&versions[1], "first-release")]
    {
        let (passed, report) = against(text, baseline);
        assert_eq!(
            report["summary"]["baseline"],
            json!({ "new": 0, "known": open, "fixed": 0 }),
            "{baseline}"
        );
        assert!(passed && findings(&report).iter().all(|finding| finding["baseline"] == "known"));
    }

    // What was waived is new without its waiver, and neither new nor fixed with its rule off.
    let config = desk.read(CONFIG);
    for (other, new) in
        [(String::new(), earlier.len() - open), (format!("rules.{waived} = 'off'"), 0)]
    {
        desk.write(CONFIG, other);
        let movement = &against(&versions[1], "out").1["summary"]["baseline"];
        assert_eq!(*movement, json!({ "new": new, "known": open, "fixed": 0 }));
    }
    desk.write(CONFIG, config);

    let (passed, report) = against(&versions[0], "out");
    let (now, trees) = (
        findings(&report),
        versions.each_ref().map(|text| text.parse::<Value>().unwrap_or_default()),
    );
    let is_alike =
        |one: &Value, other: &Value| ["item", "rule"].iter().all(|key| one[key] == other[key]);
    let value =
        |side: usize, finding: &Value| trees[side].pointer(finding["pointer"].as_str()?).cloned();
    for finding in now.iter().filter(|finding| finding["count"] == 1) {
        let mut alike = earlier.iter().filter(|old| is_alike(old, finding));
        let is_wrong_string = value(0, finding).is_some_and(|it| it.is_string());
        if alike.clone().all(|old| {
            is_wrong_string
                && old["count"] == 1
                && value(1, old) != value(0, finding)
                && is_of_a_pattern(old)
        }) {
            assert_eq!(finding["baseline"], "new", "{finding}");
        } else if alike.any(|old| {
            value(1, old) == value(0, finding)
                && ["pointer", "message"].iter().all(|key| old[key] == finding[key])
        }) {
            assert_eq!(finding["baseline"], "known", "{finding}");
        }
    }
    let counts = |word: &str| {
        now.iter()
            .filter(move |it| it["baseline"] == word && it["waived"].is_null())
            .cloned()
            .collect::<Vec<_>>()
    };
    let movement = &report["summary"]["baseline"];
    assert_eq!(
        [&movement["new"], &movement["known"]],
        [&json!(counts("new").len()), &json!(counts("known").len())]
    );
    assert_eq!(passed, counts("new").iter().all(|finding| finding["severity"] != "error"));
    let gone =
        earlier.iter().filter(|old| !now.iter().any(|finding| is_alike(old, finding))).count();
    let still_there = now.iter().filter(|finding| finding["baseline"] == "known").count();
    let fixed = movement["fixed"].as_u64().unwrap_or_default() as usize;
    // A name such as `a;'=b` reads back from its cell as another file's.
    if patvox_output::unguarded(name) != name {
        return;
    }
    assert!(
        (gone..=earlier.len() - still_there).contains(&fixed),
        "{fixed} are fixed, and {gone} gone"
    );
    let (passed, report) = against(r#"{"patternData": "ABMIVVU"}"#, "out");
    assert!(passed && report["summary"]["baseline"]["fixed"] == earlier.len(), "{report}");
}

/// Only 16 places of a finding have fingerprints. It is new if it has more places than it had.
pub fn counts_the_rest(desk: &Desk, [was, is]: [usize; 2]) {
    let write = |faults: usize| {
        let voxels = Vec::from_iter((1..=faults).map(|z| [0, 0, z, 0]));
        let document = json!({
            "format": "eggox-blueprint", "version": 1, "display_name": "a", "item_type": "bed",
            "size": { "x": 1, "y": 1, "z": 1 }, "palette": ["#000000"], "rotations": 4,
            "frames": [{ "voxels": voxels }],
        });
        desk.write("strays.json", document.to_string())
    };
    desk.run(&["audit", &write(was), "--out", &desk.path("strays")]);
    let (passed, printed) = desk.run(&["audit", &write(is), "--baseline", &desk.path("strays")]);
    assert_eq!(passed, is <= was, "{printed}");
}

/// A fingerprint is the digest of its fault, with one of the file's path laid over it.
fn have_the_files_key(findings: &[Value], text: &str) {
    let tree = text.parse::<Value>().unwrap_or_default();
    let keys =
        BTreeSet::from_iter(findings.iter().filter(|it| is_of_a_pattern(it)).map(|finding| {
            let [rule, item, pointer, hex] = ["rule", "item", "pointer", "fingerprint"]
                .map(|key| finding[key].as_str().unwrap_or_default());
            let pattern = tree.pointer(pointer).and_then(Value::as_str).unwrap_or_default();
            u64::from_str_radix(hex, 16).expect("it is hex")
                ^ short_digest(&[rule, "", item, "", pattern])
        }));
    assert!(keys.len() <= 1 && !keys.contains(&0), "{keys:x?}");
}

fn is_of_a_pattern(finding: &Value) -> bool {
    finding["rule"].as_str().is_some_and(|rule| rule.starts_with("pattern-"))
}

/// The columns of release 0.1.0 that a baseline reads.
fn without_fingerprints(findings: &[Value]) -> Vec<u8> {
    const COLUMNS: [&str; 5] = ["path", "item", "rule", "pointer", "count"];
    let cell = |value: &Value| {
        value.as_str().map_or_else(|| value.to_string().replace("null", ""), str::to_owned)
    };
    let rows = findings.iter().map(|finding| COLUMNS.map(|key| cell(&finding[key])));
    let mut table = csv::Writer::from_writer(Vec::new());
    for row in [COLUMNS.map(str::to_owned)].into_iter().chain(rows) {
        table.write_record(row).expect("memory takes any write");
    }
    table.into_inner().expect("memory takes any write")
}
