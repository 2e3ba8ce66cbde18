//! However a repository branches, merges, moves, reformats, deletes and reverts, its history
//! accounts for every pattern that is lost.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::Write as _;
use std::process::Stdio;

use fastrand::Rng;
use serde_json::json;

use crate::support::{Sandbox, catalogue, numbered_pattern};

const PATHS: [&str; 3] = ["cosmetics.json", "old/shop.json", "art/all.json"];

/// The catalogue in one commit. Each pattern is a name and the number of its picture.
#[derive(Clone)]
struct State {
    path: &'static str,
    patterns: BTreeMap<String, u32>,
    is_indented: bool,
    is_deleted: bool,
    is_broken: bool,
}

impl State {
    fn text(&self) -> String {
        let pictures = Vec::from_iter(self.patterns.values().copied().map(numbered_pattern));
        let entries = self
            .patterns
            .keys()
            .zip(&pictures)
            .map(|(name, picture)| (&**name, &**picture, json!({})));
        let json = catalogue(&Vec::from_iter(entries));
        let text = if self.is_indented { format!("{json:#}") } else { json.to_string() };
        text[..text.len() - usize::from(self.is_broken)].to_owned()
    }

    /// One commit's work, which may be several things at once.
    fn edit(&mut self, commit: u32, earlier: &[Self], rng: &mut Rng) {
        let was_whole = !self.is_deleted && !self.is_broken;
        (self.is_deleted, self.is_broken) = (false, false);
        // One pattern stays as it is, by which a moved file can be known.
        let victim =
            rng.choice(Vec::from_iter(self.patterns.keys().filter(|name| *name != "p0").cloned()));
        match (rng.u8(..8), victim) {
            (0 | 1, Some(victim)) => drop(self.patterns.remove(&victim)),
            (2, Some(victim)) => {
                let picture = self.patterns.remove(&victim).unwrap();
                self.patterns.insert(format!("r{commit}"), picture);
            }
            (3, _) => self.patterns = earlier[rng.usize(..earlier.len())].patterns.clone(),
            (4, _) => return self.is_deleted = true,
            (5, _) => return self.is_broken = true,
            _ => drop(self.patterns.insert(format!("n{commit}"), 100 + commit)),
        }
        self.is_indented ^= rng.bool();
        if was_whole && rng.u8(..3) == 0 {
            self.path = PATHS[rng.usize(..PATHS.len())];
        }
    }

    /// Takes some of each side's work, as a careless merge may.
    fn merge(&mut self, other: &Self, rng: &mut Rng) {
        let are_whole = [&*self, other].iter().all(|side| !side.is_deleted && !side.is_broken);
        self.patterns
            .retain(|name, _| name == "p0" || other.patterns.contains_key(name) || rng.bool());
        self.patterns.extend(other.patterns.clone().into_iter().filter(|_| rng.bool()));
        self.path = if are_whole && rng.bool() { other.path } else { self.path };
        (self.is_deleted, self.is_broken) = (false, false);
    }
}

/// Writes a random repository. Returns the states of its commits.
fn build(sandbox: &Sandbox, rng: &mut Rng) -> Vec<State> {
    let patterns = (0..6).map(|number| (format!("p{number}"), number)).collect();
    let mut states = vec![State {
        path: PATHS[0],
        patterns,
        is_indented: true,
        is_deleted: false,
        is_broken: false,
    }];
    let (mut tips, mut stream, length) = (vec![0], String::new(), rng.u32(4..14));
    let mut commit = |states: &[State], parents: &[usize]| {
        let (mark, state) = (states.len(), states.last().unwrap());
        writeln!(
            stream,
            "commit refs/heads/main\nmark :{mark}\ncommitter a <a@example.org> {mark} +0000\ndata 0"
        )
        .unwrap();
        for (word, parent) in ["from", "merge"].iter().zip(parents) {
            writeln!(stream, "{word} :{}", parent + 1).unwrap();
        }
        // A file that looks alike stands beside it throughout.
        let files = [("staging.json", states[0].text())]
            .into_iter()
            .chain((!state.is_deleted).then(|| (state.path, state.text())));
        stream += "deleteall\n";
        files.for_each(|(path, text)| {
            writeln!(stream, "M 100644 inline {path}\ndata {}\n{text}", text.len()).unwrap()
        });
    };
    commit(&states, &[]);
    for step in 1.. {
        let is_over = step > length;
        let (tip, last) = (rng.usize(..tips.len()), states.last().unwrap());
        if is_over && tips.len() == 1 && !last.is_deleted && !last.is_broken {
            break;
        }
        let mut parents =
            vec![if !is_over && rng.u8(..4) == 0 { tips[tip] } else { tips.swap_remove(tip) }];
        let mut state = states[parents[0]].clone();
        if tips.last().is_some_and(|other| *other != parents[0]) && (is_over || rng.u8(..4) == 0) {
            parents.extend(tips.pop());
            state.merge(&states[parents[1]], rng);
        } else {
            state.edit(step, &states, rng);
        }
        tips.push(states.len());
        states.push(state);
        commit(&states, &parents);
    }
    sandbox.git(&["init", "-q", "-b", "main"], "2026-01-01");
    let mut import = sandbox
        .command("git")
        .args(["fast-import", "--quiet"])
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    import.stdin.take().unwrap().write_all(stream.as_bytes()).unwrap();
    assert!(import.wait().unwrap().success());
    states
}

#[test]
fn every_pattern_that_the_first_commit_has_and_the_last_lacks_is_reported() {
    let mut lost_in_all = 0;
    for seed in 0..60 {
        let sandbox = Sandbox::new();
        let states = build(&sandbox, &mut Rng::with_seed(seed));
        let (first, last) = (&states[0], states.last().unwrap());
        let run = sandbox.run(&format!("history {} --out out", last.path));
        assert_eq!(run.code, 0, "seed {seed}: {}", run.stderr);
        let rows = sandbox.columns("history", "change item");
        for lost in first.patterns.keys().filter(|name| !last.patterns.contains_key(*name)) {
            let is_reported = ["removed", "renamed"]
                .iter()
                .any(|change| rows.contains(&format!("{change} {lost}")));
            assert!(is_reported, "seed {seed} loses {lost}:\n{}", run.stdout);
            lost_in_all += 1;
        }
        assert!(
            !rows.contains(&"removed p0".to_owned()),
            "seed {seed} reports a loss that never was"
        );
    }
    assert!(lost_in_all > 60, "{lost_in_all}");
}
