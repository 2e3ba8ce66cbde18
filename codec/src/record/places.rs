//! Finds where JSON keeps its patterns and blueprints.
//!
//! A place is a group of strings that play one part: the items of an array, the values or the keys
//! of an object, or the values that have one key at one depth. If a place has an exact pattern and
//! most of it looks like patterns, all of it is.

use std::borrow::Cow;
use std::cmp::Reverse;

use foldhash::HashMap;

use crate::blueprint;
use crate::evidence::{Evidence, Likeness, Tally};
use crate::json::{Element, Id, Type};

pub(super) const DATA: &str = "patternData";
/// Keys that describe a map of patterns, and are no part of it.
const LABELS: [&str; 7] = ["name", "title", "label", "id", "description", "version", "$schema"];

/// Why a value is an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// It is a `patternData`.
    Data,
    /// It is in an array or a map of patterns.
    Sibling,
    /// Patterns have its key, or its position, in other objects or arrays.
    Cousin,
    /// Its key is a pattern.
    Key,
    Blueprint,
    /// A line that does not parse.
    Broken,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Group<'a> {
    /// With whether they may be the fields of one entry.
    Children(Id, bool),
    Keys(Id),
    Field(usize, Cow<'a, str>),
    Column(usize, u32),
}

/// Every entry in the order of the text, and how sure it is that the JSON is an asset.
pub(super) fn find(root: Element<'_>) -> (Vec<(Id, Role)>, Evidence) {
    let (mut places, mut all) = (HashMap::<Group<'_>, Tally>::default(), Tally::default());
    visit(root, 0, &mut |value, depth| {
        for (place, string, _) in places_of(value, depth) {
            if string.is_some_and(|string| {
                string.starts_with('A') && Likeness::of(&string) == Likeness::Exact
            }) {
                places.entry(place).or_default();
            }
        }
        // The first strings show whether the file as a whole is about patterns.
        if let Some(string) = value.as_str().filter(|_| all.values < 256 && !is_label(value)) {
            all.add(&string);
        }
        marked_role(value).is_none()
    });
    if !places.is_empty() {
        visit(root, 0, &mut |value, depth| {
            for (place, string, _) in places_of(value, depth) {
                places
                    .get_mut(&place)
                    .zip(string)
                    .into_iter()
                    .for_each(|(tally, string)| tally.add(&string));
            }
            marked_role(value).is_none()
        });
    }
    let is_likely = all.evidence(Likeness::Exact) > Evidence::None;
    let has_exact = !places.is_empty();
    places.retain(|place, tally| {
        let is_vouched = match place {
            Group::Field(_, key) if key.to_lowercase().contains("pattern") => true,
            // Keys are not among the first strings, and these may be all that the file has.
            Group::Keys(object) if *object == root.id() && tally.alike == tally.values => true,
            _ => tally.alike > 1 || is_likely,
        };
        // An entry's fields are siblings too, so a tie is not enough among them.
        let is_tied = 2 * (tally.alike + tally.remnants) == tally.values;
        is_vouched
            && match place {
                Group::Children(_, true) if is_tied => false,
                // One field plays one part in every entry, even where it holds a plain word.
                Group::Field(..) if is_likely && is_tied => true,
                _ => tally.is_mostly_patterns(),
            }
    });

    let mut entries = Vec::new();
    visit(root, 0, &mut |value, depth| {
        let size = |(place, string, role): (Group<'_>, Option<_>, Role)| {
            let is_gap =
                matches!(place, Group::Children(_, false)) && value.children().next().is_none();
            (string.is_some() || is_gap || role == Role::Cousin).then_some(())?;
            Some((places.get(&place)?.values, role))
        };
        // A value that is in two places plays the part of the larger.
        let placed = || {
            let sizes = places_of(value, depth).filter_map(size);
            Some(sizes.min_by_key(|&(values, _)| Reverse(values))?.1)
        };
        let role = marked_role(value).or_else(|| (!places.is_empty()).then(placed)?);
        entries.extend(role.map(|role| (value.id(), role)));
        role.is_none_or(|role| role == Role::Data)
    });
    let evidence = match entries.iter().any(|&(_, role)| role != Role::Broken) {
        true => Evidence::Proof,
        false if is_likely || has_exact && all.values < 256 => Evidence::Weak,
        false => Evidence::None,
    };
    (entries, evidence)
}

/// Calls `enter` for each value, and goes into those for which it returns true.
fn visit<'a>(value: Element<'a>, depth: usize, enter: &mut impl FnMut(Element<'a>, usize) -> bool) {
    if enter(value, depth) {
        value.children().for_each(|child| visit(child, depth + 1, enter));
    }
}

/// The role of a value that needs no company to be an entry.
fn marked_role(value: Element<'_>) -> Option<Role> {
    let is_blueprint =
        |value: Element<'_>| value.is_object() && blueprint::evidence(value) == Evidence::Proof;
    let is_small = |value: &Element<'_>| value.children().nth(64).is_none();
    // In a list of blueprints, one that has lost its marker is still one.
    let is_among_blueprints = || {
        let list = value.parent().filter(|list| !list.is_object() && value.is_object());
        list.is_some_and(|list| {
            blueprint::evidence(value) == Evidence::Weak
                && list.children().take(8).filter(is_small).any(is_blueprint)
        })
    };
    match value.kind() {
        Type::Broken => Some(Role::Broken),
        _ if value.key().is_some_and(|key| key == DATA) => Some(Role::Data),
        _ if is_blueprint(value) || is_among_blueprints() => Some(Role::Blueprint),
        _ => None,
    }
}

fn is_label(value: Element<'_>) -> bool {
    let is_pattern =
        |text: Cow<'_, str>| text.starts_with('A') && Likeness::of(&text) > Likeness::Weak;
    value.key().is_some_and(|key| LABELS.contains(&&*key))
        && !value.as_str().is_some_and(is_pattern)
}

/// The places that a value is in, each with the string that it has there and the role it would get.
fn places_of<'a>(
    value: Element<'a>,
    depth: usize,
) -> impl Iterator<Item = (Group<'a>, Option<Cow<'a, str>>, Role)> {
    let parent =
        value.parent().filter(|_| !is_label(value) && value.key().is_none_or(|key| key != DATA));
    let places = parent.map(|parent| {
        let cousins = match (value.key(), value.position()) {
            (Some(key), _) => Some(Group::Field(depth, key)),
            (_, position) => {
                position.filter(|_| parent.position().is_some()).map(|at| Group::Column(depth, at))
            }
        };
        [
            value.key().map(|key| (Group::Keys(parent.id()), Some(key), Role::Key)),
            Some((Group::Children(parent.id(), cousins.is_some()), value.as_str(), Role::Sibling)),
            cousins.map(|place| (place, value.as_str(), Role::Cousin)),
        ]
    });
    places.into_iter().flatten().flatten()
}
