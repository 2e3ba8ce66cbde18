use super::{Verdict, print};
use crate::{Error, report, rules};

/// List the rules, or explain one
#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// A rule's id
    rule: Option<String>,
    /// What to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
}

impl Arguments {
    pub fn run(self) -> Result<Verdict, Error> {
        let chosen = self.rule.as_deref().map(rules::find).transpose()?;
        print(|out| match (self.format, chosen) {
            (Format::Text, Some(rule)) => report::explain_rule(out, rule),
            (Format::Text, None) => report::list_rules(out),
            (Format::Json, Some(rule)) => report::rules_as_json(out, [rule]),
            (Format::Json, None) => report::rules_as_json(out, rules::all()),
        })?;
        Ok(Verdict::Pass)
    }
}
