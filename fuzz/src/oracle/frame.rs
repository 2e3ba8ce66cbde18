//! An edit of a document's text gives what the same edit of its tree does.

use patvox_codec::blueprint::{EditError, FrameEdit};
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
            let highest = if edit == FrameEdit::Remove { count.saturating_sub(1) } else { count };
            let missing = EditError::NoSuchFrame { index: at, highest };
            return assert_eq!(
                found,
                Err(if count == 0 { EditError::NotADocument } else { missing })
            );
        }
        FrameEdit::Remove if count == 1 => {
            return assert_eq!(found, Err(EditError::OnlyFrame));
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
            if let FrameEdit::Insert(new) = edit
                && splice.text.starts_with("{\n  \"")
            {
                assert!(
                    edited.contains(&new.trim_end().replace('\n', "\n    ")),
                    "it is not indented: {edited}"
                );
                assert_eq!(FrameEdit::Remove.apply(&edited, at).as_ref(), Ok(&splice.text));
            }
        }
        Err(error) => assert!(!is_valid, "a sound edit was refused: {error:?}"),
    }
}
