//! The reference takes the part of another implementation, with one known fault or none.

use patvox::parity::{Agreement, Case, Comparison, Diagnosis, builtin_cases};
use patvox_codec::blueprint::Container;
use serde_json::{Value, json};

use crate::generate::{self, Choices, is_in_range};
use crate::reference::pattern::{Pattern, decode, encode};
use crate::reference::{base64, document, source};

const FAULTS: [Diagnosis; 10] = [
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

pub fn answers(choices: &mut Choices<'_>) {
    let source = source::encode(&generate::small_model(choices));
    let (fault, mut cases) = (choices.pick(&FAULTS), Vec::new());
    if choices.one_in(32) {
        // The random patterns at the end are like each other, and slow for the reference.
        cases.extend(builtin_cases(choices.byte().into()).into_iter().take(200));
    }
    // No fault but their own explains what a program makes of these.
    for text in generate::spoilt_patterns(choices).iter().map(String::as_str).chain(["AHEYAAAYGDw8fn7__35-PDwYGA"]) {
        cases.extend(Case::of_pattern("pattern", text));
    }
    cases.extend(Case::of_blueprint("source", Container::Source, &source));
    cases.extend(Case::of_blueprint("cut", Container::Source, &source[..source.len() - 1]));

    let (mut comparison, mut expected) = (Comparison::new(&cases), Vec::new());
    for (case, id) in cases.iter().zip(1..) {
        let request = serde_json::to_value(case.question.request(id)).expect("a request is JSON");
        let (right, mut given) = (answer(&request, None), answer(&request, Some(fault)));
        expected.push(if given == right { Agreement::Same } else { Agreement::Differs(fault) });
        given["id"] = json!(id);
        assert!(!comparison.is_complete());
        comparison.hear(given.to_string().as_bytes()).expect("each answer has its id");
    }
    assert!(comparison.is_complete() && comparison.hear(b"{}").is_err());
    for ((outcome, expected), case) in comparison.finish(None).iter().zip(expected).zip(&cases) {
        assert_eq!(outcome.agreement, expected, "{}: {outcome:?}", case.name);
    }
}

fn answer(request: &Value, fault: Option<Diagnosis>) -> Value {
    let text = |key: &str| request[key].as_str().unwrap_or_default();
    let answer = match text("op") {
        _ if fault == Some(Diagnosis::Nonsense) => Some(json!({})),
        "encode" => encoded(request, fault).map(|pattern| json!({ "pattern": pattern })),
        "decode" => {
            let stand_in = (fault == Some(Diagnosis::Lenient)).then_some("ABMIVVU");
            let decoded = decode(text("pattern")).ok().or_else(|| decode(stand_in?).ok());
            decoded.map(|it| distorted(it.pattern, fault)).map(|Pattern { width, height, scale, cells }| {
                let bits = String::from_iter(cells.iter().map(|&it| if it { '1' } else { '0' }));
                json!({ "width": width, "height": height as f64, "scale": scale, "bits": bits })
            })
        }
        "compile" => document::compile(&request["document"]).map(|mut model| {
            if fault == Some(Diagnosis::LayersLost) {
                model.frames.iter_mut().for_each(|frame| frame.layers.clear());
            }
            json!({ "source": base64::encode_standard(&source::encode(&model)) })
        }),
        _ => base64::decode_standard(text("source")).and_then(|bytes| source::decode(&bytes)).map(|model| {
            json!({ "document": generate::document(&mut Choices::new(&[]), &model) })
        }),
    };
    answer.unwrap_or_else(|| json!({ "error": "refused" }))
}

fn encoded(request: &Value, fault: Option<Diagnosis>) -> Option<String> {
    let [width, height, scale] = ["width", "height", "scale"].map(|key| request[key].as_u64().unwrap_or(255));
    let cells = request["bits"].as_str()?.bytes().map(|bit| bit == b'1').collect();
    let canvas = Pattern { width: width as usize, height: height as usize, scale: scale as u8, cells };
    if !is_in_range(&canvas) {
        return (fault == Some(Diagnosis::NoLimits)).then(|| "ABMIVVU".to_owned());
    }
    let text = encode(&distorted(canvas, fault));
    Some(match fault {
        Some(Diagnosis::Padding) => format!("{text:=<0$}", text.len().next_multiple_of(4)),
        Some(Diagnosis::Alphabet) => text.replace('-', "+").replace('_', "/"),
        Some(Diagnosis::Slack) => base64::encode_url(&[base64::decode_url(&text)?, vec![0]].concat()),
        _ => text,
    })
}

fn distorted(mut canvas: Pattern, fault: Option<Diagnosis>) -> Pattern {
    let cells = canvas.cells.clone();
    for (at, cell) in canvas.cells.iter_mut().enumerate() {
        match fault {
            Some(Diagnosis::BitOrder) => *cell = cells.get(at / 8 * 8 + 7 - at % 8) == Some(&true),
            Some(Diagnosis::Inverted) => *cell ^= true,
            _ => {}
        }
    }
    canvas.scale ^= u8::from(fault == Some(Diagnosis::Header));
    canvas
}
