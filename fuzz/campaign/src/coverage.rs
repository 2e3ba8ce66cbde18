//! How many lines of the codec and the auditor the corpus reaches.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use serde::Deserialize;
use tempfile::TempDir;

use crate::build::{Builder, Flavour};
use crate::cli::CoverageOptions;
use crate::error::{At, Error, Result};
use crate::files;
use crate::fuzzer::Fuzzer;
use crate::process::{self, Ending};
use crate::progress::say;
use crate::project::Project;

const TOTALS: [&str; 3] = ["codec", "audit, without I/O", "audit, with I/O"];
/// What reads or writes files, git, the terminal or other programs, within `audit`.
const DOES_IO: [&str; 15] = [
    "output",
    "src/audit.rs",
    "src/batch",
    "src/commands",
    "src/error.rs",
    "src/input/argument.rs",
    "src/input/checkout.rs",
    "src/input/file.rs",
    "src/input/git",
    "src/input/ignored.rs",
    "src/input/walk.rs",
    "src/main.rs",
    "src/report",
    "src/versions",
    "src/workers.rs",
];
/// Counting every line slows a target down.
const TIMEOUT: Duration = Duration::from_secs(120);

/// Returns a table of the files, and their totals.
pub fn run(project: &Project, options: &CoverageOptions) -> Result<String> {
    let targets = project.select(&options.targets)?;
    let mut llvms = options.llvm_path.clone().map_or_else(llvm_folders, |folder| vec![folder]);
    llvms.retain(|folder| ["llvm-cov", "llvm-profdata"].iter().all(|it| folder.join(it).is_file()));
    if llvms.is_empty() {
        return Err(Error::NoLlvm);
    }
    let binaries = Builder::new(project, Flavour::Coverage)?.build(&targets);
    let binaries = binaries.into_iter().collect::<Result<Vec<_>>>()?;

    let profiles = TempDir::new().at(env::temp_dir())?;
    for (&target, binary) in targets.iter().zip(&binaries) {
        let mut inputs = project.committed_inputs(target)?;
        if !options.committed {
            inputs.extend(files::under(&project.working_corpus(target))?);
        }
        say(&format!("{target}: replaying {} inputs", inputs.len()));
        match Fuzzer::new(binary, TIMEOUT, None)?.profile(&inputs, profiles.path())? {
            Ending::Success => {}
            Ending::Interrupted => return Err(Error::Interrupted),
            _ => return Err(Error::CorpusFails(target.into())),
        }
    }

    // Version numbers do not say which LLVM reads which profiles, so each gets a try.
    let raw = files::under(profiles.path())?;
    let merged = profiles.path().join("merged.profdata");
    let export = llvms.iter().find_map(|llvm| export(llvm, &raw, &merged, &binaries));
    table(&export.ok_or(Error::NoLlvm)?, project.root())
}

/// The compiler's own tools, then Debian's from the newest down, then those on the path.
fn llvm_folders() -> Vec<PathBuf> {
    let libdir = process::ask(Command::new("rustc").args(["--print", "target-libdir"]));
    let own = libdir.map(|libdir| Path::new(&libdir).with_file_name("bin"));

    let mut debian: Vec<(u32, PathBuf)> =
        (fs::read_dir("/usr/lib").into_iter().flatten().flatten())
            .filter_map(|entry| {
                let version = entry.file_name().to_str()?.strip_prefix("llvm-")?.parse().ok()?;
                Some((version, entry.path().join("bin")))
            })
            .collect();
    debian.sort_by_key(|&(version, _)| Reverse(version));

    let path = env::var_os("PATH").unwrap_or_default();
    let debian = debian.into_iter().map(|(_, folder)| folder);
    own.into_iter().chain(debian).chain(env::split_paths(&path)).collect()
}

/// llvm-cov's summary as JSON, if the tools in `llvm` can read the profiles.
fn export(llvm: &Path, raw: &[PathBuf], merged: &Path, binaries: &[PathBuf]) -> Option<String> {
    let mut merge = Command::new(llvm.join("llvm-profdata"));
    process::ask(merge.args(["merge", "-sparse", "-o"]).arg(merged).args(raw))?;

    let mut export = Command::new(llvm.join("llvm-cov"));
    export.args(["export", "-summary-only", "-instr-profile"]).arg(merged);
    for binary in binaries {
        export.arg("-object").arg(binary);
    }
    process::ask(&mut export)
}

#[derive(Deserialize)]
struct Export {
    data: [Data; 1],
}

#[derive(Deserialize)]
struct Data {
    files: Vec<SourceFile>,
}

#[derive(Deserialize)]
struct SourceFile {
    filename: PathBuf,
    summary: Summary,
}

#[derive(Deserialize)]
struct Summary {
    lines: Lines,
}

#[derive(Clone, Copy, Default, Deserialize)]
struct Lines {
    count: u32,
    covered: u32,
}

impl Lines {
    fn row(self, name: &str) -> String {
        let Self { count, covered } = self;
        let percent = 100.0 * f64::from(covered) / f64::from(count);
        format!("{covered:>7} {count:>6} {percent:>6.1}%  {name}\n")
    }
}

/// Which of the [`TOTALS`] a file counts towards.
fn total_of(file: &Path) -> Option<usize> {
    match file.strip_prefix("audit") {
        Ok(inner) => Some(if DOES_IO.iter().any(|path| inner.starts_with(path)) { 2 } else { 1 }),
        Err(_) => file.starts_with("codec").then_some(0),
    }
}

fn table(export: &str, root: &Path) -> Result<String> {
    let Export { data: [Data { files }] } = serde_json::from_str(export)?;
    let mut table = String::from("covered  lines   share  file\n");
    let mut totals = [Lines::default(); TOTALS.len()];
    for SourceFile { filename, summary: Summary { lines } } in files {
        let name = filename.strip_prefix(root).unwrap_or(&filename);
        if let Some(at) = total_of(name).filter(|_| lines.count > 0) {
            table += &lines.row(&name.display().to_string());
            totals[at].count += lines.count;
            totals[at].covered += lines.covered;
        }
    }
    let reached = Vec::from_iter(TOTALS.iter().zip(totals).filter(|(_, total)| total.count > 0));
    if reached.is_empty() {
        return Err(Error::NothingCovered(root.join("codec/src")));
    }
    table.extend(reached.into_iter().map(|(path, total)| total.row(&format!("total of {path}"))));
    Ok(table)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn table_of(files: &[(&str, u32, u32)]) -> Result<String> {
        let file = |&(name, covered, count): &(&str, u32, u32)| {
            let lines = json!({ "count": count, "covered": covered });
            json!({ "filename": name, "summary": { "lines": lines } })
        };
        let files: Vec<_> = files.iter().map(file).collect();
        table(&json!({ "data": [{ "files": files }] }).to_string(), Path::new("/repo"))
    }

    #[test]
    fn what_does_io_has_a_total_of_its_own() {
        let table = table_of(&[
            ("/repo/codec/src/grid.rs", 9, 10),
            ("/repo/codec/src/rle.rs", 15, 30),
            ("/repo/audit/src/diff/mod.rs", 3, 4),
            ("/repo/audit/src/commands/fix.rs", 0, 9),
            ("/repo/fuzz/src/lib.rs", 500, 500),
        ]);
        let expected = [
            "covered  lines   share  file",
            "      9     10   90.0%  codec/src/grid.rs",
            "     15     30   50.0%  codec/src/rle.rs",
            "      3      4   75.0%  audit/src/diff/mod.rs",
            "      0      9    0.0%  audit/src/commands/fix.rs",
            "     24     40   60.0%  total of codec",
            "      3      4   75.0%  total of audit, without I/O",
            "      0      9    0.0%  total of audit, with I/O",
        ];
        assert_eq!(table.unwrap().lines().collect::<Vec<_>>(), expected);
    }

    #[test]
    fn a_summary_without_the_codec_is_an_error() {
        assert!(matches!(table_of(&[("/other/lib.rs", 1, 1)]), Err(Error::NothingCovered(_))));
    }
}
