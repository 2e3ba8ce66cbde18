//! Reads a blueprint, and says what another container will lose of it.

use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use patvox_codec::Quoted;
use patvox_codec::blueprint::{Blueprint, Container, Details, ItemType};

use crate::Error;
use crate::asset::{Kind, Status};
use crate::check::{self, Content};
use crate::commands::{read_one, tell, tell_findings};
use crate::output::{STDIN, path_text, style};

#[derive(Debug, Default, PartialEq, clap::Args)]
pub(super) struct BlueprintOptions {
    /// The display name to write [default: the input's, or a source's file name]
    #[arg(long, value_parser = parse_name)]
    name: Option<String>,
    /// The item type to give a source, which has none [default: solid]
    #[arg(long, value_name = "TYPE", value_parser = item_types())]
    item_type: Option<ItemType>,
}

fn parse_name(name: &str) -> Result<String, &'static str> {
    Details::is_valid_name(name)
        .then(|| name.to_owned())
        .ok_or("a name is not blank and has at most 80 characters")
}

fn item_types() -> impl TypedValueParser<Value = ItemType> {
    PossibleValuesParser::new(ItemType::ALL.map(|(name, _)| name)).map(|chosen| {
        ItemType::ALL
            .into_iter()
            .find(|(name, _)| *name == chosen)
            .map(|(_, item_type)| item_type)
            .unwrap_or_default()
    })
}

impl BlueprintOptions {
    /// Prints the input's findings, and returns it if it is a blueprint with no errors.
    pub fn read(&self, input: &Path, to: Container) -> Result<Option<Blueprint>, Error> {
        let (file, model) = read_one(input)?;
        let (path, asset) = (path_text(&file.path), check::rows(&model).swap_remove(0));
        if model.entries().is_some_and(|entries| !entries.is_empty())
            || asset.kind == Kind::Catalogue
        {
            tell(style::BAD, "error", &format!("{path} is not a blueprint"));
            return Ok(None);
        }
        tell_findings(&path, &asset.item, &asset.findings);
        let is_valid = asset.status() != Status::Fail;
        let kind = asset.kind;
        let Some(Content::Blueprint { geometry, details }) =
            Content::of(&model, None).filter(|_| is_valid)
        else {
            tell(
                style::BAD,
                "error",
                &format!("{path} is not a valid blueprint, so nothing was written"),
            );
            return Ok(None);
        };
        if kind != Kind::Source && self.item_type.is_some() {
            return Err(Error::Usage(
                "--item-type is for a source; this blueprint has a type that its metadata depends on",
            ));
        }
        let mut details =
            details.map_or_else(|| self.details_for_source(input), |details| *details);
        if let Some(name) = &self.name {
            name.clone_into(&mut details.display_name);
        }
        if let Some(note) = self.caveat(kind, to, &details) {
            tell(style::NOTE, "note", &note);
        }
        Ok(Some(Blueprint { details, geometry }))
    }

    fn details_for_source(&self, input: &Path) -> Details {
        let stem = input.file_stem().and_then(|stem| stem.to_str());
        let mut details =
            Details { item_type: self.item_type.unwrap_or_default(), ..Details::default() };
        if let Some(stem) = stem.filter(|stem| Details::is_valid_name(stem) && input != STDIN) {
            stem.clone_into(&mut details.display_name);
        }
        details
    }

    /// What the new container cannot hold, or the old one could not supply.
    fn caveat(&self, from: Kind, to: Container, details: &Details) -> Option<String> {
        let identity = details.identity().into_iter().filter_map(|(key, value)| value.map(|_| key));
        let metadata = [
            ("display_name", true),
            ("item_type", true),
            ("collision_height", details.collision_height.is_some()),
            ("behavior", details.behavior.is_some()),
            ("zones", details.zones.is_some()),
            ("skeleton", details.skeleton.is_some()),
            ("voxel_binding_b64", details.binding.is_some()),
        ];
        let metadata = metadata.into_iter().filter_map(|(key, present)| present.then_some(key));
        let (cause, lost): (_, Vec<_>) = match (from, to) {
            (Kind::Source, Container::Source)
            | (Kind::Document | Kind::Payload, Container::Document) => return None,
            (Kind::Source, _) if self.name.is_some() && self.item_type.is_some() => return None,
            (Kind::Source, _) => {
                let (name, item_type) = (Quoted(&details.display_name), details.item_type.as_str());
                return Some(format!(
                    "a source has no metadata, so this is a {item_type} named {name}; see --name and --item-type"
                ));
            }
            (_, Container::Source) => {
                ("a source has no metadata", metadata.chain(identity).collect())
            }
            _ => ("a payload is not tied to a server", identity.collect()),
        };
        (!lost.is_empty()).then(|| format!("{cause}, so these are left out: {}", lost.join(", ")))
    }
}
