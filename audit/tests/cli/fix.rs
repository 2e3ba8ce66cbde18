//! `patvox fix`.

use patvox_codec::Encoding;
use patvox_codec::blueprint;
use serde_json::json;
use snapbox::{IntoData, assert_data_eq, str};

use crate::support::{Sandbox, corpus, document};

/// Fixes a file twice, and returns the first run's exit status and output, and the file.
fn fixed(name: &str, contents: impl AsRef<[u8]>) -> (i32, String, Vec<u8>) {
    let sandbox = Sandbox::new();
    sandbox.write(name, &contents).run(&format!("fix {name}"));
    assert_eq!(sandbox.read(name), contents.as_ref(), "a preview writes nothing");
    let (run, once) = (sandbox.run(&format!("fix --write {name}")), sandbox.read(name));
    assert!(sandbox.run(&format!("fix --write {name}")).stdout.contains("nothing to fix"));
    assert_eq!(sandbox.read(name), once, "fixing twice changes nothing");
    (run.code, run.stdout, once)
}

#[test]
fn a_preview_says_what_it_would_do_and_what_it_would_not() {
    let sandbox = Sandbox::new();
    let run = sandbox
        .write("a.txt", "padded ABMIVVU=\nslack ABMIDw8A\nwrapped ABMIpaX_\ncut ABMIVQ\n")
        .run("fix a.txt");
    assert_eq!(run.code, 1);
    assert_data_eq!(run.stdout, str![[r#"
a.txt: would fix padded: rewrite as unpadded base64url
a.txt: would fix slack: drop the slack, which is all zero
a.txt: left alone wrapped: its slack is not zero, and may be the rest of the picture
a.txt:4:5: error[pattern-truncated-payload] cut: the bitmap has 1 byte; 4x4 needs 2, so the string may have been cut short
  | cut ABMIVQ
  |     ^^^^^^
--write would make 2 changes in 1 file; 1 left alone; 1 error to mend by hand

"#]].raw());
}

#[test]
fn only_the_bytes_of_the_value_change() {
    let layout = |[key, value, link]: [&str; 3]| {
        [
            (
                "keyed.json",
                format!(
                    "{{ \"z\":1.50,\r\n\t\"patterns\" : {{\"{key}\":{{\"name\":\"\\u0061\"}}}} }}"
                ),
            ),
            ("record.json", format!("[{{\"patternData\":   \"{value}\", \"é\": 1e3}}]\n\n")),
            ("list.txt", format!("# é\r\n  a,https://example.org/#{link}?primary=ffffff  \r\n")),
        ]
    };
    for ((name, before), (_, after)) in layout(["AAAA\\/Q==", "ABMIVVV", "ABMIVVUA"])
        .into_iter()
        .zip(layout(["AAAADQ", "ABMIVVU", "ABMIVVU"]))
    {
        let (code, _, bytes) = fixed(name, before);
        assert_eq!((code, String::from_utf8(bytes).unwrap()), (0, after));
    }
}

#[test]
fn a_list_keeps_its_encoding_and_a_blueprint_becomes_plain_utf8() {
    let text = document(json!({"display_name": "Café"})).to_string();
    for encoding in [Encoding::Utf8Bom, Encoding::Utf16Le, Encoding::Utf16Be] {
        assert_eq!(
            fixed("a.txt", encoding.encode("é ABMIVVU=\r\n")).2,
            encoding.encode("é ABMIVVU\r\n")
        );
        assert_eq!(fixed("a.json", encoding.encode(&text)).2, text.as_bytes());
    }
}

#[test]
fn a_source_is_made_canonical_alone_or_in_a_payload() {
    for case in ["source-split-runs/trips-in-a-layer.bin", "source-split-runs/trips-254-then-2.bin"]
    {
        let split = corpus(&format!("rules/{case}"));
        let geometry = blueprint::read_source(&split).geometry.unwrap();
        assert_eq!(fixed("a.bin", &split).2, geometry.to_source());
    }
    let payload = |source: &str| {
        format!(
            "{{\"voxel_source_b64\": \"{source}\",\n\"display_name\": \"a\", \"item_type\": \"bed\"}}"
        )
    };
    // One empty cell that lasts 0 ms.
    let (code, printed, bytes) = fixed("a.json", payload("AwABAAEAAQABAAAAAAQBAAAAAAACAAAAAQA="));
    assert_eq!((code, bytes), (0, payload("AwABAAEAAQABAAAAAAQBAGQAAAACAAAAAQA=").into_bytes()));
    assert!(printed.contains("legacy duration"));
}

#[test]
fn spare_bits_are_zeroed_in_every_grid() {
    let with = |grid: &str| {
        let layer = json!({"name": "", "visible": true, "voxels_b64": grid});
        document(json!({"frames": [{"voxels_b64": grid}, {"layers": [layer, layer]}]})).to_string()
    };
    let (code, _, bytes) = fixed("a.json", with("AQAAAAAAAAF="));
    assert_eq!((code, String::from_utf8(bytes).unwrap()), (0, with("AQAAAAAAAAE=")));
}

#[test]
fn what_would_take_a_guess_is_left_alone_with_the_reason() {
    let keyed = |keys: [&str; 2]| {
        format!(
            r#"{{"patterns": {{"{}": {{"name": "a"}}, "{}": {{"name": "b"}}}}}}"#,
            keys[0], keys[1]
        )
    };
    for (name, contents, reason) in [
        ("a.txt", b"ABMIVVX_".to_vec(), "its slack is not zero"),
        ("a.txt", b"AAAAUQAAAAAAAAAAAAAAAAAAAAA".to_vec(), "fits 2x66"),
        ("a.txt", b"caf\xe9 ABMIVVU=".to_vec(), "not valid text"),
        (
            "a.bin",
            corpus("rules/source-composite/trips-voxel-in-no-layer.bin"),
            "disagrees with its layers",
        ),
        ("a.json", keyed(["ABMIVVU", "ABMIVVU="]).into_bytes(), "the key of another entry"),
        ("a.json", keyed(["ABMIVVV", "ABMIVVU="]).into_bytes(), "the key of another entry"),
        ("a.json", keyed(["ABMIVVU=", "ABMIVVU="]).into_bytes(), "repeats a key"),
    ] {
        let (_, printed, bytes) = fixed(name, &contents);
        assert!(bytes == contents && printed.contains(reason), "{printed}");
    }
}

#[test]
fn a_waived_fault_is_not_mended() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "patvox.toml",
        "[[waivers]]\nrule = \"pattern-slack\"\nitem = \"kept\"\nreason = \"a cache key\"",
    );
    sandbox.write("a.txt", "kept ABMIVVUA\nother ABMIDw8A").run("fix --write .");
    assert_eq!(sandbox.read("a.txt"), b"kept ABMIVVUA\nother ABMIDw8");
}

#[test]
fn a_rule_that_is_off_is_not_mended_along_with_another() {
    let sandbox = Sandbox::new();
    let run = sandbox
        .write("patvox.toml", "[rules]\npattern-slack = \"off\"")
        .write("a.txt", "ABMIVVUAAB")
        .run("fix --write a.txt");
    assert!(run.stdout.contains("turns off") && sandbox.read("a.txt") == b"ABMIVVUAAB");
}

#[test]
fn base64_zeros_met_in_a_walk_are_not_taken_for_a_pattern_to_mend() {
    let (sandbox, notes) = (Sandbox::new(), "iv AAAAAAAAAAAAAAAAAAAAAA==");
    sandbox
        .write("notes.txt", notes)
        .write("links.txt", "[bars](https://example.org/#ABMIVVV)")
        .run("fix --write .");
    assert_eq!(sandbox.read("notes.txt"), notes.as_bytes());
    assert_eq!(sandbox.read("links.txt"), b"[bars](https://example.org/#ABMIVVU)");
    assert_eq!(sandbox.run("audit links.txt").code, 0);
}
