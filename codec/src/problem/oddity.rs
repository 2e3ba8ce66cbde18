//! What can be wrong with a blueprint that breaks no rule of the format.

use super::wording::{Number, Quoted, plural};

/// Something legal that cannot be what its author meant.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages document the variants and their fields")]
pub enum Oddity {
    #[error("no frame draws a voxel, so the item is invisible; {EMPTY}")]
    NothingDrawn,
    #[error("it is played, but draws no voxel, so the item vanishes; {EMPTY}")]
    EmptyFrame,
    #[error("no clip or state plays it; list it in one, or remove it")]
    UnplayedFrame,
    #[error(
        "the ground cut is {cut} and the highest voxel is at z = {top}, so all of it is under the floor; lower its entry in frameGround"
    )]
    Buried { cut: usize, top: usize },
    #[error(
        "the character has no clips, so it cannot walk or idle; add \"walk\" and \"idle\" to behavior.clips"
    )]
    NoClips,
    #[error(
        "it has {0} steps, so the world's cycle of 16 ticks cuts it short; play 1, 2, 4, 8 or 16, repeating frames with \"order\""
    )]
    CutShort(usize),
    #[error("none of its frames has the layer {}, so the region moves nothing", Quoted(.0))]
    EmptyRegion(String),
    #[error("\"use\" has no effect without states; add states with \"on\", or remove it")]
    UseWithoutStates,
    #[error(
        "it is busy until it goes on to {}, so \"on\" never applies; move \"on\" to a state that loops or holds",
        Quoted(.0)
    )]
    AlwaysBusy(String),
    #[error(
        "it waits for a click on the layer {}, which shows no voxel in {}; draw the layer there, or use \"all\"",
        Quoted(.layer),
        .only.map_or("any of its frames".to_owned(), |frame| format!("frame {frame}"))
    )]
    EmptyArea { layer: String, only: Option<usize> },
    #[error(
        "it waits for a step, but every tile blocks, so nobody can walk onto it; change a -1 in {0} to 0 or a height"
    )]
    BlockedStep(&'static str),
    #[error("a keyframe of the bone {} is at t = {}; the animation runs from 0 to {}", Quoted(.bone), Number(*.t), Number(*.duration))]
    KeyframeOutside { bone: String, t: f64, duration: f64 },
    #[error("{field} is {}; it should not be negative", Number(*.found))]
    Negative { field: &'static str, found: f64 },
}

const EMPTY: &str = "index 0 is an empty cell, and hidden layers are not drawn";

/// Why a wearable does not fit its host.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages document the variants and their fields")]
pub enum Misfit {
    #[error(
        "its item type, size and frames cannot be read; it must be a character's document or payload"
    )]
    Unreadable,
    #[error("it has the item type {0}, and only a character can wear things")]
    NotACharacter(&'static str),
    #[error(
        "its canvas is {host} and the wearable's is {wearable}; give the wearable the same size"
    )]
    Size { wearable: String, host: String },
    #[error(
        "it has {host} {} and the wearable has {wearable}; give the wearable one frame for each",
        plural(*.host, "frame", "frames")
    )]
    Frames { wearable: usize, host: usize },
}
