//! Files as people really save them give the same result as clean ones.

use patvox_codec::Encoding;
use serde_json::json;

use crate::support::{STRIPES, Sandbox, catalogue, corpus, document};

/// The status and digest of each asset, and the rules that are broken.
fn verdict(name: &str, bytes: &[u8]) -> (Vec<String>, Vec<String>) {
    let sandbox = Sandbox::new();
    sandbox.write(name, bytes).run("audit . --out out");
    (sandbox.columns("assets", "item sha256"), sandbox.columns("findings", "rule"))
}

#[test]
fn marks_utf16_and_line_ends_change_no_digest() {
    for (sample, marked, wide) in [
        ("patterns/shortlist.txt", None, None),
        ("patterns/game-record.json", None, None),
        ("patterns/cosmetics.json", None, Some("json-encoding")),
        ("blueprints/kitchen-chair.json", Some("json-encoding"), Some("json-encoding")),
    ] {
        let text = String::from_utf8(corpus(&format!("samples/{sample}"))).unwrap();
        let (assets, _) = verdict(sample, text.as_bytes());
        for (bytes, finding) in [
            (text.replace('\n', "\r\n").into_bytes(), None),
            (text.replace('\n', "\r").into_bytes(), None),
            (Encoding::Utf8Bom.encode(&text), marked),
            (Encoding::Utf16Le.encode(&text), wide),
            (Encoding::Utf16Be.encode(&text), wide),
        ] {
            assert_eq!(
                verdict(sample, &bytes),
                (assets.clone(), Vec::from_iter(finding.map(str::to_owned))),
                "{sample}"
            );
        }
    }
}

#[test]
fn a_label_in_a_legacy_code_page_does_not_spoil_its_pattern() {
    assert_eq!(verdict("a.txt", b"caf\xe9 ABMIVVU\n").1, [""; 0]);
}

#[test]
fn a_spreadsheet_export_reads_as_its_rows() {
    let export = "\u{feff}Name;Pattern;\r\n\"two words\";\"ABMIVVU\";\r\n;;\r\n";
    assert_eq!(verdict("a.txt", export.as_bytes()), verdict("a.txt", b"two words ABMIVVU"));
}

#[test]
fn spoilt_json_is_told_what_spoils_it() {
    let record = format!("{{\n\"patternData\": \"{STRIPES}\"\n}}");
    for (name, text, cause) in [
        ("a.json", format!("// mine\n{record}"), "comments"),
        ("a", format!("```json\n{record}\n```"), "Markdown fence"),
        ("a.json", "<html>502</html>".to_owned(), "error page"),
        ("a.json", "[NaN]".to_owned(), "NaN"),
        ("a.json", "[True]".to_owned(), "lower case"),
    ] {
        let printed = Sandbox::new().write(name, text).run(&format!("audit {name}")).stdout;
        assert!(printed.contains("error[json-syntax]") && printed.contains(cause), "{printed}");
    }
}

#[test]
fn a_blueprint_is_recognised_whatever_key_comes_first() {
    let text = document(json!({})).to_string().replacen('{', r#"{"$schema": "x", "#, 1);
    assert_eq!(verdict("a.json", text.as_bytes()).1, ["blueprint-unknown-key"]);
}

#[test]
fn an_exported_cosmetic_is_a_record_and_not_the_earliest_catalogue() {
    let export = json!({"pattern": {"name": "bars", "patternData": STRIPES}});
    let (assets, findings) = verdict("a.json", export.to_string().as_bytes());
    assert!(assets.len() == 1 && assets[0].starts_with("bars ") && findings.is_empty());
}

#[test]
fn standard_input_is_identified_by_its_first_bytes() {
    let sandbox = Sandbox::new();
    for (input, kind) in [
        (STRIPES.into(), "pattern"),
        (catalogue(&[]).to_string().into_bytes(), "catalogue"),
        (document(json!({})).to_string().into_bytes(), "document"),
        (corpus("samples/blueprints/fountain.bin"), "source"),
    ] {
        assert_eq!(sandbox.pipe("audit - --out out", &input).code, 0);
        assert_eq!(sandbox.columns("assets", "path kind"), [format!("- {kind}")]);
    }
    assert_eq!(sandbox.pipe("audit -", b"").code, 1, "an empty download must not pass");
}

#[test]
fn voxels_inside_metadata_stay_part_of_it() {
    let zones = json!({"zones": [], "voxels": vec![[0, 0, 0, 1]; 30_000]});
    assert_eq!(
        verdict("a.json", document(json!({"zones": zones})).to_string().as_bytes()).1,
        ["budget-metadata"]
    );
}

#[test]
fn a_syntax_error_after_the_rows_is_placed_in_the_real_text() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.json", "{\"frames\": [{\"voxels\": [\n[0, 0, 0, 1],\n[1, 0, 0, 1]\n]}] oops}")
        .run("audit a.json --out out");
    assert_eq!(sandbox.columns("findings", "rule line column"), ["json-syntax 4 5"]);
}

#[test]
fn a_grid_is_found_wherever_its_key_falls_among_the_pieces_of_a_large_file() {
    let text =
        document(json!({"frames": [{"voxels_b64": "AQAAAAIAAAA="}, {"voxels": [[0, 0, 0, 1]]}]}))
            .to_string();
    let audit = |text: &str| patvox_codec::blueprint::read_json(text.as_bytes()).into_blueprint();
    let key = text.find("\"voxels").unwrap();
    for before_boundary in 0..50 {
        let padded = " ".repeat((256 << 10) - key - before_boundary) + &text;
        assert_eq!(audit(&padded).unwrap(), audit(&text).unwrap());
    }
    let tangled = audit(r#"{"frames": [{"voxels_b64": "voxels": [[0, 0, 0, 1]]}]}"#).unwrap_err();
    assert_eq!(
        (tangled[0].rule.id, tangled[0].location.span.clone()),
        ("json-syntax", Some(35..35))
    );
}
