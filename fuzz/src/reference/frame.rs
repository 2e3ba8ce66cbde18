//! Inserts and removes frames in a document's tree, and renumbers what refers to them.

use serde_json::{Value, json};

use super::json::{integer, items};

fn list<'v>(owner: &'v mut Value, pointer: &str) -> Option<&'v mut Vec<Value>> {
    owner.pointer_mut(pointer)?.as_array_mut()
}

/// Calls `edit` with each entry of the lists at `pointers`.
fn each(document: &mut Value, pointers: &[&str], mut edit: impl FnMut(&mut Value)) {
    for pointer in pointers {
        list(document, pointer).into_iter().flatten().for_each(&mut edit);
    }
}

const PLAYERS: [&str; 2] = ["/behavior/clips", "/behavior/states"];
const CUTS: &str = "/behavior/frameGround";

fn index(value: &Value) -> usize {
    integer(value).unwrap_or_default() as usize
}

pub fn insert(document: &mut Value, at: usize, frame: Value) {
    list(document, "/frames").into_iter().for_each(|frames| frames.insert(at, frame.clone()));
    each(document, &PLAYERS, |player| {
        each(player, &["/frames"], |step| {
            *step = json!(index(step) + usize::from(index(step) >= at))
        });
    });
    if let Some(cuts) = list(document, CUTS).filter(|cuts| at < cuts.len()) {
        cuts.insert(at, json!(0));
    }
    each(document, &["/zones/zones"], |zone| {
        if let Some(track) = list(zone, "/track") {
            track.insert(at, track[at.min(track.len() - 1)].clone());
        }
    });
}

pub fn remove(document: &mut Value, at: usize) {
    let drop_entry = |owner: &mut Value, pointer| {
        list(owner, pointer).filter(|list| at < list.len()).map(|list| list.remove(at));
    };
    let close_up = |steps: &mut Vec<Value>, gone: usize| {
        steps.retain(|step| index(step) != gone);
        steps
            .iter_mut()
            .for_each(|step| *step = json!(index(step) - usize::from(index(step) > gone)));
    };
    drop_entry(document, "/frames");
    drop_entry(document, CUTS);
    each(document, &["/zones/zones"], |zone| drop_entry(zone, "/track"));
    each(document, &PLAYERS, |player| {
        let position = items(&player["frames"]).iter().position(|step| index(step) == at);
        if let Some((order, position)) = list(player, "/order").zip(position) {
            close_up(order, position);
        }
        list(player, "/frames").into_iter().for_each(|steps| close_up(steps, at));
    });
}
