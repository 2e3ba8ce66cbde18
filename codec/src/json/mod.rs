//! JSON as JavaScript sees it: numbers are doubles, and the last of a repeated key wins.
//!
//! Catalogues and records are parsed into a [`Json`], which knows where each value is written.
//!
//! A blueprint is mostly voxels, which need no such index. [`read`] streams its text through a
//! [`Reader`], which builds only what it needs; a [`Node`] checks a [`Value`] and says where it is
//! wrong; and `locate` finds the text of the pointers in its problems.

mod element;
mod index;
mod locate;
mod node;
mod path;
mod stream;
mod tree;
mod value;

pub use element::{Element, Id, Json, explain};
pub use index::Type;
pub use locate::{Span, locate};
pub use node::{ANY_LENGTH, Node, Object};
pub use path::Path;
pub use stream::{Discard, Items, Key, Members, Reader, first_key, read, read_text};
pub use tree::Tree;
pub(crate) use value::compact_len;
pub use value::{Kind, Value};

pub use crate::problem::causes::SyntaxError;
pub use crate::problem::wording::Number;

/// Valid JSON without its line ends and indentation, neither of which a string can hold.
pub fn single_line(json: &str) -> String {
    json.split(['\n', '\r']).map(str::trim_ascii).collect()
}
