//! A file at a limit passes, and one past it breaks that limit's rule and no other.

use patvox::check::{self, Content};
use patvox::input;
use patvox_codec::{Severity, rules};

use crate::allocation::Cap;
use crate::generate::Borderline;

pub fn borderline(&Borderline { limit, is_past, ref bytes }: &Borderline) {
    let (rows, model) = Cap::REPORT.around(bytes.len() + (8 << 10), || {
        let model = input::identify(bytes.into(), "case".as_ref(), None).model;
        (check::rows(&model), model)
    });
    if let Some(blueprint) = model.blueprint() {
        super::reportable(&blueprint.inspection.problems);
    }
    let [row] = &rows[..] else { panic!("one asset has {} rows", rows.len()) };
    let findings = row.findings.iter().filter(|finding| finding.severity > Severity::Info);
    let broken = Vec::from_iter(findings.map(|finding| finding.rule.id));
    assert_eq!(broken, Vec::from_iter(is_past.then_some(limit.rule.id)), "{:#?}", row.findings);
    if [&rules::BUDGET_SOURCE, &rules::BUDGET_DECODED, &rules::BUDGET_METADATA]
        .contains(&limit.rule)
    {
        let used = row.facts.budget_used_pct.expect("a budget was measured").tenths;
        assert_eq!((row.checks.within_budget, row.checks.decodes), (Some(!is_past), Some(true)));
        assert!(if is_past { used > 1000 } else { used == 1000 }, "{used} per mille is used");
        let cause: &[_] = match limit.name {
            "source" => &["the heaviest: frame 0 (", " bytes), frame 1 ("],
            "decoded" if row.facts.layers > Some(0) => {
                &["so 32 fit", "are 34:", "each takes 2 grids"]
            }
            "decoded" => &["so 32 fit", "are 33 frames"],
            _ => &["\"padding\" takes"],
        };
        for finding in row.findings.iter().filter(|finding| finding.rule == limit.rule) {
            assert!(
                cause.iter().all(|words| finding.first().message.contains(words)),
                "{finding:?}"
            );
        }
        assert!(Content::at_any_size(&model, None).is_some(), "it cannot be drawn");
    }
}
