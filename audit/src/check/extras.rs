//! The checks that are made only when they are asked for: seams, and a wearable's host.

use std::path::Path;

use patvox_codec::blueprint::{Container, Inspection, Misfit, Outline};
use patvox_codec::pattern::Pattern;
use patvox_codec::{Defect, Location, Problems, Quoted, Scope, rules};

use crate::input::Model;
use crate::{Asset, Finding};

/// What is asked of one file beyond the usual rules.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extras<'a> {
    pub seams: bool,
    /// The character that wears the file's wearables.
    pub host: Option<&'a Host>,
}

/// What a wearable is held to.
#[derive(Clone, Debug)]
pub struct Host {
    name: String,
    outline: Option<Outline>,
}

impl Host {
    /// The file may have errors, or be no blueprint at all.
    pub fn new(path: &Path, model: &Model<'_>) -> Self {
        let outline = model.blueprint().and_then(|blueprint| blueprint.inspection.outline());
        Self { name: path.file_name().unwrap_or(path.as_os_str()).display().to_string(), outline }
    }

    /// Checks a blueprint, if it is a wearable.
    pub(super) fn check(&self, asset: &mut Asset, inspection: &Inspection) {
        let Some(wearable) = inspection.outline().filter(|own| own.item_type.is_wearable()) else {
            return;
        };
        let problems = Problems::default();
        problems.checking(Scope::Worn);
        for misfit in self.outline.map_or(vec![Misfit::Unreadable], |host| wearable.misfits(&host))
        {
            let pointer = match (&misfit, inspection.container) {
                (Misfit::Size { .. }, Some(Container::Document)) => "/size",
                (Misfit::Frames { .. }, Some(Container::Document)) => "/frames",
                _ => "/item_type",
            };
            let owner = Some(format!("host {}", Quoted(&self.name)).into());
            let location =
                Location { pointer: Some(pointer.to_owned()), owner, ..Location::default() };
            problems.report(&rules::WEARABLE_HOST, || (Defect::Misfit(misfit), location));
        }
        asset.absorb(problems);
    }
}

pub(super) fn check_seams(asset: &mut Asset, pattern: &Pattern) {
    asset.checking(Scope::Seams);
    for seam in pattern.seams() {
        asset.report(Finding::new(&rules::PATTERN_SEAM, seam.to_string()));
    }
}
