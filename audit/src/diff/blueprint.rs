//! Compares two blueprints, whatever their containers.

use patvox_codec::Problems;
use patvox_codec::blueprint::{Frame, Geometry, Grid, Layer, Rgb};
use patvox_codec::json::{self, Members, Reader, Skip, Tree, Value};
use serde::de::MapAccess;

use super::leaves::{self, Order};
use super::{Change, ChangeKind, Version};
use crate::Asset;
use crate::asset::Kind;
use crate::output::Counted;

const GEOMETRY_KEYS: [&str; 5] = ["size", "palette", "rotations", "frames", "voxel_source_b64"];
/// What a document or a payload has only because it is one.
const CONTAINER_KEYS: [&str; 6] = ["format", "version", "id", "revision", "server", "force"];

pub(super) fn compare(old: &Version, new: &Version, changes: &mut Vec<Change>) {
    let (before, after) = match (old.blueprint(), new.blueprint()) {
        (Some(before), Some(after)) => (before, after),
        (None, None) => return,
        (before, after) => {
            let kind = if after.is_some() { ChangeKind::Added } else { ChangeKind::Removed };
            let detail = after.or(before).map(describe).unwrap_or_default();
            return changes.push(Change::new(kind, "", detail).showing(before, after));
        }
    };
    let mut found = match (before.geometry(), after.geometry()) {
        (Some(old), Some(new)) => compare_geometry(old, new),
        _ if old.is_same_file_as(new) => Vec::new(),
        _ => vec![Change::new(
            ChangeKind::ImageChanged,
            "",
            "the voxels cannot be compared, as one side's are not valid",
        )],
    };
    if before.kind != after.kind && found.is_empty() {
        let [old, new] = [before, after].map(|asset| asset.kind.as_str());
        let caveat = if [before.kind, after.kind].contains(&Kind::Source) {
            "; a source has no metadata"
        } else {
            ""
        };
        found.push(
            Change::new(ChangeKind::ReEncoded, "", format!("{old} -> {new}{caveat}"))
                .values(old, new),
        );
    }
    // One pair of pictures serves all the rows.
    let mut found = found.into_iter();
    changes.extend(
        found.next().map(|first| first.showing(Some(before), Some(after))).into_iter().chain(found),
    );

    let reader = Metadata { same_container: before.kind == after.kind };
    let [old, new] =
        [old, new].map(|version| json::read(version.json()?, reader, &Problems::default()));
    if let Some((old, new)) = old.zip(new) {
        let leaves = leaves::compare(&old, &new, Order::Significant).into_iter();
        changes.extend(leaves.map(|leaf| {
            match leaf.field[0].as_str() {
                "voxel_binding_b64" => Change::new(
                    ChangeKind::MetadataChanged,
                    "",
                    "the binding of voxels to bones changed",
                ),
                _ => Change::new(ChangeKind::MetadataChanged, "", leaf.describe())
                    .values(leaf.old, leaf.new),
            }
        }));
    }
}

pub(super) fn describe(asset: &Asset) -> String {
    let figures = asset.geometry().map(|geometry| {
        format!(", {}, {}", geometry.size(), Counted(geometry.frames().len(), "frame"))
    });
    format!("a blueprint {}{}", asset.kind.as_str(), figures.unwrap_or_default())
}

fn compare_geometry(old: &Geometry, new: &Geometry) -> Vec<Change> {
    let mut changes = Vec::new();
    let mut figure = |name, read: fn(&Geometry) -> String| {
        let (before, after) = (read(old), read(new));
        if before != after {
            changes.push(
                Change::new(ChangeKind::ImageChanged, "", format!("{name}: {before} -> {after}"))
                    .values(before, after),
            );
        }
    };
    figure("size", |geometry| geometry.size().to_string());
    figure("frames", |geometry| geometry.frames().len().to_string());
    figure("rotations", |geometry| (geometry.rotations() as u8).to_string());

    let geometries = [old, new];
    let frames = old.frames().iter().zip(new.frames()).filter(|_| old.size() == new.size());
    let (mut edited, mut recoloured, mut layers_changed) = (Vec::new(), false, 0);
    for (index, (before, after)) in frames.enumerate() {
        let drawn = Difference::of([before.grid(), after.grid()], geometries);
        edited.extend((drawn.edited > 0).then_some((index, drawn.edited)));
        recoloured |= drawn.recoloured;
        layers_changed += usize::from(differ_unseen([before, after], geometries, drawn.is_any()));
    }
    if let Some((first, _)) = edited.first() {
        let voxels = Counted(edited.iter().map(|(_, voxels)| voxels).sum::<usize>(), "voxel");
        let detail = format!(
            "{voxels} changed in {}, starting with frame {first}",
            Counted(edited.len(), "frame")
        );
        changes.push(Change::new(ChangeKind::ImageChanged, "", detail));
    }
    if old.palette() != new.palette() {
        let all_compared = old.size() == new.size() && old.frames().len() == new.frames().len();
        let [before, after] = geometries.map(|geometry| {
            Vec::from_iter(geometry.palette().iter().map(Rgb::to_string)).join(" ")
        });
        let change = if recoloured || !edited.is_empty() || !all_compared {
            Change::new(
                ChangeKind::PaletteChanged,
                "",
                describe_palettes(old.palette(), new.palette()),
            )
        } else {
            Change::new(
                ChangeKind::ReEncoded,
                "",
                "another palette, in which all that is drawn has the same colour",
            )
        };
        changes.push(change.values(before, after));
    }
    if layers_changed > 0 {
        let detail = format!(
            "the layers of {} changed in ways that are not drawn",
            Counted(layers_changed, "frame")
        );
        changes.push(Change::new(ChangeKind::MetadataChanged, "", detail));
    }
    changes
}

/// Whether two frames' layers differ in a way that a change in what is drawn does not explain.
fn differ_unseen([old, new]: [&Frame; 2], geometries: [&Geometry; 2], is_redrawn: bool) -> bool {
    let differ = |(old, new): (&Layer, &Layer)| {
        let is_explained = is_redrawn && (old.visible || new.visible);
        old.name != new.name
            || !is_explained
                && (old.visible != new.visible
                    || Difference::of([&old.grid, &new.grid], geometries).is_any())
    };
    old.active_layer() != new.active_layer()
        || old.layers().len() != new.layers().len()
        || old.layers().iter().zip(new.layers()).any(differ)
}

fn describe_palettes(old: &[Rgb], new: &[Rgb]) -> String {
    let mut differing = old.iter().zip(new).enumerate().filter(|(_, (old, new))| old != new);
    let first =
        differing.next().map(|(index, (old, new))| format!("palette[{index}]: {old} -> {new}"));
    let more =
        Some(differing.count()).filter(|&more| more > 0).map(|more| format!("{more} more changed"));
    let resized =
        (old.len() != new.len()).then(|| format!("colours: {} -> {}", old.len(), new.len()));
    Vec::from_iter([first, more, resized].into_iter().flatten()).join("; ")
}

/// How one grid looks different.
struct Difference {
    /// The cells that have another index, and look different for it.
    edited: usize,
    /// Whether a cell looks different only because the palette does.
    recoloured: bool,
}

impl Difference {
    fn is_any(&self) -> bool {
        self.edited > 0 || self.recoloured
    }

    fn of([old, new]: [&Grid; 2], [was, is]: [&Geometry; 2]) -> Self {
        let mut difference = Self { edited: 0, recoloured: false };
        if old == new && was.palette() == is.palette() {
            return difference;
        }
        for (cells, before, after) in
            old.overlaps(new).filter(|&(_, before, after)| was.colour(before) != is.colour(after))
        {
            if before == after {
                difference.recoloured = true;
            } else {
                difference.edited += cells.len();
            }
        }
        difference
    }
}

/// Reads a blueprint's JSON without its geometry. It serves where the metadata has errors too.
#[derive(Clone, Copy)]
struct Metadata {
    same_container: bool,
}

impl<'de> Reader<'de> for Metadata {
    type Output = Value<'de>;

    fn other(self, _: Value<'de>) -> Value<'de> {
        Value::Object(Vec::new())
    }

    fn object<A: MapAccess<'de>>(
        self,
        mut members: Members<'_, 'de, A>,
    ) -> Result<Value<'de>, A::Error> {
        let mut kept = Vec::new();
        while let Some(key) = members.next_key()? {
            let name = &*key.name;
            let value = if GEOMETRY_KEYS.contains(&name)
                || !self.same_container && CONTAINER_KEYS.contains(&name)
            {
                members.value(&key, Skip).map(|_| Value::Null)?
            } else {
                members.value(&key, Tree::of_at_most(1 << 20))?
            };
            key.store(&mut kept, |name| (name, value));
        }
        Ok(Value::Object(kept))
    }
}
