//! Known patterns come back as exactly their rows: named or walked, streamed or whole.

use std::path::Path;
use std::{fs, thread};

use patvox::asset::{Item, Kind};
use patvox::batch::{self, Hosts, Options, Outcome};
use patvox::check::Content;
use patvox::config::Config;
use patvox::input::{self, Ignoring, Walk};
use patvox::{Asset, check, fix};
use patvox_codec::Text;
use tempfile::TempDir;

use super::{audit, rows};
use crate::allocation::Cap;
use crate::generate::{Sheet, bystanders};

pub fn sheet(sheet: &Sheet) {
    let parse: fix::Parse<'_> = &|bytes| input::identify(bytes.into(), sheet.file.as_ref(), None);
    let parsed = parse(&sheet.bytes);
    let whole = Cap::REPORT.around(sheet.bytes.len(), || check::rows(&parsed.model));
    audit::rows_are_sound(&parsed.model, &whole, &Text::decode(&sheet.bytes).content);

    let entries = Vec::from_iter(whole.iter().filter(|row| row.kind != Kind::Catalogue));
    let read =
        entries.iter().map(|row| Some(audit::written(&parsed.model, row)?.text.into_owned()));
    let written = sheet.rows.iter().map(|(_, text)| Some(text.clone()));
    assert_eq!(Vec::from_iter(read), Vec::from_iter(written));
    for (at, (row, (name, text))) in entries.iter().zip(&sheet.rows).enumerate() {
        let mut expected = rows::of_pattern(row, text);
        expected.extend(sheet.repeats.contains(&at).then_some("pattern-duplicate"));
        assert_eq!(rows::broken(row), expected, "{row:#?}");
        assert_eq!(matches!(row.item, Item::Name(_)).then(|| row.item.to_string()), *name);
    }

    for row in &entries {
        let Some(Content::Pattern(content)) = Content::of(&parsed.model, row.entry) else {
            panic!("{row:?} has no pattern")
        };
        assert_eq!(content.colours, sheet.colours.map(|pair| pair.map(str::to_owned)));
    }
    if let Some(last) = entries.last().filter(|row| matches!(row.item, Item::Line(_))) {
        let text = Text::decode(&sheet.bytes).content;
        let start = audit::written(&parsed.model, last).map_or(0, |it| it.site.span().start);
        assert_eq!(last.item, Item::Line(1 + text[..start].matches('\n').count() as u32));
    }

    let folder = TempDir::new().expect("there is room for a folder");
    let path = folder.path().join(sheet.file);
    fs::write(&path, &sheet.bytes).expect("there is room for the file");
    for (name, text) in bystanders() {
        fs::write(folder.path().join(name), text).expect("there is room for the file");
    }
    are_the_same_rows(&batch(&path), &whole);
    // A thread that is in no pool hands its files to workers, as the command does.
    let walked = thread::scope(|scope| scope.spawn(|| batch(folder.path())).join());
    are_the_same_rows(&walked.expect("a walk does not panic"), &whole);

    let mending = fix::mend(&parsed, parse, &Config::default().policy(sheet.file.as_ref()));
    let [mended, expected] = [mending.bytes.as_ref().unwrap_or(&sheet.bytes), &sheet.mended];
    assert_eq!(
        mended.escape_ascii().to_string(),
        expected.escape_ascii().to_string(),
        "{:?}",
        mending.plan
    );
}

/// Every row that an audit of `path` has.
fn batch(path: &Path) -> Vec<Asset> {
    let (config, hosts, mut all) = (Config::default(), Hosts::default(), Vec::new());
    let mut walk = Walk::new(&[path.to_owned()], &config).expect("the path exists");
    walk.ignoring = Ignoring::Nothing;
    let options = Options {
        request: (&config).into(),
        lends_models: false,
        seams: false,
        hosts: &hosts,
        receipts: None,
    };
    let outcome = batch::run(&walk, options, |part| {
        match part.outcome {
            Outcome::Audited(rows) => all.extend(rows),
            Outcome::Doubtful(row) => all.push(*row),
            Outcome::Skipped(_) => {}
        }
        Ok(())
    });
    outcome.map(|()| all).expect("nothing stops the batch")
}

fn are_the_same_rows(batched: &[Asset], whole: &[Asset]) {
    assert_eq!(batched.len(), whole.len(), "{batched:#?}");
    let mut digests = std::collections::HashMap::new();
    for (found, expected) in batched.iter().zip(whole) {
        let [left, right] =
            [found, expected].map(|it| (&it.item, it.checks, it.facts, it.sha256, &it.findings));
        assert_eq!(left, right);
        let first = found.sha256.map(|digest| *digests.entry(digest.0).or_insert(&found.item));
        let first = first.filter(|&first| *first != found.item).map(ToString::to_string);
        assert_eq!(
            found.duplicate_of.as_deref().and_then(|of| of.split('#').nth(1)),
            first.as_deref()
        );
    }
}
