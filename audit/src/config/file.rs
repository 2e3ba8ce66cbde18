//! Parses `patvox.toml`. A slip in it is an error, never a setting that is silently ignored.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use patvox_codec::{Quoted, Rule, Severity};
use strum::VariantNames;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Level;
use super::globs::{Exclusions, Globs};
use super::waivers::{Excused, Waiver, Waivers};
use crate::form::Form;
use crate::position::Locator;
use crate::rules::{self, UnknownRule};

const LEVELS: [(&str, Level); 4] = [
    ("error", Some(Severity::Error)),
    ("warning", Some(Severity::Warning)),
    ("info", Some(Severity::Info)),
    ("off", None),
];

#[derive(Debug, thiserror::Error)]
#[error("{}:{line}:{column}: {fault}", .path.display())]
pub struct ConfigError {
    path: PathBuf,
    line: u32,
    column: u32,
    fault: Box<Fault>,
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("{0}")]
    Syntax(String),
    #[error("there is no {what} {}; did you mean {nearest:?}?", Quoted(.found))]
    Unknown { what: &'static str, found: String, nearest: &'static str },
    #[error(transparent)]
    UnknownRule(#[from] UnknownRule),
    #[error("this must be {0}")]
    Expected(&'static str),
    #[error("a waiver needs {0}")]
    IncompleteWaiver(&'static str),
    #[error(transparent)]
    Glob(#[from] globset::Error),
    #[error(transparent)]
    Exclusion(#[from] ignore::Error),
}

type Located<T> = Result<T, (Range<usize>, Fault)>;
type Value<'a> = Spanned<DeValue<'a>>;

/// What the file says.
#[derive(Default)]
pub(super) struct Settings {
    pub levels: Vec<(&'static Rule, Level)>,
    pub exclusions: Exclusions,
    pub forms: (Globs, Vec<Form>),
    pub hosts: (Globs, Vec<PathBuf>),
    pub waivers: Waivers,
}

/// Globs start from the real `folder`.
pub(super) fn parse(text: &str, path: &Path, folder: &Path) -> Result<Settings, ConfigError> {
    settings(text, folder).map_err(|(span, fault)| {
        let [line, column] = Locator::new(text).line_and_column(span.start);
        ConfigError { path: path.to_owned(), line, column, fault: Box::new(fault) }
    })
}

fn settings(text: &str, folder: &Path) -> Located<Settings> {
    let top = DeTable::parse(text).map_err(|error| {
        (error.span().unwrap_or_default(), Fault::Syntax(error.message().to_owned()))
    })?;
    let [exclude, levels, forms, hosts, waivers] =
        members(top.get_ref(), ["exclude", "rules", "forms", "hosts", "waivers"])?;
    let mut settings = Settings::default();
    if let Some(exclude) = exclude {
        let lines = array(exclude)?.iter().map(string).collect::<Located<Vec<_>>>()?;
        settings.exclusions.add(folder, lines).map_err(|error| (exclude.span(), error.into()))?;
    }
    for (id, level) in levels.map(table).transpose()?.into_iter().flatten() {
        let (rule, level) = (rule(id.get_ref(), id.span())?, self::level(level)?);
        settings.levels.extend((level != Some(rule.severity)).then_some((rule, level)));
    }
    settings.forms = by_glob(forms, folder, |form| word("form", form))?;
    settings.hosts = by_glob(hosts, folder, |host| Ok(folder.join(string(host)?)))?;

    let (tables, mut locator) =
        (waivers.map(array).transpose()?.unwrap_or_default(), Locator::new(text));
    let waivers = tables.iter().map(|table| waiver(table, &mut locator)).collect::<Located<_>>()?;
    settings.waivers =
        Waivers::new(waivers, folder, Timestamp::now().to_zoned_datetime(TimeZone::UTC).date())
            .map_err(|(index, error)| (tables[index].span(), error.into()))?;
    Ok(settings)
}

/// Reads a table whose keys are globs, in the order in which it is written.
fn by_glob<T>(
    globs: Option<&Value<'_>>,
    folder: &Path,
    read: impl Fn(&Value<'_>) -> Located<T>,
) -> Located<(Globs, Vec<T>)> {
    let mut members = Vec::from_iter(globs.map(table).transpose()?.into_iter().flatten());
    members.sort_by_key(|(glob, _)| glob.span().start);
    let globs = Globs::new(folder, members.iter().map(|(glob, _)| &**glob.get_ref()))
        .map_err(|(index, error)| (members[index].0.span(), error.into()))?;
    Ok((globs, members.iter().map(|(_, value)| read(value)).collect::<Located<_>>()?))
}

fn waiver(waiver: &Value<'_>, locator: &mut Locator<'_>) -> Located<Waiver> {
    let [id, change, path, item, reason, expires] =
        members(table(waiver)?, ["rule", "change", "path", "item", "reason", "expires"])?;
    let incomplete = |needs| (waiver.span(), Fault::IncompleteWaiver(needs));
    let (subject, at) = match (id, change) {
        (Some(id), None) => (Excused::Rule(rule(string(id)?, id.span())?.id), id),
        (None, Some(change)) => (Excused::Change(word("change", change)?), change),
        _ => return Err(incomplete("a rule or a change, and not both")),
    };
    path.or(item).ok_or_else(|| {
        incomplete("a path or an item; to relax a rule everywhere, set its level")
    })?;
    let reason = reason.map(string).transpose()?.map(str::trim).filter(|reason| !reason.is_empty());
    Ok(Waiver {
        subject,
        path: path.map(string).transpose()?.map(str::to_owned),
        item: item.map(string).transpose()?.map(str::to_owned),
        reason: reason.ok_or_else(|| incomplete("a reason"))?.into(),
        expires: expires.map(date).transpose()?,
        position: locator.position(at.span()),
    })
}

/// A day, with or without quotes.
fn date(value: &Value<'_>) -> Located<Date> {
    let text = value.get_ref().as_datetime().map(ToString::to_string);
    let text = text.as_deref().or(value.get_ref().as_str()).unwrap_or_default();
    Date::strptime("%Y-%m-%d", text)
        .map_err(|_| (value.span(), Fault::Expected("a day, such as 2027-06-01")))
}

/// One of the words of an enum.
fn word<T: FromStr + VariantNames>(what: &'static str, value: &Value<'_>) -> Located<T> {
    let word = string(value)?;
    word.parse().map_err(|_| (value.span(), unknown(what, word, T::VARIANTS.iter().copied())))
}

/// The values of the `known` keys, which must be the only ones.
fn members<'t, 'a, const N: usize>(
    table: &'t DeTable<'a>,
    known: [&'static str; N],
) -> Located<[Option<&'t Value<'a>>; N]> {
    match table.keys().find(|key| !known.contains(&&**key.get_ref())) {
        Some(key) => Err((key.span(), unknown("key", key.get_ref(), known))),
        None => Ok(known.map(|key| table.get(key))),
    }
}

fn unknown(
    what: &'static str,
    found: &str,
    known: impl IntoIterator<Item = &'static str>,
) -> Fault {
    Fault::Unknown {
        what,
        found: found.to_owned(),
        nearest: rules::nearest(found, known).unwrap_or_default(),
    }
}

fn rule(id: &str, span: Range<usize>) -> Located<&'static Rule> {
    rules::find(id).map_err(|error| (span, error.into()))
}

fn level(value: &Value<'_>) -> Located<Level> {
    let name = string(value)?;
    let level = LEVELS.into_iter().find(|(known, _)| *known == name).map(|(_, level)| level);
    level.ok_or_else(|| (value.span(), unknown("level", name, LEVELS.map(|(name, _)| name))))
}

fn string<'t>(value: &'t Value<'_>) -> Located<&'t str> {
    value.get_ref().as_str().ok_or_else(|| (value.span(), Fault::Expected("a string")))
}

fn array<'t, 'a>(value: &'t Value<'a>) -> Located<&'t [Value<'a>]> {
    let items = value.get_ref().as_array().map(|items| &items[..]);
    items.ok_or_else(|| {
        (value.span(), Fault::Expected("a list: [\"...\"], or a [[table]] in double brackets"))
    })
}

fn table<'t, 'a>(value: &'t Value<'a>) -> Located<&'t DeTable<'a>> {
    value.get_ref().as_table().ok_or_else(|| (value.span(), Fault::Expected("a table")))
}
