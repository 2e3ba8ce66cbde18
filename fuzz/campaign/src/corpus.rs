//! A target's working corpus, which grows from night to night.
//!
//! A file leaves it only after every file that replaces it is in place, so the campaign may be
//! killed at any moment.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use crate::error::{At, Error, Result};
use crate::files;

#[derive(Debug)]
pub struct Corpus {
    folder: PathBuf,
    _lock: File,
}

impl Corpus {
    pub fn open(folder: PathBuf) -> Result<Self> {
        fs::create_dir_all(&folder).at(&folder)?;
        let lock = File::open(&folder).at(&folder)?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Err(Error::CorpusInUse(folder)),
            Err(TryLockError::Error(error)) => return Err(error).at(folder),
        }
        let corpus = Self { folder, _lock: lock };
        corpus.absorb_finds()?;
        Ok(corpus)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn files(&self) -> Result<Vec<PathBuf>> {
        files::under(&self.folder)
    }

    /// Where libFuzzer puts new inputs. It also runs whatever it finds there, so this cannot be
    /// the corpus itself, which keeps the inputs that fail.
    pub fn finds(&self) -> PathBuf {
        self.folder.join("finds")
    }

    pub fn absorb_finds(&self) -> Result<()> {
        let finds = self.finds();
        for file in files::under(&finds)? {
            fs::rename(&file, self.place_for(&file)).at(&file)?;
        }
        fs::create_dir_all(&finds).at(&finds)
    }

    pub fn add(&self, name: &str, input: &[u8]) -> Result<()> {
        files::write_whole(&self.folder.join(name), input)
    }

    /// Replaces the corpus with copies of `kept`, unless that would empty it.
    pub fn prune_to(&self, kept: &[PathBuf]) -> Result<()> {
        if kept.is_empty() {
            return Ok(());
        }
        let mut places = HashSet::new();
        for file in kept {
            // libFuzzer names a file for its contents, so one that exists needs no copying.
            let place = self.place_for(file);
            if !place.exists() {
                files::write_whole(&place, &fs::read(file).at(file)?)?;
            }
            places.insert(place);
        }
        let mut surplus = self.files()?.into_iter().filter(|file| !places.contains(file));
        surplus.try_for_each(|file| fs::remove_file(&file).at(&file))
    }

    fn place_for(&self, file: &Path) -> PathBuf {
        self.folder.join(file.file_name().unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    fn corpus_of(root: &TempDir, names: &[&str]) -> Corpus {
        for name in names {
            files::write_whole(&root.path().join("corpus").join(name), b"input").unwrap();
        }
        Corpus::open(root.path().join("corpus")).unwrap()
    }

    fn names(corpus: &Corpus) -> Vec<String> {
        let name =
            |file: PathBuf| file.strip_prefix(corpus.folder()).unwrap().display().to_string();
        corpus.files().unwrap().into_iter().map(name).collect()
    }

    #[test]
    fn the_finds_of_a_killed_campaign_are_kept() {
        let root = TempDir::new().unwrap();
        assert_eq!(names(&corpus_of(&root, &["a", "finds/b"])), ["a", "b"]);
    }

    #[test]
    fn pruning_leaves_exactly_the_kept_files() {
        let root = TempDir::new().unwrap();
        let corpus = corpus_of(&root, &["a", "b", "../c"]);
        corpus.prune_to(&[root.path().join("b"), root.path().join("c")]).unwrap();
        assert_eq!(names(&corpus), ["b", "c"]);
    }

    #[test]
    fn a_pruning_that_goes_wrong_removes_nothing() {
        let root = TempDir::new().unwrap();
        let corpus = corpus_of(&root, &["a", "b"]);
        corpus.prune_to(&[]).unwrap();
        corpus.prune_to(&[root.path().join("missing")]).unwrap_err();
        assert_eq!(names(&corpus), ["a", "b"]);
    }

    #[test]
    fn two_campaigns_cannot_share_a_corpus() {
        let root = TempDir::new().unwrap();
        let first = corpus_of(&root, &[]);
        assert!(matches!(Corpus::open(first.folder().into()), Err(Error::CorpusInUse(_))));
    }
}
