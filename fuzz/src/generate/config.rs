//! Configurations, with what each of their globs matches.

use std::fmt::Write as _;

use super::Choices;

/// The files that a configuration is asked about.
pub const PATHS: [&str; 4] = ["a.txt", "art/a.txt", "art/old/b.txt", "old/art.txt"];
/// The names in each of them.
pub const ITEMS: [&str; 3] = ["cut", "-slack", "solid"];
pub const RULES: [&str; 3] = ["pattern-truncated-payload", "pattern-slack", "pattern-solid"];

/// A glob, and which of the [`PATHS`] it matches.
pub type Glob = (&'static str, [bool; 4]);

const GLOBS: [Glob; 9] = [
    ("*.txt", [true, true, true, true]),
    ("a.txt", [true, true, false, false]),
    ("/a.txt", [true, false, false, false]),
    ("./art", [false, true, true, false]),
    ("art/*.txt", [false, true, false, false]),
    ("art/**/*.txt", [false, true, true, false]),
    ("old/", [false, false, true, true]),
    ("art*", [false, true, true, true]),
    ("*.json", [false; 4]),
];

/// Lines that must each stop a run, with what the error must say.
const SLIPS: [(&str, &str); 13] = [
    ("exclud = []", "mean \"exclude\""),
    ("exclude = 'a'", "a list"),
    ("exclude = ['[']", "glob"),
    ("rules = 1", "a table"),
    ("rules.pattern-slak = 'off'", "mean \"pattern-slack\""),
    ("rules.pattern-slack = 'warn'", "mean \"warning\""),
    ("forms.a = 'lisp'", "mean \"list\""),
    ("forms.'[' = 'list'", "glob"),
    ("hosts.a = 1", "a string"),
    ("waivers = [{ rule = 'pattern-slack', reason = 'a' }]", "a path or an item"),
    ("waivers = [{ rule = 'pattern-slack', item = 'a', reason = ' ' }]", "a reason"),
    (
        "waivers = [{ rule = 'pattern-slack', change = 'removed', item = 'a', reason = 'a' }]",
        "not both",
    ),
    (
        "waivers = [{ rule = 'pattern-slack', item = 'a', reason = 'a', expires = '2026-02-31' }]",
        "a day",
    ),
];

#[derive(Debug)]
pub struct Waiver {
    /// A rule, or else the change `removed`.
    pub rule: Option<&'static str>,
    pub path: Option<Glob>,
    pub item: Option<&'static str>,
    pub has_expired: bool,
}

#[derive(Debug)]
pub struct Settings {
    /// For each of the [`RULES`].
    pub levels: [Option<&'static str>; 3],
    pub exclusions: Vec<Glob>,
    /// Each is also written under `[hosts]`, where its value is the name of a file.
    pub forms: Vec<(Glob, &'static str)>,
    /// The reason of each is its position.
    pub waivers: Vec<Waiver>,
    pub slip: Option<(&'static str, &'static str)>,
    /// Which of the [`PATHS`] is audited, unless their folder is walked.
    pub named: Option<usize>,
}

impl Settings {
    pub fn generate(input: &[u8]) -> Self {
        let choices = &mut Choices::new(input);
        let levels = [None, Some("off"), Some("info"), Some("warning"), Some("error")];
        let waiver = |choices: &mut Choices<'_>| {
            let path = choices.flip().then(|| choices.pick(&GLOBS));
            let item = (path.is_none() || choices.flip()).then(|| choices.pick(&ITEMS));
            Waiver {
                rule: RULES.get(choices.index(4)).copied(),
                path,
                item,
                has_expired: choices.one_in(4),
            }
        };
        let mut globs = GLOBS;
        choices.noise().shuffle(&mut globs);
        let forms = globs.into_iter().take(choices.index(4));
        Self {
            forms: forms.map(|glob| (glob, choices.pick(&["list", "record", "source"]))).collect(),
            levels: RULES.map(|_| choices.pick(&levels)),
            exclusions: choices.list(0..=4, |choices| choices.pick(&GLOBS)),
            waivers: choices.list(1..=12, waiver),
            slip: choices.one_in(8).then(|| choices.pick(&SLIPS)),
            named: choices.flip().then(|| choices.index(PATHS.len())),
        }
    }

    pub fn to_toml(&self) -> String {
        let mut text = String::new();
        self.write(&mut text).expect("a string takes any write");
        self.slip.map_or(text, |(slip, _)| format!("# A slip:\n{slip}\n"))
    }

    fn write(&self, text: &mut String) -> std::fmt::Result {
        writeln!(
            text,
            "exclude = {:?}\n[rules]",
            Vec::from_iter(self.exclusions.iter().map(|it| it.0))
        )?;
        for (rule, level) in RULES.iter().zip(self.levels) {
            level.map_or(Ok(()), |level| writeln!(text, "{rule} = {level:?}"))?;
        }
        for table in ["forms", "hosts"] {
            writeln!(text, "[{table}]")?;
            for ((glob, _), form) in &self.forms {
                writeln!(text, "{glob:?} = {form:?}")?;
            }
        }
        for (position, Waiver { rule, path, item, has_expired }) in self.waivers.iter().enumerate()
        {
            let year = if *has_expired { 2020 } else { 9000 };
            writeln!(text, "[[waivers]]\nreason = '{position}'\nexpires = {year}-06-01")?;
            let change = rule.is_none().then_some("removed");
            for (key, value) in [
                ("rule", *rule),
                ("change", change),
                ("path", path.map(|it| it.0)),
                ("item", *item),
            ] {
                value.map_or(Ok(()), |value| writeln!(text, "{key} = {value:?}"))?;
            }
        }
        Ok(())
    }
}
