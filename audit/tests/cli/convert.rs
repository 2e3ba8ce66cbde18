//! `patvox convert`.

use serde_json::json;

use crate::support::{STRIPES, Sandbox, corpus, document};

#[test]
fn a_blueprint_is_the_same_after_every_container() {
    let sandbox = Sandbox::new();
    sandbox.write("robot.json", corpus("samples/blueprints/robot.json"));
    for step in [
        "robot.json --to payload -o p.json",
        "p.json --to document -o d.json",
        "d.json --to source -o s.bin",
    ] {
        assert_eq!(sandbox.run(&format!("convert {step}")).code, 0);
    }
    assert_eq!(sandbox.run("diff robot.json d.json").stdout, "no changes\n");
    assert_eq!(
        sandbox.pipe("convert - --to source", &sandbox.read("robot.json")).bytes,
        sandbox.read("s.bin")
    );
    sandbox.run("audit . --out out");
    let mut digests = sandbox.columns("assets", "sha256");
    digests.dedup();
    assert_eq!(digests.len(), 1);
}

#[test]
fn it_says_what_a_container_cannot_hold() {
    let sandbox = Sandbox::new();
    sandbox.write_json("a.json", &document(json!({"collision_height": 3, "id": "item_1"})));
    let notes = [
        "a.json --to payload",
        "a.json --to source -o peg.bin",
        "peg.bin --to payload",
        "a.json --to document",
    ]
    .map(|arguments| sandbox.run(&format!("convert {arguments}")).stderr);
    assert_eq!(
        notes,
        [
            "note: a payload is not tied to a server, so these are left out: id\n",
            "note: a source has no metadata, so these are left out: display_name, item_type, collision_height, id\n",
            "note: a source has no metadata, so this is a solid named \"peg\"; see --name and --item-type\n",
            "",
        ]
    );
    let named = sandbox.run("convert peg.bin --to payload --name Bench --item-type seat");
    assert!(
        named.stdout.starts_with(r#"{"display_name":"Bench","item_type":"seat","#)
            && named.stderr.is_empty()
    );
}

#[test]
fn invalid_input_is_refused_and_an_existing_file_is_kept() {
    let sandbox = Sandbox::new();
    sandbox
        .write_json("good.json", &document(json!({})))
        .write("list.txt", STRIPES)
        .write("kept.bin", "mine");
    sandbox.write_json("bad.json", &document(json!({"display_name": ""})));
    for (input, code) in [("bad.json", 1), ("list.txt", 1), ("gone.json", 2)] {
        assert_eq!(
            sandbox.run(&format!("convert {input} --to source -o kept.bin --force")).code,
            code,
            "{input}"
        );
    }
    assert_eq!(sandbox.run("convert good.json --to source -o kept.bin").code, 2);
    assert_eq!(sandbox.read("kept.bin"), b"mine");
    assert_eq!(sandbox.run("convert good.json --to source -o kept.bin --force").code, 0);
    assert!(sandbox.read("kept.bin").starts_with(&[3, 0]));
}
