//! Commits, and how they descend from each other.

use std::sync::Arc;

use super::GitError;
use super::objects::ObjectId;
use super::repository::Repository;
use super::snapshot::{Object, Snapshot};

#[derive(Clone, Debug)]
pub struct Commit {
    pub id: ObjectId,
    pub parents: Vec<ObjectId>,
    pub snapshot: Snapshot,
    /// The committer's, in strict ISO 8601.
    pub date: String,
    pub subject: String,
}

impl Commit {
    pub fn short_id(&self) -> String {
        self.id.to_string()[..8].to_owned()
    }

    /// The date without the time, in the committer's own zone.
    pub fn day(&self) -> &str {
        self.date.split_once('T').map_or(&self.date, |(day, _)| day)
    }
}

impl Repository {
    /// The ids of the commits in a range, such as `HEAD` or `v1..v2`.
    pub fn range(&self, range: &str) -> Result<Vec<ObjectId>, GitError> {
        let listed = self
            .run(["rev-list", "--end-of-options", range, "--"])
            .map_err(|_| self.no_such_revision(range))?;
        let commits = ids(&listed);
        // Git lists no commits for a tree or a blob, which must not read as a range with none.
        let is_range = !commits.is_empty() || range.contains("..") && !range.contains(':');
        is_range.then_some(commits).ok_or_else(|| GitError::NoRange(range.to_owned()))
    }

    /// Every commit that leads to `HEAD` or into `range`, each before its parents.
    pub fn ancestry(self: &Arc<Self>, range: &str) -> Result<Vec<Commit>, GitError> {
        let ends = self.run(["rev-parse", "--revs-only", "--end-of-options", range, "HEAD"])?;
        let ends = ids(&ends).into_iter().map(|id| id.to_string());
        let options = [
            "rev-list",
            "--topo-order",
            "--no-commit-header",
            "--encoding=UTF-8",
            "--format=%H %T %P%x00%cI%x00%s",
        ];
        let log =
            self.run(options.map(str::to_owned).into_iter().chain(ends).chain(["--".to_owned()]))?;
        let commit = |line: &str| {
            let [graph, date, subject] = Vec::from_iter(line.splitn(3, '\0'))[..] else {
                return None;
            };
            let [id, tree, ref parents @ ..] = ids(graph.as_bytes())[..] else { return None };
            let snapshot = Snapshot(Object { repository: Arc::clone(self), id: tree });
            Some(Commit {
                id,
                parents: parents.to_vec(),
                snapshot,
                date: date.to_owned(),
                subject: subject.to_owned(),
            })
        };
        Ok(String::from_utf8_lossy(&log).split('\n').filter_map(commit).collect())
    }

    /// The best common ancestor, if there is one.
    pub fn merge_base(&self, commits: &[ObjectId]) -> Option<ObjectId> {
        let arguments = ["merge-base", "--octopus"].map(str::to_owned).into_iter();
        ids(&self.run(arguments.chain(commits.iter().map(ObjectId::to_string))).ok()?).pop()
    }

    /// The commit that is checked out.
    pub fn head(&self) -> Option<ObjectId> {
        self.commit("HEAD")
    }

    /// The commit that a revision names.
    pub fn commit(&self, revision: &str) -> Option<ObjectId> {
        self.read(&format!("{revision}^{{commit}}")).ok().map(|(id, _)| id)
    }
}

fn ids(listed: &[u8]) -> Vec<ObjectId> {
    let listed = String::from_utf8_lossy(listed);
    listed
        .split_whitespace()
        .filter_map(|id| ObjectId::from_hex(id.trim_start_matches('^')))
        .collect()
}
