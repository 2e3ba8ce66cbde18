//! Holds a wearable to the character that wears it.

use super::{Blueprint, Inspection, ItemType, Measures, Size};
use crate::problem::oddity::Misfit;

/// All that a wearable and its host must agree on.
///
/// ```
/// use patvox_codec::blueprint::{ItemType, Misfit, Outline, Size};
///
/// let size = Size::new(16, 16, 32).expect("each side is from 1 to 128");
/// let walker = Outline { item_type: ItemType::Character, size, frames: 4 };
/// let hat = Outline { item_type: ItemType::WearableHead, size, frames: 3 };
/// assert_eq!(hat.misfits(&walker), [Misfit::Frames { wearable: 3, host: 4 }]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outline {
    /// What the item is for.
    pub item_type: ItemType,
    /// The canvas.
    pub size: Size,
    /// The number of frames.
    pub frames: usize,
}

impl Outline {
    /// Each way in which this wearable breaks the rule `wearable-host` on `host`.
    pub fn misfits(&self, host: &Self) -> Vec<Misfit> {
        if host.item_type != ItemType::Character {
            return vec![Misfit::NotACharacter(host.item_type.as_str())];
        }
        let size = (self.size != host.size)
            .then(|| Misfit::Size { wearable: self.size.to_string(), host: host.size.to_string() });
        let frames = (self.frames != host.frames)
            .then_some(Misfit::Frames { wearable: self.frames, host: host.frames });
        size.into_iter().chain(frames).collect()
    }
}

impl Inspection {
    /// The outline, if the type, the canvas and the frames could be read. A source has none.
    pub fn outline(&self) -> Option<Outline> {
        let Measures { item_type, size, frames, .. } = self.measures;
        Some(Outline { item_type: item_type?, size: size?, frames: frames? })
    }
}

impl Blueprint {
    /// The type, the canvas and the number of frames.
    pub fn outline(&self) -> Outline {
        let Self { details, geometry } = self;
        Outline {
            item_type: details.item_type,
            size: geometry.size(),
            frames: geometry.frames().len(),
        }
    }
}
