//! Finds out which kind of asset a JSON file is, and checks it as that.

use patvox_codec::blueprint as codec;
use patvox_codec::{Problems, Text, json};

use super::catalogue::Survey;
use super::{Form, Outcome, Request, Skip, blueprint, comments, position, record};
use crate::asset::{Item, Kind};
use crate::{Asset, rules};

const UNRECOGNISED: &str = "this JSON is not a catalogue or a blueprint, and has no patternData";

enum Verdict {
    Assets(Vec<Asset>),
    Unparsable(Problems),
    OtherKind,
}

pub(super) fn check(text: &Text<'_>, form: Form, request: Request<'_>) -> Outcome {
    let mut assets = match read(text, form, request) {
        Verdict::Assets(assets) => assets,
        Verdict::OtherKind if request.may_skip() => return Outcome::Skipped(Skip::OtherJson),
        Verdict::OtherKind => vec![Asset::refused(&rules::FILE_UNRECOGNISED, UNRECOGNISED)],
        Verdict::Unparsable(_) if request.may_skip() && is_commented_other(text, request) => {
            return Outcome::Skipped(Skip::OtherJson);
        }
        Verdict::Unparsable(problems) => {
            let mut asset = Asset::new(Item::WholeFile, Kind::Other);
            asset.absorb(problems);
            vec![asset]
        }
    };
    position::place(&text.content, &mut assets);
    Outcome::Audited(assets)
}

fn read(text: &Text<'_>, form: Form, request: Request<'_>) -> Verdict {
    let as_blueprint = |inspection| Verdict::Assets(vec![blueprint::json(inspection, request)]);
    match form {
        Form::Document => return as_blueprint(codec::read_document(text)),
        Form::Payload => return as_blueprint(codec::read_payload(text)),
        Form::Record => return as_record(text, request),
        Form::Json if text.content.trim_ascii_start().starts_with('[') => {
            return as_record(text, request);
        }
        // The first key nearly always tells which reader will be right, which saves a pass.
        Form::Json if json::first_key(&text.content).is_some_and(codec::is_top_level_key) => {
            if let Some(inspection) = codec::read_if_marked(text) {
                return as_blueprint(inspection);
            }
        }
        _ => {}
    }

    let problems = Problems::default();
    let Some(survey) = Survey::read(text, &problems) else { return Verdict::Unparsable(problems) };
    if form == Form::Json && codec::is_marked(survey.top()) {
        return as_blueprint(codec::read_text(text));
    }
    if form == Form::Json && !survey.is_catalogue() {
        match as_record(text, request) {
            Verdict::OtherKind if survey.has_sections() => {}
            Verdict::OtherKind if survey.has_entries() && !request.may_skip() => {}
            verdict => return verdict,
        }
    }
    Verdict::Assets(survey.check(problems, text.encoding, request))
}

fn as_record(text: &Text<'_>, request: Request<'_>) -> Verdict {
    let problems = Problems::default();
    match record::check(text, &problems, request) {
        None => Verdict::Unparsable(problems),
        Some(patterns) if patterns.is_empty() => Verdict::OtherKind,
        Some(mut patterns) => {
            // A record has a row of its own only if something is wrong with the file as a whole.
            let mut file = Asset::new(Item::WholeFile, Kind::Other);
            file.absorb(problems);
            if file.findings.is_empty() {
                patterns[0].checked = patterns[0].checked.union(file.checked);
            } else {
                patterns.insert(0, file);
            }
            Verdict::Assets(patterns)
        }
    }
}

fn is_commented_other(text: &Text<'_>, request: Request<'_>) -> bool {
    comments::strip(&text.content).is_some_and(|plain| {
        matches!(read(&Text::decode(plain.as_bytes()), Form::Json, request), Verdict::OtherKind)
    })
}
