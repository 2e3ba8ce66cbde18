//! `patvox parity`, against programs that play back the right answers with a fault planted.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD, Engine as _};
use serde_json::{Value, json};

use crate::support::{CUT_SHORT, Run, Sandbox, corpus, document, merged};

/// The cases of `--print`.
fn vectors(sandbox: &Sandbox, arguments: &str) -> Vec<Value> {
    let run = sandbox.run(&format!("parity --print {arguments}"));
    assert_eq!(run.code, 0, "{}", run.stderr);
    run.stdout.lines().map(|line| line.parse().unwrap()).collect()
}

fn run_script(sandbox: &Sandbox, arguments: &str, script: &str) -> Run {
    sandbox
        .write("program.sh", script)
        .run(&format!("parity --out out {arguments} -- sh program.sh"))
}

/// Gives each case the answer that `fault` makes of it, or else the right one.
fn run_with(sandbox: &Sandbox, arguments: &str, fault: impl Fn(&Value) -> Option<Value>) -> Run {
    let answer = |case: &Value| {
        let answer = fault(case).unwrap_or_else(|| case["expected"].clone());
        format!("{}\n", merged(json!({"id": case["id"]}), &answer))
    };
    sandbox.write("answers", String::from_iter(vectors(sandbox, arguments).iter().map(answer)));
    run_script(sandbox, arguments, "cat answers")
}

fn diagnoses(sandbox: &Sandbox) -> Vec<String> {
    let distinct = BTreeSet::from_iter(sandbox.columns("parity", "diagnosis"));
    distinct.into_iter().filter(|diagnosis| !diagnosis.is_empty()).collect()
}

/// The right string of an encode case, with each byte of its bitmap changed.
fn with_bitmap(case: &Value, change: fn(u8) -> u8) -> Option<Value> {
    let mut bytes = BASE64_URL_SAFE_NO_PAD.decode(case["expected"]["pattern"].as_str()?).ok()?;
    bytes[3..].iter_mut().for_each(|byte| *byte = change(*byte));
    Some(json!({"pattern": BASE64_URL_SAFE_NO_PAD.encode(bytes)}))
}

fn refusing(case: &Value, is_refused: fn(&str) -> bool) -> Option<Value> {
    is_refused(case["pattern"].as_str()?).then(|| json!({"error": "no"}))
}

#[test]
fn right_answers_pass_and_trailing_bits_may_be_refused() {
    let sandbox = Sandbox::new();
    let run =
        run_with(&sandbox, "", |case| (case["may_refuse"] == true).then(|| json!({"error": 1})));
    assert_eq!(
        (run.code, &*run.stdout),
        (0, "2166 cases: 2166 same, 0 different, 0 unsupported\n")
    );
    assert_ne!(vectors(&sandbox, "--seed 1").last(), vectors(&sandbox, "").last());
}

#[test]
fn a_fault_is_named_in_every_answer_that_it_spoils() {
    type Fault = fn(&Value) -> Option<Value>;
    let faults: [(&str, Fault); 6] = [
        ("bit-order", |case| with_bitmap(case, u8::reverse_bits)),
        ("inverted", |case| with_bitmap(case, |byte| !byte)),
        ("alphabet", |case| refusing(case, |text| text.contains(['-', '_']))),
        ("refused", |case| refusing(case, |text| text.len() > 1000)),
        ("no-limits", |case| {
            (case["expected"]["error"] == "ScaleOutOfRange").then(|| json!({"pattern": "AAAAAA"}))
        }),
        ("lenient", |case| {
            (case["pattern"] == CUT_SHORT)
                .then(|| json!({"width": 4, "height": 4, "scale": 3, "bits": ""}))
        }),
    ];
    for (name, fault) in faults {
        let sandbox = Sandbox::new();
        let run = run_with(&sandbox, "", fault);
        assert_eq!((run.code, diagnoses(&sandbox)), (1, vec![name.to_owned()]));
        assert!(run.stdout.starts_with(name), "{}", run.stdout);
    }
}

#[test]
fn each_asset_adds_its_cases_valid_or_not() {
    let sandbox = Sandbox::new();
    sandbox
        .write("art/a.pattern", format!("good ABMIVVU\ncut {CUT_SHORT}\n"))
        .write_json("art/b.json", &document(json!({})))
        .write_json("art/c.json", &document(json!({"rotations": 2})))
        .write("art/d.bin", corpus("samples/blueprints/fountain.bin"))
        .write("art/e.json", r#"{"format": "eggox-blueprint", "#);
    let summary = |case: &Value| {
        format!("{} {} {}", case["case"], case["op"], case["expected"]["error"]).replace('"', "")
    };
    assert_eq!(
        Vec::from_iter(vectors(&sandbox, "art")[2166..].iter().map(summary)),
        [
            "art/a.pattern#good decode null",
            "art/a.pattern#good encode null",
            "art/a.pattern#cut decode pattern-truncated-payload",
            "art/b.json compile null",
            "art/b.json decompile null",
            "art/c.json compile blueprint-rotations",
            "art/d.bin decompile null",
            "art/d.bin compile null",
        ]
    );

    let run = run_with(&sandbox, "art", |case| {
        let mut source = BASE64_STANDARD.decode(case["expected"]["source"].as_str()?).ok()?;
        // The duration of the only frame, which a palette of three colours puts here.
        (case["case"] == "art/b.json").then(|| source[22] = 0)?;
        Some(json!({"source": BASE64_STANDARD.encode(source)}))
    });
    assert_eq!((run.code, diagnoses(&sandbox)), (1, vec!["not-canonical".to_owned()]));
    assert!(run.stderr.contains("1 asset gave no case, such as art/e.json"), "{}", run.stderr);
}

#[test]
fn a_program_that_breaks_down_fails_and_is_stopped() {
    for (script, diagnosis) in [
        ("echo out of luck >&2; exit 3", "dies"),
        ("sleep 60 & wait", "hangs"),
        ("yes ''", "hangs"),
        ("cat /dev/zero", "floods"),
        ("yes", "nonsense"),
    ] {
        let (sandbox, start) = (Sandbox::new(), Instant::now());
        let run = run_script(&sandbox, "--timeout 1", script);
        assert_eq!(
            (run.code, diagnoses(&sandbox)),
            (1, vec![diagnosis.into(), "unanswered".into()])
        );
        assert_eq!(run.stderr.contains("out of luck"), diagnosis == "dies");
        assert!(start.elapsed() < Duration::from_secs(50), "{script}");
    }
}

#[test]
fn comparing_nothing_is_no_pass() {
    let sandbox = Sandbox::new();
    assert_eq!(run_with(&sandbox, "", |_| Some(json!({"unsupported": true}))).code, 2);
    assert_eq!(sandbox.run("parity -- ./no-such-program").code, 2);
}
