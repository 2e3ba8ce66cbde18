//! JSON as JavaScript sees it, on top of `serde_json`.
//!
//! Numbers are doubles, the last of a repeated key wins, and members keep their order.
//! [`read`] streams a text through a [`Reader`], which builds only what it needs; a [`Node`]
//! checks a [`Value`] and says where it is wrong; [`locate`] turns pointers back into text.

mod locate;
mod node;
mod path;
mod stream;
mod tree;
mod value;

pub use locate::{Span, locate};
pub use node::{ANY_LENGTH, Node, Object};
pub use path::Path;
pub use stream::{Items, Key, Members, Reader, Skip, first_key, read, read_text};
pub use tree::Tree;
pub(crate) use value::compact_len;
pub use value::{Kind, Value};

pub use crate::problem::causes::SyntaxError;
pub use crate::problem::wording::Number;

/// Valid JSON without its line ends and indentation, neither of which a string can hold.
pub fn single_line(json: &str) -> String {
    json.split(['\n', '\r']).map(str::trim_ascii).collect()
}
