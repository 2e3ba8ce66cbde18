//! Parses `patvox.toml`. A slip in it is an error, never a setting that is silently ignored.

use std::ops::Range;
use std::path::{self, Path, PathBuf};

use patvox_codec::{Quoted, Rule, Severity};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Config, Level, PathFilter, Waiver};
use crate::finding::{Excerpt, Position};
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
}

type Parsed<T> = Result<T, (Range<usize>, Fault)>;
type Value<'a> = Spanned<DeValue<'a>>;

pub(super) fn parse(text: &str, path: PathBuf) -> Result<Config, ConfigError> {
    let folder = path::absolute(&path).ok().and_then(|path| path.parent()?.canonicalize().ok());
    match (Parser { text, folder: &folder.unwrap_or_default() }).config() {
        Ok(config) => Ok(Config { path: Some(path), ..config }),
        Err((span, fault)) => {
            let Position { line, column, .. } = position(text, span);
            Err(ConfigError { path, line, column, fault: Box::new(fault) })
        }
    }
}

struct Parser<'a> {
    text: &'a str,
    /// Globs start from the file's own folder, wherever patvox is run.
    folder: &'a Path,
}

impl Parser<'_> {
    fn config(&self) -> Parsed<Config> {
        let top = DeTable::parse(self.text).map_err(|error| {
            (error.span().unwrap_or_default(), Fault::Syntax(error.message().to_owned()))
        })?;
        let [exclude, levels, waivers] = members(top.get_ref(), ["exclude", "rules", "waivers"])?;
        let mut config = Config::default();
        if let Some(exclude) = exclude {
            let globs = array(exclude)?.iter().map(string).collect::<Parsed<Vec<_>>>()?;
            config.exclusions = self.filter(globs, exclude)?;
        }
        for (id, level) in levels.map(table).transpose()?.into_iter().flatten() {
            let (rule, level) = (rule(id.get_ref(), id.span())?, self::level(level)?);
            config.levels.extend((level != Some(rule.severity)).then_some((rule, level)));
        }
        for waiver in waivers.map(array).transpose()?.unwrap_or_default() {
            config.waivers.push(self.waiver(waiver)?);
        }
        Ok(config)
    }

    fn waiver(&self, waiver: &Value<'_>) -> Parsed<Waiver> {
        let [id, path, item, reason] = members(table(waiver)?, ["rule", "path", "item", "reason"])?;
        let incomplete = |needs| (waiver.span(), Fault::IncompleteWaiver(needs));
        let id = id.ok_or_else(|| incomplete("a rule"))?;
        path.or(item).ok_or_else(|| {
            incomplete("a path or an item; to relax a rule everywhere, set its level")
        })?;
        let reason =
            reason.map(string).transpose()?.map(str::trim).filter(|reason| !reason.is_empty());
        Ok(Waiver {
            rule: rule(string(id)?, id.span())?,
            path: path.map(|path| self.filter(vec![string(path)?], path)).transpose()?,
            item: item.map(string).transpose()?.map(str::to_owned),
            reason: reason.ok_or_else(|| incomplete("a reason"))?.into(),
            position: position(self.text, id.span()),
            used: false.into(),
        })
    }

    fn filter(&self, globs: Vec<&str>, at: &Value<'_>) -> Parsed<PathFilter> {
        PathFilter::new(globs, Some(self.folder)).map_err(|error| (at.span(), error.into()))
    }
}

/// The values of the `known` keys, which must be the only ones.
fn members<'t, 'a, const N: usize>(
    table: &'t DeTable<'a>,
    known: [&'static str; N],
) -> Parsed<[Option<&'t Value<'a>>; N]> {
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

fn rule(id: &str, span: Range<usize>) -> Parsed<&'static Rule> {
    rules::find(id).map_err(|error| (span, error.into()))
}

fn level(value: &Value<'_>) -> Parsed<Level> {
    let name = string(value)?;
    let level = LEVELS.into_iter().find(|(known, _)| *known == name).map(|(_, level)| level);
    level.ok_or_else(|| (value.span(), unknown("level", name, LEVELS.map(|(name, _)| name))))
}

fn string<'t>(value: &'t Value<'_>) -> Parsed<&'t str> {
    value.get_ref().as_str().ok_or_else(|| (value.span(), Fault::Expected("a string")))
}

fn array<'t, 'a>(value: &'t Value<'a>) -> Parsed<&'t [Value<'a>]> {
    let items = value.get_ref().as_array().map(|items| &items[..]);
    items.ok_or_else(|| {
        (value.span(), Fault::Expected("a list: [\"...\"], or a [[table]] in double brackets"))
    })
}

fn table<'t, 'a>(value: &'t Value<'a>) -> Parsed<&'t DeTable<'a>> {
    value.get_ref().as_table().ok_or_else(|| (value.span(), Fault::Expected("a table")))
}

fn position(text: &str, span: Range<usize>) -> Position {
    let span = text.floor_char_boundary(span.start)..span.end;
    let before = &text[..span.start];
    let column = before.chars().rev().take_while(|&c| c != '\n').count() as u32 + 1;
    Position {
        line: before.matches('\n').count() as u32 + 1,
        column,
        excerpt: Excerpt::new(text, span),
    }
}
