//! A configuration gives each file exactly the levels, waivers, form and exclusion that it states.

use std::collections::BTreeSet;
use std::path::PathBuf;

use patvox::config::Config;
use patvox::diff::{self, Version};
use patvox::{check, fix, input};
use serde_json::Value;

use super::desk::{CONFIG, Desk};
use super::rows::short_digest;
use crate::generate::config::{ITEMS, PATHS, RULES, Settings};
use crate::reference::json::items;

/// Each of the [`ITEMS`] breaks its one of the [`RULES`].
const LIST: &[u8] = b"cut ABMIVQ\n-slack ABMIVVUA\nsolid ABMI__8\n";

pub fn settings(settings: &Settings) {
    let desk = Desk::new(&settings.to_toml());
    let config = match (Config::load(Some(desk.path(CONFIG).as_ref())), settings.slip) {
        (Ok(config), None) => config,
        (Err(error), Some((_, advice))) => {
            return assert!(
                [".toml:2:", advice].iter().all(|it| error.to_string().contains(it)),
                "{error}"
            );
        }
        (found, slip) => panic!("the slip is {slip:?}, and the result {found:?}"),
    };
    let changed = config.changed_levels().unwrap_or_default();
    for ((rule, usual), level) in
        RULES.iter().zip(["error", "warning", "info"]).zip(settings.levels)
    {
        let said = changed.contains(&format!("{rule} is {}, not {usual}", level.unwrap_or(usual)));
        assert_eq!(said, level.is_some_and(|level| level != usual), "{changed}");
    }
    stale_waivers_are_reported(&desk, settings);
    an_absolute_glob_excludes(&desk);
    let sentences = config.expired_waivers();
    assert_eq!(sentences.len(), settings.waivers.iter().filter(|it| it.has_expired).count());
    assert!(sentences.iter().all(|it| it.contains("expired on 2020-06-01")), "{sentences:?}");

    for (file, path) in PATHS.map(|path| PathBuf::from(desk.path(path))).iter().enumerate() {
        assert_eq!(
            config.exclusions.covers(path),
            settings.exclusions.iter().any(|glob| glob.1[file])
        );
        let form = settings.forms.iter().rfind(|(glob, _)| glob.1[file]);
        assert_eq!(config.form(path), form.and_then(|(_, form)| form.parse().ok()));
        let host = config.host_position(path).map(|at| config.hosts()[at].clone());
        assert_eq!(host, form.map(|(_, name)| desk.path(name).into()));

        let reason = |rule, item: &str| {
            let position = settings.waivers.iter().position(|waiver| {
                (waiver.rule, waiver.has_expired) == (rule, false)
                    && waiver.path.is_none_or(|glob| glob.1[file])
                    && waiver.item.is_none_or(|waived| waived == item)
            });
            position.map(|position| position.to_string().into())
        };
        let parse: fix::Parse<'_> =
            &|bytes| input::identify(bytes.into(), "a.pattern".as_ref(), None);
        let policy = config.policy(path);
        let mut rows = check::rows(&parse(LIST).model);
        assert_eq!(rows.len(), ITEMS.len());
        for (at, row) in rows.iter_mut().enumerate() {
            let level = settings.levels[at].unwrap_or(row.findings[0].severity.as_str());
            assert_eq!(policy.apply(row).len(), usize::from(level == "off"));
            super::rows::is_summed_up(row);
            let found =
                row.findings.iter().map(|it| (it.rule.id, it.severity.as_str(), it.waiver.clone()));
            let expected =
                (level != "off").then(|| (RULES[at], level, reason(Some(RULES[at]), ITEMS[at])));
            assert_eq!(Vec::from_iter(found), Vec::from_iter(expected));
        }
        let is_slack_open = rows[1].findings.iter().any(|finding| finding.waiver.is_none());
        assert_eq!(fix::mend(&parse(LIST), parse, &policy).bytes.is_some(), is_slack_open);

        // Mending the padding would also drop the slack, which may be waived or turned off.
        let mending = fix::mend(&parse(b"-slack ABMIVVUAAAA="), parse, &policy);
        assert_eq!(mending.bytes.is_some(), is_slack_open);

        let old = Version::new(parse(LIST), policy.clone()).expect("the list can be read");
        for change in diff::compare(&old, &Version::absent(policy)) {
            assert_eq!(change.waiver, reason(None, &change.item), "{change:?}");
        }
    }
}

/// An audit warns of each waiver that has expired, or that excuses nothing where it looked.
fn stale_waivers_are_reported(desk: &Desk, settings: &Settings) {
    let files = PATHS.map(|path| desk.write(path, LIST));
    for name in ["list", "record", "source", "sound.pattern"] {
        desk.write(name, if name.contains('.') { "ABMIVVU" } else { "" });
    }
    let is_walked = settings.named.is_none();
    let target = settings.named.map_or(desk.path(""), |file| files[file].clone());
    let is_met = |file: usize| {
        settings.named.map_or(!settings.exclusions.iter().any(|it| it.1[file]), |it| it == file)
    };
    let is_read = |file: usize| {
        is_met(file)
            && settings.forms.iter().rfind(|it| it.0.1[file]).is_none_or(|it| it.1 == "list")
    };
    let expected = settings.waivers.iter().filter_map(|waiver| {
        let covers = |file: &usize| waiver.path.is_none_or(|glob| glob.1[*file]);
        let files = || (0..PATHS.len()).filter(covers);
        let has_item = |rule| {
            RULES
                .iter()
                .zip(ITEMS)
                .any(|it| *it.0 == rule && waiver.item.is_none_or(|item| item == it.1))
        };
        let was_looked_for = is_walked
            || files().any(|file| if waiver.path.is_some() { is_met(file) } else { is_read(file) });
        match waiver.rule {
            _ if waiver.has_expired => Some("waiver-expired"),
            Some(rule) if was_looked_for && !(has_item(rule) && files().any(is_read)) => {
                Some("waiver-unused")
            }
            _ => None,
        }
    });
    let (_, report) = desk.json(&["audit", &target, "--no-ignore"]);
    let findings = items(&report["assets"]).iter().flat_map(|asset| items(&asset["findings"]));
    let text = |finding: &Value, key| finding[key].as_str().unwrap_or_default().to_owned();
    let found = Vec::from_iter(findings.filter(|it| text(it, "rule").starts_with("waiver-")));
    assert_eq!(Vec::from_iter(found.iter().map(|it| text(it, "rule"))), Vec::from_iter(expected));

    // Such a finding is about no value, so its fingerprint is its words under the file's key.
    let keys = BTreeSet::from_iter(found.iter().map(|it| {
        u64::from_str_radix(&text(it, "fingerprint"), 16).expect("it is hex")
            ^ short_digest(&[&text(it, "rule"), "", &text(it, "message")])
    }));
    assert!(keys.len() <= 1, "{keys:x?}");
}

fn an_absolute_glob_excludes(desk: &Desk) {
    let folder = desk.path("art");
    let (_, report) = desk.json(&["audit", &desk.path(""), "--no-ignore", "--exclude", &folder]);
    let paths = |key| items(&report[key]).iter().filter_map(|row| row["path"].as_str());
    assert!(paths("assets").all(|path| !path.contains("/art/")), "{report}");
    assert!(paths("skipped").any(|path| path.ends_with("/art")), "{report}");
}
