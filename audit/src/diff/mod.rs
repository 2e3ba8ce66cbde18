//! What changed between two versions of some assets, by meaning and not by text.
//!
//! ```
//! use patvox::config::Config;
//! use patvox::diff::{self, ChangeKind, Version};
//!
//! let read = |text: &str| Version::read(text.as_bytes(), "list.txt".as_ref(), &Config::default());
//! let changes = diff::compare(&read("bars ABMIVVU")?, &read("stripes ABMIVVU")?);
//! assert_eq!((changes[0].kind, &*changes[0].item), (ChangeKind::Renamed, "bars"));
//! # Ok::<(), diff::Unreadable>(())
//! ```

mod blueprint;
mod change;
mod findings;
mod folder;
mod git;
mod history;
mod leaves;
mod matching;
mod patterns;
pub(crate) mod report;
mod sections;
mod shop;
mod side;
mod version;

pub use change::{Change, ChangeKind, Impact};
pub use git::{Commit, GitError};
pub use history::{Revision, history};
pub use side::compare_sides;
pub use version::{Unreadable, Version};

/// The changes from one version of a file to another, the most serious first.
pub fn compare(old: &Version, new: &Version) -> Vec<Change> {
    let mut changes = Vec::new();
    let (old_tree, new_tree) = rayon::join(|| old.catalogue(), || new.catalogue());
    patterns::compare([old, new], [old_tree.as_ref(), new_tree.as_ref()], &mut changes);
    sections::compare(old_tree.as_ref(), new_tree.as_ref(), &mut changes);
    blueprint::compare(old, new, &mut changes);
    findings::compare(old.whole_file(), new.whole_file(), "", |_| true, &mut changes);
    change::sort(&mut changes);
    changes
}
