//! The editor's rig: a skeleton, and a binding of cells to its bones.

use std::iter;

use super::Context;
use super::names::{Declared, Unique, read_string};
use crate::blueprint::Grid;
use crate::blueprint::limits::MAX_BONES;
use crate::json::{ANY_LENGTH, Node, Object, Value};
use crate::{Defect, Scope, rules};

/// An authoring aid. The game itself plays the saved frames.
#[derive(Clone, Debug, PartialEq)]
pub struct Skeleton {
    /// At most 32 bones.
    pub bones: Vec<Bone>,
    /// The animations that the frames were posed from.
    pub animations: Vec<Animation>,
}

/// One bone of a [`Skeleton`].
#[derive(Clone, Debug, PartialEq)]
pub struct Bone {
    /// Unique among the bones.
    pub id: String,
    /// The name shown in the editor.
    pub name: String,
    /// The parent's position in the skeleton.
    pub parent: Option<usize>,
    /// In voxels, relative to the parent.
    pub position: [f64; 3],
    /// Euler XYZ angles, in radians.
    pub rest_rotation: [f64; 3],
    /// In voxels.
    pub length: f64,
    /// As `0xRRGGBB`.
    pub color: u32,
}

/// Keyframes for some of the bones.
#[derive(Clone, Debug, PartialEq)]
pub struct Animation {
    /// Unique among the animations.
    pub id: String,
    /// The name shown in the editor.
    pub name: String,
    /// In the rig's own time, not in the world's ticks.
    pub duration_ms: f64,
    /// One for each bone that moves.
    pub tracks: Vec<Track>,
}

/// The keyframes of one bone.
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    /// The bone's id.
    pub bone_id: String,
    /// The bone's poses.
    pub keyframes: Vec<Keyframe>,
}

/// A bone's rotation at one time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Keyframe {
    /// The time.
    pub t: f64,
    /// Euler XYZ angles, in radians.
    pub rotation: [f64; 3],
}

pub(in crate::blueprint) fn read_skeleton(node: Node<'_, '_>, _: Context<'_>) -> Option<Skeleton> {
    node.problems().checking(Scope::Skeleton);
    let skeleton = node.object_like(r#"{"bones": []}"#)?;
    // With no list of bones at all, a track's bone is not a second fault.
    let listed = skeleton.non_null("bones").map_or(skeleton.value(), |bones| bones.value());
    let declared = Declared::new("bone with the id", Some(listed), "id");
    let bones = skeleton.field("bones", |node| read_bones(node, &declared));
    let mut ids = Unique::new("animation id");
    let animations = skeleton.optional("animations", |list| {
        list.list(ANY_LENGTH, |node| {
            node.naming("animation", |node| read_animation(node, &mut ids, &declared))
        })
    });
    Some(Skeleton { bones: bones?, animations: animations?.unwrap_or_default() })
}

fn read_bones(list: Node<'_, '_>, declared: &Declared<'_>) -> Option<Vec<Bone>> {
    let count = list.count(ANY_LENGTH)?;
    list.under(&rules::RIG_BONE_COUNT).count(0..=MAX_BONES);
    let (mut ids, mut parents) = (Unique::new("bone id"), Vec::with_capacity(count));
    let bones = list.list(ANY_LENGTH, |node| {
        node.naming("bone", |node| {
            let bone = node.object();
            let parent = bone.and_then(|bone| read_parent(bone, declared));
            parents.push(parent.flatten());
            read_bone(bone?, parent, &mut ids)
        })
    });
    check_acyclic(list, &parents);
    bones
}

fn read_parent(bone: Object<'_, '_>, declared: &Declared<'_>) -> Option<Option<usize>> {
    bone.required("parent_id")?;
    bone.nullable("parent_id", |node| {
        node.string().and_then(|_| declared.resolve(node.under(&rules::RIG_PARENT)))
    })
}

fn read_bone<'v>(
    bone: Object<'v, '_>,
    parent: Option<Option<usize>>,
    ids: &mut Unique<'v>,
) -> Option<Bone> {
    let id = read_id(bone, ids);
    let name = bone.field("name", read_string);
    let [position, rest_rotation] =
        ["position", "rest_rotation"].map(|key| bone.field(key, read_vector));
    let length = bone.field("length", |node| node.number());
    let color = bone.field("color", |node| node.integer(0..=0xff_ff_ff));
    Some(Bone {
        id: id?,
        name: name?,
        parent: parent?,
        position: position?,
        rest_rotation: rest_rotation?,
        length: length?,
        color: color? as u32,
    })
}

/// Reports each cycle once. Every bone is visited once, however many there are.
fn check_acyclic(list: Node<'_, '_>, parents: &[Option<usize>]) {
    let mut reached_from = vec![None; parents.len()];
    for start in 0..parents.len() {
        let mut ancestors = iter::successors(Some(start), |&bone| parents[bone]);
        let revisited = ancestors.find(|&bone| {
            let seen = reached_from[bone].is_some();
            reached_from[bone].get_or_insert(start);
            seen
        });
        if let Some(bone) =
            revisited.filter(|&bone| reached_from[bone] == Some(start)).and_then(|at| list.item(at))
        {
            let id = bone.value().get("id").and_then(Value::as_str).unwrap_or_default();
            bone.under(&rules::RIG_PARENT).report(|_| Defect::BoneCycle(id.to_owned()));
        }
    }
}

fn read_animation<'v>(
    node: Node<'v, '_>,
    ids: &mut Unique<'v>,
    bones: &Declared<'_>,
) -> Option<Animation> {
    let animation = node.object()?;
    let id = read_id(animation, ids);
    let name = animation.field("name", read_string);
    let duration_ms = animation.field("duration_ms", |node| node.number());
    let tracks =
        animation.field("tracks", |list| list.list(ANY_LENGTH, |node| read_track(node, bones)));
    Some(Animation { id: id?, name: name?, duration_ms: duration_ms?, tracks: tracks? })
}

fn read_track(node: Node<'_, '_>, bones: &Declared<'_>) -> Option<Track> {
    let track = node.object_like(r#"{"bone_id": "arm", "keyframes": []}"#)?;
    let bone_id = track.field("bone_id", |node| {
        let id = read_string(node)?;
        bones.resolve(node.under(&rules::RIG_UNKNOWN_BONE));
        Some(id)
    });
    let keyframes = track.field("keyframes", |list| {
        list.list(ANY_LENGTH, |node| {
            let keyframe = node.object_like(r#"{"t": 0, "rotation": [0, 0, 0]}"#)?;
            let (t, rotation) = (
                keyframe.field("t", |node| node.number()),
                keyframe.field("rotation", read_vector),
            );
            Some(Keyframe { t: t?, rotation: rotation? })
        })
    });
    Some(Track { bone_id: bone_id?, keyframes: keyframes? })
}

fn read_id<'v>(owner: Object<'v, '_>, ids: &mut Unique<'v>) -> Option<String> {
    owner.field("id", |node| {
        ids.claim(node.under(&rules::RIG_REPEATED_ID));
        read_string(node)
    })
}

fn read_vector(node: Node<'_, '_>) -> Option<[f64; 3]> {
    node.list(3..=3, |component| component.number())?.try_into().ok()
}

pub(in crate::blueprint) fn read_binding(
    node: Node<'_, '_>,
    top: Object<'_, '_>,
    context: Context<'_>,
) -> Option<Grid> {
    node.problems().checking(Scope::Binding);
    let node = node.under(&rules::RIG_BINDING);
    let binding = Grid::from_base64(node, context.size)?;
    let bones = match top.non_null("skeleton").map(|skeleton| skeleton.value().get("bones")) {
        None => 0,
        Some(Some(Value::Array(bones))) => bones.len(),
        Some(_) => return None,
    };
    match binding.max_index() {
        bone if usize::from(bone) > bones => node.refuse(|_| Defect::UnknownBone { bone, bones }),
        _ => Some(binding),
    }
}
