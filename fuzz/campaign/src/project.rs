//! Which targets exist, and where their files live.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde::Deserialize;

use crate::error::{At, Error, Result};
use crate::{files, process};

const MANIFEST: &str = "fuzz/Cargo.toml";

#[derive(Debug)]
pub struct Project {
    root: PathBuf,
    targets: Vec<String>,
}

#[derive(Deserialize)]
struct Manifest {
    #[serde(default)]
    bin: Vec<Bin>,
}

#[derive(Deserialize)]
struct Bin {
    name: String,
}

impl Project {
    /// The project that holds the current folder.
    pub fn find() -> Result<Self> {
        let here = env::current_dir().at(".")?;
        let root = here.ancestors().find(|folder| folder.join(MANIFEST).is_file());
        Self::open(root.ok_or(Error::NoProject)?)
    }

    fn open(root: &Path) -> Result<Self> {
        let path = root.join(MANIFEST);
        let manifest: Manifest = toml::from_str(&fs::read_to_string(&path).at(&path)?)?;
        let mut targets: Vec<_> = manifest.bin.into_iter().map(|bin| bin.name).collect();
        targets.sort();
        if targets.is_empty() {
            return Err(Error::NoTargets);
        }

        let unlisted = files::under(&root.join("fuzz/fuzz_targets"))?.into_iter().find(|file| {
            file.extension().is_some_and(|extension| extension == "rs")
                && !targets.iter().any(|target| file.file_stem() == Some(target.as_ref()))
        });
        match unlisted {
            Some(file) => Err(Error::UnlistedTarget(file)),
            None => Ok(Self { root: root.to_owned(), targets }),
        }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn targets(&self) -> &[String] {
        &self.targets
    }

    pub fn list(&self, json: bool) -> String {
        if json {
            format!("{}\n", serde_json::json!(self.targets))
        } else {
            self.targets.join("\n") + "\n"
        }
    }

    /// The named targets, or all of them if none is named.
    pub fn select(&self, names: &[String]) -> Result<Vec<&str>> {
        if let Some(unknown) = names.iter().find(|name| !self.targets.contains(name)) {
            return Err(Error::UnknownTarget(unknown.clone()));
        }
        let selected = self.targets.iter().filter(|name| names.is_empty() || names.contains(name));
        Ok(selected.map(String::as_str).collect())
    }

    /// The target's seeds, of which there must be some, and then its regressions.
    pub fn committed_inputs(&self, target: &str) -> Result<Vec<PathBuf>> {
        let seeds = self.root.join("corpora/fuzz/seeds").join(target);
        let mut inputs = files::under(&seeds)?;
        if inputs.is_empty() {
            return Err(Error::NoSeeds(seeds));
        }
        inputs.extend(files::under(&self.root.join("corpora/fuzz/regressions").join(target))?);
        Ok(inputs)
    }

    pub fn dictionary(&self, target: &str) -> Option<PathBuf> {
        let path = self.root.join(format!("corpora/fuzz/dictionaries/{target}.dict"));
        path.is_file().then_some(path)
    }

    pub fn working_corpus(&self, target: &str) -> PathBuf {
        self.root.join("fuzz/corpus").join(target)
    }

    /// `path` as a command run from the root would name it.
    pub fn relative(&self, path: &Path) -> String {
        path.strip_prefix(&self.root).unwrap_or(path).display().to_string()
    }

    /// The commit that is checked out, with `-dirty` if it has been edited. Empty outside git.
    pub fn commit(&self) -> String {
        let describe = ["describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"];
        process::ask(Command::new("git").args(describe).current_dir(&self.root)).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    fn project_with(file: &str) -> TempDir {
        let root = TempDir::new().unwrap();
        let manifest = b"[[bin]]\nname = 'rle'\n[[bin]]\nname = 'pattern'\n";
        files::write_whole(&root.path().join(MANIFEST), manifest).unwrap();
        files::write_whole(&root.path().join(file), b"").unwrap();
        root
    }

    #[test]
    fn the_targets_are_the_binaries_of_the_manifest() {
        let project = Project::open(project_with("fuzz/fuzz_targets/rle.rs").path()).unwrap();
        assert_eq!(project.list(true), "[\"pattern\",\"rle\"]\n");
        assert_eq!(project.select(&[]).unwrap(), ["pattern", "rle"]);
        assert_eq!(project.select(&["rle".into(), "rle".into()]).unwrap(), ["rle"]);
        assert!(matches!(project.select(&["rel".into()]), Err(Error::UnknownTarget(_))));
    }

    #[test]
    fn a_target_left_out_of_the_manifest_is_an_error() {
        let root = project_with("fuzz/fuzz_targets/source.rs");
        assert!(matches!(Project::open(root.path()), Err(Error::UnlistedTarget(_))));
    }

    #[test]
    fn a_placeholder_is_not_a_seed() {
        let root = project_with("corpora/fuzz/seeds/rle/.gitkeep");
        let project = Project::open(root.path()).unwrap();
        assert!(matches!(project.committed_inputs("rle"), Err(Error::NoSeeds(_))));
    }
}
