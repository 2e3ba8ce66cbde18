//! A blueprint's metadata: what a change to each field means, and what its loss does.

use std::borrow::Cow;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use patvox_codec::Quoted;
use patvox_codec::blueprint::{Container, Inspection};
use patvox_codec::json::Value;

use super::behavior;
use crate::change::ChangeKind::{self, AuthoringLost, BehaviorChanged, MetadataChanged};
use crate::change::{Change, Impact};
use crate::diff::Relation;
use crate::diff::leaves::{self, Order};

const BINDING: &str = "voxel_binding_b64";

struct Field {
    key: &'static str,
    /// What an edit to it is.
    edit: (ChangeKind, Impact),
    /// What to call it when it is lost, if an author cannot do without it.
    lost: Option<&'static str>,
    /// Whether only a document has a place for it.
    is_local: bool,
}

const fn field(
    key: &'static str,
    kind: ChangeKind,
    impact: Impact,
    lost: Option<&'static str>,
) -> Field {
    Field { key, edit: (kind, impact), lost, is_local: false }
}

const FIELDS: [Field; 9] = [
    field("display_name", MetadataChanged, Impact::Visible, None),
    field("item_type", MetadataChanged, Impact::Breaking, None),
    field("collision_height", BehaviorChanged, Impact::Visible, None),
    field("zones", MetadataChanged, Impact::Visible, Some("its zones are")),
    field("skeleton", MetadataChanged, Impact::None, Some("its rig is")),
    field(BINDING, MetadataChanged, Impact::None, Some("the binding of its voxels to bones is")),
    Field {
        is_local: true,
        ..field(
            "id",
            MetadataChanged,
            Impact::Visible,
            Some("its id, which ties it to the item on the server, is"),
        )
    },
    Field { is_local: true, ..field("server", MetadataChanged, Impact::Visible, None) },
    Field { is_local: true, ..field("revision", MetadataChanged, Impact::None, None) },
];

pub(super) fn compare(old: &Inspection, new: &Inspection, relation: Relation) -> Vec<Change> {
    // What one container has no place for cannot be compared, unless it replaces one that had.
    let is_loss = relation == Relation::Successor;
    if !is_loss && [old, new].iter().any(|side| side.container == Some(Container::Source)) {
        return Vec::new();
    }
    let has_identity = old.container == new.container || is_loss;
    let mut changes =
        behavior::compare([old, new].map(|side| (value(side, "behavior"), side.details.as_ref())));
    for &Field { key, edit: (kind, impact), lost, .. } in
        FIELDS.iter().filter(|field| has_identity || !field.is_local)
    {
        let (before, after) = (value(old, key), value(new, key));
        let [was_empty, is_empty] =
            [&before, &after].map(|value| leaves::ordered(value).is_empty());
        match lost {
            Some(what) if !was_empty && (is_empty || key == "id" && before != after) => {
                changes.push(Change::new(AuthoringLost, format!("{what} gone")).values(key, ""));
            }
            _ if key == BINDING && before != after => {
                changes.push(
                    Change::new(kind, "the binding of voxels to bones changed").with_impact(impact),
                );
            }
            // A source is taken for a solid.
            _ if key == "item_type"
                && [&before, &after]
                    .iter()
                    .all(|kind| kind.is_null() || kind.as_str() == Some("solid")) => {}
            _ => {
                // A type that a source could not state has not changed.
                let impact = if was_empty { impact.min(Impact::Visible) } else { impact };
                let leaves = leaves::compare_field(key, &before, &after, Order::Significant);
                changes.extend(
                    leaves.into_iter().map(|leaf| leaf.into_change(kind).with_impact(impact)),
                );
                changes.extend(lost_zones(&before, &after));
            }
        }
    }
    changes
}

fn lost_zones(old: &Value<'_>, new: &Value<'_>) -> Vec<Change> {
    let [before, after] = [old, new].map(|map| behavior::names(map, "zones", "id"));
    let lost = before.difference(&after).map(|id| format!("the zone {} is gone", Quoted(id)));
    lost.map(|detail| Change::new(AuthoringLost, detail).values("zones", "")).collect()
}

/// A top-level member, from the details or, if they have errors, as it was written.
fn value<'i>(inspection: &'i Inspection, key: &str) -> Cow<'i, Value<'static>> {
    let Some(details) = &inspection.details else {
        return inspection.unread.get(key).map_or_else(Cow::default, Cow::Borrowed);
    };
    let text =
        |text: Option<&str>| text.map(|text| Cow::Owned(Value::String(text.to_owned().into())));
    let value = match key {
        "behavior" => details.behavior.as_ref().map(|map| Cow::Borrowed(map.json())),
        "zones" => details.zones.as_ref().map(|map| Cow::Borrowed(map.json())),
        "skeleton" => details.skeleton.as_ref().map(|map| Cow::Borrowed(map.json())),
        "display_name" => text(Some(&details.display_name)),
        "item_type" => text(Some(details.item_type.as_str())),
        "collision_height" => {
            details.collision_height.map(|height| Cow::Owned(Value::Number(height.into())))
        }
        BINDING => text(
            details
                .binding
                .as_ref()
                .map(|binding| BASE64_STANDARD.encode(binding.to_cells()))
                .as_deref(),
        ),
        _ => text(
            details
                .identity()
                .into_iter()
                .find(|(known, _)| *known == key)
                .and_then(|(_, value)| value),
        ),
    };
    value.unwrap_or_default()
}
