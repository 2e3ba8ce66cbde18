//! A known slip gives exactly its findings, at its place and in words that name it.

use patvox::config::Config;
use patvox::{check, fix};
use patvox_codec::Severity;

use crate::generate::{File, Slipped};

pub fn slipped(Slipped { slip, text, mark, mended }: &Slipped) {
    let file = File { path: slip.file.as_ref(), named: true, form: None, bytes: text.as_bytes() };
    super::audit::file(&file);
    super::json::index(text);
    let parsed = file.parse(file.bytes);
    let rows = check::rows(&parsed.model);
    let mut found = Vec::from_iter(
        rows.iter().flat_map(|row| &row.findings).filter(|it| it.severity > Severity::Info),
    );
    for (position, expected) in slip.findings.iter().enumerate() {
        let (rule, words) = expected.split_once('|').expect("a finding has two parts");
        let at =
            found.iter().position(|it| it.rule.id == rule && it.first().message.contains(words));
        let finding = found.remove(at.unwrap_or_else(|| panic!("{expected} is not in {found:#?}")));
        if position == 0 && mark.is_some() {
            assert_eq!(
                finding.first().location.span.as_ref().map(|span| span.start),
                *mark,
                "{finding:?}"
            );
        }
    }
    assert!(found.is_empty(), "{found:#?}");

    let mending =
        fix::mend(&parsed, &|bytes| file.parse(bytes), &Config::default().policy(file.path));
    assert_eq!(mending.bytes.map_or(text.clone(), String::from_utf8_lossy_owned), *mended);
    match &mending.plan.left_alone[..] {
        [(_, reason)] => assert!(
            !slip.refusal.is_empty() && reason.to_string().contains(slip.refusal),
            "{reason}"
        ),
        others => assert!(others.is_empty() && slip.refusal.is_empty(), "{others:?}"),
    }
}
