//! Editing frames, and building behaviour.

use std::assert_matches;

use patvox_codec::blueprint::metadata::{Behavior, Clip, State};
use patvox_codec::blueprint::{EditError, FrameEdit};
use patvox_codec::rules;
use serde_json::{Value, json};

use crate::support::{document, empty_frames, payload, valid};

const FRAME: &str = "{\n  \"voxels\": [[1, 1, 1, 1]]\n}\n";

fn character() -> Value {
    let track = [0, 1, 2, 3].map(|x| json!({"pos": {"x": x, "y": 0, "z": 0}}));
    let size = json!({"x": 1, "y": 1, "z": 1});
    document(json!({
        "item_type": "character",
        "frames": empty_frames(4),
        "behavior": {"frameGround": [0, 1, 2], "clips": [
            {"name": "idle", "frames": [3]},
            {"name": "walk", "frames": [2, 0, 1], "order": [1, 0, 2, 1, 1]},
        ]},
        "zones": {"zones": [{"id": "z", "name": "z", "layer": null, "size": size, "track": track}]},
    }))
}

/// The clips, the ground cuts and the zone's x on each frame, after an edit.
fn references(edit: FrameEdit<'_>, index: usize) -> Value {
    let edited: Value = edit.apply(&character().to_string(), index).unwrap().parse().unwrap();
    let track = edited["zones"]["zones"][0]["track"].as_array().unwrap();
    let [idle, walk] = [0, 1].map(|clip| &edited["behavior"]["clips"][clip]);
    let xs = Vec::from_iter(track.iter().map(|step| &step["pos"]["x"]));
    json!([idle["frames"], walk["frames"], walk["order"], edited["behavior"]["frameGround"], xs])
}

#[test]
fn references_stay_on_their_poses() {
    let order = [1, 0, 2, 1, 1];
    assert_eq!(
        references(FrameEdit::Put(FRAME), 1),
        json!([[3], [2, 0, 1], order, [0, 1, 2], [0, 1, 2, 3]])
    );
    assert_eq!(
        references(FrameEdit::Put(FRAME), 4),
        json!([[3], [2, 0, 1], order, [0, 1, 2], [0, 1, 2, 3, 3]])
    );
    assert_eq!(
        references(FrameEdit::Insert(FRAME), 1),
        json!([[4], [3, 0, 2], order, [0, 0, 1, 2], [0, 1, 1, 2, 3]])
    );
    assert_eq!(references(FrameEdit::Remove, 0), json!([[2], [1, 0], [0, 1], [1, 2], [1, 2, 3]]));
}

#[test]
fn removing_what_was_inserted_gives_back_every_byte_in_any_layout() {
    let pretty = format!("{:#}\n", character());
    for text in [character().to_string(), pretty.replace('\n', "\r\n").replace("  ", "\t"), pretty]
    {
        for index in 0..=4 {
            let inserted = FrameEdit::Insert(FRAME).apply(&text, index).unwrap();
            assert_eq!(inserted.contains('\n'), text.contains('\n'));
            assert_eq!(
                inserted.matches('\r').count() > text.matches('\r').count(),
                text.contains('\r')
            );
            assert_eq!(FrameEdit::Remove.apply(&inserted, index).unwrap(), text);
        }
    }
}

#[test]
fn a_state_loses_every_step_of_a_removed_frame() {
    let states = json!([{"name": "spin", "frames": [1, 0, 1.0, 2.0, 1, 1]}]);
    let text = document(json!({"frames": empty_frames(3), "behavior": {"states": states}}));
    assert!(FrameEdit::Remove.apply(&text.to_string(), 1).unwrap().contains(r#""frames":[0,1],"#));
}

#[test]
fn an_edit_may_be_the_cure() {
    let broken = document(json!({"frames": [{"voxels": [[9, 9, 9, 9]]}]}));
    assert_matches!(FrameEdit::Put(FRAME).apply(&broken.to_string(), 0), Ok(_));
    let waiting = document(json!({"behavior": {"clips": [{"name": "spin", "frames": [0, 1]}]}}));
    assert_matches!(FrameEdit::Put(FRAME).apply(&waiting.to_string(), 1), Ok(_));
}

#[test]
fn an_edit_that_cannot_be_made_says_why() {
    let error =
        |edit: FrameEdit<'_>, text: Value, index| edit.apply(&text.to_string(), index).unwrap_err();
    assert_eq!(
        error(FrameEdit::Remove, character(), 3),
        EditError::WouldEmpty { noun: "clip", name: "idle".into() }
    );
    assert_eq!(
        error(FrameEdit::Remove, character(), 4),
        EditError::NoSuchFrame { index: 4, highest: 3 }
    );
    assert_eq!(error(FrameEdit::Remove, document(json!({})), 0), EditError::OnlyFrame);
    assert_eq!(error(FrameEdit::Put(FRAME), payload(&[]), 0), EditError::NotADocument);
    let two = r#"{"voxels": []}, {"voxels": []}"#;
    assert_matches!(error(FrameEdit::Put(two), character(), 0), EditError::FrameSyntax(_));
    let outside = r#"{"voxels": [[2, 0, 0, 1]]}"#;
    assert_matches!(error(FrameEdit::Put(outside), character(), 0), EditError::Invalid(_));
}

#[test]
fn behaviour_that_is_built_is_checked_against_its_blueprint() {
    let broken =
        |behavior| valid(&document(json!({}))).with_behavior(&behavior).unwrap_err()[0].rule;
    let clips = vec![Clip::new("spin", [0, 1])];
    assert_eq!(broken(Behavior { clips, ..Behavior::default() }), &rules::CLIP_FRAMES);
    let states = vec![State::Clip { name: "shut".into(), clip: 0, on_end: None }];
    assert_eq!(broken(Behavior { states, ..Behavior::default() }), &rules::STATE_FRAMES);
}
