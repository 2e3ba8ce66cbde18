//! The table of targets, the manifest, the corpus and the rules all agree.

mod common;

use std::collections::BTreeSet;
use std::fs;

use common::inputs;
use patvox_codec::{Scope, blueprint, rules};
use patvox_fuzz::generate::{
    DAMAGES, Draft, Expected, LAYOUTS, LIMITS, LayeredSource, SLIPS, SPECIES, TEMPLATES, edits,
    flaws,
};
use patvox_fuzz::targets::{self, Target};

fn seeds(target: &str) -> impl Iterator<Item = Vec<u8>> {
    inputs("seeds", target).into_iter().map(|path| fs::read(path).unwrap())
}

#[test]
fn the_table_lists_exactly_the_binaries_of_the_manifest() {
    let binaries = include_str!("../Cargo.toml").split("[[bin]]").skip(1);
    let names = binaries.map(|binary| binary.split('"').nth(1).unwrap());
    assert_eq!(Vec::from_iter(names), Vec::from_iter(targets::ALL.iter().map(|each| each.name)));
}

#[test]
fn every_target_has_seeds() {
    for target in targets::ALL {
        assert!(!inputs("seeds", target.name).is_empty(), "{} has no seeds", target.name);
    }
}

#[test]
fn everything_in_the_corpus_belongs_to_a_target() {
    for path in
        ["seeds", "regressions", "dictionaries"].into_iter().flat_map(|kind| inputs(kind, ""))
    {
        let name = path.file_stem().unwrap().to_str().unwrap();
        assert!(Target::named(name).is_some(), "no target reads {}", path.display());
    }
}

#[test]
fn every_flaw_is_planted_by_a_seed() {
    let planted: BTreeSet<_> = seeds("blueprint_draft")
        .filter_map(|seed| Some(Draft::generate(&seed).flaw?.0.name))
        .collect();
    let missing = Vec::from_iter(flaws::all().filter(|flaw| !planted.contains(flaw.name)));
    assert!(missing.is_empty(), "{missing:#?}");
    assert_eq!(planted.len(), flaws::all().count(), "two flaws share a name");
}

#[test]
fn every_damage_is_inflicted_by_a_seed() {
    for damage in DAMAGES {
        let inflicts = |seed: Vec<u8>| {
            seed.starts_with(format!("{}\n", damage.name).as_bytes())
                && matches!(LayeredSource::generate(&seed).expected, Expected::Only { .. })
        };
        assert!(seeds("trailer").any(inflicts), "no seed inflicts {}", damage.name);
    }
}

#[test]
fn every_named_case_has_a_seed() {
    let tables: [(_, Vec<_>); _] = [
        ("limits", LIMITS.iter().map(|limit| limit.name).collect()),
        ("files", LAYOUTS.iter().map(|layout| layout.name).collect()),
        ("standing", SPECIES.iter().map(|species| species.name).collect()),
        ("slips", SLIPS.iter().map(|slip| slip.name).collect()),
        ("changes", edits().map(|edit| edit.name).collect()),
        ("rewrites", TEMPLATES.iter().map(|template| template.name).collect()),
    ];
    for (target, names) in tables {
        let seeds = Vec::from_iter(seeds(target));
        for name in names {
            let line = format!("{name}\n");
            assert!(
                seeds.iter().any(|seed| seed.starts_with(line.as_bytes())),
                "{target} lacks {name}"
            );
        }
    }
}

#[test]
fn only_three_blueprint_rules_have_no_named_defect() {
    let named = flaws::all().map(|flaw| flaw.rule).chain(DAMAGES.iter().map(|damage| damage.rule));
    let named = BTreeSet::from_iter(named.map(|rule| rule.id));
    let of_patterns = ["pattern-", "catalogue-", "effect-", "palette-", "list-", "record-"];
    let others = rules::all()
        .filter(|rule| !of_patterns.iter().any(|family| rule.id.starts_with(family)))
        // No reader reports these: they are asked for once a blueprint has been read.
        .filter(|rule| !matches!(rule.scope, Scope::Valid | Scope::ValidBehavior | Scope::Worn))
        .map(|rule| rule.id)
        .filter(|id| !named.contains(id));
    // Any cut gives the first, and the other two take megabytes.
    assert_eq!(Vec::from_iter(others), ["source-truncated", "budget-source", "budget-request"]);
}

#[test]
fn exported_grids_are_sources_that_the_codec_reads() {
    for (name, input) in [("rle", &[1, 0, 200, 1, 56, 2][..]), ("composite", &[7; 40])] {
        let (_, source) = (Target::named(name).unwrap().export)(input);
        assert!(blueprint::read_source(&source).into_blueprint().is_ok(), "{name}");
    }
}
