//! A configuration gives each file exactly the levels, waivers, form and exclusion that it states.

use std::fs;

use patvox::config::Config;
use patvox::diff::{self, Version};
use patvox::{check, fix, input};
use tempfile::TempDir;

use crate::generate::config::{ITEMS, PATHS, RULES, Settings};

/// Each of the [`ITEMS`] breaks its one of the [`RULES`].
const LIST: &[u8] = b"cut ABMIVQ\n-slack ABMIVVUA\nsolid ABMI__8\n";

pub fn settings(settings: &Settings) {
    let folder = TempDir::new().expect("there is room for a folder");
    let base = folder.path().canonicalize().expect("the folder exists");
    fs::write(base.join("patvox.toml"), settings.to_toml()).expect("there is room for the file");
    let config = match Config::load(Some(&base.join("patvox.toml"))) {
        Ok(config) => config,
        Err(error) => {
            return assert!(settings.slip.is_some() && error.to_string().contains(".toml:2:"), "{error}");
        }
    };
    assert_eq!(settings.slip, None, "a slip was overlooked");

    for (file, path) in PATHS.map(|path| base.join(path)).iter().enumerate() {
        assert_eq!(config.exclusions.covers(path), settings.exclusions.iter().any(|glob| glob.1[file]));
        let form = settings.forms.iter().rfind(|(glob, _)| glob.1[file]);
        assert_eq!(config.form(path), form.and_then(|(_, form)| form.parse().ok()));

        let reason = |rule, item: &str| {
            let position = settings.waivers.iter().position(|waiver| {
                (waiver.rule, waiver.has_expired) == (rule, false)
                    && waiver.path.is_none_or(|glob| glob.1[file])
                    && waiver.item.is_none_or(|waived| waived == item)
            });
            position.map(|position| position.to_string().into())
        };
        let parse: fix::Parse<'_> = &|bytes| input::identify(bytes.into(), "a.pattern".as_ref(), None);
        let policy = config.policy(path);
        let mut rows = check::rows(&parse(LIST).model);
        assert_eq!(rows.len(), ITEMS.len());
        for (at, row) in rows.iter_mut().enumerate() {
            let level = settings.levels[at].unwrap_or(row.findings[0].severity.as_str());
            policy.apply(row);
            super::rows::is_summed_up(row);
            let found = row.findings.iter().map(|it| (it.rule.id, it.severity.as_str(), it.waiver.clone()));
            let expected = (level != "off").then(|| (RULES[at], level, reason(Some(RULES[at]), ITEMS[at])));
            assert_eq!(Vec::from_iter(found), Vec::from_iter(expected));
        }
        let is_slack_open = rows[1].findings.iter().any(|finding| finding.waiver.is_none());
        assert_eq!(fix::mend(&parse(LIST), parse, &policy).bytes.is_some(), is_slack_open);

        let old = Version::new(parse(LIST), policy.clone()).expect("the list can be read");
        for change in diff::compare(&old, &Version::absent(policy)) {
            assert_eq!(change.waiver, reason(None, &change.item), "{change:?}");
        }
    }
}
