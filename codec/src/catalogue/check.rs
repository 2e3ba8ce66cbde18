//! Holds a value to its row of the table in [`schema`].

use super::colour::parse_colour;
use super::keys::Keys;
use super::schema::{self, Era, Field, Fields, Kind, Need, STYLES, Target};
use crate::json::{Element, Type};
use crate::problem::wording::Listed;
use crate::{Defect, Problems, Quoted, Rule, Scope, rules};

const MAX_NAME: usize = 32;
/// JavaScript's largest safe integer.
const MAX_INTEGER: i64 = (1 << 53) - 1;

/// What a value is checked against, and where its faults go.
pub(super) struct Checker<'c> {
    pub problems: &'c Problems,
    /// The rule that a wrong type or a missing field breaks.
    pub rule: &'static Rule,
    pub name_rule: &'static Rule,
    pub era: Era,
    /// The group of effects that the entry is in.
    pub group: &'static str,
    pub keys: &'c Keys,
}

impl Checker<'_> {
    pub fn object(&self, object: Element<'_>, fields: Fields) {
        if !object.is_object() {
            return self.unexpected(object, "an object");
        }
        let needed = |group: &&[Field]| group.iter().filter(|field| self.needs(field)).count();
        let mut missing = fields.iter().map(needed).sum::<usize>();
        for member in object.children() {
            if let Some(field) = member.find_key(schema::each(fields), |field| field.key) {
                missing -= usize::from(self.needs(field));
                self.value(member, &field.kind);
            }
        }
        if missing > 0 {
            for &Field { key, .. } in schema::each(fields)
                .filter(|field| self.needs(field) && object.get(field.key).is_none())
            {
                object.report(self.problems, self.rule, |field| Defect::MissingKey { field, key });
            }
        }
    }

    #[inline]
    fn needs(&self, field: &Field) -> bool {
        matches!(field.need, Need::From(since) if since <= self.era)
    }

    /// Most values need only their type looked at.
    #[inline(always)]
    pub fn value(&self, value: Element<'_>, kind: &Kind) {
        match (kind, value.kind()) {
            (Kind::Any, _)
            | (Kind::OrNull(_), Type::Null)
            | (Kind::Boolean, Type::Boolean)
            | (Kind::String, Type::String)
            | (Kind::Number, Type::Number) => {}
            _ => self.look_inside(value, kind),
        }
    }

    fn look_inside(&self, value: Element<'_>, kind: &Kind) {
        match (kind, value.kind()) {
            (Kind::OrNull(kind), _) => self.value(value, kind),
            (Kind::Object(fields), _) => self.object(value, fields),
            (Kind::Attributes, _) => self.attributes(value),
            (Kind::Grant, _) => self.grant(value),
            (Kind::List(kind), Type::Array) => {
                value.children().for_each(|item| self.value(item, kind))
            }
            (Kind::List(_), _) => self.unexpected(value, "an array"),
            (Kind::Boolean, _) => self.unexpected(value, "true or false"),
            (Kind::Price | Kind::AboveZero | Kind::IntegerFrom(_), Type::Number) => {
                self.number(value, kind)
            }
            (Kind::Number | Kind::Price | Kind::AboveZero | Kind::IntegerFrom(_), _) => {
                self.unexpected(value, "a number");
            }
            _ => match value.as_str() {
                Some(text) => self.string(value, &text, kind),
                None => self.unexpected(value, "a string"),
            },
        }
    }

    fn number(&self, value: Element<'_>, kind: &Kind) {
        let number = || value.as_number().unwrap_or_default();
        match *kind {
            Kind::Price if value.raw().starts_with('-') && number() < 0.0 => {
                value.unexpected(self.problems, &rules::CATALOGUE_NEGATIVE_PRICE, "0 or more");
            }
            Kind::AboveZero if number() <= 0.0 => self.unexpected(value, "above 0"),
            Kind::IntegerFrom(least)
                if number().fract() != 0.0
                    || !(least..=MAX_INTEGER).contains(&(number() as i64)) =>
            {
                self.unexpected(value, format_args!("a whole number from {least}"));
            }
            _ => {}
        }
    }

    fn string(&self, value: Element<'_>, text: &str, kind: &Kind) {
        let not_a_colour = |rule, fate| {
            let expected =
                format_args!("written like #ff0000, rgb(...) or hsl(...), as the game {fate}");
            value.unexpected(self.problems, rule, expected);
        };
        match *kind {
            Kind::Name => check_name(value, self.name_rule, self.problems),
            Kind::OneOf(choices) if !choices.contains(&text) => {
                self.unexpected(value, Listed(choices, "or"))
            }
            Kind::OwnGroup if text != self.group => {
                self.unexpected(value, format_args!("{:?}, the group that it is in", self.group));
            }
            Kind::PaletteColour if parse_colour(text).is_none() => {
                not_a_colour(&rules::PALETTE_COLOUR, "draws anything else black");
            }
            Kind::EffectColour if parse_colour(text).is_none() => {
                not_a_colour(&rules::EFFECT_COLOUR, "leaves any other colour out");
            }
            Kind::KeyOf(target) => {
                let (rule, what) = match target {
                    Target::Palettes => (&rules::CATALOGUE_UNKNOWN_PALETTE, "palette named"),
                    Target::Roles => (&rules::CATALOGUE_UNKNOWN_ROLE, "role group named"),
                };
                if self.keys.lacks(target, text) {
                    value.report(self.problems, rule, |_| Defect::Dangling {
                        what,
                        name: text.to_owned(),
                    });
                }
            }
            _ => {}
        }
    }

    fn attributes(&self, attributes: Element<'_>) {
        let styles = STYLES.iter().filter(|style| (style.suits)(self.group));
        let name = attributes.string("type");
        match (
            styles.clone().find(|style| Some(style.name) == name.as_deref()),
            attributes.get("type"),
        ) {
            (Some(style), _) => self.object(attributes, style.fields),
            (None, Some(name)) => {
                self.unexpected(
                    name,
                    Listed(&Vec::from_iter(styles.map(|style| style.name)), "or"),
                );
            }
            (None, None) if attributes.is_object() => {
                attributes.report(self.problems, self.rule, |field| Defect::MissingKey {
                    field,
                    key: "type",
                });
            }
            (None, None) => self.unexpected(attributes, "an object"),
        }
    }

    fn grant(&self, grant: Element<'_>) {
        self.object(grant, schema::GRANT);
        if let Some((noun, name)) = grant.string("type").zip(grant.get("name"))
            && let Some(text) = name.as_str()
            && let Some(what) = self.keys.lacks_grant(&noun, &text)
        {
            let defect = |_| Defect::Dangling { what, name: text.into_owned() };
            name.report(self.problems, &rules::CATALOGUE_UNKNOWN_ITEM, defect);
        }
    }

    fn unexpected(&self, value: Element<'_>, expected: impl ToString) {
        value.unexpected(self.problems, self.rule, expected);
    }
}

/// Holds a name to the game's rule.
pub(crate) fn check_name(name: Element<'_>, rule: &'static Rule, problems: &Problems) {
    match name.as_str() {
        Some(text) if is_name(&text) => {}
        Some(text) => name.report(problems, rule, |field| name_defect(field, &text)),
        None => name.unexpected(problems, rule, "a string"),
    }
}

pub(super) fn is_name(name: &str) -> bool {
    (1..=MAX_NAME).contains(&name.len())
        && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'))
}

pub(super) fn name_defect(field: String, name: &str) -> Defect {
    match name.chars().count() {
        1..=MAX_NAME => {
            let expected = "made of a-z, 0-9 and \"_\"".to_owned();
            Defect::Unexpected { field, found: Quoted(name).to_string(), expected }
        }
        found => Defect::TextLength { field, found, allowed: 1..=MAX_NAME },
    }
}

/// Warns if a member's `name` is not its key.
pub(super) fn check_key(member: Element<'_>, problems: &Problems) {
    let Some(name) = member.get("name") else { return };
    if name.as_str().is_some_and(|name| !member.has_key(&name)) {
        let key = member.key().unwrap_or_default();
        let expected =
            format_args!("its key, {}, which is what the game looks it up by", Quoted(&key));
        name.unexpected(problems, &rules::CATALOGUE_KEY, expected);
    }
}

/// Checks a named pair of colours.
pub(crate) fn check_palette(palette: Element<'_>, problems: &Problems) {
    problems.checking(Scope::Palette);
    let rule = &rules::PALETTE_SHAPE;
    Checker {
        problems,
        rule,
        name_rule: rule,
        era: Era::LATEST,
        group: "",
        keys: &Keys::default(),
    }
    .object(palette, schema::PALETTE);
}

/// A palette's two colours, as they are written.
pub(crate) fn colours_of(palette: Element<'_>) -> Option<[String; 2]> {
    Some([palette.string("primaryColor")?.into(), palette.string("secondaryColor")?.into()])
}
