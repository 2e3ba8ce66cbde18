//! Known edits give exactly their changes, both ways round, and spelling gives none.

use std::sync::LazyLock;

use patvox::change::{Change, ChangeKind, Impact};
use patvox::config::Config;
use patvox::diff::{self, Relation, Version};
use patvox::input;
use patvox_codec::blueprint;
use serde_json::Value;

use crate::allocation::Cap;
use crate::generate::{Revision, Rewrite};
use crate::reference::diff::{self as naive, Changes};
use crate::reference::json::members;

/// All that a list of names and patterns can tell.
const OF_LISTS: [&str; 5] = ["removed", "renamed", "added", "image-changed", "re-encoded"];

fn version<'b>(name: &str, bytes: &'b [u8]) -> Version<'b> {
    static CONFIG: LazyLock<Config> = LazyLock::new(Config::default);
    let parsed = input::identify(bytes.into(), name.as_ref(), None);
    Version::new(parsed, CONFIG.policy(name.as_ref())).expect("each version can be read")
}

fn compare(name: &str, old: &[u8], new: &[u8]) -> Vec<Change> {
    let changes = Cap::REPORT
        .around(old.len() + new.len(), || diff::compare(&version(name, old), &version(name, new)));
    changes.iter().for_each(|change| is_placed(change, new));
    assert!(changes.is_sorted_by(|a, b| a.impact >= b.impact), "the worst come first");
    changes
}

/// An annotation needs the line and column of a change, and a page needs its pictures.
fn is_placed(change: &Change, new: &[u8]) {
    if let Some(place) = change.place {
        let before = String::from_utf8_lossy(&new[..place.offset]);
        let column = 1 + before.rsplit('\n').next().unwrap_or_default().chars().count();
        assert_eq!(
            [place.line as usize, place.column as usize],
            [1 + before.matches('\n').count(), column]
        );
    }
    let sides = change.subjects.map(|subject| subject.is_some());
    match change.kind {
        ChangeKind::Added => assert_eq!(sides, [false, true]),
        ChangeKind::Removed => assert_eq!((sides, change.place), ([true, false], None)),
        ChangeKind::Renamed => {
            assert!(change.place.is_some_and(|place| place.offset > 0 || new[0] != b'{'))
        }
        ChangeKind::NewFinding => {
            assert!(change.place.is_some() && change.detail.contains(&change.new))
        }
        _ => {}
    }
}

pub fn rewrite(Rewrite { file, texts, changes }: &Rewrite) {
    let [old, new] = texts.each_ref().map(String::as_bytes);
    let mut found = compare(file, old, new);
    for expected in *changes {
        let (head, words) = expected.rsplit_once('|').expect("a change has four parts");
        let is_it = |it: &Change| {
            [&*it.item, it.kind.as_str(), it.impact.as_str()].join("|") == head
                && it.described().contains(words)
        };
        let at = found
            .iter()
            .position(is_it)
            .unwrap_or_else(|| panic!("{expected} is not in {found:#?}"));
        let change = found.remove(at);
        assert_eq!(change.is_nameless, change.item.starts_with("line "));
    }
    assert_eq!(found, []);

    // A history follows a file that moved by what its versions share.
    let [was, is, stranger] =
        [old, new, b"other ABMIDw8"].map(|bytes| version("a.txt", bytes).traits());
    assert!(was.is_disjoint(&stranger) && (!was.is_disjoint(&is) || texts[0] == "ABMIVVU"));
}

fn summary(changes: &[Change]) -> Changes {
    changes.iter().map(|it| (it.item.clone(), it.kind.as_str(), it.impact.as_str())).collect()
}

pub fn revision(Revision { versions, texts, forwards, backwards, words }: &Revision) {
    let [old, new, respelled] = texts.each_ref().map(String::as_bytes);
    let (there, back) = (compare("case.json", old, new), compare("case.json", new, old));
    assert_eq!(summary(&there), *forwards, "{there:#?}");
    for words in words {
        assert!(
            there.iter().any(|change| change.detail.contains(words)),
            "{words:?} is not in {there:#?}"
        );
    }
    let kinds = summary(&back).into_iter().map(|(_, kind, impact)| (String::new(), kind, impact));
    assert_eq!(Changes::from_iter(kinds), *backwards, "{back:#?}");
    assert_eq!(compare("case.json", old, respelled), []);
    values_are_mirrored(&there, &back);

    // Entries that are written alike take a shorter way through the diff.
    let [plain_old, plain_new] = versions.each_ref().map(|json| json.to_string().into_bytes());
    assert_eq!(summary(&compare("case.json", &plain_old, &plain_new)), *forwards);

    let [was, is] = versions;
    if was.get("patterns").is_none() {
        // Blueprints in a list are told apart by their names, or else by their voxels.
        let [old_list, new_list] = [was, is].map(|json| format!("[{json}]").into_bytes());
        let unnamed = |(_, kind, impact)| (String::new(), kind, impact);
        let listed = summary(&compare("case.json", &old_list, &new_list)).into_iter().map(unnamed);
        assert_eq!(Changes::from_iter(listed), *forwards, "in a list");
        return is_the_same_as_its_upload(old);
    }
    for (old, new, found) in [(was, is, there), (is, was, back)] {
        let Some(mut expected) = naive::compare(old, new) else { continue };
        let mut found = summary(&found);
        found.retain(|(item, kind, _)| {
            !kind.ends_with("-finding") && !["tribeNames", "promotions"].contains(&&**item)
        });
        assert_eq!(found, expected);
        expected.retain(|(item, kind, _)| !item.contains('/') && OF_LISTS.contains(kind));
        assert_eq!(summary(&compare("case.txt", &list(old), &list(new))), expected, "as lists");
    }
}

fn list(catalogue: &Value) -> Vec<u8> {
    let line = |(name, entry): (&str, &Value)| {
        format!("{name} {}\n", entry["pattern"].as_str().unwrap_or_default())
    };
    String::from_iter(members(&catalogue["patterns"]).map(line)).into()
}

/// What is old one way round is new the other. A loss names what was lost, and has no mirror.
fn values_are_mirrored(there: &[Change], back: &[Change]) {
    let has_loss = |changes: &[Change]| {
        changes.iter().any(|change| match change.kind {
            ChangeKind::BehaviorChanged => change.impact == Impact::Breaking,
            kind => kind == ChangeKind::AuthoringLost,
        })
    };
    if !has_loss(there) && !has_loss(back) {
        let mut there = Vec::from_iter(there.iter().map(|change| (&change.old, &change.new)));
        let mut back = Vec::from_iter(back.iter().map(|change| (&change.new, &change.old)));
        there.sort();
        back.sort();
        assert_eq!(there, back);
    }
}

/// A source in a document's place loses what it cannot hold, and a payload loses the id.
fn is_the_same_as_its_upload(document: &[u8]) {
    let door = blueprint::read_json(document).into_blueprint().expect("the first version is valid");
    let mut payload = Vec::new();
    door.write_payload(&mut payload).expect("memory takes any write");
    for (other, lost) in [
        (payload, &["id"][..]),
        (door.geometry.to_source(), &["id", "skeleton", "voxel_binding_b64", "zones"]),
    ] {
        let changes = compare("case", document, &other);
        let losses = changes.iter().filter(|change| change.kind == ChangeKind::AuthoringLost);
        let mut losses = Vec::from_iter(losses.map(|change| &change.old));
        losses.sort();
        assert_eq!(losses, lost);
        assert!(changes.iter().any(|change| change.kind == ChangeKind::ReEncoded), "{changes:#?}");
        assert!(
            changes.iter().all(|change| !change.detail.starts_with("item_type")),
            "a source is taken for a solid"
        );
        let beside = diff::compare_as(
            &version("case", document),
            &version("case", &other),
            Relation::Counterpart,
        );
        assert!(
            matches!(&beside[..], [only] if only.old == "document" && only.impact == Impact::None),
            "{beside:#?}"
        );
    }
}
