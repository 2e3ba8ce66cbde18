//! The one place that decides what a file is, for every command.

use std::borrow::Cow;
use std::path::Path;

use patvox_codec::catalogue::{self, Catalogue};
use patvox_codec::evidence::{Evidence, Likeness};
use patvox_codec::json::{self, Json, SyntaxError};
use patvox_codec::list::List;
use patvox_codec::record::Record;
use patvox_codec::{Defect, Entries, Text, blueprint};

use super::git::LFS_POINTER;
use super::model::{Blueprint, Model};
use crate::form::{Form, Skip};
use crate::rules;

/// What only an asset has, even in text that does not parse.
const MARKERS: [&str; 5] = [
    r#""eggox-blueprint""#,
    r#""voxel_source_b64""#,
    r#""patternData""#,
    r#""role_groups""#,
    r#""isArchived""#,
];
/// How patvox's own reports start. Those of a diff are full of patterns.
const REPORTS: [&str; 4] = [
    "path,item,change,impact,",
    "commit,date,subject,path,item,",
    "id,op,case,result,",
    r#"{"version":1,"patvox":"#,
];
/// In a longer list, some pattern has kept its start.
const FEW_ROWS: usize = 16;
const LFS: &str =
    "the file is a pointer of Git LFS, and its contents have not been fetched; run git lfs pull";

/// A file's model, and how sure it is that the file is an asset. A file that the user names is
/// audited as its model whatever its standing.
#[derive(Debug)]
pub struct Parsed<'a> {
    pub model: Model<'a>,
    pub standing: Standing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// It has a marker that nothing else has, or a name or a form that says so.
    Asset,
    /// It is named like an asset and shows nothing: it is empty, zeroed, cut off or not fetched.
    Opaque,
    /// It has only signs that other files have too.
    Suspected,
    Foreign(Skip),
}

/// What a file's name says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Name {
    Cosmetics,
    Patterns,
    Json,
    Binary,
    /// Text or a table, in which people keep lists.
    Notes,
    Markdown,
    Other,
}

impl Name {
    pub fn of(path: &Path) -> Self {
        // `Path::extension` parses the path, which shows in a folder of tiny files.
        let bytes = path.as_os_str().as_encoded_bytes();
        let extension = memchr::memrchr(b'.', bytes).map_or(&[][..], |dot| &bytes[dot + 1..]);
        match &extension.to_ascii_lowercase()[..] {
            b"json"
                if path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("cosmetics")) =>
            {
                Self::Cosmetics
            }
            b"pattern" | b"patterns" | b"b64" => Self::Patterns,
            b"json" => Self::Json,
            b"bin" => Self::Binary,
            b"txt" | b"csv" | b"tsv" | b"jsonl" | b"ndjson" => Self::Notes,
            b"md" | b"markdown" => Self::Markdown,
            _ => Self::Other,
        }
    }

    /// Files with a more telling name are searched to their end.
    pub fn is_judged_by_head(self) -> bool {
        matches!(self, Self::Other | Self::Binary)
    }

    fn is_json(self) -> bool {
        matches!(self, Self::Json | Self::Cosmetics)
    }

    /// The standing of a file of this name that shows `evidence`.
    fn standing(self, evidence: Evidence) -> Standing {
        match (evidence, self) {
            (Evidence::Proof, _) | (_, Self::Cosmetics | Self::Patterns) => Standing::Asset,
            (Evidence::Weak, _) => Standing::Suspected,
            (_, Self::Json) => Standing::Foreign(Skip::OtherJson),
            (_, Self::Binary) => Standing::Foreign(Skip::OtherBinary),
            (_, Self::Notes) => Standing::Foreign(Skip::OtherText),
            (_, Self::Markdown | Self::Other) => Standing::Foreign(Skip::OtherFile),
        }
    }

    /// The standing of a file of this name that shows nothing at all.
    fn when_blank(self) -> Standing {
        if matches!(self, Self::Json | Self::Binary) {
            Standing::Opaque
        } else {
            self.standing(Evidence::None)
        }
    }
}

/// Whether bytes are what git has in place of a file that Git LFS keeps.
fn is_lfs_pointer(bytes: &[u8]) -> bool {
    bytes.starts_with(LFS_POINTER)
}

/// Parses a file as what it most looks like, or as `form` if one is given.
pub fn identify<'a>(bytes: Cow<'a, [u8]>, path: &Path, form: Option<Form>) -> Parsed<'a> {
    let name = Name::of(path);
    let source = blueprint::source_evidence(&bytes);
    let is_blank = bytes.iter().all(|&byte| byte == 0 || byte.is_ascii_whitespace());
    let (model, standing) = match (form, name) {
        (_, Name::Notes) if is_lfs_pointer(&bytes) => (unfetched(), Standing::Suspected),
        _ if is_lfs_pointer(&bytes) => (unfetched(), name.when_blank()),
        (Some(form), _) => (read_as(bytes, form), Standing::Asset),
        // A source is proved by its first ten bytes and what follows its palette.
        (_, Name::Binary) if is_blank || bytes.len() < 10 && bytes.starts_with(&[3]) => {
            (read_as(bytes, Form::Source), Standing::Opaque)
        }
        _ if source > Evidence::None => {
            let is_told = source == Evidence::Proof || name == Name::Binary;
            (
                read_as(bytes, Form::Source),
                name.standing(if is_told { source } else { Evidence::None }),
            )
        }
        (_, Name::Binary) if bytes.contains(&0) || str::from_utf8(&bytes).is_err() => {
            (read_as(bytes, Form::Source), name.standing(Evidence::None))
        }
        _ if is_blank && name.is_json() => (Model::Broken(decode(bytes)), name.when_blank()),
        _ => read_text(decode(bytes), name),
    };
    Parsed { model, standing: if form.is_some() { Standing::Asset } else { standing } }
}

fn unfetched<'a>() -> Model<'a> {
    Model::Refused(&rules::FILE_LFS_POINTER, LFS.to_owned())
}

fn decode(bytes: Cow<'_, [u8]>) -> Text<'_> {
    match bytes {
        Cow::Borrowed(bytes) => Text::decode(bytes),
        Cow::Owned(bytes) => Text::decode_owned(bytes),
    }
}

fn read_as(bytes: Cow<'_, [u8]>, form: Form) -> Model<'_> {
    let blueprint = |read: fn(&Text<'_>) -> _, text| Blueprint::of_json(read(&text), text).into();
    match form {
        Form::Source => Blueprint::of_source(bytes).into(),
        Form::List => Model::List(List::read(decode(bytes))),
        Form::Document => blueprint(blueprint::read_document, decode(bytes)),
        Form::Payload => blueprint(blueprint::read_payload, decode(bytes)),
        Form::Catalogue => Json::parse(decode(bytes)).map_or_else(Model::Broken, as_catalogue),
        Form::Record => Json::parse(decode(bytes))
            .or_else(Json::parse_pieces)
            .map_or_else(Model::Broken, |json| Model::Record(Record::new(json))),
        Form::Json => {
            read_json(decode(bytes), Name::Other).map_or_else(Model::Broken, |(model, _)| model)
        }
    }
}

fn read_text(text: Text<'_>, name: Name) -> (Model<'_>, Standing) {
    let start = text.content.trim_start();
    let is_report = REPORTS.iter().any(|report| start.starts_with(report));
    // A Markdown link and an INI section start with a bracket too.
    let after_bracket = start.strip_prefix('[').map(str::trim_start);
    let opens_as_json = ["{", "```json"].iter().any(|opening| start.starts_with(opening))
        || after_bracket.is_some_and(|rest| rest.starts_with(['"', '{', '[', ']']));
    let is_json = opens_as_json || name.is_json();
    let text = match is_json || start.starts_with('"') {
        true => match read_json(text, name) {
            Ok((model, _)) if is_report => return (model, Standing::Foreign(Skip::Report)),
            Ok((model, evidence)) => return (model, name.standing(evidence)),
            Err(text) => text,
        },
        false => text,
    };
    let is_marked = is_json && has_marker(&text.content);
    let list = List::read(text);
    let is_settled_by_name = name == Name::Patterns && !is_json;
    let evidence = if is_settled_by_name { Evidence::Proof } else { list_evidence(&list, name) };
    if is_marked || opens_as_json || is_json && evidence < Evidence::Proof {
        let text = list.into_text();
        let standing = match name.standing(if is_marked {
            Evidence::Proof
        } else {
            evidence.min(Evidence::Weak)
        }) {
            Standing::Foreign(_) | Standing::Suspected
                if name == Name::Json && is_cut_off(&text) =>
            {
                Standing::Opaque
            }
            standing => standing,
        };
        return (Model::Broken(text), standing);
    }
    let standing =
        if is_report { Standing::Foreign(Skip::Report) } else { name.standing(evidence) };
    (Model::List(list), standing)
}

/// Gives the text back if it does not parse.
fn read_json(text: Text<'_>, name: Name) -> Result<(Model<'_>, Evidence), Text<'_>> {
    // A blueprint has a faster reader of its own, and its first key nearly always gives it away.
    if json::first_key(&text.content).is_some_and(blueprint::is_top_level_key)
        && let Some(inspection) = blueprint::read_if_marked(&text)
    {
        return Ok((Blueprint::of_json(inspection, text).into(), Evidence::Proof));
    }
    let (json, is_whole) = match Json::parse(text) {
        Ok(json) => (json, true),
        Err(text) if name == Name::Cosmetics || text.content.contains(r#""patterns""#) => {
            return Err(text);
        }
        Err(text) => (Json::parse_pieces(text)?, false),
    };
    let as_blueprint = |text| Blueprint::of_json(blueprint::read_text(&text), text).into();
    let (of_blueprint, of_catalogue) =
        (blueprint::evidence(json.root()), catalogue::evidence(json.root()));
    if is_whole && of_blueprint == Evidence::Proof {
        return Ok((as_blueprint(json.into_text()), Evidence::Proof));
    }
    if of_catalogue == Evidence::Proof {
        return Ok((as_catalogue(json), Evidence::Proof));
    }
    let record = Record::new(json);
    let of_record = record.evidence();
    Ok(match of_record {
        // The official tools read a `.json` as one value.
        _ if !is_whole && name.is_json() && record.has_blueprints() => {
            return Err(record.into_text());
        }
        Evidence::Proof => (Model::Record(record), of_record),
        _ if of_blueprint == Evidence::Weak => (as_blueprint(record.into_text()), of_blueprint),
        _ if of_catalogue == Evidence::Weak || name == Name::Cosmetics => {
            (as_catalogue(record.into_json()), of_catalogue)
        }
        _ if !is_whole => return Err(record.into_text()),
        _ => (Model::Record(record), of_record),
    })
}

fn as_catalogue(json: Json<'_>) -> Model<'_> {
    Model::Catalogue(Box::new(Catalogue::new(json)))
}

/// Whether text that does not parse was the JSON of an asset.
fn has_marker(text: &str) -> bool {
    let strings = text.split('"').take(1 << 16).filter(|piece| piece.starts_with('A'));
    let exact = strings.filter(|string| Likeness::of(string) == Likeness::Exact).take(2).count();
    let has = |marker: &str| memchr::memmem::find(text.as_bytes(), marker.as_bytes()).is_some();
    MARKERS.into_iter().any(has)
        || exact == 2
        || exact == 1 && (text.len() < 4096 || has("pattern"))
}

fn is_cut_off(text: &Text<'_>) -> bool {
    // A crash can leave zeros where the rest of a file was.
    let problems = json::explain(&text.content.trim_end_matches('\0').into()).into_vec();
    problems.iter().any(|problem| {
        matches!(problem.defect, Defect::Syntax(SyntaxError::Empty | SyntaxError::Unfinished))
    })
}

fn list_evidence(list: &List<'_>, name: Name) -> Evidence {
    // Nothing in another name suggests a list, so the contents have to be all the plainer.
    let needed = if name == Name::Notes { Likeness::Weak } else { Likeness::Exact };
    let may_be_all_damaged = name == Name::Notes && list.len() <= FEW_ROWS;
    if !may_be_all_damaged && !needed.is_reached_in(&list.text().content) {
        return Evidence::None;
    }
    let tally = list.tally();
    let is_one_word = || list.text().content.split_ascii_whitespace().nth(1).is_none();
    match name {
        Name::Notes if tally.best == Likeness::Exact => {
            tally.evidence(Likeness::Near).max(Evidence::Weak)
        }
        Name::Notes if tally.remnants == 1 && is_one_word() => Evidence::Weak,
        Name::Notes => tally.evidence(Likeness::Near),
        _ if tally.best < Likeness::Exact => Evidence::None,
        Name::Other if tally.alike < tally.values => {
            tally.evidence(Likeness::Exact).min(Evidence::Weak)
        }
        _ => tally.evidence(Likeness::Exact),
    }
}
