//! The reference takes the part of another implementation, with one known fault or none.

use patvox::input;
use patvox::parity::{
    Agreement, Answer, AssetCases, Breakdown, Case, Comparison, Diagnosis, builtin_cases,
};
use serde_json::{Value, json};

use crate::generate::{self, Choices, is_in_range};
use crate::reference::pattern::{Pattern, decode, encode};
use crate::reference::{Blueprint, base64, document, source};

const FAULTS: [Diagnosis; 14] = [
    Diagnosis::Transposed,
    Diagnosis::TrailingBits,
    Diagnosis::Refused,
    Diagnosis::NotCanonical,
    Diagnosis::BitOrder,
    Diagnosis::Inverted,
    Diagnosis::Header,
    Diagnosis::Padding,
    Diagnosis::Alphabet,
    Diagnosis::Slack,
    Diagnosis::NoLimits,
    Diagnosis::Lenient,
    Diagnosis::LayersLost,
    Diagnosis::Nonsense,
];

/// A string that lacks padding and has both of base64url's own characters.
const TELLING: &str = "AHEYAAAYGDw8fn7__35-PDwYGA";

pub fn answers(choices: &mut Choices<'_>) {
    let model = generate::small_model(choices);
    let source = source::encode(&model);
    let (fault, mut cases) = (choices.pick(&FAULTS), Vec::new());
    assert_eq!(fault.as_str().replace('-', ""), format!("{fault:?}").to_lowercase());
    assert!(fault.advice().contains(' '), "{fault:?}");
    if choices.one_in(32) {
        // The random patterns at the end are like each other, and slow for the reference.
        let all = builtin_cases(choices.byte().into());
        assert_eq!(all.len(), 2166);
        cases.extend(all.into_iter().take(170));
    }
    // No fault but their own explains what a program makes of these.
    let mut patterns = generate::spoilt_patterns(choices);
    patterns.extend([TELLING, "AHEgzGfznzu43XPoL2fMn_O4O3fdL-g"].map(str::to_owned));
    let list = patterns.join("\n");
    let payload = json!({ "voxel_source_b64": base64::encode_standard(&source) }).to_string();
    let document = format!("{:#}", generate::document(choices, &model)).replacen(
        '{',
        r#"{"display_name": "a", "item_type": "bed","#,
        1,
    );
    let mut assets = AssetCases::default();
    for (name, bytes) in [
        ("a.pattern", list.as_bytes()),
        ("a.bin", &source),
        ("cut.bin", &source[..source.len() - 1]),
        ("payload.json", payload.as_bytes()),
        ("document.json", document.as_bytes()),
        ("cut.json", &document.as_bytes()[1..]),
    ] {
        assets.add(name, &input::identify(bytes.into(), name.as_ref(), None).model);
    }
    // What is valid is asked both ways.
    let valid = patterns.iter().filter(|text| decode(text).is_ok()).count();
    assert_eq!(
        (assets.cases.len(), assets.left_out),
        (patterns.len() + valid + 7, vec!["cut.json".into()])
    );
    cases.extend(assets.cases);
    is_blamed_for_breaking_down(choices, &cases[cases.len() - 3..]);

    let (mut comparison, mut expected) = (Comparison::new(&cases), Vec::new());
    for (case, id) in cases.iter().zip(1..) {
        let request = serde_json::to_value(case.question.request(id)).expect("a request is JSON");
        if let Some(bits) = request["bits"].as_str() {
            assert_eq!(case.question.weight(), bits.len(), "the lightest case is the example");
        }
        if let Some(scale) = request["scale"].as_i64()
            && let Answer::Error { error } = case.question.expected().answer
        {
            let name = if (0..=7).contains(&scale) { "Dimension" } else { "Scale" };
            assert_eq!(error, format!("{name}OutOfRange"));
        }
        let (right, mut given) = (answer(&request, None), answer(&request, Some(fault)));
        // The game takes set trailing bits and the specification does not, so either is right.
        let is_dirty = request["pattern"]
            .as_str()
            .and_then(|text| decode(text).ok())
            .is_some_and(|it| it.dirty_bitmap || it.dirty_base64);
        expected.push(if given == right || is_dirty && given.get("error").is_some() {
            Agreement::Same
        } else {
            Agreement::Differs(fault)
        });
        given["id"] = json!(id);
        assert!(!comparison.is_complete());
        comparison.hear(given.to_string().as_bytes()).expect("each answer has its id");
    }
    assert!(comparison.is_complete() && comparison.hear(b"{}").is_err());
    for ((outcome, expected), case) in comparison.finish(None).iter().zip(expected).zip(&cases) {
        assert_eq!(outcome.agreement, expected, "{}: {outcome:?}", case.name);
        let kept = if expected == Agreement::Same { 80 } else { 9000 };
        let whole =
            serde_json::to_string(&case.question.expected().answer).expect("an answer is JSON");
        let shown = if whole.len() > kept {
            [&whole[..whole.floor_char_boundary(kept)], "..."].concat()
        } else {
            whole
        };
        assert_eq!(outcome.expected, shown);
    }
}

/// The first case without an answer is blamed on the breakdown, and the rest on nothing.
fn is_blamed_for_breaking_down(choices: &mut Choices<'_>, cases: &[Case]) {
    let mut comparison = Comparison::new(cases);
    comparison
        .hear(br#"{"id": 1.0, "error": null, "unsupported": true}"#)
        .expect("it is an answer");
    let nonsense = comparison
        .hear(choices.pick(&[&b"log"[..], br#"{"id": 3}"#]))
        .expect_err("it is no answer");
    let (breakdown, blame) = choices.pick(&[
        (nonsense, Diagnosis::Nonsense),
        (Breakdown::Floods, Diagnosis::Floods),
        (Breakdown::Dies(String::new()), Diagnosis::Dies),
        (Breakdown::Hangs(Default::default()), Diagnosis::Hangs),
    ]);
    let found = comparison.finish(Some(&breakdown)).into_iter().map(|outcome| outcome.agreement);
    let expected = [
        Agreement::Unsupported,
        Agreement::Differs(blame),
        Agreement::Differs(Diagnosis::Unanswered),
    ];
    assert_eq!(Vec::from_iter(found), expected);
}

fn answer(request: &Value, fault: Option<Diagnosis>) -> Value {
    let text = |key: &str| request[key].as_str().unwrap_or_default();
    let flatten = |model: &mut Blueprint| {
        if fault == Some(Diagnosis::LayersLost) {
            model
                .frames
                .iter_mut()
                .for_each(|frame| (frame.layers, frame.active_layer) = (Vec::new(), 0));
        }
    };
    let answer = match text("op") {
        _ if fault == Some(Diagnosis::Nonsense) => Some(json!({})),
        // Taking this one string rules out `padding` and `alphabet` as the cause.
        _ if fault == Some(Diagnosis::Refused) && text("pattern") != TELLING => None,
        "encode" => encoded(request, fault).map(|pattern| json!({ "pattern": pattern })),
        "decode" if fault == Some(Diagnosis::Padding) && text("pattern").len() % 4 != 0 => None,
        "decode" if fault == Some(Diagnosis::Alphabet) && text("pattern").contains(['-', '_']) => {
            None
        }
        "decode" => {
            let stand_in = (fault == Some(Diagnosis::Lenient)).then_some("ABMIVVU");
            let decoded = decode(text("pattern")).ok().or_else(|| decode(stand_in?).ok());
            decoded.map(|it| distorted(it.pattern, fault)).map(
                |Pattern { width, height, scale, cells }| {
                    let bits =
                        String::from_iter(cells.iter().map(|&it| if it { '1' } else { '0' }));
                    json!({ "width": width, "height": height as f64, "scale": scale, "bits": bits })
                },
            )
        }
        "compile" => document::compile(&request["document"]).map(|mut model| {
            flatten(&mut model);
            let mut bytes = source::encode(&model);
            if fault == Some(Diagnosis::NotCanonical) && model.frames.len() == 1 {
                // The duration of the only frame.
                bytes[13 + 3 * model.palette.len()] = 0;
            }
            json!({ "source": base64::encode_standard(&bytes) })
        }),
        _ => base64::decode_standard(text("source")).and_then(|bytes| source::decode(&bytes)).map(
            |model| {
                let mut model = model;
                flatten(&mut model);
                json!({ "document": generate::document(&mut Choices::new(&[]), &model) })
            },
        ),
    };
    answer.unwrap_or_else(|| json!({ "error": "refused" }))
}

fn encoded(request: &Value, fault: Option<Diagnosis>) -> Option<String> {
    let [width, height, scale] =
        ["width", "height", "scale"].map(|key| request[key].as_u64().unwrap_or(255));
    let cells = request["bits"].as_str()?.bytes().map(|bit| bit == b'1').collect();
    let canvas =
        Pattern { width: width as usize, height: height as usize, scale: scale as u8, cells };
    if !is_in_range(&canvas) {
        return (fault == Some(Diagnosis::NoLimits)).then(|| "ABMIVVU".to_owned());
    }
    let text = encode(&distorted(canvas, fault));
    Some(match fault {
        Some(Diagnosis::Padding) => format!("{text:=<0$}", text.len().next_multiple_of(4)),
        Some(Diagnosis::Alphabet) => text.replace('-', "+").replace('_', "/"),
        Some(Diagnosis::TrailingBits)
            if text.ends_with(['A', 'Q', 'g', 'w']) && !text.len().is_multiple_of(4) =>
        {
            format!(
                "{}{}",
                &text[..text.len() - 1],
                char::from(text.as_bytes()[text.len() - 1] + 1)
            )
        }
        Some(Diagnosis::Slack) => {
            base64::encode_url(&[base64::decode_url(&text)?, vec![0]].concat())
        }
        _ => text,
    })
}

fn distorted(mut canvas: Pattern, fault: Option<Diagnosis>) -> Pattern {
    let Pattern { width, height, cells, .. } = canvas.clone();
    for (at, cell) in canvas.cells.iter_mut().enumerate() {
        match fault {
            Some(Diagnosis::BitOrder) => *cell = cells.get(at / 8 * 8 + 7 - at % 8) == Some(&true),
            Some(Diagnosis::Transposed) => *cell = cells[at % height * width + at / height],
            Some(Diagnosis::Inverted) => *cell ^= true,
            _ => {}
        }
    }
    canvas.scale ^= u8::from(fault == Some(Diagnosis::Header));
    canvas
}
