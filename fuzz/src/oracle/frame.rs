//! An edit of a document's text gives what the same edit of its tree does.

use patvox_codec::blueprint::FrameEdit;
use patvox_codec::{Severity, rules};

use super::json::same;
use crate::generate::Splice;
use crate::reference::json::items;
use crate::reference::{document, frame, metadata};

pub fn edit(splice @ &Splice { edit, at, .. }: &Splice) {
    let (mut tree, found) = (splice.tree.clone(), edit.apply(&splice.text, at));
    let frame = |text| serde_json::from_str(text).expect("the frame is JSON");

    let count = items(&tree["frames"]).len();
    match edit {
        _ if count == 0 || at > count || (edit, at) == (FrameEdit::Remove, count) => {
            return assert!(found.is_err(), "there is no frame {at}");
        }
        FrameEdit::Remove => frame::remove(&mut tree, at),
        FrameEdit::Put(new) if at < count => tree["frames"][at] = frame(new),
        FrameEdit::Put(new) | FrameEdit::Insert(new) => frame::insert(&mut tree, at, frame(new)),
    }
    let is_error =
        |id: &&str| rules::all().any(|it| it.id == *id && it.severity == Severity::Error);
    let is_valid = document::compile(&tree)
        .is_some_and(|model| !metadata::judge(&tree, &model).0.iter().any(is_error));
    match found {
        Ok(edited) => {
            let read = serde_json::from_str(&edited).expect("an edited document is JSON");
            assert!(is_valid && same(&read, &tree), "the edit gave {read}, and not {tree}");
        }
        Err(error) => assert!(!is_valid, "a sound edit was refused: {error:?}"),
    }
}
