//! Animation clips, which objects and characters use differently.

use foldhash::HashSet;

use super::Context;
use super::names::{Unique, read_name};
use crate::blueprint::ItemType;
use crate::blueprint::limits::{
    LOCOMOTION, MAX_ENTRIES, MAX_LOCOMOTION_FRAMES, MAX_LOCOMOTION_SEQUENCE, MAX_NAME,
    MAX_OWNED_FRAMES, MAX_REPEAT, MAX_SEQUENCE, RESERVED_COMMANDS,
};
use crate::json::{Node, Object, Value};
use crate::problem::wording::Listed;
use crate::{Defect, Scope, rules};

/// A named animation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clip {
    /// Unique among the clips.
    pub name: String,
    /// On an object, the frames to play. On a character, the frames that the clip owns.
    pub frames: Vec<usize>,
    /// On a character, the positions in `frames` to play.
    pub order: Option<Vec<usize>>,
    /// Whether the clip starts again when it ends.
    pub looping: bool,
    /// Whether the clip goes on while the character moves.
    pub while_moving: bool,
    /// How many times the clip plays.
    pub repeat: Option<u8>,
    /// The one layer or zone that the clip animates.
    pub region: Option<String>,
    /// The chat command that plays the clip.
    pub command: Option<String>,
}

impl Clip {
    /// A clip that loops over `frames`, with no options.
    pub fn new(name: impl Into<String>, frames: impl IntoIterator<Item = usize>) -> Self {
        Self {
            name: name.into(),
            frames: Vec::from_iter(frames),
            order: None,
            looping: true,
            while_moving: false,
            repeat: None,
            region: None,
            command: None,
        }
    }

    /// The frames that are shown, one a tick. A position that `frames` lacks is left out.
    pub fn sequence(&self) -> Vec<usize> {
        match &self.order {
            Some(order) => order.iter().filter_map(|&at| self.frames.get(at).copied()).collect(),
            None => self.frames.clone(),
        }
    }
}

pub(super) fn read(node: Node<'_, '_>, context: Context<'_>) -> Option<Vec<Clip>> {
    let entries = node.value().items();
    if !entries.is_empty() {
        if context.item_type.is_some_and(ItemType::is_wearable) {
            let reason = "on a wearable, which its host animates";
            return node
                .under(&rules::CLIP_WEARABLE)
                .refuse(|field| Defect::NotAllowed { field, reason });
        }
        node.problems().checking(Scope::Clips);
        if context.is_character() {
            warn_of_missing_locomotion(node);
        }
    }
    let mut reader = ClipReader {
        context,
        names: Unique::new("clip name"),
        commands: Unique::new("command"),
        owned_frames: HashSet::default(),
    };
    node.list(0..=MAX_ENTRIES, |clip| clip.naming("clip", |clip| reader.read(clip)))
}

fn warn_of_missing_locomotion(clips: Node<'_, '_>) {
    let names = clips.value().items().iter().map(|clip| clip.get("name").and_then(Value::as_str));
    let Some(names) = names.collect::<Option<Vec<_>>>() else { return };
    for missing in LOCOMOTION.into_iter().filter(|name| !names.contains(name)) {
        clips.under(&rules::CLIP_LOCOMOTION).report(|_| Defect::MissingLocomotion(missing));
    }
}

/// An entry of `order`, which is easily mistaken for the number of a frame.
fn read_position(node: Node<'_, '_>, owned: usize) -> Option<usize> {
    let found = node.number()?;
    let position = found as usize;
    if position as f64 == found && position < owned {
        return Some(position);
    }
    let last = owned - 1;
    node.unexpected(format_args!(
        r#"a position in the clip's "frames", from 0 to {last}, and not the number of a frame"#
    ))
}

struct ClipReader<'v, 'c> {
    context: Context<'c>,
    names: Unique<'v>,
    commands: Unique<'v>,
    owned_frames: HashSet<usize>,
}

impl<'v> ClipReader<'v, '_> {
    fn read(&mut self, node: Node<'v, '_>) -> Option<Clip> {
        let clip = node.closed(
            r#"{"name": "idle", "frames": [0]}"#,
            &["name", "frames", "order", "loop", "whileMoving", "repeat", "region", "command"],
        )?;
        let name = clip.under(&rules::CLIP_NAME).field("name", |node| {
            self.names.claim(node);
            read_name(node)
        });
        let locomotion = name.as_deref().is_some_and(|name| LOCOMOTION.contains(&name));
        let frames =
            clip.under(&rules::CLIP_FRAMES).field("frames", |node| self.frames(node, locomotion));
        let order = clip
            .under(&rules::CLIP_ORDER)
            .nullable("order", |node| self.order(node, clip, locomotion));
        let command = clip
            .under(&rules::CLIP_COMMAND)
            .nullable("command", |node| self.command(node, locomotion));

        let options = clip.under(&rules::CLIP_OPTION);
        let [looping, while_moving] =
            ["loop", "whileMoving"].map(|key| options.optional(key, |node| node.boolean()));
        let repeat = options.nullable("repeat", |node| node.integer(1..=MAX_REPEAT));
        let region = options.nullable("region", |node| self.context.region(node));
        Some(Clip {
            name: name?,
            frames: frames?,
            order: order?,
            looping: looping?.unwrap_or(true),
            while_moving: while_moving?.unwrap_or(false),
            repeat: repeat?.map(|times| times as u8),
            region: region?,
            command: command?,
        })
    }

    fn frames(&mut self, node: Node<'_, '_>, locomotion: bool) -> Option<Vec<usize>> {
        let owns_frames = self.context.is_character();
        let most = match (owns_frames, locomotion) {
            (true, true) => MAX_LOCOMOTION_FRAMES,
            (true, false) => MAX_OWNED_FRAMES,
            (false, _) => MAX_SEQUENCE,
        };
        node.list(1..=most, |node| {
            let frame = self.context.frame_index(node)?;
            if owns_frames && !self.owned_frames.insert(frame) {
                node.under(&rules::CLIP_SHARED_FRAME).report(|_| Defect::SharedFrame(frame));
            }
            Some(frame)
        })
    }

    fn order(
        &self,
        node: Node<'_, '_>,
        clip: Object<'_, '_>,
        locomotion: bool,
    ) -> Option<Vec<usize>> {
        if self.context.item_type.is_some_and(|item_type| item_type != ItemType::Character) {
            let reason = "on an object; repeat indices in \"frames\" instead";
            return node.refuse(|field| Defect::NotAllowed { field, reason });
        }
        let owned = clip
            .get("frames")
            .map(|frames| frames.value().items().len())
            .filter(|&owned| owned > 0);
        let most = if locomotion { MAX_LOCOMOTION_SEQUENCE } else { MAX_SEQUENCE };
        node.list(1..=most, |position| match owned {
            Some(owned) => read_position(position, owned),
            None => position.index(MAX_OWNED_FRAMES),
        })
    }

    fn command(&mut self, node: Node<'v, '_>, locomotion: bool) -> Option<String> {
        if locomotion {
            return node.refuse(|field| Defect::NotAllowed {
                field,
                reason: "on the \"walk\" and \"idle\" clips",
            });
        }
        let command = node.text(1..=MAX_NAME)?;
        if !command.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-')) {
            return node.unexpected("made of a-z, 0-9, \"_\" and \"-\"");
        }
        if RESERVED_COMMANDS.contains(&command) {
            let reserved = Listed(&RESERVED_COMMANDS, "and");
            return node.unexpected(format_args!("a word other than the reserved {reserved}"));
        }
        self.commands.claim(node);
        Some(command.to_owned())
    }
}
