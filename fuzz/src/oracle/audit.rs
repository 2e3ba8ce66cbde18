//! The auditor on one file: its rows must agree with each other, with the file and with the codec.

use patvox::asset::{Item, Kind, Status};
use patvox::check::Content;
use patvox::digest::Digest;
use patvox::draw::{self, PickError};
use patvox::finding::Aspect;
use patvox::input::{self, Model, Standing};
use patvox::{Asset, Finding, check, rules};
use patvox_codec::entry::{Site, Written};
use patvox_codec::{Scope, Text, blueprint, rules as format};
use serde_json::Value;
use sha2::{Digest as _, Sha256};

use super::{listing, rows};
use crate::allocation::Cap;
use crate::generate::File;

pub fn file(file @ &File { bytes, form, .. }: &File<'_>) {
    let (model, full) = Cap::REPORT.around(bytes.len(), || {
        let model = file.parse(bytes).model;
        let rows = check::rows(&model);
        (model, rows)
    });
    assert!(!full.is_empty(), "a file has no row");
    let text = Text::decode(bytes).content;
    rows_are_sound(&model, &full, &text);
    if form.is_none() && full[0].entry.is_none() {
        blueprint_has_the_codecs_verdict(&full[0], bytes);
    }
    prefixes_are_hashed(bytes);
}

/// Messages that are hashed side by side get the digests that they have alone.
fn prefixes_are_hashed(bytes: &[u8]) {
    let prefixes = Vec::from_iter((0..=130).filter_map(|len| bytes.get(..len)));
    let found = Digest::of_each(&prefixes).into_iter().map(|digest| digest.0);
    assert!(found.eq(prefixes.iter().map(|prefix| <[u8; 32]>::from(Sha256::digest(prefix)))));
}

/// What holds of the rows of any file.
pub(super) fn rows_are_sound(model: &Model<'_>, all: &[Asset], text: &str) {
    let entries = model.entries().map_or(0, |entries| entries.len() as u32);
    assert!(all.iter().filter_map(|row| row.entry).eq(0..entries), "each entry has one row");
    is_picked_by_name(all);
    if super::json::has_reserved_key(text) {
        return;
    }
    let root = serde_json::from_str(text).unwrap_or_default();
    // Each row costs a pass over the text, so thousands of rows would look like a hang.
    for asset in all.iter().step_by(all.len() / 100 + 1) {
        checks_follow_findings(asset);
        rows::is_summed_up(asset);
        for finding in &asset.findings {
            is_fit_to_report(finding, text);
            is_told_apart(finding, asset, model, &root);
        }
        if let Some(content) = Content::of(model, asset.entry) {
            listing::fields(asset, &content);
        }
        if let Some(content) = written(model, asset) {
            is_written_at_its_site(&content, text, &root);
            let entry = model.entries().zip(asset.entry).map(|(all, at)| all.entry(at as usize));
            let site = content.site.span();
            assert!(entry.is_some_and(|it| it.span.start <= site.start && site.end <= it.span.end));
            let is_compared = asset.checks.decodes == Some(true) && !content.may_repeat;
            rows::was_tried(asset, Scope::Listed, is_compared);
            let mut broken = rows::broken(asset);
            broken.retain(|&rule| rule.starts_with("pattern-") && rule != "pattern-duplicate");
            assert_eq!(broken, rows::of_pattern(asset, &content.text), "{:?}", content.text);
        }
    }
}

/// `show` takes the only picture of a file, or else the first with the name that it is given.
fn is_picked_by_name(all: &[Asset]) {
    let has_picture = |row: &&Asset| row.kind == Kind::Pattern || row.kind.is_blueprint();
    let pictures = Vec::from_iter(all.iter().filter(has_picture));
    if let Some(row) = all.iter().find(|row| row.kind == Kind::Cosmetic) {
        let picked = draw::pick_asset(all, Some(&row.item.to_string()));
        assert!(matches!(picked, Err(PickError::ShopEntry(_))), "{picked:?}");
    }
    match (draw::pick_asset(all, None), &pictures[..]) {
        (Ok(row), [only]) => assert_eq!(row.entry, only.entry),
        (Ok(row), []) => assert_eq!(row.status(), Status::Fail),
        (Err(PickError::NoItems), []) => {
            assert!(all.iter().all(|row| row.status() != Status::Fail))
        }
        (Err(error @ PickError::SeveralItems(_)), [first, .., last]) => {
            let (message, name) = (error.to_string(), last.item.to_string());
            assert!(
                message.contains(&super::messages::quoted(&first.item.to_string())),
                "{message}"
            );
            assert_eq!(
                message.ends_with(&format!("and {} more", pictures.len().saturating_sub(40))),
                pictures.len() > 40
            );
            let misspelt = draw::pick_asset(all, Some(&format!("{name}\0"))).map(|row| row.entry);
            let is_taken = all.iter().any(|row| row.item.to_string() == format!("{name}\0"));
            assert!(is_taken || misspelt.is_err_and(|it| it.to_string().contains("did you mean")));
            let expected = pictures.iter().find(|row| row.item.to_string() == name);
            assert_eq!(
                draw::pick_asset(all, Some(&name)).ok().map(|row| row.entry),
                expected.map(|row| row.entry)
            );
        }
        (found, _) => panic!("of {} pictures, it picks {found:?}", pictures.len()),
    }
}

fn checks_follow_findings(asset: &Asset) {
    let checks = asset.checks;
    if [checks.decodes, checks.clean_bits, checks.within_budget].contains(&Some(false)) {
        assert_eq!(asset.status(), Status::Fail, "a check failed without an error: {asset:?}");
    }
    match checks.canonical {
        Some(true) => assert!(checks.decodes == Some(true) && asset.sha256.is_some(), "{asset:?}"),
        Some(false) => assert_ne!(asset.status(), Status::Pass, "{asset:?}"),
        None => {}
    }
    assert!(!asset.breaks(&rules::ROUND_TRIP), "{asset:?}");
    for (at, finding) in asset.findings.iter().enumerate() {
        let is_folded = asset.findings[..at].iter().all(|earlier| earlier.rule != finding.rule);
        assert!(is_folded, "{} is reported twice", finding.rule.id);
    }
}

/// A fault is known by its rule, its entry, its keys and its string. An array or an object could be
/// of any size, so its message stands in, without the figures.
fn is_told_apart(finding: &Finding, row: &Asset, model: &Model<'_>, root: &Value) {
    let (spot, rule) = (finding.first(), finding.rule.id);
    let pointer = spot.location.pointer.as_deref().unwrap_or_default();
    let keys =
        || Vec::from_iter(pointer.split('/').skip(1).filter(|step| step.parse::<usize>().is_err()));
    if let Some(content) = written(model, row).filter(|_| rule.starts_with("pattern-")) {
        let name = if let Item::Name(name) = &row.item { name.as_str() } else { "" };
        assert_eq!(
            spot.fault,
            rows::short_digest(&[rule, "", name, "", &content.text]),
            "{finding:?}"
        );
    } else if let Aspect::Missing(key) = spot.aspect
        && row.entry.is_none()
    {
        let keys = [keys(), vec![key]].concat().join("/");
        assert_eq!(spot.fault, rows::short_digest(&[rule, "", "", &keys, ""]), "{finding:?}");
    } else if let Some(value @ (Value::String(_) | Value::Array(_) | Value::Object(_))) =
        root.pointer(pointer)
        // A catalogue's message goes on to say what the game does.
        && (value.is_string() || model.blueprint().is_some())
        && row.entry.is_none()
        && spot.aspect == Aspect::Value
        && spot.location.pointer.is_some()
        && spot.location.offset.is_none()
        && !["catalogue-unchecked", "json-encoding", "json-invalid-text"].contains(&rule)
    {
        let offence = match value {
            Value::String(_) => value.to_string(),
            _ => spot.message.replace(|it: char| it.is_ascii_digit(), ""),
        };
        assert_eq!(
            spot.fault,
            rows::short_digest(&[rule, "", "", &keys().join("/"), &offence]),
            "{finding:?}"
        );
    }
}

fn is_fit_to_report(finding: &Finding, text: &str) {
    assert!(rules::all().any(|rule| rule == finding.rule), "{} is not listed", finding.rule.id);
    super::is_one_printable_line(&finding.first().message);
    let Some(position) = &finding.first().position else {
        let may_be_lost = finding.rule == &format::JSON_REPEATED_KEY;
        return assert!(
            finding.first().location.pointer.is_none() || may_be_lost,
            "no line: {finding:?}"
        );
    };
    let [before, marked, after] = position.excerpt.parts();
    let at_fault = finding.first().location.span.clone().and_then(|span| text.get(span));
    let at_fault = at_fault.and_then(|it| it.split(['\n', '\r']).next()).unwrap_or_default();
    assert_eq!(marked, &at_fault[..at_fault.floor_char_boundary(48)], "{finding:?}");
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let is_there = text.split('\n').nth(position.line as usize - 1).is_some_and(|line| {
        let start = line.chars().take(position.column as usize - 1).map(char::len_utf8).sum();
        let (head, tail) = (&line[..start], line[start..].strip_prefix(marked).unwrap_or("\n"));
        // Up to 24 bytes are shown on either side, and dots where the line goes on.
        let shows_tail = after == tail && tail.len() <= 24
            || after == [&tail[..tail.floor_char_boundary(24)], "..."].concat() && tail.len() > 24;
        let shows_head = head.ends_with(before.trim_start_matches('.'))
            && before.len() >= head.trim_start().len().min(24);
        shows_head && shows_tail
    });
    assert!(is_there, "the excerpt is not at its line and column: {finding:?}");
}

/// The pattern string of a row, if it has one.
pub(super) fn written<'m>(model: &'m Model<'_>, row: &Asset) -> Option<Written<'m>> {
    model.entries()?.entry(row.entry? as usize).pattern().cloned()
}

/// `root` is null unless the whole text is one JSON value.
fn is_written_at_its_site(content: &Written<'_>, text: &str, root: &Value) {
    let (raw, pointer) =
        (&text[content.site.span()], content.site.location().pointer.unwrap_or_default());
    let written = match &content.site {
        Site::Text(_) => Some(raw.to_owned()),
        _ if root.is_null() => serde_json::from_str(&format!("\"{raw}\"")).ok(),
        Site::Value(_) => root.pointer(&pointer).and_then(Value::as_str).map(str::to_owned),
        Site::Key(_) => super::json::key_of(root, &pointer),
    };
    assert_eq!(written.as_deref(), Some(&*content.text), "{:?}", content.site);
}

fn blueprint_has_the_codecs_verdict(asset: &Asset, bytes: &[u8]) {
    let (inspection, name) = match asset.kind {
        Kind::Source => (blueprint::read_source(bytes).linted(), "case.bin"),
        Kind::Document | Kind::Payload => (blueprint::read_json(bytes).linted(), "case.json"),
        _ => return,
    };
    assert_eq!(
        Vec::from_iter(asset.findings.iter().map(|finding| finding.rule.id)),
        super::rule_ids(&inspection.linted().problems.into_vec()),
    );
    if asset.status() != Status::Fail {
        let walked = input::identify(bytes.into(), name.as_ref(), None);
        assert!(!matches!(walked.standing, Standing::Foreign(_)), "a walk misses it");
        assert_eq!(check::rows(&walked.model)[0].kind, asset.kind);
    }
}
