//! A valid blueprint, and a change to its frames.

use patvox_codec::blueprint::FrameEdit;
use serde_json::Value;

use super::{Choices, draft, spelling};

const SOUND: &str = "{\n  \"voxels\": [[0, 0, 0, 0]]\n}\n";
const OUT_OF_BOUNDS: &str = r#"{"voxels": [[0, 0, 128, 0]]}"#;

#[derive(Debug)]
pub struct Splice {
    pub tree: Value,
    /// The tree, indented or oddly spelled.
    pub text: String,
    pub edit: FrameEdit<'static>,
    /// The index, which may be past the frames.
    pub at: usize,
}

impl Splice {
    pub fn generate(input: &[u8]) -> Self {
        let choices = &mut Choices::new(input);
        let frame = if choices.one_in(8) { OUT_OF_BOUNDS } else { SOUND };
        let edit =
            choices.pick(&[FrameEdit::Remove, FrameEdit::Insert(frame), FrameEdit::Put(frame)]);
        let (at, is_indented, furnished) = (choices.index(6), choices.flip(), choices.flip());
        let tree = draft::valid(choices, furnished);
        let text = if is_indented { format!("{tree:#}") } else { spelling::spell(choices, &tree) };
        Self { tree, text, edit, at }
    }
}
