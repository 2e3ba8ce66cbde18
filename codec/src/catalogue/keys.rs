//! The names in a catalogue that entries can refer to.

use compact_str::CompactString;
use foldhash::HashSet;

use super::schema::{Section, Target};
use crate::json::Element;

type Set = HashSet<CompactString>;

/// A set is `None` if references to it are not to be checked, as when its section is broken.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Keys {
    pub palettes: Option<Set>,
    pub roles: Option<Set>,
    /// For each `type` of a bundle's items: the type, how a message calls it, and the names.
    grants: Vec<(&'static str, &'static str, Set)>,
}

/// The keys of a section. One that is absent has none, and one that is no object cannot tell.
pub(super) fn of(section: Option<Element<'_>>) -> Option<Set> {
    let Some(section) = section else { return Some(Set::default()) };
    section.is_object().then(|| {
        let mut keys =
            Set::with_capacity_and_hasher(section.children().count(), Default::default());
        keys.extend(section.members().map(|(key, _)| CompactString::from(key)));
        keys
    })
}

impl Keys {
    pub fn new(
        palettes: Option<Set>,
        roles: Option<Set>,
        sections: &[(&'static Section, Element<'_>)],
    ) -> Self {
        const GRANTS: [(&str, &str); 5] = [
            ("pattern", "pattern named"),
            ("flag", "flag named"),
            ("skin", "skin named"),
            ("crown", "crown named"),
            ("effect", "effect named"),
        ];
        let names = |(noun, what)| {
            let mut of_noun = sections.iter().filter(|(section, _)| section.noun == noun);
            let names = of_noun.try_fold(Set::default(), |mut names, &(_, entries)| {
                names.extend(of(Some(entries))?);
                Some(names)
            });
            Some((noun, what, names?))
        };
        let has_bundles = sections.iter().any(|(section, _)| section.noun == Section::BUNDLE);
        Self {
            palettes,
            roles,
            grants: GRANTS.into_iter().filter(|_| has_bundles).filter_map(names).collect(),
        }
    }

    #[inline]
    pub fn lacks(&self, target: Target, name: &str) -> bool {
        let known = match target {
            Target::Palettes => &self.palettes,
            Target::Roles => &self.roles,
        };
        known.as_ref().is_some_and(|known| !known.contains(name))
    }

    /// How a message calls the thing, if a bundle grants one that does not exist.
    pub fn lacks_grant(&self, noun: &str, name: &str) -> Option<&'static str> {
        let (_, what, names) = self.grants.iter().find(|(known, ..)| *known == noun)?;
        (!names.contains(name)).then_some(what)
    }
}
